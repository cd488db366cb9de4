//! The commands on the collection's levels and texts, which work in any mode.

use std::sync::Arc;

use super::content::Entry;
use super::{Document, Gesture, arrange};
use crate::editor::analysis::AfterSolving;
use crate::editor::command::Command;
use crate::editor::desk::Outbox;
use crate::editor::stores::Findings;
use crate::level::{Board, SOLVERS_TITLE, Score, counted};
use crate::solver::Outcome;

pub fn change(command: Command, document: &mut Document, outbox: &mut Outbox) {
    use Command as C;
    let current = document.current();
    match command {
        C::ShowLevel(index) => document.show(index),
        C::PreviousLevel => document.show(current - 1),
        C::NextLevel => document.show(current + 1),
        C::AddLevel => {
            let blank = Board::blank(document.board().rows(), document.board().columns());
            arrange::insert(document, Entry::new(blank.into()));
        }
        C::PickLevel(index) => {
            let mut selected = document.selected();
            if document.is_selected(index) {
                selected.retain(|&it| it != index)
            } else {
                selected.push(index)
            }
            document.select(&selected);
        }
        C::PickLevelsUpTo(index) => {
            let last = index.max(current).min(document.entries().len() - 1);
            document.select(&(index.min(current)..=last).collect::<Vec<usize>>());
        }
        C::PickAllLevels => document.select(&(0..document.entries().len()).collect::<Vec<usize>>()),
        C::DuplicateLevel => arrange::duplicate(document),
        C::DeleteLevel => {
            outbox.say(match document.selected_count() {
                1 => format!("Deleted level {}. Undo brings it back.", current + 1),
                count => format!("Deleted {count} levels. Undo brings them back."),
            });
            arrange::delete(document);
        }
        C::MoveLevel { from, to } if from < document.entries().len() => {
            if !document.is_selected(from) {
                document.show(from);
            }
            arrange::shift(document, to);
        }
        C::MoveLevelUp => arrange::shift(document, document.selected()[0] - 1),
        C::MoveLevelDown => {
            arrange::shift(document, document.selected().last().unwrap_or(&current) + 1)
        }
        C::WriteLevelText(field, text) => {
            document.edit_level(Some(Gesture::LevelText(field)), |level| {
                *field.pick([&mut level.title, &mut level.author, &mut level.notes]) = text;
            })
        }
        C::WriteCollectionText(field, text) => {
            document.edit_about(Gesture::CollectionText(field), |about| {
                *field.pick([&mut about.title, &mut about.author, &mut about.notes]) = text;
            })
        }
        _ => {}
    }
}

/// Does what all the levels were solved for, and says what came of it.
pub fn after_sweep(sequel: AfterSolving, document: &mut Document, findings: &Findings) -> String {
    // Levels with a solution by its length; then the unknown, the unsolvable and the drafts.
    let standing = |entry: &Entry| match findings.of(entry.board()) {
        Some(Outcome::Optimal(solution) | Outcome::Solvable { solution, .. }) => {
            (0, solution.count(findings.measure()))
        }
        Some(Outcome::Unknown { .. }) => (1, 0),
        Some(Outcome::Unsolvable) => (2, 0),
        None => (3, 0),
    };
    match sequel {
        AfterSolving::SortByDifficulty => {
            arrange::sort(document, |entry| {
                let solution = findings.of(entry.board()).and_then(Outcome::solution);
                match (findings.difficulty_of(entry.board()), solution) {
                    (Some(difficulty), _) => (0, Some(difficulty), 0),

                    (None, Some(solution)) => (1, None, Score::of(solution.moves()).box_changes),
                    (None, None) => (1 + standing(entry).0, None, 0),
                }
            });
            "Sorted by difficulty. Levels too large to rate follow, by box changes.".to_owned()
        }
        AfterSolving::SortByLength => {
            arrange::sort(document, standing);
            format!(
                "Sorted by {}, with levels that have no known solution last.",
                findings.measure().plural()
            )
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
            format!(
                "Solved {} of {}{}.",
                count(0),
                counted(entries.len(), "level"),
                others.collect::<String>()
            )
        }
    }
}

/// Gives each level the solver's solution, if that beats its records. Says how many gained one.
fn keep_solutions(document: &mut Document, findings: &Findings) -> usize {
    let (mut entries, mut kept, measure) = (document.entries().to_vec(), 0, findings.measure());
    for entry in &mut entries {
        let found = findings.of(entry.board()).and_then(Outcome::solution);
        if let Some(found) = found
            && entry
                .level
                .best_record_by(measure)
                .is_none_or(|record| found.cost_by(measure) < record.cost_by(measure))
        {
            Arc::make_mut(entry).level.add_record(SOLVERS_TITLE, found.to_string());
            kept += 1;
        }
    }
    document.splice(None, 0..entries.len(), entries, document.current());
    kept
}
