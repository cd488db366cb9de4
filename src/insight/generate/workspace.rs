//! The cells that the generator may change.

use super::Origin;
use crate::level::{Board, Direction, Position, Region};

pub(super) struct Workspace {
    /// In reading order.
    pub cells: Vec<Position>,
    marks: Vec<bool>,
    board: Region,
}

impl Workspace {
    pub fn of(origin: &Origin) -> Self {
        let (board, marks) = match origin {
            &Origin::Nothing { rows, columns, .. } => {
                (Board::blank(rows, columns).region(), vec![true; rows * columns])
            }
            Origin::Board { board, region } => {
                let outline = outline(board);
                let is_open =
                    |(at, is_outline): (Position, bool)| region.contains(at) && !is_outline;
                (board.region(), board.positions().zip(outline).map(is_open).collect())
            }
        };
        let cells =
            board.positions().zip(&marks).filter_map(|(at, &is_open)| is_open.then_some(at));
        Self { cells: cells.collect(), marks, board }
    }

    #[inline]
    pub fn contains(&self, at: Position) -> bool {
        self.board.contains(at) && self.marks[at.row * self.board.columns() + at.column]
    }

    pub fn board_cells(&self) -> usize {
        self.marks.len()
    }
}

/// If a wall goes all round the player: that wall, and what lies outside it.
fn outline(board: &Board) -> Vec<bool> {
    let outside = board.unfenced_area();
    let is_outside = |at: Position| !board.contains(at) || outside[board.index(at)];
    let is_walled_in = board.player().is_some_and(|player| !is_outside(player));
    let touches_outside = |at: Position| -> bool {
        let row = [at.neighbour(Direction::Left), at, at.neighbour(Direction::Right)];
        let block = row
            .into_iter()
            .flat_map(|at| [at.neighbour(Direction::Up), at, at.neighbour(Direction::Down)]);
        is_outside(at) || board.is_wall(at) && block.into_iter().any(is_outside)
    };
    board.positions().map(|at| is_walled_in && touches_outside(at)).collect()
}
