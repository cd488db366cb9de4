//! The places along a solution where most pushes lose.

use std::ops::RangeInclusive;

use super::GraphCache;
use super::wrong_turns::{Fate, Junction, junctions};
use crate::cancel::Cancel;
use crate::level::{Board, ClassicPuzzle, PushAt, Solution, pushes_along};
use crate::solver::problem::Problem;
use crate::solver::{Budget, Meter, Progress, many};

/// A position on a solution where more pushes lose than win. Pushes onto a dead square or into a
/// frozen block of four fool nobody, and are not counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pitfall {
    /// The numbers of moves into the solution during which the boxes stand in this position.
    pub moves: RangeInclusive<usize>,
    pub losing: Vec<PushAt>,
    /// How many likely pushes there are besides those.
    pub others: usize,
}

/// Reports the pitfalls along `solution`, in its order. Only pushes that are proved to lose count,
/// so on a level that is too large for a graph some may be missed.
pub fn find_pitfalls(
    puzzle: ClassicPuzzle<'_>,
    solution: &Solution,
    graphs: &GraphCache,
    budget: &Budget,
    cancel: &Cancel,
    report: &mut dyn FnMut(Pitfall),
) {
    let Some(problem) = Problem::new(puzzle).ok().filter(|_| !puzzle.board().is_solved()) else {
        return;
    };
    let (progress, mut since) = (Progress::new(cancel), 0);
    let mut consider = |done: usize, losing: Vec<PushAt>, all: usize| {
        if 2 * losing.len() > all {
            report(Pitfall { moves: since..=done, others: all - losing.len(), losing });
        }
        since = done + 1;
    };
    let meter = Meter::start(budget, &progress);
    let Some(graph) = graphs.of(&problem, &meter) else {
        let likely = |position: &Board| many::likely_pushes_in(&problem, position);
        for junction in
            junctions(puzzle.board(), likely, solution, |_| true).take_while(|_| !meter.is_spent())
        {
            consider(junction.done, losing_if_most(&junction, cancel), junction.others.len() + 1);
        }
        return;
    };
    let mut node = 0;
    for (done, push) in pushes_along(puzzle.player(), solution.moves()) {
        let edges = graph.edges(node);
        let losing = edges.iter().filter(|edge| edge.next().is_none());
        consider(
            done,
            losing.filter_map(|edge| problem.push_at(edge.push())).collect(),
            edges.len(),
        );
        let made = edges.iter().find(|edge| problem.push_at(edge.push()) == Some(push));
        let Some(next) = made.and_then(|edge| edge.next()) else { return };
        node = next;
    }
}

/// The pushes that lose. It stops as soon as they cannot be the greater part.
fn losing_if_most(junction: &Junction, cancel: &Cancel) -> Vec<PushAt> {
    let (all, mut losing) = (junction.others.len() + 1, Vec::new());
    for (tried, &push) in junction.others.iter().enumerate() {
        if 2 * (1 + tried - losing.len()) >= all {
            break;
        }
        losing.extend((junction.fate_of(push, cancel) == Fate::Loses).then_some(push));
    }
    losing
}
