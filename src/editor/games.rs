//! The game that each level is in the middle of, in memory and on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::document::{Entry, LevelId};
use super::mode::Game;
use super::scribe::{Scribe, Topic};
use super::shelf::{Shelf, key_of};
use crate::level::{Board, Puzzle, Symmetry};

const MOST_BYTES: u64 = 128 << 20;
/// A level remembers its games on so many earlier boards, for when an edit is undone.
const MOST_BOARDS: usize = 8;

#[derive(Serialize, Deserialize)]
struct Stored {
    turns: String,
}

pub struct Games {
    /// For each level, the logs of its games with the boards that they started on, the latest last.
    logs: HashMap<LevelId, Vec<(Board, String)>>,
    shelf: Option<Shelf>,
}

impl Games {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { logs: HashMap::new(), shelf: folder.map(|folder| Shelf::new(folder, MOST_BYTES)) }
    }

    /// The level's game on this very board, or else as much of its last game as the board allows.
    pub fn resume(&self, entry: &Entry) -> Game {
        let board = entry.board();
        let logs = self.logs.get(&entry.id).map_or(&[][..], Vec::as_slice);
        let own = logs.iter().find(|(start, _)| start == board).map(|(_, log)| log.clone());
        let stored = || Some(self.shelf.as_ref()?.get::<Stored>(board)?.turns);
        match (own.or_else(stored), logs.last()) {
            (Some(log), _) => Game::from_log(board.clone(), &log, Symmetry::IDENTITY),
            (None, Some((start, log))) => {
                let turn = Symmetry::all().find(|symmetry| symmetry.board(start) == *board);
                Game::from_log(board.clone(), log, turn.unwrap_or(Symmetry::IDENTITY))
            }
            (None, None) => Game::new(board.clone()),
        }
    }

    pub fn keep(&mut self, level: LevelId, game: &Game, scribe: &Scribe) {
        let (start, turns) = (game.start().clone(), game.log());
        let logs = self.logs.entry(level).or_default();
        logs.retain(|(board, _)| *board != start);
        logs.drain(..logs.len().saturating_sub(MOST_BOARDS));
        logs.push((start.clone(), turns.clone()));
        if let Some(shelf) = self.shelf.clone() {
            scribe.write(Topic::Game(key_of(&start)), move || shelf.put(&start, &Stored { turns }));
        }
    }

    /// Carries games over to boards that have been edited since, which is all that the disk knows
    /// a level by.
    pub fn follow(&mut self, entries: &[Arc<Entry>], scribe: &Scribe) {
        for entry in entries {
            let latest = self.logs.get(&entry.id).and_then(|logs| logs.last());
            if latest.is_some_and(|(start, _)| start != entry.board())
                && Puzzle::new(entry.board()).is_ok()
            {
                self.keep(entry.id, &self.resume(entry), scribe);
            }
        }
    }
}
