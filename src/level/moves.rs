//! One step of the player.

use std::fmt::{self, Write};

use super::{Direction, Position};

/// One step of the player. It displays as its LURD letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Which way the player stepped.
    pub direction: Direction,
    /// Whether the step pushed a box.
    pub pushes: bool,
    /// How many cells the box went, or else the player. It is more than 1 only on ice. A player who
    /// pushes always goes 1.
    pub distance: u8,
    /// Whether the box fell into a hole.
    pub falls: bool,
}

impl Move {
    /// A move of one cell, as all are in the classic game.
    pub(crate) fn plain(direction: Direction, pushes: bool) -> Self {
        Self { direction, pushes, distance: 1, falls: false }
    }

    /// As much of it as its letter says.
    pub(crate) fn as_written(self) -> Self {
        Self::plain(self.direction, self.pushes)
    }

    /// How many cells the player went.
    pub(crate) fn walked(self) -> u8 {
        if self.pushes { 1 } else { self.distance }
    }

    /// Where it leaves a player who makes it `from` this cell.
    pub(crate) fn end(self, from: Position) -> Position {
        from.towards(self.direction, self.walked())
    }

    /// The move that a LURD letter stands for: a push if it is a capital.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Some(Self::plain(Direction::from_letter(letter)?, letter.is_uppercase()))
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
