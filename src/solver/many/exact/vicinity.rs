//! The arrangements of boxes near a solution's path.

use crate::solver::many::position::bits::Bits;

/// The arrangements that differ in at most `strays` boxes from one on `path`, with all their boxes
/// on `squares`.
pub struct Vicinity<const W: usize> {
    pub path: Vec<Bits<W>>,
    pub strays: usize,
    pub squares: Bits<W>,
}

impl<const W: usize> Vicinity<W> {
    /// Roughly how many times slower the search is for asking [`Self::admits`].
    pub fn drag(&self) -> usize {
        1 + self.path.len() / 256
    }

    #[inline]
    pub fn admits(&self, boxes: &Bits<W>) -> bool {
        if !(*boxes - self.squares).is_empty() {
            return false;
        }
        let mut at = 0;
        while let Some(on_path) = self.path.get(at) {
            let strays = (*boxes - *on_path).count();
            if strays <= self.strays {
                return true;
            }
            // Each push along the path removes at most one difference, so that many can be skipped.
            at += strays - self.strays;
        }
        false
    }
}
