//! The game that each level is in the middle of, in memory and on disk.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::bounded_store::{BoundedStore, key_of};
use crate::editor::document::{Document, Entry, LevelId};
use crate::editor::game::Playthrough;
use crate::editor::runtime::{DelayedWriter, Topic};
use crate::level::{Board, Symmetry};
use crate::solver::grid::Way;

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
    /// Each with the board that it was played on, the latest last.
    games: Vec<(Board, String)>,
}

/// The games forwards, or those backwards, in one document.
pub struct Games {
    levels: HashMap<LevelId, Logs>,
    file: String,
    store: Option<BoundedStore>,
    writer: DelayedWriter,
    way: Way,
}

impl Games {
    pub fn new(way: Way, data_folder: Option<&Path>, writer: &DelayedWriter) -> Self {
        let name = if way == Way::Push { "games" } else { "games-backwards" };
        let store = data_folder.map(|folder| BoundedStore::new(folder.join(name), MAX_BYTES));
        Self { levels: HashMap::new(), file: String::new(), store, writer: writer.clone(), way }
    }

    fn place(&self, document: &Document, index: usize) -> LevelPlace {
        let (before, rest) = document.entries().split_at(index);
        let twins = before.iter().filter(|entry| entry.board() == rest[0].board());
        LevelPlace { file: self.file.clone(), twins_before: twins.count() }
    }

    /// The current level's game, and whether an edit has cut it short.
    pub fn resume(&mut self, document: &Document) -> Option<(Playthrough, bool)> {
        let place = self.place(document, document.current());
        let ((game, is_cut), level) = (self.find(document.entry(), &place)?, document.entry().id);
        self.levels.entry(level).or_default().place = place;
        // The next edit then starts from this board, which may be a turned one.
        if !is_cut && game.moves_at_stake() > 0 {
            self.keep(level, &game);
        }
        Some((game, is_cut))
    }

    /// Its game on this very board, or else as much of its last game as the board allows.
    fn find(&self, entry: &Entry, place: &LevelPlace) -> Option<(Playthrough, bool)> {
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
            (None, Some((start, log))) => {
                let turn = Symmetry::all().find(|symmetry| symmetry.board(start) == *board);
                let game = Playthrough::from_log(
                    self.way,
                    board,
                    log,
                    turn.unwrap_or(Symmetry::IDENTITY),
                )?;
                let whole = Playthrough::from_log(self.way, start, log, Symmetry::IDENTITY)?;
                let is_cut = game.moves_at_stake() < whole.moves_at_stake();
                Some((game, is_cut))
            }
            (log, _) => Some((
                Playthrough::from_log(
                    self.way,
                    board,
                    &log.unwrap_or_default(),
                    Symmetry::IDENTITY,
                )?,
                false,
            )),
        }
    }

    pub fn keep(&mut self, level: LevelId, game: &Playthrough) {
        let (start, log) = (game.level().clone(), game.log());
        let Logs { place, games } = self.levels.entry(level).or_default();
        games.retain(|(board, _)| *board != start);
        games.drain(..games.len().saturating_sub(MAX_BOARDS));
        games.push((start.clone(), log.clone()));
        let (Some(store), place) = (self.store.clone(), place.clone()) else { return };
        self.writer.write(Topic::Game(key_of(&(self.way as u8, &start, &place))), move || {
            let Stored { mut games } = store.get(&start).unwrap_or_default();
            games.retain(|(other, _)| *other != place);
            games.drain(..games.len().saturating_sub(MAX_PLACES));
            games.push((place, log));
            store.put(&start, &Stored { games })
        });
    }

    /// A level's games, each with the board that it was played on.
    pub fn logs_of(&mut self, level: LevelId) -> &mut Vec<(Board, String)> {
        &mut self.levels.entry(level).or_default().games
    }

    /// Stores games anew whose levels have been edited or moved, or whose `file` is now another.
    pub fn store_changed(&mut self, document: &Document, file: Option<&Path>) {
        self.file = file.map(|file| file.display().to_string()).unwrap_or_default();
        for (index, entry) in document.entries().iter().enumerate() {
            let Some(logs) = self.levels.get(&entry.id) else { continue };
            let Some((start, _)) = logs.games.last() else { continue };
            let place = self.place(document, index);
            if (start != entry.board() || logs.place != place)
                && let Some((game, _)) = self.find(entry, &place)
            {
                self.levels.entry(entry.id).or_default().place = place;
                self.keep(entry.id, &game);
            }
        }
    }
}
