//! Levels as plain values, and the rules of the game.

mod board;
mod borrowing;
mod cell;
mod credits;
mod data;
mod extras;
mod floor;
mod game_lines;
mod geometry;
mod join;
pub mod limits;
mod lines;
mod moves;
mod other_game;
mod publishing;
mod puzzle;
mod records;
mod refit;
mod reshape;
mod rewalk;
pub mod rule_lines;
pub mod run_length;
mod score;
mod solution;
mod spoilers;
mod step;
mod trace;

pub use board::Board;
pub use borrowing::{Host, Origin};
pub use cell::Cell;
pub use credits::{Credit, UNKNOWN_AUTHOR};
pub use data::Data;
pub use extras::{Extra, Win};
pub use floor::{FLOOR_KINDS, Floor, Letter};
pub use geometry::{Direction, Position, Region};
pub use join::{Part, join};
pub use lines::Axis;
pub use moves::{Move, lurd_of};
pub use other_game::OtherGame;
pub use publishing::{PublicCopy, Scope};
pub use puzzle::{ClassicBoard, ClassicPuzzle, Draft, Puzzle};
pub use records::{Place, PlayerId, Record, SOLVERS_TITLE, UNTITLED, are_same_moves};
pub use refit::Refit;
pub use reshape::Symmetry;
pub use rewalk::Rewalk;
pub use score::{Measure, Score};
pub use solution::{ReplayError, Solution, directions_in, is_won, solves};
pub use spoilers::{Removal, TooManyToTest};
pub use step::{Ground, WithoutFloors, try_step};
pub use trace::{Ending, PushAt, Trace, pushes_along};

/// The levels of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collection {
    /// The name of the collection, or empty.
    pub title: String,
    /// Who made the levels that name no author of their own, or empty.
    pub author: String,
    /// Free text, such as credits and terms of use.
    pub notes: String,
    /// Text for the author alone. Leave it out of whatever you show or pass on.
    pub private_notes: String,
    /// The levels, in the file's order.
    pub levels: Vec<Level>,
    pub(crate) data: Data,
}

impl Collection {
    /// What it says about itself.
    pub(crate) fn without_levels(&self) -> Self {
        let Self { title, author, notes, private_notes, data, levels: _ } = self;
        let [title, author, notes, private_notes] =
            [title, author, notes, private_notes].map(String::clone);
        Self { title, author, notes, private_notes, data: data.clone(), levels: Vec::new() }
    }

    /// Whether it has any private notes or unpublished levels.
    pub(crate) fn has_private_fields(&self) -> bool {
        !self.private_notes.is_empty() || self.levels.iter().any(Level::has_private_fields)
    }

    /// The level's own author, or else the collection's.
    pub(crate) fn author_of<'a>(&'a self, level: &'a Level) -> &'a str {
        if level.author.is_empty() { &self.author } else { &level.author }
    }
}

impl From<Vec<Level>> for Collection {
    fn from(levels: Vec<Level>) -> Self {
        Self { levels, ..Self::default() }
    }
}

/// A board and what is written about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The name of the level, or empty.
    pub title: String,
    /// Who made it, or empty.
    pub author: String,
    /// Free text.
    pub notes: String,
    /// Text for the author alone. Leave it out of whatever you show or pass on.
    pub private_notes: String,
    /// Whether the author keeps the level out of what is published.
    pub unpublished: bool,
    /// The starting position.
    pub board: Board,
    /// A solution as LURD text, or empty. It is kept even when it no longer replays.
    pub solution: String,
    /// Other solutions and snapshots, kept as they came.
    pub saved_games: Vec<SavedGame>,
    pub(crate) data: Data,
}

impl From<Board> for Level {
    fn from(board: Board) -> Self {
        Self {
            title: String::new(),
            author: String::new(),
            notes: String::new(),
            private_notes: String::new(),
            unpublished: false,
            board,
            solution: String::new(),
            saved_games: Vec::new(),
            data: Data::default(),
        }
    }
}

impl Level {
    pub(crate) fn has_private_fields(&self) -> bool {
        self.unpublished || !self.private_notes.is_empty()
    }

    /// An untitled level that is made from this one. It has the same author and credits, and is as private.
    pub(crate) fn with_only(&self, board: Board) -> Self {
        let notes = self.credit_lines().collect::<Vec<&str>>().join("\n");
        Self { author: self.author.clone(), notes, unpublished: self.unpublished, ..board.into() }
    }

    /// The stored solution, if there is one and it solves the board.
    pub(crate) fn stored_solution(&self) -> Option<Solution> {
        let own = Some(self.solution.as_str()).filter(|moves| !moves.is_empty());
        // Some programs mark the current position even where it is the end of a solution.
        let marked = self.own_records().filter_map(|record| record.moves.strip_suffix('*'));
        own.into_iter()
            .chain(marked)
            .find_map(|moves| Trace::of_lurd(&self.board, moves).solution(&self.board))
    }

    /// The name to show for the level at place `number` in a list. A title that begins with a digit
    /// is quoted, so the label never reads "1. 5".
    pub(crate) fn label(&self, number: usize) -> String {
        let title = self.title.chars().take(200).take_while(|&sign| sign != '\n');
        let title: String = title.filter(|sign| !sign.is_control()).collect();
        let rest = title.trim_start_matches(|sign: char| !sign.is_ascii_digit());
        let (word, after) = (
            &title[..title.len() - rest.len()],
            rest.trim_start_matches(|sign: char| sign.is_ascii_digit()),
        );
        let is_own_number = rest[..rest.len() - after.len()].parse() == Ok(number);
        let is_count = word.is_empty() || word.trim().eq_ignore_ascii_case("level");
        match title.chars().next() {
            None => format!("Level {number}"),
            _ if is_count && is_own_number && after.is_empty() => format!("Level {number}"),
            _ if is_count && is_own_number && after.starts_with(" '") => {
                format!("{number}. {}", after.trim().trim_matches('\''))
            }
            Some('0'..='9') => format!("Level {number} “{title}”"),
            Some(_) => format!("{number}. {title}"),
        }
    }
}

/// Moves that came with a level and are not its solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedGame {
    /// The line that stood above the moves, or empty.
    pub title: String,
    /// The moves, as they were written.
    pub moves: String,
    /// The lines that followed the moves.
    pub(crate) notes: String,
}

impl SavedGame {
    pub(crate) fn new(title: String, moves: String) -> Self {
        Self { title, moves, notes: String::new() }
    }
}

/// "ice", "ice and holes", "ice, holes and doors".
pub fn listed(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A number and its noun: "1 box", "2 boxes".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('x') || noun.ends_with("sh") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}
