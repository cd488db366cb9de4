//! A problem as sets of squares, with the moves and floods that both many-box searches use.

use super::bits::{Bits, FEW_WORDS};
use super::cuts::JoinedSides;
use super::deadlock::Traps;
use super::matching::{Distances, Matching, OUT_OF_REACH};
use crate::level::Direction;
use crate::solver::grid::{Grid, Square, Way};
use crate::solver::lone_box::NEVER;
use crate::solver::problem::Problem;

/// What a search needs to know for one way of moving boxes.
pub(super) struct Course<const W: usize> {
    pub goals: Bits<W>,
    /// For each direction, the squares on which a box moved that way can still get to a goal.
    pub viable: [Bits<W>; 4],
    /// `None` where there are too many boxes and squares to tabulate.
    pub distances: Option<Distances>,
    pub traps: Traps<W>,
}

pub(super) struct Layout<'a, const W: usize> {
    pub problem: &'a Problem<'a>,
    pub grid: &'a Grid,
    pub floor: Bits<W>,
    pub joined_without_boxes: Vec<JoinedSides>,
    stride: usize,
    courses: [Course<W>; 2],
}

impl<'a, const W: usize> Layout<'a, W> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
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
        let joined_without_boxes =
            (0..grid.size()).map(|it| JoinedSides::of(&problem.sides, grid, it)).collect();
        Self {
            problem,
            grid,
            joined_without_boxes,
            floor: grid.floor().collect(),
            stride: grid.stride(),
            courses,
        }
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
        let viable = self.course(way).viable[direction as usize];
        match way {
            Way::Push => {
                self.shift(&(self.shift(players, direction) & *boxes), direction)
                    & (viable - *boxes)
            }
            Way::Pull => {
                let hemmed_in = self.shift(boxes, direction.opposite());
                self.shift(boxes, direction) & *players & (viable - hemmed_in)
            }
        }
    }

    /// The boxes that have any such destination.
    #[inline]
    pub fn movable_boxes(&self, way: Way, boxes: &Bits<W>, players: &Bits<W>) -> Bits<W> {
        let from = |direction: Direction| {
            self.shift(&self.destinations(way, direction, boxes, players), direction.opposite())
        };
        from(Direction::Left) | from(Direction::Up) | from(Direction::Right) | from(Direction::Down)
    }

    /// How many of the four moves of each box a player in `region` cannot usefully make.
    #[inline]
    pub fn immobility(&self, way: Way, boxes: &Bits<W>, region: &Bits<W>) -> u32 {
        let moves = |direction: Direction| self.destinations(way, direction, boxes, region);
        let [left, up, right, down] = [
            moves(Direction::Left),
            moves(Direction::Up),
            moves(Direction::Right),
            moves(Direction::Down),
        ];
        (4 * self.problem.boxes.len() - left.count() - up.count() - right.count() - down.count())
            as u32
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

    /// Whether tables that grow with the square of the floor are quickly made.
    pub fn is_small(&self) -> bool {
        W <= FEW_WORDS && self.course(Way::Push).distances.is_some() && self.floor.count() <= 500
    }

    /// For each goal, how much farther away it counts because many boxes want it. With these prices
    /// the boxes' steps add up to a whole matching, instead of each taking the nearest.
    pub fn prices(&self, way: Way) -> Vec<u32> {
        let matching = self
            .course(way)
            .distances
            .as_ref()
            .map(|it| Matching::new(it, self.origin(way).squares()));
        let prices = matching.filter(|it| it.cost() < OUT_OF_REACH).map(|it| it.goal_price);
        prices
            .unwrap_or(vec![0; self.problem.boxes.len()])
            .into_iter()
            .map(i32::unsigned_abs)
            .collect()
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
