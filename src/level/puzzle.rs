//! The line between a draft and a board that can be solved.

use super::{Board, OtherGame, Position, counted};

/// Why a board cannot be solved or played: it lacks a player or boxes, its boxes and targets differ
/// in number, or it is of another game, such as Hexoban.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.lack())]
pub struct Draft {
    other_game: Option<OtherGame>,
    has_player: bool,
    boxes: usize,
    targets: usize,
}

impl Draft {
    /// What to follow "the level is" with.
    pub(crate) fn words(&self) -> String {
        if self.other_game.is_some() { self.lack() } else { format!("a draft: {self}") }
    }

    fn lack(&self) -> String {
        if let Some(game) = self.other_game {
            return format!("{game}, a game whose rules Boxwright does not have");
        }
        let pieces = match (self.boxes, self.targets) {
            (0, 0) if !self.has_player => return "no player, box or target".to_owned(),
            (0, 0) => "no box or target".to_owned(),
            (0, targets) => format!("{} but no box", counted(targets, "target")),
            (boxes, 0) => format!("{} but no target", counted(boxes, "box")),
            (boxes, targets) if boxes == targets => return "no player".to_owned(),
            (boxes, targets) => {
                format!("{} but {}", counted(boxes, "box"), counted(targets, "target"))
            }
        };
        if self.has_player { pieces } else { format!("no player, and {pieces}") }
    }
}

/// A board known to have a player, at least one box, and as many targets as boxes.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    board: &'a Board,
    player: Position,
    boxes: usize,
}

impl<'a> Puzzle<'a> {
    pub fn new(board: &'a Board) -> Result<Self, Draft> {
        let (boxes, targets) = (board.box_count(), board.target_count());
        match (board.player(), board.other_game) {
            (Some(player), None) if boxes > 0 && boxes == targets => {
                Ok(Self { board, player, boxes })
            }
            (player, other_game) => {
                Err(Draft { other_game, has_player: player.is_some(), boxes, targets })
            }
        }
    }

    pub fn board(self) -> &'a Board {
        self.board
    }

    pub fn player(self) -> Position {
        self.player
    }

    pub fn box_count(self) -> usize {
        self.boxes
    }
}
