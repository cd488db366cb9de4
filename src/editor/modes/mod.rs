//! What the board is being used for. Each mode owns its state, so no two can mix.

mod active_mode;
mod edit;
pub mod losses;
mod play;
mod selection;

use crate::editor::game::{BackwardGame, Held, Playhead, Timeline};
use crate::insight::layers::Layers;
pub use active_mode::ActiveMode;
use edit::Edit;
pub use play::Play;

pub enum Mode {
    Edit(Edit),
    /// Watching moves, or the layers of a search. Neither ever changes the level.
    Replay(Timeline),
    Search(Box<Layers>, Playhead),
    Play(Box<Play>),
    Reverse(Box<BackwardGame>),
}

impl Mode {
    pub fn reverse(&self) -> Option<&BackwardGame> {
        if let Self::Reverse(reverse) = self { Some(reverse) } else { None }
    }

    /// The box that has been clicked in play.
    pub fn held(&self) -> Option<&Held> {
        self.play().map_or(self.reverse().and_then(BackwardGame::held), |play| play.game().held())
    }

    pub fn edit(&self) -> Option<&Edit> {
        if let Self::Edit(edit) = self { Some(edit) } else { None }
    }

    pub fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    pub fn playhead(&self) -> Option<Playhead> {
        if let Self::Search(_, playhead) = self {
            Some(*playhead)
        } else {
            self.timeline().map(Timeline::playhead)
        }
    }

    /// Moves the playhead of a replay or a search.
    pub fn steer(&mut self, change: impl FnOnce(&mut Playhead)) {
        match self {
            Self::Replay(timeline) => timeline.steer(change),
            Self::Search(_, playhead) => change(playhead),
            Self::Edit(_) | Self::Play(_) | Self::Reverse(_) => {}
        }
    }

    /// The game or the replay, if the board is showing one.
    pub fn timeline(&self) -> Option<&Timeline> {
        match self {
            Self::Replay(timeline) => Some(timeline),
            Self::Play(play) => Some(play.game().timeline()),
            Self::Reverse(reverse) => Some(reverse.timeline()),
            Self::Edit(_) | Self::Search(..) => None,
        }
    }
}
