//! The fewest pushes by A* over (boxes, the player's region), for levels whose bound is nearly right.
//!
//! The bound never overestimates, and a position that is reached again by fewer pushes is opened
//! again. So some position of some shortest solution is always waiting, with a total that is no
//! more than that solution's, and the least total that waits is a lower bound.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::level::Measure;
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::engine::{Engine, TurnEnd};
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::bounds::pairs::Pairs;
use crate::solver::many::packing::{Order, PackingPlan};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::frontier::Frontier;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::position::table::{Node, Table, hash_of};
use crate::solver::many::pruning::Pruning;
use crate::solver::table::SHARDS;

/// The best way to a position so far.
#[derive(Clone, Copy)]
struct Arrival {
    parent: u32,
    pushes: u32,
}

/// The pruning rules and the lower bound that each new position is put to.
struct Tests<'a, const W: usize> {
    pruning: Pruning<'a, W>,
    pairs: Pairs<W>,
    extras: Vec<(u32, Square, Square)>,
}

impl<'a, const W: usize> Tests<'a, W> {
    fn new(layout: &'a Layout<'a, W>, meter: &Meter<'_>) -> Option<Self> {
        let pairs = Pairs::new(layout, Way::Push, meter)?;
        Some(Self { pairs, pruning: Pruning::new(layout), extras: Vec::new() })
    }

    /// A lower bound on the pushes still needed after `push`, or `None` if the position is lost.
    fn bound_after(&mut self, boxes: &Bits<W>, push: Push) -> Option<u32> {
        let is_lost = self.pruning.is_lost_by_step(Way::Push, boxes, push, push.from);
        (!is_lost).then(|| self.pairs.bound(boxes, push.from, &mut self.extras))?
    }
}

pub struct AStar<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    lease: Lease<'a>,
    tests: Option<Tests<'a, W>>,
    plan: PackingPlan<W>,
    nodes: Table<W, Arrival, SHARDS>,
    /// The open nodes as (pushes, node number), keyed by pushes so far plus the bound on those to
    /// come.
    waiting: BTreeMap<u32, Frontier<(u32, u32)>>,
}

impl<'a, const W: usize> AStar<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        Self {
            layout,
            meter,
            lease: meter.lease(),
            plan: PackingPlan::new(layout, Way::Push, Order::Nearest, meter),
            tests: None,
            nodes: Table::new(),
            waiting: BTreeMap::new(),
        }
    }

    /// Makes the table of pairs and the first node, unless the level is too large or time runs out.
    fn start(&mut self) -> Option<()> {
        let layout = self.layout;
        let (tests, boxes) =
            (self.tests.insert(Tests::new(layout, self.meter)?), layout.origin(Way::Push));
        if let Some(bound) = tests.pairs.bound(&boxes, layout.problem.player, &mut tests.extras) {
            self.reach(boxes, layout.problem.player, 0, 0, bound);
        }
        Some(())
    }

    fn to_beat(&self) -> u32 {
        self.meter.progress.at_most(Measure::Pushes).map_or(u32::MAX, |pushes| pushes as u32)
    }

    fn reach(&mut self, boxes: Bits<W>, player: Square, parent: u32, pushes: u32, total: u32) {
        let (layout, total) =
            (self.layout, self.layout.problem.possible_pushes(total as usize) as u32);
        if total >= self.to_beat() {
            return;
        }
        let (hash, note) = (hash_of(&boxes), Arrival { parent, pushes });
        let number = match self.nodes.find(hash, &boxes, player) {
            Some(number) if self.nodes[number].note.pushes <= pushes => return,
            Some(number) => {
                *self.nodes.note_mut(number) = note;
                number
            }
            None => {
                self.nodes.add(hash, Node { boxes, region: layout.region(&boxes, player), note })
            }
        };
        let region = self.nodes[number].region;
        // Among equal totals the order is free, and is chosen to get to a solution soon.
        let regions = layout.regions(layout.floor - boxes - region).count();
        let class = [self.plan.steps_left(&boxes) as u16, regions as u16, 0];
        self.waiting.entry(total).or_insert_with(Frontier::new).push(
            class,
            u32::MAX - pushes,
            (pushes, number),
        );
    }

    fn expand(&mut self, number: u32, total: u32) -> Option<()> {
        let Node { boxes, region, note: Arrival { pushes, .. } } = self.nodes[number];
        let layout = self.layout;
        if boxes == layout.course(Way::Push).goals {
            self.meter
                .progress
                .offer(layout.problem.solution(&self.pushes_to(number), self.meter)?);
            return Some(());
        }
        let pruning = &mut self.tests.as_mut()?.pruning;
        if pruning.is_lost(Way::Push, &boxes, &region) {
            return Some(());
        }
        let pushable = pruning.boxes_to_move(Way::Push, &boxes, &region);
        for (push, player) in layout.steps(Way::Push, &boxes, &region, pushable) {
            let pushed = boxes.after(push);
            if let Some(bound) = self.tests.as_mut()?.bound_after(&pushed, push) {
                self.reach(pushed, player, number, pushes + 1, total.max(pushes + 1 + bound));
            }
        }
        Some(())
    }

    fn pushes_to(&self, last: u32) -> Vec<Push> {
        let path: Vec<u32> =
            std::iter::successors(Some(last), |&it| (it != 0).then(|| self.nodes[it].note.parent))
                .collect();
        let push = |pair: &[u32]| self.nodes[pair[1]].boxes.push_to(self.nodes[pair[0]].boxes);
        path.windows(2).rev().filter_map(push).collect()
    }
}

impl<const W: usize> Engine for AStar<'_, W> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        if self.tests.is_none() && self.start().is_none() {
            // If time ran out while the table of pairs was made, a later turn tries again.
            return if self.meter.is_over() { TurnEnd::Paused } else { TurnEnd::Exhausted };
        }
        let progress = self.meter.progress;
        for step in 0_usize.. {
            let to_beat = self.to_beat();
            let Some(mut least) = self.waiting.first_entry().filter(|it| *it.key() < to_beat)
            else {
                break;
            };
            let total = *least.key();
            if step.is_multiple_of(16) {
                progress.prove_at_least(Measure::Pushes, total as usize);
                let waiting: usize = self.waiting.values().map(Frontier::bytes).sum();
                if self.meter.is_past(end) {
                    return TurnEnd::Paused;
                } else if !self.lease.resize(self.nodes.bytes() + waiting) || self.nodes.is_full() {
                    return TurnEnd::OutOfMemory;
                }
                continue;
            }
            match least.get_mut().pop() {
                None => drop(least.remove()),
                Some((_, _, (pushes, number))) if self.nodes[number].note.pushes == pushes => {
                    // A solution was found but could not be put together, so nothing more can be
                    // proved.
                    if self.expand(number, total).is_none() {
                        return TurnEnd::Exhausted;
                    }
                }
                Some(_) => {}
            }
        }
        progress.prove_at_least(
            Measure::Pushes,
            progress.at_most(Measure::Pushes).unwrap_or(usize::MAX),
        );
        TurnEnd::Exhausted
    }
}
