//! What follows when every level of the pack has been solved: a report, sorting, or keeping the solutions.

use std::sync::Arc;

use super::needs::Need;
use crate::editor::document::{Document, Entry, arrange};
use crate::editor::stores::Findings;
use crate::level::{SOLVERS_TITLE, counted};
use crate::solver::Outcome;

/// What all the levels are being solved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSolving {
    Report,
    SortByLength,
    SortByDifficulty,
    KeepSolutions,
}

impl AfterSolving {
    /// What has to be supplied first, each in a pass over all levels.
    pub fn needs(self) -> &'static [Need] {
        match self {
            Self::Report => &[Need::Verdict, Need::Proof],
            Self::SortByDifficulty => &[Need::Verdict, Need::Rating],
            Self::SortByLength | Self::KeepSolutions => &[Need::Verdict],
        }
    }
}

/// Does what all the levels were solved for, and says what came of it.
pub fn conclude(purpose: AfterSolving, document: &mut Document, findings: &Findings) -> String {
    // Levels with a solution by its length; then the unknown, the unsolvable and the drafts.
    let standing = |entry: &Entry| match findings.of(entry.board()) {
        Some(Outcome::Optimal(solution) | Outcome::Solvable { solution, .. }) => {
            (0, solution.count(findings.measure()))
        }
        Some(Outcome::Unknown { .. }) => (1, 0),
        Some(Outcome::Unsolvable) => (2, 0),
        None => (3, 0),
    };
    match purpose {
        AfterSolving::SortByDifficulty => {
            arrange::sort(document, |entry| match findings.difficulty_of(entry.board()) {
                Some(difficulty) => (0, Some(difficulty)),
                None => (1 + standing(entry).0, None),
            });
            "Sorted by difficulty, with levels that have no known solution last.".to_owned()
        }
        AfterSolving::SortByLength => {
            arrange::sort(document, standing);
            let measure = findings.measure().plural();
            format!("Sorted by {measure}, with levels that have no known solution last.")
        }
        AfterSolving::KeepSolutions => match keep_solutions(document, findings) {
            0 => "No level lacks a solution that the solver knows.".to_owned(),
            kept => format!("Kept the solver's solution with {}.", counted(kept, "level")),
        },
        AfterSolving::Report => {
            let entries = document.entries();
            let count = |kind: u8| entries.iter().filter(|entry| standing(entry).0 == kind).count();
            let others = [
                (count(2), "unsolvable"),
                (count(1), "with no answer yet"),
                (count(3), "unfinished"),
            ];
            let others = others
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("; {count} {what}"));
            let levels = counted(entries.len(), "level");
            format!("Solved {} of {levels}{}.", count(0), others.collect::<String>())
        }
    }
}

/// Gives each level the solver's solution, if that beats its records. Says how many gained one.
fn keep_solutions(document: &mut Document, findings: &Findings) -> usize {
    let (mut entries, mut kept, measure) = (document.entries().to_vec(), 0, findings.measure());
    for entry in &mut entries {
        let record = || entry.level.best_record_by(measure).map(|it| it.cost_by(measure));
        if let Some(found) = findings.solution_of(entry.board())
            && record().is_none_or(|record| found.cost_by(measure) < record)
        {
            Arc::make_mut(entry).level.add_record(SOLVERS_TITLE, found.to_string());
            kept += 1;
        }
    }
    document.splice(None, 0..entries.len(), entries, document.current());
    kept
}
