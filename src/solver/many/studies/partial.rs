//! Searches that place only some of a level's boxes, to show why it cannot be solved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::cancel::Cancel;
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::position::steps;
use crate::solver::many::pruning::corral_deadlock::CorralDeadlocks;
use crate::solver::many::pruning::deadlock;
use crate::solver::problem::Problem;

/// Limits on positions, in words of their boxes: for one group, for all the groups that are tried in
/// order of size, for cutting one down, and for the nearest miss. Each of the last three is about a second.
const FOR_A_GROUP: usize = 200_000;
const FOR_SMALL_GROUPS: usize = 3_000_000;
const FOR_CUTTING: usize = 4_000_000;
const FOR_A_MISS: usize = 3_000_000;
/// A box counts as this far away if it can reach no target.
const FAR: u32 = 1000;

struct Groups<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    corrals: CorralDeadlocks<W>,
    work_left: usize,
    cancel: &'a Cancel,
}

/// Some of the boxes, but not all, that are proved unable to get onto targets together even with the
/// others gone. No fewer are, unless there were too many groups to try.
pub fn stuck_group<const W: usize>(problem: &Problem<'_>, cancel: &Cancel) -> Option<Vec<Square>> {
    let layout = &Layout::<W>::boxed(problem);
    let mut groups =
        Groups { layout, corrals: CorralDeadlocks::default(), work_left: FOR_SMALL_GROUPS, cancel };
    let all = &problem.boxes;
    if let Some(group) = (1..all.len()).find_map(|size| groups.first_stuck(Bits::EMPTY, all, size))
    {
        return Some(group.squares().collect());
    } else if groups.work_left > 0 {
        return None;
    }
    // Leave out each box without which the others are still stuck. A box that is free to roam can make
    // the proof too long until it has been left out, so the passes go on while they gain.
    let mut group = layout.origin(Way::Push);
    groups.work_left = FOR_CUTTING;
    loop {
        let before = group;
        for square in before.squares() {
            group = Some(group.toggled(square))
                .filter(|&fewer| groups.is_stuck(fewer))
                .unwrap_or(group);
        }
        if group == before {
            return (group.count() < all.len()).then(|| group.squares().collect());
        }
    }
}

fn distance(problem: &Problem<'_>, square: Square) -> u32 {
    problem.to_goals(Way::Push).steps(square).min(FAR)
}

impl<const W: usize> Groups<'_, W> {
    /// The first stuck group that is `chosen` and so many `more` of the `rest`.
    fn first_stuck(&mut self, chosen: Bits<W>, rest: &[Square], more: usize) -> Option<Bits<W>> {
        if more == 0 {
            return self.is_stuck(chosen).then_some(chosen);
        }
        for first in 0..(rest.len() + 1).saturating_sub(more) {
            (self.work_left > 0).then_some(())?;
            if let found @ Some(_) =
                self.first_stuck(chosen.toggled(rest[first]), &rest[first + 1..], more - 1)
            {
                return found;
            }
        }
        None
    }

    /// Whether it is proved that these boxes, alone on the board, cannot all be pushed onto targets.
    ///
    /// It leaves out only positions with a box on a dead square, frozen off a target, or round a corral
    /// that holds out. None of those arguments needs every target to be filled.
    fn is_stuck(&mut self, boxes: Bits<W>) -> bool {
        let (layout, goals) = (self.layout, self.layout.course(Way::Push).goals);
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let (mut positions, mut seen) =
            (vec![(boxes, layout.problem.player)], FxHashSet::default());
        while let Some(Reverse((_, number))) = open.pop() {
            let (boxes, player) = positions[number];
            self.work_left =
                if self.cancel.is_cancelled() { 0 } else { self.work_left.saturating_sub(4 * W) };
            if (boxes - goals).is_empty()
                || self.work_left == 0
                || positions.len() * W > FOR_A_GROUP
            {
                return false;
            }
            let region = layout.region(&boxes, player);
            if !seen.insert((boxes, region.first()))
                || self.corrals.is_lost(layout, &boxes, &region)
            {
                continue;
            }
            for (push, player) in layout.steps(Way::Push, &boxes, &region, boxes) {
                let pushed = boxes.after(push);
                if deadlock::frozen_with(layout, Way::Push, &pushed, push.to)
                    .is_none_or(|it| (it - goals).is_empty())
                {
                    let ahead: u32 = pushed.squares().map(|at| distance(layout.problem, at)).sum();
                    open.push(Reverse((ahead, positions.len())));
                    positions.push((pushed, player));
                }
            }
        }
        true
    }
}

/// The pushes that leave the most boxes on targets, as far as a bounded search finds. They may give
/// up a box to a dead square.
pub fn nearest_miss<const W: usize>(problem: &Problem<'_>, cancel: &Cancel) -> Vec<Push> {
    let layout = &Layout::<W>::boxed(problem);
    let (goals, start) = (layout.course(Way::Push).goals, layout.origin(Way::Push));
    // Each position has its parent's number, and the push that led to it.
    let mut positions: Vec<(Bits<W>, usize, Push)> =
        vec![(start, 0, Push { from: problem.player, to: problem.player })];
    let (mut open, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
    let mut best = ((start - goals).count(), 0);
    while let Some(Reverse((_, number))) = open.pop()
        && best.0 > 1
        && positions.len() * (W + 3) < FOR_A_MISS
        && !cancel.is_cancelled()
    {
        let (boxes, _, last) = positions[number];
        let region = layout.region(&boxes, last.from);
        if !seen.insert((boxes, region.first())) {
            continue;
        }
        let ends = steps::all_destinations(
            layout.grid.stride(),
            Way::Push,
            &[layout.floor; 4],
            (&boxes, &region),
        );
        for (push, _) in steps::steps_to(layout.grid, Way::Push, ends) {
            let pushed = boxes.after(push);
            let distances = || pushed.squares().map(|at| distance(problem, at));
            // One box has to stay out, so the farthest does not count.
            let ahead = distances().sum::<u32>() - distances().max().unwrap_or(0);
            best = best.min(((pushed - goals).count(), positions.len()));
            open.push(Reverse((ahead, positions.len())));
            positions.push((pushed, number, push));
        }
    }
    let numbers = std::iter::successors(Some(best.1), |&number| Some(positions[number].1));
    let mut pushes: Vec<Push> =
        numbers.take_while(|&number| number != 0).map(|number| positions[number].2).collect();
    pushes.reverse();
    pushes
}
