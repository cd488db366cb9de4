//! What the window needs to know of an overlay.

use egui::{Color32, Key, Ui};

use crate::editor::{Editor, Tab};
use crate::gui::canvas::camera::Placement;
use crate::level::{Board, Position};

pub struct Look {
    pub name: &'static str,
    /// The key that turns it on and off.
    pub key: Key,
    pub legend: fn(&Editor) -> Legend,
    pub layer: Layer,
    /// If not, neither its legend nor its marks are shown during a game.
    pub is_shown_in_play: bool,
    /// It draws what has been worked out so far.
    pub paint: fn(&Canvas<'_>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    UnderPieces,
    OverPieces,
}

/// What the marks on the board mean.
#[derive(Default)]
pub struct Legend {
    pub note: Option<String>,
    /// Each is a colour, a sign, and their meaning. With no sign it is drawn as a line.
    pub keys: Vec<(Color32, &'static str, String)>,
}

pub struct Canvas<'a> {
    pub ui: &'a Ui,
    pub placement: &'a Placement,
    pub tab: &'a Tab,
    /// The level's board, or the position of the game or the replay.
    pub board: &'a Board,
    /// Whether a cell is drawn as part of the level, and not as the outside.
    pub is_inside: &'a dyn Fn(Position) -> bool,
}
