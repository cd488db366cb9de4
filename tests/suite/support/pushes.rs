//! The pushes of a solution, and plain searches over them.

use std::collections::HashSet;

use boxwright::internal::PushAt;
use boxwright::{Board, Direction, Position, Solution};

use super::{level, rows};

pub fn pushes_of(board: &Board, solution: &Solution) -> Vec<PushAt> {
    let mut board = board.clone();
    let push = |made: &boxwright::Move| {
        board
            .step(made.direction)?
            .pushes
            .then(|| PushAt { from: board.player().unwrap(), direction: made.direction })
    };
    solution.moves().iter().filter_map(push).collect()
}

/// Whether these pushes can be made in this order, with any walks between them.
pub fn can_push_so(board: &Board, pushes: &[PushAt]) -> bool {
    after_pushes(board, pushes).is_some()
}

/// The board after those pushes, if they can be made.
pub fn after_pushes(board: &Board, pushes: &[PushAt]) -> Option<Board> {
    let (mut seen, mut pending) = (HashSet::new(), vec![(board.clone(), 0)]);
    while let Some((board, done)) = pending.pop() {
        let Some(&wanted) = pushes.get(done) else { return Some(board) };
        for direction in Direction::ALL {
            let mut next = board.clone();
            let Some(made) = next.step(direction) else { continue };
            let is_wanted = wanted == PushAt { from: next.player().unwrap(), direction };
            if (!made.pushes || is_wanted)
                && seen.insert((next.clone(), done + usize::from(made.pushes)))
            {
                pending.push((next, done + usize::from(made.pushes)));
            }
        }
    }
    None
}

/// The board with another sign on a cell.
pub fn with_sign(board: &Board, cell: Position, sign: char) -> Board {
    let (mut text, place) = (rows(board), cell.row * (board.columns() + 1) + cell.column);
    text.replace_range(place..=place, &sign.to_string());
    level(&text).board
}

pub fn sign_at(board: &Board, cell: Position) -> char {
    rows(board).as_bytes()[cell.row * (board.columns() + 1) + cell.column].into()
}

/// The pushes that LURD text makes, which has to replay.
pub fn pushes_in(board: &Board, lurd: &str) -> Vec<PushAt> {
    let mut board = board.clone();
    let push = |letter: char| {
        let direction = Direction::ALL["lurd".find(letter.to_ascii_lowercase()).unwrap()];
        board
            .step(direction)
            .unwrap()
            .pushes
            .then(|| PushAt { from: board.player().unwrap(), direction })
    };
    lurd.chars().filter(|&letter| letter != '*').filter_map(push).collect()
}
