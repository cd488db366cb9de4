//! The XML of `.slc` files.

mod entities;
mod patch;
mod read;
mod write;

pub use patch::Dialect;
pub use read::read;
use serde::{Deserialize, Serialize};
pub use write::write;

use super::native::GameRecord;
use crate::level::Data;

/// The target of the processing instruction that holds `Extras`. Other programs pass it over.
const INSTRUCTION: &str = "boxwright";

/// What SLC has no element for, or cannot hold exactly, as RON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Extras {
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    /// The `Id` is only there because other programs need one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    untitled: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    #[serde(skip_serializing_if = "Data::is_empty")]
    data: Data,
    #[serde(skip_serializing_if = "String::is_empty")]
    solution: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    saved_games: Vec<GameRecord>,
}
