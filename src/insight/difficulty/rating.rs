//! What rating a level gives.

use super::scale::{Difficulty, Signs};
use crate::level::Solution;

#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub signs: Signs,
    /// The shortest, unless the rating is sampled. If sampling has found none, the rating holds only
    /// for a level that is known to be solvable.
    pub solution: Option<Solution>,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Every position that can still be won was listed, which also proves these figures.
    Complete {
        fewest_pushes: usize,
        fewest_box_changes: usize,
    },
    Sampled,
}

impl Rating {
    pub fn difficulty(&self) -> Difficulty {
        self.signs.difficulty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrated {
    Unsolvable,
    OutOfTime,
    OutOfMemory,
}
