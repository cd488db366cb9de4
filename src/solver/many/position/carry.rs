//! Everywhere that one box can be taken while the others stand still.

use crate::level::Direction;
use crate::solver::grid::{Push, Square, Way};
use crate::solver::lone_box::{LoneBox, Stop};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::sides::{Sides, sides_in};

/// One box taken somewhere, with the square that the player ends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    from: u32,
    to: u32,
    player: u32,
}

impl Step {
    #[inline(always)]
    pub fn new(Push { from, to }: Push, player: Square) -> Self {
        Self { from: from as u32, to: to as u32, player: player as u32 }
    }

    #[inline(always)]
    pub fn from(self) -> Square {
        self.from as usize
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        self.to as usize
    }

    #[inline(always)]
    pub fn push(self) -> Push {
        Push { from: self.from(), to: self.to() }
    }

    #[inline(always)]
    pub fn player(self) -> Square {
        self.player as usize
    }

    #[inline(always)]
    pub fn applied_to<const W: usize>(self, boxes: &Bits<W>) -> Bits<W> {
        boxes.toggled(self.from()).toggled(self.to())
    }
}

pub struct Carrier<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    /// The walls, and the boxes that stood still in the last carry.
    sides: Sides,
    lone: LoneBox,
    later: Vec<Square>,
}

impl<'a, const W: usize> Carrier<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>) -> Self {
        let (sides, lone) = (layout.problem.sides.clone(), LoneBox::new(layout.grid));
        Self { layout, sides, lone, later: Vec::new() }
    }

    /// Finds the stops of the box on `start`, for a player anywhere in `region`.
    pub fn carry(&mut self, way: Way, boxes: &Bits<W>, start: Square, region: &Bits<W>) {
        let grid = self.layout.grid;
        self.stand_still(boxes.toggled(start), start);
        let in_region =
            sides_in(self.sides.open(start)).filter(|&it| region.has(grid.next(start, it)));
        let starts = [(start, in_region.fold(0, |set, side| set | 1 << side as u8))];
        let viable = &self.layout.course(way).viable;
        let is_viable = |push: Push, side: Direction| viable[way.side(side) as usize].has(push.to);
        self.lone.spread(grid, &self.sides, way, starts, is_viable);
    }

    /// Makes `boxes` the obstacles in `sides`. Boxes are mostly carried in the order of their
    /// squares, so those to be carried next go on top of its stack.
    fn stand_still(&mut self, mut boxes: Bits<W>, start: Square) {
        let stay = self.sides.boxes().take_while(|&square| {
            let stays = boxes.has(square);
            boxes = if stays { boxes.toggled(square) } else { boxes };
            stays
        });
        self.sides.keep_boxes(self.layout.grid, stay.count());
        for square in boxes.squares() {
            if square < start {
                self.sides.add_box(self.layout.grid, square);
            } else {
                self.later.push(square);
            }
        }
        while let Some(square) = self.later.pop() {
            self.sides.add_box(self.layout.grid, square);
        }
    }

    /// The stops that the last `carry` found, nearest first, without the start.
    pub fn stops(&self) -> &[Stop] {
        self.lone.stops().get(1..).unwrap_or_default()
    }

    /// The stops other than the box's starting square, each with the step that takes it there.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = (Step, &Stop)> {
        let from = self.lone.stops().first().map_or(0, Stop::square);
        self.stops().iter().filter(move |stop| stop.square() != from).map(move |stop| {
            let to = stop.square();
            (Step::new(Push { from, to }, self.layout.grid.next(to, stop.side)), stop)
        })
    }

    /// Into how many parts the box cuts the floor around its start.
    pub fn parts_at_start(&self) -> u8 {
        self.lone.stops().first().map_or(1, |start| start.parts)
    }

    pub fn path_to(&self, stop: &Stop) -> Vec<Push> {
        self.lone.path_to(stop)
    }
}
