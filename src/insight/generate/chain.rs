//! What annealing and climbing have in common: one thread's changes to a design, and its time.

use std::collections::HashSet;
use std::time::Duration;

use super::Request;
use super::change::Changes;
use super::design::Design;
use super::judge::Judge;
use super::searches::Searches;
use crate::insight::Shape;
use crate::level::Position;

/// How long a chain runs. With a fixed number of rounds, a round counts as a millisecond.
pub(super) struct Schedule<'a> {
    pub length: Duration,
    /// The time that the audit of a large design is expected to take, and the work of its search.
    pub audit: Duration,
    pub polishing: Duration,
    /// Gives the time for the rounds done so far.
    pub elapsed: &'a dyn Fn(f64) -> Duration,
}

pub(super) struct Chain<'a> {
    pub judge: &'a Judge<'a>,
    pub request: &'a Request,
    pub taken: &'a HashSet<Shape>,
    pub changes: Changes<'a>,
    pub searches: Searches,
}

impl Chain<'_> {
    /// Changes `current`, or else makes a first board, and judges the result.
    pub fn propose(&mut self, current: Option<&Design>) -> Option<Design> {
        let changed = match current {
            Some(current) => self.changes.changed(current.board.clone()),
            None => self.changes.fresh(&self.request.starting_point, &self.searches.cancel),
        };
        self.judge.judge(changed, current, &mut self.searches)
    }

    pub fn audit(&mut self, design: Design, schedule: &Schedule<'_>) -> Option<Design> {
        self.judge.audit(design, schedule.polishing, &mut self.searches)
    }

    pub fn time_left(&self, schedule: &Schedule<'_>) -> Duration {
        let left = schedule.length.saturating_sub((schedule.elapsed)(self.searches.rounds));
        if self.searches.cancel.is_cancelled() { Duration::ZERO } else { left }
    }

    /// Whether a design may be given out, and is better than the `best` that may.
    pub fn beats(&self, design: &Design, best: Option<&Design>) -> bool {
        let board = &design.board;
        let is_covered = |at: Position| board.has_box(at) || board.player() == Some(at);
        design.is_fit
            && best.is_none_or(|best| best.merit < design.merit)
            && !(self.request.keeps_targets_clear && board.targets().any(is_covered))
            && (self.taken.is_empty() || !self.taken.contains(&Shape::of(board)))
    }
}
