//! How many different sequences of moves solve a level in the fewest moves, under any rules.
//!
//! Breadth-first search over single moves adds up the shortest ways to each position. It leaves out
//! those from which the bound says that the moves are not enough.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pace::Pacer;
use super::space::Space;
use super::stage::{BoxMove, Square};
use crate::level::{Direction, Ground, Puzzle, try_step};
use crate::solver::Meter;
use crate::solver::grid::Way;

/// More positions than this would take too long to free when the count is cancelled.
const MAX_POSITIONS: usize = 5_000_000;

/// The number of solutions of `moves` moves, which must be the fewest. `None` if it costs too much.
pub fn shortest_solutions(puzzle: Puzzle<'_>, moves: usize, meter: &Meter<'_>) -> Option<u64> {
    let (mut space, mut pacer) = (Space::new(puzzle.board(), false), Pacer::new(meter));
    let start = (0, space.stage.square(puzzle.player()));
    let mut seen: FxHashSet<(u32, Square)> = FxHashSet::from_iter([start]);
    let (mut layer, mut wins) = (vec![(start, 1_u64)], 0_u64);
    for left in (0..moves).rev() {
        let mut next: FxHashMap<(u32, Square), u64> = FxHashMap::default();
        layer.sort_unstable();
        for &((number, player), ways) in &layer {
            space.set_out(number);
            for direction in Direction::ALL {
                let Some((made, to)) = try_step(&space.stage, player, direction) else { continue };
                let (from, falls) = (space.stage.next(player, direction)?, made.falls);
                let push = BoxMove { from, to, falls, direction, player: from, walk: 0 };
                let place = match made.pushes {
                    true => space.after(push, Way::Push).map(|after| (after, from)),
                    false => Some((number, to)),
                };
                let Some(place) = place else { continue };
                if made.pushes && space.is_solved(place.0) {
                    wins = wins.saturating_add(ways);
                } else if space.bound(place.0, Way::Push)? as usize <= left
                    && !seen.contains(&place)
                {
                    let total = next.entry(place).or_default();
                    *total = total.saturating_add(ways);
                }
            }
            space.work += 12;
            let positions = Some(seen.len() + next.len()).filter(|&it| it <= MAX_POSITIONS)?;
            pacer.check_spent(&space, 48 * positions).ok()?;
        }
        seen.extend(next.keys());
        layer = next.into_iter().collect();
    }
    Some(wins)
}
