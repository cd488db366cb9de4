//! What boxes that are frozen on goals make impossible: goals to fill, and squares to leave.
//!
//! Frozen boxes are walls from here on. Fill all the other goals, and play the end of any solution
//! backwards, taking each box away as soon as it has been pulled once. Taking boxes away only ever
//! frees the player, so every goal that the solution fills is emptied in this way too. A goal that
//! is never emptied, from the region in which the solution ends, must therefore hold its box already.

use super::deadlock;
use super::reach::Reach;
use crate::solver::grid::Way;
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::layout::Layout;
use crate::solver::table::Memo;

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

/// Frozen boxes are walls from here on, and among more walls more squares are dead.
#[derive(Default)]
pub struct LiveSquares<const W: usize>(Memo<Bits<W>, Bits<W>>);

impl<const W: usize> LiveSquares<W> {
    /// The squares on which a box may still stand, given which of `boxes` are frozen. The memo does
    /// not record `way`, so it must be the same in every call.
    pub fn among(&mut self, layout: &Layout<'_, W>, way: Way, boxes: &Bits<W>) -> Bits<W> {
        if W > FEW_WORDS {
            return layout.floor;
        }
        let (frozen, goals) = (deadlock::all_frozen(layout, way, boxes), layout.course(way).goals);
        *self.0.get_or(frozen, || {
            let reach = Reach::new(layout, way).goals_from(&frozen, &(goals - frozen));
            goals | layout.floor.squares().filter(|&square| reach[square] != 0).collect()
        })
    }
}
