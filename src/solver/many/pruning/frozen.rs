//! What frozen boxes make impossible: goals to fill, and squares to leave or to crowd.

use super::deadlock;
use super::reach::Reach;
use crate::solver::grid::Way;
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::layout::Layout;
use crate::solver::many::position::traps::Zone;
use crate::solver::table::Memo;

/// The most memory that the zones of one way are kept in.
const MAX_ZONE_BYTES: usize = 2 << 20;

/// The goals that cannot be filled, once some boxes are frozen on others.
///
/// Frozen boxes are walls from here on. Fill all the other goals, and play the end of any solution
/// backwards, taking each box away as soon as it has been pulled once. Taking boxes away only ever
/// frees the player, so every goal that the solution fills is emptied in this way too. A goal that
/// is never emptied, from the region in which the solution ends, must therefore hold its box already.
#[derive(Default)]
pub struct FrozenGoals<const W: usize> {
    /// For each set of frozen boxes and each region that the player can end in, the goals that can
    /// never be emptied.
    staying: Memo<Bits<W>, Vec<Bits<W>>>,
}

impl<const W: usize> FrozenGoals<W> {
    /// Whether, wherever the player ends, some empty goal can no longer be filled by pushing.
    /// `frozen` are the boxes on goals that can never move again.
    pub fn is_lost(&mut self, layout: &Layout<'_, W>, boxes: &Bits<W>, frozen: &Bits<W>) -> bool {
        W <= FEW_WORDS && {
            let staying = self.staying.get_or(*frozen, || staying(layout, frozen));
            !staying.iter().any(|goals| (*goals - *boxes).is_empty())
        }
    }
}

fn staying<const W: usize>(layout: &Layout<'_, W>, frozen: &Bits<W>) -> Vec<Bits<W>> {
    let goals = layout.course(Way::Push).goals;
    let empty_from = |region: Bits<W>| deadlock::never_pulled(layout, goals, region, frozen).0;
    layout.regions(layout.floor - goals).map(empty_from).collect()
}

/// Where the other boxes can be, once some are frozen.
///
/// Frozen boxes are walls from here on, and their goals are taken. Among more walls a box can get to
/// fewer goals. A square is dead if it can get to none. And as each box needs a goal of its own, the
/// squares that lead only to some goals cannot hold more boxes than there are of those.
pub struct Leeway<const W: usize> {
    /// The squares on which a box may still stand.
    pub live: Bits<W>,
    zones: Vec<Zone<W>>,
}

impl<const W: usize> Leeway<W> {
    fn new(layout: &Layout<'_, W>, way: Way, frozen: &Bits<W>) -> Self {
        let goals = layout.course(way).goals;
        let open = goals - *frozen;
        let reach = Reach::new(layout, way).goals_from(frozen, &open);
        // With more goals than bits, some share a bit and cannot be counted.
        let can_count = open.count() <= u128::BITS as usize;
        Self {
            live: goals | layout.floor.squares().filter(|&square| reach[square] != 0).collect(),
            zones: if can_count { Zone::all(&reach, open.count()) } else { Vec::new() },
        }
    }

    pub fn holds(&self, boxes: &Bits<W>) -> bool {
        (*boxes - self.live).is_empty() && !self.zones.iter().any(|it| it.is_overfilled(boxes))
    }
}

/// The [`Leeway`] for each set of frozen boxes that has been met.
#[derive(Default)]
pub struct Leeways<const W: usize> {
    by_frozen: Memo<Bits<W>, Leeway<W>>,
    zone_bytes: usize,
}

impl<const W: usize> Leeways<W> {
    /// `None` on a large board. The memo does not record `way`, so it must be the same in every call.
    pub fn of(&mut self, layout: &Layout<'_, W>, way: Way, boxes: &Bits<W>) -> Option<&Leeway<W>> {
        if W > FEW_WORDS {
            return None;
        } else if self.zone_bytes > MAX_ZONE_BYTES {
            *self = Self::default();
        }
        let frozen = deadlock::all_frozen(layout, way, boxes);
        Some(self.by_frozen.get_or(frozen, || {
            let leeway = Leeway::new(layout, way, &frozen);
            self.zone_bytes += leeway.zones.capacity() * size_of::<Zone<W>>();
            leeway
        }))
    }
}
