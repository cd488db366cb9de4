//! One step of the player.

use std::fmt::{self, Write};

use super::Direction;

/// One step of the player. It displays as its LURD letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Which way the player stepped.
    pub direction: Direction,
    /// Whether the step pushed a box.
    pub pushes: bool,
}

impl Move {
    /// The move that a LURD letter stands for: a push if it is a capital.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Some(Self { direction: Direction::from_letter(letter)?, pushes: letter.is_uppercase() })
    }
}

/// The moves as LURD text.
pub fn lurd_of(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.direction.letter();
        f.write_char(if self.pushes { letter.to_ascii_uppercase() } else { letter })
    }
}
