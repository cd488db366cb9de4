//! What a search may spend, and the account of what it has spent.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::Progress;
use super::stopwatch::{IS_BARE_WASM, Stopwatch};
use crate::level::Measure;

/// Limits on one search. Start from `Budget::default()` and set the fields that matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Wall-clock time; 10 seconds by default. Zero only replays a stored solution. In a browser, see
    /// [`use_clock`](crate::use_clock).
    pub time: Duration,
    /// Memory for the search's tables, in MiB; 2048 by default, and 256 in a browser.
    pub memory_mib: usize,
    /// Threads to search on; all cores by default. In a browser there is only ever one.
    pub threads: NonZeroUsize,
    /// What to search for; the fewest moves by default.
    pub goal: Goal,
    pub(crate) clock: Clock,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The fewest moves.
    #[default]
    Moves,
    /// The fewest pushes. The moves are then shortened, but not proved the fewest.
    Pushes,
    /// Any solution: the search ends at the first, which may be a stored one.
    Any,
}

impl Goal {
    pub(crate) fn measure(self) -> Measure {
        if self == Self::Pushes { Measure::Pushes } else { Measure::Moves }
    }
}

impl From<Measure> for Goal {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::Moves => Self::Moves,
            Measure::Pushes => Self::Pushes,
        }
    }
}

/// What a budget's time is measured by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Wall,
    /// Time passes only as the engines work, so a search on one thread repeats exactly.
    Work,
}

impl Clock {
    /// Returns `budget` with its time measured by this clock.
    pub fn measuring(self, budget: Budget) -> Budget {
        Budget { clock: self, ..budget }
    }
}

/// What [`Clock::Work`] charges for the work between two looks at the time. In a browser that stands
/// for real time, so it errs on the long side.
const TICK: Duration = Duration::from_micros(if IS_BARE_WASM { 100 } else { 50 });

impl Default for Budget {
    fn default() -> Self {
        // Cached, since counting the cores reads files, which costs more than solving a classic
        // level.
        static CORES: LazyLock<NonZeroUsize> =
            LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        Self {
            time: Duration::from_secs(10),
            memory_mib: if IS_BARE_WASM { 256 } else { 2048 },
            threads: *CORES,
            goal: Goal::Moves,
            clock: Clock::Wall,
        }
    }
}

impl Budget {
    /// So much work on one thread, with which a search repeats exactly.
    pub(crate) fn of_work(time: Duration, goal: Goal, memory_mib: usize) -> Self {
        Self { time, memory_mib, threads: NonZeroUsize::MIN, goal, clock: Clock::Work }
    }

    /// One thread's part of this budget, for one of several short searches that run side by side.
    pub(crate) fn share(&self, time: Duration) -> Self {
        Self {
            time: time.min(self.time),
            memory_mib: self.memory_mib.div_ceil(self.threads.get()),
            threads: NonZeroUsize::MIN,
            ..*self
        }
    }
}

/// Putting together a solution that has been found may take this much longer than the budget.
const GRACE: Duration = Duration::from_millis(100);

fn micros(time: Duration) -> u64 {
    time.as_micros().try_into().unwrap_or(u64::MAX)
}

/// A budget that is being spent, shared by all the engines of one search.
pub struct Meter<'a> {
    pub progress: &'a Progress,
    pub budget: Budget,
    /// `None` if time is measured by work.
    stopwatch: Option<Stopwatch>,
    ticks: AtomicU32,
    /// When time is up, in microseconds from the start. Granting more time moves it later.
    deadline: AtomicU64,
    bytes_leased: AtomicUsize,
    most_leased: AtomicUsize,
    most_threads: AtomicUsize,
}

impl<'a> Meter<'a> {
    pub fn start(budget: &Budget, progress: &'a Progress) -> Self {
        Self {
            progress,
            budget: Budget {
                threads: if IS_BARE_WASM { NonZeroUsize::MIN } else { budget.threads },
                ..*budget
            },
            stopwatch: (budget.clock == Clock::Wall).then(Stopwatch::start).flatten(),
            ticks: AtomicU32::new(0),
            deadline: micros(budget.time).into(),
            bytes_leased: AtomicUsize::new(0),
            most_leased: AtomicUsize::new(0),
            most_threads: AtomicUsize::new(1),
        }
    }

