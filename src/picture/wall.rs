//! The forms that a wall can take, by the walls round it.

use crate::level::{Board, Direction, Position};

/// Bits 0 to 3 say which sides are joined, in the order of [`Direction::ALL`]. Bit 4 and up say that
/// four walls meet at the corner between such a side and the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WallForm(pub u8);

/// For each byte, how many lower ones are forms.
const NUMBERS: [u8; 256] = {
    let (mut numbers, mut bits) = ([0; 256], 1);
    while bits < 256 {
        numbers[bits] = numbers[bits - 1] + WallForm(bits as u8 - 1).is_possible() as u8;
        bits += 1;
    }
    numbers
};

impl WallForm {
    pub const COUNT: usize = NUMBERS[255] as usize + 1;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self).filter(|it| it.is_possible())
    }

    const fn is_possible(self) -> bool {
        self.0 >> 4 & !Self::corners_between(self.0 & 0xF) == 0
    }

    const fn corners_between(sides: u8) -> u8 {
        sides & (sides >> 1 | sides << 3)
    }

    #[inline]
    pub fn of(board: &Board, at: Position) -> Self {
        let is_wall = |at: Position| u8::from(board.contains(at) && board.is_wall(at));
        let (mut sides, mut corners) = (0, 0);
        for (bit, direction) in Direction::ALL.into_iter().enumerate() {
            let beside = at.neighbour(direction);
            sides |= is_wall(beside) << bit;
            corners |= is_wall(beside.neighbour(Direction::ALL[(bit + 1) % 4])) << bit;
        }
        Self(sides | (corners & Self::corners_between(sides)) << 4)
    }

    /// Its place in [`Self::all`].
    #[inline]
    pub fn number(self) -> usize {
        NUMBERS[usize::from(self.0)].into()
    }

    pub fn is_joined(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// Whether four walls meet at the corner between these sides.
    pub fn has_cap(self, across: Direction, down: Direction) -> bool {
        let first = if (across as u8 + 1) % 4 == down as u8 { across } else { down };
        self.0 >> (4 + first as u8) & 1 == 1
    }
}
