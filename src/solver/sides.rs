//! Which sides of a box the player can walk between, without a search.
//!
//! Walls and boxes that touch, if only at a corner, form a group, and all the corners of their cells
//! belong to it. If two corners of a square are in one group, a box on that square closes a ring, which
//! the player cannot cross: the sides within it are cut off from those outside. In a plane nothing
//! but such a ring can part two sides. So the groups of its four corners tell all about a square.

use super::grid::{Grid, Square};
use crate::level::Direction;

/// A bit for each direction.
pub(crate) type SideSet = u8;

pub(crate) fn sides_in(mut set: SideSet) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let side = Direction::ALL.get(set.trailing_zeros() as usize).copied();
        set &= set.wrapping_sub(1);
        side
    })
}

/// For each side, a byte with the sides that are joined to it, itself included; none if it is closed.
#[derive(Clone, Copy)]
pub(crate) struct JoinedSides(u32);

impl JoinedSides {
    #[inline(always)]
    pub fn with(self, side: Direction) -> SideSet {
        (self.0 >> (8 * side as u32)) as u8
    }

    /// Into how many parts a box on the square cuts the floor around it.
    #[inline(always)]
    pub fn parts(self) -> u8 {
        // Each part is counted at its first side: one that is open, and joined to none before it.
        let (own, before) = (self.0 & 0x0804_0201, self.0 & 0x0703_0100);
        let is_set = |bytes: u32| (bytes + 0x7F7F_7F7F) >> 7 & 0x0101_0101;
        ((is_set(own) & !is_set(before)).wrapping_mul(0x0101_0101) >> 24) as u8
    }
}

/// Corners are numbered clockwise, each after the side of the same number.
const PAIRS_OF_CORNERS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

/// The sides that no ring parts, packed as in [`JoinedSides`]. The index has a bit for each pair of
/// corners that is in one group.
const UNPARTED: [u32; 64] = {
    let (mut table, mut case) = ([0x0F0F_0F0F; 64], 0);
    while case < 64 * 6 * 4 {
        let (pairs, pair, side) = (case / 24, case / 4 % 6, case % 4);
        let (first, last) = PAIRS_OF_CORNERS[pair];
        let within: u32 = (2 << last) - (2 << first);
        if pairs >> pair & 1 != 0 {
            let parted = if within >> side & 1 != 0 { 15 - within } else { within };
            table[pairs] &= !(parted << (8 * side));
        }
        case += 1;
    }
    table
};

/// The walls, and a stack of boxes that count as walls.
#[derive(Clone)]
pub(crate) struct Sides {
    stride: usize,
    /// For the top left corner of each cell, its group among the walls alone. The cells begin a row
    /// above the grid.
    corners: Vec<u32>,
    /// For each group, the one that it has been merged into, or itself.
    merged_into: Vec<u32>,
    /// For each square, the sides that have floor and no box.
    open: Vec<SideSet>,
    /// The stack of boxes, each with the groups that it merged, so that it can be taken off again.
    boxes: Vec<(Square, [u32; 4])>,
}

impl Sides {
    /// The walls of `grid`, with no boxes.
    pub fn of_empty(grid: &Grid) -> Self {
        let (stride, cells) = (grid.stride(), grid.size() + 2 * grid.stride());
        let groups = (cells + stride + 1).next_power_of_two() as u32;
        let open_sides = |square: Square| {
            let open =
                Direction::ALL.into_iter().filter(|&it| grid.next_floor(square, it).is_some());
            open.fold(0, |set, side| set | 1 << side as u8)
        };
        let mut sides = Self {
            stride,
            // Groups merge into the least. Scattered numbers keep the chains short.
            corners: (0..groups).map(|at| at.wrapping_mul(0x9E37_79B9) % groups).collect(),
            merged_into: (0..groups).collect(),
            open: (0..grid.size()).map(open_sides).collect(),
            boxes: Vec::new(),
        };
        for cell in (0..cells).filter(|cell| !grid.is_floor(cell.wrapping_sub(stride))) {
            sides.merge(cell);
        }
        sides.corners = sides.corners.iter().map(|&corner| sides.root(corner)).collect();
        sides
    }

    pub fn add_box(&mut self, grid: &Grid, square: Square) {
        let groups = self.merge(square + self.stride);
        self.boxes.push((square, groups));
        self.toggle_neighbours(grid, square);
    }

    /// Takes away the boxes that were added last, until so many are left.
    pub fn keep_boxes(&mut self, grid: &Grid, count: usize) {
        while self.boxes.len() > count
            && let Some((square, groups)) = self.boxes.pop()
        {
            groups.into_iter().for_each(|group| self.merged_into[group as usize] = group);
            self.toggle_neighbours(grid, square);
        }
    }

    /// Replaces all the boxes with `boxes`.
    pub fn set_boxes(&mut self, grid: &Grid, boxes: impl Iterator<Item = Square>) {
        self.keep_boxes(grid, 0);
        boxes.for_each(|square| self.add_box(grid, square));
    }

    /// The boxes, in the order in which they were added.
    pub fn boxes(&self) -> impl Iterator<Item = Square> {
        self.boxes.iter().map(|&(square, _)| square)
    }

    #[inline(always)]
    pub fn open(&self, square: Square) -> SideSet {
        self.open[square]
    }

    /// Which sides the player could walk between if one more box stood on the free `square`.
    #[inline(always)]
    pub fn joined(&self, square: Square) -> JoinedSides {
        let groups = self.groups(square + self.stride);
        let mut pairs = 0;
        for (pair, (first, last)) in PAIRS_OF_CORNERS.into_iter().enumerate() {
            pairs |= usize::from(groups[first] == groups[last]) << pair;
        }
        JoinedSides(UNPARTED[pairs] & (u32::from(self.open[square]) * 0x0101_0101))
    }

    #[inline(always)]
    fn toggle_neighbours(&mut self, grid: &Grid, square: Square) {
        for side in Direction::ALL {
            self.open[grid.next(square, side)] ^= 1 << side.opposite() as u8;
        }
    }

    #[inline(always)]
    fn merge(&mut self, cell: usize) -> [u32; 4] {
        let groups = self.groups(cell);
        let least = groups.into_iter().fold(u32::MAX, u32::min);
        groups.into_iter().for_each(|group| self.merged_into[group as usize] = least);
        groups
    }

    #[inline(always)]
    fn groups(&self, cell: usize) -> [u32; 4] {
        let (top, bottom) =
            (&self.corners[cell..cell + 2], &self.corners[cell + self.stride..][..2]);
        let up = |group: u32| self.merged_into[group as usize];
        let mut groups = [up(top[0]), up(top[1]), up(bottom[1]), up(bottom[0])];
        // The four roots are found in one loop, which has only one exit to mispredict.
        loop {
            let above = [up(groups[0]), up(groups[1]), up(groups[2]), up(groups[3])];
            if (0..4).fold(0, |changes, at| changes | (above[at] ^ groups[at])) == 0 {
                return groups;
            }
            groups = above;
        }
    }

    fn root(&self, mut group: u32) -> u32 {
        while self.merged_into[group as usize] != group {
            group = self.merged_into[group as usize];
        }
        group
    }
}
