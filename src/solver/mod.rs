//! The fewest moves, or a proof that there is no solution. `docs/solver.md` explains the engines.

mod budget;
pub(crate) mod classic;
pub(crate) mod count;
pub(crate) mod grid;
pub(crate) mod lone_box;
pub(crate) mod many;
pub(crate) mod one_box;
pub mod plain;
pub(crate) mod problem;
mod progress;
pub(crate) mod sides;
pub(crate) mod threads;
pub(crate) mod walker;

pub use budget::{Budget, Clock, Meter};
pub use progress::Outcome;
pub use progress::Progress;

use crate::level::{Draft, Level, Puzzle, Solution};
use classic::Classic;
use many::Engines;
use problem::Problem;

/// Searches for the fewest moves, starting from the level's stored solution if that replays.
///
/// # Errors
/// A draft cannot be solved: the error says what it lacks.
pub fn solve(level: &Level, budget: &Budget) -> Result<Outcome, Draft> {
    let puzzle = Puzzle::new(&level.board)?;
    Ok(search(puzzle, level.stored_solution(), budget, &Progress::default()))
}

/// Like [`solve`], for a caller that watches or cancels the search through `progress`.
pub fn search(
    puzzle: Puzzle<'_>,
    known: Option<Solution>,
    budget: &Budget,
    progress: &Progress,
) -> Outcome {
    if !budget.time.is_zero()
        && let Some(classic) = Classic::new(puzzle)
    {
        return match classic.shortest_path().map(|path| Solution::replay(puzzle.board(), path)) {
            None => Outcome::Unsolvable,
            Some(Ok(solution)) => Outcome::Optimal(solution),
            Some(Err(_)) => Outcome::Unknown { at_least: 0 },
        };
    }
    if let Some(solution) = known {
        progress.offer(solution);
    }
    search_by(Engines::All, puzzle, &Meter::start(budget, progress))
}

/// The search for any level, classic or not, with a choice of engines for many boxes.
pub fn search_by(engines: Engines, puzzle: Puzzle<'_>, meter: &Meter<'_>) -> Outcome {
    if puzzle.board().is_solved() {
        return Outcome::Optimal(Solution::default());
    }
    if !meter.budget.time.is_zero() && !meter.progress.is_cancelled() {
        match Problem::new(puzzle) {
            Err(_) => meter.progress.prove_unsolvable(),
            Ok(problem) if problem.boxes.len() == 1 => one_box::search(&problem, meter),
            Ok(problem) => many::search(engines, &problem, meter),
        }
    }
    meter.progress.outcome()
}
