//! Pushes and pulls of all the boxes at once. Callers say which squares are worth going to.

use super::bits::Bits;
use crate::level::Direction;
use crate::solver::grid::{Grid, Push, Square, Way};

/// Where boxes can be moved to in `direction` by a player on one of `players`. `viable` must lie on
/// the floor, and for a pull have floor beyond it.
#[inline(always)]
pub fn destinations<const W: usize>(
    stride: usize,
    (way, direction): (Way, Direction),
    viable: &Bits<W>,
    (boxes, players): (&Bits<W>, &Bits<W>),
) -> Bits<W> {
    match way {
        Way::Push => {
            let pushed = players.shifted(direction, stride) & *boxes;
            pushed.shifted(direction, stride) & (*viable - *boxes)
        }
        Way::Pull => {
            let hemmed_in = boxes.shifted(direction.opposite(), stride);
            boxes.shifted(direction, stride) & *players & (*viable - hemmed_in)
        }
    }
}

/// [`destinations`] for all four directions, spelled out so that each shift is compiled separately.
#[inline(always)]
pub fn all_destinations<const W: usize>(
    stride: usize,
    way: Way,
    [left, up, right, down]: &[Bits<W>; 4],
    position: (&Bits<W>, &Bits<W>),
) -> [Bits<W>; 4] {
    [
        destinations(stride, (way, Direction::Left), left, position),
        destinations(stride, (way, Direction::Up), up, position),
        destinations(stride, (way, Direction::Right), right, position),
        destinations(stride, (way, Direction::Down), down, position),
    ]
}

/// The step to each of `destinations`, with the square that the player ends on.
#[inline(always)]
pub fn steps_to<const W: usize>(
    grid: &Grid,
    way: Way,
    mut destinations: [Bits<W>; 4],
) -> impl Iterator<Item = (Push, Square)> {
    let mut number = 0;
    std::iter::from_fn(move || {
        loop {
            let Some(to) = destinations.get_mut(number)?.take_first() else {
                number += 1;
                continue;
            };
            let direction = Direction::ALL[number];
            let from = grid.next(to, direction.opposite());
            return Some((Push { from, to }, grid.next(to, way.side(direction))));
        }
    })
}
