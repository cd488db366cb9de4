//! The dialogs that have nothing to do with files. The window may edit their fields.

use std::ops::RangeInclusive;

use super::files::Mending;

pub enum Dialog {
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
