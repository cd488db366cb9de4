//! The ways in which searchers differ.
//!
//! One way of ranking nodes tends to solve a level soon or not at all, and which way suits which
//! level cannot be told beforehand. So several run side by side.

use crate::level::Direction;
use crate::solver::grid::Way;
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// By the matching alone.
    Direct,
    /// Boxes that have not been moved count as a kind of progress of their own.
    Thorough,
    /// Prefers positions that leave the player many moves.
    Mobile,
    /// Fills the goals in any order, and blurs the ranks by this seed.
    Erratic(u64),
}

/// The rank of a step in the matching, so that lesser things can count for less.
const STEP: u32 = 2;
const MOST_BLUR: u64 = 8 * STEP as u64;

impl Style {
    /// There are this many before they only differ in their seeds.
    pub const KINDS: usize = 4;

    pub fn numbered(number: usize) -> Self {
        [Self::Direct, Self::Thorough, Self::Mobile]
            .get(number)
            .copied()
            .unwrap_or(Self::Erratic(number as u64))
    }

    /// Lower is better.
    #[inline]
    pub fn rank<const W: usize>(
        self,
        layout: &Layout<'_, W>,
        way: Way,
        boxes: &Bits<W>,
        region: &Bits<W>,
        distance: u32,
    ) -> u32 {
        let moves =
            |direction: Direction| layout.destinations(way, direction, boxes, region).count();
        let penalty = match self {
            Self::Direct | Self::Thorough => 0,
            Self::Mobile => {
                (4 * layout.problem.boxes.len() - Direction::ALL.map(moves).iter().sum::<usize>())
                    as u32
            }
            Self::Erratic(seed) => (boxes.hash(seed) % MOST_BLUR) as u32,
        };
        distance * STEP + penalty
    }

    #[inline]
    pub fn unmoved<const W: usize>(self, layout: &Layout<'_, W>, way: Way, boxes: &Bits<W>) -> u32 {
        if self == Self::Thorough { (*boxes & layout.origin(way)).count() as u32 } else { 0 }
    }
}
