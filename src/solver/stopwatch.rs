//! Real time, which a browser has only if its game lends it.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// This system has no clock and no threads of its own, and `Instant::now` panics there.
pub(super) const IS_BARE_WASM: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

static LENT_CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Lends the solver a clock on `wasm32-unknown-unknown`, which has none. `now` gives the time since
/// any fixed moment, as JavaScript's `performance.now()` does.
///
/// Without one, a [`Budget`](crate::Budget)'s time is estimated there from the work that is done, so a
/// slow device takes longer. Only the first call counts, and on other systems it has no effect.
pub fn use_clock(now: fn() -> Duration) {
    LENT_CLOCK.get_or_init(|| now);
}

pub(super) enum Stopwatch {
    System(Instant),
    Lent(fn() -> Duration, Duration),
}

impl Stopwatch {
    /// `None` if there is no clock.
    pub fn start() -> Option<Self> {
        if IS_BARE_WASM {
            LENT_CLOCK.get().map(|&now| Self::Lent(now, now()))
        } else {
            Some(Self::System(Instant::now()))
        }
    }

    pub fn elapsed(&self) -> Duration {
        match self {
            Self::System(started) => started.elapsed(),
            Self::Lent(now, started) => now().saturating_sub(*started),
        }
    }
}
