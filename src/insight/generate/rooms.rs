//! Rooms that serve nothing: stretches of floor that neither the player nor a box enters.

use super::workspace::{Layer, Workspace};
use crate::insight::forced::footprint;
use crate::level::{Board, Direction, Position, Solution};

/// A smaller stretch is a nook, which often makes a wrong push possible.
const MIN_ROOM: usize = 4;

/// The cells that the `solution` has no use for, and that could be wall.
pub(super) fn idle_cells(
    board: &Board,
    solution: &Solution,
    workspace: &Workspace,
) -> Vec<Position> {
    let (area, is_used) = (board.player_area(), footprint(board, solution));
    let is_idle =
        |&at: &Position| area[board.index(at)] && board.is_bare(at) && !is_used[board.index(at)];
    let cells = workspace.cells.iter().filter(|_| !workspace.keeps(Layer::Walls));
    cells.copied().filter(is_idle).collect()
}

/// Those of the `idle` cells that lie together as rooms.
pub(super) fn in_rooms(board: &Board, idle: &[Position]) -> Vec<Position> {
    let (mut is_left, mut rooms) = (vec![false; board.cells().len()], Vec::new());
    idle.iter().for_each(|&at| is_left[board.index(at)] = true);
    let mut take =
        |&at: &Position| board.contains(at) && std::mem::take(&mut is_left[board.index(at)]);
    for &seed in idle {
        let (mut stretch, mut done) = (Vec::from_iter(Some(seed).filter(&mut take)), 0);
        while let Some(&at) = stretch.get(done) {
            stretch.extend(Direction::ALL.map(|it| at.neighbour(it)).into_iter().filter(&mut take));
            done += 1;
        }
        rooms.extend(stretch.iter().filter(|_| stretch.len() >= MIN_ROOM));
    }
    rooms
}
