//! A document as it was when a write was asked for, so that the writing can go on in the background.

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use crate::editor::analysis::Analysis;
use crate::editor::document::{Content, Document, Found};
use crate::editor::stores::Reporter;
use crate::format::{Format, ReadOptions};
use crate::level::{Board, Solution};
use crate::solver::Outcome;
use crate::storage::{self, Consent, Levels, Risks, Source, Stored};

/// Where writing would lose something, nothing is written and the risks are given.
pub type WriteResult = Result<Result<Stored, Risks>, Box<dyn Error + Send + Sync>>;

/// All that a write or a preview needs of a document.
pub struct Snapshot {
    pub content: Content,
    /// The indices of the levels that are selected in the list.
    pub selected: Vec<usize>,
    /// The index of the level on show, and the solution that is chosen for it.
    pub current: usize,
    pub solution: Option<Arc<Solution>>,
    pub found: HashMap<Board, Outcome>,
    pub reporter: Reporter,
}

impl Snapshot {
    pub fn of(document: &Document, analysis: &Analysis) -> Self {
        let found = document.entries().iter().filter_map(|entry| {
            Some((entry.board().clone(), analysis.findings.of(entry.board())?.clone()))
        });
        Self {
            content: document.content().clone(),
            selected: document.selected(),
            current: document.current(),
            solution: analysis.solutions.shown_solution().cloned(),
            found: found.collect(),
            reporter: analysis.findings.reporter(),
        }
    }

    /// What the solver has found out about a board, now or in an earlier run.
    pub fn outcome(&self, board: &Board) -> Option<Outcome> {
        let found = self.found.get(board).cloned();
        let is_settled = |it: &Outcome| it.is_proved() || it.solution().is_some();
        found.clone().filter(is_settled).or_else(|| self.reporter.recall(board)).or(found)
    }

    pub fn solvers_solution(&self, board: &Board) -> Option<Solution> {
        self.outcome(board)?.solution().cloned()
    }
}

pub struct PendingWrite {
    pub path: PathBuf,
    pub consent: Consent,
    pub snapshot: Snapshot,
}

impl PendingWrite {
    pub fn write(&self, content: storage::Content<'_>) -> WriteResult {
        let options = &ReadOptions::default();
        let request = storage::Request { path: &self.path, content, inputs: &[], options };
        match storage::write(request, &self.consent) {
            Err(storage::Error::Risky(risks)) => Ok(Err(risks)),
            result => Ok(Ok(result?)),
        }
    }

    /// `source` is the file that the document came from.
    pub fn save(&self, format: Format, source: Option<&Source>) -> WriteResult {
        let original = source.and_then(|source| source.original(&self.path, format));
        // Only RON can mark a solution as the solver's, and so replace it later.
        let found: Found<'_> = &|board| self.snapshot.solvers_solution(board);
        let (collection, marked) = self
            .snapshot
            .content
            .to_write(original.as_ref(), (format == Format::Ron).then_some(found));
        let levels = Levels { collection: &collection, solvers_answers: &marked, format };
        self.write(storage::Content::Document(levels, source, original.as_ref()))
    }
}
