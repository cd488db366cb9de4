//! The quick search by single pushes or pulls, which suits levels with little room.
//!
//! It prefers a position with a box where none at that distance has had one. Every child goes into
//! the meeting table at once, so the two ends meet as early as they can.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashMap;

use super::meeting::NodeId;
use super::scout::{Reached, Scout};
use super::shared::Shared;
use super::{Search, Work};
use crate::solver::engine::{TurnEnd, prove_unsolvable};
use crate::solver::grid::{Square, Way};
use crate::solver::many::bounds::matching::Matching;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::carry::{Carrier, Step};
use crate::solver::many::position::distances::{Distances, OUT_OF_REACH};
use crate::solver::many::position::frontier::Frontier;
use crate::solver::many::pruning::Pruning;

/// A halfway board is looked for after so many positions, and then whenever they have doubled.
const FIRST_LOOK: usize = 10;
/// Added to the rank of a position whose boxes are all on familiar squares. It outweighs all else.
const FAMILIAR: u32 = 1 << 24;
/// In choosing a halfway board, how many steps that a box cannot make count as much as a region.
const REGION: u32 = 8;
/// For `Aim::Openness`, how many steps of distance count as much as one step that a box cannot
/// make.
const OPENNESS: u32 = 8;
/// In choosing a far stop, how many steps count as much as cutting off a part of the floor.
const PART: i32 = 4;

/// Where a class has its number of regions.
const REGIONS_AT: usize = 1;

const WORK_TO_EXPAND: Work = 60;
const WORK_FOR_CHILD: Work = 15;

/// What the search makes for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// A board with few regions and many moves.
    Openness,
    /// The most open board that the other end has come to.
    Halfway,
    /// The goals.
    Packing,
}

/// A position, with what it is ranked by.
struct Rated<const W: usize> {
    at: Reached<W>,
    /// The number of regions of free floor besides the player's.
    regions: u32,
    /// The steps from the boxes to their goals, or to the halfway board.
    distance: i32,
    /// The square of the box that has just moved.
    moved: Square,
}

/// A position that waits in the frontier. Among equal ranks, the newest is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    number: u32,
    id: NodeId,
    regions: u16,
    moved: u16,
}

/// A step, with the parts that the box then cuts the floor into, and the distance that is left.
#[derive(Clone, Copy)]
struct RatedStop {
    step: Step,
    parts: u8,
    distance: i32,
}

pub(super) struct Stepper<'a, const W: usize> {
    scout: Scout<'a, W>,
    aim: Aim,
    carrier: Carrier<'a, W>,
    /// The stops of the last box carried: those a step away, and the others.
    near: Vec<RatedStop>,
    far: Vec<RatedStop>,
    /// The squares that the search makes for: the level's goals, or the boxes of the halfway board.
    goals: Bits<W>,
    /// The cheapest matching for the last position that was expanded.
    matching: Matching<'a>,
    /// The number of positions at which to look for a better halfway board.
    next_look: usize,
    frontier: Frontier<Entry>,
    /// For each distance, the squares that have had a box in a position at that distance.
    familiar: FxHashMap<u32, Bits<W>>,
    positions: usize,
    /// The least distance of an expanded position from `goals`.
    nearest: Option<u32>,
}

impl<'a, const W: usize> Stepper<'a, W> {
    /// `None` where the level is too large for a table of distances.
    pub fn new(shared: &Shared<'a, W>, way: Way, aim: Aim) -> Option<Self> {
        let layout = shared.layout;
        let distances = layout.course(way).distances.as_ref().filter(|_| layout.is_small())?;
        Some(Self {
            scout: Scout::new(shared, way),
            aim,
            carrier: Carrier::new(layout),
            near: Vec::new(),
            far: Vec::new(),
            matching: Matching::new(distances, layout.origin(way).squares()),
            goals: layout.course(way).goals,
            next_look: FIRST_LOOK,
            frontier: Frontier::thinned(Some(REGIONS_AT)),
            familiar: FxHashMap::default(),
            positions: 0,
            nearest: None,
        })
    }

    fn other_regions(&self, Reached { boxes, region, .. }: &Reached<W>) -> u32 {
        self.scout.layout.regions(self.scout.layout.floor - *boxes - *region).count() as u32
    }

    #[inline]
    fn file(&mut self, Rated { at, regions, distance, moved }: Rated<W>) {
        let (layout, way) = (self.scout.layout, self.scout.way);
        let distance = distance.clamp(0, 1 << 14) as u32;
        let immobility = layout.immobility(way, &at.boxes, &at.region);
        let unpacked = (at.boxes - self.goals).count();
        let (class, rank) = match self.aim {
            Aim::Openness => ([0; 3], distance + OPENNESS * (2 * regions + immobility)),
            Aim::Halfway => ([unpacked as u16, regions as u16, 0], 4 * distance + immobility),
            Aim::Packing => ([unpacked as u16, regions as u16, 0], 2 * distance + immobility),
        };
        let seen = self.familiar.entry(distance).or_default();
        let rank = rank + FAMILIAR * u32::from((at.boxes - *seen).is_empty());
        *seen = *seen | at.boxes;
        self.positions += 1;
        self.frontier.push(
            class,
            rank,
            Entry {
                number: self.positions as u32,
                id: at.id,
                regions: regions as u16,
                moved: moved as u16,
            },
        );
    }

    fn file_root(&mut self, at: Reached<W>) {
        self.matching.update(at.boxes.squares(), |square| at.boxes.has(square));
        let (regions, distance) = (self.other_regions(&at), self.matching.cost());
        self.file(Rated { at, regions, distance, moved: at.region.first().unwrap_or(0) });
    }

