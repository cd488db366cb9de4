//! The one list of tests that find a position lost, for the searches whose player is a region.
//!
//! Each test has the argument for it in its own file. None ever takes a solvable position for lost.

use super::bits::Bits;
use super::corral::boxes_to_push;
use super::corral_deadlock::CorralDeadlocks;
use super::frozen::{FrozenGoals, LiveSquares};
use super::layout::Layout;
use crate::solver::grid::{Square, Way};

/// It remembers the dearer verdicts, so all the searches on a thread should share one.
pub(super) struct Pruning<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    frozen: FrozenGoals<W>,
    corrals: CorralDeadlocks<W>,
    /// By way.
    live: [LiveSquares<W>; 2],
}

impl<'a, const W: usize> Pruning<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>) -> Self {
        Self {
            layout,
            frozen: FrozenGoals::default(),
            corrals: CorralDeadlocks::default(),
            live: Default::default(),
        }
    }

    /// The cheap tests, for `boxes` of which one has just moved.
    #[inline]
    pub fn is_lost_by_step(&mut self, way: Way, boxes: &Bits<W>, from: Square, to: Square) -> bool {
        let layout = self.layout;
        layout.is_deadlock_or(way, boxes, from, to, |frozen| {
            way == Way::Push && self.frozen.is_lost(layout, boxes, frozen)
        })
    }

    /// Where a box may stand from here on.
    pub fn live_squares(&mut self, way: Way, boxes: &Bits<W>) -> Bits<W> {
        self.live[way as usize].among(self.layout, way, boxes)
    }

    /// The dearer tests, for a position that is about to be expanded.
    pub fn is_lost(&mut self, way: Way, boxes: &Bits<W>, region: &Bits<W>) -> bool {
        let (layout, goals) = (self.layout, self.layout.problem.goals(way));
        let distances = layout.course(way).distances.as_ref();
        !(*boxes - self.live_squares(way, boxes)).is_empty()
            || distances
                .is_some_and(|it| !it.are_matched(boxes.squares(), std::iter::empty(), goals))
            || match way {
                Way::Push => self.corrals.is_lost(layout, boxes, region),
                Way::Pull => layout.is_hemmed_in(boxes, region),
            }
    }

    /// The boxes whose moves are worth trying. Leaving out the others costs no pushes, but may cost moves.
    pub fn boxes_to_move(&self, way: Way, boxes: &Bits<W>, region: &Bits<W>) -> Bits<W> {
        match way {
            Way::Push => boxes_to_push(self.layout, boxes, region),
            Way::Pull => *boxes,
        }
    }
}
