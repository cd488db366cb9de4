//! Many boxes. Engines take turns: some raise the lower bound, one finds some solution, and one
//! shortens the best solution.

mod assess;
mod bits;
mod corral;
mod corral_deadlock;
mod deadlock;
mod exact;
mod farthest;
mod fewest_pushes;
mod frontier;
mod frozen;
mod human;
mod layout;
mod matching;
mod pairs;
mod patterns;
mod pruning;
mod quick;
mod reach;
mod schedule;
mod shorten;
mod siege;
mod steps;
mod table;
mod traps;
mod vicinity;

use std::time::Duration;

use super::grid::{Grid, Push, Way};
use super::problem::Problem;
use super::push_graph::{NoGraph, PushGraph};
use super::{Meter, Precedent};
use crate::level::Board;
use assess::assess_positions;
use farthest::farthest;
pub(crate) use farthest::{Quest, Start};
pub(crate) use human::Struggle;
use human::{struggle, winnable};
use matching::Distances;
pub use quick::{Kind, style_names};
use schedule::take_turns;
use shorten::sidestep;

/// How an engine's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TurnEnd {
    /// It has offered the solution that it was looking for.
    Solved,
    /// It has nothing more to try, and has reported whatever that proves.
    Exhausted,
    /// Its time is up, and it can go on later.
    Paused,
    OutOfMemory,
}

/// A search that reports to its meter's progress, and can be run a little at a time.
trait Engine {
    /// Runs until the meter shows `end`. It may be called again only after `Paused`.
    fn run(&mut self, end: Duration) -> TurnEnd;
}

/// Which searches to use. Tests run each alone, since together they could hide each other's faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engines {
    All,
    /// Only the exact search from both ends.
    Exact,
    /// Only A* for the fewest pushes.
    FewestPushes,
    /// Only the quick search, and then the shortener.
    Quick,
    /// Only those styles of the quick search whose bits are set.
    Styles(u32),
    Shortener,
}

/// The instance of a function, generic in its words per set, whose sets hold this grid.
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

/// The start that needs the most moves to fill the targets, and the work done to find it.
pub(crate) fn farthest_start(grid: &Grid, quest: &Quest<'_>) -> (Option<Start>, usize) {
    sized_for!(grid, farthest)(grid, quest)
}

/// `most_words` limits its size, whatever the budget.
pub(crate) fn push_graph(
    problem: &Problem<'_>,
    most_words: usize,
    meter: &Meter<'_>,
) -> Result<PushGraph, NoGraph> {
    sized_for!(problem.grid, winnable)(problem, most_words, meter)
}

pub(crate) fn struggle_with(problem: &Problem<'_>) -> Option<Struggle> {
    sized_for!(problem.grid, struggle)(problem)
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
    let pull = Push { from: push.to, to: push.from };
    Distances::without(problem, Way::Push, Some(pull)).is_some_and(|distances| {
        !distances.are_matched(problem.boxes.iter().copied(), std::iter::empty(), &problem.targets)
    })
}
