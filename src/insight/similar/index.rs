//! Finding the few floors that a level may be like, without looking at the others.
//!
//! Lay two floors on each other, and call a cell a *fault* if it is floor in either and does not agree.
//! For a similarity of `s` there are at most `size * (1 - s) / s` faults, where `size` is that of either floor.
//!
//! Take the lower of their two top edges and the further of their two left edges, which meet in a *corner*.
//! Every cell above or left of it is a fault. So a floor has few corners that can be this one.
//!
//! Deal the other cells, by their place from the corner, into one more part than there can be faults.
//! Some part then has no fault, and is the same in both floors. So each floor is filed under every part
//! of every corner, and no match is missed.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Floor, Pattern};
use crate::level::{Axis, Position};

/// A floor that needs more is not filed. It is large, and counting its cells rules out most others.
const MAX_PARTS: usize = 16;
const MAX_ENTRIES: usize = 128;

#[derive(Clone, Copy)]
struct Entry {
    /// A hash of the part.
    key: u32,
    floor: u32,
    /// The floor from the corner on, folded to 8×8. A fault changes at most one bit.
    outline: u64,
}

pub struct Index {
    at_least: f64,
    /// Sorted by key.
    entries: Vec<Entry>,
    unfiled: Vec<usize>,
}

impl Index {
    pub fn new<'a>(floors: impl Iterator<Item = &'a Floor>, at_least: f64) -> Self {
        let mut index = Self { at_least, entries: Vec::new(), unfiled: Vec::new() };
        for (number, floor) in floors.enumerate() {
            let parts = index.faults(floor.size as f64).saturating_add(1);
            let entries = (parts <= MAX_PARTS).then(|| index.entries_of(floor, parts));
            match entries.filter(|it| it.len() <= MAX_ENTRIES) {
                Some(own) => {
                    index.entries.extend(own.iter().map(|&it| Entry { floor: number as u32, ..it }))
                }
                None => index.unfiled.push(number),
            }
        }
        index.entries.sort_unstable_by_key(|entry| entry.key);
        index
    }

    /// The most faults in a match of a floor of this size. Rounding up errs on the safe side.
    fn faults(&self, size: f64) -> usize {
        match self.at_least > 0.0 {
            true => (size * (1.0 - self.at_least) / self.at_least + 1e-6) as usize,
            false => usize::MAX,
        }
    }

    fn entries_of(&self, floor: &Floor, parts: usize) -> Vec<Entry> {
        let faults = self.faults(floor.size as f64);
        let [rows, columns] = Axis::BOTH.map(|axis| floor.lines_within(axis, faults));
        let (cells, mut entries): (Vec<(Position, u8)>, _) = (floor.cells().collect(), Vec::new());
        for (top, left) in (0..=rows).flat_map(|top| (0..=columns).map(move |left| (top, left))) {
            let (mut hashes, mut outline, mut inside) = ([0_u64; MAX_PARTS], 0, 0);
            for (at, kind) in cells.iter().filter(|(at, _)| at.row >= top && at.column >= left) {
                let (row, column) = (at.row - top, at.column - left);
                let hash = &mut hashes[(2 * row + column) % parts];
                *hash =
                    FxBuildHasher.hash_one((*hash, row << 10 | column << 2 | usize::from(*kind)));
                outline ^= 1 << (row % 8 * 8 + column % 8);
                inside += 1;
            }
            if floor.size - inside <= faults {
                let key = |part: usize| FxBuildHasher.hash_one((hashes[part], parts, part)) as u32;
                entries.extend((0..parts).map(|part| Entry { key: key(part), floor: 0, outline }));
            }
        }
        entries
    }

    /// In order, the numbers of some floors, among which are all that match.
    pub fn candidates(&self, Pattern(turns): &Pattern) -> Vec<usize> {
        let (size, mut found) = (turns[0].size as f64, self.unfiled.clone());
        // A match's size is within these bounds, and says into how many parts it was dealt.
        let [fewest, most] = [size * self.at_least - 1.0, size / self.at_least + 1.0]
            .map(|size| self.faults(size).saturating_add(1));
        let faults = self.faults(size);
        for parts in fewest..=most.min(MAX_PARTS) {
            for own in turns.iter().flat_map(|floor| self.entries_of(floor, parts)) {
                let from = self.entries.partition_point(|entry| entry.key < own.key);
                let filed = self.entries[from..].iter().take_while(|entry| entry.key == own.key);
                let near =
                    filed.filter(|it| (it.outline ^ own.outline).count_ones() as usize <= faults);
                found.extend(near.map(|entry| entry.floor as usize));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
