//! Which kept versions a level has come from. It stays with the level through undo, and is in no level file.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::level::Board;
use crate::solver::threads::locked;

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
    // Each of the rest is about to replace its board.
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
    /// Whether the level was added to its document, so that its file does not hold it as it was read.
    #[serde(skip)]
    pub is_added: bool,
    /// The board that was kept last.
    #[serde(skip)]
    pub kept: Option<Board>,
}

impl Lineage {
    /// For a copy of the level. What is then kept of either is no version of the other.
    pub fn branch(&self) -> Self {
        Self { in_file: None, is_added: true, ..self.clone() }
    }

    /// One line of text with those that are known, each with its level's index.
    pub fn write_all<'a>(all: impl Iterator<Item = &'a Mutex<Self>>) -> ron::Result<String> {
        let known =
            all.map(|it| locked(it).clone()).enumerate().filter(|it| it.1.parents.is_some());
        ron::to_string(&known.collect::<Vec<(usize, Self)>>())
    }

    /// Sets those that such a line has. `at` gives the lineage of the level with an index.
    pub fn read_all<'a>(line: &str, at: impl Fn(usize) -> Option<&'a Mutex<Self>>) {
        for (index, lineage) in ron::from_str::<Vec<(usize, Self)>>(line).unwrap_or_default() {
            if let Some(own) = at(index) {
                *locked(own) = lineage;
            }
        }
    }

    /// For a level that is made here.
    pub fn empty() -> Self {
        Self { parents: Some(Vec::new()), ..Self::default() }
    }
}
