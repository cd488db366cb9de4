//! Penalties that share no box add up. This chooses among them.

use std::cmp::Reverse;

use super::penalties::{BoxSet, LOST, Penalty, total};

/// The search for the greatest sum settles for its best after so many choices.
const MAX_CHOICES: usize = 200;
/// In a reason, a box that is new to the proof counts as this many more that are in it already.
const NEWCOMER: u32 = 4;

/// A branch-and-bound search, with its scratch space.
#[derive(Default)]
pub struct Disjoint {
    /// For each depth, one after another, the penalties that share no box with `chosen`.
    candidates: Vec<Penalty>,
    chosen: Vec<Penalty>,
    choices_left: usize,
}

impl Disjoint {
    /// Replaces `best` if some of `holding` are found that add up to more.
    pub fn improve(&mut self, best: &mut Vec<Penalty>, holding: impl Iterator<Item = Penalty>) {
        self.candidates.clear();
        self.candidates.extend(holding);
        let lost = self.candidates.iter().filter(|it| it.waste >= LOST);
        if let Some(&lost) = lost.min_by_key(|it| it.boxes.count_ones()) {
            return *best = vec![lost];
        }
        self.candidates.sort_unstable_by_key(|it| it.boxes.count_ones() * 1024 / it.waste);
        self.choices_left = MAX_CHOICES;
        self.extend(best, 0, 0);
    }

    fn extend(&mut self, best: &mut Vec<Penalty>, first: usize, sum: u32) {
        if sum > total(best) {
            best.clone_from(&self.chosen);
        }
        let end = self.candidates.len();
        for at in first..end {
            let Some(left) = self.choices_left.checked_sub(1) else { return };
            self.choices_left = left;
            let next = self.candidates[at];
            for later in at + 1..end {
                if self.candidates[later].boxes & next.boxes == 0 {
                    self.candidates.push(self.candidates[later]);
                }
            }
            if sum + next.waste + total(&self.candidates[end..]) > total(best) {
                self.chosen.push(next);
                self.extend(best, end, sum + next.waste);
                self.chosen.pop();
            }
            self.candidates.truncate(end);
        }
    }
}

/// Replaces `best`, which exceeds `budget`, with penalties that still do and that name fewer boxes.
/// Those of `known` cost nothing, and boxes in `wanted` little.
pub fn narrow(
    best: &mut Vec<Penalty>,
    holding: impl Iterator<Item = Penalty>,
    budget: u32,
    (known, wanted): (&[Penalty], BoxSet),
) {
    let cost = |it: &Penalty| match known.contains(it) {
        true => 0,
        false => it.boxes.count_ones() + NEWCOMER * (it.boxes & !wanted).count_ones(),
    };
    let mut excess = total(best) - budget;
    best.sort_unstable_by_key(|it| Reverse(cost(it)));
    best.retain(|it| {
        let is_spare = it.waste < excess && cost(it) > 0;
        excess -= if is_spare { it.waste } else { 0 };
        !is_spare
    });
    let mut least: u32 = best.iter().map(cost).sum();
    for one in holding {
        let with_known =
            || known.iter().copied().filter(|it| it.boxes & one.boxes == 0).chain([one]);
        if cost(&one) < least && with_known().map(|it| it.waste).sum::<u32>() > budget {
            (least, *best) = (cost(&one), with_known().collect());
        }
    }
}
