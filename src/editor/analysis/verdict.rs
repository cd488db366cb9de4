//! Keeping the analysis on the level that is showing, and the findings up with the analysis.

use std::sync::Arc;

use super::board_search::BoardSearch;
use crate::editor::desk::Desk;
use crate::editor::document::{Document, Entry};
use crate::level::{Solution, Symmetry};
use crate::solver::Precedent;

pub struct Verdict {
    analysis: BoardSearch,
    /// The level that `analysis` was last started for.
    analysed: Option<Arc<Entry>>,
    /// The latest board with a solution, which a small edit or a turn often leaves working.
    precedent: Option<Arc<Precedent>>,
}

impl Verdict {
    pub fn new(document: &Document, desk: &Desk) -> Self {
        Self { analysis: analysis_of(document, desk), analysed: None, precedent: None }
    }

    pub fn search(&self) -> &BoardSearch {
        &self.analysis
    }

    pub fn search_mut(&mut self) -> &mut BoardSearch {
        &mut self.analysis
    }

    /// Hands what the search has found so far to the findings, and what others have found to the search.
    pub fn poll(&mut self, desk: &mut Desk) {
        let is_comparable = self.analysis.measure() == desk.findings.measure();
        if let Some(found) = desk.findings.of(self.analysis.board()).filter(|_| is_comparable) {
            self.analysis.take_in(found);
        }
        self.analysis.poll();
        if let Some(time) = self.analysis.take_news()
            && let Ok(outcome) = self.analysis.outcome()
        {
            desk.findings.learn(
                self.analysis.board(),
                self.analysis.measure(),
                outcome,
                time,
                &desk.writer,
            );
        }
    }

    /// Starts a search if the board or its solutions have changed.
    pub fn follow(&mut self, document: &Document, desk: &mut Desk) {
        let entry = Arc::clone(document.entry());
        let before = self.analysed.replace(Arc::clone(&entry));
        let is_recounted = self.analysis.measure() != desk.findings.measure();
        if !is_recounted && before.as_ref().is_some_and(|before| Arc::ptr_eq(before, &entry)) {
            return;
        }
        if is_recounted || entry.board() != self.analysis.board() {
            self.poll(desk);
            desk.findings.forget_all_but(document.entries());
            let old = std::mem::replace(&mut self.analysis, analysis_of(document, desk));
            let latest = old
                .solution()
                .map(|it| Precedent { board: old.board().clone(), solution: it.clone() });
            self.precedent = latest.map(Arc::new).or(self.precedent.take());
        } else if before.is_some_and(|before| has_same_moves(&before, &entry)) {
            return;
        }
        let (earlier, reporter) = (self.precedent.clone(), desk.findings.reporter());
        self.poll(desk);
        self.analysis.search(self.precedent.clone(), move |board| {
            let turned = |symmetry: Symmetry| {
                let steps =
                    earlier.as_ref()?.solution.directions().map(|step| symmetry.direction(step));
                Solution::replay(board, steps).ok()
            };
            reporter.prior(&entry, Symmetry::all().filter_map(turned))
        });
        self.poll(desk);
    }
}

fn analysis_of(document: &Document, desk: &Desk) -> BoardSearch {
    let board = document.board();
    let mut analysis =
        BoardSearch::new(board.clone(), desk.counting(desk.budget), &desk.runner).thorough();
    if let Some(earlier) = desk.findings.of(board) {
        analysis.resume(earlier.clone());
    }
    analysis
}

fn has_same_moves(a: &Entry, b: &Entry) -> bool {
    a.level.records().map(|record| record.moves).eq(b.level.records().map(|record| record.moves))
}
