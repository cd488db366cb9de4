//! Many boxes. Engines take turns: some raise the lower bound, one finds some solution, and one
//! shortens the best solution.

mod bounds;
mod exact;
mod fewest_pushes;
mod packing;
mod position;
mod pruning;
mod quick;
mod schedule;
mod shorten;
mod studies;

use super::engine::Engines;
use super::grid::{Grid, Push, Square, Way};
use super::player_model::Struggle;
use super::problem::Problem;
use super::push_graph::{NoGraph, PushGraph};
use super::{Meter, Precedent};
use crate::cancel::Cancel;
use crate::level::{Board, PushAt};
use bounds::matching::Matching;
use position::distances::Distances;
pub use quick::{Team, style_names};
use schedule::take_turns;
use shorten::sidestep;
use studies::assess::{assess_positions, relaxed_bounds};
use studies::farthest::farthest;
pub(crate) use studies::farthest::{Start, StartLimits};
use studies::human::{likely_pushes, struggle, winnable};
use studies::partial::{nearest_miss, stuck_group};

/// Picks the instance of `$function` whose `W`, the words in a set of squares, is enough for
/// `$grid`.
macro_rules! sized_for {
    ($grid:expr, $function:ident) => {{
        let has_short_rows = $grid.stride() < 64;
        match $grid.size().div_ceil(64) {
            1 if has_short_rows => $function::<1>,
            2 if has_short_rows => $function::<2>,
            3 if has_short_rows => $function::<3>,
            4 if has_short_rows => $function::<4>,
            5 if has_short_rows => $function::<5>,
            6..=8 if has_short_rows => $function::<8>,
            9..=16 if has_short_rows => $function::<16>,
            ..=100 => $function::<100>,
            _ => $function::<1028>,
        }
    }};
}

pub(crate) fn search(
    engines: Engines,
    problem: &Problem<'_>,
    precedent: Option<&Precedent>,
    meter: &Meter<'_>,
) {
    sized_for!(problem.grid, take_turns)(engines, problem, precedent, meter);
}

pub(crate) fn assess(
    problem: &Problem<'_>,
    positions: &[Board],
    meter: &Meter<'_>,
) -> Vec<Option<usize>> {
    sized_for!(problem.grid, assess_positions)(problem, positions, meter)
}

pub(crate) fn bounds_of_relaxed_levels(
    problem: &Problem<'_>,
    meter: &Meter<'_>,
) -> Vec<(&'static str, Option<u32>)> {
    sized_for!(problem.grid, relaxed_bounds)(problem, meter)
}

/// The start that needs the most moves to fill the targets, and the work done to find it.
pub(crate) fn farthest_start(grid: &Grid, limits: &StartLimits<'_>) -> (Option<Start>, usize) {
    sized_for!(grid, farthest)(grid, limits)
}

/// The graph of the positions that can still be won. `max_words` limits its size for any budget.
pub(crate) fn push_graph(
    problem: &Problem<'_>,
    max_words: usize,
    meter: &Meter<'_>,
) -> Result<PushGraph, NoGraph> {
    sized_for!(problem.grid, winnable)(problem, max_words, meter)
}

pub(crate) fn struggle_with(problem: &Problem<'_>, cancel: &Cancel) -> Struggle {
    sized_for!(problem.grid, struggle)(problem, cancel)
}

/// The pushes that a person might make in `position`, which is a later one of the problem's level.
pub(crate) fn likely_pushes_in(problem: &Problem<'_>, position: &Board) -> Vec<PushAt> {
    let pushes = sized_for!(problem.grid, likely_pushes)(&problem.grid, position);
    pushes.into_iter().filter_map(|push| problem.push_at(push)).collect()
}

/// For an unsolvable level: a smallest group of its boxes that cannot be placed with the others gone.
pub(crate) fn stuck_group_of(problem: &Problem<'_>, cancel: &Cancel) -> Option<Vec<Square>> {
    sized_for!(problem.grid, stuck_group)(problem, cancel)
}

/// For an unsolvable level: the pushes that place the most boxes.
pub(crate) fn nearest_miss_of(problem: &Problem<'_>, cancel: &Cancel) -> Vec<Push> {
    sized_for!(problem.grid, nearest_miss)(problem, cancel)
}

/// The pushes that the level would take if no box were in another's way. `None` if it is too large.
pub(crate) fn direct_pushes(problem: &Problem<'_>) -> Option<usize> {
    let distances = Distances::new(problem, Way::Push)?;
    Some(Matching::new(&distances, problem.boxes.iter().copied()).cost() as usize)
}

/// The pushes of a solution that is near `solution` and lacks `banned`, if one is found.
pub(crate) fn pushes_without(
    problem: &Problem<'_>,
    solution: &[Push],
    banned: Push,
    meter: &Meter<'_>,
) -> Option<Vec<Push>> {
    sized_for!(problem.grid, sidestep)(problem, solution, banned, meter)
}

/// Whether, without `push`, some box would lack a target even with no box in another's way. A
/// solution without it would take each box to a target of its own, so then there is none.
pub(crate) fn is_only_way(problem: &Problem<'_>, push: Push) -> bool {
    Distances::without(problem, Way::Push, Some(push.reversed())).is_some_and(|distances| {
        !distances.are_matched(problem.boxes.iter().copied(), std::iter::empty(), &problem.targets)
    })
}
