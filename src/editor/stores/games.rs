//! The game that each level is in the middle of, in memory and on disk.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{WorkStore, key_of};
use crate::editor::document::{Document, LevelId};
use crate::editor::game::Playthrough;
use crate::editor::runtime::{DelayedWriter, Scheduler, Topic};
use crate::level::{Board, Refit, Symmetry};
use crate::solver::grid::Way;

/// A level remembers its games on so many earlier boards, for when an edit is undone.
const MAX_BOARDS: usize = 8;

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
    /// The boards of those that have been carried over an edit whole. They serve undo, until play goes on.
    carried: Vec<Board>,
    /// Whether the latest has been carried to its board, and is not on disk for it.
    is_unstored: bool,
}

impl Logs {
    fn add(&mut self, start: &Board, log: String) {
        self.games.retain(|(board, _)| board != start);
        self.games.drain(..self.games.len().saturating_sub(MAX_BOARDS));
        self.carried.retain(|carried| self.games.iter().any(|(board, _)| board == carried));
        self.games.push((start.clone(), log));
    }
}

/// The games in one document, forwards and backwards.
pub struct Games {
    levels: HashMap<(LevelId, Way), Logs>,
    file: String,
    /// One for pushing and one for pulling, or none if the app has no folder.
    stores: Vec<WorkStore>,
    writer: DelayedWriter,
}

impl Games {
    pub fn new(data_folder: Option<&Path>, writer: &DelayedWriter, scheduler: &Scheduler) -> Self {
        let store = |name: &str| Some(WorkStore::new(data_folder?.join(name), "games", scheduler));
        let stores = ["games", "games-backwards"].into_iter().filter_map(store).collect();
        Self { levels: HashMap::new(), file: String::new(), stores, writer: writer.clone() }
    }

    pub fn stores(&self) -> &[WorkStore] {
        &self.stores
    }

    /// Drops from memory the games of the levels that have one on this board, or else all.
    pub fn forget(&mut self, board: Option<&Board>) {
        let is_on = |logs: &Logs, board: &Board| logs.games.iter().any(|(start, _)| start == board);
        self.levels.retain(|_, logs| board.is_some_and(|board| !is_on(logs, board)));
    }

    fn place(&self, document: &Document, index: usize) -> LevelPlace {
        let (before, rest) = document.entries().split_at(index);
        let twins = before.iter().filter(|entry| entry.board() == rest[0].board());
        LevelPlace { file: self.file.clone(), twins_before: twins.count() }
    }

    /// The current level's game, and whether an edit has cut it short.
    pub fn resume(&mut self, way: Way, document: &Document) -> Option<(Playthrough, bool)> {
        let (index, level) = (document.current(), document.entry().id);
        let (game, is_cut) = self.find(way, document, index)?;
        self.levels.entry((level, way)).or_default().place = self.place(document, index);
        // The next edit then starts from this board, which may be a turned one.
        if !is_cut && game.moves_at_stake() > 0 {
            self.keep(level, &game);
        }
        Some((game, is_cut))
    }

    /// The log of a level's game on this very board, or else of its last game, with that game's board.
    pub fn log_of(&self, way: Way, document: &Document, index: usize) -> Option<(Board, String)> {
        let entry = &document.entries()[index];
        let logs = self.levels.get(&(entry.id, way)).map_or(&[][..], |logs| &logs.games);
        // A file that was moved or renamed goes on with the games of its old name.
        let stored = || {
            let games = self.stores.get(way as usize)?.get::<Stored>(entry.board())?.games;
            let place = self.place(document, index);
            let alike = games.into_iter().filter(|(it, _)| it.twins_before == place.twins_before);
            alike.max_by_key(|(it, _)| *it == place).map(|(_, log)| (entry.board().clone(), log))
        };
        let own = logs.iter().find(|(start, _)| start == entry.board());
        own.or(logs.last()).cloned().or_else(stored)
    }

