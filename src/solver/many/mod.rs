//! Many boxes. Three searches take turns, each on all the threads: an exact one that raises the
//! lower bound, a quick one that finds some solution, and one that shortens the best solution.

mod bits;
mod deadlock;
mod exact;
mod layout;
mod matching;
mod quick;
mod shorten;
mod table;

use std::time::Duration;

use super::Meter;
use super::problem::Problem;
use exact::Exact;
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

pub(crate) fn search(problem: &Problem<'_>, meter: &Meter<'_>) {
    search_with(Engines::All, problem, meter);
}

pub(crate) fn search_with(engines: Engines, problem: &Problem<'_>, meter: &Meter<'_>) {
    let has_short_rows = problem.grid.stride() < 64;
    let take_turns = match problem.grid.size().div_ceil(64) {
        1 if has_short_rows => take_turns::<1>,
        2 if has_short_rows => take_turns::<2>,
        3 if has_short_rows => take_turns::<3>,
        4..=5 if has_short_rows => take_turns::<5>,
        6..=8 if has_short_rows => take_turns::<8>,
        9..=16 if has_short_rows => take_turns::<16>,
        ..=100 => take_turns::<100>,
        _ => take_turns::<1028>,
    };
    take_turns(engines, problem, meter);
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
            match searching.run(meter.elapsed() + turn * 8) {
                Turn::Paused => {}
                // Any solution is worth more than a better lower bound.
                Turn::OutOfMemory if exact.is_some() => exact = None,
                Turn::OutOfMemory | Turn::Finished if meter.progress.at_most().is_none() => return,
                Turn::OutOfMemory | Turn::Finished => {}
            }
        }
        if meter.progress.at_most().is_some() {
            quick = None;
            if shortener.as_mut().is_some_and(|it| it.run(meter.elapsed() + turn * 2) != Turn::Paused) {
                shortener = None;
            }
        }
        if exact.is_none() && shortener.is_none() {
            return;
        }
        turn += turn / 2;
    }
}
