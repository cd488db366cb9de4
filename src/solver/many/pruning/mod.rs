//! The one list of tests that find a position lost, for the searches whose player is a region.
//!
//! Each test has the argument for it in its own file. None ever takes a solvable position for lost.

pub mod corral;
pub mod corral_deadlock;
pub mod deadlock;
mod frozen;
mod patterns;
pub mod reach;
mod siege;

use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use corral::boxes_to_push;
use corral_deadlock::CorralDeadlocks;
use frozen::{FrozenGoals, Leeways};

/// The tests and their caches of costly verdicts. All the searches on a thread should share one.
pub struct Pruning<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    frozen: FrozenGoals<W>,
    corrals: CorralDeadlocks<W>,
    /// One cache for pushing and one for pulling.
    leeways: [Leeways<W>; 2],
}

impl<'a, const W: usize> Pruning<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>) -> Self {
        Self {
            layout,
            frozen: FrozenGoals::default(),
            corrals: CorralDeadlocks::default(),
            leeways: Default::default(),
        }
    }

    /// The cheap tests, for `boxes` of which one has just been moved, by a player who is now on
    /// `player`.
    #[inline]
    pub fn is_lost_by_step(
        &mut self,
        way: Way,
        boxes: &Bits<W>,
        Push { from, to }: Push,
        player: Square,
    ) -> bool {
        let (layout, is_push) = (self.layout, way == Way::Push);
        let is_fatal = |frozen: &Bits<W>| is_push && self.frozen.is_lost(layout, boxes, frozen);
        deadlock::is_deadlock_or(layout, way, boxes, from, to, is_fatal)
            || is_push && self.corrals.patterns.has_any_with(to, boxes, player)
    }

    /// The squares on which a box may still stand, given which of `boxes` are frozen.
    pub fn live_squares(&mut self, way: Way, boxes: &Bits<W>) -> Bits<W> {
        self.leeways[way as usize]
            .of(self.layout, way, boxes)
            .map_or(self.layout.floor, |it| it.live)
    }

    /// The dearer tests, for a position that is about to be expanded.
    pub fn is_lost(&mut self, way: Way, boxes: &Bits<W>, region: &Bits<W>) -> bool {
        let (layout, goals) = (self.layout, self.layout.problem.goals(way));
        let distances = layout.course(way).distances.as_ref();
        // A box that can get to every goal can take whichever is left.
        let restricted = *boxes & layout.course(way).traps.restricted;
        self.leeways[way as usize].of(layout, way, boxes).is_some_and(|it| !it.holds(boxes))
            || distances
                .is_some_and(|it| !it.are_matched(restricted.squares(), std::iter::empty(), goals))
            || match way {
                Way::Push => self.corrals.is_lost(layout, boxes, region),
                Way::Pull => deadlock::is_hemmed_in(layout, boxes, region),
            }
    }

    /// The boxes whose moves are worth trying. Leaving out the others costs no pushes, but may cost
    /// moves.
    pub fn boxes_to_move(&self, way: Way, boxes: &Bits<W>, region: &Bits<W>) -> Bits<W> {
        let movable = self.layout.movable_boxes(way, boxes, region);
        if way == Way::Push { movable & boxes_to_push(self.layout, boxes, region) } else { movable }
    }
}
