//! Corrals whose boxes can never be cleared, found by a small search with those boxes alone.
//!
//! Taking the other boxes away, and each one that leaves the corral, only makes things easier. So
//! if even then the rest cannot all be put on targets, the position is lost.

use rustc_hash::FxHashSet;

use super::bits::{Bits, FEW_WORDS};
use super::corral::MOST_CORRALS;
use super::layout::Layout;
use super::table::Memo;
use crate::level::Direction;
use crate::solver::grid::{Square, Way};

/// A corral that holds out for more positions is given the benefit of the doubt.
const MOST_POSITIONS: usize = 100;

/// Some boxes, and the first square of the player's region.
type Key<const W: usize> = (Bits<W>, Option<Square>);

/// The same few corrals come up in thousands of nodes, so each verdict is kept.
#[derive(Default)]
pub(super) struct CorralDeadlocks<const W: usize>(Memo<Key<W>, bool>);

impl<const W: usize> CorralDeadlocks<W> {
    /// For a player in `region` who is pushing.
    pub fn is_lost(&mut self, layout: &Layout<'_, W>, boxes: &Bits<W>, region: &Bits<W>) -> bool {
        if W > FEW_WORDS {
            return false;
        }
        let inside = layout.floor - *region - (layout.around(region) & *boxes);
        layout.regions(inside).take(MOST_CORRALS).any(|part| {
            let bordering = (part | layout.around(&part)) & *boxes;
            let own = bordering | layout.around(&bordering) & *boxes;
            !(own - layout.course(Way::Push).goals).is_empty() && {
                let region = layout.flood(*region, &(layout.floor - own));
                *self
                    .0
                    .get_or((own, region.first()), || holds_out(layout, &(part | own), own, region))
            }
        })
    }
}

fn holds_out<const W: usize>(
    layout: &Layout<'_, W>,
    corral: &Bits<W>,
    boxes: Bits<W>,
    region: Bits<W>,
) -> bool {
    let goals = layout.course(Way::Push).goals;
    let mut seen: FxHashSet<Key<W>> = FxHashSet::with_capacity_and_hasher(28, Default::default());
    seen.insert((boxes, region.first()));
    let mut pending = vec![(boxes, region)];
    while let Some((boxes, region)) = pending.pop() {
        for direction in Direction::ALL {
            for to in layout.destinations(Way::Push, direction, &boxes, &region).squares() {
                let from = layout.grid.next(to, direction.opposite());
                let pushed = boxes.toggled(from).toggled(to);
                if layout
                    .frozen_with(Way::Push, &pushed, to)
                    .is_some_and(|frozen| !(frozen - goals).is_empty())
                {
                    continue;
                }
                let left = pushed & *corral;
                let region = layout.flood(Bits::only(from), &(layout.floor - left));
                if (left - goals).is_empty()
                    || region == layout.floor - left
                    || seen.len() > MOST_POSITIONS
                {
                    return false;
                }
                if seen.insert((left, region.first())) {
                    pending.push((left, region));
                }
            }
        }
    }
    true
}
