//! Inserting and deleting a row or a column.

use super::{Board, Cell, Floor, Position, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Row, Self::Column];

    /// The number of the line that a cell is in.
    pub fn of(self, at: Position) -> usize {
        if self == Self::Row { at.row } else { at.column }
    }

    pub fn count(self, board: &Board) -> usize {
        self.of(Position::new(board.rows(), board.columns()))
    }

    /// The cell across from `at` in another line.
    pub(super) fn moved(self, at: Position, line: usize) -> Position {
        if self == Self::Row {
            Position { row: line, ..at }
        } else {
            Position { column: line, ..at }
        }
    }

    /// A floor like `board`, with so many lines.
    fn blank(self, board: &Board, count: usize) -> Board {
        let size = self.moved(Position::new(board.rows(), board.columns()), count);
        board.blank_like(size.row, size.column)
    }

    /// Where a cell is once a line has been inserted before line `index`.
    pub(super) fn after_inserting(self, index: usize, at: Position) -> Position {
        self.moved(at, self.of(at).saturating_add(usize::from(self.of(at) >= index)))
    }

    /// Where a cell is once line `index` has been deleted. That line's own cells join the next.
    pub(super) fn after_deleting(self, index: usize, at: Position) -> Position {
        self.moved(at, self.of(at) - usize::from(self.of(at) > index))
    }

    /// `board` with a new line before line `index`. It is floor, except that walls and ice that it parts are joined again.
    pub fn insert(self, board: &Board, index: usize) -> Board {
        if self.count(board) == limits::SIDE {
            return board.clone();
        }
        let mut wider = self.blank(board, self.count(board) + 1);
        wider.copy_from(board, |at| self.after_inserting(index, at));
        for at in board.positions().filter(|&at| index > 0 && self.of(at) == index) {
            if board.is_wall(at) && board.is_wall(self.moved(at, index - 1)) {
                wider.set(at, Cell::Wall);
            } else if [at, self.moved(at, index - 1)].map(|it| board.floor(it)) == [Floor::Ice; 2] {
                wider.set_floor(at, Floor::Ice);
            }
        }
        wider
    }

    /// `board` without line `index` and the pieces in it, unless that is its only line.
    pub fn delete(self, board: &Board, index: usize) -> Board {
        if self.count(board) == 1 || index >= self.count(board) {
            return board.clone();
        }
        let mut narrower = self.blank(board, self.count(board) - 1);
        let is_gone = |at: Position| self.of(at) == index;
        narrower.copy_from(board, |at| {
            if is_gone(at) { self.moved(at, usize::MAX) } else { self.after_deleting(index, at) }
        });
        narrower
    }
}
