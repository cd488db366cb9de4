//! The search of the level on show. It starts again when the board or its solutions change.

use std::sync::Arc;

use super::board_search::BoardSearch;
use crate::editor::document::{Document, Entry};
use crate::editor::runtime::{Priority, Scheduler};
use crate::editor::stores::Findings;
use crate::level::{Board, Solution, Symmetry};
use crate::solver::Precedent;

pub struct Verdict {
    pub search: BoardSearch,
    /// The level that `search` was last started for.
    searched: Option<Arc<Entry>>,
    /// The latest board with a solution, which a small edit or a turn often leaves working.
    precedent: Option<Arc<Precedent>>,
}

impl Verdict {
    pub fn new(board: &Board, findings: &Findings, scheduler: &Scheduler) -> Self {
        let mut search =
            BoardSearch::new(board.clone(), findings.measure(), Priority::Verdict, scheduler);
        if let Some(earlier) = findings.of(board) {
            search.resume(earlier.clone());
        }
        Self { search, searched: None, precedent: None }
    }

    /// Hands what the search has found so far to the findings, and what others have found to the search.
    pub fn poll(&mut self, findings: &mut Findings) {
        let search = &mut self.search;
        if let Some(found) =
            findings.of(search.board()).filter(|_| search.measure() == findings.measure())
        {
            search.take_in(found);
        }
        search.poll();
        if let (Some(time), Ok(outcome)) = (search.take_news(), search.outcome()) {
            findings.learn(search.board(), search.measure(), outcome, time);
        }
    }

    pub fn refresh(&mut self, document: &Document, findings: &mut Findings, scheduler: &Scheduler) {
        let entry = Arc::clone(document.entry());
        let before =
            self.searched.replace(Arc::clone(&entry)).filter(|_| !self.search.was_interrupted);
        let is_recounted = self.search.measure() != findings.measure();
        if !is_recounted && before.as_ref().is_some_and(|before| Arc::ptr_eq(before, &entry)) {
            return;
        }
        if is_recounted || entry.board() != self.search.board() {
            self.poll(findings);
            findings.forget_all_but(document.entries());
            if let Some(solution) = self.search.solution().cloned() {
                self.precedent =
                    Some(Arc::new(Precedent { board: self.search.board().clone(), solution }));
            }
            self.search = Self::new(entry.board(), findings, scheduler).search;
        } else if before.is_some_and(|before| has_same_moves(&before, &entry)) {
            return;
        }
        let (earlier, reporter) = (self.precedent.clone(), findings.reporter());
        self.poll(findings);
        self.search.search(self.precedent.clone(), move |board| {
            let turned = |symmetry: Symmetry| {
                let steps =
                    earlier.as_ref()?.solution.directions().map(|step| symmetry.direction(step));
                Solution::replay(board, steps).ok()
            };
            reporter.prior(&entry, Symmetry::all().filter_map(turned))
        });
        self.poll(findings);
    }
}

fn has_same_moves(a: &Entry, b: &Entry) -> bool {
    a.level.records().map(|record| record.moves).eq(b.level.records().map(|record| record.moves))
}
