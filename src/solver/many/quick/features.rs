//! What is good or bad about a position, worked out for all the stops of a box together.

use super::terrain::Terrain;
use crate::solver::grid::Square;
use crate::solver::many::packing::{PackingPlan, Supply};
use crate::solver::many::position::bits::Bits;

/// Counts of what is bad, packed in order of importance. So the less, the better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Features(pub u64);

/// One count in [`Features`]. The discriminant is the position of its lowest bit.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// Steps of the plan that are not done.
    Unpacked = 40,
    /// Separate areas of free floor.
    Regions = 32,
    /// Links between rooms that boxes block.
    BrokenDoors = 24,
    /// The most boxes that some later stage of the plan would lack, having shut them in.
    Shortfall = 16,
    /// Boxes that stand where a wall would cut another box off from some goal.
    Hotspots = 8,
    /// Whatever the searcher breaks ties by.
    Tie = 0,
}

impl Feature {
    #[inline(always)]
    fn times(self, count: usize) -> u64 {
        (count as u64) << self as u32
    }
}

impl Features {
    #[inline(always)]
    pub fn get(self, feature: Feature) -> u16 {
        let bits = (self.0 >> feature as u32) as u16;
        if matches!(feature, Feature::Unpacked) { bits } else { bits % 256 }
    }

    /// Roughly the steps that are left, if a closed region or a box that is lacking takes three.
    pub fn distance(self) -> u32 {
        let count = |feature: Feature| u32::from(self.get(feature));
        count(Feature::Unpacked) + 3 * (count(Feature::Regions) + count(Feature::Shortfall))
    }
}

/// What holds for a position, whichever box is then moved.
pub(super) struct Survey<'a, const W: usize> {
    terrain: &'a Terrain<W>,
    plan: &'a PackingPlan<W>,
    boxes: Bits<W>,
    /// The doors that at least one box blocks, and those that at least two do.
    doors: [u64; 2],
    /// The squares on which a wall would cut at least one box off from a goal, and at least two.
    blockers: [Bits<W>; 2],
    /// The stages that have no box to spare: the steps that are left after each, and its shortfall.
    scarce: Vec<(usize, i32, &'a Supply<W>)>,
}

impl<'a, const W: usize> Survey<'a, W> {
    pub fn new(terrain: &'a Terrain<W>, plan: &'a PackingPlan<W>, boxes: &Bits<W>) -> Self {
        let (mut doors, mut blockers) = ([0; 2], [Bits::EMPTY; 2]);
        let tables = |square: Square| terrain.doors.get(square).zip(terrain.blockers.get(square));
        for (&own_doors, &own) in boxes.squares().map_while(tables) {
            doors = [doors[0] | own_doors, doors[1] | doors[0] & own_doors];
            blockers = [blockers[0] | own, blockers[1] | blockers[0] & own];
        }
        let stages = (1..).zip(plan.supplies.iter().rev()).map(|(left, supply)| {
            (left, supply.needed - (supply.squares & *boxes).count() as i32, supply)
        });
        let scarce = stages.filter(|&(_, shortfall, _)| shortfall >= 0).collect();
        Self { terrain, plan, boxes: *boxes, doors, blockers, scarce }
    }

    /// Prepares to rate the positions in which only the box on `from` has moved.
    #[inline]
    pub fn rater(&self, from: Square) -> Rater<'a, W> {
        let Self { terrain, plan, doors, blockers, .. } = *self;
        let others = self.boxes.toggled(from);
        let doors = terrain.doors.get(from).map_or(0, |own| doors[0] & !own | doors[1]);
        let blockers = terrain
            .blockers
            .get(from)
            .map_or(Bits::EMPTY, |own| (blockers[0] - *own) | blockers[1]);
        let (unpacked, gains) = plan.steps_left_and_gains(&others);
        let (shortfall, supplying) = self.shortfall_without(from, unpacked);
        let base = Feature::BrokenDoors.times(doors.count_ones() as usize)
            | Feature::Shortfall.times(shortfall)
            | Feature::Hotspots.times((blockers & others).count_few());
        Rater { terrain, plan, others, unpacked, gains, supplying, doors, blockers, base }
    }

    /// The worst shortfall of the stages to come without the box on `from`, and the squares on
    /// which a box would lessen it.
    #[inline]
    fn shortfall_without(&self, from: Square, unpacked: usize) -> (usize, Bits<W>) {
        let (mut most, mut supplying) = (0, Bits::EMPTY);
        for (_, shortfall, supply) in self.scarce.iter().take_while(|&&(left, ..)| left < unpacked)
        {
            let shortfall = shortfall + i32::from(supply.squares.has(from));
            if shortfall >= most {
                supplying =
                    if shortfall > most { supply.squares } else { supplying & supply.squares };
                most = shortfall;
            }
        }
        (most as usize, supplying)
    }
}

/// Gives the features of all the boxes but one, with that one on any square.
pub(super) struct Rater<'a, const W: usize> {
    terrain: &'a Terrain<W>,
    plan: &'a PackingPlan<W>,
    others: Bits<W>,
    /// The steps of the plan left with only the other boxes. A box on one of `gains` leaves fewer.
    unpacked: usize,
    gains: Bits<W>,
    supplying: Bits<W>,
    doors: u64,
    blockers: Bits<W>,
    /// The doors, shortfall and hotspots of the other boxes, packed as in [`Features`].
    base: u64,
}

impl<const W: usize> Rater<'_, W> {
    #[inline(always)]
    pub fn with(&self, square: Square, regions: usize, tie: u8) -> Features {
        let unpacked = match self.gains.has(square) {
            true => self.plan.steps_left(&self.others.toggled(square)),
            false => self.unpacked,
        };
        let mut sum = self.base - Feature::Shortfall.times(self.supplying.has(square).into())
            + Feature::Unpacked.times(unpacked.min(u16::MAX.into()))
            + Feature::Regions.times(regions.min(u8::MAX.into()))
            + Feature::Tie.times(tie.into());
        if let Some(doors) = self.terrain.doors.get(square) {
            let blocked =
                ((self.terrain.blockers[square] & self.others) - self.blockers).count_few();
            sum += Feature::Hotspots.times(blocked + usize::from(self.blockers.has(square)));
            if doors & !self.doors != 0 {
                sum += Feature::BrokenDoors.times((doors & !self.doors).count_ones() as usize);
            }
        }
        Features(sum)
    }
}
