//! Which sides of a box the player can walk between, for every square at once.
//!
//! Two sides of a square are joined without passing through it exactly when the edges to them lie
//! in one biconnected component, a *block*. One depth-first search finds all the blocks.

use super::grid::{Grid, Square};
use crate::level::Direction;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// When the search first came here, from 1; 0 if it has not.
    order: u32,
    /// The earliest square that an edge from this subtree leads to.
    low: u32,
    parent: u32,
    /// The block of the edge to the parent.
    block: u32,
}

pub(crate) struct Sides {
    visits: Vec<Visit>,
    visited: Vec<u32>,
    stack: Vec<(u32, u8)>,
}

impl Sides {
    /// With nothing explored yet.
    pub fn new(grid: &Grid) -> Self {
        Self { visits: vec![Visit::default(); grid.size()], visited: Vec::new(), stack: Vec::new() }
    }

    /// For a box that is alone on the floor.
    pub fn of_empty(grid: &Grid) -> Self {
        let mut sides = Self::new(grid);
        sides.explore_all(grid, |_| true);
        sides
    }

    /// Starts afresh with all the floor that is `open`.
    pub fn explore_all(&mut self, grid: &Grid, open: impl Fn(Square) -> bool) {
        self.clear();
        for square in grid.floor().filter(|&square| open(square)) {
            if self.visits[square].order == 0 {
                self.add(grid, square, &open);
            }
        }
    }

    fn clear(&mut self) {
        for square in self.visited.drain(..) {
            self.visits[square as usize].order = 0;
        }
    }

    /// Starts afresh with the floor that `root` is joined to by squares that are `open`.
    pub fn explore(&mut self, grid: &Grid, root: Square, open: impl Fn(Square) -> bool) {
        self.clear();
        self.add(grid, root, open);
    }

    /// For each side of `square` that is open, a number that it shares with the sides joined to it.
    #[inline]
    pub fn blocks(&self, grid: &Grid, square: Square) -> [Option<u32>; 4] {
        let here = self.visits[square];
        let mut blocks = [None; 4];
        for side in Direction::ALL {
            let there = &self.visits[grid.next(square, side)];
            let block = if there.order > here.order { there.block } else { here.block };
            blocks[side as usize] = (there.order != 0).then_some(block);
        }
        blocks
    }

    /// The sides that can be reached from `side`, itself included; none if it is not open.
    #[inline]
    pub fn joined(
        &self,
        grid: &Grid,
        square: Square,
        side: Direction,
    ) -> impl Iterator<Item = Direction> + use<> {
        let blocks = self.blocks(grid, square);
        let own = blocks[side as usize];
        Direction::ALL
            .into_iter()
            .filter(move |&other| own.is_some() && blocks[other as usize] == own)
    }

    fn add(&mut self, grid: &Grid, root: Square, open: impl Fn(Square) -> bool) {
        let first = self.visited.len();
        self.enter(root, root);
        while let Some((square, tried)) = self.stack.last_mut() {
            let square = *square as usize;
            let Some(&direction) = Direction::ALL.get(usize::from(*tried)) else {
                self.stack.pop();
                let Visit { low, parent, .. } = self.visits[square];
                let parent = &mut self.visits[parent as usize];
                parent.low = parent.low.min(low);
                continue;
            };
            *tried += 1;
            let Some(next) = grid.next_floor(square, direction) else { continue };
            match self.visits[next].order {
                0 if open(next) => self.enter(next, square),
                0 => {}
                order => self.visits[square].low = self.visits[square].low.min(order),
            }
        }
        for &square in &self.visited[first..] {
            let visit = self.visits[square as usize];
            let parent = self.visits[visit.parent as usize];
            self.visits[square as usize].block =
                if visit.low >= parent.order { square } else { parent.block };
        }
    }

    fn enter(&mut self, square: Square, parent: Square) {
        self.visited.push(square as u32);
        let order = self.visited.len() as u32;
        self.visits[square] = Visit { order, low: order, parent: parent as u32, block: 0 };
        self.stack.push((square as u32, 0));
    }
}
