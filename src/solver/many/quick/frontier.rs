//! The nodes that wait to be expanded, sorted into classes that take turns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

/// Nodes that have made the same kind of progress. A class full of hopeless nodes cannot starve
/// the others, which is what a single queue by distance would let it do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    pub packed: u32,
    /// More than at the start of the search; fewer if negative.
    pub regions: i32,
    pub unmoved: u32,
}

#[derive(Default)]
pub(super) struct Frontier {
    /// The least rank first, and of those the newest.
    classes: BTreeMap<Class, BinaryHeap<(Reverse<u32>, u32)>>,
    last: Class,
    len: usize,
}

impl Frontier {
    pub fn push(&mut self, class: Class, rank: u32, node: u32) {
        self.classes.entry(class).or_default().push((Reverse(rank), node));
        self.len += 1;
    }

    /// The best node of the next class.
    pub fn pop(&mut self) -> Option<(Class, u32)> {
        let mut later = self.classes.range((Bound::Excluded(self.last), Bound::Unbounded));
        self.last = *later.next().or(self.classes.first_key_value())?.0;
        let nodes = self.classes.get_mut(&self.last)?;
        let (_, node) = nodes.pop()?;
        if nodes.is_empty() {
            self.classes.remove(&self.last);
        }
        self.len -= 1;
        Some((self.last, node))
    }

    pub fn bytes(&self) -> usize {
        2 * self.len * size_of::<(u32, u32)>()
    }
}
