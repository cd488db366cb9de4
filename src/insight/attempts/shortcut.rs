//! A win that is shorter than the author's solution, or goes round it.

use std::collections::HashSet;

use super::Attempt;
use crate::level::{Move, PushAt, Puzzle, Solution, pushes_along};

/// How a win differs from the author's solution. The gravest is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortcut {
    /// It makes all the author's pushes, with so many moves fewer.
    FewerMoves(usize),
    /// It does without so many of the author's pushes, although it has no fewer in all.
    Bypass(usize),
    FewerPushes(usize),
}

impl Shortcut {
    pub fn of(puzzle: Puzzle<'_>, own: &Solution, attempt: &Attempt) -> Option<Self> {
        let pushes = |moves: &[Move]| -> HashSet<PushAt> {
            pushes_along(puzzle.player(), moves).map(|(_, push)| push).collect()
        };
        let avoided = || pushes(own.moves()).difference(&pushes(&attempt.trace.moves)).count();
        match attempt.score {
            _ if !attempt.trace.is_solved() => None,
            score if score.pushes < own.pushes() => {
                Some(Self::FewerPushes(own.pushes() - score.pushes))
            }
            _ if let avoided @ 1.. = avoided() => Some(Self::Bypass(avoided)),
            score => (score.moves < own.len()).then(|| Self::FewerMoves(own.len() - score.moves)),
        }
    }
}
