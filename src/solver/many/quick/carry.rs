//! Everywhere that one box can be taken while the others stand still.

use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;
use crate::solver::problem::Push;
use crate::solver::sides::Sides;

/// A square that the box has been moved to, and the side on which that leaves the player.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub square: Square,
    pub side: Direction,
    /// The number of the stop that it was moved from; `None` after the first step.
    pub before: Option<u32>,
}

pub(super) struct Carrier {
    pub sides: Sides,
    pub stops: Vec<Stop>,
    /// For each square, a bit for each side that the player has been on.
    seen: Vec<u8>,
    start: Square,
}

impl Carrier {
    pub fn new<const W: usize>(layout: &Layout<'_, W>) -> Self {
        let seen = vec![0; layout.grid.size()];
        Self { sides: Sides::new(layout.grid), stops: Vec::new(), seen, start: 0 }
    }

    /// Lists the stops of the box on `start`, nearest first, for a player anywhere in `region`.
    pub fn carry<const W: usize>(
        &mut self,
        layout: &Layout<'_, W>,
        way: Way,
        boxes: &Bits<W>,
        start: Square,
        region: &Bits<W>,
    ) {
        let grid = layout.grid;
        self.seen[self.start] = 0;
        for stop in self.stops.drain(..) {
            self.seen[stop.square] = 0;
        }
        self.start = start;
        self.sides.explore(grid, start, |square| !boxes.has(square));
        let in_region =
            Direction::ALL.into_iter().filter(|&side| region.has(grid.next(start, side)));
        let first_sides = in_region.fold(0, |sides, side| sides | 1 << side as u8);
        self.seen[start] = first_sides;
        self.step(layout, way, start, first_sides, None);
        let mut done = 0;
        while let Some(&Stop { square, side, .. }) = self.stops.get(done) {
            self.step(layout, way, square, self.joined(layout, square, side), Some(done as u32));
            done += 1;
        }
    }

    fn joined<const W: usize>(
        &self,
        layout: &Layout<'_, W>,
        square: Square,
        side: Direction,
    ) -> u8 {
        self.sides.joined(layout.grid, square, side).fold(0, |sides, side| sides | 1 << side as u8)
    }

    #[inline]
    fn step<const W: usize>(
        &mut self,
        layout: &Layout<'_, W>,
        way: Way,
        from: Square,
        sides: u8,
        before: Option<u32>,
    ) {
        for side in Direction::ALL.into_iter().filter(|&side| sides >> side as u8 & 1 != 0) {
            let direction = way.side(side);
            let square = layout.grid.next(from, direction);
            if self.seen[square] >> side as u8 & 1 == 0
                && layout.course(way).viable[direction as usize].has(square)
                && self.sides.is_explored(square)
                && self.sides.is_explored(layout.grid.next(square, side))
            {
                self.seen[square] |= self.joined(layout, square, side);
                self.stops.push(Stop { square, side, before });
            }
        }
    }

    /// The single steps that lead to `stop`, last first.
    pub fn steps_back(&self, stop: Stop) -> impl Iterator<Item = Push> {
        let before = |stop: &Stop| stop.before.map(|number| self.stops[number as usize]);
        std::iter::successors(Some(stop), before).map(move |stop| Push {
            from: before(&stop).map_or(self.start, |before| before.square),
            to: stop.square,
        })
    }
}
