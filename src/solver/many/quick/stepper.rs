//! The quick search by single pushes or pulls, which suits levels with little room.
//!
//! Every child goes into the meeting table at once, so the two ends meet as early as they can.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Search;
use super::meeting::{Meeting, NodeId, Visit};
use super::shared::Shared;
use super::style::Aim;
use crate::level::Direction;
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::grid::{Square, Way};
use crate::solver::many::TurnEnd;
use crate::solver::many::bits::Bits;
use crate::solver::many::frontier::Frontier;
use crate::solver::many::layout::Layout;
use crate::solver::many::matching::{Distances, Matching};
use crate::solver::many::pruning::Pruning;

/// The clock is read after so many children, which is about a tenth of a millisecond.
const CHILDREN_PER_TICK: usize = 100;
/// With more positions, turning to another halfway board would hold up a cancelled search.
const MAX_POSITIONS_TO_RERANK: u32 = 300_000;
/// In a rank, whether a position is familiar outweighs all else.
const FAMILIAR: u32 = 1 << 24;

/// A position, with what it is ranked by.
struct Rated<const W: usize> {
    boxes: Bits<W>,
    region: Bits<W>,
    /// The number of the other regions, if it is known without a flood.
    regions: Option<u32>,
    /// The square of the box that has just moved.
    moved: Square,
    distance: i32,
}

pub(super) struct Stepper<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    lease: Lease<'a>,
    number: usize,
    way: Way,
    aim: Aim,
    meeting: Arc<Meeting<'a, W>>,
    /// Of the last position that was expanded, to the goals or to the halfway board.
    matching: Matching<'a>,
    halfway: Option<Bits<W>>,
    /// The number of positions at which to look for a better halfway board.
    next_look: u32,
    /// Each with a number that breaks ties.
    frontier: Frontier<(u32, NodeId)>,
    /// Those of the frontier that have yet to be ranked for a new halfway board.
    unranked: Vec<(u32, NodeId)>,
    /// By distance, the squares that have had a box; and by a square too, those that had one with it.
    familiar: FxHashMap<(u32, Option<u16>), Bits<W>>,
    /// A square of each region that the player may start in, until it has been reached.
    roots: Vec<Square>,
    positions: u32,
    work: usize,
}

impl<'a, const W: usize> Stepper<'a, W> {
    /// `None` where the level is too large for a table of distances.
    pub fn new(number: usize, way: Way, aim: Aim, shared: &Shared<'a, W>) -> Option<Self> {
        let Shared { layout, meter, .. } = *shared;
        let distances = layout.course(way).distances.as_ref().filter(|_| layout.is_small())?;
        Some(Self {
            layout,
            meter,
            lease: meter.lease(),
            number,
            way,
            aim,
            meeting: Arc::clone(&shared.meeting),
            matching: Matching::new(distances, layout.origin(way).squares()),
            halfway: None,
            next_look: 0,
            frontier: Frontier::new(),
            unranked: Vec::new(),
            familiar: FxHashMap::default(),
            roots: layout.first_players(way),
            positions: 0,
            work: 0,
        })
    }

    fn other_regions(layout: &Layout<'_, W>, boxes: &Bits<W>, region: &Bits<W>) -> u32 {
        layout.regions(layout.floor - *boxes - *region).count() as u32
    }

    /// Notes where `boxes` stand, and says whether each of those squares has had a box under this key.
    fn is_familiar(&mut self, key: (u32, Option<u16>), boxes: &Bits<W>) -> bool {
        let seen = self.familiar.entry(key).or_default();
        (*boxes - std::mem::replace(seen, *seen | *boxes)).is_empty()
    }

    fn add_to_frontier(
        &mut self,
        id: NodeId,
        Rated { boxes, region, regions, moved, distance }: Rated<W>,
    ) {
        let (layout, way, distance) = (self.layout, self.way, distance.clamp(0, 1 << 16) as u32);
        let regions = || regions.unwrap_or_else(|| Self::other_regions(layout, &boxes, &region));
        let immobility = || layout.immobility(way, &boxes, &region);
        self.positions += 1;
        let mut tie = self.positions;
        let (class, rank) = match self.aim {
            Aim::Openness => {
                let familiar = FAMILIAR * u32::from(self.is_familiar((distance, None), &boxes));
                ([0; 3], familiar + 16 * regions() + 8 * immobility() + distance)
            }
            Aim::Halfway => {
                let familiar = FAMILIAR * u32::from(self.is_familiar((distance, None), &boxes));
                ([0, regions() as u16, 0], familiar + 4 * distance + immobility())
            }
            Aim::Novelty => {
                let keys = [None, Some(moved as u16)].map(|square| (distance / 4, square));
                let familiarity = keys.map(|key| u16::from(self.is_familiar(key, &boxes)));
                // Scattered ties keep it from wandering in one corner of a plateau.
                tie = tie.wrapping_mul(0x9E37_79B9);
                ([familiarity[0] + familiarity[1], 0, 0], distance)
            }
            Aim::Packing => {
                let unpacked = (boxes - layout.course(way).goals).count() as u16;
                ([unpacked, regions() as u16, 0], 2 * distance + immobility())
            }
        };
        self.frontier.push(class, rank, (tie, id));
    }

    /// Rates a position that need not be near the last, and leaves the matching at it.
    fn rate(&mut self, boxes: Bits<W>, player: Square) -> Rated<W> {
        self.matching.update(boxes.squares(), |square| boxes.has(square));
        let region = self.layout.region(&boxes, player);
        Rated { boxes, region, regions: None, moved: player, distance: self.matching.cost() }
    }

