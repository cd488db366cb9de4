//! A program written against the release that adds other rules. It uses every item which that adds.

use std::error::Error;

use boxwright::{Board, Budget, Direction, Floor, Game, Letter, Position, Win, read_strict};

pub fn main() -> Result<(), Box<dyn Error>> {
    let file = r#"(version: 4, levels: [(win: "targets", box_colours: [0, 7], target_colours: [7],
        rows: ["@$--$-.", "-------"], tiles: ["a-~o---", "A>-----"])])"#;
    let board: Board = read_strict(file.as_bytes())?.levels.remove(0).board;
    assert_eq!(board.to_string().parse::<Board>()?, board);
    let at = |column: usize| Position::new(0, column);
    assert!(!board.is_classic() && board.is_door_open(Letter::A));
    assert!(![Win::All, Win::Boxes].contains(&board.win()) && board.win() == Win::Targets);
    let floors = [Floor::Plate(Letter::A), Floor::Plain, Floor::Ice, Floor::Hole];
    assert_eq!([0, 1, 2, 3].map(|column| board.floor(at(column))), floors);
    assert_eq!(board.floor(Position::new(1, 0)), Floor::Door(Letter::A));
    assert_eq!(board.floor(Position::new(1, 1)), Floor::Arrow(Direction::Right));
    assert!([Letter::B, Letter::C, Letter::D].iter().all(|&it| !board.is_door_open(it)));
    assert_eq!((board.box_colour(at(4)), board.target_colour(at(5))), (Some(7), None));

    let mut game = Game::new(board)?;
    let made = game.step(Direction::Right).ok_or("the step is blocked")?;
    assert!(made.pushes && made.falls && made.distance == 2);
    assert_eq!(game.board().floor(at(3)), Floor::FilledHole(0));
    while let Some(step) = game.hint(&Budget::default()) {
        game.step(step);
    }
    assert!(game.is_won() && game.board().is_placed(at(6)));
    Ok(())
}
