//! Which sides of a box the player can walk between, asked for one square at a time.
//!
//! The eight cells round the square mostly settle it. Only otherwise is the floor flooded.

use super::bits::Bits;
use super::layout::Layout;
use crate::level::Direction;
use crate::solver::grid::{Grid, Square};
use crate::solver::sides::Sides;

/// For each side, a bit for each side that is joined to it, itself included; none if it is closed.
#[derive(Clone, Copy, Default)]
pub(super) struct JoinedSides([u8; 4]);

/// By a bit for each open side, and then one for the open corner that follows each.
const ROUND_THE_CORNERS: [JoinedSides; 256] = {
    let (mut table, mut cells) = ([JoinedSides([0; 4]); 256], 0);
    while cells < 256 {
        // Going round twice in each direction joins everything that can be.
        let (joined, mut step) = (&mut table[cells].0, 0);
        while step < 16 {
            let side = if step < 8 { step % 4 } else { 3 - step % 4 };
            let next = (side + 1) % 4;
            joined[side] |= cells as u8 & 1 << side;
            if cells >> side & cells >> next & cells >> (4 + side) & 1 != 0 {
                joined[side] |= joined[next] | 1 << next;
                joined[next] = joined[side];
            }
            step += 1;
        }
        cells += 1;
    }
    table
};

impl JoinedSides {
    pub fn of(sides: &Sides, grid: &Grid, square: Square) -> Self {
        let bits = |side: Direction| {
            sides.joined(grid, square, side).fold(0, |all, it| all | 1 << it as u8)
        };
        Self(Direction::ALL.map(bits))
    }

    #[inline(always)]
    pub fn with(self, side: Direction) -> u8 {
        self.0[side as usize]
    }

    /// Into how many parts a box on the square cuts the floor around it.
    #[inline(always)]
    pub fn parts(self) -> usize {
        let is_first = |side: usize| usize::from(self.0[side].trailing_zeros() as usize == side);
        is_first(0) + is_first(1) + is_first(2) + is_first(3)
    }
}

impl<const W: usize> Layout<'_, W> {
    /// Those that are joined by the `open` cells next to the square.
    #[inline(always)]
    pub fn joined_nearby(&self, open: &Bits<W>, square: Square) -> JoinedSides {
        let mut cells = 0;
        for side in 0..4 {
            let beside = self.grid.next(square, Direction::ALL[side]);
            let corner = self.grid.next(beside, Direction::ALL[(side + 1) % 4]);
            cells |=
                usize::from(open.has(beside)) << side | usize::from(open.has(corner)) << (4 + side);
        }
        ROUND_THE_CORNERS[cells]
    }

    /// Those that are joined by any `open` floor. It adds to the number of `floods` that it has made.
    #[inline]
    pub fn joined(&self, open: &Bits<W>, square: Square, floods: &mut usize) -> JoinedSides {
        let mut joined = self.joined_nearby(open, square);
        let mut left = joined.0.into_iter().fold(0, |all, sides| all | sides);
        while left != 0 {
            let first = left.trailing_zeros() as usize % 4;
            // Boxes never join what the walls alone keep apart.
            if joined.0[first] != left & self.joined_without_boxes[square].0[first] {
                *floods += 1;
                let beside = Direction::ALL.map(|side| self.grid.next(square, side));
                let part = self.flood(Bits::only(beside[first]), &open.toggled(square));
                let own =
                    (0..4).fold(0, |own, side| own | u8::from(part.has(beside[side])) << side);
                (0..4).filter(|side| own >> side & 1 != 0).for_each(|side| joined.0[side] = own);
            }
            left &= !joined.0[first];
        }
        joined
    }
}
