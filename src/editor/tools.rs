//! What each tool does to a cell.

use crate::level::{Board, Cell, Position, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Wall,
    Floor,
    Player,
    Box,
    Target,
}

/// How a tool is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Pen,
    Rectangle,
    Fill,
    Select,
}

/// A tool, and whether placing a box or target moves the one that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub tool: Tool,
    pub single_box: bool,
}

impl Tool {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Player => "player",
            Self::Box => "box",
            Self::Target => "target",
        }
    }

    /// Whether the cell holds a piece of this kind. Wall and floor are not pieces.
    pub fn has_piece(self, board: &Board, at: Position) -> bool {
        match self {
            Self::Wall | Self::Floor => false,
            Self::Player => board.player() == Some(at),
            Self::Box => board.has_box(at),
            Self::Target => board.is_target(at),
        }
    }

    /// What the floor tool would take from a cell.
    fn on_top(board: &Board, at: Position) -> Option<Self> {
        let piece = [Self::Player, Self::Box, Self::Target]
            .into_iter()
            .find(|tool| tool.has_piece(board, at));
        piece.or(board.is_wall(at).then_some(Self::Wall))
    }

    fn lift(self, board: &mut Board, at: Position) {
        match self {
            Self::Wall | Self::Floor => board.set(at, Cell::Floor),
            Self::Player => board.remove_player(),
            Self::Box => board.set(at, board.cell(at).with_box(false)),
            Self::Target => board.set(at, board.cell(at).with_target(false)),
        }
    }

    fn can_put(self, board: &Board, at: Position) -> bool {
        let is_blocked = match self {
            Self::Wall => board.player() == Some(at) || board.is_wall(at),
            Self::Floor => board.is_bare(at),
            Self::Player | Self::Box => board.player() == Some(at) || board.has_box(at),
            Self::Target => board.is_target(at),
        };
        board.contains(at) && !is_blocked
    }

    /// Adds the tool's piece to a cell, if it can go there.
    pub fn put(self, board: &mut Board, at: Position) {
        match self {
            _ if !self.can_put(board, at) => {}
            Self::Wall => board.set(at, Cell::Wall),
            Self::Floor => Self::on_top(board, at).unwrap_or(Self::Floor).lift(board, at),
            Self::Player => board.place_player(at),
            Self::Box => board.set(at, board.cell(at).with_box(true)),
            Self::Target => board.set(at, board.cell(at).with_target(true)),
        }
    }

    /// Moves the tool's piece, if it can go there.
    pub fn carry(self, board: &mut Board, from: Position, to: Position) {
        if self.can_put(board, to) {
            self.lift(board, from);
            self.put(board, to);
        }
    }

    /// Walls go round the edge, to make a room. Anything else covers the whole rectangle.
    pub fn draw_rectangle(self, board: &mut Board, region: Region) {
        for at in region.positions().filter(|&at| self != Self::Wall || region.is_on_rim(at)) {
            self.put(board, at);
        }
    }

    pub fn fill(self, board: &mut Board, seed: Position) {
        area_like(board, seed).into_iter().for_each(|at| self.put(board, at));
    }
}

/// Every cell that is joined to `seed` by cells just like it, except under the player.
fn area_like(board: &Board, seed: Position) -> Vec<Position> {
    let alike = board.flood([seed], |at| board.contains(at) && board.cell(at) == board.cell(seed));
    let player = board.player().filter(|&player| player != seed);
    board.positions().filter(|&at| alike[board.index(at)] && Some(at) != player).collect()
}

impl Pen {
    /// Whether there is only one of the tool's piece, so that it is moved and never painted.
    pub fn is_unique(self) -> bool {
        self.tool == Tool::Player
            || self.single_box && matches!(self.tool, Tool::Box | Tool::Target)
    }

    fn piece_to_move(self, board: &Board, to: Position) -> Option<Position> {
        let pieces = board.positions().filter(|&at| self.tool.has_piece(board, at));
        self.is_unique().then(|| pieces.min_by_key(|at| at.distance(to))).flatten()
    }

    /// Like a click, but it never removes the tool's own piece.
    pub fn place(self, board: &mut Board, at: Position) {
        match self.piece_to_move(board, at) {
            Some(from) => self.tool.carry(board, from, at),
            None => self.tool.put(board, at),
        }
    }

    /// What a click with no drag does.
    pub fn click(self, brush: Brush, board: &mut Board, at: Position) {
        match brush {
            Brush::Select => {}
            Brush::Rectangle if !self.is_unique() => self.tool.put(board, at),
            Brush::Fill if !self.is_unique() => self.tool.fill(board, at),
            _ if self.tool != Tool::Player && self.tool.has_piece(board, at) => {
                self.tool.lift(board, at)
            }
            _ => self.place(board, at),
        }
    }

    /// The cells that a click would put the tool on.
    pub fn preview(self, brush: Brush, board: &Board, at: Position) -> Vec<Position> {
        match brush {
            _ if !self.tool.can_put(board, at) => Vec::new(),
            Brush::Select => Vec::new(),
            Brush::Fill if !self.is_unique() => area_like(board, at),
            _ => vec![at],
        }
    }

    /// What a click here would do, in words; `None` if nothing.
    pub fn describe(self, board: &Board, at: Position) -> Option<String> {
        let noun = self.tool.noun();
        Some(match self.tool {
            Tool::Player if board.player() == Some(at) => "drag to move the player".to_owned(),
            tool if tool.has_piece(board, at) => {
                format!("click to remove the {noun}, or drag to move it")
            }
            tool if !tool.can_put(board, at) => return None,
            Tool::Floor => format!("click to remove the {}", Tool::on_top(board, at)?.noun()),
            _ if self.piece_to_move(board, at).is_some() => {
                format!("click to move the {noun} here")
            }
            _ => format!("click to place a {noun}"),
        })
    }
}
