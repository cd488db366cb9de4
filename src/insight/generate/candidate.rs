//! What the generator gives.

use crate::insight::difficulty::Difficulty;
use crate::level::{Board, Level, Solution};

/// A level that the generator has made.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub board: Board,
    pub solution: Solution,
    /// Whether the solution is proved to take the fewest moves.
    pub is_shortest: bool,
    /// `None` if the aim did not need it.
    pub difficulty: Option<Difficulty>,
    /// How well it meets the aim: more is better.
    pub merit: f64,
}

impl Candidate {
    pub fn into_level(self) -> Level {
        Level { solution: self.solution.to_string(), ..self.board.into() }
    }
}
