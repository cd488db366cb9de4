//! The mode, and the ways from one into another.

use std::collections::HashMap;

use super::Mode;
use super::edit::Edit;
use super::play::Play;
use crate::editor::command::Command;
use crate::editor::desk::{Desk, Outbox};
use crate::editor::document::{Document, LevelId};
use crate::editor::game::{BackwardGame, Playhead, Timeline};
use crate::insight::layers::{self, Layers};
use crate::level::{Level, Move, Puzzle, counted};

pub struct ActiveMode {
    pub mode: Mode,
    /// The level that `mode` was entered on.
    level: Option<LevelId>,
    /// The games backwards that are not being played just now.
    reversed: HashMap<LevelId, Box<BackwardGame>>,
}

impl Default for ActiveMode {
    fn default() -> Self {
        Self { mode: Mode::Edit(Edit::default()), level: None, reversed: HashMap::new() }
    }
}

impl ActiveMode {
    pub fn is_drawing(&self) -> bool {
        self.mode.edit().is_some_and(|edit| edit.stroke().is_some())
    }

    /// The one way out of any mode, and of a drag. It leads to editing.
    pub fn leave(&mut self, document: &mut Document) {
        match &mut self.mode {
            Mode::Edit(edit) if edit.stroke().is_some() => edit.release(document),
            Mode::Edit(_) => {}
            mode => {
                // A game forwards is kept as it is played.
                if let (Mode::Reverse(reverse), Some(level)) =
                    (std::mem::replace(mode, Mode::Edit(Edit::default())), self.level)
                {
                    self.reversed.insert(level, reverse);
                }
            }
        }
    }

    fn enter(&mut self, mode: Mode, document: &mut Document) {
        self.leave(document);
        document.end_gesture();
        self.mode = mode;
    }

    pub fn play(&mut self, shows_outlook: bool, document: &mut Document, desk: &mut Desk) {
        self.leave(document);
        match Puzzle::new(document.board()) {
            Ok(_) => self
                .enter(Mode::Play(Box::new(Play::resume(document, shows_outlook, desk))), document),
            Err(draft) => desk.outbox.refuse(format!("A draft cannot be played: it has {draft}.")),
        }
    }

    pub fn play_backwards(&mut self, document: &mut Document, outbox: &mut Outbox) {
        self.leave(document);
        let earlier =
            self.reversed.remove(&document.entry().id).filter(|it| it.is_of(document.board()));
        match earlier.or_else(|| BackwardGame::new(document.board()).map(Box::new)) {
            Some(reverse) => self.enter(Mode::Reverse(reverse), document),
            None => outbox.refuse("Playing backwards needs a target, with floor beside it."),
        }
    }

    /// `command` is the first for the replay's controls.
    pub fn replay(&mut self, moves: Vec<Move>, command: &Command, document: &mut Document) {
        self.enter(Mode::Replay(Timeline::new(document.board().clone(), moves)), document);
        self.mode.steer(|playhead| playhead.handle(command));
    }

    pub fn watch_search(&mut self, document: &mut Document, outbox: &mut Outbox) {
        self.leave(document);
        let Some(layers) = Puzzle::new(document.board()).ok().and_then(Layers::of) else {
            return outbox.refuse(format!(
                "Watching the search needs a player, one box, one target, and at most {} cells.",
                layers::MAX_CELLS
            ));
        };
        let mut playhead = Playhead::new(layers.depth());
        playhead.head_for(usize::MAX);
        self.enter(Mode::Search(Box::new(layers), playhead), document);
    }

    /// Moves the replay or the game on by `seconds`.
    pub fn animate(&mut self, seconds: f64, replay_speed: f64) {
        match &mut self.mode {
            Mode::Play(play) => play.animate(seconds, replay_speed),
            Mode::Reverse(reverse) => reverse.animate(seconds, replay_speed),
            mode => mode.steer(|playhead| playhead.advance(seconds * replay_speed)),
        }
    }

    /// The position of the game or the replay, as a new level.
    pub fn position_as_level(&self, document: &Document) -> Option<Level> {
        let after = |moves: usize| format!("after {}", counted(moves, "move"));
        let (board, when) = match &self.mode {
            Mode::Play(play) => (play.game().board(), after(play.game().moves().len())),
            Mode::Replay(replay) => (replay.board(), after(replay.applied())),
            Mode::Reverse(reverse) => {
                (reverse.board(), format!("{} back", counted(reverse.pulls(), "pull")))
            }
            Mode::Edit(_) | Mode::Search(..) => return None,
        };
        let Level { title, author, .. } = document.level();
        let name = if title.is_empty() {
            format!("Level {}", document.current() + 1)
        } else {
            title.clone()
        };
        let mut level = Level {
            title: format!("{name}, {when}"),
            author: author.clone(),
            ..board.clone().into()
        };
        if let Some(solution) = self.mode.reverse().and_then(BackwardGame::solution) {
            level.add_record("Solution, designed backwards", solution.to_string());
        }
        Some(level)
    }

    /// Play follows from level to level. Whatever else belonged to another board ends.
    pub fn fit(&mut self, document: &mut Document, desk: &mut Desk) {
        let (level, board) = (document.entry().id, document.board());
        let is_new_level = self.level != Some(level);
        if is_new_level {
            desk.tools.suit_pack(document);
        }
        desk.tools.suit(board);
        match &mut self.mode {
            Mode::Edit(edit) if is_new_level => *edit = Edit::default(),
            Mode::Edit(edit) => edit.fit(board),
            Mode::Replay(replay) if is_new_level || !replay.playhead().has_left_start() => {
                self.leave(document)
            }
            Mode::Search(layers, _) if layers.board() != board => self.leave(document),
            Mode::Play(play) if !play.is_of(document.entry()) => {
                let shows_outlook = play.shows_outlook();
                self.play(shows_outlook, document, desk);
            }
            Mode::Reverse(reverse) if is_new_level || !reverse.is_of(board) => {
                self.play_backwards(document, &mut desk.outbox)
            }
            Mode::Replay(_) | Mode::Search(..) | Mode::Play(_) | Mode::Reverse(_) => {}
        }
        self.level = Some(level);
    }
}
