//! What is laid over the board on request.

use std::sync::Arc;

use super::Editor;
use super::document::Gesture;
use super::drawing::Stroke;
use super::job::Job;
use super::tools::{Brush, Pen};
use crate::insight::dead_squares;
use crate::insight::what_if::{Forecast, Survey};
use crate::level::{Board, Position, Puzzle};
use crate::solver::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    None,
    Route,
    DeadSquares,
    WhatIf,
}

#[derive(Clone, PartialEq)]
enum Question {
    DeadSquares,
    WhatIf { pen: Pen, brush: Brush, carried: Option<Position> },
}

enum Answer {
    DeadSquares { job: Option<Job<Vec<Position>>>, cells: Vec<Position> },
    WhatIf { job: Option<Job<()>>, survey: Arc<Survey> },
}

/// An overlay's findings, with the board and question that they belong to.
pub struct Findings {
    board: Board,
    question: Question,
    answer: Answer,
}

/// The what-if overlay, ready to draw.
pub struct WhatIf {
    /// The verdict that the forecasts are compared with.
    pub before: Forecast,
    pub forecasts: Vec<Option<Forecast>>,
}

impl Findings {
    pub fn is_busy(&self) -> bool {
        matches!(
            self.answer,
            Answer::DeadSquares { job: Some(_), .. } | Answer::WhatIf { job: Some(_), .. }
        )
    }
}

impl Editor {
    pub fn dead_squares(&self) -> &[Position] {
        match &self.findings {
            Some(Findings { answer: Answer::DeadSquares { cells, .. }, .. }) => cells,
            _ => &[],
        }
    }

    pub fn what_if(&self) -> Option<WhatIf> {
        let Findings { board, answer: Answer::WhatIf { survey, .. }, .. } =
            self.findings.as_ref()?
        else {
            return None;
        };
        let before = match self.outcome_of(board) {
            _ if Puzzle::new(board).is_err() => Forecast::Incomplete,
            outcome => outcome.map_or(Forecast::Unknown, Forecast::from),
        };
        Some(WhatIf { before, forecasts: survey.forecasts() })
    }

    /// What is known about any board.
    pub fn outcome_of(&self, board: &Board) -> Option<&Outcome> {
        if self.analysis.board() == board {
            self.analysis.outcome().ok()
        } else {
            self.verdicts.of(board)
        }
    }

    pub(super) fn refresh_overlay(&mut self) {
        let (pen, brush) = (self.pen, self.brush);
        let before_stroke = self.document.board_before(Gesture::Stroke);
        let (board, question) = match (self.overlay, self.stroke) {
            (Overlay::DeadSquares, _) => (self.board(), Question::DeadSquares),
            (Overlay::WhatIf, _) if self.play.is_some() || self.task.is_some() => {
                return self.findings = None;
            }
            (Overlay::WhatIf, Some(Stroke::Carry { from, .. })) => {
                (before_stroke, Question::WhatIf { pen, brush, carried: Some(from) })
            }
            (Overlay::WhatIf, Some(Stroke::Place)) => {
                (before_stroke, Question::WhatIf { pen, brush, carried: None })
            }
            (Overlay::WhatIf, _) => (self.board(), Question::WhatIf { pen, brush, carried: None }),
            (Overlay::None | Overlay::Route, _) => return self.findings = None,
        };
        if self
            .findings
            .as_ref()
            .is_none_or(|known| known.question != question || known.board != *board)
        {
            self.findings = Some(Findings {
                answer: self.ask(board, &question),
                board: board.clone(),
                question,
            });
        }
        match self.findings.as_mut().map(|findings| &mut findings.answer) {
            Some(Answer::DeadSquares { job, cells }) => {
                if let Some(found) = job.as_ref().and_then(Job::take) {
                    (*cells, *job) = (found, None);
                }
            }
            Some(Answer::WhatIf { job, survey }) => {
                job.take_if(|job| job.take().is_some());
                if let Some(focus) = self.pointer.or(self.cursor) {
                    survey.focus_on(focus);
                }
            }
            None => {}
        }
    }

    fn ask(&self, board: &Board, question: &Question) -> Answer {
        let &Question::WhatIf { pen, brush, carried } = question else {
            let board = board.clone();
            let job = Job::start(&self.waker, move |_| dead_squares(&board));
            return Answer::DeadSquares { job: Some(job), cells: Vec::new() };
        };
        let survey = Arc::new(Survey::new(board.clone()));
        let known = self.outcome_of(board).and_then(Outcome::solution).cloned();
        let (shared, budget) = (Arc::clone(&survey), self.side_budget);
        let edit = move |board: &mut Board, at: Position| match carried {
            Some(from) => pen.tool.carry(board, from, at),
            None => pen.click(brush, board, at),
        };
        let job = Job::start(&self.waker, move |cancel| {
            shared.run(&edit, known.as_ref(), &budget, cancel)
        });
        Answer::WhatIf { job: Some(job), survey }
    }
}
