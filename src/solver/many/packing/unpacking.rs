//! A small search from the full goals, in which a box that gets to a start square, a sink, vanishes.
//!
//! Where none can, boxes are moved aside first. Turned round, its path is an order of packing.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::solver::Meter;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::{Bits, scatter};
use crate::solver::many::position::carry::Carrier;
use crate::solver::many::position::frontier::Frontier;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::deadlock;

/// The search settles for its best so far when it has tried to move so many boxes.
const MAX_CARRIES: usize = 12_000;
/// The search also stops when its nodes take this many bytes, which in a large room comes first.
const MAX_BYTES: usize = 8 << 20;
/// A box that is moved aside is out of the way once it is so many steps from where boxes begin.
const ASIDE: u32 = 6;

/// Which box vanishes first, where several can.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Nearest,
    /// By chance, from this seed.
    Scattered(usize),
    Farthest,
}

impl Order {
    /// One of each kind.
    pub const ALL: [Self; 3] = [Self::Nearest, Self::Scattered(0), Self::Farthest];
}

/// How many boxes can vanish on one sink.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sinks {
    /// One. Where the others have to wait is part of the plan.
    Single,
    /// Any number, so that a sink stays free. How they get there is left to the search.
    Endless,
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    boxes: Bits<W>,
    /// The sinks on which a box can still vanish.
    sinks: Bits<W>,
    player: Square,
    parent: Option<usize>,
    /// How many boxes have been moved without vanishing.
    parked: u32,
}

pub(super) struct Unpacking<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    /// The way in which boxes are moved here, which is against the plan's.
    way: Way,
    order: Order,
    sinks: Sinks,
    carrier: Carrier<'a, W>,
    nodes: Vec<Node<W>>,
    frontier: Frontier<Reverse<usize>>,
    carries: usize,
}

