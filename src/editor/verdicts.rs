//! What is known about each level of the collection. It is kept by board, so it cannot go stale.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::job::{Job, Waker};
use crate::level::{Board, Level, Puzzle, Solution, Symmetry};
use crate::solver::{self, Budget, Outcome, Progress};

/// So many boards that are in the collection no longer are remembered, for undo.
const SPARE_VERDICTS: usize = 200;

#[derive(Default)]
pub struct Verdicts {
    known: HashMap<Board, Outcome>,
    glancing: Option<Job<(Arc<Level>, Option<Outcome>)>>,
}

/// A short search, as for a row of the list.
pub fn glance(level: &Level, progress: &Progress) -> Option<Outcome> {
    let budget =
        Budget { time: Duration::from_millis(200), memory_mib: 128, threads: NonZeroUsize::MIN };
    Some(solver::search(
        Puzzle::new(&level.board).ok()?,
        level.stored_solution(),
        &budget,
        progress,
    ))
}

impl Verdicts {
    pub fn of(&self, board: &Board) -> Option<&Outcome> {
        self.known.get(board)
    }

    /// Keeps `outcome` unless a better one is known.
    pub fn learn(&mut self, board: &Board, outcome: Outcome) {
        let merit = |outcome: &Outcome| -> (bool, usize) {
            (
                outcome.is_proved(),
                outcome.solution().map_or(0, |solution| usize::MAX - solution.len()),
            )
        };
        if self.of(board).is_none_or(|known| merit(known) <= merit(&outcome)) {
            self.known.insert(board.clone(), outcome);
        }
    }

    /// Carries a solution that may have taken long to find over to the turned board.
    pub fn turn(&mut self, board: &Board, symmetry: Symmetry) {
        let Some(Outcome::Solvable { solution, at_least }) = self.of(board) else { return };
        let turned = symmetry.board(board);
        if let Ok(solution) =
            Solution::replay(&turned, solution.directions().map(|step| symmetry.direction(step)))
        {
            self.learn(&turned, Outcome::Solvable { solution, at_least: *at_least });
        }
    }

    pub fn forget_all_but(&mut self, levels: &[Arc<Level>]) {
        if self.known.len() > levels.len() + SPARE_VERDICTS {
            let boards: HashSet<&Board> = levels.iter().map(|level| &level.board).collect();
            self.known.retain(|board, _| boards.contains(board));
        }
    }

    pub fn lacks(&self, level: &Level) -> bool {
        Puzzle::new(&level.board).is_ok() && self.of(&level.board).is_none()
    }

    /// Fills in the verdicts of `levels`, one short search at a time.
    pub fn glance_at(&mut self, levels: &[Arc<Level>], waker: &Waker) {
        if let Some((level, outcome)) = self.glancing.as_ref().and_then(Job::take) {
            self.glancing = None;
            if let Some(outcome) = outcome {
                self.learn(&level.board, outcome);
            }
        }
        if self.glancing.is_none() {
            self.glancing = levels.iter().find(|level| self.lacks(level)).cloned().map(|level| {
                Job::start(waker, move |progress| {
                    let outcome = glance(&level, progress);
                    (level, outcome)
                })
            });
        }
    }

    pub fn give_way(&mut self) {
        self.glancing = None;
    }

    pub fn is_busy(&self) -> bool {
        self.glancing.is_some()
    }
}
