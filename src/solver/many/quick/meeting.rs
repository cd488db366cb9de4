//! The one table in which the searchers, from both ends, record the positions they have reached.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use crate::level::Solution;
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::engine::{TurnEnd, offer};
use crate::solver::grid::{Push, Square, Way};
use crate::solver::lone_box::Stop;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::carry::Carrier;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::position::table::{self, Table, hash_of};
use crate::solver::table::{SHARDS, shard_of};
use crate::solver::threads::locked;

/// A node's index in its shard, times the number of shards, plus the shard's number.
pub(super) type NodeId = u32;

const NO_PARENT: NodeId = NodeId::MAX;
/// Nodes are counted this many at a time, so that threads do not contend for the counter.
const COUNTED_TOGETHER: u32 = 8;
/// The bytes that a node takes in an index that has just grown.
const INDEX_BYTES: usize = 24;

#[derive(Clone, Copy)]
struct Source {
    /// The position that it was first reached from, by whichever searcher.
    parent: NodeId,
    way: Way,
}

type Node<const W: usize> = table::Node<W, Source>;
type Shard<const W: usize> = Table<W, Source, 1>;

pub(super) enum Visit<const W: usize> {
    /// The position's node, and the player's region in it.
    At(NodeId, Bits<W>),
    Lost,
    /// It is the goal, or the other end has been here too. The solution has been offered.
    Met(TurnEnd),
}

fn id_of(hash: u64, place: u32) -> NodeId {
    place * SHARDS as u32 + shard_of(hash) as u32
}

pub(super) struct MeetingTable<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    shards: Vec<Mutex<Shard<W>>>,
    /// For each way, the most open arrangement so far, with its score: the lower, the more open.
    most_open: [Mutex<Option<(u32, Bits<W>)>>; 2],
    count: AtomicUsize,
    lease: Mutex<Lease<'a>>,
}

impl<'a, const W: usize> MeetingTable<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        let shards = (0..SHARDS).map(|shard| Mutex::new(Table::shard(shard)));
        Self {
            layout,
            meter,
            shards: shards.collect(),
            most_open: Default::default(),
            count: 0.into(),
            lease: meter.lease().into(),
        }
    }

    fn shard(&self, number: usize) -> MutexGuard<'_, Shard<W>> {
        locked(&self.shards[number])
    }

    /// Updates the table's memory lease, and says whether the search still fits its budget.
    pub fn fits(&self) -> bool {
        let count = self.count.load(Relaxed);
        locked(&self.lease).resize(count * (size_of::<Node<W>>() + INDEX_BYTES))
            && count < i32::MAX as usize
    }

    /// Records that a searcher has come to a position. If it is not in the table yet, `admit` is
    /// called, and gives the player's region, or `None` if the position is lost.
    #[inline]
    pub fn visit(
        &self,
        way: Way,
        (boxes, player): (Bits<W>, Square),
        parent: Option<NodeId>,
        admit: impl FnOnce() -> Option<Bits<W>>,
    ) -> Visit<W> {
        let (hash, note) = (hash_of(&boxes), Source { parent: parent.unwrap_or(NO_PARENT), way });
        let own = |region: Bits<W>| Node { boxes, region, note };
        let mut shard = self.shard(shard_of(hash));
        if let Some(place) = shard.find(hash, &boxes, player) {
            let known = shard[place];
            drop(shard);
            return match known.note.way == way {
                true => Visit::At(id_of(hash, place), known.region),
                false => Visit::Met(self.meet(own(known.region), known)),
            };
        }
        let Some(region) = admit() else { return Visit::Lost };
        if self.layout.is_finish(way, &boxes, &region) {
            drop(shard);
            let finish = Node { boxes, region, note: Source { parent: NO_PARENT, way } };
            return Visit::Met(self.meet(own(region), finish));
        }
        let place = shard.add(hash, own(region));
        if place.is_multiple_of(COUNTED_TOGETHER) {
            self.count.fetch_add(COUNTED_TOGETHER as usize, Relaxed);
        }
        Visit::At(id_of(hash, place), region)
    }

    pub fn find(&self, boxes: &Bits<W>, player: Square) -> Option<NodeId> {
        let hash = hash_of(boxes);
        self.shard(shard_of(hash)).find(hash, boxes, player).map(|place| id_of(hash, place))
    }

    /// The boxes and the player's region at a node.
    pub fn position(&self, id: NodeId) -> (Bits<W>, Bits<W>) {
        let node = self.node(id);
        (node.boxes, node.region)
    }

    pub fn most_open(&self, way: Way) -> Option<Bits<W>> {
        locked(&self.most_open[way as usize]).map(|(_, boxes)| boxes)
    }

    /// Keeps `boxes` if they are the least `cramped` that this way has come to.
    pub fn offer_open(&self, way: Way, cramped: u32, boxes: Bits<W>) {
        let mut best = locked(&self.most_open[way as usize]);
        *best = best.filter(|&(best, _)| best <= cramped).or(Some((cramped, boxes)));
    }

    fn node(&self, id: NodeId) -> Node<W> {
        self.shard(id as usize % SHARDS)[id / SHARDS as u32]
    }

    #[cold]
    fn meet(&self, own: Node<W>, other: Node<W>) -> TurnEnd {
        let (pushed, pulled) = if own.note.way == Way::Push { (own, other) } else { (other, own) };
        offer(self.solution(pushed, pulled), self.meter)
    }

    /// The solution through the position at which the two ends have met.
    fn solution(&self, pushed: Node<W>, pulled: Node<W>) -> Option<Solution> {
        let parent = |node: &Node<W>| {
            Some(node.note.parent).filter(|&it| it != NO_PARENT).map(|it| self.node(it))
        };
        let mut path: Vec<Node<W>> = std::iter::successors(Some(pushed), parent).collect();
        path.reverse();
        path.extend(std::iter::successors(Some(pulled), parent).skip(1));

        let (layout, mut carrier) = (self.layout, Carrier::new(self.layout));
        let mut pushes: Vec<Push> = Vec::new();
        for pair in path.windows(2).take_while(|_| !self.meter.is_long_over()) {
            let (before, after) = (&pair[0], &pair[1]);
            let Push { from, to } = before.boxes.push_to(after.boxes)?;
            carrier.carry(Way::Push, &before.boxes, from, &before.region);
            let arrives = |stop: &&Stop| {
                stop.square() == to && after.region.has(layout.grid.next(to, stop.side))
            };
            pushes.extend(carrier.path_to(carrier.stops().iter().find(arrives)?));
        }
        layout.problem.solution(&pushes, self.meter)
    }
}
