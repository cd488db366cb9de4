//! Which goals a lone box can get to, when some other boxes count as walls.

use std::collections::VecDeque;

use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::sides::{Sides, sides_in};

pub struct Reach<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    way: Way,
    sides: Sides,
}

impl<'a, const W: usize> Reach<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, way: Way) -> Self {
        Self { layout, way, sides: layout.problem.sides.clone() }
    }

    /// For each square, a bit for each of `goals` that a lone box can get to among more `walls`.
    pub fn goals_from(&mut self, walls: &Bits<W>, goals: &Bits<W>) -> Vec<u128> {
        let (grid, open, back) =
            (self.layout.grid, self.layout.floor - *walls, self.way.reversed());
        self.sides.set_boxes(grid, walls.squares());
        let mut sets = vec![[0_u128; 4]; grid.size()];
        let mut pending: VecDeque<(Square, Direction)> = VecDeque::new();
        for (number, goal) in goals.squares().enumerate() {
            sets[goal] = [1 << (number % 128); 4];
            pending.extend(Direction::ALL.map(|side| (goal, side)));
        }
        while let Some((square, side)) = pending.pop_front() {
            let to = grid.next(square, back.side(side));
            let set = sets[square][side as usize];
            if open.has(grid.next(square, side))
                && open.has(to)
                && open.has(grid.next(to, side))
                && set & !sets[to][side as usize] != 0
            {
                for other in sides_in(self.sides.joined(to).with(side)) {
                    sets[to][other as usize] |= set;
                    pending.push_back((to, other));
                }
            }
        }
        sets.into_iter().map(|sides| sides.into_iter().fold(0, |all, set| all | set)).collect()
    }
}
