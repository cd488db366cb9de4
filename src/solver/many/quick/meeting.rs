//! The one table in which all the searchers, from both ends, record the positions they have reached.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::carry::{Carrier, Stop};
use crate::level::Solution;
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::grid::{Square, Way};
use crate::solver::many::TurnEnd;
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;
use crate::solver::many::pruning::Pruning;
use crate::solver::many::table::{Arena, Index, SHARDS, shard_of};
use crate::solver::problem::Push;
use crate::solver::threads::locked;

/// A shard, and a place in it.
pub(super) type NodeId = (u8, u32);

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    boxes: Bits<W>,
    /// The first square of the player's region.
    player: u32,
    /// The position that it was first reached from, by whichever searcher.
    parent: Option<NodeId>,
    way: Way,
    /// One bit for each searcher.
    visitors: Visitors,
    /// Whether the dearer tests find it lost, once they have been made.
    is_lost: Option<bool>,
}

pub(super) type Visitors = u32;

pub(super) enum Visit {
    First(NodeId),
    Again,
    /// It is the goal, or the other end has been here too. The solution has been offered.
    Met(TurnEnd),
}

struct Shard<const W: usize> {
    index: Index,
    nodes: Arena<Node<W>>,
}

pub(super) struct Meeting<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    shards: Vec<Mutex<Shard<W>>>,
    /// Parts of the hashes of arrangements that are only a step away, and the way of each. Any may
    /// be overwritten or mistaken, since they only say which step to take first.
    sightings: Vec<AtomicU32>,
    /// For each way, the most open arrangement so far, with how cramped it is.
    most_open: [Mutex<Option<(u32, Bits<W>)>>; 2],
    count: AtomicUsize,
    lease: Mutex<Lease<'a>>,
}

