//! The floor of a level as numbered squares, and the two ways to move a box on it.

use crate::level::{Board, Direction, Position, Region};

/// `row * stride + column`, within the smallest rectangle around the floor.
pub(crate) type Square = usize;

/// One box moved by one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Push {
    pub from: Square,
    pub to: Square,
}

impl Push {
    /// The square that the player has to be on, to move a box so in this `way`.
    #[inline]
    pub fn player_before(self, way: Way) -> Square {
        if way == Way::Push { 2 * self.from - self.to } else { self.to }
    }

    #[inline]
    pub fn player_after(self, way: Way) -> Square {
        if way == Way::Push { self.from } else { 2 * self.to - self.from }
    }

    /// The move that takes this one back.
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// Searches run forwards by pushing, and backwards by pulling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Push,
    Pull,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Push, Self::Pull];

    pub fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// Turns the steps of a solution in this way into its pushes, or its pushes into such steps.
    pub(crate) fn as_pushes(self, steps: Vec<Push>) -> Vec<Push> {
        match self {
            Self::Push => steps,
            Self::Pull => steps.into_iter().rev().map(Push::reversed).collect(),
        }
    }

    /// The side of a box on which the player stands, before and after moving it in `direction`.
    pub fn side(self, direction: Direction) -> Direction {
        match self {
            Self::Push => direction.opposite(),
            Self::Pull => direction,
        }
    }
}

pub(crate) struct Grid {
    origin: Position,
    pub rows: usize,
    pub columns: usize,
    floor: Vec<bool>,
    neighbours: Vec<[u32; 4]>,
}

impl Grid {
    /// The grid whose floor is the cells of `board` marked in `is_floor`.
    pub fn new(board: &Board, is_floor: &[bool]) -> Self {
        let cells = || board.positions().filter(|&at| is_floor[board.index(at)]);
        let region = Region::around(cells()).unwrap_or(board.region());
        let (rows, columns) = (region.rows(), region.columns());
        let size = rows * (columns + 1);
        let mut grid = Self {
            origin: region.first,
            rows,
            columns,
            floor: vec![false; size],
            neighbours: vec![[columns as u32; 4]; size],
        };
        for at in cells() {
            let square = grid.square(at);
            grid.floor[square] = true;
            for direction in Direction::ALL {
                let next = at.neighbour(direction);
                if board.contains(next) && is_floor[board.index(next)] {
                    grid.neighbours[square][direction as usize] = grid.square(next) as u32;
                }
            }
        }
        grid
    }

    /// The grid of everything that is not wall.
    pub fn of_floor(board: &Board) -> Self {
        let is_floor: Vec<bool> = board.positions().map(|at| !board.is_wall(at)).collect();
        Self::new(board, &is_floor)
    }

    /// The difference between a square's number and that of the one below. Each row ends with a
    /// square of wall, so that shifting a set of squares never wraps.
    pub fn stride(&self) -> usize {
        self.columns + 1
    }

    pub fn size(&self) -> usize {
        self.floor.len()
    }

    pub fn floor(&self) -> impl Iterator<Item = Square> {
        (0..self.size()).filter(|&square| self.floor[square])
    }

    pub fn is_floor(&self, square: Square) -> bool {
        self.floor.get(square) == Some(&true)
    }

    /// The next square if that is floor, and otherwise some square of wall.
    #[inline]
    pub fn next(&self, square: Square, direction: Direction) -> Square {
        self.neighbours[square][direction as usize] as usize
    }

    #[inline]
    pub fn next_floor(&self, square: Square, direction: Direction) -> Option<Square> {
        Some(self.next(square, direction)).filter(|&next| next != self.columns)
    }

    /// The direction that leads from a square to its neighbour `to`.
    pub fn direction(&self, from: Square, to: Square) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.next_floor(from, direction) == Some(to))
    }

    /// Where a lone box goes when it is moved, if both it and the player have floor to end on.
    #[inline]
    pub fn moved(&self, square: Square, way: Way, direction: Direction) -> Option<Square> {
        let to = self.next_floor(square, direction)?;
        match way {
            Way::Push => self.next_floor(square, direction.opposite()).and(Some(to)),
            Way::Pull => self.next_floor(to, direction).and(Some(to)),
        }
    }

    /// The square of a position on the floor.
    pub fn square(&self, at: Position) -> Square {
        (at.row - self.origin.row) * self.stride() + at.column - self.origin.column
    }

    pub fn floor_square(&self, at: Position) -> Option<Square> {
        let row = at.row.checked_sub(self.origin.row).filter(|&row| row < self.rows)?;
        let column = at.column.checked_sub(self.origin.column).filter(|&it| it < self.columns)?;
        Some(row * self.stride() + column).filter(|&square| self.floor[square])
    }

    pub fn position(&self, square: Square) -> Position {
        let (row, column) = (square / self.stride(), square % self.stride());
        Position::new(self.origin.row + row, self.origin.column + column)
    }

    /// The first square of each separate part of the floor that is `open`.
    pub fn first_squares(&self, open: impl Fn(Square) -> bool) -> Vec<Square> {
        let (mut is_seen, mut firsts) = (vec![false; self.size()], Vec::new());
        for first in self.floor().filter(|&square| open(square)) {
            firsts.extend((!is_seen[first]).then_some(first));
            let mut pending = vec![first];
            while let Some(square) = pending.pop() {
                if open(square) && !std::mem::replace(&mut is_seen[square], true) {
                    pending.extend(
                        Direction::ALL.into_iter().filter_map(|it| self.next_floor(square, it)),
                    );
                }
            }
        }
        firsts
    }

    /// For every square, whether it is one of `squares`.
    pub fn marked(&self, squares: &[Square]) -> Vec<bool> {
        let mut marks = vec![false; self.size()];
        for &square in squares {
            marks[square] = true;
        }
        marks
    }
}
