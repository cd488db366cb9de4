//! The quick search by single pulls, with as little work for each position as can be.
//!
//! On a cramped level only some millions of positions can be pulled to, and a better ranking spares
//! few of them. So this style ranks by a sum over the boxes, has a table of its own that needs no
//! locks, and works in batches so that its cache misses overlap.

use std::hint::black_box;
use std::ops::ControlFlow::{self, Break, Continue};

use super::shared::Shared;
use super::{Search, Work};
use crate::solver::engine::{TurnEnd, offer, prove_unsolvable};
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::bounds::matching;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::position::table::{Node, Table, hash_of};
use crate::solver::many::pruning::Pruning;
use crate::solver::many::pruning::deadlock;
use crate::solver::table::SHARDS;

/// The most positions that are expanded together. A small search takes fewer, to stay greedy.
const MAX_BATCH: usize = 32;
const POSITIONS_FOR_EACH_IN_BATCH: usize = 500;
const WORK_FOR_CHILD: Work = 2;
/// A box that is not on a goal adds this many steps to the rank.
const OFF_GOAL: u32 = 2;
/// A box's distance is capped at this, which keeps the number of ranks small.
const MAX_STEPS: u32 = 200;

/// The number of the position that one was pulled from. A root has its own.
type Parent = u32;

/// Reads a node's first and last fields, to bring it into the cache.
#[inline(always)]
fn touch<const W: usize>(node: &Node<W, Parent>) -> u32 {
    node.note ^ u32::from(node.boxes.has(0))
}

#[derive(Clone, Copy)]
struct Child<const W: usize> {
    boxes: Bits<W>,
    hash: u64,
    parent: u32,
    rank: u32,
    to: u16,
    from: u16,
    player: u16,
}

pub(super) struct Sweep<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    /// What a box on each square adds to a position's rank.
    weights: Vec<u32>,
    nodes: Table<W, Parent, SHARDS>,
    /// The nodes to expand, in a bucket for each rank, newest last. Buckets before `best` are
    /// empty.
    waiting: Vec<Vec<u32>>,
    best: usize,
    batch: Vec<(u32, u32)>,
    children: Vec<Child<W>>,
}

impl<'a, const W: usize> Sweep<'a, W> {
    /// `None` where the level is too large for a table of distances.
    pub fn new(layout: &'a Layout<'a, W>) -> Option<Self> {
        let course = layout.course(Way::Pull);
        let distances = course.distances.as_ref().filter(|_| layout.is_small())?;
        let prices = matching::prices(layout, Way::Pull);
        let weight = |square: Square| {
            let costs = distances.from(square).iter().zip(&prices);
            let cost = costs.map(|(&steps, price)| steps as u32 + price).min().unwrap_or(0);
            cost.min(MAX_STEPS) + OFF_GOAL * u32::from(!course.goals.has(square))
        };
        let mut sweep = Self {
            layout,
            weights: (0..layout.grid.size()).map(weight).collect(),
            nodes: Table::new(),
            waiting: Vec::new(),
            best: 0,
            batch: Vec::new(),
            children: Vec::new(),
        };
        let boxes = layout.origin(Way::Pull);
        let rank = boxes.squares().map(|square| sweep.weights[square]).sum();
        for (parent, region) in (0..).zip(layout.regions(layout.floor - boxes)) {
            sweep.add(Node { boxes, region, note: parent }, hash_of(&boxes), rank);
        }
        Some(sweep)
    }

    #[inline(always)]
    fn add(&mut self, node: Node<W, Parent>, hash: u64, rank: u32) -> u32 {
        let (number, rank) = (self.nodes.add(hash, node), rank as usize);
        if self.waiting.len() <= rank {
            self.waiting.resize_with(rank + 1, Vec::new);
        }
        self.waiting[rank].push(number);
        self.best = self.best.min(rank);
        number
    }

    fn take_batch(&mut self) {
        let size = MAX_BATCH.min(1 + self.nodes.len() / POSITIONS_FOR_EACH_IN_BATCH);
        self.batch.clear();
        while self.batch.len() < size
            && let Some(bucket) = self.waiting.get_mut(self.best)
        {
            match bucket.pop() {
                Some(number) => self.batch.push((number, self.best as u32)),
                None => self.best += 1,
            }
        }
        black_box(self.batch.iter().fold(0, |sum, &(number, _)| sum ^ touch(&self.nodes[number])));
    }

    fn list_children(&mut self) {
        self.children.clear();
        for &(parent, rank) in self.batch.iter().rev() {
            let Node { boxes, region, .. } = self.nodes[parent];
            for (pull, player) in self.layout.steps(Way::Pull, &boxes, &region, boxes) {
                let boxes = boxes.after(pull);
                self.children.push(Child {
                    boxes,
                    hash: hash_of(&boxes),
                    parent,
                    rank: rank + self.weights[pull.to] - self.weights[pull.from],
                    to: pull.to as u16,
                    from: pull.from as u16,
                    player: player as u16,
                });
            }
        }
        let index = |child: &Child<W>| self.nodes.index_for(child.hash);
        black_box(self.children.iter().fold(0, |sum, it| sum ^ index(it).touch(it.hash)));
        let known = self.children.iter().filter_map(|it| index(it).candidates(it.hash).next());
        black_box(known.fold(0, |sum, number| sum ^ touch(&self.nodes[number])));
    }

    /// Files the children that are new and not lost. Returns the node of the level's start if it is
    /// one.
    fn file_children(&mut self) -> Option<u32> {
        let layout = self.layout;
        for at in 0..self.children.len() {
            let Child { boxes, hash, parent, rank, to, from, player } = self.children[at];
            if self.nodes.find(hash, &boxes, player.into()).is_some()
                || deadlock::is_deadlock(layout, Way::Pull, &boxes, from.into(), to.into())
            {
                continue;
            }
            let region = layout.region(&boxes, player.into());
            if !deadlock::is_hemmed_in_by(layout, to.into(), &boxes, &region) {
                let number = self.add(Node { boxes, region, note: parent }, hash, rank);
                if layout.is_finish(Way::Pull, &boxes, &region) {
                    return Some(number);
                }
            }
        }
        None
    }

    fn pushes_from(&self, start: u32) -> Vec<Push> {
        let parent = |&number: &u32| Some(self.nodes[number].note).filter(|&it| it != number);
        let path: Vec<Bits<W>> =
            std::iter::successors(Some(start), parent).map(|it| self.nodes[it].boxes).collect();
        path.windows(2).filter_map(|pair| pair[0].push_to(pair[1])).collect()
    }
}

impl<'a, const W: usize> Search<'a, W> for Sweep<'a, W> {
    fn advance(
        &mut self,
        shared: &Shared<'a, W>,
        _: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, Work> {
        self.take_batch();
        if self.batch.is_empty() {
            return Break(prove_unsolvable(shared.meter));
        } else if self.nodes.is_full() {
            return Break(TurnEnd::OutOfMemory);
        }
        self.list_children();
        let Some(start) = self.file_children() else {
            return Continue(WORK_FOR_CHILD * (1 + self.children.len()));
        };
        let solution = self.layout.problem.solution(&self.pushes_from(start), shared.meter);
        Break(offer(solution, shared.meter))
    }

    fn bytes(&self) -> usize {
        // Buckets keep their capacity, so two slots are counted for every node, waiting or not.
        self.nodes.bytes() + 2 * self.nodes.len() * size_of::<u32>()
    }
}
