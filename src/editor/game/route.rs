//! The boards and moves behind play: the solved board, a push to a cell, and a way back to a solution.

use crate::insight;
use crate::level::{Board, Cell, ClassicBoard, Direction, Position, Puzzle, Solution};
use crate::solver::rules::Carries;
use crate::solver::{self, Budget};

/// The one-box level in which the other boxes are walls.
fn alone(classic: ClassicBoard<'_>, the_box: Position, target: Position) -> Board {
    let board = classic.board();
    let mut level = board.clone();
    for at in board.positions().filter(|&at| !board.is_wall(at)) {
        let is_other = board.has_box(at) && at != the_box;
        level.set(
            at,
            if is_other { Cell::Wall } else { Cell::floor_with(at == the_box, at == target) },
        );
    }
    level
}

/// The fewest moves that take one box to a cell and leave the others alone.
pub fn push(board: &Board, the_box: Position, to: Position) -> Option<Vec<Direction>> {
    let Some(classic) = board.classic() else { return Carries::of(board, the_box)?.steps_to(to) };
    let outcome = solver::solve(&alone(classic, the_box, to).into(), &Budget::default()).ok()?;
    Some(outcome.solution()?.directions().collect())
}

/// Every cell that [`push`] can take a box to.
pub fn push_range(board: &Board, the_box: Position) -> Vec<Position> {
    let range = match board.classic() {
        Some(classic) => {
            Puzzle::new(&alone(classic, the_box, the_box)).ok().map(insight::box_range)
        }
        None => Carries::of(board, the_box).map(|carries| carries.cells()),
    };
    range.unwrap_or_default()
}

/// The rest of `solution`, if on its way from `start` it has the boxes where `now` has them.
pub fn rejoin(start: &Board, solution: &Solution, now: &Board) -> Option<Solution> {
    let mut board = start.clone();
    let mut junction = None;
    for (done, made) in solution.moves().iter().enumerate() {
        if made.pushes && board.has_same_content(now) {
            junction = board.player().map(|player| (done, player));
        }
        board.step(made.direction)?;
    }
    let (done, player) = junction?;
    Solution::replay(now, now.walk_to(player)?.into_iter().chain(solution.directions().skip(done)))
        .ok()
}

/// The board with a box on every target. It needs only a target, and floor beside that.
pub fn solved_board(classic: ClassicBoard<'_>) -> Option<Board> {
    let level = classic.board();
    let mut solved = level.clone();
    for at in level.positions().filter(|&at| !level.is_wall(at)) {
        solved.set(at, level.cell(at).with_box(level.is_target(at)));
    }
    let beside_targets =
        level.targets().flat_map(|at| Direction::ALL.map(|side| at.neighbour(side)));
    let area = level.player_area();
    let player = level.player().into_iter().chain(beside_targets).find(|&at| {
        solved.cell(at).is_free() && (level.player().is_none() || area[level.index(at)])
    });
    solved.place_player(player.filter(|_| level.target_count() > 0)?);
    Some(solved)
}
