//! Closing the shortcuts of one of the listed solutions. The walls change in one step of the history.

use std::sync::Arc;
use std::time::Duration;

use super::solutions::{Listed, keep};
use crate::cancel::Cancel;
use crate::editor::document::{Document, Entry, Revision};
use crate::editor::runtime::{Job, Priority, Scheduler, Status};
use crate::insight::shortcuts::{Closed, close};
use crate::level::{Position, Puzzle, Solution};

pub struct ClosingShortcuts {
    entry: Arc<Entry>,
    listed: Listed,
    /// Has the work settle for what it has. The job's own token would drop that.
    stop: Cancel,
    job: Option<Job<Option<Closed>>>,
}

/// What came of it.
pub struct ClosingReport {
    /// The revision and the index of the level that it holds for.
    place: (Revision, usize),
    pub words: String,
    pub changed_cells: Vec<Position>,
    pub shortcut: Option<Solution>,
}

impl ClosingReport {
    pub fn holds_for(&self, document: &Document) -> bool {
        self.place == (document.revision(), document.current())
    }
}

impl ClosingShortcuts {
    pub fn start(listed: &Listed, entry: &Arc<Entry>, scheduler: &Scheduler) -> Option<Self> {
        let (own, board, stop) =
            (Arc::clone(listed.solution.as_ref()?), entry.board().clone(), Cancel::default());
        let shared = stop.clone();
        let job =
            Some(scheduler.start(Priority::Requested, Cancel::default(), move |budget, cancel| {
                Some(close(Puzzle::new(&board).ok()?, &own, budget, &shared.or(cancel)))
            }));
        Some(Self { entry: Arc::clone(entry), listed: listed.clone(), stop, job })
    }

    pub fn cut_short(&self) {
        self.stop.cancel();
    }

    /// Once it is over, changes the walls and says what came of it.
    pub fn finish(&mut self, document: &mut Document) -> Option<ClosingReport> {
        let is_on_show =
            document.entry().id == self.entry.id && document.board() == self.entry.board();
        let ending = if is_on_show {
            Job::ending(&mut self.job, Duration::ZERO)?
        } else {
            Status::Interrupted
        };
        let mut words = "Closing the shortcuts has stopped, with no wall changed.".to_owned();
        let (mut changed_cells, mut shortcut) = (Vec::new(), None);
        if let Status::Done(Some(closed)) = ending {
            let (old, new) = (self.entry.board(), &closed.board);
            changed_cells.extend(old.positions().filter(|&at| old.is_wall(at) != new.is_wall(at)));
            if !changed_cells.is_empty() {
                // A solution that was only pasted would go with the old board.
                keep(document, self.listed.title_when_kept(), &self.listed.trace);
                document.set_board(None, new.clone());
            }
            (words, shortcut) = (closed.words(), closed.shortcut);
        }
        Some(ClosingReport {
            place: (document.revision(), document.current()),
            words,
            changed_cells,
            shortcut,
        })
    }
}
