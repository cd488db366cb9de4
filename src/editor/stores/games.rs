//! The game that each level is in the middle of, in memory and on disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::bounded_store::{BoundedStore, key_of};
use crate::editor::document::{Document, Entry, LevelId};
use crate::editor::game::Playthrough;
use crate::editor::runtime::{DelayedWriter, Topic};
use crate::level::{Board, Puzzle, Symmetry};

const MAX_BYTES: u64 = 128 << 20;
/// A level remembers its games on so many earlier boards, for when an edit is undone.
const MAX_BOARDS: usize = 8;
/// So many levels that have one board can each have their own game on disk.
const MAX_PLACES: usize = 32;

/// Tells apart, from one start of the app to the next, levels that have the same board.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct LevelPlace {
    file: String,
    /// How many levels before it in that file have the same board.
    twins_before: usize,
}

/// The games on one board, the latest last.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    games: Vec<(LevelPlace, String)>,
}

#[derive(Default)]
struct Logs {
    place: LevelPlace,
    /// Each with the board that it started on, the latest last.
    games: Vec<(Board, String)>,
}

pub struct Games {
    levels: HashMap<LevelId, Logs>,
    file: String,
    store: Option<BoundedStore>,
}

impl Games {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let store = folder.map(|folder| BoundedStore::new(folder, MAX_BYTES));
        Self { levels: HashMap::new(), file: String::new(), store }
    }

    /// Notes which file the open document belongs to.
    pub fn move_to(&mut self, file: Option<&Path>) {
        self.file = file.map(|file| file.display().to_string()).unwrap_or_default();
    }

    fn place(&self, document: &Document, index: usize) -> LevelPlace {
        let (before, rest) = document.entries().split_at(index);
        let twins = before.iter().filter(|entry| entry.board() == rest[0].board());
        LevelPlace { file: self.file.clone(), twins_before: twins.count() }
    }

    /// The current level's game, and whether an edit has cut it short.
    pub fn resume(&mut self, document: &Document) -> (Playthrough, bool) {
        let place = self.place(document, document.current());
        let resumed = self.find(document.entry(), &place);
        self.levels.entry(document.entry().id).or_default().place = place;
        resumed
    }

    /// Its game on this very board, or else as much of its last game as the board allows.
    fn find(&self, entry: &Entry, place: &LevelPlace) -> (Playthrough, bool) {
        let board = entry.board();
        let logs = self.levels.get(&entry.id).map_or(&[][..], |logs| &logs.games);
        let own = logs.iter().find(|(start, _)| start == board).map(|(_, log)| log.clone());
        // A file that was moved or renamed goes on with the games of its old name.
        let stored = || {
            let games = self.store.as_ref()?.get::<Stored>(board)?.games.into_iter();
            let alike = games.filter(|(other, _)| other.twins_before == place.twins_before);
            alike.max_by_key(|(other, _)| other == place).map(|(_, log)| log)
        };
        match (own.or_else(stored), logs.last()) {
            (Some(log), _) => {
                (Playthrough::from_log(board.clone(), &log, Symmetry::IDENTITY), false)
            }
            (None, Some((start, log))) => {
                let turn = Symmetry::all().find(|symmetry| symmetry.board(start) == *board);
                let game =
                    Playthrough::from_log(board.clone(), log, turn.unwrap_or(Symmetry::IDENTITY));
                let whole = Playthrough::from_log(start.clone(), log, Symmetry::IDENTITY);
                let is_cut = game.moves().len() < whole.moves().len() && !whole.is_won();
                (game, is_cut)
            }
            (None, None) => (Playthrough::new(board.clone()), false),
        }
    }

    pub fn keep(&mut self, level: LevelId, game: &Playthrough, writer: &DelayedWriter) {
        let (start, log) = (game.start().clone(), game.log());
        let Logs { place, games } = self.levels.entry(level).or_default();
        games.retain(|(board, _)| *board != start);
        games.drain(..games.len().saturating_sub(MAX_BOARDS));
        games.push((start.clone(), log.clone()));
        let (Some(store), place) = (self.store.clone(), place.clone()) else { return };
        writer.write(Topic::Game(key_of(&(&start, &place))), move || {
            let Stored { mut games } = store.get(&start).unwrap_or_default();
            games.retain(|(other, _)| *other != place);
            games.drain(..games.len().saturating_sub(MAX_PLACES));
            games.push((place, log));
            store.put(&start, &Stored { games })
        });
    }

    /// Stores games anew whose levels have been edited, moved, or saved under another name.
    pub fn follow(&mut self, document: &Document, writer: &DelayedWriter) {
        for (index, entry) in document.entries().iter().enumerate() {
            let Some(logs) = self.levels.get(&entry.id) else { continue };
            let Some((start, _)) = logs.games.last() else { continue };
            let place = self.place(document, index);
            if (start != entry.board() || logs.place != place) && Puzzle::new(entry.board()).is_ok()
            {
                let (game, _) = self.find(entry, &place);
                self.levels.entry(entry.id).or_default().place = place;
                self.keep(entry.id, &game, writer);
            }
        }
    }
}
