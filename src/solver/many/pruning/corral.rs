//! Closed-off parts of the floor that have to be opened before anything else is worth trying.
//!
//! A corral here is some floor that the player cannot get to, with the boxes on and round it. Say
//! that it holds unfinished work, that every push of its boxes which could ever be the first goes
//! into it, and that the player can make each of those now. Any solution pushes one of its boxes at
//! some time. That first push touches nothing outside the corral but the player's square, and what
//! came before it touched nothing inside. So it can be moved to the front: the player can walk
//! back, the earlier pushes find the outside as it was or freer, and the pushes stay as many. The
//! moves do not, so the search for the fewest moves cannot use this.

use crate::level::Direction;
use crate::solver::grid::Way;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// The most corrals examined in one position. More would be slow on a large board, and missing one
/// costs only time.
pub const MAX_CORRALS: usize = 16;

/// The boxes that are worth pushing for a player in `region`.
pub fn boxes_to_push<const W: usize>(
    layout: &Layout<'_, W>,
    boxes: &Bits<W>,
    region: &Bits<W>,
) -> Bits<W> {
    let fence = layout.around(region) & *boxes;
    let inside = layout.floor - *region - fence;
    let goals = layout.course(Way::Push).goals;
    let corrals = layout.regions(inside).take(MAX_CORRALS).filter_map(|part| {
        let corral = close(layout, part, boxes, region, &inside)?;
        (corral & *boxes != corral & goals).then_some(corral & fence)
    });
    corrals.min_by_key(Bits::count).unwrap_or(fence)
}

/// Grows `corral`, boxes included, until it meets the conditions at the top of this file. `None` if
/// a box can be pushed out of it, or if it keeps growing.
fn close<const W: usize>(
    layout: &Layout<'_, W>,
    mut corral: Bits<W>,
    boxes: &Bits<W>,
    region: &Bits<W>,
    inside: &Bits<W>,
) -> Option<Bits<W>> {
    for _ in 0..MAX_CORRALS {
        corral = corral | layout.around(&(corral & *inside)) & *boxes;
        let own_boxes = corral & *boxes;

        let some_day = layout.all_destinations(Way::Push, &own_boxes, &(layout.floor - corral));
        let in_reach = layout.all_destinations(Way::Push, &own_boxes, region);
        let reached = in_reach[0] | in_reach[1] | in_reach[2] | in_reach[3];
        if !(reached & *region).is_empty() {
            return None;
        }
        // Where the player would have to stand for the pushes that cannot be made yet.
        let stands = |direction: Direction| {
            let later = some_day[direction as usize] - in_reach[direction as usize];
            layout.shift(&layout.shift(&later, direction.opposite()), direction.opposite())
        };
        let in_doubt = (reached - corral)
            | stands(Direction::Left)
            | stands(Direction::Up)
            | stands(Direction::Right)
            | stands(Direction::Down);
        if in_doubt.is_empty() {
            return Some(corral);
        }
        corral = corral | in_doubt | layout.flood(in_doubt & *inside, inside);
    }
    None
}
