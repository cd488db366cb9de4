//! Shortest walks of the player between pushes.

use super::grid::{Grid, Square};
use crate::level::Direction;

#[derive(Clone, Copy)]
struct Footprint {
    /// The number of the walk that left it. Older footprints are ignored, so none has to be
    /// cleared.
    walk: u32,
    steps: u32,
    last_step: Direction,
}

pub(crate) struct Walker<'a> {
    grid: &'a Grid,
    footprints: Vec<Footprint>,
    walk: u32,
    queue: Vec<u32>,
}

impl<'a> Walker<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let unvisited = Footprint { walk: 0, steps: 0, last_step: Direction::Left };
        Self { grid, footprints: vec![unvisited; grid.size()], walk: 0, queue: Vec::new() }
    }

    /// The length of a shortest walk over squares that are `open`.
    pub fn distance(
        &mut self,
        from: Square,
        to: Square,
        open: impl Fn(Square) -> bool,
    ) -> Option<u32> {
        self.walk += 1;
        self.footprints[from] = Footprint { walk: self.walk, steps: 0, last_step: Direction::Left };
        self.queue.clear();
        self.queue.push(from as u32);
        let mut done = 0;
        while self.footprints[to].walk != self.walk {
            let square = *self.queue.get(done)? as usize;
            done += 1;
            let steps = self.footprints[square].steps + 1;
            for last_step in Direction::ALL {
                let Some(next) = self.grid.next_floor(square, last_step) else { continue };
                if self.footprints[next].walk != self.walk && open(next) {
                    self.footprints[next] = Footprint { walk: self.walk, steps, last_step };
                    self.queue.push(next as u32);
                }
            }
        }
        Some(self.footprints[to].steps)
    }

    /// Adds a shortest walk to `path`, or returns `None` if there is no way.
    pub fn extend(
        &mut self,
        path: &mut Vec<Direction>,
        from: Square,
        to: Square,
        open: impl Fn(Square) -> bool,
    ) -> Option<()> {
        self.distance(from, to, open)?;
        let start = path.len();
        let mut square = to;
        while square != from {
            let step = self.footprints[square].last_step;
            path.push(step);
            square = self.grid.next(square, step.opposite());
        }
        path[start..].reverse();
        Some(())
    }
}
