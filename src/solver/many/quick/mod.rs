//! Some solution, quickly: a search in feature space, after Shoham and Schaeffer's FESS (2020).
//!
//! A position is the boxes and the player's region. A step takes one box one square, or any distance.
//! Searchers of several styles work from both ends, and meet in one table. A searcher leaves out
//! nothing that a solution needs, so one that runs out of steps has proved the level unsolvable.

mod advisors;
mod carry;
mod features;
mod meeting;
mod plan;
mod precedent;
mod searcher;
mod shared;
mod stepper;
mod style;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::layout::Layout;
use super::pruning::Pruning;
use super::{Engine, TurnEnd};
use crate::solver::threads::{self, locked};
use crate::solver::{Meter, Precedent};

pub(super) use plan::Plan;
pub use style::style_names;

use searcher::Searcher;
use shared::Shared;
use stepper::Stepper;
use style::{Method, STYLES, Style};

/// Searchers change places this often.
const SLICE: Duration = Duration::from_millis(4);

/// From so many pushes for each box, carrying boxes pays more than single steps.
const FAR: usize = 4;

/// A search in one style, which can be run a little at a time.
trait Search<'a, const W: usize>: Send {
    fn run(&mut self, end: Duration, pruning: &mut Pruning<'a, W>) -> TurnEnd;
}

/// A style, its searcher once that has begun, and the time that it has had.
struct Member<'a, const W: usize> {
    number: usize,
    style: Style,
    searcher: Option<Box<dyn Search<'a, W> + 'a>>,
    time: Duration,
}

pub(super) struct Quick<'a, const W: usize> {
    meter: &'a Meter<'a>,
    /// Whether the boxes have a long way to go.
    is_far: bool,
    shared: Shared<'a, W>,
    /// Those that no thread is running just now.
    idle: Mutex<Vec<Member<'a, W>>>,
    /// One for each thread.
    prunings: Vec<Pruning<'a, W>>,
}

impl<'a, const W: usize> Quick<'a, W> {
    pub fn new(
        layout: &'a Layout<'a, W>,
        chosen: u32,
        precedent: Option<&Precedent>,
        meter: &'a Meter<'a>,
    ) -> Self {
        let shared = Shared::new(layout, precedent, meter);
        let is_chosen = |(number, style): &(usize, Style)| {
            chosen >> number & 1 != 0 && (shared.old_path.is_some() || !style.follows_old_path())
        };
        let styles = STYLES.into_iter().enumerate().filter(is_chosen);
        let members = styles.map(|(number, style)| Member {
            number,
            style,
            searcher: None,
            time: Duration::ZERO,
        });
        let members: Vec<Member<'a, W>> = members.collect();
        let prunings = (0..meter.budget.threads.get().min(members.len()))
            .map(|_| Pruning::new(layout))
            .collect();
        Self {
            meter,
            is_far: layout.problem.pushes_per_box() >= FAR,
            shared,
            idle: Mutex::new(members),
            prunings,
        }
    }

    fn begin(&self, number: usize, style: Style) -> Option<Box<dyn Search<'a, W> + 'a>> {
        Some(match style.method {
            Method::Carries(guide) => {
                Box::new(Searcher::new(number, style.way, guide, &self.shared))
            }
            Method::Steps(aim) => Box::new(Stepper::new(number, style.way, aim, &self.shared)?),
        })
    }

    /// Runs, for one slice, whichever member has had the least of its share.
    fn run_one(&self, end: Duration, pruning: &mut Pruning<'a, W>) -> TurnEnd {
        let idle = || locked(&self.idle);
        let mut members = idle();
        let Some(next) = (0..members.len())
            .min_by_key(|&at| members[at].style.due(members[at].time, self.is_far))
        else {
            return TurnEnd::Exhausted;
        };
        let mut member = members.remove(next);
        drop(members);
        let started = self.meter.elapsed();
        member.searcher =
            member.searcher.take().or_else(|| self.begin(member.number, member.style));
        // A style that does not suit the level leaves its thread to the others.
        let Some(searcher) = &mut member.searcher else { return TurnEnd::Paused };
        let ending = searcher.run(end.min(started + SLICE), pruning);
        member.time += self.meter.elapsed().saturating_sub(started);
        idle().extend((ending == TurnEnd::Paused).then_some(member));
        ending
    }
}

impl<const W: usize> Engine for Quick<'_, W> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        let (meter, endings) = (self.meter, Mutex::new(Vec::new()));
        let is_solved = || meter.progress.at_most(meter.measure()).is_some();
        let count = self.idle.get_mut().map_or(0, |idle| idle.len());
        let mut prunings = std::mem::take(&mut self.prunings);
        threads::share(&mut prunings, 0..count, |pruning, _| {
            // A thread whose searcher has ended leaves the others to the threads that remain.
            while !meter.is_past(end) && !is_solved() {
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
