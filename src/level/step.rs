//! The one rule of the game: what a step does. `docs/rules.md` states it in words, and
//! `assets/page/rules.js` is its only copy.

use super::{Direction, Floor, Letter, Move};

/// A position, however it is stored.
pub trait Ground {
    type Place: Copy;

    /// `None` if that is wall, or beyond the edge.
    fn next(&self, at: Self::Place, direction: Direction) -> Option<Self::Place>;
    fn floor_at(&self, at: Self::Place) -> Floor;
    fn has_box_at(&self, at: Self::Place) -> bool;
    /// Whether every plate of the letter has a box on it, or is where the `player` stands.
    fn is_covered(&self, letter: Letter, player: Self::Place) -> bool;
}

/// A position that is known to have no floors, so that the compiler can leave out all that they need.
pub struct WithoutFloors<'a, G>(pub &'a G);

impl<G: Ground> Ground for WithoutFloors<'_, G> {
    type Place = G::Place;

    #[inline(always)]
    fn next(&self, at: G::Place, direction: Direction) -> Option<G::Place> {
        self.0.next(at, direction)
    }

    #[inline(always)]
    fn floor_at(&self, _: G::Place) -> Floor {
        Floor::Plain
    }

    #[inline(always)]
    fn has_box_at(&self, at: G::Place) -> bool {
        self.0.has_box_at(at)
    }

    fn is_covered(&self, _: Letter, _: G::Place) -> bool {
        true
    }
}

/// The move that a step from `player` makes, and where it leaves the box that it pushes, or else the player.
#[inline(always)]
pub fn try_step<G: Ground>(
    ground: &G,
    player: G::Place,
    direction: Direction,
) -> Option<(Move, G::Place)> {
    // Doors stay as they were at the start of the move.
    let entered = |from: G::Place, is_box: bool| {
        ground.next(from, direction).filter(|&at| match ground.floor_at(at) {
            Floor::Hole => is_box,
            Floor::Arrow(own) => own == direction,
            Floor::Door(letter) => ground.is_covered(letter, player),
            Floor::Plain | Floor::Ice | Floor::FilledHole(_) | Floor::Plate(_) => true,
        })
    };
    let ahead = entered(player, false)?;
    let pushes = ground.has_box_at(ahead);
    let beyond = |at: G::Place| entered(at, pushes).filter(|&next| !ground.has_box_at(next));
    let (mut end, mut distance) = (if pushes { beyond(ahead)? } else { ahead }, 1);
    while ground.floor_at(end) == Floor::Ice
        && let Some(next) = beyond(end)
    {
        (end, distance) = (next, distance + 1);
    }
    Some((Move { direction, pushes, distance, falls: ground.floor_at(end) == Floor::Hole }, end))
}
