//! The cheapest way to give every box a goal of its own, by the Hungarian method.
//!
//! The searches need its dual values, which the crates that offer the method do not give out.

use std::borrow::Cow;

use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::lone_box::{LoneBox, NEVER};
use crate::solver::problem::{Problem, Push};

/// The cost of a box and a goal that it cannot get to. It exceeds any sum of real distances.
pub(super) const OUT_OF_REACH: i32 = 1 << 22;

/// Beyond these, making the table or one matching would hold up a cancelled search.
const MOST_GOALS: usize = 128;
const MOST_ENTRIES: usize = 200_000;

/// The steps that a lone box needs from each square to each goal.
#[derive(Clone)]
pub(super) struct Distances {
    goals: usize,
    steps: Vec<i32>,
    /// For each square, a bit for each goal that a box there can get to.
    in_reach: Vec<u128>,
}

impl Distances {
    pub fn new(problem: &Problem<'_>, way: Way) -> Option<Self> {
        Self::without(problem, way, None)
    }

    /// `banned` is a step as it is made on the way back from a goal.
    pub fn without(problem: &Problem<'_>, way: Way, banned: Option<Push>) -> Option<Self> {
        Self::to(problem.goals(way), problem, way, banned)
    }

    /// To any squares, as many as there are boxes.
    pub fn to(
        goals: &[Square],
        problem: &Problem<'_>,
        way: Way,
        banned: Option<Push>,
    ) -> Option<Self> {
        let grid = &problem.grid;
        if goals.len() > MOST_GOALS || goals.len() * grid.size() > MOST_ENTRIES {
            return None;
        }
        let mut steps = vec![OUT_OF_REACH; goals.len() * grid.size()];
        for (number, &goal) in goals.iter().enumerate() {
            let starts = Direction::ALL.into_iter().map(|side| (goal, side));
            let lone = LoneBox::spread_from(grid, &problem.sides, way.reversed(), starts, banned);
            for square in grid.floor().filter(|&square| lone.steps(square) != NEVER) {
                steps[square * goals.len() + number] = lone.steps(square) as i32;
            }
        }
        let set = |steps: &[i32]| {
            steps.iter().rev().fold(0, |set, &it| set << 1 | u128::from(it != OUT_OF_REACH))
        };
        let in_reach = steps.chunks(goals.len().max(1)).map(set).collect();
        Some(Self { goals: goals.len(), steps, in_reach })
    }

    pub fn goal_count(&self) -> usize {
        self.goals
    }

    #[inline]
    pub fn from(&self, square: Square) -> &[i32] {
        &self.steps[square * self.goals..][..self.goals]
    }

    /// One bit for each goal.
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
        let (mut owners, mut owned) = ([0; MOST_GOALS], taken);
        boxes.all(|square| self.give_goal(square, &mut owners, &mut owned, &mut { taken }))
    }

    /// Finds the box a goal, if need be by having the owner of one look for another.
    fn give_goal(
        &self,
        square: Square,
        owners: &mut [Square; MOST_GOALS],
        owned: &mut u128,
        tried: &mut u128,
    ) -> bool {
        let free = self.in_reach[square] & !*owned;
        if free != 0 {
            owners[free.trailing_zeros() as usize] = square;
            *owned |= 1 << free.trailing_zeros();
            return true;
        }
        while self.in_reach[square] & !*tried != 0 {
            let goal = (self.in_reach[square] & !*tried).trailing_zeros() as usize;
            *tried |= 1 << goal;
            if self.give_goal(owners[goal], owners, owned, tried) {
                owners[goal] = square;
                return true;
            }
        }
        false
    }
}

pub(super) struct Matching<'a> {
    distances: Cow<'a, Distances>,
    /// For each goal: the square of its box, and the dual values of that box and of the goal.
    owner: Vec<Option<Square>>,
    owner_price: Vec<i32>,
    pub goal_price: Vec<i32>,
    /// For each square that has a box, its goal.
    goal_of: Vec<u8>,
    cost: i32,
    paths: Paths,
}

impl<'a> Matching<'a> {
    pub fn new(distances: &'a Distances, boxes: impl Iterator<Item = Square>) -> Self {
        Self::with(Cow::Borrowed(distances), boxes)
    }

    pub fn with(distances: Cow<'a, Distances>, boxes: impl Iterator<Item = Square>) -> Self {
        let goals = distances.goals;
        let mut matching = Self {
            owner: vec![None; goals],
            owner_price: vec![0; goals],
            goal_price: vec![0; goals],
            goal_of: vec![0; distances.in_reach.len()],
            cost: 0,
            paths: Paths::default(),
            distances,
        };
        matching.update(boxes, |_| false);
        matching
    }

