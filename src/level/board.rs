//! The grid, and the one function that applies a move.

use std::collections::VecDeque;
use std::fmt::{self, Write};

use super::{Direction, Move, OtherGame, Position, Region, limits};

/// What a cell holds, apart from the player. The values are bit flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Cell {
    Floor = 0,
    Wall = 1,
    Target = 2,
    Box = 4,
    BoxOnTarget = 6,
    /// Multiban has players besides the first.
    OtherPlayer = 8,
    OtherPlayerOnTarget = 10,
}

impl Cell {
    pub fn floor_with(has_box: bool, is_target: bool) -> Self {
        match (has_box, is_target) {
            (false, false) => Self::Floor,
            (false, true) => Self::Target,
            (true, false) => Self::Box,
            (true, true) => Self::BoxOnTarget,
        }
    }

    pub fn has_box(self) -> bool {
        self as u8 & Self::Box as u8 != 0
    }

    pub fn is_target(self) -> bool {
        self as u8 & Self::Target as u8 != 0
    }

    /// Whether the player or a box may enter.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Floor | Self::Target)
    }

    pub fn with_box(self, has_box: bool) -> Self {
        Self::floor_with(has_box, self.is_target())
    }

    pub fn with_target(self, is_target: bool) -> Self {
        Self::floor_with(self.has_box(), is_target)
    }
}

/// Walls, targets, boxes and at most one player, on a grid of 1 to 256 cells a side.
///
/// It displays as rows in the XSB legend, with `-` for floor, and parses from such rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    cells: Box<[Cell]>,
    rows: u16,
    columns: u16,
    player: Option<(u8, u8)>,
    /// As its level's notes have it. A board of another game is no [`Puzzle`](super::Puzzle).
    pub(crate) other_game: Option<OtherGame>,
}

impl Board {
    /// An empty floor. Each side is brought within the limits.
    pub(crate) fn blank(rows: usize, columns: usize) -> Self {
        let (rows, columns) = (rows.clamp(1, limits::SIDE), columns.clamp(1, limits::SIDE));
        let cells = vec![Cell::Floor; rows * columns].into();
        Self { cells, rows: rows as u16, columns: columns as u16, player: None, other_game: None }
    }

    /// A board of these cells, row by row, if they fill one of an allowed size.
    pub(crate) fn from_cells(rows: usize, columns: usize, cells: Vec<Cell>) -> Option<Self> {
        let allowed = [rows, columns].iter().all(|side| (1..=limits::SIDE).contains(side));
        let fills = allowed && cells.len() == rows * columns;
        let (rows, columns) = (rows as u16, columns as u16);
        fills.then(|| Self { cells: cells.into(), rows, columns, player: None, other_game: None })
    }

    /// The height, in cells.
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    /// The width, in cells.
    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// Where the player stands. A draft may have none.
    pub fn player(&self) -> Option<Position> {
        self.player.map(|(row, column)| Position::new(row.into(), column.into()))
    }

    /// Whether a cell is wall, as everything beyond the edge is.
    pub fn is_wall(&self, at: Position) -> bool {
        self.cell(at) == Cell::Wall
    }

    /// Whether a box stands on a cell.
    pub fn has_box(&self, at: Position) -> bool {
        self.cell(at).has_box()
    }

    /// Whether a cell is a target, whatever stands on it.
    pub fn is_target(&self, at: Position) -> bool {
        self.cell(at).is_target()
    }

    /// Whether every box stands on a target.
    pub fn is_solved(&self) -> bool {
        !self.cells.contains(&Cell::Box)
    }

    /// Steps the player, pushing a box that is in the way.
    ///
    /// Returns `None`, and changes nothing, when the step is blocked or there is no player.
    pub fn step(&mut self, direction: Direction) -> Option<Move> {
        let ahead = self.player()?.neighbour(direction);
        let entered = self.cell(ahead);
        if entered.has_box() {
            let beyond = ahead.neighbour(direction);
            let landing = self.cell(beyond);
            if !landing.is_free() {
                return None;
            }
            self.set(beyond, landing.with_box(true));
            self.set(ahead, entered.with_box(false));
        } else if entered == Cell::Wall {
            return None;
        }
        self.player = Some((ahead.row as u8, ahead.column as u8));
        Some(Move { direction, pushes: entered.has_box() })
    }

    /// Makes moves that are known to be possible here.
    pub(crate) fn follow(&mut self, moves: &[Move]) {
        moves.iter().for_each(|made| _ = self.step(made.direction));
    }

    /// Takes back the move that `step` returned last.
    pub(crate) fn take_back(&mut self, made: Move) {
        let Some(player) = self.player() else { return };
        self.place_player(player.neighbour(made.direction.opposite()));
        if made.pushes {
            let pushed = player.neighbour(made.direction);
            self.set(pushed, self.cell(pushed).with_box(false));
            self.set(player, self.cell(player).with_box(true));
        }
    }

