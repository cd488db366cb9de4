//! Work on one of the listed solutions whose result goes into the level: shortening it, or closing
//! its shortcuts.

use std::sync::Arc;
use std::time::Duration;

use super::solutions::{Listed, Owner, keep};
use crate::cancel::Cancel;
use crate::editor::document::{Document, Entry, Occasion, Revision};
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::insight::shortcuts::{Closed, close};
use crate::level::{Level, Measure, Position, Puzzle, Score, Solution};
use crate::solver::{self, Budget, Progress};

#[derive(Clone, Debug, PartialEq)]
pub enum Rework {
    /// Stores a shorter solution beside it.
    Shorten,
    /// Changes walls until no solution has fewer pushes, and the given way round it is closed too.
    CloseShortcuts(Option<Arc<Solution>>),
}

enum Reworked {
    Shortened(Solution),
    Closed(Closed),
}

pub struct Reworking {
    pub kind: Rework,
    entry: Arc<Entry>,
    listed: Listed,
    measure: Measure,
    /// Has the work settle for what it has. Cancelling its job would drop that.
    stop: Cancel,
    progress: Arc<Progress>,
    result: Derived<(), Option<Reworked>>,
}

/// What came of it.
pub struct Report {
    /// The revision and the index of the level that it holds for.
    place: (Revision, usize),
    pub words: String,
    pub changed_cells: Vec<Position>,
    /// The shortest that could not be closed.
    pub shortcut: Option<Solution>,
}

impl Report {
    pub fn holds_for(&self, document: &Document) -> bool {
        self.place == (document.revision(), document.current())
    }
}

impl Reworking {
    pub fn start(
        kind: Rework,
        (listed, entry): (&Listed, &Arc<Entry>),
        measure: Measure,
        scheduler: &Scheduler,
    ) -> Option<Self> {
        let (own, board) = (Solution::clone(listed.solution.as_ref()?), entry.board().clone());
        let (stop, mut result) = (Cancel::default(), Derived::default());
        let progress = Arc::new(Progress::new(&stop));
        let shared = (kind.clone(), stop.clone(), Arc::clone(&progress));
        result.follow(Some(()));
        result.start(scheduler, Priority::Requested, move |(), run| {
            let ((kind, stop, progress), Ok(puzzle)) = (shared, Puzzle::new(&board)) else {
                return;
            };
            run.set(Some(match kind {
                Rework::Shorten => {
                    let budget = Budget { goal: measure.into(), ..*run.budget };
                    Reworked::Shortened(solver::shorten(puzzle, own, &budget, &progress))
                }
                Rework::CloseShortcuts(bypass) => {
                    let Some(puzzle) = puzzle.classic() else { return };
                    Reworked::Closed(close(puzzle, &own, bypass.as_deref(), run.budget, &stop))
                }
            }));
        });
        let (entry, listed) = (Arc::clone(entry), listed.clone());
        Some(Self { kind, entry, listed, measure, stop, progress, result })
    }

    /// Settles for the best so far.
    pub fn cut_short(&self) {
        self.stop.cancel();
    }

    pub fn description(&self) -> String {
        let Self { measure, listed, .. } = self;
        let now = self.progress.at_most(*measure).unwrap_or(listed.score.rank(*measure)[0]);
        match self.kind {
            Rework::Shorten => format!("Shortening: {now} {} so far", measure.plural()),
            Rework::CloseShortcuts(_) => "Closing shortcuts…".to_owned(),
        }
    }

    /// Once it is over, changes the level in one step of the history, and says what came of it.
    pub fn finish(&mut self, document: &mut Document) -> Option<Report> {
        let is_on_show =
            document.entry().id == self.entry.id && document.board() == self.entry.board();
        self.result.wait(Duration::ZERO);
        if is_on_show && self.result.is_running() {
            return None;
        }
        let (mut changed_cells, mut shortcut) = (Vec::new(), None);
        let words = match (self.result.value.take(), self.progress.best(self.measure)) {
            _ if !is_on_show => "That has stopped, since another board is showing.".to_owned(),
            (Some(Reworked::Closed(closed)), _) => {
                let (old, new) = (self.entry.board(), &closed.board);
                changed_cells.extend(old.positions().filter(|&at| old.cell(at) != new.cell(at)));
                if !changed_cells.is_empty() {
                    // A solution that was only pasted would go with the old board.
                    keep(document, self.listed.title_when_kept(), &self.listed.trace);
                    document.keep_version(Occasion::CloseShortcuts);
                    document.set_board(None, new.clone());
                }
                shortcut.clone_from(&closed.shortcut);
                closed.words()
            }
            (Some(Reworked::Shortened(best)), _) | (None, Some(best)) => {
                self.keep_if_shorter(&best, document)
            }
            (None, None) => "That was stopped before it had changed anything.".to_owned(),
        };
        let place = (document.revision(), document.current());
        Some(Report { place, words, changed_cells, shortcut })
    }

    fn keep_if_shorter(&self, best: &Solution, document: &mut Document) -> String {
        let (original, score) = (self.listed.score, Score::of(best.moves()));
        if score.rank(self.measure)[..2] >= original.rank(self.measure)[..2] {
            return format!("No way was found to save {}.", self.measure.plural());
        }
        keep(document, &title_after(&self.listed, &self.entry.level), &best.into());
        format!("Shortened from {original} to {score}. The result is kept with the level.")
    }
}

impl Drop for Reworking {
    fn drop(&mut self) {
        self.cut_short();
    }
}

/// "Mine, shortened" for a stored solution that has a title of its own. Else "Shortened", "Shortened (2)" and so on.
fn title_after(listed: &Listed, level: &Level) -> String {
    let has_title = matches!(listed.owner, Owner::Level(_)) && !listed.title.is_empty();
    let is_shortened = |title: &str| title.to_lowercase().contains("shortened");
    match level.records().filter(|record| is_shortened(record.title)).count() {
        _ if has_title && !is_shortened(&listed.title) => format!("{}, shortened", listed.title),
        0 => "Shortened".to_owned(),
        earlier => format!("Shortened ({})", earlier + 1),
    }
}
