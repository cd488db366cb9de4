//! A document as it was when a write was asked for, so that the writing can go on in the background.

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use crate::bundle::{Lack, Par, Task};
use crate::editor::analysis::{Analysis, Pars};
use crate::editor::document::{Content, Document, Found};
use crate::editor::stores::Reporter;
use crate::format::{Format, ReadOptions};
use crate::level::{Board, Measure, Solution};
use crate::picture::Skin;
use crate::solver::Outcome;
use crate::storage::{self, Consent, Levels, Risks, Source, Stored, disk};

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
    pub pars: Pars,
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
            pars: analysis.pars.clone(),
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

    pub fn task(&self, index: usize) -> Task {
        Task::of(&self.content.entries[index].level)
    }

    /// That of a level, once it has been looked for. Where that proved nothing, a longer search of the
    /// window's own may have done better.
    pub fn par(&self, index: usize) -> Option<Result<Par, Lack>> {
        let task = self.task(index);
        let (par, outcome) = (self.pars.of(&task)?, self.outcome(&task.board));
        let Some(solution) = outcome.as_ref().and_then(Outcome::solution).cloned() else {
            return Some(par);
        };
        let is_shortest =
            self.reporter.measure == Measure::Moves && outcome.is_some_and(|it| it.is_proved());
        Some(match par {
            Ok(par) if !par.is_shortest && (is_shortest || solution.len() < par.solution.len()) => {
                Ok(Par { solution, is_shortest, ..par })
            }
            Err(Lack::Unknown) => Ok(Par { solution, is_shortest, difficulty: None }),
            par => par,
        })
    }
}

pub struct PendingWrite {
    pub path: PathBuf,
    pub consent: Consent,
    pub snapshot: Snapshot,
    /// The one that the window shows.
    pub skin: Option<Arc<Skin>>,
}

impl PendingWrite {
    pub fn write(&self, content: storage::Content<'_>) -> WriteResult {
        self.skin.iter().try_for_each(|it| Skin::guard(&it.path, &self.path))?;
        let options = &ReadOptions::default();
        let request = storage::Request { path: &self.path, content, inputs: &[], options };
        match storage::write(request, &self.consent) {
            Err(storage::Error::Risky(risks)) => Ok(Err(risks)),
            result => Ok(Ok(result?)),
        }
    }

    /// Writes files into the folder at its path. `source` is the file that the document came from.
    pub fn write_folder(
        &self,
        names: &[String],
        files: &[Vec<u8>],
        source: Option<&Source>,
    ) -> WriteResult {
        for path in names.iter().map(|name| self.path.join(name)).filter(|it| it.exists()) {
            let guarded = self.skin.iter().try_for_each(|it| Skin::guard(&it.path, &path));
            guarded.map_err(|error| format!("{}: {error}", disk::file_name(&path)))?;
            if source.is_some_and(|it| disk::is_same_file(&it.path, &path)) {
                return Err(format!("{} is the file that is open", disk::file_name(&path)).into());
            }
        }
        match storage::write_folder(&self.path, (names, files), &self.consent, || ()) {
            Err(storage::Error::Risky(risks)) => Ok(Err(risks)),
            result => Ok(Ok(result.map(|()| Stored::default())?)),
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
