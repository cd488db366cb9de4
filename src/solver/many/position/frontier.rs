//! The steps that wait to be taken, sorted into classes that take turns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

/// Groups positions that have made the same progress; the least class is the best. Classes take
/// turns, so one full of hopeless positions cannot starve the others, as it could in a single
/// queue.
pub type Class = [u16; 3];

const LEADERS: usize = 4;
/// The rounds between the turns of a class grow with this power of its regions.
const THINNING: u32 = 3;

pub struct Frontier<T> {
    /// A heap for each class. It gives the least rank first, and of those the greatest item.
    classes: BTreeMap<Class, BinaryHeap<(Reverse<u32>, T)>>,
    /// The class that the rotation has got to. `last` is the class that the last item came from.
    round: Class,
    last: Class,
    /// Where a class has its number of closed regions, if that thins out its turns.
    regions_at: Option<usize>,
    /// The least `wait` of any class when this round began.
    least_wait: u64,
    rounds: u64,
    pops: usize,
    len: usize,
}

impl<T: Ord> Frontier<T> {
    pub fn new() -> Self {
        Self {
            classes: BTreeMap::new(),
            round: Class::default(),
            last: Class::default(),
            regions_at: None,
            least_wait: 1,
            rounds: 0,
            pops: 0,
            len: 0,
        }
    }

    /// A frontier in which a class gets fewer turns the more regions it has, at this place in it.
    /// Most positions with many regions are lost in a way that no rule sees.
    pub fn thinned(regions_at: Option<usize>) -> Self {
        Self { regions_at, ..Self::new() }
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
            None => self.next_in_round()?,
        };
        self.pop_again()
    }

    fn wait(&self, class: &Class) -> u64 {
        self.regions_at.map_or(1, |at| (1 + u64::from(class[at])).pow(THINNING))
    }

    fn next_in_round(&mut self) -> Option<Class> {
        let mut end = Bound::Excluded(self.round);
        loop {
            let mut better = self.classes.range((Bound::Unbounded, end)).map(|(&class, _)| class);
            let is_due = |class: &Class| {
                self.rounds.is_multiple_of((self.wait(class) / self.least_wait).max(1))
            };
            if let Some(class) = better.rfind(is_due) {
                self.round = class;
                return Some(class);
            }
            // The class that waits least is due in every round, so this loop ends.
            self.least_wait = self.classes.keys().map(|class| self.wait(class)).min()?;
            (self.rounds, end) = (self.rounds + 1, Bound::Unbounded);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_with_more_regions_gets_fewer_turns_and_loses_no_item() {
        let mut frontier = Frontier::thinned(Some(1));
        for item in 0..100 {
            (0..LEADERS as u16).for_each(|leader| frontier.push([leader, 5, 0], 0, item));
            frontier.push([8, 5, 0], 0, item);
            frontier.push([9, 11, 0], 0, item);
        }
        let popped = Vec::from_iter(std::iter::from_fn(|| frontier.pop()).map(|it| it.0[0]));
        let turns = |class: u16| popped[..320].iter().filter(|&&it| it == class).count();
        assert_eq!(popped.len(), 600);
        assert!(turns(9) > 0 && turns(8) > 6 * turns(9), "{} and {}", turns(8), turns(9));
    }
}
