//! The dialogs that have nothing to do with files. The window may edit their fields.

use std::ops::RangeInclusive;

use super::files::Mending;
use crate::level::Data;

pub enum Dialog {
    Data(DataForm),
    Generate(Recipe),
    /// Pasted text that could not be read.
    Mend(Box<Mending>),
    Notice {
        title: String,
        text: String,
    },
    Shortcuts,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub rows: usize,
    pub columns: usize,
    pub boxes: usize,
    pub has_range: bool,
    pub least_moves: usize,
    pub most_moves: usize,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { rows: 8, columns: 8, boxes: 1, has_range: false, least_moves: 30, most_moves: 50 }
    }
}

impl Recipe {
    pub fn moves(&self) -> RangeInclusive<usize> {
        if self.has_range {
            self.least_moves..=self.most_moves.max(self.least_moves)
        } else {
            1..=usize::MAX
        }
    }
}

/// The keys and values of the level's data and the collection's, as they are being typed.
pub struct DataForm {
    pub level: Vec<(String, String)>,
    pub collection: Vec<(String, String)>,
}

impl DataForm {
    /// The level's data and the collection's, without empty rows; or a key that is repeated.
    pub fn checked(&self) -> Result<[Data; 2], String> {
        let data = |pairs: &[(String, String)]| {
            Data::new(
                pairs
                    .iter()
                    .filter(|(key, value)| !key.is_empty() || !value.is_empty())
                    .cloned()
                    .collect(),
            )
        };
        Ok([data(&self.level)?, data(&self.collection)?])
    }
}
