//! A problem as sets of squares, with the moves and floods that the many-box searches share.

use super::bits::{Bits, FEW_WORDS};
use super::distances::Distances;
use super::steps;
use super::traps::Traps;
use crate::level::Direction;
use crate::solver::grid::{Grid, Push, Square, Way};
use crate::solver::lone_box::NEVER;
use crate::solver::problem::Problem;

/// What a search needs to know for one way of moving boxes.
pub struct Course<const W: usize> {
    pub goals: Bits<W>,
    /// For each direction, the squares on which a box moved that way can still get to a goal.
    pub viable: [Bits<W>; 4],
    /// `None` where there are too many boxes and squares to tabulate.
    pub distances: Option<Distances>,
    pub traps: Traps<W>,
}

pub struct Layout<'a, const W: usize> {
    pub problem: &'a Problem<'a>,
    pub grid: &'a Grid,
    pub floor: Bits<W>,
    stride: usize,
    courses: [Course<W>; 2],
}

impl<'a, const W: usize> Layout<'a, W> {
    /// The largest takes 170 KiB, and its copies on the way would stay in a caller's stack frame.
    #[inline(never)]
    pub fn boxed(problem: &'a Problem<'a>) -> Box<Self> {
        let grid = &problem.grid;
        let courses = Way::BOTH.map(|way| {
            let viable = Direction::ALL.map(|direction| {
                let is_viable = |&square: &Square| -> bool {
                    grid.moved(square, way.reversed(), direction.opposite()).is_some()
                        && problem.to_goals(way).with_player_on(square, way.side(direction))
                            != NEVER
                };
                grid.floor().filter(is_viable).collect()
            });
            let distances = Distances::new(problem, way);
            let traps = Traps::new(grid, &viable, distances.as_ref());
            Course { goals: problem.goals(way).iter().copied().collect(), viable, distances, traps }
        });
        Box::new(Self {
            problem,
            grid,
            floor: grid.floor().collect(),
            stride: grid.stride(),
            courses,
        })
    }

    #[inline(always)]
    pub fn course(&self, way: Way) -> &Course<W> {
        &self.courses[way as usize]
    }

    /// The boxes that a search in this way begins with.
    pub fn origin(&self, way: Way) -> Bits<W> {
        self.course(way.reversed()).goals
    }

    #[inline(always)]
    pub fn shift(&self, squares: &Bits<W>, direction: Direction) -> Bits<W> {
        squares.shifted(direction, self.stride)
    }

    /// The neighbours of `squares`, walls included.
    #[inline(always)]
    pub fn around(&self, squares: &Bits<W>) -> Bits<W> {
        squares.around(self.stride)
    }

    /// Where boxes can usefully be moved to in `direction` by a player on one of `players`.
    #[inline(always)]
    pub fn destinations(
        &self,
        way: Way,
        direction: Direction,
        boxes: &Bits<W>,
        players: &Bits<W>,
    ) -> Bits<W> {
        let viable = &self.course(way).viable[direction as usize];
        steps::destinations(self.stride, (way, direction), viable, (boxes, players))
    }

    #[inline(always)]
    pub fn all_destinations(&self, way: Way, boxes: &Bits<W>, players: &Bits<W>) -> [Bits<W>; 4] {
        steps::all_destinations(self.stride, way, &self.course(way).viable, (boxes, players))
    }

    /// Each useful step of one of the `movable` boxes, with the square that the player ends on.
    #[inline(always)]
    pub fn steps(
        &self,
        way: Way,
        boxes: &Bits<W>,
        players: &Bits<W>,
        movable: Bits<W>,
    ) -> impl Iterator<Item = (Push, Square)> + use<'a, W> {
        let all = steps::steps_to(self.grid, way, self.all_destinations(way, boxes, players));
        all.filter(move |(push, _)| movable.has(push.from))
    }

    /// The boxes that a player on one of `players` can usefully move by one step.
    #[inline(always)]
    pub fn movable_boxes(&self, way: Way, boxes: &Bits<W>, players: &Bits<W>) -> Bits<W> {
        let [left, up, right, down] = self.all_destinations(way, boxes, players);
        self.shift(&left, Direction::Right)
            | self.shift(&up, Direction::Down)
            | self.shift(&right, Direction::Left)
            | self.shift(&down, Direction::Up)
    }

    /// How many of the four steps of each box a player in `region` cannot usefully make.
    #[inline]
    pub fn immobility(&self, way: Way, boxes: &Bits<W>, region: &Bits<W>) -> u32 {
        let steps = Bits::count_all(self.all_destinations(way, boxes, region));
        (4 * self.problem.boxes.len() - steps) as u32
    }

    /// The squares on which a box would cut the `open` cells round it into more than one part.
    #[inline]
    pub fn narrows(&self, open: &Bits<W>) -> Bits<W> {
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        let mut count = |side: Direction, next: Direction| {
            let beside = self.shift(open, side.opposite());
            let part = beside - self.shift(&(beside & *open), next.opposite());
            (once, twice) = (once | part, twice | once & part);
        };
        count(Direction::Left, Direction::Up);
        count(Direction::Up, Direction::Right);
        count(Direction::Right, Direction::Down);
        count(Direction::Down, Direction::Left);
        twice
    }

    /// Whether the boxes are on their goals and, when pulling, the player can walk to the start.
    #[inline]
    pub fn is_finish(&self, way: Way, boxes: &Bits<W>, region: &Bits<W>) -> bool {
        *boxes == self.course(way).goals && (way == Way::Push || region.has(self.problem.player))
    }

    /// Where a player on `player` can walk.
    #[inline]
    pub fn region(&self, boxes: &Bits<W>, player: Square) -> Bits<W> {
        self.flood(Bits::only(player), &(self.floor - *boxes))
    }

    /// A square of each region in which a search in this way can begin.
    pub fn first_players(&self, way: Way) -> Vec<Square> {
        match way {
            Way::Push => vec![self.problem.player],
            Way::Pull => {
                self.grid.first_squares(|square| !self.course(Way::Push).goals.has(square))
            }
        }
    }

    /// Whether the level is small enough for tables whose size is quadratic in the floor.
    pub fn is_small(&self) -> bool {
        W <= FEW_WORDS && self.course(Way::Push).distances.is_some() && self.floor.count() <= 500
    }

    /// The squares of `open` that are joined to `seeds`, which must lie in it.
    pub fn flood(&self, seeds: Bits<W>, open: &Bits<W>) -> Bits<W> {
        seeds.flooded(open, self.grid)
    }

    /// The separate parts of `open`.
    pub fn regions(&self, mut open: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::only(open.first()?), &open);
            open = open - region;
            Some(region)
        })
    }
}
