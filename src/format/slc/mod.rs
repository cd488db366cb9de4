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
use crate::level::Data;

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
    #[serde(skip_serializing_if = "Data::is_empty")]
    data: Data,
    #[serde(skip_serializing_if = "String::is_empty")]
    solution: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    saved_games: Vec<GameRecord>,
}

impl Extras {
    fn set_notes(&mut self, notes: &str) {
        (self.notes, self.no_notes) = (notes.to_owned(), notes.is_empty());
    }
}
