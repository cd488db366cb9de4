//! Some solution, quickly.
//!
//! A position is the boxes and the player's region. A step takes one box one square, or any distance.
//! Searchers of several styles work from both ends, and meet in one table. A searcher leaves out
//! nothing that a solution needs, so one that runs out of steps has proved the level unsolvable,
//! unless the budget has cut a list of steps short.

mod advisors;
mod children;
mod features;
mod heuristic;
mod meeting;
mod mender;
mod old_path;
mod scout;
mod search;
mod searcher;
mod shared;
mod sharing;
mod stepper;
mod style;
mod sweep;
mod terrain;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::solver::budget::Lease;
use crate::solver::engine::{Engine, Sharing, TurnEnd};
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::Pruning;
use crate::solver::threads::{self, locked};
use crate::solver::{Meter, Precedent};
use mender::Mender;
use search::{Search, Work};
use searcher::Searcher;
use shared::Shared;
use sharing::{Gains, weight};
use stepper::Stepper;
use style::{Method, STYLES, Style};
pub use style::{Team, style_names};
use sweep::Sweep;

/// The longest that a searcher runs before the next gets a turn. Its first slices are shorter.
const SLICE: Duration = Duration::from_millis(4);
const FIRST_SLICE: Duration = Duration::from_micros(500);
/// The old path is followed by itself for this long, since that mostly succeeds at once.
const OLD_PATH_FIRST: Duration = Duration::from_millis(4);

/// The clock is read after this much work.
const WORK_PER_TICK: Work = 1000;

/// A style, its searcher once that has begun, and what it has had of the budget.
struct Member<'a, const W: usize> {
    style: Style,
    weight: f64,
    gains: Gains,
    searcher: Option<Box<dyn Search<'a, W> + 'a>>,
    time: Duration,
    lease: Lease<'a>,
}

impl<'a, const W: usize> Member<'a, W> {
    /// The member's time so far, scaled by its team's `share`. The member with the least runs next.
    fn due(&self, share: f64) -> Duration {
        match self.style.method {
            Method::Mends if self.time < OLD_PATH_FIRST / 2 => self.time,
            _ => OLD_PATH_FIRST + (self.time + FIRST_SLICE).div_f64(share * self.weight),
        }
    }

    /// Makes the member's searcher, or gives `None` if the style does not suit the level.
    fn begin(&self, shared: &Shared<'a, W>) -> Option<Box<dyn Search<'a, W> + 'a>> {
        let way = self.style.way;
        Some(match self.style.method {
            Method::Mends => Box::new(Mender::new(shared, way)?),
            Method::Carries(heuristics) => Box::new(Searcher::new(shared, way, heuristics)),
            Method::Steps(aim) => Box::new(Stepper::new(shared, way, aim)?),
            Method::Sweeps => Box::new(Sweep::new(shared.layout)?),
        })
    }

    /// Runs the searcher until `end`, making it if need be. `None` if the style does not suit the
    /// level.
    fn run(
        &mut self,
        end: Duration,
        shared: &Shared<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> Option<TurnEnd> {
        self.searcher = self.searcher.take().or_else(|| self.begin(shared));
        let searcher = self.searcher.as_mut()?;
        // Steppers fill the table fastest, so they stop at half the memory and leave the rest to
        // others.
        let gives_way = matches!(self.style.method, Method::Steps(_));
        loop {
            let mut work = 0;
            while work < WORK_PER_TICK {
                match searcher.advance(shared, pruning) {
                    Continue(more) => work += more,
                    Break(ending) => return Some(ending),
                }
            }
            let fits = self.lease.resize(searcher.bytes()) && shared.meeting.fits();
            if !fits || gives_way && shared.meter.is_memory_tight() {
                return Some(TurnEnd::OutOfMemory);
            } else if shared.meter.is_past(end) {
                return Some(TurnEnd::Paused);
            }
        }
    }
}

pub(super) struct Quick<'a, const W: usize> {
    shared: Shared<'a, W>,
    sharing: Sharing,
    /// Each team's share of the time, by what it has gained.
    shares: Mutex<[f64; Team::ALL.len()]>,
    /// The members that no thread is running just now.
    idle: Mutex<Vec<Member<'a, W>>>,
    /// The pruning tests with their caches, one set for each thread.
    prunings: Vec<Pruning<'a, W>>,
}

