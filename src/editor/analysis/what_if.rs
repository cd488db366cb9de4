//! What an edit at each cell would do to the verdict.

use std::sync::Arc;

use crate::editor::document::TrialEdit;
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::editor::stores::Findings;
use crate::insight::what_if::{Forecast, Survey};
use crate::level::{Board, Measure, Position, Puzzle};
use crate::solver::Budget;

#[derive(Default)]
pub struct WhatIf {
    survey: Derived<(Board, TrialEdit, Measure), Option<Arc<Survey>>>,
    /// The verdict that the forecasts are compared with.
    pub before: Forecast,
    /// By the board's own numbering of its cells.
    pub forecasts: Vec<Option<Forecast>>,
}

impl WhatIf {
    /// `subject` is a board and the edit to try on it. The cells near `focus` are tried first.
    pub fn refresh(
        &mut self,
        subject: Option<(&Board, TrialEdit)>,
        focus: Option<Position>,
        findings: &Findings,
        scheduler: &Scheduler,
    ) {
        let (measure, known) =
            (findings.measure(), subject.and_then(|(board, _)| findings.of(board)));
        if self.survey.follow(subject.map(|(board, edit)| (board.clone(), edit, measure))) {
            let known = known.cloned();
            self.survey.start(scheduler, Priority::Requested, move |(board, edit, _), run| {
                let survey = Arc::new(Survey::new(board, measure));
                known.inspect(|known| survey.learn(known));
                run.set(Some(Arc::clone(&survey)));
                let budget = Budget { goal: measure.into(), ..*run.budget };
                survey.run(&|board, at| edit.make(board, at), &budget, run.cancel);
            });
        }
        self.before = match subject {
            Some((board, _)) if Puzzle::new(board).is_err() => Forecast::Incomplete,
            _ => known.map_or(Forecast::Unknown, |it| Forecast::of(it, measure)),
        };
        self.forecasts = self.survey.value.as_ref().map_or(Vec::new(), |survey| {
            focus.inspect(|&at| survey.focus_on(at));
            survey.forecasts()
        });
    }

    /// Trades solutions and bounds with the findings, and gives them its verdict if `shown` is one of the edits.
    pub fn share(&self, shown: &Board, findings: &mut Findings) {
        let (Some((board, _, measure)), Some(survey)) = (self.survey.key(), &self.survey.value)
        else {
            return;
        };
        findings.by(*measure, board).inspect(|known| survey.learn(known));
        survey.precedent().inspect(|found| findings.offer(board, &found.solution));
        survey
            .take_outcome(shown)
            .inspect(|(outcome, time)| findings.learn(shown, *measure, outcome, *time));
    }

    pub fn edit(&self) -> Option<TrialEdit> {
        self.survey.key().map(|&(_, edit, _)| edit)
    }
}
