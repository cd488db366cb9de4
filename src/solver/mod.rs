//! The fewest moves or pushes, or a proof that there is no solution. `docs/solver.md` explains the
//! engines.

mod budget;
pub(crate) mod classic;
pub(crate) mod count;
mod engine;
pub(crate) mod grid;
pub(crate) mod lone_box;
mod lost;
pub(crate) mod many;
pub(crate) mod one_box;
mod outcome;
pub(crate) mod player_model;
mod precedent;
pub(crate) mod problem;
mod progress;
pub(crate) mod push_graph;
mod round_trip;
pub(crate) mod rules;
pub(crate) mod sides;
mod stopwatch;
mod table;
pub(crate) mod threads;
pub(crate) mod walker;

pub use budget::{Budget, Clock, Goal, Meter};
pub use engine::{Engines, Sharing};
pub use lost::lost_pieces;
pub use outcome::Outcome;
pub use progress::{Limit, Progress};
pub use stopwatch::use_clock;

use crate::level::{Board, ClassicPuzzle, Draft, Level, Measure, Puzzle, Solution};
use classic::Classic;
pub use precedent::Precedent;
use problem::Problem;

/// Searches for what the budget's goal asks, starting from the best of the level's solutions
/// and saved games.
///
/// # Errors
/// A draft cannot be solved: the error says what it lacks.
pub fn solve(level: &Level, budget: &Budget) -> Result<Outcome, Draft> {
    let puzzle = Puzzle::new(&level.board)?;
    let known = (!is_instant(puzzle, budget)).then(|| level.best_record_by(budget.goal.measure()));
    Ok(search(puzzle, known.flatten(), budget, &Progress::default()))
}

/// Whether it is the classic case, which takes less than a microsecond.
pub fn is_instant(puzzle: Puzzle<'_>, budget: &Budget) -> bool {
    let is_classic =
        puzzle.box_count() == 1 && Classic::fits(puzzle.board()) && !puzzle.board().is_solved();
    is_classic
        && puzzle.classic().is_some()
        && !budget.time.is_zero()
        && budget.goal != Goal::Pushes
}

/// Like [`solve`], for a caller that watches or cancels the search through `progress`.
pub fn search(
    puzzle: Puzzle<'_>,
    known: Option<Solution>,
    budget: &Budget,
    progress: &Progress,
) -> Outcome {
    if let Some(solution) = known.filter(|_| !is_instant(puzzle, budget)) {
        progress.offer(solution);
    }
    search_after(puzzle, None, budget, progress)
}

/// Like [`search`], with a head start from the board before an edit.
pub fn search_after(
    puzzle: Puzzle<'_>,
    precedent: Option<&Precedent>,
    budget: &Budget,
    progress: &Progress,
) -> Outcome {
    if is_instant(puzzle, budget)
        && let Some(classic) = puzzle.classic().and_then(Classic::new)
    {
        return match classic.shortest_path().map(|path| Solution::replay(puzzle.board(), path)) {
            None => Outcome::Unsolvable,
            Some(Ok(solution)) => Outcome::Optimal(solution),
            Some(Err(_)) => Outcome::Unknown { at_least: 0 },
        };
    }
    search_with(Engines::All, puzzle, precedent, &Meter::start(budget, progress))
}

/// The best that can be made of `solution` by the budget's measure, without a search for others.
pub fn shorten(
    puzzle: Puzzle<'_>,
    solution: Solution,
    budget: &Budget,
    progress: &Progress,
) -> Solution {
    if let Some(puzzle) = puzzle.classic().filter(|it| it.board().is_solved()) {
        return round_trip::shorten(puzzle, &solution, |rest, solution| {
            shorten(rest, solution, budget, &progress.for_a_part(outcome::ENDLESS))
        })
        .unwrap_or(solution);
    }
    progress.offer(solution.clone());
    let outcome = search_with(Engines::Shortener, puzzle, None, &Meter::start(budget, progress));
    outcome.solution().cloned().unwrap_or(solution)
}

/// The search for any level, classic or not, with a choice of engines for many boxes.
pub fn search_by(engines: Engines, puzzle: Puzzle<'_>, meter: &Meter<'_>) -> Outcome {
    search_with(engines, puzzle, None, meter)
}

/// Like [`search_by`], with a head start from the board before an edit if there is a `precedent`.
pub fn search_with(
    engines: Engines,
    puzzle: Puzzle<'_>,
    precedent: Option<&Precedent>,
    meter: &Meter<'_>,
) -> Outcome {
    meter.progress.note_limit(Limit::Time);
    if !meter.budget.time.is_zero() && !meter.has_answer() && !meter.progress.is_cancelled() {
        match puzzle.classic().map(|classic| (classic, Problem::new(classic))) {
            None if rules::obstacle(puzzle.board()).is_some() => meter.progress.prove_unsolvable(),
            None => rules::search(engines, puzzle, meter),
            Some((classic, _)) if puzzle.board().is_solved() => {
                round_trip::search(classic, meter, &|rest, meter| search_by(engines, rest, meter))
            }
            Some((_, Err(_))) => meter.progress.prove_unsolvable(),
            Some((_, Ok(problem))) if problem.boxes.len() == 1 => one_box::search(&problem, meter),
            Some((_, Ok(problem))) => many::search(engines, &problem, precedent, meter),
        }
    }
    meter.progress.outcome(meter.measure())
}

/// For tests of the pruning. For each of `positions`, which follow one another by single pushes: a
/// lower bound on its pushes, or `None` if a rule calls it lost.
pub fn assess(puzzle: ClassicPuzzle<'_>, positions: &[Board]) -> Vec<Option<usize>> {
    let (budget, progress) = (Budget::default(), Progress::default());
    let meter = Meter::start(&Budget { goal: Measure::Pushes.into(), ..budget }, &progress);
    let problem = Problem::new(puzzle).ok().filter(|problem| !problem.boxes.is_empty());
    problem.map_or(Vec::new(), |problem| many::assess(&problem, positions, &meter))
}

/// For tests of the bounds on pushes: that of each relaxed level, or `None` if it has no solution.
pub fn relaxed_bounds(
    puzzle: ClassicPuzzle<'_>,
    budget: &Budget,
) -> Vec<(&'static str, Option<u32>)> {
    let progress = Progress::default();
    let problem = Problem::new(puzzle).ok().filter(|problem| !problem.boxes.is_empty());
    problem.map_or(Vec::new(), |it| {
        many::bounds_of_relaxed_levels(&it, &Meter::start(budget, &progress))
    })
}
