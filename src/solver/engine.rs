//! What the engines that take turns have in common.

use std::time::Duration;

use crate::level::Solution;
use crate::solver::Meter;

/// How an engine's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnEnd {
    /// It has offered the solution that it was looking for.
    Solved,
    /// It has nothing more to try, and has reported whatever that proves.
    Exhausted,
    /// Its time is up, and it can go on later.
    Paused,
    OutOfMemory,
}

/// A search that reports to its meter's progress, and can be run a little at a time.
pub(super) trait Engine {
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

/// Reports the solution that a search has found, and ends its turn. `solution` is `None` if time
/// ran out while it was put together.
pub(super) fn offer(solution: Option<Solution>, meter: &Meter<'_>) -> TurnEnd {
    solution.map_or(TurnEnd::Exhausted, |solution| {
        meter.progress.offer(solution);
        TurnEnd::Solved
    })
}

/// Reports the level unsolvable. Only for a search that has tried every step of every position.
pub(super) fn prove_unsolvable(meter: &Meter<'_>) -> TurnEnd {
    meter.progress.prove_unsolvable();
    TurnEnd::Exhausted
}
