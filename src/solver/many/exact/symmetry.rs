//! Mirror images and rotations of a level, which need searching only once.

use crate::level::{Position, Symmetry};
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// A turn or mirroring that maps the floor, the boxes and the targets each onto themselves.
pub(super) struct Image(Vec<u32>);

impl Image {
    /// Every symmetry of the level except the identity.
    pub fn all_of<const W: usize>(layout: &Layout<'_, W>) -> Vec<Self> {
        let grid = layout.grid;
        let (rows, columns, stride) = (grid.rows, grid.columns, grid.stride());
        let fitting =
            Symmetry::all().skip(1).filter(|it| it.size(rows, columns) == (rows, columns));
        let images = fitting.map(|symmetry| {
            let mut squares = vec![0; grid.size()];
            for square in grid.floor() {
                let at = Position::new(square / stride, square % stride);
                let image = symmetry.position(at, rows, columns);
                squares[square] = (image.row * stride + image.column) as u32;
            }
            Self(squares)
        });
        let kept = [layout.origin(Way::Push), layout.origin(Way::Pull), layout.floor];
        images.filter(|image| kept.iter().all(|set| image.set(set) == *set)).collect()
    }

    #[inline]
    pub fn square(&self, square: Square) -> Square {
        self.0[square] as usize
    }

    #[inline]
    pub fn set<const W: usize>(&self, squares: &Bits<W>) -> Bits<W> {
        squares.squares().map(|square| self.square(square)).collect()
    }
}

/// The least image of `boxes`, which stands for them all, and where `player` is in it: on several
/// squares, if the boxes are symmetric themselves.
#[inline]
pub(super) fn canonical<const W: usize>(
    images: &[Image],
    boxes: &Bits<W>,
    player: Square,
) -> (Bits<W>, Bits<W>) {
    let (mut least, mut players) = (*boxes, Bits::only(player));
    for image in images {
        let candidate = image.set(boxes);
        if candidate < least {
            (least, players) = (candidate, Bits::only(image.square(player)));
        } else if candidate == least {
            players = players | Bits::only(image.square(player));
        }
    }
    (least, players)
}
