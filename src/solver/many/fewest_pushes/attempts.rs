//! What the guided search tries, one attempt after another.
//!
//! An attempt keeps the first part of the best solution, and searches for the rest. The more it keeps,
//! the easier that is. So a round tries from scratch, and then keeps less and less.

use std::time::Duration;

use super::guided::Taste;
use crate::solver::grid::Way;

/// The time for an attempt in the first round that keeps part of a solution.
const FIRST_TIME: Duration = Duration::from_millis(15);
const LONGEST_TIME: Duration = Duration::from_secs(2);
/// An attempt from scratch gets this many times as much.
const FROM_SCRATCH: u32 = 4;
/// The attempts of a round: the way, and the percentage of the best solution that is kept. Pulling
/// gains less often.
const ROUND: [(Way, usize); 9] = [
    (Way::Push, 0),
    (Way::Pull, 0),
    (Way::Push, 80),
    (Way::Push, 60),
    (Way::Push, 45),
    (Way::Pull, 60),
    (Way::Push, 30),
    (Way::Push, 15),
    (Way::Pull, 30),
];
/// Later rounds keep up to this many per cent more or less.
const SPREAD: usize = 7;

/// What the rounds go by, one after another.
const MANNERS: [(Packing, Taste); 8] = [
    (Packing::Relaxed, THOROUGH),
    (Packing::Relaxed, BOLD),
    (Packing::Planned, Taste { counts_regions: true, ..THOROUGH }),
    (Packing::Best, BOLD),
    (Packing::Relaxed, Taste { counts_regions: true, ..CURIOUS }),
    (Packing::Planned, CURIOUS),
    (Packing::Relaxed, Taste { counts_regions: true, ..THOROUGH }),
    (Packing::Best, Taste { counts_regions: true, ..BOLD }),
];
const THOROUGH: Taste = Taste { counts_regions: false, whim: 0, familiar: 0 };
const CURIOUS: Taste = Taste { counts_regions: false, whim: 6, familiar: 32 };
const BOLD: Taste = Taste { counts_regions: false, whim: 12, familiar: 60 };

/// Where the order of packing comes from.
#[derive(Clone, Copy)]
pub enum Packing {
    /// The other end's relaxed level.
    Relaxed,
    /// The best solution.
    Best,
    /// The plan of the quick search.
    Planned,
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub way: Way,
    pub percent_kept: usize,
    pub packing: Packing,
    pub taste: Taste,
    pub time: Duration,
}

pub fn attempts() -> impl Iterator<Item = Attempt> {
    let times =
        std::iter::successors(Some(FIRST_TIME), |&time| Some(LONGEST_TIME.min(time + time / 8)));
    times.zip(0..).flat_map(|(time, round): (Duration, usize)| {
        ROUND.map(|(way, kept)| Attempt {
            way,
            percent_kept: if kept == 0 {
                0
            } else {
                kept + (SPREAD + 4 * round) % (2 * SPREAD + 1) - SPREAD
            },
            packing: MANNERS[round % MANNERS.len()].0,
            taste: MANNERS[round % MANNERS.len()].1,
            time: if kept == 0 { time * FROM_SCRATCH } else { time },
        })
    })
}
