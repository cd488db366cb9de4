//! The quick search in one style.

use std::ops::ControlFlow;

use super::carry::{Carrier, Stop};
use super::corral;
use super::frontier::{Class, Frontier};
use super::packing::PackingOrder;
use super::siege::Sieges;
use super::style::Style;
use crate::level::{Direction, Solution};
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::grid::{Square, Way};
use crate::solver::many::Turn;
use crate::solver::many::bits::{Bits, FEW_WORDS};
use crate::solver::many::layout::Layout;
use crate::solver::many::matching::{Matching, OUT_OF_REACH};
use crate::solver::many::table::{Arena, Index, SHARDS, shard_of};
use crate::solver::problem::Push;

/// On a large board a box has too many stops. Its single steps are kept, and this many more.
const FAR_STOPS_ON_LARGE_BOARDS: usize = 4;

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    boxes: Bits<W>,
    /// The first square of the player's region.
    player: u32,
    parent: Option<u32>,
    way: Way,
}

/// The search from one end.
struct End<const W: usize> {
    frontier: Frontier,
    order: PackingOrder<W>,
    work: usize,
}

pub(super) struct Searcher<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    lease: Lease<'a>,
    style: Style,
    sieges: Sieges<W>,
    nodes: Arena<Node<W>>,
    index: Vec<Index>,
    ends: [End<W>; 2],
    carrier: Carrier,
    /// The part of the solved board whose regions have yet to be made first nodes for pulling.
    unrooted: Bits<W>,
}

impl<'a, const W: usize> Searcher<'a, W> {
    pub fn new(
        layout: &'a Layout<'a, W>,
        style: Style,
        orders: &[PackingOrder<W>; 2],
        meter: &'a Meter<'a>,
    ) -> Self {
        let ends = Way::BOTH.map(|way| End {
            frontier: Frontier::default(),
            order: match style {
                Style::Erratic(_) => PackingOrder::any(layout, way),
                _ => orders[way as usize].clone(),
            },
            work: 0,
        });
        let mut searcher = Self {
            layout,
            meter,
            lease: meter.lease(),
            style,
            sieges: Sieges::default(),
            nodes: Arena::new(),
            index: (0..SHARDS).map(Index::new).collect(),
            ends,
            carrier: Carrier::new(layout),
            unrooted: layout.floor - layout.origin(Way::Pull),
        };
        let _ = searcher.add_root(Way::Push, layout.problem.player);
        searcher
    }

    /// Expands one node.
    pub fn step(&mut self) -> Turn {
        if !self.fits() {
            return Turn::OutOfMemory;
        }
        let flow = match self.unrooted.first() {
            Some(player) => self.add_root(Way::Pull, player),
            None => {
                let way =
                    if self.ends[0].work <= self.ends[1].work { Way::Push } else { Way::Pull };
                match self.ends[way as usize].frontier.pop() {
                    Some((class, number)) => self.expand(class, number),
                    None => {
                        self.meter.progress.prove_unsolvable();
                        ControlFlow::Break(Turn::Finished)
                    }
                }
            }
        };
        flow.break_value().unwrap_or(Turn::Paused)
    }

    fn fits(&mut self) -> bool {
        let tables: usize = self.index.iter().map(Index::bytes).sum();
        let frontiers: usize = self.ends.iter().map(|end| end.frontier.bytes()).sum();
        self.lease.resize(self.nodes.bytes() + tables + frontiers) && !self.nodes.is_full()
    }

    fn add_root(&mut self, way: Way, player: Square) -> ControlFlow<Turn> {
        let boxes = self.layout.origin(way);
        let region = self.region(&boxes, player);
        if way == Way::Pull {
            self.unrooted = self.unrooted - region;
        }
        let player = region.first().unwrap_or(player) as u32;
        self.add(Node { boxes, player, parent: None, way }, Class::default(), 0)
    }

    fn region(&self, boxes: &Bits<W>, player: Square) -> Bits<W> {
        self.layout.flood(Bits::only(player), &(self.layout.floor - *boxes))
    }

