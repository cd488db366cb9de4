//! Shortening one of the listed solutions. The result is stored beside it.

use std::sync::Arc;
use std::time::Duration;

use super::solutions::{Listed, Owner, keep};
use crate::cancel::Cancel;
use crate::editor::document::{Document, Entry};
use crate::editor::runtime::{Job, Priority, Scheduler, Status};
use crate::level::{Level, Measure, Puzzle, Score, Solution};
use crate::solver::{self, Budget, Progress};

pub struct Shortening {
    entry: Arc<Entry>,
    title: String,
    original: Score,
    measure: Measure,
    progress: Arc<Progress>,
    job: Option<Job<Option<Solution>>>,
}

impl Shortening {
    pub fn start(
        listed: &Listed,
        entry: &Arc<Entry>,
        measure: Measure,
        scheduler: &Scheduler,
    ) -> Option<Self> {
        let (cancel, solution) = (Cancel::default(), Solution::clone(listed.solution.as_ref()?));
        let progress = Arc::new(Progress::new(&cancel));
        let (shared, board) = (Arc::clone(&progress), entry.board().clone());
        let job = Some(scheduler.start(Priority::Requested, cancel, move |budget, _| {
            let budget = Budget { goal: measure.into(), ..*budget };
            Some(solver::shorten(Puzzle::new(&board).ok()?, solution, &budget, &shared))
        }));
        let (title, original) = (title_after(listed, &entry.level), listed.score);
        Some(Self { entry: Arc::clone(entry), title, original, measure, progress, job })
    }

    /// Settles for the best so far.
    pub fn cut_short(&self) {
        self.progress.interrupt();
    }

    pub fn description(&self) -> String {
        let now =
            self.progress.at_most(self.measure).unwrap_or(self.original.rank(self.measure)[0]);
        format!("Shortening: {now} {} so far", self.measure.plural())
    }

    /// Once it is over, stores the result and says what came of it.
    pub fn finish(&mut self, document: &mut Document) -> Option<String> {
        let Self { original, measure, .. } = *self;
        if document.entry().id != self.entry.id || document.board() != self.entry.board() {
            return Some("Shortening has stopped, since another board is showing.".to_owned());
        }
        let (best, failure) = match Job::ending(&mut self.job, Duration::ZERO)? {
            Status::Done(best) => (best, "No way was found to save"),
            _ => (self.progress.best(measure), "Shortening was stopped before it could save any"),
        };
        let is_shorter =
            |it: &Solution| Score::of(it.moves()).rank(measure)[..2] < original.rank(measure)[..2];
        let Some(solution) = best.filter(is_shorter) else {
            return Some(format!("{failure} {}.", measure.plural()));
        };
        keep(document, &self.title, &(&solution).into());
        let score = Score::of(solution.moves());
        Some(format!("Shortened from {original} to {score}. The result is kept with the level."))
    }
}

/// "Mine, shortened" for a stored solution that has a title of its own. Else "Shortened", "Shortened (2)" and so on.
fn title_after(listed: &Listed, level: &Level) -> String {
    let has_title = matches!(listed.owner, Owner::Level(_)) && !listed.title.is_empty();
    if has_title && !listed.title.to_lowercase().contains("shortened") {
        return format!("{}, shortened", listed.title);
    }
    match level.records().filter(|record| record.title.to_lowercase().contains("shortened")).count()
    {
        0 => "Shortened".to_owned(),
        earlier => format!("Shortened ({})", earlier + 1),
    }
}