impl<'a, const W: usize> Unpacking<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, way: Way, order: Order, sinks: Sinks) -> Self {
        let (boxes, goals) = (layout.origin(way), layout.course(way).goals);
        let (carrier, frontier) = (Carrier::new(layout), Frontier::new());
        let mut search =
            Self { layout, way, order, sinks, carrier, nodes: Vec::new(), frontier, carries: 0 };
        for player in layout.first_players(way) {
            let root = Node { boxes, sinks: goals, player, parent: None, parked: 0 };
            if search.is_matched(&root) {
                search.add(root, 0);
            }
        }
        search
    }

    /// The arrangements from the best that is reached, back to the full goals.
    pub fn best_path(mut self, meter: &Meter<'_>) -> Vec<Bits<W>> {
        let mut seen: FxHashSet<(Bits<W>, Option<Square>)> = FxHashSet::default();
        let mut best: Option<([u16; 2], usize)> = None;
        let mut next = None;
        while let Some(number) =
            next.take().or_else(|| self.frontier.pop().map(|(_, _, number)| number.0))
        {
            let node = self.nodes[number];
            let region = self.layout.region(&node.boxes, node.player);
            if !seen.insert((node.boxes, region.first())) {
                continue;
            }
            let [left, _] = self.standing(&node);
            let standing = [left, node.parked as u16];
            best = best.filter(|&(best, _)| best <= standing).or(Some((standing, number)));
            if left == 0 || self.carries > MAX_CARRIES || self.is_full() || meter.is_spent() {
                break;
            }
            next = self.vanish(number, &region).map(|node| {
                self.nodes.push(node);
                self.nodes.len() - 1
            });
            if next.is_none() {
                self.park(number, &region, meter);
            }
        }
        let path = std::iter::successors(best.map(|(_, number)| number), |&number| {
            self.nodes[number].parent
        });
        let path: Vec<Bits<W>> = path.map(|number| self.nodes[number].boxes).collect();
        if path.is_empty() { vec![self.layout.origin(self.way)] } else { path }
    }

    fn is_full(&self) -> bool {
        size_of_val(&self.nodes[..]) > MAX_BYTES
    }

    /// How many boxes are off the free sinks, and how many of those have not moved. Fewer is
    /// better.
    fn standing(&self, node: &Node<W>) -> [u16; 2] {
        let astray = node.boxes - node.sinks;
        [astray.count(), (astray & self.layout.origin(self.way)).count()].map(|count| count as u16)
    }

    fn add(&mut self, node: Node<W>, regions: u32) {
        let ([left, unmoved], back) =
            (self.standing(&node), self.layout.problem.to_goals(self.way.reversed()));
        let in_the_way: u32 =
            node.boxes.squares().map(|it| ASIDE.saturating_sub(back.steps(it))).sum();
        let rank = (regions + node.parked) << 10 | in_the_way;
        self.frontier.push([left, unmoved, 0], rank, Reverse(self.nodes.len()));
        self.nodes.push(node);
    }

    /// Whether the boxes can still be given a sink each.
    fn is_matched(&self, node: &Node<W>) -> bool {
        let (course, goals) = (self.layout.course(self.way), self.layout.problem.goals(self.way));
        let used = course.goals - node.sinks;
        let distances = course.distances.as_ref();
        distances.is_none_or(|it| it.are_matched(node.boxes.squares(), used.squares(), goals))
    }

    /// Takes away the first box, by `order`, that can be carried to a sink. It goes to the nearest.
    fn vanish(&mut self, number: usize, region: &Bits<W>) -> Option<Node<W>> {
        let (layout, way, node) = (self.layout, self.way, self.nodes[number]);
        let open_sinks = node.sinks - layout.origin(way);
        let mut candidates =
            Vec::from_iter((layout.movable_boxes(way, &node.boxes, region) - open_sinks).squares());
        candidates.sort_by_key(|&from| {
            let steps = layout.problem.to_goals(way).steps(from);
            let turn = match self.order {
                Order::Nearest => steps,
                Order::Scattered(seed) => scatter(from, seed),
                Order::Farthest => !steps,
            };
            (node.sinks.has(from), turn)
        });
        for from in candidates {
            self.carries += 1;
            self.carrier.carry(way, &node.boxes, from, region);
            // A box that stops after one step would mostly still be in the way.
            let steps =
                self.carrier.steps().filter(|(it, stop)| stop.steps > 1 && open_sinks.has(it.to()));
            let mut nodes = steps.map(|(step, _)| Node {
                boxes: node.boxes.toggled(from),
                sinks: match self.sinks {
                    Sinks::Single => node.sinks.toggled(step.to()),
                    Sinks::Endless => node.sinks,
                },
                player: step.player(),
                parent: Some(number),
                ..node
            });
            if let Some(next) = nodes.find(|next| self.is_matched(next)) {
                return Some(next);
            }
        }
        None
    }

    /// Files every way to move a box aside. A sink that is used up will have its box at that time, so
    /// it counts as an obstacle.
    fn park(&mut self, number: usize, region: &Bits<W>, meter: &Meter<'_>) {
        let (layout, way, node) = (self.layout, self.way, self.nodes[number]);
        let waiting = layout.course(way).goals - node.sinks;
        for from in layout.movable_boxes(way, &node.boxes, region).squares() {
            // On a wide floor each box has thousands of stops.
            if meter.progress.is_cancelled() || self.is_full() {
                return;
            }
            self.carries += 1;
            self.carrier.carry(way, &node.boxes, from, region);
            for step in Vec::from_iter(self.carrier.steps().map(|(step, _)| step)) {
                let (boxes, to) = (step.applied_to(&node.boxes), step.to());
                if !waiting.has(to)
                    && !deadlock::is_deadlock(layout, way, &boxes, from, to)
                    && !deadlock::is_deadlock(layout, way.reversed(), &(boxes | waiting), from, to)
                {
                    let regions = layout.regions(layout.floor - boxes - waiting).count();
                    let (player, parent, parked) = (step.player(), Some(number), node.parked + 1);
                    self.add(Node { boxes, player, parent, parked, ..node }, regions as u32);
                }
            }
        }
    }
}
