//! The cells that a sequence of pushes needs, with walks that keep off the cells where a wall may go.

use std::collections::VecDeque;

use crate::level::{Board, Direction, Position, PushAt};

/// The `spare` cells that one way of making `pushes` enters, chosen so that they are few. A wall on any
/// other cell leaves that way open. If the pushes cannot be made, it gives the position where they stop.
pub(super) fn trail(
    board: &Board,
    pushes: &[PushAt],
    spare: &[bool],
) -> Result<Vec<Position>, Board> {
    let (mut board, mut costs, mut cells) = (board.clone(), spare.to_vec(), Vec::new());
    for &push in pushes {
        let has_room = board.cell(push.to()).is_free();
        let Some(walk) = cheapest_walk(&board, push.behind(), &costs).filter(|_| has_room) else {
            return Err(board);
        };
        cells.extend(
            walk.into_iter()
                .chain([push.to()])
                .filter(|&at| std::mem::take(&mut costs[board.index(at)])),
        );
        board.place_player(push.behind());
        board.step(push.direction);
    }
    Ok(cells)
}

/// The cells of a walk from the player to `to` that enters the fewest cells that have a cost.
fn cheapest_walk(board: &Board, to: Position, costs: &[bool]) -> Option<Vec<Position>> {
    let player = board.player()?;
    let mut came_from: Vec<Option<Position>> = vec![None; costs.len()];
    let mut pending = VecDeque::from([player]);
    while let Some(at) = pending.pop_front().filter(|&at| at != to) {
        for next in Direction::ALL.map(|direction| at.neighbour(direction)) {
            if next != player
                && board.cell(next).is_free()
                && came_from[board.index(next)].is_none()
            {
                came_from[board.index(next)] = Some(at);
                if costs[board.index(next)] {
                    pending.push_back(next)
                } else {
                    pending.push_front(next)
                }
            }
        }
    }
    let is_reached = to == player || board.contains(to) && came_from[board.index(to)].is_some();
    is_reached.then(|| std::iter::successors(Some(to), |&at| came_from[board.index(at)]).collect())
}