    /// Mends the matching for other `boxes`, which is quick if most of them are the same.
    ///
    /// Taking a box out leaves the prices feasible, and so the result is the cheapest again.
    pub fn update(
        &mut self,
        boxes: impl Iterator<Item = Square>,
        has_box: impl Fn(Square) -> bool,
    ) {
        let mut paths = std::mem::take(&mut self.paths);
        // Only the differences between prices count. A box that has no goal makes them huge.
        let (least, most) = self
            .goal_price
            .iter()
            .fold((0, i32::MIN), |(least, most), &it| (it.min(least), it.max(most)));
        let starts_afresh = least < -OUT_OF_REACH / 2;
        for goal in 0..self.owner.len() {
            self.owner[goal].take_if(|square| starts_afresh || !has_box(*square));
            self.goal_price[goal] = if starts_afresh { 0 } else { self.goal_price[goal] - most };
            self.owner_price[goal] += most;
        }
        let (mut new, mut count) = ([0; MOST_GOALS], 0);
        for square in boxes {
            if self.owner[usize::from(self.goal_of[square])] != Some(square) {
                (new[count], count) = (square as u32, count + 1);
            }
        }
        new[..count].iter().for_each(|&square| self.add(square as usize, &mut paths));
        self.cost = 0;
        for (goal, square) in
            self.owner.iter().enumerate().filter_map(|(goal, it)| Some((goal, (*it)?)))
        {
            self.goal_of[square] = goal as u8;
            self.cost += self.distances.from(square)[goal];
        }
        self.paths = paths;
    }

    /// At least [`OUT_OF_REACH`] if some box has to go without a goal.
    pub fn cost(&self) -> i32 {
        self.cost
    }

    /// At most the cost once the box on `from` has moved to `to`, and mostly just that.
    #[inline]
    pub fn cost_after(&self, from: Square, to: Square) -> i32 {
        let (goal, steps) = (usize::from(self.goal_of[from]), self.distances.from(to));
        let best = steps.iter().zip(&self.goal_price).map(|(steps, price)| steps - price).min();
        self.cost - self.owner_price[goal] + best.unwrap_or(0)
    }

    /// For each goal, the cost of the other boxes if the box on `square` were to take that goal.
    pub fn costs_without(&self, square: Square) -> Vec<i32> {
        let mut paths = Paths::default();
        let Some(freed) = self.owner.iter().position(|&owner| owner == Some(square)) else {
            return paths.length;
        };
        paths.reset((0..self.owner.len()).map(|goal| if goal == freed { 0 } else { i32::MAX }));
        while let Some(vacant) = paths.settle_nearest() {
            paths.relax(vacant, |goal| self.slack(goal, vacant));
        }
        let others = self.cost() - self.owner_price[freed];
        paths
            .length
            .iter()
            .zip(&self.goal_price)
            .map(|(extra, price)| others - price + extra)
            .collect()
    }

    /// What it costs, beyond the prices, to send the owner of `goal` to `other`.
    #[inline]
    fn slack(&self, goal: usize, other: usize) -> i32 {
        let steps =
            self.owner[goal].map_or(OUT_OF_REACH, |square| self.distances.from(square)[other]);
        steps - self.owner_price[goal] - self.goal_price[other]
    }

    /// Matches one more box, along the cheapest chain of boxes that make room for each other.
    fn add(&mut self, square: Square, paths: &mut Paths) {
        let steps = self.distances.from(square);
        paths.reset(steps.iter().zip(&self.goal_price).map(|(steps, price)| steps - price));
        let mut last = loop {
            let Some(goal) = paths.settle_nearest() else { return };
            if self.owner[goal].is_none() {
                break goal;
            }
            paths.relax(goal, |other| self.slack(goal, other));
        };
        let length = paths.length[last];
        for &goal in &paths.settled {
            self.goal_price[goal] -= length - paths.length[goal];
            self.owner_price[goal] += length - paths.length[goal];
        }
        while let Some(before) = paths.before[last] {
            (self.owner[last], self.owner_price[last]) =
                (self.owner[before], self.owner_price[before]);
            last = before;
        }
        (self.owner[last], self.owner_price[last]) = (Some(square), length);
    }
}

/// Dijkstra's search among the goals.
#[derive(Default)]
struct Paths {
    length: Vec<i32>,
    before: Vec<Option<usize>>,
    open: Vec<usize>,
    settled: Vec<usize>,
}

impl Paths {
    fn reset(&mut self, lengths: impl Iterator<Item = i32>) {
        self.length.clear();
        self.length.extend(lengths);
        self.before.clear();
        self.before.resize(self.length.len(), None);
        self.open.clear();
        self.open.extend(0..self.length.len());
        self.settled.clear();
    }

    fn settle_nearest(&mut self) -> Option<usize> {
        let nearest = (0..self.open.len()).min_by_key(|&place| self.length[self.open[place]])?;
        let goal = self.open.swap_remove(nearest);
        self.settled.push(goal);
        Some(goal)
    }

    #[inline]
    fn relax(&mut self, from: usize, cost: impl Fn(usize) -> i32) {
        for &goal in &self.open {
            let length = self.length[from].saturating_add(cost(goal));
            if length < self.length[goal] {
                (self.length[goal], self.before[goal]) = (length, Some(from));
            }
        }
    }
}
