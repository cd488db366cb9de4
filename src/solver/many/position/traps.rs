//! What the walls alone say about where boxes get stuck.

use super::bits::Bits;
use super::distances::Distances;
use crate::level::Direction;
use crate::solver::grid::{Grid, Square};

/// Squares from which only `room` goals can be reached, so that one more box is one too many.
struct Zone<const W: usize> {
    squares: Bits<W>,
    room: usize,
}

const MAX_ZONES: usize = 32;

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
        let mut sets = in_reach.clone();
        sets.retain(|set| (1..distances.goal_count()).contains(&(set.count_ones() as usize)));
        sets.sort_unstable();
        sets.dedup();
        for set in sets {
            let is_inside =
                |&square: &Square| in_reach[square] != 0 && in_reach[square] & !set == 0;
            let squares: Bits<W> = grid.floor().filter(is_inside).collect();
            let room = set.count_ones() as usize;
            if squares.count() > room && traps.zones.len() < MAX_ZONES {
                squares
                    .squares()
                    .for_each(|square| traps.zones_at[square] |= 1 << traps.zones.len());
                traps.zones.push(Zone { squares, room });
            }
        }
        traps
    }

    #[inline(always)]
    pub fn overfills_a_zone(&self, boxes: &Bits<W>, from: Square, to: Square) -> bool {
        let mut entered = self.zones_at[to] & !self.zones_at[from];
        while entered != 0 {
            let zone = &self.zones[entered.trailing_zeros() as usize];
            if (zone.squares & *boxes).count() > zone.room {
                return true;
            }
            entered &= entered - 1;
        }
        false
    }
}