    /// Turns towards the most open board that the other end has come to. That changes only the
    /// order of the search, so a board that is out of reach costs time and no solution.
    fn look_for_halfway_board(&mut self) -> Option<()> {
        let (layout, way) = (self.layout, self.way);
        let board =
            self.meeting.most_open(way.reversed()).filter(|&it| self.halfway != Some(it))?;
        let distances = Distances::to(&Vec::from_iter(board.squares()), layout.problem, way, None)?;
        self.matching = Matching::with(Cow::Owned(distances), layout.origin(way).squares());
        self.halfway = Some(board);
        self.familiar.clear();
        self.unranked.extend(std::mem::replace(&mut self.frontier, Frontier::new()).into_items());
        // In the order in which they were reached, each is much like the last and quickly matched.
        self.unranked.sort_unstable_by(|a, b| b.cmp(a));
        Some(())
    }

    /// Records a position, and gives its number if it is new to this search.
    fn visit(
        &self,
        boxes: Bits<W>,
        region: &Bits<W>,
        parent: Option<NodeId>,
    ) -> ControlFlow<TurnEnd, Option<NodeId>> {
        match self.meeting.visit(self.number, self.way, boxes, region, parent) {
            Visit::Met(ending) => ControlFlow::Break(ending),
            Visit::Again => ControlFlow::Continue(None),
            Visit::First(id) => {
                self.meeting.sight(self.way, &boxes);
                ControlFlow::Continue(Some(id))
            }
        }
    }

    fn expand(&mut self, id: NodeId, pruning: &mut Pruning<'a, W>) -> ControlFlow<TurnEnd> {
        let (layout, way) = (self.layout, self.way);
        let Some((boxes, region)) = self.meeting.unless_lost(id, pruning) else {
            return ControlFlow::Continue(());
        };
        self.matching.update(boxes.squares(), |square| boxes.has(square));
        let regions = LazyCell::new(|| Self::other_regions(layout, &boxes, &region));
        if self.aim == Aim::Openness {
            let immobility: u32 =
                Way::BOTH.iter().map(|&way| layout.immobility(way, &boxes, &region)).sum();
            self.meeting.offer_open(way, 8 * *regions + immobility, boxes);
        }
        let (movable, live) =
            (pruning.boxes_to_move(way, &boxes, &region), pruning.live_squares(way, &boxes));
        let open = layout.floor - boxes;
        for direction in Direction::ALL {
            let stops = layout.destinations(way, direction, &boxes, &region)
                & layout.shift(&movable, direction);
            for to in (stops & live).squares() {
                let from = layout.grid.next(to, direction.opposite());
                let boxes = boxes.toggled(from).toggled(to);
                self.work += 1;
                if pruning.is_lost_by_step(way, &boxes, from, to) {
                    continue;
                }
                let cuts_nothing = layout.joined_nearby(&open.toggled(from), to).parts() == 1;
                let opens_nothing = layout.joined_nearby(&open, from).parts() == 1;
                let kept = (region - boxes) | Bits::only(from);
                let region = match (cuts_nothing, opens_nothing) {
                    (true, true) => kept,
                    (true, false) => layout.flood(kept, &(layout.floor - boxes)),
                    (false, _) => layout.region(&boxes, layout.grid.next(to, way.side(direction))),
                };
                if let Some(child) = self.visit(boxes, &region, Some(id))? {
                    let keeps_regions = cuts_nothing && opens_nothing && self.aim != Aim::Novelty;
                    let (regions, distance) =
                        (keeps_regions.then(|| *regions), self.matching.cost_after(from, to));
                    self.add_to_frontier(
                        child,
                        Rated { boxes, region, regions, moved: to, distance },
                    );
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn step(&mut self, pruning: &mut Pruning<'a, W>) -> ControlFlow<TurnEnd> {
        self.work += 3;
        if let Some(player) = self.roots.pop() {
            let root = self.rate(self.layout.origin(self.way), player);
            if let Some(id) = self.visit(root.boxes, &root.region, None)? {
                self.add_to_frontier(id, root);
            }
        } else if let Some((_, id)) = self.unranked.pop() {
            let (boxes, player) = self.meeting.position(id);
            let rated = self.rate(boxes, player);
            self.add_to_frontier(id, rated);
        } else if let Some((_, _, (_, id))) = self.frontier.pop() {
            self.expand(id, pruning)?;
        } else {
            self.meter.progress.prove_unsolvable();
            return ControlFlow::Break(TurnEnd::Exhausted);
        }
        ControlFlow::Continue(())
    }

    fn fits(&mut self) -> bool {
        let familiar = self.familiar.capacity() * (size_of::<Bits<W>>() + 9);
        let unranked = self.unranked.capacity() * size_of::<(u32, NodeId)>();
        self.lease.resize(self.frontier.bytes() + familiar + unranked)
            && self.meeting.fits()
            && self.positions < i32::MAX as u32
    }
}

impl<'a, const W: usize> Search<'a, W> for Stepper<'a, W> {
    fn run(&mut self, end: Duration, pruning: &mut Pruning<'a, W>) -> TurnEnd {
        let is_due = (self.next_look..MAX_POSITIONS_TO_RERANK).contains(&self.positions);
        if self.aim == Aim::Halfway && is_due {
            self.next_look = 3 * self.positions + 10;
            self.look_for_halfway_board();
        }
        loop {
            if let ControlFlow::Break(ending) = self.step(pruning) {
                return ending;
            } else if self.work > CHILDREN_PER_TICK {
                self.work = 0;
                if !self.fits() {
                    return TurnEnd::OutOfMemory;
                } else if self.meter.is_past(end) {
                    return TurnEnd::Paused;
                }
            }
        }
    }
}
