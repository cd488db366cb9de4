//! The solution of the board before an edit, as a path to keep near.

use crate::level::Position;
use crate::solver::Precedent;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::{Bits, FEW_WORDS};
use crate::solver::many::layout::Layout;

/// A box off the path counts as much as this many steps along it.
const STRAY: usize = 3;
const LONGEST: usize = 2000;

/// For each way, the arrangements between which one box moves, as far as they fit the new floor.
pub(super) struct OldPath<const W: usize>([Vec<Bits<W>>; 2]);

impl<const W: usize> OldPath<W> {
    pub fn new(layout: &Layout<'_, W>, Precedent { board, solution }: &Precedent) -> Option<Self> {
        let (grid, mut board) = (layout.grid, board.clone());
        let floor: Vec<(Square, Position)> =
            grid.floor().map(|square| (square, grid.position(square))).collect();
        let (mut path, mut last_box) = (Vec::<Bits<W>>::new(), None);
        for made in solution.moves().iter().filter(|_| W <= FEW_WORDS).map(Some).chain([None]) {
            let ahead =
                made.zip(board.player()).map(|(made, player)| player.neighbour(made.direction));
            if made.is_none_or(|made| made.pushes && ahead != last_box) && path.len() < LONGEST {
                path.push(
                    floor
                        .iter()
                        .filter(|&&(_, at)| board.has_box(at))
                        .map(|&(square, _)| square)
                        .collect(),
                );
            }
            if let Some(made) = made {
                board.step(made.direction);
                last_box = if made.pushes {
                    ahead.map(|at| at.neighbour(made.direction))
                } else {
                    last_box
                };
            }
        }
        // Another level altogether is no precedent.
        let is_alike =
            2 * (*path.first()? & layout.origin(Way::Push)).count() >= layout.problem.boxes.len();
        let backwards = path.iter().rev().copied().collect();
        (is_alike && path.len() > 1).then_some(Self([path, backwards]))
    }

    /// Rates arrangements that have the boxes `others` and one more. The lower, the better.
    pub fn rater(&self, way: Way, others: &Bits<W>) -> impl Fn(Square) -> usize + use<W> {
        let path = &self.0[way as usize];
        let rate = |(step, boxes): (usize, &Bits<W>)| {
            path.len() - step + STRAY * (*others - *boxes).count()
        };
        let best = path.iter().enumerate().map(rate).min().unwrap_or(0);
        let near = path
            .iter()
            .enumerate()
            .map(|it| (rate(it), *it.1))
            .filter(|&(rate, _)| rate < best + STRAY);
        let near: Vec<(usize, Bits<W>)> = near.collect();
        move |square| {
            near.iter()
                .filter(|(_, boxes)| boxes.has(square))
                .map(|&(rate, _)| rate)
                .min()
                .unwrap_or(best + STRAY)
        }
    }
}
