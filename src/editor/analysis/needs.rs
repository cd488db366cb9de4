//! What can be lacking in what is known of a level, and the work that supplies it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::editor::document::Entry;
use crate::editor::stores::{Findings, Reporter};
use crate::insight::{GraphCache, difficulty};
use crate::level::{Board, Puzzle};
use crate::solver::{self, Budget, Outcome, Progress};

const QUICK_SEARCH: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Whatever a quick search can tell.
    Verdict,
    Rating,
    /// A search with the whole budget, where the quick one has proved nothing.
    Proof,
}

impl Need {
    pub fn is_open(self, board: &Board, findings: &Findings) -> bool {
        match self {
            Self::Verdict => findings.lacks_verdict(board),
            Self::Rating => findings.lacks_rating(board),
            Self::Proof => findings.of(board).is_some_and(|it| !it.is_proved()),
        }
    }

    /// Does the work and reports it. A search also gives what is then known.
    pub fn supply(
        self,
        entry: &Entry,
        (reporter, graphs): (&Reporter, &Arc<GraphCache>),
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<Outcome> {
        let puzzle = Puzzle::new(entry.board()).ok()?;
        if self == Self::Rating {
            let rated = difficulty::rate(puzzle, graphs, budget, cancel);
            (!cancel.is_cancelled()).then(|| reporter.report_rating(entry.board(), rated));
            return None;
        }
        let (mut outcome, mut time) = (reporter.prior(entry, std::iter::empty()), Duration::ZERO);
        if !outcome.is_proved() {
            let (progress, started) = (Progress::new(cancel), Instant::now());
            progress.resume(&outcome, reporter.measure);
            let share = budget.share(if self == Self::Proof { budget.time } else { QUICK_SEARCH });
            let budget = Budget { goal: reporter.measure.into(), ..share };
            outcome = solver::search(puzzle, None, &budget, &progress);
            time = started.elapsed();
        }
        // A search that was cut short has to be made again, unless it has something to show.
        if !cancel.is_cancelled() || outcome.solution().is_some() {
            reporter.report_search(entry.board(), &outcome, time);
        }
        Some(outcome)
    }
}
