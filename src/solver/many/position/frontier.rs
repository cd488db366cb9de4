//! The steps that wait to be taken, sorted into classes that take turns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

/// Groups positions that have made the same progress; the least class is the best. Classes take
/// turns, so one full of hopeless positions cannot starve the others, as it could in a single
/// queue.
pub type Class = [u16; 3];

const LEADERS: usize = 4;

pub struct Frontier<T> {
    /// A heap for each class. It gives the least rank first, and of those the greatest item.
    classes: BTreeMap<Class, BinaryHeap<(Reverse<u32>, T)>>,
    /// The class that the rotation has got to. `last` is the class that the last item came from.
    round: Class,
    last: Class,
    pops: usize,
    len: usize,
}

impl<T: Ord> Frontier<T> {
    pub fn new() -> Self {
        Self {
            classes: BTreeMap::new(),
            round: Class::default(),
            last: Class::default(),
            pops: 0,
            len: 0,
        }
    }

    #[inline]
    pub fn push(&mut self, class: Class, rank: u32, item: T) {
        self.classes.entry(class).or_default().push((Reverse(rank), item));
        self.len += 1;
    }

    /// The best item of the next class, from the worst class towards the best. Every third turn goes to
    /// one of the best few.
    pub fn pop(&mut self) -> Option<(Class, u32, T)> {
        self.pops += 1;
        let leader =
            self.pops.is_multiple_of(3).then(|| self.classes.keys().nth(self.pops / 3 % LEADERS));
        self.last = match leader.flatten() {
            Some(&leader) => leader,
            None => {
                let mut better =
                    self.classes.range((Bound::Unbounded, Bound::Excluded(self.round)));
                self.round = *better.next_back().or(self.classes.last_key_value())?.0;
                self.round
            }
        };
        self.pop_again()
    }

    /// The next item of the class that was last popped, for when the last item was of no use.
    pub fn pop_again(&mut self) -> Option<(Class, u32, T)> {
        let Some(items) = self.classes.get_mut(&self.last) else { return self.pop() };
        let (Reverse(rank), item) = items.pop()?;
        if items.is_empty() {
            self.classes.remove(&self.last);
        }
        self.len -= 1;
        Some((self.last, rank, item))
    }

    /// An estimate of the memory taken, allowing the heaps half as much again in spare capacity.
    pub fn bytes(&self) -> usize {
        3 * self.len * size_of::<(u32, T)>() / 2
    }
}
