//! Levels, regions and moves as text for the clipboard, and back.

use std::sync::Arc;

use super::desk::{Outbox, Request};
use super::document::{Content, Document, Entry};
use super::files::Mending;
use crate::format::{self, Format, Reading, lurd};
use crate::level::{Board, Collection, Level, Move, Region, counted};

pub enum Pasted {
    Region(Board),
    Levels(Reading),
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
            Ok(reading) if reading.bad_levels.is_empty() => Pasted::Levels(reading),
            Err(_) if let Some(moves) = lurd::find_in(text) => Pasted::Moves(moves),
            result => Pasted::Unreadable(Box::new(Mending::new(text, result, None))),
        }
    }
}

/// Copies the current level without its solutions, or else a `position` of it.
pub fn copy_level(
    document: &Document,
    position: Option<&Board>,
    format: Format,
    outbox: &mut Outbox,
) {
    let mut level = Level::from(position.unwrap_or(document.board()).clone());
    level.title.clone_from(&document.level().title);
    level.author = document.about().author_of(document.level()).to_owned();
    if position.is_none() {
        level.notes.clone_from(&document.level().notes);
    }
    match format::write(&Collection::from(vec![level]), format) {
        Ok(written) => {
            outbox.request(Request::Copy(written.text));
            outbox.say(format!(
                "Copied the {} as {format}.",
                position.map_or("level", |_| "position")
            ));
        }
        Err(error) => outbox.say(format!("Cannot copy it as {format}: {error}.")),
    }
}

pub fn copy_moves(moves: &[Move], outbox: &mut Outbox) {
    outbox.request(Request::Copy(moves.iter().map(Move::to_string).collect()));
    outbox.say(format!("Copied {}.", counted(moves.len(), "move")));
}

/// The levels of another collection, each keeping its author in one whose author is `host`.
pub fn as_guests(reading: Reading, host: &str) -> Vec<Arc<Entry>> {
    let Content { about, mut entries } = reading.into();
    for entry in
        entries.iter_mut().filter(|entry| about.author != host && entry.level.author.is_empty())
    {
        Arc::make_mut(entry).level.author.clone_from(&about.author);
    }
    entries
}
