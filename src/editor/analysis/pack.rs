//! The background work on a whole collection, and which of it goes first.

use std::time::Duration;

use super::board_search::BoardSearch;
use super::ratings::Ratings;
use super::solve_all::{AfterSolving, Glances, SolveAll};
use crate::editor::desk::Desk;
use crate::editor::document::{Document, levels};
use crate::editor::runtime::Status;
use crate::insight::difficulty::Difficulty;

/// The other levels wait for the current one's search, but not for all of a long one.
const HEAD_START: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct PackAnalysis {
    glances: Glances,
    ratings: Ratings,
    sweep: Option<SolveAll>,
}

impl PackAnalysis {
    /// How far solving all the levels has come, in words and as a share.
    pub fn sweeping(&self) -> Option<(String, f32)> {
        self.sweep.as_ref().map(SolveAll::progress)
    }

    /// Indices of levels, each with its difficulty if that is known.
    pub fn curve(&self) -> &[(usize, Option<Difficulty>)] {
        self.ratings.curve()
    }

    pub fn is_busy(&self) -> bool {
        self.glances.is_busy() || self.ratings.is_busy() || self.sweep.is_some()
    }

    pub fn start_sweep(&mut self, sequel: AfterSolving, document: &Document, desk: &Desk) {
        self.sweep = Some(SolveAll::start(
            document.entries(),
            sequel,
            &desk.findings,
            desk.side_budget(),
            &desk.runner,
        ));
    }

    pub fn stop_sweep(&mut self) {
        self.sweep = None;
    }

    /// What follows a sweep changes the document, so it waits while that `is_occupied`.
    pub fn poll(&mut self, document: &mut Document, is_occupied: bool, desk: &mut Desk) {
        if let Some(cause) = self.glances.poll() {
            desk.outbox.refuse(format!("The list's search failed: {cause}."));
        }
        let status =
            self.sweep.as_mut().filter(|_| !is_occupied).map_or(Status::Pending, SolveAll::poll);
        desk.findings.poll(&desk.writer);
        self.sweep.take_if(|_| status != Status::Pending);
        match status {
            Status::Pending => {}
            Status::Done(sequel) => {
                desk.outbox.say(levels::after_sweep(sequel, document, &desk.findings))
            }
            Status::Failed(cause) => desk.outbox.refuse(format!("Solving failed: {cause}.")),
        }
    }

    /// Starts on what is missing, unless the `verdict` needs the processor.
    pub fn follow(&mut self, document: &Document, verdict: &BoardSearch, desk: &mut Desk) {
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
