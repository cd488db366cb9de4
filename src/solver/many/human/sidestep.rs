//! Taking one push out of a solution of a level that is too large for its whole graph.
//!
//! Each box that makes the push is given another route, and another timing, while all the other
//! boxes make their pushes in the same order. Failing proves nothing.

use std::collections::{HashSet, VecDeque};

use super::stance::Floor;
use crate::solver::Meter;
use crate::solver::grid::{Push, Square};
use crate::solver::many::bits::Bits;
use crate::solver::problem::Problem;

/// A search keeps this many words of boxes at most.
const MOST_WORDS: usize = 2_000_000;

struct Node<const W: usize> {
    boxes: Bits<W>,
    /// Where the box with the new route is.
    free: Square,
    /// How many of the other boxes' pushes have been made.
    done: usize,
    came_by: Option<(usize, Push)>,
}

/// The pushes of a solution without `banned`.
pub(in crate::solver::many) fn sidestep<const W: usize>(
    problem: &Problem<'_>,
    solution: &[Push],
    banned: Push,
    meter: &Meter<'_>,
) -> Option<Vec<Push>> {
    let floor = Box::new(Floor::<W>::new(&problem.grid, &problem.targets));
    let mut pushes = solution.to_vec();
    for &start in &problem.boxes {
        let mut square = start;
        let (own, others): (Vec<Push>, Vec<Push>) = pushes.iter().partition(|push| {
            let is_own = push.from == square;
            square = if is_own { push.to } else { square };
            is_own
        });
        if own.contains(&banned) {
            pushes = with_new_route(problem, &floor, start, &others, banned, meter)?;
        }
    }
    Some(pushes)
}

/// Breadth-first in the pushes of the box on `free`; the `others` cost nothing.
fn with_new_route<const W: usize>(
    problem: &Problem<'_>,
    floor: &Floor<'_, W>,
    free: Square,
    others: &[Push],
    banned: Push,
    meter: &Meter<'_>,
) -> Option<Vec<Push>> {
    let mut nodes = vec![Node::<W> {
        boxes: problem.boxes.iter().copied().collect(),
        free,
        done: 0,
        came_by: None,
    }];
    let mut seen: HashSet<(usize, Square, Option<Square>)> = HashSet::new();
    let mut queue = VecDeque::from([0]);
    while let Some(number) = queue.pop_front() {
        let Node { boxes, free, done, came_by } = nodes[number];
        if boxes == floor.targets {
            let back = std::iter::successors(came_by, |&(before, _)| nodes[before].came_by);
            let mut pushes: Vec<Push> = back.map(|(_, push)| push).collect();
            pushes.reverse();
            return Some(pushes);
        } else if nodes.len() * W > MOST_WORDS || number % 64 == 0 && meter.is_spent() {
            return None;
        }
        let stance = floor.stance(boxes, came_by.map_or(problem.player, |(_, push)| push.from));
        if !seen.insert((done, free, stance.region.first())) {
            continue;
        }
        floor.for_each_push(&stance, |push, boxes| {
            let came_by = Some((number, push));
            if push.from == free && push != banned {
                queue.push_back(nodes.len());
                nodes.push(Node { boxes, free: push.to, done, came_by });
            } else if push.from != free && others.get(done) == Some(&push) {
                queue.push_front(nodes.len());
                nodes.push(Node { boxes, free, done: done + 1, came_by });
            }
        });
    }
    None
}
