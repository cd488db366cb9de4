//! What is known about a level, during a search and after it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use crate::level::Solution;

/// What a search established. Every solution in it has been replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution, proved to have the fewest moves.
    Optimal(Solution),
    /// Proved impossible.
    Unsolvable,
    /// A solution that was not proved shortest within the budget.
    Solvable {
        /// The shortest solution found.
        solution: Solution,
        /// No solution has fewer moves than this.
        at_least: usize,
    },
    /// The budget ran out with no solution.
    Unknown {
        /// No solution has fewer moves than this.
        at_least: usize,
    },
}

impl Outcome {
    /// The shortest solution found, proved or not.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution) | Self::Solvable { solution, .. } => Some(solution),
            Self::Unsolvable | Self::Unknown { .. } => None,
        }
    }

    /// Whether a longer search could add nothing.
    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Optimal(_) | Self::Unsolvable)
    }
}

/// More moves than any solution has.
const ENDLESS: usize = usize::MAX;

/// The two bounds of a running search. Engines tighten them; any thread may read or cancel.
#[derive(Debug)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    at_least: AtomicUsize,
    at_most: AtomicUsize,
    best: Mutex<Option<Solution>>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            cancelled: Arc::default(),
            at_least: AtomicUsize::new(0),
            at_most: AtomicUsize::new(ENDLESS),
            best: Mutex::new(None),
        }
    }
}

impl Progress {
    /// For another search, which is cancelled together with this one.
    pub fn child(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(SeqCst)
    }

    /// Keeps `solution` if it is the shortest so far.
    pub fn offer(&self, solution: Solution) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if self.at_most.fetch_min(solution.len(), SeqCst) > solution.len() {
            *best = Some(solution);
        }
    }

    pub fn prove_at_least(&self, moves: usize) {
        self.at_least.fetch_max(moves, SeqCst);
    }

    pub fn prove_unsolvable(&self) {
        self.prove_at_least(ENDLESS);
    }

    /// The length of the best solution so far.
    pub fn at_most(&self) -> Option<usize> {
        Some(self.at_most.load(SeqCst)).filter(|&moves| moves != ENDLESS)
    }

    pub fn best(&self) -> Option<Solution> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_settled(&self) -> bool {
        self.at_least.load(SeqCst) >= self.at_most.load(SeqCst)
    }

    pub fn outcome(&self) -> Outcome {
        // The bound is read first: the solution that meets it was offered before it was proved.
        let at_least = self.at_least.load(SeqCst);
        match self.best() {
            Some(solution) if solution.len() <= at_least => Outcome::Optimal(solution),
            Some(solution) => Outcome::Solvable { solution, at_least },
            None if at_least == ENDLESS => Outcome::Unsolvable,
            None => Outcome::Unknown { at_least },
        }
    }
}