    /// Starts again towards the most open board that the other end has come to. That changes only
    /// the order of the search, so a board that is out of reach costs time and no solution.
    fn look_for_halfway_board(&mut self) -> Option<()> {
        let (layout, way) = (self.scout.layout, self.scout.way);
        let board = self.scout.meeting.most_open(way.reversed());
        let board = board.filter(|&it| it != self.goals)?;
        let distances = Distances::to(&Vec::from_iter(board.squares()), layout.problem, way, None)?;
        self.matching = Matching::with(Cow::Owned(distances), layout.origin(way).squares());
        (self.goals, self.nearest) = (board, None);
        self.familiar.clear();
        self.frontier = Frontier::thinned(Some(REGIONS_AT));
        self.scout.start_again();
        Some(())
    }

    fn expand(
        &mut self,
        at: Reached<W>,
        Entry { regions, moved, .. }: Entry,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd> {
        let (layout, way, Reached { boxes, region, .. }) = (self.scout.layout, self.scout.way, at);
        self.matching.update(boxes.squares(), |square| boxes.has(square));
        let (regions, distance) = (u32::from(regions), self.matching.cost().cast_unsigned());
        self.nearest = Some(self.nearest.map_or(distance, |it| it.min(distance)));
        if self.aim == Aim::Openness {
            let immobility = Way::BOTH.map(|way| layout.immobility(way, &boxes, &region));
            let cramped = REGION * regions + immobility[0] + immobility[1];
            self.scout.meeting.offer_open(way, cramped, boxes);
        }
        let live = pruning.live_squares(way, &boxes);
        for from in pruning.boxes_to_move(way, &boxes, &region).squares() {
            self.carrier.carry(way, &boxes, from, &region);
            // The parent has offered the best far stop of the box that has just moved.
            self.list_stops(from, &live, from != usize::from(moved));
            self.take_stops(&at, regions, from, pruning)?;
        }
        Continue(())
    }

    /// Lists the carried box's stops on `live` squares: those a step away, and if it `goes_far`
    /// the others.
    fn list_stops(&mut self, from: Square, live: &Bits<W>, goes_far: bool) {
        self.near.clear();
        self.far.clear();
        for (step, stop) in self.carrier.steps().filter(|(step, _)| live.has(step.to())) {
            if stop.steps > 1 && !goes_far {
                break;
            }
            let distance = self.matching.cost_after(from, step.to());
            let rated = RatedStop { step, parts: stop.parts, distance };
            // Every single step is kept, even one that gives up the halfway board, since the
            // search may have to prove that there is no solution.
            if stop.steps == 1 {
                self.near.push(rated);
            } else if distance < OUT_OF_REACH {
                self.far.push(rated);
            }
        }
    }

    /// Takes the box on `from` to each of its near stops, and to the best of its far ones.
    fn take_stops(
        &mut self,
        &Reached { id, boxes, region }: &Reached<W>,
        regions: u32,
        from: Square,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd> {
        let take_best = || {
            let key = |&at: &usize| self.far[at].distance + PART * i32::from(self.far[at].parts);
            (0..self.far.len()).min_by_key(key).map(|best| self.far.swap_remove(best))
        };
        let is_viable = |stop: &RatedStop| !self.scout.loses(&boxes, stop.step, pruning);
        let mut far = std::iter::from_fn(take_best).find(is_viable);
        // A flood is needed only where the box has cut the floor, or comes to cut it.
        let (layout, own_parts) = (self.scout.layout, self.carrier.parts_at_start());
        let without_box = LazyCell::new(|| match own_parts {
            ..=1 => region.toggled(from),
            _ => layout.flood(region.toggled(from), &(layout.floor - boxes.toggled(from))),
        });
        while let Some(RatedStop { step, parts, distance }) = self.near.pop().or_else(|| far.take())
        {
            let next_region = |boxes: &Bits<W>| match parts {
                ..=1 => *without_box - *boxes,
                _ => layout.region(boxes, step.player()),
            };
            if let Some(at) = self.scout.take_to((id, &boxes), step, pruning, next_region)? {
                let regions = regions + u32::from(parts) - u32::from(own_parts);
                debug_assert_eq!(regions, self.other_regions(&at));
                self.file(Rated { at, regions, distance, moved: step.to() });
            }
        }
        Continue(())
    }
}

impl<'a, const W: usize> Search<'a, W> for Stepper<'a, W> {
    fn advance(
        &mut self,
        shared: &Shared<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, Work> {
        let before = self.positions;
        if self.aim == Aim::Halfway && before >= self.next_look {
            self.next_look = 2 * before;
            self.look_for_halfway_board();
        }
        if let Some(arrival) = self.scout.next_root() {
            arrival?.inspect(|&root| self.file_root(root));
        } else if let Some((_, _, entry @ Entry { id, .. })) = self.frontier.pop() {
            let (boxes, region) = self.scout.meeting.position(id);
            if !pruning.is_lost(self.scout.way, &boxes, &region) {
                self.expand(Reached { id, boxes, region }, entry, pruning)?;
            }
        } else {
            return Break(prove_unsolvable(shared.meter));
        }
        Continue(WORK_TO_EXPAND + WORK_FOR_CHILD * (self.positions - before))
    }

    fn distance(&self) -> Option<u32> {
        self.nearest.filter(|_| self.aim != Aim::Openness)
    }

    fn bytes(&self) -> usize {
        let familiar = self.familiar.capacity() * size_of::<(u32, Bits<W>)>();

        self.scout.bytes() + self.frontier.bytes() + familiar
    }
}