    fn expand(&mut self, class: Class, number: u32) -> ControlFlow<Turn> {
        let (layout, node) = (self.layout, self.nodes[number]);
        let Node { way, boxes, .. } = node;
        let region = self.region(&boxes, node.player as usize);
        let mut movable = Direction::ALL.into_iter().fold(Bits::EMPTY, |movable, direction| {
            movable
                | layout.shift(
                    &layout.destinations(way, direction, &boxes, &region),
                    direction.opposite(),
                )
        });
        if way == Way::Push {
            movable = movable & corral::boxes_to_push(layout, &boxes, &region);
        }
        self.ends[way as usize].work += 1 + movable.count() * 8;
        if movable.is_empty() || way == Way::Push && self.sieges.is_lost(layout, &boxes, &region) {
            return ControlFlow::Continue(());
        }
        let distances = layout.course(way).distances.as_ref();
        let matching =
            distances.map(|distances| (distances, Matching::new(distances, boxes.squares())));
        let nearest =
            |square: Square| layout.problem.to_goals(way).steps(square).min(1 << 14) as i32;
        let all_nearest: i32 = boxes.squares().map(nearest).sum();

        for from in movable.squares() {
            self.carrier.carry(layout, way, &boxes, from, &region);
            let others =
                matching.as_ref().map(|(distances, it)| (distances, it.costs_without(from)));
            let distance = |to: Square| -> Option<i32> {
                let Some((distances, others)) = &others else {
                    return Some(all_nearest - nearest(from) + nearest(to));
                };
                let costs = distances.from(to).iter().zip(others).map(|(own, others)| own + others);
                costs.min().filter(|&cost| cost < OUT_OF_REACH)
            };
            let elsewhere = self.carrier.stops.iter().filter(|stop| stop.square != from);
            let mut stops: Vec<(Stop, i32)> =
                elsewhere.filter_map(|stop| Some((*stop, distance(stop.square)?))).collect();
            if W > FEW_WORDS {
                let single_steps =
                    stops.iter().take_while(|(stop, _)| stop.before.is_none()).count();
                stops[single_steps..].sort_by_key(|&(_, distance)| distance);
                stops.truncate(single_steps + FAR_STOPS_ON_LARGE_BOARDS);
            }
            self.ends[way as usize].work += stops.len();
            self.add_children(class, number, from, &region, &stops)?;
        }
        ControlFlow::Continue(())
    }

    /// Adds a node for each of the `stops` that the carrier found for the box on `from`.
    fn add_children(
        &mut self,
        class: Class,
        parent: u32,
        from: Square,
        region: &Bits<W>,
        stops: &[(Stop, i32)],
    ) -> ControlFlow<Turn> {
        let (layout, grid) = (self.layout, self.layout.grid);
        let Node { way, boxes, .. } = self.nodes[parent];
        let others = boxes.toggled(from);
        let open = layout.flood(region.toggled(from), &(layout.floor - others));
        let regions_without = class.regions - self.carrier.sides.parts(grid, from) as i32;
        for &(Stop { square: to, side, .. }, distance) in stops {
            // A node cut short cannot be resumed, so the searcher ends here.
            if W > FEW_WORDS && (self.meter.is_over() || !self.fits()) {
                return ControlFlow::Break(Turn::Finished);
            }
            let boxes = others.toggled(to);
            if layout.is_deadlock(way, &boxes, from, to) {
                continue;
            }
            let parts = self.carrier.sides.parts(grid, to);
            let beside = grid.next(to, side);
            let region = if parts == 1 { open.toggled(to) } else { self.region(&boxes, beside) };
            let player = region.first().unwrap_or(beside) as u32;
            let packed = self.ends[way as usize].order.packed(&boxes) as u32;
            let unmoved = self.style.unmoved(layout, way, &boxes);
            let class = Class { packed, regions: regions_without + parts as i32, unmoved };
            let rank = self.style.rank(layout, way, &boxes, &region, distance as u32);
            self.add(Node { boxes, player, parent: Some(parent), way }, class, rank)?;
        }
        ControlFlow::Continue(())
    }

    fn add(&mut self, node: Node<W>, class: Class, rank: u32) -> ControlFlow<Turn> {
        let hash = node.boxes.hash(u64::from(node.player));
        let index = &mut self.index[shard_of(hash)];
        let mut known = index.candidates(hash).map(|number| &self.nodes[number]);
        let twin =
            known.find(|known| known.player == node.player && known.boxes == node.boxes).copied();
        drop(known);
        match twin {
            Some(twin) if twin.way == node.way => {}
            Some(twin) => {
                let (pushed, pulled) =
                    if node.way == Way::Push { (node, twin) } else { (twin, node) };
                if let Some(solution) = self.solution(&pushed, &pulled) {
                    self.meter.progress.offer(solution);
                }
                return ControlFlow::Break(Turn::Finished);
            }
            None => {
                let number = self.nodes.push(node);
                index.insert(hash, number);
                self.ends[node.way as usize].frontier.push(class, rank, number);
            }
        }
        ControlFlow::Continue(())
    }

    /// The solution through the state at which the two ends have met.
    fn solution(&self, pushed: &Node<W>, pulled: &Node<W>) -> Option<Solution> {
        let parent = |node: &&Node<W>| node.parent.map(|number| &self.nodes[number]);
        let mut path: Vec<&Node<W>> = std::iter::successors(Some(pushed), parent).collect();
        path.reverse();
        path.extend(std::iter::successors(Some(pulled), parent).skip(1));

        let (layout, mut carrier) = (self.layout, Carrier::new(self.layout));
        let mut pushes: Vec<Push> = Vec::new();
        for pair in path.windows(2).take_while(|_| !self.meter.is_over()) {
            let [before, after] =
                [pair[0], pair[1]].map(|node| self.region(&node.boxes, node.player as usize));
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
