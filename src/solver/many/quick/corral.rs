//! Closed-off parts of the floor that have to be opened before anything else is worth trying.
//!
//! If a corral holds unfinished work, every push that could open it goes inwards, and the player
//! can make all of those now, then some solution (if there is any) starts with one of them. It need
//! not be a shortest one, so the exact search cannot use this.

use crate::level::Direction;
use crate::solver::grid::Way;
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;

/// Looking at more would take long on a large board, and missing a corral costs only time.
pub(super) const MOST_CORRALS: usize = 16;

/// The boxes that are worth pushing for a player in `region`.
pub(super) fn boxes_to_push<const W: usize>(
    layout: &Layout<'_, W>,
    boxes: &Bits<W>,
    region: &Bits<W>,
) -> Bits<W> {
    let fence = layout.around(region) & *boxes;
    let inside = layout.floor - *region - fence;
    let goals = layout.course(Way::Push).goals;
    let corrals = layout.regions(inside).take(MOST_CORRALS).filter_map(|part| {
        let corral = close(layout, part, boxes, region, &inside)?;
        (corral & *boxes != corral & goals).then_some(corral & fence)
    });
    corrals.min_by_key(Bits::count).unwrap_or(fence)
}

/// Grows `corral`, boxes included, until it meets the conditions. `None` if a box can be pushed out.
fn close<const W: usize>(
    layout: &Layout<'_, W>,
    mut corral: Bits<W>,
    boxes: &Bits<W>,
    region: &Bits<W>,
    inside: &Bits<W>,
) -> Option<Bits<W>> {
    for _ in 0..MOST_CORRALS {
        corral = corral | layout.around(&(corral & *inside)) & *boxes;
        let own_boxes = corral & *boxes;
        let mut in_doubt = Bits::EMPTY;
        for direction in Direction::ALL {
            let back = |squares: &Bits<W>| {
                layout.shift(&layout.shift(squares, direction.opposite()), direction.opposite())
            };
            let some_day =
                layout.destinations(Way::Push, direction, &own_boxes, &(layout.floor - corral));
            let in_reach = layout.destinations(Way::Push, direction, &own_boxes, region);
            if !(in_reach & *region).is_empty() {
                return None;
            }
            in_doubt = in_doubt | (in_reach - corral) | back(&(some_day - in_reach));
        }
        if in_doubt.is_empty() {
            return Some(corral);
        }
        corral = corral | in_doubt | layout.flood(in_doubt & *inside, inside);
    }
    None
}
