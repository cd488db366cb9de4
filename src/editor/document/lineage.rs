//! Which kept versions a level has come from. It stays with the level through undo, and is in no level file.

use serde::{Deserialize, Serialize};

use crate::level::Board;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VersionId {
    /// A hash of its board, under which it is stored.
    pub board: String,
    /// Random, so that two windows never give the same one.
    pub number: u64,
}

/// Why a version is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occasion {
    Opened,
    Saved,
    Exported,
    Copied,
    /// Attempts on it have come in.
    Played,
    Named(String),
    /// These four replace its board.
    Edit,
    Improve,
    CloseShortcuts,
    Restore,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lineage {
    /// The versions that were kept last. `None` until the first is kept of a level that was read from
    /// a text, whose versions are then those with its very board.
    pub parents: Option<Vec<VersionId>>,
    /// The version that the level's file holds.
    pub in_file: Option<VersionId>,
    /// The board that was kept last.
    #[serde(skip)]
    pub kept: Option<Board>,
}

impl Lineage {
    /// For a level that is made here.
    pub fn empty() -> Self {
        Self { parents: Some(Vec::new()), ..Self::default() }
    }
}
