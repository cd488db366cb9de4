//! A small search that shows that some boxes can never be cleared from round a corral.
//!
//! Call a position *finishable* if pushes can put all its boxes on targets. It stays so when boxes
//! are taken away. The search follows each position by all its pushes, or else by itself with fewer
//! boxes, and it may take boxes out of any position that it comes to.
//!
//! Say that it runs out of positions, though the first is finishable. Of the finishable ones that it
//! has seen, take one with the fewest boxes, and of those the fewest pushes to go. It is not finished,
//! or the search would have stopped there. So it was followed by a finishable one with fewer boxes or
//! fewer pushes to go, which cannot be. So the first is not finishable.

use rustc_hash::FxHashSet;

use super::deadlock;
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// The capacity that `seen` keeps between sieges. Clearing a larger table outlasts most of them.
const MAX_ROOM_KEPT: usize = 512;

/// Some of a position's boxes, and the player's region if there were no other boxes.
#[derive(Clone, Copy)]
pub struct Cluster<const W: usize> {
    pub boxes: Bits<W>,
    pub region: Bits<W>,
}

impl<const W: usize> Cluster<W> {
    /// The cluster of `boxes`, for a player who is known to reach the squares `known`.
    #[inline]
    pub fn new(layout: &Layout<'_, W>, boxes: Bits<W>, known: Bits<W>) -> Self {
        Self { boxes, region: layout.flood(known, &(layout.floor - boxes)) }
    }

    /// Those of `boxes` that are on or next to `squares`, and the ones next to those.
    #[inline]
    pub fn boxes_near(layout: &Layout<'_, W>, boxes: &Bits<W>, squares: &Bits<W>) -> Bits<W> {
        let bordering = (*squares | layout.around(squares)) & *boxes;
        bordering | layout.around(&bordering) & *boxes
    }

    #[inline]
    pub fn key(&self) -> (Bits<W>, Option<Square>) {
        (self.boxes, self.region.first())
    }
}

#[derive(Default)]
pub struct Siege<const W: usize> {
    seen: FxHashSet<(Bits<W>, Option<Square>)>,
    /// The clusters still to search, each with the size of the player's region.
    pending: Vec<(usize, Cluster<W>)>,
}

impl<const W: usize> Siege<W> {
    /// Whether `first` is shown to be lost within `most` positions. A box that can be pushed out of
    /// `corral` is taken away.
    pub fn holds_out(
        &mut self,
        layout: &Layout<'_, W>,
        corral: &Bits<W>,
        first: Cluster<W>,
        most: usize,
    ) -> bool {
        let goals = layout.course(Way::Push).goals;
        self.seen.clear();
        self.seen.shrink_to(MAX_ROOM_KEPT);
        self.pending.clear();
        self.pending.push((0, first));
        while let Some((_, Cluster { boxes, region })) = self.pending.pop() {
            let after = |push: Push| boxes.after(push);
            let is_safe = |push: &Push| {
                let frozen = deadlock::frozen_with(layout, Way::Push, &after(*push), push.to);
                frozen.is_none_or(|frozen| (frozen - goals).is_empty())
            };
            let pushes = || layout.steps(Way::Push, &boxes, &region, boxes).map(|(push, _)| push);
            let leaving = pushes().filter(|push| !corral.has(push.to)).filter(is_safe);
            let (leaving, older) =
                (leaving.map(|it| it.from).collect::<Bits<W>>(), self.pending.len());
            let is_open = if leaving.is_empty() {
                pushes()
                    .filter(is_safe)
                    .any(|it| self.opens(layout, after(it), Bits::only(it.from)))
            } else {
                self.opens(layout, boxes - leaving, region | leaving)
            };
            if is_open || (boxes - goals).is_empty() || self.seen.len() > most {
                return false;
            }
            // The push that opens the most floor is likeliest to end the search.
            self.pending[older..].sort_unstable_by_key(|&(size, _)| size);
        }
        true
    }

    /// How many positions the last siege saw.
    pub fn positions(&self) -> usize {
        self.seen.len()
    }

    /// Returns `true` if every box round the closed-off floor is on a target, which ends the siege.
    /// Otherwise it files those boxes as a position to search.
    #[inline]
    fn opens(&mut self, layout: &Layout<'_, W>, boxes: Bits<W>, known: Bits<W>) -> bool {
        let mut next = Cluster::new(layout, boxes, known);
        let near = Cluster::boxes_near(layout, &boxes, &(layout.floor - boxes - next.region));
        if (near - layout.course(Way::Push).goals).is_empty() {
            return true;
        } else if near != boxes {
            next = Cluster::new(layout, near, next.region);
        }
        if self.seen.insert(next.key()) {
            self.pending.push((next.region.count(), next));
        }
        false
    }
}
