//! How much of each step is wasted: what it costs, less what it brings its box nearer to a goal.
//!
//! Give each goal a fee, and let `left` be the least that a lone box has to spend, in steps and the
//! fee of the goal that it chooses. That depends on its square and on the player's side of it, which
//! no step of another box can change. A step lowers `left` by at most its own cost, and the rest is
//! its *waste*. A solution pays every fee once, so summed over the boxes:
//!
//! cost >= `left` at the start - all the fees + the waste of all its steps.
//!
//! That holds for any fees. The prices of a cheapest matching make the first two terms greatest.

use std::collections::VecDeque;

use super::matching::Matching;
use super::penalties::MAX_BOXES;
use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::lone_box::NEVER;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::distances::OUT_OF_REACH;
use crate::solver::many::position::layout::Layout;
use crate::solver::problem::Problem;
use crate::solver::sides::sides_in;

#[derive(Clone)]
pub struct Waste {
    pub way: Way,
    /// By square, and side of the player.
    left: Vec<[u32; 4]>,
    /// By square, and direction of the step from it. `NEVER` if the box could then get to no goal.
    steps: Vec<[u32; 4]>,
    all_fees: u32,
}

impl Waste {
    /// `None` if the level is too large, or its boxes cannot each get to a target of their own.
    pub fn of_pushes<const W: usize>(layout: &Layout<'_, W>) -> Option<Self> {
        let problem = layout.problem;
        if !layout.is_small() || problem.boxes.len() > MAX_BOXES {
            return None;
        }
        let distances = layout.course(Way::Push).distances.as_ref()?.for_start(problem);
        let matching = Matching::new(&distances, problem.boxes.iter().copied());
        let mut fees = vec![NEVER; problem.grid.size()];
        for (&target, price) in problem.targets.iter().zip(matching.prices()) {
            // With the parity of its square's colour, a fee makes every waste even.
            let (at, price) = (problem.grid.position(target), price.cast_unsigned());
            fees[target] = price + (price + (at.row + at.column) as u32) % 2;
        }
        let all_fees = problem.targets.iter().map(|&target| fees[target]).sum();
        (matching.cost() < OUT_OF_REACH)
            .then(|| Self::new(problem, Way::Push, |_, _| 1, |square, _| fees[square], all_fees))
    }

    /// The waste of pulls, with fees under which a route wastes as much backwards as forwards.
    pub fn of_pulls<const W: usize>(layout: &Layout<'_, W>, pushes: &Self) -> Self {
        let problem = layout.problem;
        let sides = |square: Square| sides_reached(layout, square, problem.player);
        let left = |square: Square| sides(square).next().map_or(0, |it| pushes.left(square, it));
        let most = problem.boxes.iter().map(|&square| left(square)).max().unwrap_or(0);
        let (mut fees, mut all_fees) = (vec![[NEVER; 4]; layout.grid.size()], 0);
        for &square in &problem.boxes {
            sides(square).for_each(|side| fees[square][side as usize] = most - left(square));
            all_fees += most - left(square);
        }
        Self::new(problem, Way::Pull, |_, _| 1, |at, side| fees[at][side as usize], all_fees)
    }

    /// For pulls to `exits`. One within `zone` costs what the push that it takes back wastes, and
    /// one out of it nothing.
    pub fn of_pulls_within<const W: usize>(
        problem: &Problem<'_>,
        pushes: &Self,
        zone: &Bits<W>,
        exits: &Bits<W>,
    ) -> Self {
        let cost = |from: Square, direction: Direction| {
            let to = problem.grid.next(from, direction);
            match pushes.of(to, direction.opposite()) {
                waste if waste == NEVER || zone.has(to) => waste,
                _ => 0,
            }
        };
        Self::new(problem, Way::Pull, cost, |at, _| if exits.has(at) { 0 } else { NEVER }, 0)
    }

    /// `cost` is that of a step from a square, and `fee` that of ending on a square with the player
    /// on a side of it. Either is `NEVER` for what is not allowed.
    fn new(
        problem: &Problem<'_>,
        way: Way,
        cost: impl Fn(Square, Direction) -> u32,
        fee: impl Fn(Square, Direction) -> u32,
        all_fees: u32,
    ) -> Self {
        let (grid, sides) = (&problem.grid, &problem.sides);
        let mut left = vec![[NEVER; 4]; grid.size()];
        let places = grid.floor().flat_map(|at| sides_in(sides.open(at)).map(move |it| (at, it)));
        let mut pending: VecDeque<(Square, Direction, u32)> =
            places.map(|(square, side)| (square, side, fee(square, side))).collect();
        while let Some((square, side, spent)) = pending.pop_front() {
            if spent >= left[square][side as usize] {
                continue;
            }
            for side in sides_in(sides.joined(square).with(side)) {
                left[square][side as usize] = spent;
                let direction = way.side(side);
                if let Some(from) = grid.moved(square, way.reversed(), direction.opposite()) {
                    pending.push_back((from, side, spent.saturating_add(cost(from, direction))));
                }
            }
        }
        let waste = |from: Square, direction: Direction| -> u32 {
            let side = way.side(direction) as usize;
            let to = grid.moved(from, way, direction);
            match to.map_or(NEVER, |to| left[to][side].saturating_add(cost(from, direction))) {
                NEVER => NEVER,
                spent => spent - left[from][side],
            }
        };
        let steps = (0..grid.size()).map(|from| Direction::ALL.map(|it| waste(from, it))).collect();
        Self { way, left, steps, all_fees }
    }

    #[inline(always)]
    pub fn of(&self, from: Square, direction: Direction) -> u32 {
        self.steps[from][direction as usize]
    }

    #[inline(always)]
    pub fn left(&self, square: Square, side: Direction) -> u32 {
        self.left[square][side as usize]
    }

    /// What a solution costs that has `spent` so much to get here, and wastes no more. `None` if some
    /// box can get to no goal.
    pub fn least<const W: usize>(
        &self,
        layout: &Layout<'_, W>,
        (boxes, player): (&Bits<W>, Square),
        spent: u32,
    ) -> Option<u32> {
        let alone = |square: Square| -> Option<u32> {
            let left = self.left(square, sides_reached(layout, square, player).next()?);
            (left != NEVER).then_some(left)
        };
        Some(
            (spent + boxes.squares().map(alone).sum::<Option<u32>>()?)
                .saturating_sub(self.all_fees),
        )
    }

    /// The goals from which every step is wasted. A lone box can get to one of them without waste.
    pub fn last_goals<const W: usize>(&self, layout: &Layout<'_, W>) -> Bits<W> {
        let goals = &layout.course(self.way).goals;
        goals.squares().filter(|&goal| !self.steps[goal].contains(&0)).collect()
    }
}

/// The sides of a lone box on `square` that the player can walk to.
fn sides_reached<const W: usize>(
    layout: &Layout<'_, W>,
    square: Square,
    player: Square,
) -> impl Iterator<Item = Direction> {
    let region = layout.region(&Bits::only(square), player);
    Direction::ALL.into_iter().filter(move |&side| region.has(layout.grid.next(square, side)))
}
