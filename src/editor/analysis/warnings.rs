//! What is amiss in each level, and where an edit has opened the one that is showing.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use crate::editor::document::{Document, Entry, LevelId, Revision};
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::insight::{Linter, Shape, is_closed, is_mostly_closed, leaks, open_wall, own_warnings};
use crate::level::{Board, Position};

/// What is worked out for a level by itself, and kept until it changes.
struct Checked {
    entry: Arc<Entry>,
    shape: Option<Shape>,
    warnings: Vec<String>,
    /// The warning of an open wall, and whether the level looks as if it is meant to be closed.
    open_wall: Option<(String, bool)>,
}

/// What one pass hands to the next.
#[derive(Default)]
struct Memory {
    checked: HashMap<LevelId, Checked>,
    /// The level that was showing, with the last of its boards that had a closed wall.
    closed: Option<(LevelId, Board)>,
}

#[derive(Default)]
struct Report {
    warnings: HashMap<LevelId, Vec<String>>,
    leaks: Option<(LevelId, Vec<Position>)>,
}

/// An edit does not cancel a pass, so that even constant drawing leaves it time to finish.
#[derive(Default)]
pub struct Warnings {
    memory: Memory,
    report: Report,
    pass: Derived<(Revision, usize), Option<(Memory, Report)>>,
    /// The level on show, as it was when it came on show.
    first_seen: Option<Arc<Entry>>,
}

impl Warnings {
    pub fn of(&self, entry: &Entry) -> &[String] {
        self.report.warnings.get(&entry.id).map_or(&[], Vec::as_slice)
    }

    pub fn leaks(&self, entry: &Entry) -> &[Position] {
        self.report.leaks.as_ref().filter(|(level, _)| *level == entry.id).map_or(&[], |it| &it.1)
    }

    pub fn refresh(&mut self, document: &Document, scheduler: &Scheduler) {
        self.first_seen.take_if(|first| first.id != document.entry().id);
        let first_seen =
            Arc::clone(self.first_seen.get_or_insert_with(|| Arc::clone(document.entry())));
        self.pass.wait(Duration::ZERO);
        if let Some(result) = self.pass.value.take() {
            (self.memory, self.report) = result;
        }
        let now = Some((document.revision(), document.current()));
        if !self.pass.is_running() && self.pass.follow(now) {
            let (mut memory, entries) =
                (std::mem::take(&mut self.memory), document.entries().to_vec());
            let shown = Arc::clone(document.entry());
            self.pass.start(scheduler, Priority::Light, move |_, run| {
                let leaks = memory.leaks(&first_seen, &shown);
                let leaking = leaks.as_ref().filter(|(_, cells)| !cells.is_empty()).map(|it| it.0);
                let report = Report { warnings: memory.warnings(&entries, leaking), leaks };
                run.set(Some((memory, report)));
            });
        }
    }
}

impl Memory {
    /// The wall of the `leaking` level was closed before an edit.
    fn warnings(
        &mut self,
        entries: &[Arc<Entry>],
        leaking: Option<LevelId>,
    ) -> HashMap<LevelId, Vec<String>> {
        let (mut earlier, mut linter) = (std::mem::take(&mut self.checked), Linter::default());
        let mut warnings = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let checked = earlier
                .remove(&entry.id)
                .filter(|it| Arc::ptr_eq(&it.entry, entry))
                .unwrap_or_else(|| Checked {
                    entry: Arc::clone(entry),
                    shape: Shape::of_puzzle(entry.board()),
                    warnings: own_warnings(&entry.level),
                    open_wall: open_wall(entry.board())
                        .map(|it| (it, is_mostly_closed(entry.board()))),
                });
            let repeat = checked.shape.clone().and_then(|shape| linter.repeat(index + 1, shape));
            let gap = checked.open_wall.clone().filter(|it| it.1 || leaking == Some(entry.id));
            let gap = gap.map(|(warning, _)| warning);
            let all: Vec<String> =
                gap.into_iter().chain(checked.warnings.clone()).chain(repeat).collect();
            warnings.extend((!all.is_empty()).then_some((entry.id, all)));
            self.checked.insert(entry.id, checked);
        }
        warnings
    }

    fn leaks(&mut self, first_seen: &Entry, shown: &Entry) -> Option<(LevelId, Vec<Position>)> {
        self.closed.take_if(|(level, _)| *level != shown.id);
        let is_new = self.closed.is_none();
        let mut boards = [shown.board()].into_iter().chain(is_new.then_some(first_seen.board()));
        if let Some(board) = boards.find(|board| is_closed(board)) {
            self.closed = Some((shown.id, board.clone()));
        }
        Some((shown.id, leaks(&self.closed.as_ref()?.1, shown.board())))
    }
}
