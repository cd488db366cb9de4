//! Rating the level on show, then those in view in the list, and then those of the pack's curve.

use std::sync::Arc;
use std::time::Duration;

use crate::editor::desk::Desk;
use crate::editor::document::{Document, Entry, Revision};
use crate::editor::runtime::Job;
use crate::insight::difficulty::Difficulty;

/// The curve of a longer pack goes by so many of its levels, evenly spaced.
const MAX_ON_CURVE: usize = 200;
const LEVELS_IN_A_JOB: usize = 12;

#[derive(Default)]
pub struct Ratings {
    job: Option<Job<()>>,
    /// The levels of that job.
    rating: Vec<Arc<Entry>>,
    /// After a failure it stops, since it would fail again in every frame.
    has_failed: bool,
    curve: Vec<(usize, Option<Difficulty>)>,
    /// The revision, current level and visible levels of which all is rated.
    settled: Option<(Revision, usize, Vec<usize>)>,
}

impl Ratings {
    /// Indices of levels, each with its difficulty if that is known.
    pub fn curve(&self) -> &[(usize, Option<Difficulty>)] {
        &self.curve
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// A rating never competes with the search for a verdict.
    pub fn give_way(&mut self) {
        self.job = None;
    }

    pub fn follow(&mut self, document: &Document, desk: &mut Desk) {
        if let Some(Err(cause)) = Job::finished(&mut self.job, Duration::ZERO) {
            self.has_failed = true;
            desk.outbox.refuse(format!("Rating failed: {cause}."));
        }
        let now =
            Some((document.revision(), document.current(), desk.facts.visible_levels.clone()));
        if self.settled == now || self.has_failed {
            return;
        }
        desk.findings.poll(&desk.writer);
        let (entries, findings) = (document.entries(), &desk.findings);
        let sampled = (0..entries.len()).step_by(entries.len().div_ceil(MAX_ON_CURVE));
        let difficulty = |index: usize| findings.difficulty_of(entries[index].board());
        self.curve = sampled.clone().map(|index| (index, difficulty(index))).collect();

        let is_next = self.rating.first().is_some_and(|first| first.board() == document.board());
        if self.job.is_some() && (is_next || !findings.lacks_rating(document.board())) {
            return;
        }
        let wanted = [document.current()]
            .into_iter()
            .chain(desk.facts.visible_levels.iter().copied())
            .chain(sampled);
        let lacking = wanted
            .filter_map(|index| entries.get(index))
            .filter(|entry| findings.lacks_rating(entry.board()));
        self.rating.clear();
        for entry in lacking.take(LEVELS_IN_A_JOB) {
            if self.rating.iter().all(|other| other.id != entry.id) {
                self.rating.push(Arc::clone(entry));
            }
        }
        let (levels, reporter, budget) =
            (self.rating.clone(), findings.reporter(), desk.side_budget());
        self.settled = now.filter(|_| levels.is_empty());
        self.job = (!levels.is_empty()).then(|| {
            desk.runner.start(move |cancel| {
                let wanted = levels.iter().take_while(|_| !cancel.is_cancelled());
                wanted.for_each(|entry| reporter.rate(entry.board(), &budget, cancel));
            })
        });
    }
}
