//! Building a level's [`PushGraph`].
//!
//! A state can be won exactly if pulls lead to it from the solved board, so one search backwards
//! lists them all. It skips only what pulls cannot take on to the start, which no push from the
//! start can lead to either. A search forwards through the listed states then finds the graph: a
//! way to a state that can be won passes only through such states.

use super::push_state::{Floor, PushStates};
use crate::solver::Meter;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::position::table::hash_of;
use crate::solver::many::pruning::deadlock;
use crate::solver::problem::{Problem, arrangement_bits};
use crate::solver::push_graph::{Edge, NoGraph, PushGraph};

/// With more ways than this to place the boxes, the graph is not even tried.
const MAX_ARRANGEMENTS: f64 = 1e10;

/// Builds the graph, or gives `TooLarge` once the states' boxes take more than `max_words` words.
pub fn winnable<const W: usize>(
    problem: &Problem<'_>,
    max_words: usize,
    meter: &Meter<'_>,
) -> Result<PushGraph, NoGraph> {
    let floor = Box::new(Floor::<W>::new(&problem.grid, &problem.targets));
    if arrangement_bits(floor.live_squares(), problem.boxes.len()) > MAX_ARRANGEMENTS.log2() {
        return Err(NoGraph::TooLarge);
    }
    let (layout, mut lease) = (Layout::<W>::boxed(problem), meter.lease());

    let (mut states, mut done): (PushStates<W>, usize) = (floor.endings(), 0);
    let endings = states.len();
    while let Some(&state) = states.get(done) {
        floor.for_each_pull(&state, |push, boxes, player| {
            if problem.to_goals(Way::Pull).reaches(push.from)
                && !deadlock::is_deadlock(&layout, Way::Pull, &boxes, push.to, push.from)
            {
                floor.number(&mut states, boxes, player);
            }
        });
        done += 1;
        if states.len() * W > max_words {
            return Err(NoGraph::TooLarge);
        }
        if done % 64 == 0 && (meter.is_spent() || !lease.resize(states.bytes())) {
            return Err(NoGraph::OutOfBudget);
        }
    }

    let find = |boxes: &Bits<W>, player: Square| states.find(hash_of(boxes), boxes, player);
    let start = find(&layout.origin(Way::Push), problem.player).ok_or(NoGraph::Unsolvable)?;
    let (mut graph, mut order) = (PushGraph::default(), vec![start as usize]);
    let mut nodes: Vec<Option<u32>> = vec![None; states.len()];
    nodes[start as usize] = Some(0);
    while let Some(&number) = order.get(graph.len()) {
        let mut edges: Vec<Edge> = Vec::new();
        if let Some(state) = states.get(number) {
            floor.for_each_push(state, |push, boxes| {
                let next = find(&boxes, push.from).map(|next| {
                    *nodes[next as usize].get_or_insert_with(|| {
                        order.push(next as usize);
                        order.len() as u32 - 1
                    })
                });
                edges.push(Edge::new(push, next));
            });
        }
        graph.add_node(number < endings, &edges);
        if graph.len() % 64 == 0
            && (meter.is_spent() || !lease.resize(states.bytes() + graph.bytes()))
        {
            return Err(NoGraph::OutOfBudget);
        }
    }
    Ok(graph)
}
