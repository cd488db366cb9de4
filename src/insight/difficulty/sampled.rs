//! The signs of a level whose positions cannot all be listed.
//!
//! Every search here has a fixed amount of work on one thread, and none is told of a stored solution.
//! So the result depends on the board alone.

use std::time::Duration;

use super::rating::{Basis, Rating, Unrated};
use super::scale::Signs;
use crate::cancel::Cancel;
use crate::insight::wrong_turns::{Fate, Junction, junctions};
use crate::level::{Board, Puzzle, Solution};
use crate::solver::Engines;
use crate::solver::grid::Way;
use crate::solver::many;
use crate::solver::problem::Problem;
use crate::solver::{self, Budget, Goal, Meter, Outcome, Progress, rules};

pub(super) const FINDING: Duration = Duration::from_millis(1000);
const SHORTENING: Duration = Duration::from_millis(600);
/// With less memory than this, a large level may get no rating.
pub const SAMPLING_MIB: usize = 128;
/// Traps are sampled at so many places along the solution, and by so many pushes at each.
const PLACES: usize = 48;
const PUSHES_AT_A_PLACE: usize = 6;
/// Setting up a search takes time in proportion to cells times boxes. Above this, there are fewer places.
const FULL_SIZE: usize = 15_000;
/// Where no solution is found, the length and the traps go by the steps from boxes to targets.
const MOVES_FOR_A_STEP: usize = 8;
const TRAPS_FOR_A_STEP: f64 = 0.6;
/// A complete rating goes by the safest solution, which has about this share of a short one's traps.
const SAFEST_SHARE: f64 = 0.6;

pub(super) fn rate(
    puzzle: Puzzle<'_>,
    memory_mib: usize,
    cancel: &Cancel,
) -> Result<Rating, Unrated> {
    let solution = solve(puzzle, memory_mib.min(SAMPLING_MIB), cancel)?;
    let (board, rest) = past_the_solved_start(puzzle.board(), solution.as_ref());
    let puzzle = Puzzle::new(&board).or(Err(Unrated::Unsolvable))?;
    let problem = puzzle.classic().map(Problem::new).transpose().or(Err(Unrated::Unsolvable))?;
    let (traps, moves) = match rest.zip(solution.as_ref()) {
        Some((rest, whole)) => (traps(puzzle, problem.as_ref(), &rest, cancel), whole.len()),
        None => {
            let steps =
                problem.as_ref().map_or_else(|| rules::direct_pushes(puzzle), steps_to_goals);
            (TRAPS_FOR_A_STEP * steps as f64, MOVES_FOR_A_STEP * steps)
        }
    };
    let effort = match &problem {
        Some(problem) => many::struggle_with(problem, cancel).effort,
        None => rules::struggle(puzzle, cancel).effort,
    };
    Ok(Rating { signs: Signs { effort, traps, moves }, solution, basis: Basis::Sampled })
}

fn steps_to_goals(problem: &Problem<'_>) -> usize {
    let steps = |way: Way| -> usize {
        let far_ends = problem.goals(way.reversed()).iter();
        far_ends.map(|&at| problem.to_goals(way).steps(at).max(1) as usize).sum()
    };
    steps(Way::Push).max(steps(Way::Pull))
}

/// A short solution, or `None` if the work is not enough to find one.
fn solve(
    puzzle: Puzzle<'_>,
    memory_mib: usize,
    cancel: &Cancel,
) -> Result<Option<Solution>, Unrated> {
    let progress = Progress::new(cancel);
    let search = |time: Duration, goal: Goal| {
        let meter = Meter::start(&Budget::of_work(time, goal, memory_mib), &progress);
        let outcome = solver::search_by(Engines::All, puzzle, &meter);
        // Past half of its memory a search changes course, so with less than usual it would differ.
        let is_cramped = memory_mib < SAMPLING_MIB && meter.peak_bytes() > (memory_mib << 20) / 2;
        if is_cramped { Err(Unrated::OutOfMemory) } else { Ok(outcome) }
    };
    match search(FINDING, Goal::Any)? {
        Outcome::Unsolvable => Err(Unrated::Unsolvable),
        Outcome::Unknown { .. } => Ok(None),
        _ => Ok(search(SHORTENING, Goal::Moves)?.solution().cloned()),
    }
}

/// A level that starts solved is a puzzle only once a box is off its target. This gives the first
/// position that is not solved, and the rest of the solution.
fn past_the_solved_start(board: &Board, solution: Option<&Solution>) -> (Board, Option<Solution>) {
    let (mut board, mut steps) =
        (board.clone(), solution.into_iter().flat_map(Solution::directions));
    while board.is_solved()
        && let Some(step) = steps.next()
    {
        board.step(step);
    }
    let rest = Solution::replay(&board, steps).ok();
    (board, rest)
}

/// The mean surprise at evenly spaced pushes of the solution, times the number of its pushes. A classic
/// level comes with its `problem`.
fn traps(
    puzzle: Puzzle<'_>,
    problem: Option<&Problem<'_>>,
    solution: &Solution,
    cancel: &Cancel,
) -> f64 {
    let whole = puzzle.board().cells().len() * puzzle.box_count();
    let (pushes, size) =
        (solution.pushes(), problem.map_or(whole, |it| it.grid.size() * it.boxes.len()));
    let likely = |position: &Board| match problem {
        Some(problem) => many::likely_pushes_in(problem, position),
        None => Puzzle::new(position).map(rules::likely_pushes).unwrap_or_default(),
    };
    let places = (PLACES * FULL_SIZE / size.max(FULL_SIZE)).max(2).min(pushes);
    // Each place is in the middle of its stretch.
    let stretch = |number: usize| (2 * number * places + pushes) / (2 * pushes);
    let sample = junctions(puzzle.board(), likely, solution, |number| {
        stretch(number) != stretch(number + 1)
    });
    let surprises: f64 = sample.map(|junction| surprise(&junction, cancel)).sum();
    SAFEST_SHARE * surprises * pushes as f64 / places.max(1) as f64
}

/// In bits: how unlikely it is that a random push does not lose. One that is undecided counts half.
fn surprise(junction: &Junction, cancel: &Cancel) -> f64 {
    let others = junction.others.len();
    let tried = others.min(PUSHES_AT_A_PLACE);
    let losses = (0..tried).map(|number| {
        let push = junction.others[(number * others / tried + junction.done) % others];
        match junction.fate_of(push, cancel) {
            Fate::Wins => 0.0,
            Fate::Undecided => 0.5,
            Fate::Loses => 1.0,
        }
    });
    let losing = losses.sum::<f64>() * others as f64 / tried.max(1) as f64;
    ((others + 1) as f64 / ((others + 1) as f64 - losing)).log2()
}