    /// As much of that game as the board allows, and whether that is less than all.
    fn find(&self, way: Way, document: &Document, index: usize) -> Option<(Playthrough, bool)> {
        let board = document.entries()[index].board();
        let (start, log) =
            &self.log_of(way, document, index).unwrap_or((board.clone(), String::new()));
        let whole = Playthrough::from_log(way, start, log, Symmetry::IDENTITY)?;
        if start == board {
            return Some((whole, false));
        }
        let turn = Symmetry::all().find(|symmetry| symmetry.board(start) == *board);
        let mut game = Playthrough::from_log(way, board, log, turn.unwrap_or(Symmetry::IDENTITY))?;
        let has_pushed = way == Way::Push && whole.pushes() > 0;
        let refit = || Refit::between(start, board).moves(whole.moves(), 0);
        let Some((moves, _)) = (has_pushed && turn.is_none()).then(refit).flatten() else {
            let is_cut = game.moves_at_stake() < whole.moves_at_stake();
            return Some((game, is_cut));
        };
        if moves != game.moves() {
            game.take_over(&moves, moves.len());
        }
        Some((game, false))
    }

    /// Takes the current level's game over an edit, unless that would cut it short. One edit at a
    /// time can be told from the boards, where several in a row could not.
    pub fn follow_edit(&mut self, document: &Document) {
        let (key, index) = ((document.entry().id, Way::Push), document.current());
        let Some((start, _)) = self.levels.get(&key).and_then(|logs| logs.games.last()).cloned()
        else {
            return;
        };
        if start != *document.board()
            && let Some((game, false)) = self.find(Way::Push, document, index)
            && !game.moves().is_empty()
        {
            let logs = self.levels.entry(key).or_default();
            logs.carried.push(start);
            logs.add(game.level(), game.log());
            logs.is_unstored = true;
        }
    }

    /// Takes up the current level's game from an earlier run, so that it can follow edits too.
    pub fn load(&mut self, document: &Document) {
        let (key, index) = ((document.entry().id, Way::Push), document.current());
        if !self.levels.contains_key(&key)
            && let Some(log) = self.log_of(Way::Push, document, index)
        {
            let logs =
                Logs { place: self.place(document, index), games: vec![log], ..Logs::default() };
            self.levels.insert(key, logs);
        }
    }

    pub fn keep(&mut self, level: LevelId, game: &Playthrough) {
        let (way, start, log) = (game.way, game.level().clone(), game.log());
        let logs = self.levels.entry((level, way)).or_default();
        if logs.games.last().is_some_and(|(board, last)| *board == start && *last != log) {
            let outdated = std::mem::take(&mut logs.carried);
            logs.games.retain(|(board, _)| !outdated.contains(board));
        }
        logs.add(&start, log.clone());
        logs.is_unstored = false;
        let Some(store) = self.stores.get(way as usize).cloned() else { return };
        let place = logs.place.clone();
        self.writer.write(Topic::Game(key_of(&(way, &start, &place))), move || {
            store.change(&start, |Stored { games }| {
                games.retain(|(other, _)| *other != place);
                games.push((place, log));
            })
        });
    }

    /// Gives a new level the game that [`Self::log_of`] gave for another.
    pub fn adopt(&mut self, level: LevelId, way: Way, log: (Board, String)) {
        self.levels.entry((level, way)).or_default().games.push(log);
    }

    /// Stores games anew whose levels have been edited or moved, or whose `file` is now another.
    pub fn store_changed(&mut self, document: &Document, file: Option<&Path>) {
        self.file = file.map(|file| file.display().to_string()).unwrap_or_default();
        let entries = document.entries().iter().enumerate();
        for ((index, entry), way) in entries.flat_map(|it| Way::BOTH.map(|way| (it, way))) {
            let Some(logs) = self.levels.get(&(entry.id, way)) else { continue };
            let Some((start, _)) = logs.games.last() else { continue };
            let place = self.place(document, index);
            if (start != entry.board() || logs.place != place || logs.is_unstored)
                && let Some((game, _)) = self.find(way, document, index)
            {
                self.levels.entry((entry.id, way)).or_default().place = place;
                self.keep(entry.id, &game);
            }
        }
    }
}
