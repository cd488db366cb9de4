//! A program written against the first release. It uses every item which that release exports.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use boxwright::{
    BadLevel, Board, Budget, Collection, Direction, Draft, Format, Level, Move, Outcome, Position,
    ReadError, Reading, SavedGame, Solution, WriteError, Written, read, solve, write,
};

fn is_plain<T: Clone + std::fmt::Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(_: &T) {}
fn is_value<T: Clone + std::fmt::Debug + Eq + Send + Sync + UnwindSafe + RefUnwindSafe>(_: &T) {}
fn is_copy<T: Copy + std::fmt::Debug + Eq + Send + Sync>(_: T) {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>(_: &T) {}

pub fn main() -> Result<(), Box<dyn Error>> {
    let text = "(version: 1, title: \"T\", levels: [(rows: [\"@-$.\"]),\n(title: \"Bad\", rows: [\"@@\"])])";
    let reading: Reading = read(text.as_bytes())?;
    is_plain(&reading);
    let Reading { format, collection, bad_levels, .. } = reading;
    assert_eq!((format, format.to_string()), (Format::Ron, "RON".to_owned()));
    let BadLevel { number, title, error, .. } = &bad_levels[0];
    let error: &ReadError = error;
    assert_eq!((*number, title.as_str(), error.line()), (2_usize, "Bad", Some(2_usize)));
    assert!(bad_levels[0].to_string().contains(&error.to_string()));
    is_value(&bad_levels[0]);
    is_error(error);

    let Collection { title, author, notes, levels, .. } = collection;
    let _: [String; 3] = [title, author, notes];
    let Level { title, author, notes, board, solution, saved_games, .. } = levels[0].clone();
    let _: ([String; 4], Vec<SavedGame>) = ([title, author, notes, solution], saved_games);

    let mut played: Board = board.clone();
    let (start, the_box) = (Position::default(), Position { row: 0, column: 2 });
    assert_eq!((board.rows(), board.columns(), board.player()), (1_usize, 4_usize, Some(start)));
    assert!(board.has_box(the_box) && board.is_target(Position::new(0, 3)));
    assert!(board.is_wall(Position::new(1, 0)) && !board.is_solved());
    assert_eq!((board.to_string(), the_box.to_string()), ("@-$.\n".into(), "row 1, column 3".into()));
    assert_eq!(BTreeSet::from([the_box, start]).first(), Some(&start));
    let names = Direction::ALL.map(|direction: Direction| match direction {
        Direction::Left => 'l',
        Direction::Up => 'u',
        Direction::Right => 'r',
        Direction::Down => 'd',
    });
    assert_eq!(names, ['l', 'u', 'r', 'd']);
    let made: Move = played.step(Direction::Right).ok_or("blocked")?;
    let Move { direction, pushes, .. } = made;
    assert_eq!((direction, pushes, made.to_string()), (Direction::Right, false, "r".to_owned()));
    assert_eq!(HashSet::from([(played, made, direction, start)]).len(), 1);
    is_copy((made, direction, start, format));

    let mut level = Level::from(board);
    let mut budget = Budget::default();
    (budget.time, budget.memory_mib, budget.threads) = (Duration::from_secs(60), 64_usize, NonZeroUsize::MIN);
    is_copy(budget);
    let outcome: Outcome = solve(&level, &budget)?;
    let shortest: &Solution = match &outcome {
        Outcome::Optimal(solution) | Outcome::Solvable { solution, at_least: _ } => solution,
        Outcome::Unsolvable | Outcome::Unknown { at_least: 0_usize.. } => return Err("no".into()),
    };
    assert!(outcome.is_proved() && outcome.solution() == Some(shortest));
    let moves: &[Move] = shortest.moves();
    assert_eq!((moves.len(), shortest.pushes(), Solution::default().moves()), (2, 1_usize, &[][..]));
    is_value(&outcome);
    let blank = read(b"(version: 1, levels: [(rows: [\"-\"])])")?.collection.levels.remove(0);
    let draft: Draft = solve(&blank, &budget).err().ok_or("no draft")?;
    is_error(&draft);
    is_copy(draft);

    level.solution = shortest.to_string();
    let mut game = SavedGame::default();
    (game.title, game.moves) = ("Snapshot".to_owned(), "r".to_owned());
    level.saved_games.push(game);
    let collection = Collection::from(vec![level]);
    is_value(&collection);
    for format in [Format::Ron, Format::Xsb, Format::Slc, Format::Grid] {
        let written: Written = write(&collection, format)?;
        is_plain(&written);
        let Written { text, warnings, .. } = written;
        let warnings: Vec<String> = warnings;
        assert_eq!(read(text.as_bytes())?.collection == collection, warnings.is_empty());
    }
    let refusal: WriteError = write(&Collection::default(), Format::Ron).err().ok_or("written")?;
    is_error(&refusal);
    Ok(())
}
