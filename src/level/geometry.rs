//! Places and directions on a grid.

use std::fmt;

/// A cell's place, counted from 0 at the top left. It is displayed counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the first one.
    pub column: usize,
}

impl Position {
    /// The cell at `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The next cell that way. Past the top or left it wraps to a place that is on no board.
    pub(crate) fn neighbour(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
    }

    /// The cell so many steps that way.
    pub(crate) fn towards(self, direction: Direction, steps: u8) -> Self {
        let ((down, right), steps) = (direction.offset(), isize::from(steps));
        Self::new(
            self.row.wrapping_add_signed(down * steps),
            self.column.wrapping_add_signed(right * steps),
        )
    }

    pub(crate) fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}

/// A way to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// All four, in the order of the letters LURD.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The change in row and in column that one step makes.
    pub(crate) fn offset(self) -> (isize, isize) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    pub(crate) fn word(self) -> &'static str {
        ["left", "up", "right", "down"][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }
}

/// A rectangle of at least one cell, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub first: Position,
    pub last: Position,
}

impl Region {
    /// The rectangle with these opposite corners.
    pub fn spanning(a: Position, b: Position) -> Self {
        Self {
            first: Position::new(a.row.min(b.row), a.column.min(b.column)),
            last: Position::new(a.row.max(b.row), a.column.max(b.column)),
        }
    }

    /// The smallest rectangle around some cells.
    pub fn around(cells: impl IntoIterator<Item = Position>) -> Option<Self> {
        cells.into_iter().map(|at| Self::spanning(at, at)).reduce(|all, one| Self {
            first: Self::spanning(all.first, one.first).first,
            last: Self::spanning(all.last, one.last).last,
        })
    }

    pub fn rows(self) -> usize {
        self.last.row - self.first.row + 1
    }

    pub fn columns(self) -> usize {
        self.last.column - self.first.column + 1
    }

    pub fn contains(self, at: Position) -> bool {
        (self.first.row..=self.last.row).contains(&at.row)
            && (self.first.column..=self.last.column).contains(&at.column)
    }

    pub fn is_on_rim(self, at: Position) -> bool {
        [self.first.row, self.last.row].contains(&at.row)
            || [self.first.column, self.last.column].contains(&at.column)
    }

    /// Every cell, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (self.first.row..self.last.row + 1).flat_map(move |row| {
            (self.first.column..self.last.column + 1).map(move |column| Position::new(row, column))
        })
    }
}
