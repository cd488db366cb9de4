//! Stepping through a line of play by more than a move.

use crate::level::Move;
use crate::solver::grid::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Move,
    Push,
    /// All the pushes of one box, up to the first of another.
    Box,
}

impl Stride {
    /// The numbers of moves after which a step of this kind ends. The start and the end always count.
    pub fn stops(self, way: Way, line: &[Move]) -> Vec<usize> {
        // Places are counted from where the player starts.
        let (mut player, mut last_box, mut stops) = ((0, 0), None, vec![0]);
        for (done, made) in (1..).zip(line) {
            let (down, right) = made.direction.offset();
            let ahead = |(row, column): (isize, isize), steps: isize| {
                (row + steps * down, column + steps * right)
            };
            // A pull takes back its move, so the box follows the player.
            let [to, box_from, box_to] = match way {
                Way::Push => [made.walked().into(), 1, 1 + isize::from(made.distance)]
                    .map(|steps| ahead(player, steps)),
                Way::Pull => [-1, 1, 0].map(|steps| ahead(player, steps)),
            };
            if self == Self::Box && made.pushes && last_box == Some(box_from) {
                stops.pop();
            }
            (player, last_box) = (to, made.pushes.then_some(box_to).or(last_box));
            stops.extend((self == Self::Move || made.pushes).then_some(done));
        }
        stops.push(line.len());
        stops
    }
}
