//! What a search has established.

use crate::level::{Measure, Solution};

/// Stands for infinity in a bound: as a lower bound it means that there is no solution.
pub(super) const ENDLESS: usize = usize::MAX;

/// What a search established. Every solution in it has been replayed.
///
/// It counts moves, unless the budget's goal was [`Goal::Pushes`](crate::Goal::Pushes).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution, proved to take the fewest.
    Optimal(Solution),
    /// Proved impossible.
    Unsolvable,
    /// A solution that was not proved shortest within the budget.
    Solvable {
        /// The shortest solution found.
        solution: Solution,
        /// No solution takes fewer than this.
        at_least: usize,
    },
    /// The budget ran out with no solution.
    Unknown {
        /// No solution takes fewer than this.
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

    pub(crate) fn at_least(&self, measure: Measure) -> usize {
        match self {
            Self::Optimal(solution) => solution.count(measure),
            Self::Unsolvable => ENDLESS,
            Self::Solvable { at_least, .. } | Self::Unknown { at_least } => *at_least,
        }
    }

    /// What follows from a solution and a bound.
    ///
    /// A solution has been replayed, so one that is below the bound shows a fault in an engine.
    /// That fails any test, and in a release leaves only the solution standing.
    pub(crate) fn from_bounds(
        solution: Option<Solution>,
        at_least: usize,
        measure: Measure,
    ) -> Self {
        let count = solution.as_ref().map_or(ENDLESS, |solution| solution.count(measure));
        debug_assert!(at_least <= count, "a bound of {at_least} beside a solution of {count}");
        match solution {
            Some(solution) if count == at_least => Self::Optimal(solution),
            Some(solution) => {
                Self::Solvable { solution, at_least: if count < at_least { 0 } else { at_least } }
            }
            None if at_least == ENDLESS => Self::Unsolvable,
            None => Self::Unknown { at_least },
        }
    }

    /// The outcome that holds the best of `solutions`, if there are any, and proves no bound.
    pub(crate) fn unproved(
        solutions: impl IntoIterator<Item = Solution>,
        measure: Measure,
    ) -> Self {
        Self::from_bounds(solutions.into_iter().min_by_key(|it| it.cost_by(measure)), 0, measure)
    }

    /// Combines two outcomes for one board: the better solution and the higher bound.
    pub(crate) fn merged(&self, other: &Self, measure: Measure) -> Self {
        let solutions = self.solution().into_iter().chain(other.solution());
        let at_least = self.at_least(measure).max(other.at_least(measure));
        Self::from_bounds(
            solutions.min_by_key(|it| it.cost_by(measure)).cloned(),
            at_least,
            measure,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_that_a_solution_refutes_is_never_a_proof() {
        let board = crate::format::read_text("1 3\nX*@").unwrap().collection.levels.remove(0).board;
        let solution = Solution::from_lurd(&board, "R").unwrap();
        for bound in [2, ENDLESS] {
            let outcome = std::panic::catch_unwind(|| {
                Outcome::from_bounds(Some(solution.clone()), bound, Measure::Moves)
            });
            let in_a_release = Outcome::Solvable { solution: solution.clone(), at_least: 0 };
            assert_eq!(outcome.ok(), (!cfg!(debug_assertions)).then_some(in_a_release));
        }
    }
}
