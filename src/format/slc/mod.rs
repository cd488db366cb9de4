//! The XML of `.slc` files.

mod entities;
mod nodes;
mod patch;
mod read;
mod write;

pub use nodes::comments;
pub use patch::Dialect;
pub use read::read;
use serde::{Deserialize, Serialize};
pub use write::write;

use super::native::GameRecord;
use crate::level::{Board, Data, Level, SavedGame};

/// The target of the processing instruction that holds `Extras`. Other programs pass it over.
const INSTRUCTION: &str = "boxwright";

pub fn is_slc(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with("<?xml") || (start.starts_with('<') && start.contains("<SokobanLevels"))
}

/// What SLC has no element for, or cannot hold exactly, as RON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Extras {
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    /// The level has no title, and its `Id` is only there because other programs need one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    untitled: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    /// The notes are empty, though elements that we do not know would be read as notes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_notes: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    private_notes: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unpublished: bool,
    #[serde(skip_serializing_if = "Data::is_empty")]
    data: Data,
    #[serde(skip_serializing_if = "String::is_empty")]
    solution: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    saved_games: Vec<GameRecord>,
}

impl Extras {
    fn into_level(self, board: Board) -> Level {
        Level {
            title: self.title,
            author: self.author,
            notes: self.notes,
            private_notes: self.private_notes,
            unpublished: self.unpublished,
            board,
            solution: self.solution,
            saved_games: self.saved_games.into_iter().map(SavedGame::from).collect(),
            data: self.data,
        }
    }

    /// Adds the fields of `level` that SLC never has a place for.
    fn with_fields_of(self, level: &Level) -> Self {
        Self {
            private_notes: level.private_notes.clone(),
            unpublished: level.unpublished,
            solution: level.solution.clone(),
            saved_games: level.saved_games.iter().map(GameRecord::from).collect(),
            data: level.data.clone(),
            ..self
        }
    }

    fn set_notes(&mut self, notes: &str) {
        (self.notes, self.no_notes) = (notes.to_owned(), notes.is_empty());
    }
}
