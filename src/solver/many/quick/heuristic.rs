//! How a search that carries boxes sorts its steps into classes, and ranks them within one.

use super::children::{Child, MAX_TIE};
use super::features::Feature::{BrokenDoors, Hotspots, Regions, Shortfall, Tie, Unpacked};
use super::features::Features;
use crate::solver::many::packing::Sinks;
use crate::solver::many::position::frontier::Class;

/// A rank has the path's weight above this many bits, and what breaks ties below.
const TIE_BITS: u32 = 24;

/// What makes one class better than another, most important first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Classes {
    /// Packing, regions, doors.
    Doors,
    /// Packing, regions, the shortfall.
    Shortfall,
    /// The shortfall, packing, regions.
    ShortfallFirst,
    /// Packing and the shortfall together, regions.
    NetPacking,
    /// The sum of packing, regions, doors and the shortfall; then hotspots.
    Sum,
}

#[derive(Clone, Copy)]
pub(super) struct Heuristic {
    pub classes: Classes,
    /// The kind of sinks that its plan is made with.
    pub sinks: Sinks,
    /// Whether a step that makes things worse stays in the best class that its path has had.
    pub keeps_class: bool,
    /// Whether the weight of a path is dropped when it comes to a better class.
    pub forgives: bool,
    /// Whether a step to a square that has had a box in this class weighs more.
    pub likes_novelty: bool,
    /// Whether a step is advised for letting the player get to more boxes.
    pub explores: bool,
    /// What each step between a box and its nearest goal adds in a tie.
    pub distance: i32,
}

impl Heuristic {
    #[inline]
    pub fn class(&self, features: Features, best_on_path: Class) -> Class {
        let [unpacked, regions, doors, shortfall] =
            [Unpacked, Regions, BrokenDoors, Shortfall].map(|it| features.get(it));
        let class = match self.classes {
            Classes::Doors => [unpacked, regions, doors],
            Classes::Shortfall => [unpacked, regions, shortfall],
            Classes::ShortfallFirst => [shortfall, unpacked, regions],
            Classes::NetPacking => [unpacked.saturating_add(shortfall), regions, 0],
            Classes::Sum => {
                [unpacked.saturating_add(regions + doors + shortfall), features.get(Hotspots), 0]
            }
        };
        if self.keeps_class { best_on_path.min(class) } else { class }
    }

    /// Where its classes have the number of regions.
    pub fn regions_at(&self) -> Option<usize> {
        match self.classes {
            Classes::Doors | Classes::Shortfall | Classes::NetPacking => Some(1),
            Classes::ShortfallFirst => Some(2),
            Classes::Sum => None,
        }
    }

    /// The rank of `child` in its class; the least goes first. Its parent has the features `now`,
    /// and a path of this `weight`.
    #[inline]
    pub fn rank(&self, child: &Child, now: Features, weight: u16) -> u32 {
        let count = |feature| (child.features.get(feature), 4);
        let unpacked = child.features.get(Unpacked).saturating_add(3);
        let packing = (unpacked.saturating_sub(now.get(Unpacked)), 3);
        let (regions, doors, shortfall) = (count(Regions), count(BrokenDoors), count(Shortfall));
        let tie = (child.features.get(Tie), MAX_TIE.count_ones());
        let parts = match self.classes {
            Classes::ShortfallFirst => [shortfall, packing, regions, doors, count(Hotspots), tie],
            _ => [packing, regions, doors, shortfall, count(Hotspots), tie],
        };
        let weight = (u32::from(weight) + u32::from(child.weight)).min(u32::MAX >> TIE_BITS);
        let append = |rank: u32, (part, bits): (u16, u32)| {
            rank << bits | u32::from(part).min((1 << bits) - 1)
        };
        parts.into_iter().fold(weight, append)
    }
}

/// The weight of the path that ends with a step of this rank.
pub(super) fn weight_in(rank: u32) -> u16 {
    (rank >> TIE_BITS) as u16
}
