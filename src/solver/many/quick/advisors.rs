//! Each advisor has an eye for one kind of progress, and names at most one step.

use std::cmp::Ordering;

use super::features::Features;
use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;

/// One box taken somewhere, and what that leads to.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub from: Square,
    pub to: Square,
    /// The side of the box on which the player ends.
    pub side: Direction,
    pub features: Features,
    pub distance: u32,
    /// Whether the player gets to floor that was closed off before.
    pub explores: bool,
    /// Whether the box had cut the floor in parts.
    pub opens: bool,
    /// Nothing if an advisor has named it.
    pub weight: u8,
}

/// An advisor looks no further if so many of its choices turn out to be of no use.
const MOST_TRIES: usize = 3;

/// Marks the best child that `is_useful` for each advisor. `lane` is the way of the next box.
pub(super) fn advise<const W: usize>(
    children: &mut [Child],
    now: Features,
    lane: &Bits<W>,
    mut is_useful: impl FnMut(&Child) -> bool,
) {
    // The children that are liked, each with a bit for each advisor that does.
    let mut liked: Vec<(u8, Features, usize)> = Vec::new();
    for (at, it @ Child { features, .. }) in children.iter().enumerate() {
        let is_as_open = features.regions <= now.regions;
        let likes = [
            features.regions < now.regions,
            (features.broken_doors < now.broken_doors) & is_as_open,
            features.out_of_plan < now.out_of_plan,
            (features.hotspots < now.hotspots) & is_as_open,
            lane.has(it.from) & !lane.has(it.to),
            it.explores,
        ];
        // Only the first advisor packs, so that the others offer something else.
        let advisors = match features.unpacked.cmp(&now.unpacked) {
            Ordering::Less => 1,
            Ordering::Equal => {
                likes.into_iter().rev().fold(0, |all, it| all << 1 | u8::from(it)) << 1
            }
            Ordering::Greater => 0,
        };
        liked.extend((advisors != 0).then_some((advisors, *features, at)));
    }
    for advisor in 0..7 {
        for _ in 0..MOST_TRIES {
            let own = liked.iter_mut().filter(|(advisors, ..)| advisors >> advisor & 1 != 0);
            let Some((advisors, _, best)) = own.min_by_key(|(_, features, _)| features.order())
            else {
                break;
            };
            if children[*best].weight == 0 || is_useful(&children[*best]) {
                children[*best].weight = 0;
                break;
            }
            *advisors = 0;
        }
    }
}

/// Adds weight to unadvised children that go to a `familiar` square, and to those that do the same
/// as a nearer stop of their box.
pub(super) fn mark_stale<const W: usize>(children: &mut [Child], familiar: &Bits<W>) {
    for stops in children.chunk_by_mut(|a, b| a.from == b.from) {
        let mut seen: Vec<Features> = Vec::new();
        for child in stops.iter_mut().filter(|child| child.weight > 0) {
            let is_repeat = seen.contains(&child.features);
            seen.extend((!is_repeat).then_some(child.features));
            child.weight += u8::from(is_repeat) + u8::from(familiar.has(child.to));
        }
    }
}

/// The squares that the box and the player need, for the box that can most easily fill the next
/// square. `steps` leads there, and `loose` are the boxes that are not in place.
pub(super) fn lane<const W: usize>(
    layout: &Layout<'_, W>,
    way: Way,
    steps: &[u16],
    loose: &Bits<W>,
) -> Bits<W> {
    const BLOCKER: usize = 8;
    let grid = layout.grid;
    let lanes = loose
        .squares()
        .filter(|&start| steps.get(start).is_some_and(|&steps| steps != u16::MAX))
        .map(|start| {
            let (mut square, mut lane) = (start, Bits::<W>::EMPTY);
            while steps[square] > 0 {
                let onwards = Direction::ALL.into_iter().filter_map(|direction| {
                    let to = grid
                        .moved(square, way, direction)
                        .filter(|&to| steps[to] < steps[square])?;
                    Some((
                        to,
                        if way == Way::Push {
                            grid.next(square, direction.opposite())
                        } else {
                            grid.next(to, direction)
                        },
                    ))
                });
                let Some((to, stand)) = onwards.min_by_key(|&(to, stand)| {
                    u8::from(loose.has(to)) + u8::from(loose.has(stand) && stand != start)
                }) else {
                    break;
                };
                (square, lane) = (to, lane | Bits::only(to) | Bits::only(stand));
            }
            let lane = lane - Bits::only(start);
            (usize::from(steps[start]) + BLOCKER * (lane & *loose).count(), lane)
        });
    lanes.min_by_key(|&(cost, _)| cost).map_or(Bits::EMPTY, |(_, lane)| lane)
}
