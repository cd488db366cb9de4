//! Shortening one of the listed solutions. The result is stored beside it.

use std::sync::Arc;

use super::solutions::{self, Listed, Owner};
use crate::cancel::Cancel;
use crate::editor::desk::Desk;
use crate::editor::document::{Document, Entry};
use crate::editor::runtime::{Job, Priority, Status};
use crate::level::{Measure, Puzzle, Score, Solution};
use crate::solver::{self, Progress};

pub struct Shortening {
    entry: Arc<Entry>,
    title: String,
    original: Score,
    measure: Measure,
    progress: Arc<Progress>,
    job: Job<Option<Solution>>,
}

impl Shortening {
    pub fn start(listed: &Listed, entry: &Arc<Entry>, desk: &Desk) -> Self {
        let (cancel, budget) = (Cancel::default(), desk.counting(desk.side_budget()));
        let progress = Arc::new(Progress::new(&cancel));
        let (shared, board, trace) =
            (Arc::clone(&progress), entry.board().clone(), listed.trace.clone());
        let job = desk.scheduler.start(Priority::Requested, cancel, move |_, _| {
            Some(solver::shorten(
                Puzzle::new(&board).ok()?,
                trace.solution(&board)?,
                &budget,
                &shared,
            ))
        });
        let title = if listed.title.is_empty() || !matches!(listed.owner, Owner::Level(_)) {
            "Shortened solution".to_owned()
        } else {
            format!("{}, shortened", listed.title)
        };
        Self {
            entry: Arc::clone(entry),
            title,
            original: listed.score,
            measure: budget.goal.measure(),
            progress,
            job,
        }
    }

    /// Settles for the best so far.
    pub fn cut_short(&self) {
        self.progress.interrupt();
    }

    pub fn description(&self) -> String {
        let before = self.original.rank(self.measure)[0];
        let now = self.progress.at_most(self.measure).unwrap_or(before);
        format!("Shortening: {now} {} so far", self.measure.plural())
    }

    /// Once it is over, stores the result and says what came of it.
    pub fn poll(&mut self, document: &mut Document) -> Option<String> {
        let Self { original, measure, .. } = *self;
        if document.entry().id != self.entry.id || document.board() != self.entry.board() {
            return Some("Shortening has stopped, since another board is showing.".to_owned());
        }
        let result = match self.job.poll() {
            Status::Pending | Status::Interrupted => return None,
            Status::Failed(cause) => return Some(format!("Shortening failed: {cause}.")),
            Status::Done(result) => result.map(|it| (Score::of(it.moves()), it)),
        };
        Some(
            match result.filter(|(score, _)| score.rank(measure)[..2] < original.rank(measure)[..2])
            {
                Some((score, solution)) => {
                    solutions::keep(document, &self.title, &(&solution).into());
                    format!(
                        "Shortened from {original} to {score}. The result is kept with the level."
                    )
                }
                None => format!("No way was found to save {}.", measure.plural()),
            },
        )
    }
}
