//! What the engines that take turns have in common.

use std::time::Duration;

use crate::level::Solution;
use crate::solver::Meter;

/// How an engine's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnEnd {
    /// It has offered the solution that it was looking for.
    Solved,
    /// It has nothing more to try, and has reported whatever that proves.
    Exhausted,
    /// Its time is up, and it can go on later.
    Paused,
    OutOfMemory,
}

/// A search that reports to its meter's progress, and can be run a little at a time.
pub(crate) trait Engine {
    /// Runs until the meter shows `end`. It may be called again only after `Paused`.
    fn run(&mut self, end: Duration) -> TurnEnd;
}

/// An engine that does not suit the level has nothing to try.
impl<E: Engine> Engine for Option<E> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        self.as_mut().map_or(TurnEnd::Exhausted, |engine| engine.run(end))
    }
}

/// An engine that is made when it is first needed, and dropped when it has ended.
#[derive(Default)]
pub(crate) struct EngineSlot<'a> {
    make: Option<Box<dyn FnOnce() -> Box<dyn Engine + 'a> + 'a>>,
    engine: Option<Box<dyn Engine + 'a>>,
    pub is_out_of_memory: bool,
}

impl<'a> EngineSlot<'a> {
    pub fn new<E: Engine + 'a>(is_wanted: bool, make: impl FnOnce() -> E + 'a) -> Self {
        let make: Box<dyn FnOnce() -> Box<dyn Engine + 'a>> = Box::new(|| Box::new(make()));
        Self { make: is_wanted.then_some(make), engine: None, is_out_of_memory: false }
    }

    pub fn has_engine(&self) -> bool {
        self.make.is_some() || self.engine.is_some()
    }

    pub fn drop_engine(&mut self) {
        (self.make, self.engine) = (None, None);
    }

    pub fn run(&mut self, time: Duration, meter: &Meter<'_>) {
        if meter.is_over() {
            return;
        }
        let end = meter.elapsed() + time;
        self.engine = self.engine.take().or_else(|| Some(self.make.take()?()));
        let ending = self.engine.as_mut().map(|engine| engine.run(end));
        self.is_out_of_memory |= ending == Some(TurnEnd::OutOfMemory);
        self.engine.take_if(|_| ending != Some(TurnEnd::Paused));
    }
}

/// Which searches to use. Tests run each alone, since together they could hide each other's faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engines {
    All,
    /// Only the exact search from both ends.
    Exact,
    /// Only A* for the fewest pushes.
    AStar,
    /// Only the relaxed levels, and the search for the fewest pushes that they guide.
    FewestPushes,
    /// Only the quick search, and then the shortener.
    Quick,
    /// Only the quick search, with its time shared in this way.
    Styles(Sharing),
    Shortener,
}

/// Which styles share the quick search's time, and the two numbers that their shares depend on most.
/// `cargo bench -- sharing` tries others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sharing {
    /// A bit for each style that runs.
    pub styles: u32,
    /// The sweep has one share if it takes so many bits to tell the level's arrangements apart.
    pub cramped_bits: u8,
    /// A share falls with this power of the square root of the distance that is left.
    pub nearness: u8,
}

impl Sharing {
    /// The usual shares, among the styles whose bits are set.
    pub fn among(styles: u32) -> Self {
        Self { styles, cramped_bits: 50, nearness: 1 }
    }
}

impl Default for Sharing {
    fn default() -> Self {
        Self::among(u32::MAX)
    }
}

/// Reports the solution that a search has found, and ends its turn. `solution` is `None` if time
/// ran out while it was put together.
pub(crate) fn offer(solution: Option<Solution>, meter: &Meter<'_>) -> TurnEnd {
    solution.map_or(TurnEnd::Exhausted, |solution| {
        meter.progress.offer(solution);
        TurnEnd::Solved
    })
}

/// Reports the level unsolvable. Only for a search that has tried every step of every position.
pub(crate) fn prove_unsolvable(meter: &Meter<'_>) -> TurnEnd {
    meter.progress.prove_unsolvable();
    TurnEnd::Exhausted
}
