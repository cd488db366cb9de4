//! One chain of small random changes, which takes a turn for the worse less and less often.

use std::collections::HashSet;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::change::Changes;
use super::design::Design;
use super::judge::Judge;
use super::searches::Searches;
use super::{Aim, Request};
use crate::cancel::Cancel;
use crate::insight::Shape;
use crate::level::Position;

/// The temperature at the start and at the end of a run. A change that loses this share of the
/// moves is accepted about one time in three.
const HEAT_FOR_LENGTH: (f64, f64) = (0.05, 0.01);
/// The temperature at the start and at the end of a run for puzzles, in points of difficulty.
const HEAT_FOR_PUZZLES: (f64, f64) = (0.4, 0.1);

/// A change to a large level makes little difference, and few can be tried, so it is kept this much cooler.
const COOLING_FOR_LARGE: f64 = 0.05;

/// How long a chain runs. With a fixed number of rounds, a round counts as a millisecond.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub length: Duration,
    /// The work for which an audit searches a large design.
    pub polishing: Duration,
    /// The time that is kept for the last such audit, and the time between two of them.
    pub reserve: Duration,
    pub interval: Duration,
}

pub(super) struct Chain<'a> {
    judge: &'a Judge<'a>,
    request: &'a Request,
    taken: &'a HashSet<Shape>,
    changes: Changes<'a>,
    searches: Searches,
    current: Option<Design>,
    /// The best since the last audit, and the best that has passed one.
    best: Option<Design>,
    pub approved: Option<Design>,
}

impl<'a> Chain<'a> {
    pub fn new(
        (judge, request): (&'a Judge<'a>, &'a Request),
        seed: u64,
        first: Option<Design>,
        taken: &'a HashSet<Shape>,
        searches: Searches,
    ) -> Self {
        let (random, moves_pieces) = (Pcg64Mcg::seed_from_u64(seed), !judge.places_pieces());
        let changes = Changes { workspace: &judge.workspace, moves_pieces, random };
        let approved = first.clone().filter(|first| may_be_given_out(first, request, taken));
        Self { judge, request, taken, changes, searches, current: first, best: None, approved }
    }

    /// Runs until a design is good enough or the time is up. `elapsed` gives the time for the rounds
    /// done so far. `last` ends the last audit, and so has to outlast the searches' own token.
    pub fn run(&mut self, schedule: &Schedule, elapsed: impl Fn(f64) -> Duration, last: Cancel) {
        let mut audited_at = Duration::ZERO;
        while !self.best.iter().chain(&self.approved).any(|it| it.is_enough) {
            let (now, is_large) =
                (elapsed(self.searches.rounds), self.best.as_ref().is_some_and(|it| it.is_large));
            let left = schedule.length.saturating_sub(now);
            if left.is_zero()
                || is_large && left <= schedule.reserve
                || self.searches.cancel.is_cancelled()
            {
                break;
            } else if is_large
                && now.saturating_sub(audited_at) >= schedule.interval
                && left > 3 * schedule.reserve
            {
                self.audit(schedule.polishing);
                audited_at = elapsed(self.searches.rounds);
            }
            self.step(now.div_duration_f64(schedule.length));
        }
        self.searches.cancel = last;
        self.audit(schedule.polishing);
    }

    /// Tries one change. `spent` is the share of the run that is over.
    fn step(&mut self, spent: f64) {
        let changed = match &self.current {
            Some(current) => self.changes.changed(current.board.clone()),
            None => self.changes.fresh(&self.request.origin, &self.searches.cancel),
        };
        let Some(found) = self.judge.judge(changed, self.current.as_ref(), &mut self.searches)
        else {
            return;
        };
        let merit = self.current.as_ref().map_or(found.merit, |current| current.merit);
        let (scale, (first, last)) = match self.request.aim {
            Aim::Length => (merit + 10.0, HEAT_FOR_LENGTH),
            Aim::Puzzle(_) => (1.0, HEAT_FOR_PUZZLES),
        };
        let is_large = self.current.as_ref().is_some_and(|it| it.is_large);
        let heat = scale
            * (first + (last - first) * spent)
            * if is_large { COOLING_FOR_LARGE } else { 1.0 };
        if self.changes.random.random::<f64>() < ((found.merit - merit) / heat).exp() {
            if self.is_new_best(&found) {
                self.best = Some(found.clone());
            }
            self.current = Some(found);
        }
    }

    fn is_new_best(&self, design: &Design) -> bool {
        self.best.iter().chain(&self.approved).all(|it| it.merit < design.merit)
            && may_be_given_out(design, self.request, self.taken)
    }

    /// The chain goes on from what the audit has found, since that is better known than where it was.
    fn audit(&mut self, polishing: Duration) {
        let audited =
            self.best.take().and_then(|best| self.judge.audit(best, polishing, &mut self.searches));
        if let Some(audited) = audited {
            if self.is_new_best(&audited) {
                self.approved = Some(audited.clone());
            }
            self.current = Some(audited);
        }
    }
}

fn may_be_given_out(design: &Design, request: &Request, taken: &HashSet<Shape>) -> bool {
    let board = &design.board;
    let is_covered = |at: Position| board.has_box(at) || board.player() == Some(at);
    design.is_fit
        && !(request.keeps_targets_clear && board.targets().any(is_covered))
        && (taken.is_empty() || !taken.contains(&Shape::of(board)))
}
