//! The background work on a whole collection, and which of it goes first.

use std::time::Duration;

use super::collection;
use super::desk::Desk;
use super::document::Document;
use super::findings::{Analysis, Glances, Ratings, Sequel, Sweep};
use super::job::Status;
use crate::insight::difficulty::Difficulty;

/// The other levels wait for the current one's search, but not for all of a long one.
const HEAD_START: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Studies {
    glances: Glances,
    ratings: Ratings,
    sweep: Option<Sweep>,
}

impl Studies {
    /// How far solving all the levels has come, in words and as a share.
    pub fn sweeping(&self) -> Option<(String, f32)> {
        self.sweep.as_ref().map(Sweep::progress)
    }

    /// Indices of levels, each with its difficulty if that is known.
    pub fn curve(&self) -> &[(usize, Option<Difficulty>)] {
        self.ratings.curve()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.glances.is_busy() || self.ratings.is_busy() || self.sweep.is_some()
    }

    pub(super) fn start_sweep(&mut self, sequel: Sequel, document: &Document, desk: &Desk) {
        self.sweep = Some(Sweep::start(
            document.entries(),
            sequel,
            &desk.findings,
            desk.side_budget(),
            &desk.runner,
        ));
    }

    pub(super) fn stop_sweep(&mut self) {
        self.sweep = None;
    }

    /// What follows a sweep changes the document, so it waits while that `is_occupied`.
    pub(super) fn poll(&mut self, document: &mut Document, is_occupied: bool, desk: &mut Desk) {
        if let Some(cause) = self.glances.poll() {
            desk.outbox.refuse(format!("The list's search failed: {cause}."));
        }
        let status =
            self.sweep.as_mut().filter(|_| !is_occupied).map_or(Status::Pending, Sweep::poll);
        desk.findings.poll(&desk.scribe);
        self.sweep.take_if(|_| status != Status::Pending);
        match status {
            Status::Pending => {}
            Status::Done(sequel) => {
                desk.outbox.say(collection::after_sweep(sequel, document, &desk.findings))
            }
            Status::Failed(cause) => desk.outbox.refuse(format!("Solving failed: {cause}.")),
        }
    }

    /// Starts on what is missing, unless the `verdict` needs the processor.
    pub(super) fn follow(&mut self, document: &Document, verdict: &Analysis, desk: &mut Desk) {
        if verdict.searching_for().is_some_and(|age| age < HEAD_START) {
            self.ratings.give_way();
            return self.glances.give_way();
        }
        self.ratings.follow(document, desk);
        if self.sweep.is_some() {
            return self.glances.give_way();
        }
        let visible = desk.facts.visible_levels.iter().filter_map(|&at| document.entries().get(at));
        self.glances.look_at(visible, &desk.findings, &desk.budget, &desk.runner);
    }
}
