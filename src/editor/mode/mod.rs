//! What the board is being used for. Each mode owns its state, so no two can mix.

mod edit;
mod game;
mod play;
mod replay;
mod reverse;
mod route;
mod selection;
mod timeline;

pub use edit::Edit;
pub use game::{Held, Playthrough};
pub use play::Play;
pub use replay::Replay;
pub use reverse::Reverse;
pub use timeline::Timeline;

use super::document::Document;

pub enum Mode {
    Edit(Edit),
    Replay(Replay),
    Play(Box<Play>),
    Reverse(Box<Reverse>),
}

impl Mode {
    /// The one way out of any mode. It leads to editing, and gives the mode that was left.
    pub fn leave(&mut self, document: &mut Document) -> Option<Self> {
        if let Self::Edit(edit) = self {
            edit.release(document);
            return None;
        }
        Some(std::mem::replace(self, Self::Edit(Edit::default())))
    }

    pub fn reverse(&self) -> Option<&Reverse> {
        if let Self::Reverse(reverse) = self { Some(reverse) } else { None }
    }

    /// The box that has been clicked in play.
    pub fn held(&self) -> Option<&Held> {
        self.play().map_or(self.reverse().and_then(Reverse::held), |play| play.game().held())
    }

    pub fn edit(&self) -> Option<&Edit> {
        if let Self::Edit(edit) = self { Some(edit) } else { None }
    }

    pub fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    /// The game or the replay, if the board is showing one.
    pub fn timeline(&self) -> Option<&Timeline> {
        match self {
            Self::Replay(replay) => Some(replay.timeline()),
            Self::Play(play) => Some(play.game().timeline()),
            Self::Reverse(reverse) => Some(reverse.timeline()),
            Self::Edit(_) => None,
        }
    }
}
