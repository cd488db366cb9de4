//! One square of a board.

use std::hash::{Hash, Hasher};

/// What a cell holds, apart from the player. The values are bit flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Cell {
    Floor = 0,
    Wall = 1,
    Target = 2,
    Box = 4,
    BoxOnTarget = 6,
    /// Multiban has players besides the first.
    OtherPlayer = 8,
    OtherPlayerOnTarget = 10,
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u8(*self as u8);
    }

    /// The window looks up its board many times in a frame, and one write is far quicker than many.
    fn hash_slice<H: Hasher>(cells: &[Self], state: &mut H) {
        state.write(&Vec::from_iter(cells.iter().map(|&cell| cell as u8)));
    }
}

impl Cell {
    pub fn floor_with(has_box: bool, is_target: bool) -> Self {
        match (has_box, is_target) {
            (false, false) => Self::Floor,
            (false, true) => Self::Target,
            (true, false) => Self::Box,
            (true, true) => Self::BoxOnTarget,
        }
    }

    pub fn has_box(self) -> bool {
        self as u8 & Self::Box as u8 != 0
    }

    pub fn is_target(self) -> bool {
        self as u8 & Self::Target as u8 != 0
    }

    /// Whether the player or a box may enter.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Floor | Self::Target)
    }

    pub fn with_box(self, has_box: bool) -> Self {
        Self::floor_with(has_box, self.is_target())
    }

    pub fn with_target(self, is_target: bool) -> Self {
        Self::floor_with(self.has_box(), is_target)
    }
}
