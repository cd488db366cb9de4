//! The textbook searches, with no pruning: the oracle of the tests and the benchmarks' baseline.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use boxwright::internal::Puzzle;
use boxwright::{Board, Direction, Position};

/// The search met more states than it was allowed.
#[derive(Debug, PartialEq, Eq)]
pub struct TooManyStates;

/// The fewest moves for any number of boxes, by breadth-first search over single steps.
///
/// # Errors
/// When there are more than `limit` states.
pub fn breadth_first(puzzle: Puzzle<'_>, limit: usize) -> Result<Option<usize>, TooManyStates> {
    let board = puzzle.board();
    let start: (Position, Vec<Position>) = (puzzle.player(), board.boxes().collect());
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((player, boxes), moves)) = queue.pop_front() {
        for direction in Direction::ALL {
            let next = neighbour(player, direction);
            let mut boxes = boxes.clone();
            if let Ok(pushed) = boxes.binary_search(&next) {
                let beyond = neighbour(next, direction);
                if board.is_wall(beyond) || boxes.contains(&beyond) {
                    continue;
                }
                boxes[pushed] = beyond;
                boxes.sort_unstable();
                if boxes.iter().all(|&at| board.is_target(at)) {
                    return Ok(Some(moves + 1));
                }
            }
            if !board.is_wall(next) && seen.insert((next, boxes.clone())) {
                queue.push_back(((next, boxes), moves + 1));
            }
        }
        if seen.len() > limit {
            return Err(TooManyStates);
        }
    }
    Ok(None)
}

/// The fewest pushes, by the same search with walking for free.
pub fn fewest_pushes(puzzle: Puzzle<'_>) -> Option<usize> {
    let mut seen: HashSet<Board> = HashSet::new();
    let mut queue = VecDeque::from([(puzzle.board().clone(), 0)]);
    while let Some((board, pushes)) = queue.pop_front() {
        if board.is_solved() && pushes > 0 {
            return Some(pushes);
        } else if !seen.insert(board.clone()) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = board.clone();
            match next.step(direction) {
                Some(made) if made.pushes => queue.push_back((next, pushes + 1)),
                Some(_) => queue.push_front((next, pushes)),
                None => {}
            }
        }
    }
    None
}

/// A classic level in a ring of wall, as arrays.
pub struct Arrays {
    is_floor: [bool; 100],
    player: u8,
    the_box: u8,
    target: u8,
}

impl Arrays {
    /// `None` unless the level has one box and at most 8×8 cells.
    pub fn new(puzzle: Puzzle<'_>) -> Option<Self> {
        let board = puzzle.board();
        if board.rows() > 8 || board.columns() > 8 || puzzle.box_count() != 1 {
            return None;
        }
        let place = |at: Position| (at.row * 10 + at.column + 11) as u8;
        let mut is_floor = [false; 100];
        for at in (0..64).map(|cell| Position::new(cell / 8, cell % 8)) {
            is_floor[usize::from(place(at))] = !board.is_wall(at);
        }
        let (the_box, target) = (place(board.boxes().next()?), place(board.targets().next()?));
        Some(Self { is_floor, player: place(puzzle.player()), the_box, target })
    }

    /// Breadth-first search as the exercise's model answers have it, without allocating.
    pub fn fewest_moves(&self) -> Option<usize> {
        let mut seen = [[false; 100]; 100];
        let mut queue = [(0_u8, 0_u8, 0_u16); 64 * 64];
        queue[0] = (self.player, self.the_box, 0);
        seen[usize::from(self.the_box)][usize::from(self.player)] = true;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let (player, the_box, moves) = queue[head];
            head += 1;
            if the_box == self.target {
                return Some(usize::from(moves));
            }
            for step in [-1, -10, 1, 10] {
                let next = player.wrapping_add_signed(step);
                let moved = if next == the_box { next.wrapping_add_signed(step) } else { the_box };
                let (at, box_at) = (usize::from(next), usize::from(moved));
                if self.is_floor[at] && self.is_floor[box_at] && !seen[box_at][at] {
                    seen[box_at][at] = true;
                    queue[tail] = (next, moved, moves + 1);
                    tail += 1;
                }
            }
        }
        None
    }
}

/// The fewest moves for the first box, by Dijkstra's search over pushes with a flood at each.
pub fn dijkstra(puzzle: Puzzle<'_>) -> Option<usize> {
    let board = puzzle.board();
    let mut done = vec![[false; 4]; board.rows() * board.columns()];
    let mut flooded_by = vec![0; board.rows() * board.columns()];
    let mut queue = BinaryHeap::from([Reverse((0, board.boxes().next()?, puzzle.player(), None))]);
    let mut floods = 0;
    while let Some(Reverse((moves, the_box, player, last_push))) = queue.pop() {
        if board.is_target(the_box) {
            return Some(moves);
        }
        if last_push.is_some_and(|push: usize| {
            std::mem::replace(&mut done[index(board, the_box)][push], true)
        }) {
            continue;
        }
        floods += 1;
        for (direction, steps) in walks_to_push(board, the_box, player, &mut flooded_by, floods) {
            let pushed = neighbour(the_box, direction);
            queue.push(Reverse((moves + steps + 1, pushed, the_box, Some(direction as usize))));
        }
    }
    None
}

/// The walk before each possible push. The flood stops once it has found them all.
fn walks_to_push(
    board: &Board,
    the_box: Position,
    player: Position,
    flooded_by: &mut [u32],
    flood: u32,
) -> Vec<(Direction, usize)> {
    let has_room = |direction: Direction| !board.is_wall(neighbour(the_box, direction));
    let can_push = |direction: Direction| {
        has_room(direction) && has_room(Direction::ALL[direction as usize ^ 2])
    };
    let wanted = Direction::ALL.into_iter().filter(|&direction| can_push(direction)).count();
    let mut walks = Vec::new();
    let mut queue = VecDeque::from([(player, 0)]);
    flooded_by[index(board, player)] = flood;
    while let Some((at, steps)) = queue.pop_front().filter(|_| walks.len() < wanted) {
        for direction in Direction::ALL {
            let next = neighbour(at, direction);
            if next == the_box {
                walks.extend(can_push(direction).then_some((direction, steps)));
            } else if !board.is_wall(next) && flooded_by[index(board, next)] != flood {
                flooded_by[index(board, next)] = flood;
                queue.push_back((next, steps + 1));
            }
        }
    }
    walks
}

fn index(board: &Board, at: Position) -> usize {
    at.row * board.columns() + at.column
}

/// Beyond the first row or column it wraps round, to what counts as wall.
fn neighbour(at: Position, direction: Direction) -> Position {
    let (down, right) = match direction {
        Direction::Left => (0, -1),
        Direction::Up => (-1, 0),
        Direction::Right => (0, 1),
        Direction::Down => (1, 0),
    };
    Position::new(at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right))
}
