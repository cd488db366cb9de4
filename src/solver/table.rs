//! Storage for tens of millions of states that grows in small steps and knows its size.

use std::hash::Hash;
use std::ops;

use rustc_hash::FxHashMap;

/// A table is split into this many parts by hash, so that no part takes long to grow.
pub(crate) const SHARDS: usize = 32;

pub(crate) fn shard_of(hash: u64) -> usize {
    hash as usize % SHARDS
}

/// A list that only grows, and never moves more than one chunk in doing so.
pub(crate) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
}

impl<T> Arena<T> {
    const CHUNK: usize = ((1 << 17) / size_of::<T>()).next_power_of_two();

    pub fn new() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }

    /// Adds an item, and returns its number.
    #[inline]
    pub fn push(&mut self, item: T) -> u32 {
        if self.len.is_multiple_of(Self::CHUNK) {
            self.chunks.push(Vec::with_capacity(if self.len == 0 { 0 } else { Self::CHUNK }));
        }
        self.chunks[self.len / Self::CHUNK].push(item);
        self.len += 1;
        self.len as u32 - 1
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the `u32` numbers for its items are about to run out.
    pub fn is_full(&self) -> bool {
        self.len > i32::MAX as usize
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<T>()
    }
}

impl<T> ops::Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        &self.chunks[number as usize / Self::CHUNK][number as usize % Self::CHUNK]
    }
}

impl<T> ops::IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.chunks[number as usize / Self::CHUNK][number as usize % Self::CHUNK]
    }
}

/// One shard's map from hashes to numbers in an [`Arena`], with open addressing.
///
/// A slot holds the high half of a hash and a number. So growing never reads the arena, and a
/// batch of lookups can fetch its slots ahead, which the standard tables do not allow.
pub(crate) struct Index {
    slots: Vec<u64>,
    len: usize,
    max_percent_full: usize,
}

const HIGH_HALF: u64 = !(u32::MAX as u64);

impl Index {
    pub fn new(shard: usize) -> Self {
        // Shards fill at the same pace. Different limits keep them from all doubling at once.
        Self { slots: vec![0; 8], len: 0, max_percent_full: 40 + shard }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Reads the slot where `hash` belongs, to have it in the cache.
    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u64 {
        self.slots[self.home(hash)]
    }

    /// The numbers stored under a hash like this one. The caller compares the items.
    #[inline(always)]
    pub fn candidates(&self, hash: u64) -> impl Iterator<Item = u32> {
        let mut at = self.home(hash);
        std::iter::from_fn(move || {
            loop {
                let slot = self.slots[at];
                at = (at + 1) & (self.slots.len() - 1);
                if slot == 0 {
                    return None;
                } else if (slot ^ hash) & HIGH_HALF == 0 {
                    return Some(slot as u32 - 1);
                }
            }
        })
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, number: u32) {
        self.len += 1;
        if self.len * 100 > self.slots.len() * self.max_percent_full {
            self.grow();
        }
        self.place(hash & HIGH_HALF | u64::from(number + 1));
    }

    #[cold]
    fn grow(&mut self) {
        let doubled = vec![0; self.slots.len() * 2];
        for slot in std::mem::replace(&mut self.slots, doubled) {
            if slot != 0 {
                self.place(slot);
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, slot: u64) {
        let mut at = self.home(slot);
        while self.slots[at] != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }
}

/// Results that are dear to work out and often needed again. When it is full it starts afresh.
pub(crate) struct Memo<Key, Value>(FxHashMap<Key, Value>);

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Key: Eq + Hash, Value> Memo<Key, Value> {
    const MAX: usize = (2 << 20) / size_of::<(Key, Value)>();

    #[inline]
    pub fn get_or(&mut self, key: Key, work_out: impl FnOnce() -> Value) -> &mut Value {
        if self.0.len() >= Self::MAX {
            self.0.clear();
        }
        self.0.entry(key).or_insert_with(work_out)
    }
}