    pub fn elapsed(&self) -> Duration {
        match &self.stopwatch {
            Some(stopwatch) => stopwatch.elapsed(),
            None => TICK * self.ticks.fetch_add(1, Relaxed),
        }
    }

    pub(crate) fn time_left(&self) -> Duration {
        Duration::from_micros(self.deadline.load(Relaxed)).saturating_sub(self.elapsed())
    }

    /// Adds the work of a nested search to this meter, and keeps the higher memory peak.
    pub(crate) fn charge(&self, part: &Meter<'_>) {
        self.ticks.fetch_add(part.ticks.load(Relaxed), Relaxed);
        self.most_leased.fetch_max(part.peak_bytes(), Relaxed);
    }

    pub fn measure(&self) -> Measure {
        self.budget.goal.measure()
    }

    /// Whether the goal is reached.
    pub fn has_answer(&self) -> bool {
        let has_any =
            self.budget.goal == Goal::Any && self.progress.at_most(Measure::Moves).is_some();
        let pushes = self.progress.pushes_to_beat.zip(self.progress.at_most(Measure::Pushes));
        has_any
            || pushes.is_some_and(|(to_beat, best)| best < to_beat)
            || self.progress.is_settled(self.measure())
    }

    /// Whether the search is out of time, interrupted or cancelled.
    pub fn is_spent(&self) -> bool {
        self.progress.is_cancelled()
            || self.progress.is_interrupted()
            || micros(self.elapsed()) >= self.deadline.load(Relaxed)
    }

    pub fn is_over(&self) -> bool {
        self.has_answer() || self.is_spent()
    }

    /// Whether the search is cancelled or past its grace period, so that even a solution that is
    /// being put together has to be dropped.
    pub fn is_long_over(&self) -> bool {
        self.progress.is_cancelled()
            || micros(self.elapsed().saturating_sub(GRACE)) >= self.deadline.load(Relaxed)
    }

    /// Blocks a search that is over until it is granted more time. Returns whether it may go on.
    pub fn wait_for_more_time(&self) -> bool {
        let more = (!self.has_answer()).then(|| self.progress.wait_for_more_time()).flatten();
        more.inspect(|&more| {
            self.deadline.store(micros(self.elapsed().saturating_add(more)), Relaxed)
        })
        .is_some()
    }

    pub fn is_memory_tight(&self) -> bool {
        self.bytes_leased.load(Relaxed) > self.budget.memory_mib.saturating_mul(1 << 20) / 2
    }

    /// The memory that no engine holds.
    pub(crate) fn spare_mib(&self) -> usize {
        self.budget.memory_mib.saturating_sub(self.bytes_leased.load(Relaxed).div_ceil(1 << 20))
    }

    /// Whether an engine whose turn lasts until `end` has to hand over.
    pub fn is_past(&self, end: Duration) -> bool {
        self.is_over() || self.elapsed() >= end
    }

    pub fn lease(&self) -> Lease<'_> {
        Lease { meter: self, bytes: 0 }
    }

    pub(super) fn note_threads(&self, threads: usize) {
        self.most_threads.fetch_max(threads, Relaxed);
    }

    /// The most threads that one step of the exact search was shared among.
    pub fn peak_threads(&self) -> usize {
        self.most_threads.load(Relaxed)
    }

    /// The most memory held at once: a measure of work that, unlike time, repeats.
    pub fn peak_bytes(&self) -> usize {
        self.most_leased.load(Relaxed)
    }
}

/// One engine's part of the memory budget, given back when it is dropped.
pub struct Lease<'a> {
    meter: &'a Meter<'a>,
    bytes: usize,
}

impl Lease<'_> {
    /// Records that the engine now holds `bytes`, and says whether all engines together still fit.
    pub fn resize(&mut self, bytes: usize) -> bool {
        let change = bytes.wrapping_sub(self.bytes);
        self.bytes = bytes;
        let total = self.meter.bytes_leased.fetch_add(change, Relaxed).wrapping_add(change);
        self.meter.most_leased.fetch_max(total, Relaxed);
        total <= self.meter.budget.memory_mib.saturating_mul(1 << 20)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.resize(0);
    }
}
