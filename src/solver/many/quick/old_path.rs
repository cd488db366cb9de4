//! The solution of the board before an edit or a wrong turn, as a path to keep near.

use crate::level::Position;
use crate::solver::Precedent;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::layout::Layout;

/// A box off the path counts as much as this many steps along it.
const STRAY: usize = 3;
/// The most arrangements in a path that is followed, since rating a position reads them all.
const LONGEST: usize = 2000;

/// The boxes of the old solution each time that it turns to another box, less any that are off the
/// new floor.
#[derive(Clone)]
pub(super) struct OldPath<const W: usize>(Vec<Bits<W>>);

impl<const W: usize> OldPath<W> {
    /// `None` if the board is large, the path is too long, or most boxes start away from the path.
    pub fn new(layout: &Layout<'_, W>, Precedent { board, solution }: &Precedent) -> Option<Self> {
        if W > FEW_WORDS {
            return None;
        }
        let square = |at: Position| layout.grid.floor_square(at);
        let mut boxes: Bits<W> = board.boxes().filter_map(square).collect();
        let (mut path, mut player, mut last_box) = (Vec::new(), board.player()?, None);
        for made in solution.moves() {
            player = player.neighbour(made.direction);
            if made.pushes {
                path.extend((last_box != Some(player)).then_some(boxes));
                let ends = [player, *last_box.insert(player.neighbour(made.direction))];
                ends.into_iter().filter_map(square).for_each(|end| boxes.toggle(end));
            }
        }
        // A game that is under way joins the path part of the way along.
        let start = layout.origin(Way::Push);
        let (strays, joins) = path.iter().map(|near| (start - *near).count()).zip(0..).min()?;
        path.splice(..joins, [start]);
        path.extend([boxes, layout.origin(Way::Pull)]);
        path.dedup();
        (2 * strays <= start.count() && path.len() <= LONGEST).then_some(Self(path))
    }

    /// The path in the order in which a search in `way` follows it: reversed for pulling.
    pub fn towards(mut self, way: Way) -> Self {
        if way == Way::Pull {
            self.0.reverse();
        }
        self
    }

    /// For each arrangement, how far `boxes` are from the end by way of it.
    fn distances(&self, boxes: &Bits<W>) -> impl Iterator<Item = usize> {
        let to_go = (0..self.0.len()).rev();
        self.0.iter().zip(to_go).map(|(near, to_go)| to_go + STRAY * (*boxes - *near).count())
    }

    /// How far `boxes` are from the end, and the arrangements that are ahead of them.
    pub fn place(&self, boxes: &Bits<W>) -> (usize, &[Bits<W>]) {
        let nearest = self.distances(boxes).zip(1..).min();
        nearest.map_or((0, &[]), |(distance, next)| (distance, &self.0[next..]))
    }

    /// Returns a function that gives the distance to the end for `others` plus a box on a given
    /// square.
    pub fn rater(&self, others: &Bits<W>) -> impl Fn(Square) -> usize + use<W> {
        let mut near: Vec<(usize, Bits<W>)> =
            self.distances(others).zip(self.0.iter().copied()).collect();
        let as_stray = near.iter().map(|&(distance, _)| distance).min().unwrap_or(0) + STRAY;
        near.retain(|&(distance, _)| distance < as_stray);
        move |square| {
            let with_square = near.iter().filter(|(_, boxes)| boxes.has(square));
            with_square.fold(as_stray, |least, &(distance, _)| least.min(distance))
        }
    }
}
