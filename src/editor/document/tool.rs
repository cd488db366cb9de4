//! What each drawing tool puts on a board, and takes from it.

use super::mirroring::Mirroring;
use crate::level::{Board, Cell, Extra, Floor, Position, Region, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Wall,
    Floor,
    Player,
    Box,
    Target,
    /// Lays this floor under whatever stands there.
    Special(Floor),
    /// Gives this colour to the box of a cell, or else to its target.
    Colour(u16),
}

/// The colours that have a tool. 0 is none.
pub(super) const COLOURS: [u16; 7] = [1, 2, 3, 4, 5, 6, 0];

impl Tool {
    pub fn noun(self) -> String {
        match self {
            Self::Special(floor) => floor.words(),
            Self::Colour(0) => "no colour".to_owned(),
            Self::Colour(colour) => format!("colour {colour}"),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    pub fn is_for_rules(self) -> bool {
        matches!(self, Self::Special(_) | Self::Colour(1..))
    }

    /// The tools of its kind, such as the four arrows.
    pub fn forms(self) -> Vec<Self> {
        match self {
            Self::Special(floor) => {
                floor.kind().iter().flat_map(|it| it.forms).map(|it| Self::Special(it.0)).collect()
            }
            Self::Colour(_) => COLOURS.map(Self::Colour).into(),
            _ => vec![self],
        }
    }

    /// Whether the cell holds a piece of this kind. Walls, floors and colours are not pieces.
    pub fn has_piece(self, board: &Board, at: Position) -> bool {
        match self {
            Self::Wall | Self::Floor | Self::Special(_) | Self::Colour(_) => false,
            Self::Player => board.player() == Some(at),
            Self::Box => board.has_box(at),
            Self::Target => board.is_target(at),
        }
    }

    /// What the floor tool would take from a cell.
    pub(super) fn on_top(board: &Board, at: Position) -> Option<Self> {
        let piece = [Self::Player, Self::Box, Self::Target]
            .into_iter()
            .find(|tool| tool.has_piece(board, at));
        let floor = Some(board.floor(at)).filter(|&it| it != Floor::Plain).map(Self::Special);
        piece.or(floor).or(board.is_wall(at).then_some(Self::Wall))
    }

    fn lift(self, board: &mut Board, at: Position) {
        match self {
            Self::Wall | Self::Floor => board.set(at, Cell::Floor),
            Self::Special(_) => board.set_floor(at, Floor::Plain),
            Self::Colour(_) => {}
            Self::Player => board.remove_player(),
            Self::Box => board.set(at, board.cell(at).with_box(false)),
            Self::Target => board.set(at, board.cell(at).with_target(false)),
        }
    }

    pub(super) fn can_put(self, board: &Board, at: Position) -> bool {
        let is_blocked = match self {
            Self::Wall => board.player() == Some(at) || board.is_wall(at),
            Self::Floor => board.is_bare(at),
            Self::Player | Self::Box => board.player() == Some(at) || board.has_box(at),
            Self::Target => board.is_target(at),
            Self::Special(floor) => board.floor(at) == floor || !board.can_have(at, floor),
            Self::Colour(colour) => [board.box_colour(at), board.target_colour(at)]
                .into_iter()
                .flatten()
                .all(|it| it == colour),
        };
        board.contains(at) && !is_blocked
    }

    /// Adds the tool's piece to a cell, if it can go there.
    fn put(self, board: &mut Board, at: Position) {
        match self {
            _ if !self.can_put(board, at) => {}
            Self::Wall => board.set(at, Cell::Wall),
            Self::Floor => Self::on_top(board, at).unwrap_or(Self::Floor).lift(board, at),
            Self::Player => board.place_player(at),
            Self::Box => board.set(at, board.cell(at).with_box(true)),
            Self::Target => board.set(at, board.cell(at).with_target(true)),
            Self::Special(floor) => board.set_floor(at, floor),
            Self::Colour(colour) if board.box_colour(at).is_some_and(|it| it != colour) => {
                board.colour_box(at, colour)
            }
            Self::Colour(colour) => board.colour_target(at, colour),
        }
    }

    /// There is only one player, so it has no images.
    pub(super) fn follows(self, mirroring: Mirroring) -> Mirroring {
        if self == Self::Player { Mirroring::None } else { mirroring }
    }

    /// Uses the tool on these cells and on their images.
    pub fn paint(
        self,
        board: &mut Board,
        cells: impl IntoIterator<Item = Position>,
        mirroring: Mirroring,
    ) {
        let Self::Special(floor) = self else {
            return self
                .follows(mirroring)
                .spread(board, cells)
                .into_iter()
                .for_each(|at| self.put(board, at));
        };
        // A cell that is its own image gets the arrow that was chosen, since that comes last.
        for at in cells {
            let images: Vec<(Option<Position>, Symmetry)> =
                mirroring.images(board, at).zip(mirroring.turns()).collect();
            for (at, turn) in images.into_iter().rev().filter_map(|(at, turn)| Some((at?, turn))) {
                Self::Special(floor.turned(|it| turn.direction(it))).put(board, at);
            }
        }
    }

    /// Takes the tool's piece from a cell, and from those of its images that have one.
    pub(super) fn remove(self, board: &mut Board, at: Position, mirroring: Mirroring) {
        let mut cells = self.follows(mirroring).spread(board, [at]);
        cells.retain(|&at| self.has_piece(board, at));
        cells.into_iter().for_each(|at| self.lift(board, at));
    }

    /// Moves the tool's piece if it can go there, and with it the pieces that are its images.
    pub fn carry(self, board: &mut Board, [from, to]: [Position; 2], mirroring: Mirroring) {
        let [starts, ends] = [from, to].map(|at| self.follows(mirroring).images(board, at));
        let ends = starts.zip(ends).filter_map(|(from, to)| from.zip(to));
        let moves: Vec<(Position, Position)> =
            ends.filter(|&(from, _)| self.has_piece(board, from)).collect();
        if self.can_put(board, to) {
            let extras: Vec<Extra> = moves.iter().map(|&(from, _)| board.extra(from)).collect();
            moves.iter().for_each(|&(from, _)| self.lift(board, from));
            for ((from, to), extra) in moves.into_iter().zip(extras) {
                let to =
                    if self.can_put(board, to) || self.has_piece(board, to) { to } else { from };
                if !self.can_put(board, to) {
                    continue;
                }
                self.put(board, to);
                match self {
                    Self::Box => board.colour_box(to, extra.box_colour),
                    Self::Target => board.colour_target(to, extra.target_colour),
                    _ => {}
                }
            }
        }
    }

    /// Walls go round the edge, to make a room. Anything else covers the whole rectangle.
    pub fn draw_rectangle(self, board: &mut Board, region: Region, mirroring: Mirroring) {
        self.paint(
            board,
            region.positions().filter(|&at| self != Self::Wall || region.is_on_rim(at)),
            mirroring,
        );
    }
}
