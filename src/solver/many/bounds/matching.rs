//! The cheapest way to give every box a goal of its own, by the Hungarian method.
//!
//! The searches need its dual values, which the crates that offer the method do not give out.

use std::borrow::Cow;

use crate::solver::grid::{Square, Way};
use crate::solver::many::position::distances::{Distances, LANES, MAX_GOALS, OUT_OF_REACH};
use crate::solver::many::position::layout::Layout;

/// For each goal, how much farther away it counts because many boxes want it. With these prices
/// the boxes' steps add up to a whole matching, instead of each taking the nearest.
pub fn prices<const W: usize>(layout: &Layout<'_, W>, way: Way) -> Vec<u32> {
    let matching = layout
        .course(way)
        .distances
        .as_ref()
        .map(|it| Matching::new(it, layout.origin(way).squares()));
    match matching.filter(|it| it.cost() < OUT_OF_REACH) {
        Some(matching) => matching.prices().iter().map(|price| price.cast_unsigned()).collect(),
        None => vec![0; layout.problem.boxes.len()],
    }
}

/// The least of `ones[i] + others[i]`. Both lists are padded to a multiple of `LANES`.
#[inline]
fn least_sum(ones: &[i32], others: &[i32]) -> i32 {
    let mut least = [i32::MAX; LANES];
    for (ones, others) in ones.as_chunks::<LANES>().0.iter().zip(others.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            least[lane] = least[lane].min(ones[lane] + others[lane]);
        }
    }
    least.into_iter().fold(i32::MAX, i32::min)
}

/// A cheapest assignment of boxes to goals. Each goal has a price, such that no box would pay less,
/// in steps plus price, at another goal.
pub struct Matching<'a> {
    distances: Cow<'a, Distances>,
    /// For each goal, the square of its box. `paid` has that box's steps plus the goal's price.
    owner: Vec<Option<Square>>,
    paid: Vec<i32>,
    /// The price of each goal, padded to a multiple of `LANES`.
    prices: Vec<i32>,
    /// For each square that has a box, its goal.
    goal_of: Vec<u8>,
    cost: i32,
    paths: Paths,
    /// For goals `a` and `b`, at `a * width + b`: how much more the owner of `b` would pay for `a`.
    /// Empty until it is needed.
    losses: Vec<i32>,
    newcomers: Vec<Square>,
}

impl<'a> Matching<'a> {
    pub fn new(distances: &'a Distances, boxes: impl Iterator<Item = Square>) -> Self {
        Self::with(Cow::Borrowed(distances), boxes)
    }

    pub fn with(distances: Cow<'a, Distances>, boxes: impl Iterator<Item = Square>) -> Self {
        let goals = distances.goal_count();
        let mut matching = Self {
            owner: vec![None; goals],
            paid: vec![0; goals],
            prices: vec![0; distances.width()],
            goal_of: vec![0; distances.square_count()],
            cost: 0,
            paths: Paths::new(goals, distances.width()),
            losses: Vec::new(),
            newcomers: Vec::new(),
            distances,
        };
        matching.update(boxes, |_| false);
        matching
    }

    /// Mends the matching for other `boxes`, which is quick if most of them are the same.
    ///
    /// Taking a box out leaves the others content, and so the result is the cheapest again.
    #[inline]
    pub fn update(
        &mut self,
        boxes: impl Iterator<Item = Square>,
        has_box: impl Fn(Square) -> bool,
    ) {
        // Only the differences between prices count. A box that has no goal makes them huge.
        let prices = &mut self.prices[..self.owner.len()];
        let (least, most) =
            prices.iter().fold((i32::MAX, 0), |(least, most), &it| (it.min(least), it.max(most)));
        let starts_afresh = most > 1 << 12 && self.cost >= OUT_OF_REACH || most > 1 << 18;
        for ((owner, price), paid) in self.owner.iter_mut().zip(prices).zip(&mut self.paid) {
            owner.take_if(|square| starts_afresh || !has_box(*square));
            *price = if starts_afresh { 0 } else { *price - least };
            *paid -= least;
        }
        let is_new =
            |&square: &Square| self.owner[usize::from(self.goal_of[square])] != Some(square);
        self.newcomers.extend(boxes.filter(is_new));
        self.add_newcomers();
    }

    fn add_newcomers(&mut self) {
        for number in 0..self.newcomers.len() {
            self.add(self.newcomers[number]);
        }
        self.newcomers.clear();
        self.losses.clear();
        self.cost = self.paid.iter().zip(&self.prices).map(|(paid, price)| paid - price).sum();
    }

    /// The steps of all the boxes together. At least [`OUT_OF_REACH`] if some box can get no goal.
    pub fn cost(&self) -> i32 {
        self.cost
    }

    /// For each goal, how much farther away it counts because many boxes want it.
    pub fn prices(&self) -> &[i32] {
        &self.prices[..self.owner.len()]
    }

    /// A lower bound, usually exact, on the cost once the box on `from` has moved to `to`.
    #[inline]
    pub fn cost_after(&self, from: Square, to: Square) -> i32 {
        let paid = self.paid[usize::from(self.goal_of[from])];
        self.cost - paid + least_sum(self.distances.padded(to), &self.prices)
    }

