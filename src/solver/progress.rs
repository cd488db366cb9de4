//! What is known about a level, during a search and after it.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

use crate::cancel::Cancel;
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

    /// The moves that no solution is below.
    pub(crate) fn at_least(&self) -> usize {
        match self {
            Self::Optimal(solution) => solution.len(),
            Self::Unsolvable => ENDLESS,
            Self::Solvable { at_least, .. } | Self::Unknown { at_least } => *at_least,
        }
    }

    /// What follows from a solution and a bound. A bound that the solution refutes is dropped.
    pub(crate) fn from_bounds(solution: Option<Solution>, at_least: usize) -> Self {
        match solution {
            Some(solution) if solution.len() == at_least => Self::Optimal(solution),
            Some(solution) if solution.len() < at_least => Self::Solvable { solution, at_least: 0 },
            Some(solution) => Self::Solvable { solution, at_least },
            None if at_least == ENDLESS => Self::Unsolvable,
            None => Self::Unknown { at_least },
        }
    }

    /// All that two outcomes for one board establish.
    pub(crate) fn merged(&self, other: &Self) -> Self {
        let best = self.solution().into_iter().chain(other.solution()).min_by_key(|it| it.cost());
        Self::from_bounds(best.cloned(), self.at_least().max(other.at_least()))
    }
}

/// More moves than any solution has.
const ENDLESS: usize = usize::MAX;

/// The two bounds of a running search. Engines tighten them; any thread may read or cancel.
#[derive(Debug)]
pub struct Progress {
    cancel: Cancel,
    at_least: AtomicUsize,
    at_most: AtomicUsize,
    best: Mutex<Option<Solution>>,
}

impl Default for Progress {
    fn default() -> Self {
        Self::new(&Cancel::default())
    }
}

impl Progress {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            at_least: AtomicUsize::new(0),
            at_most: AtomicUsize::new(ENDLESS),
            best: Mutex::new(None),
        }
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Takes in what another search of the same board has established.
    pub fn resume(&self, earlier: &Outcome) {
        if let Some(solution) = earlier.solution() {
            self.offer(solution.clone());
        }
        self.prove_at_least(earlier.at_least());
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
