//! Turning, mirroring, cutting and extending boards.

use super::{Board, Direction, Floor, Level, Position, Region};

/// One of the eight ways to turn or mirror a grid: an optional transposition, then flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::numbered(0);
    pub const MIRROR_LEFT_RIGHT: Self = Self::numbered(1);
    pub const MIRROR_TOP_BOTTOM: Self = Self::numbered(2);
    pub const HALF_TURN: Self = Self::numbered(3);
    pub const CLOCKWISE: Self = Self::numbered(5);
    pub const ANTICLOCKWISE: Self = Self::numbered(6);

    const fn numbered(bits: u8) -> Self {
        Self { transpose: bits & 4 != 0, flip_rows: bits & 2 != 0, flip_columns: bits & 1 != 0 }
    }

    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    /// The one that undoes this.
    pub fn inverse(self) -> Self {
        let Self { transpose, flip_rows, flip_columns } = self;
        if transpose {
            Self { transpose, flip_rows: flip_columns, flip_columns: flip_rows }
        } else {
            self
        }
    }

    /// The rows and columns of the image of a grid.
    pub fn size(self, rows: usize, columns: usize) -> (usize, usize) {
        if self.transpose { (columns, rows) } else { (rows, columns) }
    }

    /// The image of a cell of a grid that has `rows` and `columns`.
    pub fn position(self, at: Position, rows: usize, columns: usize) -> Position {
        let (rows, columns) = self.size(rows, columns);
        let (row, column) = self.size(at.row, at.column);
        Position::new(
            if self.flip_rows { rows - 1 - row } else { row },
            if self.flip_columns { columns - 1 - column } else { column },
        )
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let turned = Direction::ALL[direction as usize ^ usize::from(self.transpose)];
        let flips = if turned.offset().0 == 0 { self.flip_columns } else { self.flip_rows };
        if flips { turned.opposite() } else { turned }
    }

    pub fn board(self, board: &Board) -> Board {
        let (rows, columns) = self.size(board.rows(), board.columns());
        let mut image = board.blank_like(rows, columns);
        let place = |at: Position| self.position(at, board.rows(), board.columns());
        image.copy_from(board, place);
        for (at, extra) in board.extras() {
            image.set_floor(place(at), extra.floor.turned(|it| self.direction(it)));
        }
        image
    }

    /// The image of a level, with its solution and saved games turned too.
    pub fn level(self, level: &Level) -> Level {
        let mut image = level.clone();
        image.board = self.board(&level.board);
        image.solution = self.lurd(&level.solution);
        for game in &mut image.saved_games {
            game.moves = self.lurd(&game.moves);
        }
        image
    }

    pub fn lurd(self, moves: &str) -> String {
        let turn = |sign: char| match Direction::from_letter(sign).map(|d| self.direction(d)) {
            Some(turned) if sign.is_ascii_uppercase() => turned.letter().to_ascii_uppercase(),
            Some(turned) => turned.letter(),
            None => sign,
        };
        moves.chars().map(turn).collect()
    }
}

impl Board {
    /// Copies every cell of `source`, and its player, to where `place` says, if that is on board.
    pub(super) fn copy_from(&mut self, source: &Self, place: impl Fn(Position) -> Position) {
        self.other_game = self.other_game.or(source.other_game);
        for at in source.positions() {
            let (to, (cell, extra)) = (place(at), source.content(at));
            self.set(to, cell);
            if extra.floor == Floor::Hole && self.player() == Some(to) {
                self.remove_player();
            }
            self.set_extra(to, extra);
        }
        if let Some(player) = source.player() {
            self.place_player(place(player));
        }
    }

    /// Lays `source` over this board, with its top left cell moved `down` and `right`.
    pub(crate) fn stamp(&mut self, source: &Self, down: isize, right: isize) {
        self.copy_from(source, |at| {
            Position::new(at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right))
        });
    }

    /// This board on a floor of another size, moved `down` and `right`. What falls off is lost.
    pub(crate) fn reframed(&self, rows: usize, columns: usize, down: isize, right: isize) -> Self {
        let mut board = self.blank_like(rows, columns);
        board.stamp(self, down, right);
        board
    }

    pub(crate) fn cropped(&self, region: Region) -> Self {
        let (down, right) = (region.first.row as isize, region.first.column as isize);
        self.reframed(region.rows(), region.columns(), -down, -right)
    }

    /// This board without its margins of bare floor.
    pub(crate) fn trimmed(&self) -> Self {
        let content = self.positions().filter(|&at| !self.is_bare(at));
        Region::around(content).map_or_else(|| self.clone(), |region| self.cropped(region))
    }
}