impl<'a, const W: usize> Meeting<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        let shards = (0..SHARDS)
            .map(|shard| Mutex::new(Shard { index: Index::new(shard), nodes: Arena::new() }));
        // About a megabyte, for a level that is large enough to need it.
        let slots = (6 + 2 * layout.problem.boxes.len()).min(18);
        let sightings = (0..1_usize << slots).map(|_| AtomicU32::new(0)).collect();
        Self {
            layout,
            meter,
            shards: shards.collect(),
            sightings,
            most_open: Default::default(),
            count: 0.into(),
            lease: meter.lease().into(),
        }
    }

    fn shard(&self, number: usize) -> MutexGuard<'_, Shard<W>> {
        locked(&self.shards[number])
    }

    /// Accounts for its memory, and says whether all still fits.
    pub fn fits(&self) -> bool {
        let bytes = self.count.load(Relaxed) * (size_of::<Node<W>>() + 24)
            + size_of_val(&self.sightings[..]);
        locked(&self.lease).resize(bytes)
    }

    /// Notes an arrangement that is a step away, and says whether the other end may have seen it.
    #[inline]
    pub fn sight(&self, way: Way, boxes: &Bits<W>) -> bool {
        let hash = boxes.hash(0);
        let (slot, own) = (
            &self.sightings[hash as usize & (self.sightings.len() - 1)],
            (hash >> 32) as u32 & !1 | way as u32,
        );
        let is_seen = slot.load(Relaxed) == own ^ 1;
        if !is_seen {
            slot.store(own, Relaxed);
        }
        is_seen
    }

    pub fn visit(
        &self,
        searcher: usize,
        way: Way,
        boxes: Bits<W>,
        region: &Bits<W>,
        parent: Option<NodeId>,
    ) -> Visit {
        let player = region.first().unwrap_or(0);
        let own = Node {
            boxes,
            player: player as u32,
            parent,
            way,
            visitors: 1 << searcher,
            is_lost: None,
        };
        if boxes == self.layout.course(way).goals
            && (way == Way::Push || region.has(self.layout.problem.player))
        {
            return self.meet(own, Node { parent: None, ..own });
        }
        let hash = boxes.hash(player as u64);
        let mut shard = self.shard(shard_of(hash));
        let Shard { index, nodes } = &mut *shard;
        let known = index
            .candidates(hash)
            .find(|&it| nodes[it].player == own.player && nodes[it].boxes == boxes);
        let place = match known {
            Some(place) if nodes[place].way != way => {
                let other = nodes[place];
                drop(shard);
                return self.meet(own, other);
            }
            Some(place)
                if nodes[place].visitors & own.visitors != 0
                    || nodes[place].is_lost == Some(true) =>
            {
                return Visit::Again;
            }
            Some(place) => {
                nodes[place].visitors |= own.visitors;
                place
            }
            None => {
                let place = nodes.push(own);
                index.insert(hash, place);
                self.count.fetch_add(1, Relaxed);
                place
            }
        };
        Visit::First((shard_of(hash) as u8, place))
    }

    pub fn has_visited(&self, searcher: usize, boxes: &Bits<W>, player: Square) -> bool {
        let hash = boxes.hash(player as u64);
        let shard = self.shard(shard_of(hash));
        let mut known = shard.index.candidates(hash).map(|place| &shard.nodes[place]);
        known.any(|node| {
            node.visitors >> searcher & 1 != 0
                && node.player == player as u32
                && node.boxes == *boxes
        })
    }

    pub fn most_open(&self, way: Way) -> Option<Bits<W>> {
        locked(&self.most_open[way as usize]).map(|(_, boxes)| boxes)
    }

    /// Keeps `boxes` if they are the least `cramped` that this way has come to.
    pub fn offer_open(&self, way: Way, cramped: u32, boxes: Bits<W>) {
        let mut best = locked(&self.most_open[way as usize]);
        *best = best.filter(|&(best, _)| best <= cramped).or(Some((cramped, boxes)));
    }

    pub fn position(&self, (shard, place): NodeId) -> (Bits<W>, Square) {
        let node = &self.shard(shard.into()).nodes[place];
        (node.boxes, node.player as usize)
    }

    /// A position's boxes and the player's region, if it passes the dearer tests.
    pub fn unless_lost(
        &self,
        (shard, place): NodeId,
        pruning: &mut Pruning<'a, W>,
    ) -> Option<(Bits<W>, Bits<W>)> {
        let Node { boxes, player, way, is_lost, .. } = self.shard(shard.into()).nodes[place];
        let region = self.layout.region(&boxes, player as usize);
        let is_lost = is_lost.unwrap_or_else(|| {
            let is_lost = pruning.is_lost(way, &boxes, &region);
            *self.shard(shard.into()).nodes[place].is_lost.insert(is_lost)
        });
        (!is_lost).then_some((boxes, region))
    }

    #[cold]
    fn meet(&self, own: Node<W>, other: Node<W>) -> Visit {
        let solution = if own.way == Way::Push {
            self.solution(own, other)
        } else {
            self.solution(other, own)
        };
        let Some(solution) = solution else { return Visit::Met(TurnEnd::Exhausted) };
        self.meter.progress.offer(solution);
        Visit::Met(TurnEnd::Solved)
    }

    /// The solution through the position at which the two ends have met.
    fn solution(&self, pushed: Node<W>, pulled: Node<W>) -> Option<Solution> {
        let parent = |node: &Node<W>| {
            node.parent.map(|(shard, place)| self.shard(shard.into()).nodes[place])
        };
        let mut path: Vec<Node<W>> = std::iter::successors(Some(pushed), parent).collect();
        path.reverse();
        path.extend(std::iter::successors(Some(pulled), parent).skip(1));

        let (layout, mut carrier) = (self.layout, Carrier::new(self.layout));
        let mut pushes: Vec<Push> = Vec::new();
        for pair in path.windows(2).take_while(|_| !self.meter.is_long_over()) {
            let [before, after] =
                [pair[0], pair[1]].map(|node| layout.region(&node.boxes, node.player as usize));
            let from = (pair[0].boxes - pair[1].boxes).first()?;
            let to = (pair[1].boxes - pair[0].boxes).first()?;
            carrier.carry(layout, Way::Push, &pair[0].boxes, from, &before);
            let arrives =
                |stop: &&Stop| stop.square == to && after.has(layout.grid.next(to, stop.side));
            let done = pushes.len();
            pushes.extend(carrier.steps_back(*carrier.stops.iter().find(arrives)?));
            pushes[done..].reverse();
        }
        layout.problem.solution(&pushes, self.meter)
    }
}
