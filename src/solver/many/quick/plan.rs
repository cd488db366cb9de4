//! The order in which squares should be filled, so that early boxes do not block later ones.
//!
//! It comes from a small search the other way, in which a box that gets to a start square, a sink,
//! vanishes. Where none can, boxes are moved aside first. Turned round, that path is a list of
//! squares to fill, in which some boxes park and later move on.

use rustc_hash::FxHashSet;

use super::carry::Carrier;
use crate::solver::Meter;
use crate::solver::grid::{Square, Way};

use crate::solver::many::bits::Bits;
use crate::solver::many::frontier::Frontier;
use crate::solver::many::layout::Layout;

/// The search settles for its best so far when it has tried to move so many boxes.
const MOST_CARRIES: usize = 12_000;

pub(in crate::solver::many) struct Plan<const W: usize> {
    /// The squares that hold boxes after each step. The first may be filled in any order.
    pub stages: Vec<Bits<W>>,
    first_steps: usize,
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    boxes: Bits<W>,
    sinks: Bits<W>,
    player: Square,
    parent: Option<usize>,
    /// How many boxes have been moved without vanishing.
    parked: u32,
}

struct Unpacking<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    /// The way in which boxes are moved here, which is against the plan's.
    way: Way,
    vanishing: Bits<W>,
    carrier: Carrier,
    nodes: Vec<Node<W>>,
    frontier: Frontier<std::cmp::Reverse<usize>>,
    carries: usize,
}

impl<const W: usize> Plan<W> {
    pub fn in_any_order(layout: &Layout<'_, W>, way: Way) -> Self {
        Self { stages: vec![layout.course(way).goals], first_steps: layout.problem.boxes.len() }
    }

    pub fn new(layout: &Layout<'_, W>, way: Way, meter: &Meter<'_>) -> Self {
        if !layout.is_small() {
            return Self::in_any_order(layout, way);
        }
        let mut stages = Unpacking::new(layout, way.reversed()).best_path(meter);
        // A box that is still on its start is in nobody's plan until it first moves.
        let mut at_home = stages[0] & layout.origin(way);
        for stage in &mut stages {
            at_home = at_home & *stage;
            *stage = *stage - at_home;
        }
        for goal in at_home.squares() {
            stages.push(stages[stages.len() - 1].toggled(goal));
        }
        Self { first_steps: stages[0].count(), stages }
    }

    /// How many steps of the plan are done, where each square of the first stage is a step.
    pub fn packed(&self, boxes: &Bits<W>) -> u16 {
        let stage = self.stages.iter().rposition(|stage| (*stage - *boxes).is_empty());
        stage.map_or_else(|| (self.stages[0] & *boxes).count(), |stage| self.first_steps + stage)
            as u16
    }

    pub fn stage(&self, packed: u16) -> usize {
        usize::from(packed).saturating_sub(self.first_steps)
    }

    /// [`Self::packed`] for `others` and one more box, on any square.
    pub fn rater(&self, others: &Bits<W>) -> impl Fn(Square) -> u16 + use<W> {
        let (first, without) = (self.stages[0], self.packed(others));
        let lacking = self
            .stages
            .iter()
            .enumerate()
            .skip(self.stage(without))
            .map(|(stage, boxes)| (stage, *boxes - *others));
        let gains = lacking.filter_map(|(stage, lacking)| {
            Some((lacking.sole()?, (self.first_steps + stage) as u16))
        });
        let gains: Vec<(Square, u16)> = gains.collect();
        let is_in_first = usize::from(without) < self.first_steps;
        move |square| {
            let gain =
                gains.iter().rev().find(|&&(own, _)| own == square).map(|&(_, packed)| packed);
            gain.unwrap_or(without + u16::from(is_in_first && first.has(square)))
        }
    }
}

impl<'a, const W: usize> Unpacking<'a, W> {
    fn new(layout: &'a Layout<'a, W>, way: Way) -> Self {
        let (boxes, sinks) = (layout.origin(way), layout.course(way).goals);
        let vanishing = sinks - boxes;
        let mut search = Self {
            layout,
            way,
            vanishing,
            carrier: Carrier::new(layout),
            nodes: Vec::new(),
            frontier: Frontier::new(),
            carries: 0,
        };
        for player in layout.first_players(way) {
            search.add(Node { boxes, sinks, player, parent: None, parked: 0 }, 0);
        }
        search
    }

