//! Levels, regions and moves as text for the clipboard, and back.

use std::sync::Arc;

use super::analysis::{Owner, Solutions};
use super::desk::{Outbox, Request};
use super::document::{Content, Document, Entry};
use super::files::Mending;
use crate::format::{self, Format, Reading, lurd};
use crate::level::{Board, Collection, Ending, Level, Move, Region, Score, Trace, counted};

pub enum Pasted {
    Region(Board),
    Levels(Box<Reading>),
    Moves(String),
    Unreadable(Box<Mending>),
}

#[derive(Default)]
pub struct Clipboard {
    /// As text a region may look like nothing at all, so the last one copied is known by its text.
    region: Option<Board>,
}

impl Clipboard {
    pub fn copy_region(&mut self, board: &Board, region: Region, outbox: &mut Outbox) {
        outbox.request(Request::Copy(self.region.insert(board.cropped(region)).to_string()));
        outbox.say("Copied the selection.");
    }

    pub fn interpret(&self, text: &str) -> Pasted {
        if let Some(region) =
            self.region.as_ref().filter(|it| it.to_string().lines().eq(text.lines()))
        {
            return Pasted::Region(region.clone());
        }
        match format::read_text(text) {
            Ok(reading) if reading.bad_levels.is_empty() => Pasted::Levels(reading.into()),
            Err(_) if let Some(moves) = lurd::find_in(text) => Pasted::Moves(moves),
            result => Pasted::Unreadable(Box::new(Mending::new(text, result, None))),
        }
    }
}

/// Copies the selected levels without their solutions, or else a `position` of the current one.
pub fn copy_levels(
    document: &Document,
    position: Option<&Board>,
    format: Format,
    outbox: &mut Outbox,
) {
    let bare = |index: usize| {
        let mut level = document.entries()[index].level.clone();
        level.author = document.about().author_of(&level).to_owned();

        level
    };
    let (levels, what): (Vec<Level>, String) = match (position, document.selected_count()) {
        (Some(board), _) => (
            vec![Level { board: board.clone(), notes: String::new(), ..bare(document.current()) }],
            "the position".to_owned(),
        ),
        (None, 1) => (vec![bare(document.current())], "the level".to_owned()),
        (None, count) => {
            (document.selected().into_iter().map(bare).collect(), format!("{count} levels"))
        }
    };
    let name = format.spec().familiar_name;
    let mut collection = Collection::from(levels);
    collection.remove_solutions(&document.content().boards());
    match format::write(&collection, format) {
        Ok(written) => {
            outbox.request(Request::Copy(written.text));
            outbox.say(format!("Copied {what} in {name}."));
        }
        Err(error) => outbox.refuse(format!("Cannot copy {what} in {name}: {error}.")),
    }
}

pub fn copy_moves(moves: &[Move], outbox: &mut Outbox) {
    outbox.request(Request::Copy(moves.iter().map(Move::to_string).collect()));
    outbox.say(format!("Copied {}.", counted(moves.len(), "move")));
}

/// The levels of another collection, each with its author's name on it.
pub fn as_guests(reading: Reading) -> Vec<Arc<Entry>> {
    let mut guests = Reading::new(reading.format);
    guests.append(reading, None);
    Content::from(guests).entries.iter().map(|entry| Arc::new(entry.duplicate())).collect()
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

/// A record is copied as it is stored, even where it does not replay.
pub fn copy_solution(
    owner: Owner,
    solutions: &Solutions,
    document: &Document,
    outbox: &mut Outbox,
) {
    let Some(listed) = solutions.get(owner) else { return };
    match document.level().records().find(|record| Owner::Level(record.place) == owner) {
        Some(record) if !listed.trace.is_solved() => {
            outbox.request(Request::Copy(record.moves.to_owned()));
            outbox.say("Copied the moves as they are stored.");
        }
        _ => copy_moves(&listed.trace.moves, outbox),
    }
}
