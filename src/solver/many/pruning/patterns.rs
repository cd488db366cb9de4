//! Sets of boxes that have been shown to be lost, with the floor that the player was on.
//!
//! More boxes never help, so a position is lost if it has all the boxes of a pattern, and its player
//! is on the pattern's floor.

use super::siege::Cluster;
use crate::solver::grid::Square;
use crate::solver::many::position::bits::Bits;

/// No patterns are learnt beyond this size, since checking more would cost more than it saves.
const MAX_BYTES: usize = 2 << 20;

#[derive(Default)]
pub struct Patterns<const W: usize> {
    /// For each square, the patterns with a box on it. `beginning` lists each pattern only under
    /// its first box.
    with: Vec<Vec<Cluster<W>>>,
    beginning: Vec<Vec<Cluster<W>>>,
    bytes: usize,
}

impl<const W: usize> Patterns<W> {
    pub fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    pub fn add(&mut self, pattern: Cluster<W>) {
        self.with.resize(64 * W, Vec::new());
        self.beginning.resize(64 * W, Vec::new());
        pattern.boxes.squares().for_each(|square| self.with[square].push(pattern));
        pattern.boxes.squares().take(1).for_each(|square| self.beginning[square].push(pattern));
        self.bytes += size_of::<Cluster<W>>() * (pattern.boxes.count() + 1);
    }

    pub fn has_any(&self, boxes: &Bits<W>, player: Square) -> bool {
        let mut lists = boxes.squares().map_while(|square| self.beginning.get(square));
        lists.any(|list| any_fits(list, boxes, player))
    }

    /// Whether the position contains a pattern that has a box on `square`.
    #[inline]
    pub fn has_any_with(&self, square: Square, boxes: &Bits<W>, player: Square) -> bool {
        self.with.get(square).is_some_and(|list| any_fits(list, boxes, player))
    }
}

#[inline]
fn any_fits<const W: usize>(list: &[Cluster<W>], boxes: &Bits<W>, player: Square) -> bool {
    list.iter().any(|it| (it.boxes - *boxes).is_empty() && it.region.has(player))
}
