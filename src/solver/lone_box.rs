//! How far a box can be moved with no other box in its way. Other boxes only ever add to that.

use super::grid::{Grid, Square, Way};
use super::problem::Push;
use super::sides::Sides;
use super::walker::Walker;
use crate::level::Direction;

pub(crate) const NEVER: u32 = u32::MAX;

/// The fewest pushes or pulls from some squares to each (square of the box, side of the player).
pub(crate) struct LoneBox(Vec<[u32; 4]>);

impl LoneBox {
    /// The player may start on any side, and after that has to walk round the box.
    pub fn spread(grid: &Grid, sides: &Sides, way: Way, sources: &[Square]) -> Self {
        let starts = sources.iter().flat_map(|&square| Direction::ALL.map(|side| (square, side)));
        Self::spread_from(grid, sides, way, starts, None)
    }

    /// From squares of the box, each with a side that the player is on, and never by `banned`.
    pub fn spread_from(
        grid: &Grid,
        sides: &Sides,
        way: Way,
        starts: impl Iterator<Item = (Square, Direction)>,
        banned: Option<Push>,
    ) -> Self {
        let mut steps = vec![[NEVER; 4]; grid.size()];
        let mut queue: Vec<(u32, Direction)> = Vec::with_capacity(grid.size());
        for (square, side) in starts {
            steps[square][side as usize] = 0;
            queue.push((square as u32, side));
        }
        let mut done = 0;
        while let Some(&(square, side)) = queue.get(done) {
            done += 1;
            let Some(to) = grid.moved(square as usize, way, way.side(side)) else { continue };
            if steps[to][side as usize] == NEVER
                && banned != Some(Push { from: square as usize, to })
            {
                let count = steps[square as usize][side as usize] + 1;
                for other in sides.joined(grid, to, side) {
                    steps[to][other as usize] = count;
                    queue.push((to as u32, other));
                }
            }
        }
        Self(steps)
    }

    /// From the box on `square`, with the player on whichever sides can be walked to from `player`.
    pub fn spread_around(
        grid: &Grid,
        sides: &Sides,
        way: Way,
        (square, player): (Square, Square),
        banned: Option<Push>,
    ) -> Self {
        let mut walker = Walker::new(grid);
        let starts = Direction::ALL.into_iter().filter(|&side| {
            grid.next_floor(square, side)
                .and_then(|beside| walker.distance(player, beside, |it| it != square))
                .is_some()
        });
        Self::spread_from(grid, sides, way, starts.map(|side| (square, side)), banned)
    }

    /// The fewest steps that take the box to `square`, given what the spread was made with.
    pub fn path(
        &self,
        grid: &Grid,
        sides: &Sides,
        way: Way,
        mut square: Square,
        banned: Option<Push>,
    ) -> Option<Vec<Push>> {
        let mut side =
            Direction::ALL.into_iter().min_by_key(|&side| self.with_player_on(square, side))?;
        let mut path = Vec::new();
        for count in (0..self.reaches(square).then(|| self.steps(square))?).rev() {
            let step;
            (step, side) = sides.joined(grid, square, side).find_map(|side| {
                let from = grid.next_floor(square, way.side(side).opposite())?;
                let step = Push { from, to: square };
                let is_step =
                    grid.moved(from, way, way.side(side)).is_some() && banned != Some(step);
                (is_step && self.with_player_on(from, side) == count).then_some((step, side))
            })?;
            square = step.from;
            path.push(step);
        }
        path.reverse();
        Some(path)
    }

    pub fn with_player_on(&self, square: Square, side: Direction) -> u32 {
        self.0[square][side as usize]
    }

    /// With the player on the best side.
    pub fn steps(&self, square: Square) -> u32 {
        self.0[square].into_iter().fold(NEVER, u32::min)
    }

    pub fn reaches(&self, square: Square) -> bool {
        self.steps(square) != NEVER
    }
}

/// The fewest steps from `sources`, each with a head start, if the player could jump to any side.
/// Unlike [`LoneBox::steps`], this never grows by more than one in a step.
pub(crate) fn steps_with_jumps(
    grid: &Grid,
    way: Way,
    sources: impl Iterator<Item = (Square, u32)>,
) -> Vec<u32> {
    let mut steps = vec![NEVER; grid.size()];
    let mut queue: Vec<Square> = Vec::new();
    for (source, count) in sources {
        steps[source] = count;
        queue.push(source);
    }
    let mut done = 0;
    while let Some(&square) = queue.get(done) {
        done += 1;
        for to in
            Direction::ALL.into_iter().filter_map(|direction| grid.moved(square, way, direction))
        {
            if steps[square] + 1 < steps[to] {
                steps[to] = steps[square] + 1;
                queue.push(to);
            }
        }
    }
    steps
}
