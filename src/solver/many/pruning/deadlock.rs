//! Arrangements of boxes that can never be finished, wherever the player stands.

use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::layout::Layout;

/// Limits the freeze test, in which a chain of boxes thaws by one box in a pass. A longer chain
/// counts as not frozen.
const MAX_PASSES: usize = 32;

/// Whether `boxes`, one of which has just moved from `from` to `to`, are beyond saving.
#[inline(always)]
pub fn is_deadlock<const W: usize>(
    layout: &Layout<'_, W>,
    way: Way,
    boxes: &Bits<W>,
    from: Square,
    to: Square,
) -> bool {
    is_deadlock_or(layout, way, boxes, from, to, |_| false)
}

/// Like [`is_deadlock`], but also asks `is_fatal` about the frozen boxes if they are all on goals.
#[inline(always)]
pub fn is_deadlock_or<const W: usize>(
    layout: &Layout<'_, W>,
    way: Way,
    boxes: &Bits<W>,
    from: Square,
    to: Square,
    is_fatal: impl FnOnce(&Bits<W>) -> bool,
) -> bool {
    let course = layout.course(way);
    course.traps.overfills_a_zone(boxes, from, to)
        || frozen_with(layout, way, boxes, to).is_some_and(|frozen| {
            !(frozen - course.goals).is_empty()
                || cuts_off(layout, way, boxes, &frozen)
                || is_fatal(&frozen)
        })
}

/// For pulling: whether some box off its goal could never move, even if every box vanished as
/// soon as it had been pulled. Vanishing only frees the player, so no real pulls do better.
pub fn is_hemmed_in<const W: usize>(
    layout: &Layout<'_, W>,
    boxes: &Bits<W>,
    region: &Bits<W>,
) -> bool {
    W <= FEW_WORDS && {
        let (stuck, region) = never_pulled(layout, *boxes, *region, &Bits::EMPTY);
        !(stuck - layout.course(Way::Pull).goals).is_empty() || !region.has(layout.problem.player)
    }
}

/// Like [`is_hemmed_in`], but quicker, after a pull to `square` from a position that was not hemmed
/// in. Once that box has vanished, the player is where the pull began with a box fewer, and the
/// test can stop.
#[inline(always)]
pub fn is_hemmed_in_by<const W: usize>(
    layout: &Layout<'_, W>,
    square: Square,
    boxes: &Bits<W>,
    region: &Bits<W>,
) -> bool {
    let (mut boxes, mut region) = (*boxes, *region);
    loop {
        let pulled = layout.movable_boxes(Way::Pull, &boxes, &region);
        if pulled.has(square) {
            return false;
        } else if pulled.is_empty() {
            return !(boxes - layout.course(Way::Pull).goals).is_empty()
                || !region.has(layout.problem.player);
        }
        boxes = boxes - pulled;
        region = layout.flood(region | pulled, &(layout.floor - boxes));
    }
}

/// Takes away boxes that can be pulled, other than `fixed`, until none can. Returns the boxes that
/// stay and the player's region among them.
pub fn never_pulled<const W: usize>(
    layout: &Layout<'_, W>,
    mut boxes: Bits<W>,
    mut region: Bits<W>,
    fixed: &Bits<W>,
) -> (Bits<W>, Bits<W>) {
    loop {
        let pulled = layout.movable_boxes(Way::Pull, &boxes, &region) - *fixed;
        if pulled.is_empty() {
            return (boxes, region);
        }
        boxes = boxes - pulled;
        region = layout.flood(region | pulled, &(layout.floor - boxes));
    }
}

/// The boxes that can never move again, if the one on `square` is among them.
#[inline(always)]
pub fn frozen_with<const W: usize>(
    layout: &Layout<'_, W>,
    way: Way,
    boxes: &Bits<W>,
    square: Square,
) -> Option<Bits<W>> {
    let mut frozen = *boxes;
    for _ in 0..MAX_PASSES {
        let thawed = movable(layout, way, &frozen);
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
pub fn all_frozen<const W: usize>(layout: &Layout<'_, W>, way: Way, boxes: &Bits<W>) -> Bits<W> {
    let mut frozen = *boxes;
    loop {
        let thawed = movable(layout, way, &frozen);
        if thawed.is_empty() {
            return frozen;
        }
        frozen = frozen - thawed;
    }
}

/// The boxes of `fixed` that could usefully be moved if only walls and `fixed` were in the way.
#[inline(always)]
fn movable<const W: usize>(layout: &Layout<'_, W>, way: Way, fixed: &Bits<W>) -> Bits<W> {
    let exits = &layout.course(way).traps.exits;
    // The squares that have a box of `fixed` to their left, above them, and so on.
    let (left, up) = (layout.shift(fixed, Direction::Right), layout.shift(fixed, Direction::Down));
    let (right, down) = (layout.shift(fixed, Direction::Left), layout.shift(fixed, Direction::Up));
    *fixed
        & match way {
            Way::Push => {
                ((exits[0] | exits[2]) - left - right) | ((exits[1] | exits[3]) - up - down)
            }
            Way::Pull => {
                (exits[0] - left - layout.shift(&left, Direction::Right))
                    | (exits[1] - up - layout.shift(&up, Direction::Down))
                    | (exits[2] - right - layout.shift(&right, Direction::Left))
                    | (exits[3] - down - layout.shift(&down, Direction::Up))
            }
        }
}

/// Whether the `frozen` boxes, all on goals, keep every other box from some goal.
fn cuts_off<const W: usize>(
    layout: &Layout<'_, W>,
    way: Way,
    boxes: &Bits<W>,
    frozen: &Bits<W>,
) -> bool {
    if W > FEW_WORDS {
        return false;
    }
    let course = layout.course(way);
    let entries = Direction::ALL.map(|direction| {
        let in_players_way = match way {
            Way::Push => layout.shift(&layout.shift(frozen, direction), direction),
            Way::Pull => layout.shift(frozen, direction.opposite()),
        };
        course.viable[direction as usize] - *frozen - in_players_way
    });
    let mut reached = *boxes - *frozen;
    while !(course.goals - *frozen - reached).is_empty() {
        let grown = Direction::ALL.into_iter().fold(reached, |grown, direction| {
            grown | layout.shift(&grown, direction) & entries[direction as usize]
        });
        if grown == reached {
            return true;
        }
        reached = grown;
    }
    false
}
