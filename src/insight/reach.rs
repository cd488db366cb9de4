//! Where a box can go, and where it is lost.

use crate::level::{Board, ClassicBoard, ClassicPuzzle, Position, Puzzle};
use crate::solver::grid::{Grid, Way};
use crate::solver::lone_box::{LoneBox, StepTable};
use crate::solver::rules::{self, Carries};
use crate::solver::sides::Sides;

/// The floor from which no box can be pushed to any target, even with no other box in its way.
pub fn dead_squares(board: &Board) -> Vec<Position> {
    board.classic().map_or_else(|| rules::dead_squares(board), classic_dead_squares)
}

fn classic_dead_squares(classic: ClassicBoard<'_>) -> Vec<Position> {
    let board = classic.board();
    let grid = Grid::of_floor(board);
    let targets: Vec<usize> = board.targets().map(|at| grid.square(at)).collect();
    let to_targets = StepTable::new(&grid, &Sides::of_empty(&grid), Way::Pull, &targets);
    grid.floor().filter(|&square| !to_targets.reaches(square)).map(|at| grid.position(at)).collect()
}

/// Every cell that the only box of a level can be pushed to, its own included.
pub fn box_range(puzzle: Puzzle<'_>) -> Vec<Position> {
    let carries = || Carries::of(puzzle.board(), puzzle.board().boxes().next()?);
    let carried = || Some(carries().filter(Carries::is_complete)?.cells());
    puzzle.classic().map_or_else(|| carried().unwrap_or_default(), classic_box_range)
}

fn classic_box_range(puzzle: ClassicPuzzle<'_>) -> Vec<Position> {
    let board = puzzle.board();
    let area = board.player_area();
    let Some(the_box) = board.boxes().find(|&at| area[board.index(at)]) else {
        return board.boxes().collect();
    };
    let grid = Grid::new(board, &area);
    let start = (grid.square(the_box), grid.square(puzzle.player()));
    let range = LoneBox::around(&grid, &Sides::of_empty(&grid), Way::Push, start, None);
    grid.floor()
        .filter(|&square| range.reaches(square))
        .map(|square| grid.position(square))
        .collect()
}