impl<'a, const W: usize> Quick<'a, W> {
    pub fn new(
        layout: &'a Layout<'a, W>,
        sharing: Sharing,
        precedent: Option<&Precedent>,
        meter: &'a Meter<'a>,
    ) -> Self {
        let styles = (0..).zip(STYLES).filter(|(bit, _)| sharing.styles >> bit & 1 != 0);
        let members = styles.map(|(_, style)| Member {
            style,
            weight: weight(style.team, layout.problem, sharing),
            gains: Gains::default(),
            searcher: None,
            time: Duration::ZERO,
            lease: meter.lease(),
        });
        let members: Vec<Member<'a, W>> = members.collect();
        let threads = meter.budget.threads.get().min(members.len());
        Self {
            shared: Shared::new(layout, precedent, meter),
            sharing,
            shares: Mutex::new([1.0; Team::ALL.len()]),
            idle: Mutex::new(members),
            prunings: (0..threads).map(|_| Pruning::new(layout)).collect(),
        }
    }

    /// Runs, for one slice, whichever member has had the least of its share.
    fn run_one(&self, end: Duration, pruning: &mut Pruning<'a, W>) -> TurnEnd {
        let (meter, shares) = (self.shared.meter, *locked(&self.shares));
        let mut idle = locked(&self.idle);
        let due = |&at: &usize| idle[at].due(shares[idle[at].style.team as usize]);
        let Some(next) = (0..idle.len()).min_by_key(due) else {
            return TurnEnd::Exhausted;
        };
        let mut member = idle.remove(next);
        drop(idle);
        let (started, slice) = (meter.elapsed(), member.time.clamp(FIRST_SLICE, SLICE));
        // A style that does not suit the level leaves its thread to the others.
        let Some(ending) = member.run(end.min(started + slice), &self.shared, pruning) else {
            return TurnEnd::Paused;
        };
        member.time += meter.elapsed().saturating_sub(started);
        if let Some(distance) = member.searcher.as_ref().and_then(|it| it.distance()) {
            member.gains.note(member.time, distance);
            locked(&self.shares)[member.style.team as usize] = member.gains.share(self.sharing);
        }
        locked(&self.idle).extend((ending == TurnEnd::Paused).then_some(member));
        ending
    }
}

impl<const W: usize> Engine for Quick<'_, W> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        let (meter, endings) = (self.shared.meter, Mutex::new(Vec::new()));
        let is_solved = || meter.progress.at_most(meter.measure()).is_some();
        let count = self.idle.get_mut().map_or(0, |idle| idle.len());
        let mut prunings = std::mem::take(&mut self.prunings);
        threads::share(&mut prunings, 0..count, |pruning, _| {
            // A thread whose searcher has ended leaves the others to the threads that remain.
            while !meter.is_past(end) && !is_solved() && !threads::is_recalled() {
                let ending = self.run_one(end, pruning);
                if ending != TurnEnd::Paused {
                    return locked(&endings).push(ending);
                }
            }
        });
        self.prunings = prunings;
        let endings = endings.into_inner().unwrap_or_else(PoisonError::into_inner);
        match self.idle.get_mut().is_ok_and(|idle| !idle.is_empty()) {
            _ if is_solved() => TurnEnd::Solved,
            true => TurnEnd::Paused,
            false if endings.contains(&TurnEnd::OutOfMemory) => TurnEnd::OutOfMemory,
            false => TurnEnd::Exhausted,
        }
    }
}
