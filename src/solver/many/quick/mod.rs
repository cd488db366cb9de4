//! Some solution, quickly: a search in feature space, after Shoham and Schaeffer's FESS (2020).
//!
//! A position is the boxes and the player's region, and a step takes one box as far as it likes.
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
mod style;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::layout::Layout;
use super::{Engine, TurnEnd};
use crate::solver::{Meter, Precedent, threads};

pub(super) use plan::Plan;

use searcher::Searcher;
use shared::Shared;
use style::Style;

/// Searchers change places this often.
const SLICE: Duration = Duration::from_millis(4);

/// A style, its searcher once that has begun, and the time that it has had.
struct Member<'a, const W: usize> {
    number: usize,
    style: Style,
    searcher: Option<Box<Searcher<'a, W>>>,
    time: Duration,
}

pub(super) struct Quick<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    shared: Shared<'a, W>,
    /// Those that no thread is running just now.
    idle: Mutex<Vec<Member<'a, W>>>,
}

impl<'a, const W: usize> Quick<'a, W> {
    pub fn new(
        layout: &'a Layout<'a, W>,
        precedent: Option<&Precedent>,
        meter: &'a Meter<'a>,
    ) -> Self {
        let shared = Shared::new(layout, precedent, meter);
        let styles = Style::all(shared.old_path.is_some()).into_iter().enumerate();
        let members = styles.map(|(number, style)| Member {
            number,
            style,
            searcher: None,
            time: Duration::ZERO,
        });
        Self { layout, meter, shared, idle: Mutex::new(members.collect()) }
    }

    /// Runs, for one slice, whichever member has had the least of its share.
    fn run_one(&self, end: Duration) -> TurnEnd {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut members = idle();
        let Some(next) =
            (0..members.len()).min_by_key(|&at| members[at].style.due(members[at].time))
        else {
            return TurnEnd::Exhausted;
        };
        let mut member = members.remove(next);
        drop(members);
        let started = self.meter.elapsed();
        let searcher = member.searcher.get_or_insert_with(|| {
            Box::new(Searcher::new(
                self.layout,
                member.number,
                member.style,
                &self.shared,
                self.meter,
            ))
        });
        let ending = searcher.run(end.min(started + SLICE));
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
        threads::for_each(meter.budget.threads.get(), 0..count, |_| {
            // A thread whose searcher has ended leaves the others to the threads that remain.
            while !meter.is_past(end) && !is_solved() {
                let ending = self.run_one(end);
                if ending != TurnEnd::Paused {
                    return endings.lock().unwrap_or_else(PoisonError::into_inner).push(ending);
                }
            }
        });
        let endings = endings.into_inner().unwrap_or_else(PoisonError::into_inner);
        match self.idle.get_mut().is_ok_and(|idle| !idle.is_empty()) {
            _ if is_solved() => TurnEnd::Solved,
            true => TurnEnd::Paused,
            false if endings.contains(&TurnEnd::OutOfMemory) => TurnEnd::OutOfMemory,
            false => TurnEnd::Exhausted,
        }
    }
}
