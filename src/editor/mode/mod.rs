//! What the board is being used for. Each mode owns its state, so no two can mix.

mod edit;
mod game;
mod improve;
mod play;
mod replay;
mod route;
mod selection;
mod timeline;

pub use edit::Edit;
pub use game::Game;
pub use improve::Improve;
pub use play::Play;
pub use replay::Replay;
pub use timeline::Timeline;

use super::desk::Outbox;
use super::document::Document;

pub enum Mode {
    Edit(Edit),
    Replay(Replay),
    Play(Box<Play>),
    Improve(Improve),
}

impl Mode {
    /// The one way out of any mode. It leads to editing, with what was selected before.
    pub fn leave(&mut self, document: &mut Document, outbox: &mut Outbox) {
        let selection = match self {
            Self::Edit(edit) => return edit.release(document),
            // A game is kept as it is played, so there is nothing to do for it here.
            Self::Replay(_) | Self::Play(_) => None,
            Self::Improve(improve) => {
                outbox.say(improve.summary());
                improve.selection()
            }
        };
        document.end_gesture();
        *self = Self::Edit(Edit::selecting(selection));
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
            Self::Edit(_) | Self::Improve(_) => None,
        }
    }
}