    /// Returns a function that gives the exact cost once the box on `from` has moved to a square.
    pub fn costs_of_moving(&mut self, from: Square) -> impl Fn(Square) -> i32 + use<'_> {
        let width = self.distances.width();
        if self.losses.is_empty() {
            self.losses.resize(self.owner.len() * width, 0);
            for (goal, square) in self.owner.iter().enumerate() {
                let steps = self.distances.from(square.unwrap_or(0));
                for (other, (steps, price)) in steps.iter().zip(&self.prices).enumerate() {
                    self.losses[other * width + goal] = steps + price - self.paid[goal];
                }
            }
        }
        // If the box takes another goal, a chain of owners moves up to the one that it leaves.
        let mut vacant = (usize::from(self.goal_of[from]), 0);
        let rest = self.cost - self.paid[vacant.0];
        self.paths.reset(|_| false);
        for _ in 1..self.owner.len() {
            self.paths.settle(vacant);
            vacant = self.paths.relax(
                vacant.1,
                &self.losses[vacant.0 * width..][..width],
                &[0; MAX_GOALS],
            );
        }
        self.paths.settle(vacant);
        for &(goal, length) in &self.paths.settled {
            self.paths.keys[goal] = rest + length + self.prices[goal];
        }
        self.paths.keys[self.owner.len()..].fill(OUT_OF_REACH);
        let (distances, others): (&Distances, &[i32]) = (&self.distances, &self.paths.keys);
        move |to| least_sum(distances.padded(to), others)
    }

    /// Matches one more box, along the cheapest chain of boxes that make room for each other.
    fn add(&mut self, square: Square) {
        let (distances, paths): (&Distances, _) = (&self.distances, &mut self.paths);
        paths.reset(|goal| self.owner[goal].is_some());
        let (mut last, mut length) = paths.relax(0, distances.padded(square), &self.prices);
        while let Some(owner) = self.owner[last] {
            paths.settle((last, length));
            (last, length) =
                paths.relax(length - self.paid[last], distances.padded(owner), &self.prices);
        }
        let total = length;
        paths.chain.clear();
        while distances.padded(square)[last] + self.prices[last] != length {
            let leads_here = |&&(goal, own): &&(usize, i32)| {
                let steps = self.owner[goal].map_or(0, |owner| distances.padded(owner)[last]);
                own + steps + self.prices[last] - self.paid[goal] == length
            };
            let Some(&before) = paths.settled.iter().find(leads_here) else { break };
            paths.chain.push((last, self.owner[before.0].unwrap_or(square)));
            (last, length) = before;
        }
        paths.chain.push((last, square));
        for &(goal, length) in &paths.settled {
            self.prices[goal] += total - length;
            self.paid[goal] += total - length;
        }
        for &(goal, square) in &paths.chain {
            (self.owner[goal], self.goal_of[square]) = (Some(square), goal as u8);
            self.paid[goal] = distances.padded(square)[goal] + self.prices[goal];
        }
    }
}

/// Dijkstra's search among the goals. A key is a length above eight bits that break ties and name
/// the goal, so that one minimum finds the nearest.
struct Paths {
    goals: usize,
    keys: Vec<i32>,
    /// The low bits of each goal's key; all bits once it is settled.
    tags: Vec<i32>,
    /// The goals settled so far, in order, each with the length of the path to it.
    settled: Vec<(usize, i32)>,
    /// The goals that change hands, with their new owners.
    chain: Vec<(usize, Square)>,
}

impl Paths {
    fn new(goals: usize, width: usize) -> Self {
        let closed = vec![i32::MAX; width];
        Self { goals, keys: closed.clone(), tags: closed, settled: Vec::new(), chain: Vec::new() }
    }

    /// Starts a new search. Of two goals that are equally near, one that `is_taken` comes second.
    #[inline]
    fn reset(&mut self, is_taken: impl Fn(usize) -> bool) {
        self.keys.fill(i32::MAX);
        for (goal, tag) in self.tags[..self.goals].iter_mut().enumerate() {
            *tag = (goal + MAX_GOALS * usize::from(is_taken(goal))) as i32;
        }
        self.settled.clear();
    }

    #[inline]
    fn settle(&mut self, (goal, length): (usize, i32)) {
        (self.keys[goal], self.tags[goal]) = (i32::MAX, i32::MAX);
        self.settled.push((goal, length));
    }

    /// Lowers each goal's length to `base + steps + price` if that is less. Returns the nearest
    /// goal that is not settled, and its length.
    #[inline(always)]
    fn relax(&mut self, base: i32, steps: &[i32], prices: &[i32]) -> (usize, i32) {
        let mut least = [i32::MAX; LANES];
        let own =
            self.keys.as_chunks_mut::<LANES>().0.iter_mut().zip(self.tags.as_chunks::<LANES>().0);
        let offers = steps.as_chunks::<LANES>().0.iter().zip(prices.as_chunks::<LANES>().0);
        for ((keys, tags), (steps, prices)) in own.zip(offers) {
            let offered: [i32; LANES] = std::array::from_fn(|lane| {
                (base + steps[lane] + prices[lane]) << 8 & i32::MAX | tags[lane]
            });
            *keys = std::array::from_fn(|lane| keys[lane].min(offered[lane]));
            least = std::array::from_fn(|lane| least[lane].min(keys[lane]));
        }
        let key = least.into_iter().fold(i32::MAX, i32::min);
        (key as usize % MAX_GOALS, key >> 8)
    }
}
