//! The XML of `.slc` files.

mod read;
mod write;

pub use read::read;
use serde::{Deserialize, Serialize};
pub use write::write;

use super::ron::GameRecord;

/// The target of the processing instruction that holds `Extras`. Other programs pass it over.
const INSTRUCTION: &str = "boxwright";

/// What SLC has no element for, or cannot hold exactly, as RON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Extras {
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    solution: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    saved_games: Vec<GameRecord>,
}
