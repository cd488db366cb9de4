//! What the board is being used for. Each mode owns its state, so no two can mix.

mod active_mode;
mod edit;
mod losses;
mod play;
mod selection;

use crate::editor::analysis::Solutions;
use crate::editor::game::{Held, Playhead, Playthrough, Timeline};
use crate::insight::layers::Layers;
use crate::level::{Move, Position, Region};
pub use active_mode::{ActiveMode, ModeCommand};
use edit::Edit;
pub use edit::{EditCommand, Frame};
pub use play::{GameCommand, Help, Play, PlayCommand};

pub enum Mode {
    Edit(Edit),
    /// Watching moves, or the layers of a search. Neither ever changes the level.
    Replay(Timeline),
    Search(Box<Layers>, Playhead),
    Play(Box<Play>),
    Backwards(Box<Playthrough>),
}

impl Mode {
    pub fn backwards(&self) -> Option<&Playthrough> {
        if let Self::Backwards(game) = self { Some(game) } else { None }
    }

    pub fn is_playing(&self) -> bool {
        self.game().is_some()
    }

    pub fn is_drawing(&self) -> bool {
        self.edit().is_some_and(|edit| edit.stroke().is_some())
    }

    pub fn selection(&self) -> Option<Region> {
        self.edit()?.selection()
    }

    pub fn cursor(&self) -> Option<Position> {
        self.edit()?.cursor()
    }

    /// The search that is being watched, and the moves of the layer on show.
    pub fn search(&self) -> Option<(&Layers, usize)> {
        if let Self::Search(layers, playhead) = self {
            Some((layers, playhead.done()))
        } else {
            None
        }
    }

    /// The moves that the replay is showing, or would show.
    pub fn route<'a>(&'a self, solutions: &'a Solutions) -> &'a [Move] {
        match self {
            Self::Replay(replay) => replay.moves(),
            Self::Search(layers, playhead) => layers
                .solution()
                .filter(|it| it.len() == playhead.done())
                .map_or(&[], |it| it.moves()),
            Self::Edit(_) | Self::Play(_) | Self::Backwards(_) => {
                solutions.shown().map_or(&[], |listed| &listed.trace.moves)
            }
        }
    }

    /// Forwards or backwards.
    pub fn game(&self) -> Option<&Playthrough> {
        self.play().map(Play::game).or(self.backwards())
    }

    /// The box that has been clicked in play.
    pub fn held(&self) -> Option<&Held> {
        self.game()?.held.as_ref()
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
            Self::Edit(_) | Self::Play(_) | Self::Backwards(_) => {}
        }
    }

    /// The game or the replay, if the board is showing one.
    pub fn timeline(&self) -> Option<&Timeline> {
        if let Self::Replay(it) = self { Some(it) } else { self.game().map(Playthrough::timeline) }
    }
}
