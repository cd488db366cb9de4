//! How hard people find a level. `docs/difficulty.md` has the data and the method.

mod rating;
mod sampled;
mod scale;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::{GraphCache, Shape};
use crate::cancel::Cancel;
use crate::level::{Puzzle, Solution};
use crate::solver::Engines;
use crate::solver::many;
use crate::solver::problem::Problem;
use crate::solver::push_graph::{MAX_WORDS, NoGraph};
use crate::solver::{self, Budget, Clock, Goal, Meter, Outcome, Progress, rules};
pub use rating::{Basis, Rating, Unrated};
pub use sampled::SAMPLING_MIB;
pub use scale::{Band, Difficulty, Signs, WEIGHTS};

/// A rating is a fixed amount of work, a few seconds at most. A command gives a level that has been
/// solved at least this long for it, so that every run gives the same.
pub const RATING_TIME: Duration = Duration::from_secs(10);

/// Goes with the difficulty of a level that is not classic.
pub const UNCHECKED: &str = "Difficulty has not been checked against people under these rules.";

/// Rates a level. The figures are the same in every run, however the level is turned or mirrored,
/// and whatever lies outside its walls.
pub fn rate(
    puzzle: Puzzle<'_>,
    graphs: &GraphCache,
    budget: &Budget,
    cancel: &Cancel,
) -> Result<Rating, Unrated> {
    let cancel = &within(budget, cancel);
    match rate_completely(puzzle, graphs, MAX_WORDS, budget, cancel, &mut 0) {
        Err(NoGraph::TooLarge) => rate_by_sampling(puzzle, budget, cancel),
        Err(NoGraph::Unsolvable) => Err(Unrated::Unsolvable),
        Err(NoGraph::OutOfBudget)
            if budget.time.is_zero() || budget.clock == Clock::Work || cancel.is_cancelled() =>
        {
            Err(Unrated::OutOfTime)
        }
        result => result.or(Err(Unrated::OutOfMemory)),
    }
}

/// Rates a level of any size as if its positions could not be listed.
pub fn rate_by_sampling(
    puzzle: Puzzle<'_>,
    budget: &Budget,
    cancel: &Cancel,
) -> Result<Rating, Unrated> {
    if budget.time.is_zero() || budget.clock == Clock::Work && budget.time < sampled::FINDING {
        return Err(Unrated::OutOfTime);
    }
    let cancel = &within(budget, cancel);
    on_shape(puzzle, Unrated::Unsolvable, |turned| {
        let rating = sampled::rate(turned, budget.memory_mib, cancel);
        if cancel.is_cancelled() { Err(Unrated::OutOfTime) } else { rating }
    })
}

/// The work of a rating is fixed, so the budget's time can only call it off.
fn within(budget: &Budget, cancel: &Cancel) -> Cancel {
    if budget.clock == Clock::Wall { cancel.after(budget.time) } else { cancel.clone() }
}

/// Rates a level by its graph, if that takes at most `max_words`. Adds the positions visited to `work`.
pub(super) fn rate_completely(
    puzzle: Puzzle<'_>,
    graphs: &GraphCache,
    max_words: usize,
    budget: &Budget,
    cancel: &Cancel,
    work: &mut usize,
) -> Result<Rating, NoGraph> {
    // A graph ends wherever the boxes are all on targets, so one that starts so would have no way in it.
    if puzzle.board().is_solved() {
        return Err(NoGraph::TooLarge);
    } else if budget.time.is_zero() {
        return Err(NoGraph::OutOfBudget);
    }
    on_shape(puzzle, NoGraph::Unsolvable, |turned| {
        let problem =
            turned.classic().map(Problem::new).transpose().or(Err(NoGraph::Unsolvable))?;
        let progress = Progress::new(cancel);
        let meter = Meter::start(
            &Budget { goal: Goal::Moves, threads: NonZeroUsize::MIN, ..*budget },
            &progress,
        );
        let graph = match &problem {
            Some(problem) => graphs.of_shape(problem, max_words, &meter),
            None => rules::push_graph(turned, max_words, &meter).map(Arc::new),
        };
        *work += meter.peak_bytes() / 64;
        let (graph, struggle) = match (graph?, &problem) {
            (graph, Some(problem)) => (graph, many::struggle_with(problem, cancel)),
            (graph, None) => (graph, rules::struggle(turned, cancel)),
        };
        *work += struggle.visited + graph.len();
        let Outcome::Optimal(shortest) = solver::search_by(Engines::Exact, turned, &meter) else {
            return Err(NoGraph::OutOfBudget);
        };
        let fewest_pushes = graph.shortest(None).ok_or(NoGraph::Unsolvable)?.len();
        Ok(Rating {
            signs: Signs { effort: struggle.effort, traps: graph.traps(), moves: shortest.len() },
            solution: Some(shortest),
            basis: Basis::Complete {
                fewest_pushes,
                fewest_box_changes: graph.fewest_box_changes(),
            },
        })
    })
}

/// Searches and simulated players depend on the numbers of squares, so a level is rated in the one
/// orientation of its shape. The solution is turned back.
fn on_shape<E>(
    puzzle: Puzzle<'_>,
    unsolvable: E,
    rate: impl FnOnce(Puzzle<'_>) -> Result<Rating, E>,
) -> Result<Rating, E> {
    let (shape, symmetry) = Shape::with_symmetry(puzzle.board());
    let rating = rate(Puzzle::new(shape.board()).or(Err(unsolvable))?)?;
    let turned_back = |solution: Solution| {
        let steps = solution.directions().map(|step| symmetry.inverse().direction(step));
        Solution::replay(puzzle.board(), steps).ok()
    };
    Ok(Rating { solution: rating.solution.and_then(turned_back), ..rating })
}
