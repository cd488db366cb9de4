//! Arrangements of boxes that can never be finished, wherever the player stands.

use super::bits::{Bits, FEW_WORDS};
use super::layout::Layout;
use super::matching::Distances;
use crate::level::Direction;
use crate::solver::grid::{Grid, Square, Way};

/// Squares from which only `room` goals can be reached, so that one more box is one too many.
struct Zone<const W: usize> {
    squares: Bits<W>,
    room: usize,
}

const MOST_ZONES: usize = 32;

/// A chain of boxes thaws one link in a pass. Longer chains are given the benefit of the doubt.
const MOST_PASSES: usize = 32;

pub(super) struct Traps<const W: usize> {
    /// For each direction, the squares from which a lone box can usefully be moved that way.
    exits: [Bits<W>; 4],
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
            if squares.count() > room && traps.zones.len() < MOST_ZONES {
                squares
                    .squares()
                    .for_each(|square| traps.zones_at[square] |= 1 << traps.zones.len());
                traps.zones.push(Zone { squares, room });
            }
        }
        traps
    }

    #[inline(always)]
    fn overfills_a_zone(&self, boxes: &Bits<W>, from: Square, to: Square) -> bool {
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

impl<const W: usize> Layout<'_, W> {
    /// Whether `boxes`, one of which has just moved from `from` to `to`, are beyond saving.
    #[inline(always)]
    pub fn is_deadlock(&self, way: Way, boxes: &Bits<W>, from: Square, to: Square) -> bool {
        self.is_deadlock_or(way, boxes, from, to, |_| false)
    }

    /// The same, with one more test of the boxes that are now frozen on goals.
    #[inline(always)]
    pub fn is_deadlock_or(
        &self,
        way: Way,
        boxes: &Bits<W>,
        from: Square,
        to: Square,
        is_fatal: impl FnOnce(&Bits<W>) -> bool,
    ) -> bool {
        let course = self.course(way);
        course.traps.overfills_a_zone(boxes, from, to)
            || self.frozen_with(way, boxes, to).is_some_and(|frozen| {
                !(frozen - course.goals).is_empty()
                    || self.cuts_off(way, boxes, &frozen)
                    || is_fatal(&frozen)
            })
    }

    /// For pulling: whether some box off its goal could never move, even if every box vanished as
    /// soon as it had been pulled. Vanishing only frees the player, so no real pulls do better.
    pub fn is_hemmed_in(&self, boxes: &Bits<W>, region: &Bits<W>) -> bool {
        W <= FEW_WORDS && {
            let (stuck, region) = self.never_pulled(*boxes, *region, &Bits::EMPTY);
            !(stuck - self.course(Way::Pull).goals).is_empty() || !region.has(self.problem.player)
        }
    }

    /// The same after a pull to `square`, from a position that was not hemmed in. Once that box has
    /// vanished, the player is where the pull began with a box fewer, and the test can stop.
    #[inline(always)]
    pub fn is_hemmed_in_by(&self, square: Square, boxes: &Bits<W>, region: &Bits<W>) -> bool {
        let (mut boxes, mut region) = (*boxes, *region);
        loop {
            let pulled = self.movable_boxes(Way::Pull, &boxes, &region);
            if pulled.has(square) {
                return false;
            } else if pulled.is_empty() {
                return !(boxes - self.course(Way::Pull).goals).is_empty()
                    || !region.has(self.problem.player);
            }
            boxes = boxes - pulled;
            region = self.flood(region | pulled, &(self.floor - boxes));
        }
    }

    /// The boxes that stay when all that can be pulled are taken away, and the region then.
    pub fn never_pulled(
        &self,
        mut boxes: Bits<W>,
        mut region: Bits<W>,
        fixed: &Bits<W>,
    ) -> (Bits<W>, Bits<W>) {
        loop {
            let pulled = self.movable_boxes(Way::Pull, &boxes, &region) - *fixed;
            if pulled.is_empty() {
                return (boxes, region);
            }
            boxes = boxes - pulled;
            region = self.flood(region | pulled, &(self.floor - boxes));
        }
    }

    /// The boxes that can never move again, if the one on `square` is among them.
    #[inline(always)]
    pub fn frozen_with(&self, way: Way, boxes: &Bits<W>, square: Square) -> Option<Bits<W>> {
        let mut frozen = *boxes;
        for _ in 0..MOST_PASSES {
            let thawed = self.movable(way, &frozen);
            if thawed.has(square) {
                return None;
            } else if thawed.is_empty() {
                return Some(frozen);
            }
            frozen = frozen - thawed;
        }
        None
    }

    /// All the boxes that can never move again.
    pub fn all_frozen(&self, way: Way, boxes: &Bits<W>) -> Bits<W> {
        let mut frozen = *boxes;
        loop {
            let thawed = self.movable(way, &frozen);
            if thawed.is_empty() {
                return frozen;
            }
            frozen = frozen - thawed;
        }
    }

    /// Those of `fixed` that could usefully be moved if the others of them were all that is in the way.
    #[inline(always)]
    fn movable(&self, way: Way, fixed: &Bits<W>) -> Bits<W> {
        let exits = &self.course(way).traps.exits;
        // The squares that have one of them to the left, above, and so on.
        let (left, up) = (self.shift(fixed, Direction::Right), self.shift(fixed, Direction::Down));
        let (right, down) = (self.shift(fixed, Direction::Left), self.shift(fixed, Direction::Up));
        *fixed
            & match way {
                Way::Push => {
                    ((exits[0] | exits[2]) - left - right) | ((exits[1] | exits[3]) - up - down)
                }
                Way::Pull => {
                    (exits[0] - left - self.shift(&left, Direction::Right))
                        | (exits[1] - up - self.shift(&up, Direction::Down))
                        | (exits[2] - right - self.shift(&right, Direction::Left))
                        | (exits[3] - down - self.shift(&down, Direction::Up))
                }
            }
    }

    /// Whether the `frozen` boxes, all on goals, keep every other box from some goal.
    fn cuts_off(&self, way: Way, boxes: &Bits<W>, frozen: &Bits<W>) -> bool {
        if W > FEW_WORDS {
            return false;
        }
        let course = self.course(way);
        let entries = Direction::ALL.map(|direction| {
            let in_players_way = match way {
                Way::Push => self.shift(&self.shift(frozen, direction), direction),
                Way::Pull => self.shift(frozen, direction.opposite()),
            };
            course.viable[direction as usize] - *frozen - in_players_way
        });
        let mut reached = *boxes - *frozen;
        while !(course.goals - *frozen - reached).is_empty() {
            let grown = Direction::ALL.into_iter().fold(reached, |grown, direction| {
                grown | self.shift(&grown, direction) & entries[direction as usize]
            });
            if grown == reached {
                return true;
            }
            reached = grown;
        }
        false
    }
}
