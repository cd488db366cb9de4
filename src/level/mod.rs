//! Levels as plain values, and the rules of the game.

mod board;
mod geometry;
pub mod limits;
mod puzzle;
mod records;
mod reshape;
pub mod run_length;
mod score;
mod solution;
mod trace;

pub use board::{Board, Cell};
pub use geometry::{Direction, Position, Region};
pub use puzzle::{Draft, Puzzle};
pub use records::{Place, Record, are_same_moves};
pub use reshape::Symmetry;
pub use score::{Measure, Score};
pub use solution::{Move, ReplayError, Solution};
pub use trace::{Ending, Trace, is_won};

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
    /// The levels, in the file's order.
    pub levels: Vec<Level>,
}

impl Collection {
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
    /// The starting position.
    pub board: Board,
    /// A solution as LURD text, or empty. It is kept even when it no longer replays.
    pub solution: String,
    /// Other solutions and snapshots, kept as they came.
    pub saved_games: Vec<SavedGame>,
}

impl From<Board> for Level {
    fn from(board: Board) -> Self {
        Self {
            title: String::new(),
            author: String::new(),
            notes: String::new(),
            board,
            solution: String::new(),
            saved_games: Vec::new(),
        }
    }
}

impl Level {
    /// The stored solution, if there is one and it solves the board.
    pub(crate) fn stored_solution(&self) -> Option<Solution> {
        if self.solution.is_empty() {
            return None;
        }
        Solution::from_lurd(&self.board, &self.solution).ok()
    }

    /// Why the stored solution does not count, if there is one that does not.
    pub(crate) fn stored_solution_fault(&self) -> Option<ReplayError> {
        if self.solution.is_empty() {
            return None;
        }
        Solution::from_lurd(&self.board, &self.solution).err()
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
