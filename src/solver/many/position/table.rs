//! A table of positions in which walking is free: the boxes, and the player's region.

use std::ops;

use super::bits::Bits;
use crate::solver::grid::Square;
use crate::solver::table::{Arena, Index};

/// A position, with what a search notes of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node<const W: usize, Note> {
    pub boxes: Bits<W>,
    pub region: Bits<W>,
    pub note: Note,
}

/// Numbers positions in the order in which they are added. They are filed by their boxes alone, so
/// that a known one is found without a flood. The index has so many `PARTS`, which grow one at a time.
pub struct Table<const W: usize, Note, const PARTS: usize> {
    nodes: Arena<Node<W, Note>>,
    index: [Index; PARTS],
}

/// The hash that a position with these boxes is filed under.
#[inline(always)]
pub fn hash_of<const W: usize>(boxes: &Bits<W>) -> u64 {
    boxes.hash(0)
}

impl<const W: usize, Note, const PARTS: usize> Table<W, Note, PARTS> {
    pub fn new() -> Self {
        Self::shard(0)
    }

    /// One of several tables that fill at the same pace.
    pub fn shard(number: usize) -> Self {
        Self { nodes: Arena::new(), index: std::array::from_fn(|part| Index::new(number + part)) }
    }

    #[inline(always)]
    pub fn index_for(&self, hash: u64) -> &Index {
        &self.index[hash as usize % PARTS]
    }

    /// The number of the position with these boxes whose region has `player`.
    #[inline(always)]
    pub fn find(&self, hash: u64, boxes: &Bits<W>, player: Square) -> Option<u32> {
        let is_it = |node: &Node<W, Note>| node.boxes == *boxes && node.region.has(player);
        self.index_for(hash).candidates(hash).find(|&number| is_it(&self.nodes[number]))
    }

    /// Adds a position that is not there yet, and gives its number.
    #[inline(always)]
    pub fn add(&mut self, hash: u64, node: Node<W, Note>) -> u32 {
        let number = self.nodes.push(node);
        self.index[hash as usize % PARTS].insert(hash, number);
        number
    }

    pub fn get(&self, number: usize) -> Option<&Node<W, Note>> {
        (number < self.len()).then(|| &self.nodes[number as u32])
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_full(&self) -> bool {
        self.nodes.is_full()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.index.iter().map(Index::bytes).sum::<usize>()
    }

    /// The note of a position, which unlike its boxes may change.
    pub fn note_mut(&mut self, number: u32) -> &mut Note {
        &mut self.nodes[number].note
    }
}

impl<const W: usize, Note, const PARTS: usize> ops::Index<u32> for Table<W, Note, PARTS> {
    type Output = Node<W, Note>;

    #[inline(always)]
    fn index(&self, number: u32) -> &Self::Output {
        &self.nodes[number]
    }
}
