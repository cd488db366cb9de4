//! Many boxes. Three searches take turns, each on all the threads: an exact one that raises the
//! lower bound, a quick one that finds some solution, and one that shortens the best solution.

mod bits;
mod deadlock;
mod exact;
mod farthest;
mod layout;
mod matching;
mod quick;
mod shorten;
mod table;

use std::time::Duration;

use super::Meter;
use super::grid::Grid;
use super::problem::Problem;
use exact::Exact;
use farthest::farthest;
pub(crate) use farthest::{Quest, Start};
use layout::Layout;
use quick::Quick;
use shorten::Shortener;

/// Most levels are proved within the exact search's first turn, and never pay for the others.
const FIRST_TURN: Duration = Duration::from_millis(100);

/// How an engine's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    /// Its time is up, and it can go on later.
    Paused,
    /// It has nothing more to try.
    Finished,
    OutOfMemory,
}

/// Which searches to use. Tests run each alone, since together they could hide each other's faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engines {
    /// All three in turn.
    All,
    /// Only the exact search.
    Exact,
    /// Only the quick search, and then the shortener.
    Quick,
}

/// The instance of a function, generic in its words per set, whose sets hold this grid.
macro_rules! sized_for {
    ($grid:expr, $function:ident) => {{
        let has_short_rows = $grid.stride() < 64;
        match $grid.size().div_ceil(64) {
            1 if has_short_rows => $function::<1>,
            2 if has_short_rows => $function::<2>,
            3 if has_short_rows => $function::<3>,
            4..=5 if has_short_rows => $function::<5>,
            6..=8 if has_short_rows => $function::<8>,
            9..=16 if has_short_rows => $function::<16>,
            ..=100 => $function::<100>,
            _ => $function::<1028>,
        }
    }};
}

pub(crate) fn search(engines: Engines, problem: &Problem<'_>, meter: &Meter<'_>) {
    sized_for!(problem.grid, take_turns)(engines, problem, meter);
}

/// The start that needs the most moves to fill the targets, and the work done to find it.
pub(crate) fn farthest_start(grid: &Grid, quest: &Quest<'_>) -> (Option<Start>, usize) {
    sized_for!(grid, farthest)(grid, quest)
}

fn take_turns<const W: usize>(engines: Engines, problem: &Problem<'_>, meter: &Meter<'_>) {
    let layout = Box::new(Layout::<W>::new(problem));
    let mut exact = (engines != Engines::Quick).then(|| Exact::new(&layout, None, meter));
    let mut quick: Option<Quick<'_, W>> = None;
    let mut shortener = (engines != Engines::Exact).then(|| Shortener::new(&layout, meter));
    let mut turn = FIRST_TURN.min(meter.budget.time / 5);
    while !meter.is_over() {
        if exact.as_mut().is_some_and(|exact| exact.run(meter.elapsed() + turn) != Turn::Paused) {
            exact = None;
        }
        if engines != Engines::Exact && meter.progress.at_most().is_none() && !meter.is_over() {
            let searching = quick.get_or_insert_with(|| Quick::new(&layout, meter));
            match searching.run(meter.elapsed() + turn * 12) {
                Turn::Paused => {}
                // Any solution is worth more than a better lower bound.
                Turn::OutOfMemory if exact.is_some() => exact = None,
                Turn::OutOfMemory | Turn::Finished if meter.progress.at_most().is_none() => return,
                Turn::OutOfMemory | Turn::Finished => {}
            }
        }
        if meter.progress.at_most().is_some() {
            quick = None;
            if shortener
                .as_mut()
                .is_some_and(|it| it.run(meter.elapsed() + turn * 2) != Turn::Paused)
            {
                shortener = None;
            }
        }
        if exact.is_none() && shortener.is_none() {
            return;
        }
        turn += turn / 2;
    }
}
