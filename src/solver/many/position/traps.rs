//! What the walls alone say about where boxes get stuck.

use super::bits::Bits;
use super::distances::Distances;
use crate::level::Direction;
use crate::solver::grid::{Grid, Square};

const MAX_ZONES: usize = 32;

/// Squares from which only `room` goals can be reached, so that one more box is one too many.
pub struct Zone<const W: usize> {
    squares: Bits<W>,
    room: usize,
}

impl<const W: usize> Zone<W> {
    /// The zones that could be overfilled, up to [`MAX_ZONES`]. For each square, `in_reach` has a bit
    /// for every one of the `goals` that a box there can get to.
    pub fn all(in_reach: &[u128], goals: usize) -> Vec<Self> {
        let live = Vec::from_iter(in_reach.iter().copied().zip(0..).filter(|&(set, _)| set != 0));
        let mut sets = Vec::from_iter(live.iter().map(|&(set, _)| set));
        sets.sort_unstable();
        sets.dedup();
        sets.retain(|set| (set.count_ones() as usize) < goals);
        let zones = sets.into_iter().map(move |set| Self {
            squares: live.iter().filter(|(own, _)| own & !set == 0).map(|&(_, at)| at).collect(),
            room: set.count_ones() as usize,
        });
        zones.filter(|zone| zone.squares.count() > zone.room).take(MAX_ZONES).collect()
    }

    #[inline(always)]
    pub fn is_overfilled(&self, boxes: &Bits<W>) -> bool {
        (self.squares & *boxes).count() > self.room
    }
}

pub struct Traps<const W: usize> {
    /// For each direction, the squares from which a lone box can usefully be moved that way.
    pub exits: [Bits<W>; 4],
    zones: Vec<Zone<W>>,
    /// For each square, one bit for each zone that it lies in.
    zones_at: Vec<u32>,
    /// The squares from which some goal is out of reach.
    pub restricted: Bits<W>,
}

impl<const W: usize> Traps<W> {
    pub fn new(grid: &Grid, viable: &[Bits<W>; 4], distances: Option<&Distances>) -> Self {
        let exits = Direction::ALL.map(|direction| {
            let destinations = viable[direction as usize].squares();
            destinations.map(|to| grid.next(to, direction.opposite())).collect()
        });
        let mut traps = Self {
            exits,
            zones: Vec::new(),
            zones_at: vec![0; grid.size()],
            restricted: Bits::EMPTY,
        };
        let Some(distances) = distances else { return traps };
        let in_reach: Vec<u128> = (0..grid.size()).map(|at| distances.goals_in_reach(at)).collect();
        let is_restricted =
            |&at: &Square| (in_reach[at].count_ones() as usize) < distances.goal_count();
        traps.restricted = grid.floor().filter(is_restricted).collect();
        traps.zones = Zone::all(&in_reach, distances.goal_count());
        for (number, zone) in traps.zones.iter().enumerate() {
            zone.squares.squares().for_each(|square| traps.zones_at[square] |= 1 << number);
        }
        traps
    }

    #[inline(always)]
    pub fn overfills_a_zone(&self, boxes: &Bits<W>, from: Square, to: Square) -> bool {
        let mut entered = self.zones_at[to] & !self.zones_at[from];
        while entered != 0 {
            if self.zones[entered.trailing_zeros() as usize].is_overfilled(boxes) {
                return true;
            }
            entered &= entered - 1;
        }
        false
    }
}
