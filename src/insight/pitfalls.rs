//! The places along a solution where most pushes lose.

use std::ops::RangeInclusive;

use super::GraphCache;
use crate::cancel::Cancel;
use crate::level::{PushAt, Puzzle, Solution, pushes_along};
use crate::solver::problem::Problem;
use crate::solver::{Budget, Meter, Progress};

/// A position on a solution where more pushes lose than win. Pushes onto a dead square or into a
/// frozen block of four fool nobody, and are not counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pitfall {
    /// The numbers of moves into the solution during which the boxes stand in this position.
    pub moves: RangeInclusive<usize>,
    pub losing: Vec<PushAt>,
    pub winning: usize,
}

/// The pitfalls along `solution`. `None` if the level is too large or starts solved, or if the
/// budget runs out.
pub fn pitfalls(
    puzzle: Puzzle<'_>,
    solution: &Solution,
    graphs: &GraphCache,
    budget: &Budget,
    cancel: &Cancel,
) -> Option<Vec<Pitfall>> {
    let problem = Problem::new(puzzle).ok().filter(|_| !puzzle.board().is_solved())?;
    let progress = Progress::new(cancel);
    let graph = graphs.of(&problem, &Meter::start(budget, &progress))?;
    let (mut node, mut since, mut found) = (0, 0, Vec::new());
    for (done, push) in pushes_along(puzzle.player(), solution.moves()) {
        let edges = graph.edges(node);
        let losing: Vec<PushAt> = edges
            .iter()
            .filter(|edge| edge.next().is_none())
            .filter_map(|edge| problem.push_at(edge.push()))
            .collect();
        let winning = edges.len() - losing.len();
        if losing.len() > winning {
            found.push(Pitfall { moves: since..=done, losing, winning });
        }
        node = edges.iter().find(|edge| problem.push_at(edge.push()) == Some(push))?.next()?;
        since = done + 1;
    }
    Some(found)
}
