//! Boxes that can plainly never get to a target.

use crate::level::{Board, ClassicBoard, Direction, Position};
use crate::solver::grid::{Grid, Way};
use crate::solver::lone_box::{NEVER, StepTable};
use crate::solver::problem::frozen_boxes;
use crate::solver::rules;
use crate::solver::sides::Sides;

/// Finding which sides of a box the player can reach floods the board, so it is done for at most
/// this many boxes.
const MAX_SIDES_FOUND: usize = 32;

/// The pieces that plainly keep a position from being won: boxes, or else targets that cannot all get one.
pub fn lost_pieces(board: &Board) -> Vec<Position> {
    match board.classic() {
        Some(classic) => lost_boxes(classic),
        None => rules::obstacle(board).map_or(Vec::new(), |obstacle| obstacle.cells),
    }
}

/// The boxes off target that are frozen, or could not reach a target even if all the boxes that
/// can still move were taken away.
fn lost_boxes(classic: ClassicBoard<'_>) -> Vec<Position> {
    let board = classic.board();
    let frozen = frozen_boxes(board);
    let is_open = |at: Position| !board.is_wall(at) && !frozen[board.index(at)];
    let grid = Grid::new(board, &board.positions().map(is_open).collect::<Vec<bool>>());
    let targets: Vec<usize> =
        board.targets().filter(|&at| is_open(at)).map(|at| grid.square(at)).collect();
    let to_targets = StepTable::new(&grid, &Sides::of_empty(&grid), Way::Pull, &targets);
    let mut sides_found = 0;
    let mut is_lost = |at: Position| {
        if !is_open(at) || !to_targets.reaches(grid.square(at)) {
            return true;
        }
        let sides = Direction::ALL.into_iter().filter(|&side| is_open(at.neighbour(side)));
        let fails = |side: Direction| to_targets.with_player_on(grid.square(at), side) == NEVER;
        if sides_found == MAX_SIDES_FOUND || !sides.clone().any(fails) {
            return false;
        }
        sides_found += 1;
        let walkable = board.flood(board.player(), |cell| is_open(cell) && cell != at);
        sides.filter(|&side| walkable[board.index(at.neighbour(side))]).all(fails)
    };
    board.boxes().filter(|&at| !board.is_target(at) && is_lost(at)).collect()
}
