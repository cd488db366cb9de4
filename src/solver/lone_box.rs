//! How far one box can be moved while nothing else moves. More boxes never shorten its way.

use super::grid::{Grid, Push, Square, Way};
use super::sides::{SideSet, Sides, sides_in};
use super::walker::Walker;
use crate::level::Direction;

pub(crate) const NEVER: u32 = u32::MAX;

const ALL_SIDES: SideSet = 15;

/// A square that the box gets to, with the sides of it that the player can then walk between.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    square: u32,
    /// The fewest pushes or pulls to here.
    pub steps: u32,
    /// The index of the previous stop on the way here, or `NEVER` for a start.
    before: u32,
    /// The side of the box that the player is on after the last step.
    pub side: Direction,
    pub sides: SideSet,
    /// Into how many parts the box cuts the floor around it.
    pub parts: u8,
}

impl Stop {
    #[inline(always)]
    pub fn square(&self) -> Square {
        self.square as usize
    }
}

/// A breadth-first search over (square of the box, side of the player).
pub(crate) struct LoneBox {
    /// Every stop reached, in order of its steps from a start.
    stops: Vec<Stop>,
    /// For each square, the sides of the player with which the box has been there.
    seen: Vec<SideSet>,
}

impl LoneBox {
    /// A search that has reached nothing yet.
    pub fn new(grid: &Grid) -> Self {
        Self { stops: Vec::new(), seen: vec![0; grid.size()] }
    }

    /// Searches from the box on `square`, with the player on any side that can be walked to from
    /// `player`. The step `banned` is never made.
    pub fn around(
        grid: &Grid,
        sides: &Sides,
        way: Way,
        (square, player): (Square, Square),
        banned: Option<Push>,
    ) -> Self {
        let (mut walker, mut lone) = (Walker::new(grid), Self::new(grid));
        let starts = sides_in(sides.open(square)).filter(|&side| {
            walker.distance(player, grid.next(square, side), |it| it != square).is_some()
        });
        let start = (square, starts.fold(0, |set, side| set | 1 << side as u8));
        lone.spread(grid, sides, way, [start], |push, _| banned != Some(push));
        lone
    }

    /// Searches afresh from `starts`: squares of the box, each with the sides that the player can
    /// be on. `allows` is asked about each step, with the side that it leaves the player on.
    #[inline]
    pub fn spread(
        &mut self,
        grid: &Grid,
        sides: &Sides,
        way: Way,
        starts: impl IntoIterator<Item = (Square, SideSet)>,
        allows: impl Fn(Push, Direction) -> bool,
    ) {
        self.stops.drain(..).for_each(|stop| self.seen[stop.square()] = 0);
        for (square, set) in starts.into_iter().filter(|&(_, set)| set != 0) {
            let (side, parts) = (Direction::Left, sides.joined(square).parts());
            self.seen[square] = set;
            self.stops.push(Stop {
                square: square as u32,
                steps: 0,
                before: NEVER,
                side,
                sides: set,
                parts,
            });
        }
        let mut done = 0;
        while let Some(&stop) = self.stops.get(done) {
            let (from, open) = (stop.square(), sides.open(stop.square()));
            // A push needs room on the opposite side, and a pull behind the player.
            let room = if way == Way::Push { open << 2 | open >> 2 } else { ALL_SIDES };
            for side in sides_in(stop.sides & open & room) {
                let to = grid.next(from, way.side(side));
                let is_new = (sides.open(to) & !self.seen[to]) >> side as u8 & 1 != 0;
                if is_new & allows(Push { from, to }, side) {
                    let joined = sides.joined(to);
                    self.seen[to] |= joined.with(side);
                    self.stops.push(Stop {
                        square: to as u32,
                        steps: stop.steps + 1,
                        before: done as u32,
                        side,
                        sides: joined.with(side),
                        parts: joined.parts(),
                    });
                }
            }
            done += 1;
        }
    }

    /// Searches afresh from `sources`, with the player on any side, and never makes the step
    /// `banned`.
    pub fn spread_from(
        &mut self,
        grid: &Grid,
        sides: &Sides,
        way: Way,
        sources: &[Square],
        banned: Option<Push>,
    ) {
        let starts = sources.iter().map(|&square| (square, ALL_SIDES));
        self.spread(grid, sides, way, starts, |push, _| banned != Some(push));
    }

    /// Every stop reached: the starts, and then the others, nearest first.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    pub fn reaches(&self, square: Square) -> bool {
        self.seen[square] != 0
    }

    /// The fewest steps that take the box to `square`.
    pub fn path(&self, square: Square) -> Option<Vec<Push>> {
        Some(self.path_to(self.stops.iter().find(|stop| stop.square() == square)?))
    }

    pub fn path_to(&self, stop: &Stop) -> Vec<Push> {
        let back = std::iter::successors(Some(stop), |stop| self.stops.get(stop.before as usize));
        let squares: Vec<Square> = back.map(Stop::square).collect();
        squares.windows(2).rev().map(|pair| Push { from: pair[1], to: pair[0] }).collect()
    }
}

/// The fewest pushes or pulls from some squares to each (square of the box, side of the player).
pub(crate) struct StepTable(Vec<[u32; 4]>);

impl StepTable {
    /// Measures from `sources`. The player may start on any side, and then has to walk round the
    /// box.
    pub fn new(grid: &Grid, sides: &Sides, way: Way, sources: &[Square]) -> Self {
        let (mut lone, mut steps) = (LoneBox::new(grid), vec![[NEVER; 4]; grid.size()]);
        lone.spread_from(grid, sides, way, sources, None);
        for stop in lone.stops() {
            sides_in(stop.sides).for_each(|side| steps[stop.square()][side as usize] = stop.steps);
        }
        Self(steps)
    }

    pub fn with_player_on(&self, square: Square, side: Direction) -> u32 {
        self.0[square][side as usize]
    }

    /// The fewest steps to `square` with the player on any side, or `NEVER`.
    pub fn steps(&self, square: Square) -> u32 {
        self.0[square].into_iter().fold(NEVER, u32::min)
    }

    pub fn reaches(&self, square: Square) -> bool {
        self.steps(square) != NEVER
    }
}

/// The fewest steps from `sources`, each with a head start, if the player could
/// jump to any side. Unlike [`StepTable::steps`], this never grows by more than one in a step.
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
        for direction in Direction::ALL {
            let Some(to) = grid.moved(square, way, direction) else { continue };
            if steps[square] + 1 < steps[to] {
                steps[to] = steps[square] + 1;
                queue.push(to);
            }
        }
    }
    steps
}
