//! The one table in which all the searchers, from both ends, record the positions they have reached.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::carry::{Carrier, Stop};
use crate::level::Solution;
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;
use crate::solver::many::table::{Arena, Index, SHARDS, shard_of};
use crate::solver::problem::Push;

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
    visitors: u16,
}

pub(super) enum Visit {
    First(NodeId),
    Again,
    /// The other end has been here too.
    Met(Option<Solution>),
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
            count: 0.into(),
            lease: meter.lease().into(),
        }
    }

    fn shard(&self, number: usize) -> MutexGuard<'_, Shard<W>> {
        self.shards[number].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Accounts for its memory, and says whether all still fits.
    pub fn fits(&self) -> bool {
        let bytes = self.count.load(Relaxed) * (size_of::<Node<W>>() + 24)
            + size_of_val(&self.sightings[..]);
        self.lease.lock().unwrap_or_else(PoisonError::into_inner).resize(bytes)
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
        player: Square,
        parent: Option<NodeId>,
    ) -> Visit {
        let own = Node { boxes, player: player as u32, parent, way, visitors: 1 << searcher };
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
                return Visit::Met(if way == Way::Push {
                    self.solution(own, other)
                } else {
                    self.solution(other, own)
                });
            }
            Some(place) if nodes[place].visitors & own.visitors != 0 => return Visit::Again,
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

    /// The solution along the path to `last` and on to the goals, which it is a step away from.
    pub fn finish(
        &self,
        way: Way,
        boxes: Bits<W>,
        player: Square,
        parent: Option<NodeId>,
    ) -> Option<Solution> {
        let last = Node { boxes, player: player as u32, parent, way, visitors: 0 };
        let root = Node { parent: None, ..last };
        if way == Way::Push { self.solution(last, root) } else { self.solution(root, last) }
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
