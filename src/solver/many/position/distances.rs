//! How far a lone box is from each goal, and whether every box can have one.

use crate::solver::grid::{Grid, Push, Square, Way};
use crate::solver::lone_box::LoneBox;
use crate::solver::problem::Problem;
use crate::solver::sides::Sides;

/// The cost of a box and a goal that it cannot get to. It exceeds any sum of real distances, since
/// a lone box makes at most four steps onto each square.
pub const OUT_OF_REACH: i32 = 1 << 20;

/// With more goals or table entries, the table or one matching would hold up a cancelled search.
pub const MAX_GOALS: usize = 128;
const MAX_ENTRIES: usize = 200_000;

/// Lists by goal are padded to a multiple of this, so that loops over them become vector code.
pub const LANES: usize = 8;

/// The steps that a lone box needs from each square to each goal.
#[derive(Clone)]
pub struct Distances {
    goals: usize,
    width: usize,
    steps: Vec<i32>,
    /// For each square, a bit for each goal that a box there can get to.
    in_reach: Vec<u128>,
}

impl Distances {
    pub fn new(problem: &Problem<'_>, way: Way) -> Option<Self> {
        Self::without(problem, way, None)
    }

    /// The distances if one step is never made. `banned` is that step reversed, since the table is
    /// filled backwards from the goals.
    pub fn without(problem: &Problem<'_>, way: Way, banned: Option<Push>) -> Option<Self> {
        Self::to(problem.goals(way), problem, way, banned)
    }

    /// The distances to `goals`, one square for each box. `None` if the table would be too large.
    pub fn to(
        goals: &[Square],
        problem: &Problem<'_>,
        way: Way,
        banned: Option<Push>,
    ) -> Option<Self> {
        Self::among(&problem.grid, &problem.sides, goals, way, banned)
    }

    /// Like [`Self::to`], where the boxes in `sides` count as walls.
    pub fn among(
        grid: &Grid,
        sides: &Sides,
        goals: &[Square],
        way: Way,
        banned: Option<Push>,
    ) -> Option<Self> {
        if goals.len() > MAX_GOALS || goals.len() * grid.size() > MAX_ENTRIES {
            return None;
        }
        let width = goals.len().max(1).next_multiple_of(LANES);
        let mut steps = vec![OUT_OF_REACH; width * grid.size()];
        let mut lone = LoneBox::new(grid);
        for (number, &goal) in goals.iter().enumerate() {
            lone.spread_from(grid, sides, way.reversed(), &[goal], banned);
            for stop in lone.stops().iter().rev() {
                steps[stop.square() * width + number] = stop.steps as i32;
            }
        }
        let set = |steps: &[i32]| {
            steps.iter().rev().fold(0, |set, &it| set << 1 | u128::from(it != OUT_OF_REACH))
        };
        let in_reach = steps.chunks(width).map(set).collect();
        Some(Self { goals: goals.len(), width, steps, in_reach })
    }

    /// These distances for pushing, where the boxes at the start have the player where they start.
    pub fn for_start(&self, problem: &Problem<'_>) -> Self {
        let mut distances = self.clone();
        for &square in &problem.boxes {
            let start = (square, problem.player);
            let lone = LoneBox::around(&problem.grid, &problem.sides, Way::Push, start, None);
            let steps = &mut distances.steps[square * distances.width..];
            for (steps, &goal) in steps.iter_mut().zip(&problem.targets) {
                let stop = lone.stops().iter().find(|stop| stop.square() == goal);
                *steps = stop.map_or(OUT_OF_REACH, |stop| stop.steps as i32);
            }
        }
        distances
    }

    /// The length of a list by goal, with its padding.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.in_reach[..])
    }

    pub fn square_count(&self) -> usize {
        self.in_reach.len()
    }

    pub fn goal_count(&self) -> usize {
        self.goals
    }

    #[inline]
    pub fn from(&self, square: Square) -> &[i32] {
        &self.padded(square)[..self.goals]
    }

    #[inline]
    pub fn padded(&self, square: Square) -> &[i32] {
        &self.steps[square * self.width..][..self.width]
    }

    /// A bit for each goal that a lone box on `square` can get to.
    pub fn goals_in_reach(&self, square: Square) -> u128 {
        self.in_reach[square]
    }

    /// Whether every box can be given a goal of its own, other than those `taken` of `goals`.
    pub fn are_matched(
        &self,
        mut boxes: impl Iterator<Item = Square>,
        taken: impl Iterator<Item = Square>,
        goals: &[Square],
    ) -> bool {
        let taken = taken
            .filter_map(|square| goals.iter().position(|&goal| goal == square))
            .fold(0, |set, goal| set | 1 << goal);
        let (mut owners, mut owned) = ([0; MAX_GOALS], taken);
        boxes.all(|square| self.give_goal(square, &mut owners, &mut owned, &mut { taken }))
    }

    /// Finds a goal for the box on `square`, if need be by moving other boxes to other goals.
    fn give_goal(
        &self,
        square: Square,
        owners: &mut [u32; MAX_GOALS],
        owned: &mut u128,
        tried: &mut u128,
    ) -> bool {
        let free = self.in_reach[square] & !*owned;
        if free != 0 {
            owners[free.trailing_zeros() as usize] = square as u32;
            *owned |= 1 << free.trailing_zeros();
            return true;
        }
        while self.in_reach[square] & !*tried != 0 {
            let goal = (self.in_reach[square] & !*tried).trailing_zeros() as usize;
            *tried |= 1 << goal;
            if self.give_goal(owners[goal] as usize, owners, owned, tried) {
                owners[goal] = square as u32;
                return true;
            }
        }
        false
    }
}
