//! A level's graph of pushes, built once for its rating, its pitfalls and its forced pushes.

use std::sync::{Arc, Mutex};

use super::Shape;
use crate::level::{Board, ClassicPuzzle, Position};
use crate::solver::grid::Square;
use crate::solver::problem::Problem;
use crate::solver::push_graph::{MAX_WORDS, NoGraph, PushGraph};
use crate::solver::threads::locked;
use crate::solver::{Meter, many};

type Built = Result<Arc<PushGraph>, NoGraph>;

/// Keeps the graph of the last shape asked for. A second thread waits while the first builds it.
#[derive(Default)]
pub struct GraphCache(Mutex<Option<(Board, Built)>>);

impl GraphCache {
    /// The graph for `problem`, whose board must be a [`Shape`]'s. It is built unless it is cached.
    pub(super) fn of_shape(
        &self,
        problem: &Problem<'_>,
        max_words: usize,
        meter: &Meter<'_>,
    ) -> Built {
        let mut last = locked(&self.0);
        last.take_if(|(board, built)| {
            board != problem.board || matches!(built, Err(NoGraph::OutOfBudget))
        });
        let build =
            || (problem.board.clone(), many::push_graph(problem, max_words, meter).map(Arc::new));
        last.get_or_insert_with(build).1.clone()
    }

    /// The graph of the level's shape, turned back to the level's own squares.
    pub(super) fn of(&self, problem: &Problem<'_>, meter: &Meter<'_>) -> Option<PushGraph> {
        let (shape, symmetry) = Shape::with_symmetry(problem.board);
        let turned = Problem::new(ClassicPuzzle::new(shape.board())?).ok()?;
        let graph = self.of_shape(&turned, MAX_WORDS, meter).ok()?;
        let (rows, columns) = (shape.board().rows(), shape.board().columns());
        let unturned = |square: Square| {
            symmetry.inverse().position(turned.grid.position(square), rows, columns)
        };
        // A shape is cropped. The player's position on both boards gives the offset between them.
        let (player, cropped) = (problem.grid.position(problem.player), unturned(turned.player));
        Some(graph.with_squares(|square| {
            let Position { row, column } = unturned(square);
            problem.grid.square(Position::new(
                row + player.row - cropped.row,
                column + player.column - cropped.column,
            ))
        }))
    }
}
