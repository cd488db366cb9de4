//! Everywhere that one box can be taken while the others stand still.

use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::{Bits, FEW_WORDS};
use crate::solver::many::cuts::JoinedSides;
use crate::solver::many::layout::Layout;
use crate::solver::problem::Push;
use crate::solver::sides::Sides;

/// So many floods take about as long as finding the sides of every square at once.
const MAX_FLOODS: usize = 10;

/// A square that the box has been moved to, and the side on which that leaves the player.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub square: Square,
    pub side: Direction,
    /// The number of the stop that it was moved from; `None` after the first step.
    pub before: Option<u32>,
}

pub(super) struct Carrier {
    /// For a long carry, where flooding for each square would take longer.
    sides: Sides,
    /// For the start and each stop.
    joined: Vec<JoinedSides>,
    pub stops: Vec<Stop>,
    /// For each square, a bit for each side that the player has been on.
    seen: Vec<u8>,
    start: Square,
    floods: usize,
    is_explored: bool,
}

impl Carrier {
    pub fn new<const W: usize>(layout: &Layout<'_, W>) -> Self {
        let seen = vec![0; layout.grid.size()];
        Self {
            sides: Sides::new(layout.grid),
            joined: vec![JoinedSides::default(); layout.grid.size()],
            stops: Vec::new(),
            seen,
            start: 0,
            floods: 0,
            is_explored: false,
        }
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
        let open = layout.floor - boxes.toggled(start);
        self.floods = if W > FEW_WORDS { MAX_FLOODS } else { 0 };
        self.is_explored = false;
        self.find_joined(layout, &open, start);
        let in_region =
            Direction::ALL.into_iter().filter(|&side| region.has(grid.next(start, side)));
        let first_sides = in_region.fold(0, |sides, side| sides | 1 << side as u8);
        self.seen[start] = first_sides;
        self.step(layout, way, &open, start, first_sides, None);
        let mut done = 0;
        while let Some(&Stop { square, side, .. }) = self.stops.get(done) {
            self.step(
                layout,
                way,
                &open,
                square,
                self.joined[square].with(side),
                Some(done as u32),
            );
            done += 1;
        }
    }

    /// Into how many parts the box cuts the floor on its start, or on one of its stops.
    #[inline]
    pub fn parts(&self, square: Square) -> usize {
        self.joined[square].parts()
    }

    #[inline]
    fn find_joined<const W: usize>(
        &mut self,
        layout: &Layout<'_, W>,
        open: &Bits<W>,
        square: Square,
    ) {
        self.joined[square] = if self.floods < MAX_FLOODS {
            layout.joined(open, square, &mut self.floods)
        } else {
            if !std::mem::replace(&mut self.is_explored, true) {
                self.sides.explore(layout.grid, square, |it| open.has(it));
            }
            JoinedSides::of(&self.sides, layout.grid, square)
        };
    }

    #[inline]
    fn step<const W: usize>(
        &mut self,
        layout: &Layout<'_, W>,
        way: Way,
        open: &Bits<W>,
        from: Square,
        mut sides: u8,
        before: Option<u32>,
    ) {
        while sides != 0 {
            let side = Direction::ALL[sides.trailing_zeros() as usize % 4];
            sides &= sides - 1;
            let direction = way.side(side);
            let square = layout.grid.next(from, direction);
            let is_new = self.seen[square] >> side as u8 & 1 == 0;
            if is_new
                & layout.course(way).viable[direction as usize].has(square)
                & open.has(square)
                & open.has(layout.grid.next(square, side))
            {
                if self.seen[square] == 0 {
                    self.find_joined(layout, open, square);
                }
                self.seen[square] |= self.joined[square].with(side);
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
