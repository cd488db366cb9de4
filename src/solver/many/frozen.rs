//! Goals that boxes frozen on other goals have made impossible to fill.
//!
//! Frozen boxes are walls from here on. Fill all the other goals, and play the end of any solution
//! backwards, taking each box away as soon as it has been pulled once. Taking boxes away only ever
//! frees the player, so every goal that the solution fills is emptied in this way too. A goal that
//! is never emptied, from the region in which the solution ends, must therefore hold its box already.

use super::bits::{Bits, FEW_WORDS};
use super::layout::Layout;
use super::table::Memo;
use crate::solver::grid::Way;

#[derive(Default)]
pub(super) struct FrozenGoals<const W: usize> {
    /// For each set of frozen boxes, the goals that stay full, from each region.
    staying: Memo<Bits<W>, Vec<Bits<W>>>,
}

impl<const W: usize> FrozenGoals<W> {
    /// For pushing. `frozen` are boxes on goals that can never move again.
    pub fn is_lost(&mut self, layout: &Layout<'_, W>, boxes: &Bits<W>, frozen: &Bits<W>) -> bool {
        W <= FEW_WORDS && {
            let staying = self.staying.get_or(*frozen, || staying(layout, frozen));
            !staying.iter().any(|goals| (*goals - *boxes).is_empty())
        }
    }
}

fn staying<const W: usize>(layout: &Layout<'_, W>, frozen: &Bits<W>) -> Vec<Bits<W>> {
    let goals = layout.course(Way::Push).goals;
    let empty_from = |region: Bits<W>| layout.never_pulled(goals, region, frozen).0;
    layout.regions(layout.floor - goals).map(empty_from).collect()
}
