//! A lower bound on pushes, from the exact cost of every box alone and of every two together.
//!
//! Give each goal a price, and let boxes choose their goals freely, paying their pushes and those
//! prices. A solution fills every goal once, so its pushes plus all the prices are at least what
//! any division of its boxes into ones and twos would pay by themselves. That holds for any prices.
//! Those of a cheapest matching make the ones alone as good as that matching.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::matching;
use crate::level::Direction;
use crate::solver::Meter;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::layout::Layout;

/// The most floor squares for which the table is made, since its size is quadratic in them.
const MAX_FLOOR: usize = 260;
const NONE: u32 = u32::MAX;

/// What one or two boxes cost with the player in a region.
struct Cost<const W: usize> {
    region: Bits<W>,
    cost: u32,
    next: u32,
}

pub struct Pairs<const W: usize> {
    size: usize,
    /// For each two squares, the index in `costs` where their list begins. A lone box is stored as
    /// the same square twice.
    first: Vec<u32>,
    costs: Vec<Cost<W>>,
    /// For each square, the squares on which a second box may make the pair cost more than both
    /// alone.
    rivals: Vec<Bits<W>>,
    all_prices: u32,
}

impl<const W: usize> Pairs<W> {
    pub fn new(layout: &Layout<'_, W>, way: Way, meter: &Meter<'_>) -> Option<Self> {
        if W > FEW_WORDS || layout.floor.count() > MAX_FLOOR {
            return None;
        }
        let (goals, prices, size) =
            (layout.problem.goals(way), matching::prices(layout, way), layout.grid.size());
        let mut pairs = Self {
            size,
            first: vec![NONE; size * size],
            costs: Vec::new(),
            rivals: vec![Bits::EMPTY; size],
            all_prices: prices.iter().sum(),
        };
        let mut queue: BinaryHeap<Reverse<(u32, Square, Square, Square)>> = BinaryHeap::new();
        for (one, other) in
            (0..goals.len()).flat_map(|one| (one..goals.len()).map(move |other| (one, other)))
        {
            let price = prices[one] + if one == other { 0 } else { prices[other] };
            let open = layout.floor - [goals[one], goals[other]].into_iter().collect();
            queue.extend(
                layout
                    .regions(open)
                    .filter_map(|it| Some(Reverse((price, goals[one], goals[other], it.first()?)))),
            );
        }
        while let Some(Reverse((cost, a, b, player))) = queue.pop() {
            if pairs.cost(a, b, player).is_some() {
                continue;
            } else if pairs.costs.len().is_multiple_of(256) && meter.is_over() {
                return None;
            }
            let boxes: Bits<W> = [a, b].into_iter().collect();
            let region = layout.region(&boxes, player);
            let place = a.min(b) * size + a.max(b);
            let next = std::mem::replace(&mut pairs.first[place], pairs.costs.len() as u32);
            pairs.costs.push(Cost { region, cost, next });
            for direction in Direction::ALL {
                for to in layout.destinations(way.reversed(), direction, &boxes, &region).squares()
                {
                    let from = layout.grid.next(to, direction.opposite());
                    let other = if a == b { to } else { a + b - from };
                    queue.push(Reverse((
                        cost + 1,
                        to,
                        other,
                        layout.grid.next(to, way.reversed().side(direction)),
                    )));
                }
            }
        }
        pairs.find_rivals(layout);
        Some(pairs)
    }

    fn find_rivals(&mut self, layout: &Layout<'_, W>) {
        for (a, b) in layout
            .floor
            .squares()
            .flat_map(|a| layout.floor.squares().map(move |b| (a, b)))
            .filter(|(a, b)| a != b)
        {
            let is_free = |it: &&Cost<W>| {
                let alone = |square: Square| self.cost(square, square, it.region.first()?);
                alone(a).zip(alone(b)).is_some_and(|(a, b)| it.cost <= a + b)
            };
            let free = self.list(a, b).filter(is_free).fold(Bits::EMPTY, |all, it| all | it.region);
            if free.count() + 2 < layout.floor.count() {
                self.rivals[a].toggle(b);
            }
        }
    }

    #[inline]
    fn list(&self, a: Square, b: Square) -> impl Iterator<Item = &Cost<W>> {
        let first = self.costs.get(self.first[a.min(b) * self.size + a.max(b)] as usize);
        std::iter::successors(first, |cost| self.costs.get(cost.next as usize))
    }

    #[inline]
    fn cost(&self, a: Square, b: Square, player: Square) -> Option<u32> {
        self.list(a, b).find(|it| it.region.has(player)).map(|it| it.cost)
    }

    /// A lower bound on the pushes left, or `None` if the position is lost. `extras` is scratch
    /// space.
    pub fn bound(
        &self,
        boxes: &Bits<W>,
        player: Square,
        extras: &mut Vec<(u32, Square, Square)>,
    ) -> Option<u32> {
        let (mut total, mut later) = (0, *boxes);
        extras.clear();
        for a in boxes.squares() {
            let alone = self.cost(a, a, player)?;
            total += alone;
            later.toggle(a);
            for b in (self.rivals[a] & later).squares() {
                let extra =
                    self.cost(a, b, player)?.saturating_sub(alone + self.cost(b, b, player)?);
                extras.extend((extra > 0).then_some((extra, a, b)));
            }
        }
        extras.sort_unstable();
        let mut unpaired = *boxes;
        for &(extra, a, b) in extras.iter().rev() {
            if unpaired.has(a) && unpaired.has(b) {
                (total, unpaired) = (total + extra, unpaired.toggled(a).toggled(b));
            }
        }
        Some(total.saturating_sub(self.all_prices))
    }
}
