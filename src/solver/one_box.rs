//! One box on a board of any size: A* over (square of the box, side of the player).
//!
//! An edge is a push, or a walk round the box to another side. The estimate is the pushes still
//! needed, which is exact for a lone box and so never falls by more than a move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Meter;
use super::grid::{Push, Square, Way};
use super::lone_box::NEVER;
use super::problem::Problem;
use super::sides::sides_in;
use super::walker::Walker;
use crate::level::{Direction, Measure};

/// `4 * square + side`.
type Node = u32;

/// A walk round the box that cannot cut the corner takes at least this many steps.
const SHORTEST_DETOUR: u64 = 4;

fn node(square: Square, side: Direction) -> Node {
    square as u32 * 4 + side as u32
}

fn parts(node: Node) -> (Square, Direction) {
    (node as usize / 4, Direction::ALL[node as usize % 4])
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// Moves so far and pushes to come.
    total: u64,
    pushes_left: u32,
    node: Node,
    /// The node from which a walk of unmeasured length leads here. Most are never needed.
    detour_from: Option<Node>,
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    walker: Walker<'a>,
    /// What a push counts for. For the fewest pushes it outweighs any walking.
    push_cost: u64,
    moves: Vec<u64>,
    parent: Vec<Option<Node>>,
    /// For a node in a corridor, the walk to the other side, which is the same all along it.
    way_round: Vec<Option<u32>>,
    queue: BinaryHeap<Reverse<Entry>>,
}

pub(crate) fn search(problem: &Problem<'_>, meter: &Meter<'_>) {
    let (&[start], &[target]) = (&problem.boxes[..], &problem.targets[..]) else { return };
    let (measure, progress) = (meter.measure(), meter.progress);
    let push_cost = if measure == Measure::Pushes { 1 << 40 } else { 1 };
    let nodes = problem.grid.size() * 4;
    let mut search = Search {
        problem,
        walker: Walker::new(&problem.grid),
        push_cost,
        moves: vec![u64::MAX; nodes],
        parent: vec![None; nodes],
        way_round: vec![None; nodes],
        queue: BinaryHeap::new(),
    };
    for side in Direction::ALL {
        let Some(beside) = problem.grid.next_floor(start, side) else { continue };
        if let Some(steps) =
            search.walker.distance(problem.player, beside, |square| square != start)
        {
            search.reach(node(start, side), u64::from(steps), None);
        }
    }
    let mut popped: u32 = 0;
    while let Some(Reverse(entry)) = search.queue.pop() {
        popped = popped.wrapping_add(1);
        if popped.is_multiple_of(32) && meter.is_over() && !meter.wait_for_more_time() {
            return progress.prove_at_least(measure, (entry.total / push_cost) as usize);
        }
        let moves = entry.total - u64::from(entry.pushes_left) * push_cost;
        match entry.detour_from {
            _ if search.moves[entry.node as usize] < moves => {}
            Some(from) => search.measure_detour(from, entry.node),
            None if parts(entry.node).0 == target => {
                if let Some(solution) = problem.solution(&search.pushes_to(entry.node), meter) {
                    meter.progress.offer(solution);
                }
                return progress.prove_at_least(measure, (moves / push_cost) as usize);
            }
            None => search.expand(entry.node, moves),
        }
    }
    meter.progress.prove_unsolvable();
}

impl Search<'_> {
    fn expand(&mut self, from: Node, moves: u64) {
        let grid = &self.problem.grid;
        let (square, side) = parts(from);
        if let Some(to) = grid.next_floor(square, side.opposite()) {
            self.reach(node(to, side), moves + self.push_cost, Some(from));
        }
        for other in sides_in(self.problem.sides.joined(square).with(side) & !(1 << side as u8)) {
            let corner = grid.next_floor(grid.next(square, side), other);
            if other != side.opposite() && corner.is_some() {
                self.reach(node(square, other), moves + 2, Some(from));
            } else if grid.next_floor(square, other.opposite()).is_some() {
                self.enqueue(node(square, other), moves + SHORTEST_DETOUR, Some(from));
            }
        }
    }

    fn measure_detour(&mut self, from: Node, to: Node) {
        let grid = &self.problem.grid;
        let ((square, side), (_, other)) = (parts(from), parts(to));
        let ends = [side, other].map(|side| (grid.next(square, side), side.opposite()));
        let is_corridor = self.problem.sides.joined(square).with(side).count_ones() == 2;
        let known = ends.iter().find_map(|&(end, back)| self.way_round[node(end, back) as usize]);
        let steps = known
            .filter(|_| is_corridor)
            .or_else(|| self.walker.distance(ends[0].0, ends[1].0, |open| open != square));
        if is_corridor {
            self.way_round[from as usize] = steps;
            self.way_round[to as usize] = steps;
        }
        if let Some(steps) = steps {
            self.reach(to, self.moves[from as usize] + u64::from(steps), Some(from));
        }
    }

    fn reach(&mut self, node: Node, moves: u64, parent: Option<Node>) {
        if self.enqueue(node, moves, None) {
            self.moves[node as usize] = moves;
            self.parent[node as usize] = parent;
        }
    }

    fn enqueue(&mut self, node: Node, moves: u64, detour_from: Option<Node>) -> bool {
        let (square, side) = parts(node);
        let pushes_left = self.problem.to_goals(Way::Push).with_player_on(square, side);
        let is_useful = pushes_left != NEVER && moves < self.moves[node as usize];
        if is_useful {
            let total = moves + u64::from(pushes_left) * self.push_cost;
            self.queue.push(Reverse(Entry { total, pushes_left, node, detour_from }));
        }
        is_useful
    }

    fn pushes_to(&self, last: Node) -> Vec<Push> {
        let nodes = std::iter::successors(Some(last), |&node| self.parent[node as usize]);
        let mut squares: Vec<Square> = nodes.map(|node| parts(node).0).collect();
        squares.dedup();
        squares.windows(2).rev().map(|pair| Push { from: pair[1], to: pair[0] }).collect()
    }
}