    pub(crate) fn contains(&self, at: Position) -> bool {
        at.row < self.rows() && at.column < self.columns()
    }

    /// The place of a cell of this board in `cells`.
    pub(crate) fn index(&self, at: Position) -> usize {
        at.row * self.columns() + at.column
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn cell(&self, at: Position) -> Cell {
        if self.contains(at) { self.cells[self.index(at)] } else { Cell::Wall }
    }

    /// Changes a cell. A wall or a box takes the place of a player who stands there.
    pub(crate) fn set(&mut self, at: Position, cell: Cell) {
        if self.contains(at) {
            self.cells[self.index(at)] = cell;
            if !cell.is_free() && self.player() == Some(at) {
                self.player = None;
            }
        }
    }

    /// Moves the player to a cell, clearing a wall or box from it.
    pub(crate) fn place_player(&mut self, at: Position) {
        if self.contains(at) {
            self.set(at, self.cell(at).with_box(false));
            self.player = Some((at.row as u8, at.column as u8));
        }
    }

    pub(crate) fn remove_player(&mut self) {
        self.player = None;
    }

    pub(crate) fn region(&self) -> Region {
        Region::spanning(Position::new(0, 0), Position::new(self.rows() - 1, self.columns() - 1))
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        self.region().positions()
    }

    /// Where the boxes are, row by row.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        self.positions().filter(|&at| self.has_box(at))
    }

    /// Where the targets are, row by row.
    pub fn targets(&self) -> impl Iterator<Item = Position> {
        self.positions().filter(|&at| self.is_target(at))
    }

    pub(crate) fn box_count(&self) -> usize {
        self.cells.iter().filter(|cell| cell.has_box()).count()
    }

    pub(crate) fn target_count(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_target()).count()
    }

    pub(crate) fn has_other_players(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::OtherPlayer | Cell::OtherPlayerOnTarget))
    }

    /// Whether a cell is plain floor with nobody on it.
    pub(crate) fn is_bare(&self, at: Position) -> bool {
        self.cell(at) == Cell::Floor && self.player() != Some(at)
    }

    /// For each cell, whether it is joined to one of `seeds` by cells that are `open`.
    pub(crate) fn flood(
        &self,
        seeds: impl IntoIterator<Item = Position>,
        open: impl Fn(Position) -> bool,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.cells.len()];
        let mut pending: Vec<Position> = seeds.into_iter().collect();
        while let Some(at) = pending.pop() {
            if self.contains(at) && !reached[self.index(at)] && open(at) {
                reached[self.index(at)] = true;
                pending.extend(Direction::ALL.map(|direction| at.neighbour(direction)));
            }
        }
        reached
    }

    /// For each cell, whether the player could walk there if no box were in the way.
    pub(crate) fn player_area(&self) -> Vec<bool> {
        self.flood(self.player(), |at| !self.is_wall(at))
    }

    /// The fewest steps that take the player to a cell without pushing.
    pub(crate) fn walk_to(&self, to: Position) -> Option<Vec<Direction>> {
        let player = self.player()?;
        let mut entered_by: Vec<Option<Direction>> = vec![None; self.cells.len()];
        let mut pending = VecDeque::from([player]);
        while let Some(at) = pending.pop_front().filter(|&at| at != to) {
            for direction in Direction::ALL {
                let next = at.neighbour(direction);
                if self.cell(next).is_free() && entered_by[self.index(next)].is_none() {
                    entered_by[self.index(next)] = Some(direction);
                    pending.push_back(next);
                }
            }
        }
        let (mut at, mut steps) = (Some(to).filter(|&to| self.contains(to))?, Vec::new());
        while at != player {
            let direction = entered_by[self.index(at)]?;
            steps.push(direction);
            at = at.neighbour(direction.opposite());
        }
        steps.reverse();
        Some(steps)
    }

    /// For each cell, whether no wall parts it from the edge of the board.
    pub(crate) fn unfenced_area(&self) -> Vec<bool> {
        let rim = self.positions().filter(|&at| self.region().is_on_rim(at));
        self.flood(rim, |at| !self.is_wall(at))
    }

    /// One row in the XSB legend.
    pub(crate) fn row_text(&self, row: usize, floor: char) -> impl Iterator<Item = char> {
        (0..self.columns()).map(move |column| {
            let at = Position::new(row, column);
            match (self.cell(at), self.player() == Some(at)) {
                (Cell::Wall, _) => '#',
                (Cell::Box, _) => '$',
                (Cell::BoxOnTarget, _) => '*',
                (Cell::Target, false) => '.',
                (Cell::Target, true) | (Cell::OtherPlayerOnTarget, _) => '+',
                (Cell::Floor, false) => floor,
                (Cell::Floor, true) | (Cell::OtherPlayer, _) => '@',
            }
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows())
            .flat_map(|row| self.row_text(row, '-').chain(['\n']))
            .try_for_each(|sign| f.write_char(sign))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
