//! A board that the generator has judged.

use crate::insight::difficulty::{Difficulty, Signs};
use crate::level::{Board, Solution};

/// A board that is known to be solvable.
#[derive(Clone)]
pub(super) struct Design {
    pub board: Board,
    pub moves: usize,
    /// `None` if it was judged by the search back from the targets, which gives only a length.
    pub solution: Option<Solution>,
    pub is_shortest: bool,
    /// Whether it is too large to be proved or rated in a moment, so that it is judged by estimates.
    pub is_large: bool,
    /// For a puzzle. They are guessed unless it has a `difficulty`.
    pub signs: Option<Signs>,
    pub difficulty: Option<Difficulty>,
    /// Whether that rests on no solution. Such a rating cannot be compared with one that does.
    pub is_rated_unsolved: bool,
    pub merit: f64,
    /// Whether it meets the request. `is_enough` says that no better one need be looked for.
    pub is_fit: bool,
    pub is_enough: bool,
}
