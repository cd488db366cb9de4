//! Every position on the way to a solution, with the pushes out of it. Walking is free.
//!
//! Every solution of the level is a path from node 0 to a solved node, and every such path is a
//! solution. So what holds for all the paths is proved for all the solutions.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use super::grid::{Push, Square};

/// Traps are added up in whole parts of a bit, so that the order of a sum makes no difference.
const PARTS_OF_A_BIT: f64 = 1024.0;
/// The usual limit on a graph, in the words that its positions' boxes take. Reaching it takes under
/// a second.
pub(crate) const MAX_WORDS: usize = 1_000_000;
const LOST: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoGraph {
    Unsolvable,
    /// The graph is over the size limit, so more time or memory would not help.
    TooLarge,
    OutOfBudget,
}

/// A push that does not plainly lose.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    from: u32,
    to: u32,
    next: u32,
}

impl Edge {
    /// `next` is the node that the push leads to, or `None` if the level cannot be won after it.
    pub fn new(push: Push, next: Option<u32>) -> Self {
        Self { from: push.from as u32, to: push.to as u32, next: next.unwrap_or(LOST) }
    }

    pub fn push(self) -> Push {
        Push { from: self.from as usize, to: self.to as usize }
    }

    pub fn next(self) -> Option<usize> {
        (self.next != LOST).then_some(self.next as usize)
    }
}

#[derive(Default)]
pub(crate) struct PushGraph {
    edges: Vec<Edge>,
    /// For each node, where its edges end.
    ends: Vec<u32>,
    is_solved: Vec<bool>,
}

/// The surprise of picking one of the `winning` among `all` pushes, in parts of a bit.
fn surprise(winning: usize, all: usize) -> u32 {
    if winning >= all {
        return 0;
    }
    ((all as f64 / winning.max(1) as f64).log2() * PARTS_OF_A_BIT).round() as u32
}

impl PushGraph {
    pub fn add_node(&mut self, is_solved: bool, edges: &[Edge]) {
        self.edges.extend(edges);
        self.ends.push(self.edges.len() as u32);
        self.is_solved.push(is_solved);
    }

    /// The same graph on another board, where each square is what `rename` gives for it.
    pub fn with_squares(&self, rename: impl Fn(Square) -> Square) -> Self {
        let rename = |square: u32| rename(square as usize) as u32;
        let edges =
            self.edges.iter().map(|it| Edge { from: rename(it.from), to: rename(it.to), ..*it });
        Self { edges: edges.collect(), ends: self.ends.clone(), is_solved: self.is_solved.clone() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.edges.capacity() * size_of::<Edge>() + self.len() * 16
    }

    fn range(&self, node: usize) -> Range<usize> {
        node.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[node] as usize
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.range(node)]
    }

    /// The fewest pushes that solve the level, without ever making the `banned` one.
    pub fn shortest(&self, banned: Option<Push>) -> Option<Vec<Push>> {
        let mut came_by: Vec<Option<(u32, u32)>> = vec![None; self.len()];
        let mut queue = VecDeque::from([0]);
        while let Some(mut node) = queue.pop_front() {
            if self.is_solved[node] {
                let mut pushes = Vec::new();
                while let Some((before, edge)) = came_by[node] {
                    pushes.push(self.edges[edge as usize].push());
                    node = before as usize;
                }
                pushes.reverse();
                return Some(pushes);
            }
            for index in self.range(node).filter(|&index| Some(self.edges[index].push()) != banned)
            {
                if let Some(next) =
                    self.edges[index].next().filter(|&next| next != 0 && came_by[next].is_none())
                {
                    came_by[next] = Some((node as u32, index as u32));
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// The least number of times that a solution takes up a box. The first counts.
    ///
    /// Each round takes up one more box, at every node that the last round was the first to get to,
    /// and follows all that can be done with that box alone. An edge fixes both the next node and
    /// the box in hand, so none has to be followed twice.
    pub fn fewest_box_changes(&self) -> usize {
        let (mut is_reached, mut is_followed) =
            (vec![false; self.len()], vec![false; self.edges.len()]);
        let (mut nodes, mut changes): (Vec<usize>, usize) = (vec![0], 0);
        while !nodes.is_empty() && !nodes.iter().any(|&node| self.is_solved[node]) {
            changes += 1;
            let mut pending: Vec<usize> =
                nodes.drain(..).flat_map(|node| self.range(node)).collect();
            while let Some(index) = pending.pop() {
                let edge = self.edges[index];
                if let Some(next) = edge.next()
                    && !std::mem::replace(&mut is_followed[index], true)
                {
                    nodes.extend((!std::mem::replace(&mut is_reached[next], true)).then_some(next));
                    pending.extend(self.range(next).filter(|&onward| {
                        self.edges[onward].from == edge.to && !is_followed[onward]
                    }));
                }
            }
        }
        changes
    }

    /// How easy it is to go wrong, in bits: the least sum, along any solution, of the [`surprise`]
    /// of picking a push that does not lose.
    pub fn traps(&self) -> f64 {
        let mut least = vec![u32::MAX; self.len()];
        let mut queue = BinaryHeap::from([Reverse((0_u32, 0_usize))]);
        while let Some(Reverse((sum, node))) = queue.pop() {
            if self.is_solved[node] {
                return f64::from(sum) / PARTS_OF_A_BIT;
            }
            let winning = || self.edges(node).iter().filter_map(|edge| edge.next());
            let sum = sum.saturating_add(surprise(winning().count(), self.edges(node).len()));
            for next in winning() {
                if sum < least[next] {
                    least[next] = sum;
                    queue.push(Reverse((sum, next)));
                }
            }
        }
        0.0
    }
}
