//! What is laid over the board on request.

use std::sync::Arc;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::editor::desk::Desk;
use crate::editor::document::{ClickEffect, Document, Gesture, Tool, Tools};
use crate::editor::modes::Mode;
use crate::editor::runtime::{Job, Priority};
use crate::insight::dead_squares;
use crate::insight::what_if::{Forecast, Survey};
use crate::level::{Board, Measure, Position, Puzzle};
use crate::solver::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    /// For one box. The route of several is a tangle, so they get their forced pushes instead.
    Route,
    ForcedPushes,
    DeadSquares,
    WhatIf,
}

impl Overlay {
    /// Those that a menu offers.
    pub fn all_for(board: &Board) -> impl Iterator<Item = Self> {
        [Self::Route, Self::ForcedPushes, Self::DeadSquares, Self::WhatIf]
            .into_iter()
            .filter(|it| it.suited_to(board) == *it)
    }

    fn suited_to(self, board: &Board) -> Self {
        if self == Self::Route && board.box_count() > 1 { Self::ForcedPushes } else { self }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    DeadSquares,
    /// A click with these tools, or else dropping the piece that is being carried from a cell.
    WhatIf {
        tools: Tools,
        carried: Option<(Tool, Position)>,
        measure: Measure,
    },
}

/// The what-if overlay, ready to draw.
pub struct WhatIf {
    /// The verdict that the forecasts are compared with.
    pub before: Forecast,
    pub measure: Measure,
    /// Whether it is about placing a piece, which hardly anyone wants on a wall.
    pub spares_walls: bool,
    pub forecasts: Vec<Option<Forecast>>,
}

/// The work on one subject for one board, and what has come of it.
struct Study {
    board: Board,
    subject: Subject,
    /// It gives the dead squares, if those are the subject.
    job: Option<Job<Vec<Position>>>,
    dead_squares: Vec<Position>,
    what_if: Option<(Arc<Survey>, WhatIf)>,
}

#[derive(Default)]
pub struct Overlays {
    chosen: Overlay,
    study: Option<Study>,
}

impl Overlays {
    pub fn chosen(&self) -> Overlay {
        self.chosen
    }

    pub fn toggle(&mut self, overlay: Overlay, board: &Board) {
        let overlay = overlay.suited_to(board);
        self.chosen = if self.chosen == overlay { Overlay::None } else { overlay };
    }

    pub fn dead_squares(&self) -> &[Position] {
        self.study.as_ref().map_or(&[], |study| &study.dead_squares)
    }

    pub fn what_if(&self) -> Option<&WhatIf> {
        self.study.as_ref()?.what_if.as_ref().map(|(_, what_if)| what_if)
    }

    pub fn is_busy(&self) -> bool {
        self.study.as_ref().is_some_and(|study| study.job.is_some())
    }

    /// Trades solutions with the findings, and gives them its verdict on an edit that has been made.
    pub fn share(&self, document: &Document, desk: &mut Desk) {
        let Some(Study { board, what_if: Some((survey, WhatIf { measure, .. })), .. }) =
            &self.study
        else {
            return;
        };
        let known = desk.findings.of(board).and_then(Outcome::solution);
        known.inspect(|solution| survey.offer(solution));
        if let Some(found) = survey.precedent() {
            desk.findings.offer(board, &found.solution);
        }
        if let Some((outcome, time)) = survey.take_outcome(document.board()) {
            desk.findings.learn(document.board(), *measure, &outcome, time);
        }
    }

    pub fn follow(&mut self, document: &Document, mode: &Mode, desk: &mut Desk) {
        self.chosen = self.chosen.suited_to(document.board());
        let measure = desk.findings.measure();
        let what_if = |carried: Option<(Tool, Position)>| Subject::WhatIf {
            tools: desk.tools,
            carried,
            measure,
        };
        let before_stroke = document.board_before(Gesture::Stroke);
        let (board, subject) = match (self.chosen, mode) {
            (Overlay::DeadSquares, _) => (document.board(), Subject::DeadSquares),
            (Overlay::WhatIf, Mode::Edit(edit)) => match edit.stroke() {
                Some((ClickEffect::Grab { piece, .. }, from))
                    if document.board() != before_stroke || piece == desk.tools.tool() =>
                {
                    (before_stroke, what_if(Some((piece, from))))
                }
                Some((ClickEffect::Place(..), _)) => (before_stroke, what_if(None)),
                _ => (document.board(), what_if(None)),
            },
            (Overlay::WhatIf, Mode::Replay(_)) => (document.board(), what_if(None)),
            _ => return self.study = None,
        };
        self.study.take_if(|study| study.subject != subject || study.board != *board);
        let study = self.study.get_or_insert_with(|| Study::start(board, subject, desk));
        let was_busy = study.job.is_some();
        match Job::finished(&mut study.job, Duration::ZERO) {
            Some(Ok(cells)) => study.dead_squares = cells,
            Some(Err(cause)) => desk.outbox.refuse(format!("The overlay failed: {cause}.")),
            None => {}
        }
        if let Some((survey, what_if)) = &mut study.what_if {
            if let Some(focus) = desk.facts.pointer.or(mode.edit().and_then(|edit| edit.cursor())) {
                survey.focus_on(focus);
            }
            what_if.before = match desk.findings.of(board) {
                _ if Puzzle::new(board).is_err() => Forecast::Incomplete,
                outcome => outcome.map_or(Forecast::Unknown, |it| Forecast::of(it, measure)),
            };
            if was_busy {
                what_if.forecasts = survey.forecasts();
            }
        }
    }
}

impl Study {
    fn start(board: &Board, subject: Subject, desk: &Desk) -> Self {
        let own = board.clone();
        let (job, what_if) = match subject {
            Subject::DeadSquares => (desk.scheduler.start_task(move || dead_squares(&own)), None),
            Subject::WhatIf { tools, carried, measure } => {
                let survey = Arc::new(Survey::new(own, measure));
                desk.findings.of(board).and_then(Outcome::solution).inspect(|it| survey.offer(it));
                let (shared, budget) = (Arc::clone(&survey), desk.counting(desk.side_budget()));
                let edit = move |board: &mut Board, at: Position| match carried {
                    Some((piece, from)) => piece.carry(board, from, at),
                    None => tools.effect(board, at, None).click(board, at),
                };
                let job = desk.scheduler.start(
                    Priority::Requested,
                    Cancel::default(),
                    move |_, cancel| {
                        shared.run(&edit, &budget, cancel);
                        Vec::new()
                    },
                );
                (
                    job,
                    Some((
                        survey,
                        WhatIf {
                            before: Forecast::Unknown,
                            forecasts: Vec::new(),
                            measure,
                            spares_walls: carried.is_some() || tools.tool() != Tool::Floor,
                        },
                    )),
                )
            }
        };
        Self { board: board.clone(), subject, job: Some(job), dead_squares: Vec::new(), what_if }
    }
}
