//! Cells on which a box is lost.

use crate::level::{Board, Position};
use crate::solver::grid::{Grid, Way};
use crate::solver::lone_box::LoneBox;
use crate::solver::sides::Sides;

/// The floor from which no box can be pushed to any target, even with no other box in its way.
pub fn dead_squares(board: &Board) -> Vec<Position> {
    let is_floor: Vec<bool> = board.positions().map(|at| !board.is_wall(at)).collect();
    let grid = Grid::new(board, &is_floor);
    let targets: Vec<usize> = board.targets().map(|at| grid.square(at)).collect();
    let to_targets = LoneBox::spread(&grid, &Sides::of_empty(&grid), Way::Pull, &targets);
    grid.floor().filter(|&square| !to_targets.reaches(square)).map(|at| grid.position(at)).collect()
}
