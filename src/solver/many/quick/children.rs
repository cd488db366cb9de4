//! The steps that carry one box any distance, each with the features of the position after it.

use super::features::{Features, Survey};
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::carry::{Carrier, Step};
use crate::solver::many::position::layout::Layout;

/// On a large board only this many of a box's nearest stops are kept, and those on goals. They
/// include all its single steps.
const STOPS_ON_LARGE_BOARDS: usize = 8;
/// Telling whether a stop lets the player explore takes a flood, so only this many of each box's
/// stops get one.
const MAX_FLOODS: usize = 4;
/// The greatest value of the feature `Tie`.
pub(super) const MAX_TIE: i32 = 31;
/// What a box in a narrow place adds to the feature `Tie`.
const NARROW: i32 = 4;

/// A step, and what it leads to.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub features: Features,
    pub step: Step,
    /// Whether the player gets to floor that was closed off before.
    pub explores: bool,
    /// Whether the box, before this step, cut the floor in parts.
    pub opens: bool,
    /// What the step adds to the weight of its path: 0 if an advisor has named it.
    pub weight: u8,
}

impl Child {
    /// Orders children by weight and then by features. The least is the best.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        u64::from(self.weight) << 56 | self.features.0
    }
}

pub(super) struct Children<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    way: Way,
    carrier: Carrier<'a, W>,
    /// What a box on each square adds to the number that breaks ties.
    pub dislikes: Vec<i32>,
    /// The children of the last position listed. Those that move the same box are adjacent.
    pub list: Vec<Child>,
    /// The features of the position whose children are in `list`.
    pub now: Features,
}

impl<'a, const W: usize> Children<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, way: Way) -> Self {
        let (carrier, dislikes) = (Carrier::new(layout), vec![0; layout.grid.size()]);
        Self { layout, way, carrier, dislikes, list: Vec::new(), now: Features::default() }
    }

    /// Lists the stops of the `movable` boxes on `live` squares. Returns `false` if `must_hurry`
    /// cut the list short.
    pub fn list(
        &mut self,
        (boxes, region): (&Bits<W>, &Bits<W>),
        (movable, live): (&Bits<W>, &Bits<W>),
        survey: &Survey<'_, W>,
        must_hurry: impl Fn(usize) -> bool,
    ) -> bool {
        let layout = self.layout;
        // A large board's regions are not counted. Only the change matters, and a step joins at
        // most four.
        let regions = match W <= FEW_WORDS {
            true => 1 + layout.regions(layout.floor - *boxes - *region).count(),
            false => 4,
        };
        self.list.clear();
        movable.squares().all(|from| {
            self.add_stops(from, (boxes, region, regions), live, survey);
            !must_hurry(self.list.len())
        })
    }

    fn add_stops(
        &mut self,
        from: Square,
        (boxes, region, regions): (&Bits<W>, &Bits<W>, usize),
        live: &Bits<W>,
        survey: &Survey<'_, W>,
    ) {
        let (layout, way, first) = (self.layout, self.way, self.list.len());
        self.carrier.carry(way, boxes, from, region);
        let (rater, own_parts) = (survey.rater(from), self.carrier.parts_at_start());
        let (other_regions, opens) = (regions - usize::from(own_parts), own_parts > 1);
        let narrows = layout.narrows(&(layout.floor - boxes.toggled(from)));
        let dislike =
            |square: Square| self.dislikes[square] + NARROW * i32::from(narrows.has(square));
        let no_change = MAX_TIE / 2 - dislike(from);
        self.now = rater.with(from, regions, 0);
        for (step, stop) in self.carrier.steps().filter(|(step, _)| live.has(step.to())) {
            let (to, count) = (step.to(), self.list.len() - first);
            if W > FEW_WORDS && count >= STOPS_ON_LARGE_BOARDS && !layout.course(way).goals.has(to)
            {
                continue;
            }
            let opens_a_way = || {
                let moved = step.applied_to(boxes);
                let opened = layout.region(&moved, step.player()) - region.toggled(from);
                !layout.movable_boxes(way, &moved, &opened).is_empty()
            };
            let tie = (no_change + dislike(to)).clamp(0, MAX_TIE) as u8;
            self.list.push(Child {
                features: rater.with(to, other_regions + usize::from(stop.parts), tie),
                step,
                explores: opens && (stop.parts == 1 || count < MAX_FLOODS && opens_a_way()),
                opens,
                weight: 1,
            });
        }
    }
}