    /// The less of each, the better: boxes left, and those of them that have not been moved.
    fn standing(&self, node: &Node<W>) -> [u16; 2] {
        let astray = node.boxes - node.sinks;
        [astray.count(), (astray & self.layout.origin(self.way)).count()].map(|count| count as u16)
    }

    fn add(&mut self, node: Node<W>, regions: u16) {
        let [left, unmoved] = self.standing(&node);
        self.frontier.push(
            [left, unmoved, 0],
            u32::from(regions) + node.parked,
            std::cmp::Reverse(self.nodes.len()),
        );
        self.nodes.push(node);
    }

    /// The arrangements from the best that is reached, back to the full goals.
    fn best_path(mut self, meter: &Meter<'_>) -> Vec<Bits<W>> {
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
            if left == 0 || self.carries > MOST_CARRIES || meter.is_spent() {
                break;
            }
            next = self.vanish(number, &region).map(|node| {
                self.nodes.push(node);
                self.nodes.len() - 1
            });
            if next.is_none() {
                self.park(number, &region);
            }
        }
        let path = std::iter::successors(best.map(|(_, number)| number), |&number| {
            self.nodes[number].parent
        });
        let path: Vec<Bits<W>> = path.map(|number| self.nodes[number].boxes).collect();
        if path.is_empty() { vec![self.layout.origin(self.way)] } else { path }
    }

    /// Whether the boxes can still be given a sink each.
    fn is_matched(&self, node: &Node<W>) -> bool {
        let (course, goals) = (self.layout.course(self.way), self.layout.problem.goals(self.way));
        // A box on each used sink stands for the one that has vanished there.
        let vanished = goals.iter().copied().filter(|&sink| !node.sinks.has(sink));
        course
            .distances
            .as_ref()
            .is_none_or(|it| it.are_matched(node.boxes.squares(), vanished, goals))
    }

    /// The best way to have a box vanish, which is the nearest box that leaves the floor most open.
    fn vanish(&mut self, number: usize, region: &Bits<W>) -> Option<Node<W>> {
        let (layout, node) = (self.layout, self.nodes[number]);
        let mut candidates: Vec<(u32, Square)> =
            (layout.movable_boxes(self.way, &node.boxes, region)
                - (node.sinks - layout.origin(self.way)))
            .squares()
            .map(|from| (layout.problem.to_goals(self.way).steps(from), from))
            .collect();
        let far = |from: Square| u32::from(node.sinks.has(from));
        candidates.sort_unstable_by_key(|&(steps, from)| (far(from), steps, from));
        for (_, from) in candidates {
            self.carries += 1;
            self.carrier.carry(layout, self.way, &node.boxes, from, region);
            for stop in self.carrier.stops.iter().filter(|stop| {
                stop.before.is_some() && (self.vanishing & node.sinks).has(stop.square)
            }) {
                let sinks = node.sinks.toggled(stop.square);
                let next = Node {
                    boxes: node.boxes.toggled(from),
                    sinks,
                    player: layout.grid.next(stop.square, stop.side),
                    parent: Some(number),
                    ..node
                };
                if self.is_matched(&next) {
                    return Some(next);
                }
            }
        }
        None
    }

    fn park(&mut self, number: usize, region: &Bits<W>) {
        let (layout, node) = (self.layout, self.nodes[number]);
        let regions = layout.regions(layout.floor - node.boxes).count();
        for from in layout.movable_boxes(self.way, &node.boxes, region).squares() {
            self.carries += 1;
            self.carrier.carry(layout, self.way, &node.boxes, from, region);
            let without = regions - self.carrier.parts(from);
            for index in 0..self.carrier.stops.len() {
                let stop = self.carrier.stops[index];
                let boxes = node.boxes.toggled(from).toggled(stop.square);
                if stop.square != from && !layout.is_deadlock(self.way, &boxes, from, stop.square) {
                    let regions = without + self.carrier.parts(stop.square);
                    let player = layout.grid.next(stop.square, stop.side);
                    self.add(
                        Node {
                            boxes,
                            player,
                            parent: Some(number),
                            parked: node.parked + 1,
                            ..node
                        },
                        regions as u16,
                    );
                }
            }
        }
    }
}
