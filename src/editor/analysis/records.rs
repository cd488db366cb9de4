//! The commands on one of the listed solutions.

use super::solutions::{self, Owner, Solutions};
use crate::editor::clipboard;
use crate::editor::command::Command;
use crate::editor::desk::{Outbox, Request};
use crate::editor::document::Document;
use crate::level::{Ending, Score, Trace};

/// A record is copied as it is stored, even where it does not replay.
pub fn copy(owner: Owner, solutions: &Solutions, document: &Document, outbox: &mut Outbox) {
    let Some(listed) = solutions.get(owner) else { return };
    match document.level().records().find(|record| Owner::Level(record.place) == owner) {
        Some(record) if !listed.trace.is_solved() => {
            outbox.request(Request::Copy(record.moves.to_owned()));
            outbox.say("Copied the moves as they are stored.");
        }
        _ => clipboard::copy_moves(&listed.trace.moves, outbox),
    }
}

pub fn change(
    command: Command,
    solutions: &Solutions,
    document: &mut Document,
    outbox: &mut Outbox,
) {
    match command {
        Command::KeepSolution(owner) if let Some(listed) = solutions.get(owner) => {
            solutions::keep(document, listed.title_when_kept(), &listed.trace);
            outbox.say("It is kept with the level.");
        }
        Command::RenameSolution(place, title) => {
            document.edit_level(None, |level| level.rename_record(place, title))
        }
        Command::DeleteSolution(place) => {
            document.edit_level(None, |level| level.remove_record(place));
            outbox.say("Deleted it. Undo brings it back.");
        }
        _ => {}
    }
}

pub fn words_on_pasted(trace: &Trace, is_kept: bool) -> String {
    let score = Score::of(&trace.moves);
    let fault = match &trace.ending {
        Ending::Solved if is_kept => {
            return format!("The pasted solution, {score}, is kept with the level.");
        }
        Ending::Solved => {
            return format!(
                "The pasted solution, {score}, is no new best. Keep, in Solutions, stores it."
            );
        }
        Ending::Unfinished => "they end before it is won".to_owned(),
        Ending::Blocked => format!("move {} is blocked", score.moves + 1),
        Ending::Backwards => "they pull boxes".to_owned(),
        Ending::Unreadable(fault) => fault.to_string(),
    };
    format!("The pasted moves do not solve this level: {fault}.")
}
