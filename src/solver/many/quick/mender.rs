//! The quick search after an edit. It follows the old solution, and looks about only where that breaks.
//!
//! One mender works from each end, so what is searched afresh is the gap between them.

use std::ops::ControlFlow::{self, Break, Continue};

use super::meeting::NodeId;
use super::old_path::OldPath;
use super::scout::{Reached, Scout};
use super::shared::Shared;
use super::{Search, Work};
use crate::solver::engine::{TurnEnd, prove_unsolvable};
use crate::solver::grid::Way;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::carry::{Carrier, Step};
use crate::solver::many::position::frontier::Frontier;
use crate::solver::many::pruning::Pruning;

/// How many of the next arrangements on the old path are tried, until one can be approached.
const LOOKAHEAD: usize = 4;
/// Steps that leave the old path wait as if they were this much farther from the end.
const DETOUR: usize = 3;
/// In a rank, one step of distance counts as much as this many extra regions.
const DISTANCE_WEIGHT: u32 = 4;

const WORK_TO_FOLLOW: Work = 20;
const WORK_TO_CARRY: Work = 10;
const WORK_TO_LOOK_ABOUT: Work = 50;

/// A step that waits in the frontier. Among equal ranks, the newest is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    parent: NodeId,
    /// `None` stands for all the steps that leave the old path.
    step: Option<Step>,
}

pub(super) struct Mender<'a, const W: usize> {
    scout: Scout<'a, W>,
    carrier: Carrier<'a, W>,
    path: OldPath<W>,
    frontier: Frontier<(u32, Entry)>,
    followed: u32,
}

impl<'a, const W: usize> Mender<'a, W> {
    pub fn new(shared: &Shared<'a, W>, way: Way) -> Option<Self> {
        Some(Self {
            path: shared.old_path.clone()?.towards(way),
            scout: Scout::new(shared, way),
            carrier: Carrier::new(shared.layout),
            frontier: Frontier::new(),
            followed: 0,
        })
    }

    /// Files the first steps of the old path that can be made from here, by whatever route.
    fn follow(&mut self, Reached { id, boxes, region }: Reached<W>) -> Work {
        let (layout, way) = (self.scout.layout, self.scout.way);
        let (distance, ahead) = self.path.place(&boxes);
        self.followed += 1;
        let mut file = |distance: usize, step: Option<Step>| {
            let entry = (self.followed, Entry { parent: id, step });
            self.frontier.push(Default::default(), distance as u32 * DISTANCE_WEIGHT, entry);
        };
        file(distance + DETOUR, None);
        let (movable, mut is_stuck) = (layout.movable_boxes(way, &boxes, &region), true);
        let mut work = WORK_TO_FOLLOW;
        for next in ahead.iter().take(LOOKAHEAD) {
            let wanted = *next - boxes;
            for from in (movable - *next).squares() {
                self.carrier.carry(way, &boxes, from, &region);
                work += WORK_TO_CARRY;
                for (step, _) in self.carrier.steps().filter(|(step, _)| wanted.has(step.to())) {
                    file(self.path.place(&step.applied_to(&boxes)).0, Some(step));
                    is_stuck = false;
                }
            }
            if !is_stuck {
                break;
            }
        }
        work
    }

    /// Files every useful step from `parent`, on the old path or off it, and returns their number.
    fn look_about(&mut self, parent: NodeId, pruning: &mut Pruning<'a, W>) -> usize {
        let (way, (boxes, region)) = (self.scout.way, self.scout.meeting.position(parent));
        if pruning.is_lost(way, &boxes, &region) {
            return 0;
        }
        let (live, mut count): (Bits<W>, usize) = (pruning.live_squares(way, &boxes), 0);
        let regions = self.scout.layout.regions(self.scout.layout.floor - boxes).count() as u32;
        for from in pruning.boxes_to_move(way, &boxes, &region).squares() {
            self.carrier.carry(way, &boxes, from, &region);
            let distance = self.path.rater(&boxes.toggled(from));
            let others = regions - u32::from(self.carrier.parts_at_start());
            for (step, stop) in self.carrier.steps().filter(|(step, _)| live.has(step.to())) {
                let regions = others + u32::from(stop.parts);
                let rank = distance(step.to()) as u32 * DISTANCE_WEIGHT + regions - 1;
                self.frontier.push(
                    [regions as u16, 0, 0],
                    rank,
                    (self.followed, Entry { parent, step: Some(step) }),
                );
                count += 1;
            }
        }
        count
    }
}

impl<'a, const W: usize> Search<'a, W> for Mender<'a, W> {
    fn advance(
        &mut self,
        shared: &Shared<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, Work> {
        let arrival = match self.scout.next_root() {
            Some(arrival) => arrival,
            None => match self.frontier.pop().map(|(_, _, (_, entry))| entry) {
                Some(Entry { parent, step: Some(step) }) => {
                    self.scout.take((parent, &self.scout.meeting.position(parent).0), step, pruning)
                }
                Some(Entry { parent, step: None }) => {
                    return Continue(WORK_TO_LOOK_ABOUT + self.look_about(parent, pruning));
                }
                None => return Break(prove_unsolvable(shared.meter)),
            },
        };
        let Some(reached) = arrival? else { return Continue(2) };
        Continue(self.follow(reached))
    }

    fn bytes(&self) -> usize {
        self.scout.bytes() + self.frontier.bytes()
    }
}
