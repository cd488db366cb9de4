//! Watching moves on the board. It never changes the level.

use super::timeline::Timeline;
use crate::editor::command::Command;
use crate::level::{Board, Move};

pub struct Replay(Timeline);

impl Replay {
    pub fn new(board: &Board, moves: &[Move]) -> Self {
        Self(Timeline::new(board.clone(), moves.to_vec()))
    }

    pub fn timeline(&self) -> &Timeline {
        &self.0
    }

    pub fn animate(&mut self, moves: f64) {
        self.0.advance(moves);
    }

    pub fn handle(&mut self, command: &Command) {
        let timeline = &mut self.0;
        match *command {
            Command::SeekReplay(moves) => timeline.jump_to(moves),
            Command::StepReplay(by) => {
                let is_far = timeline.goal().abs_diff(timeline.applied()) > 1;
                let from = if is_far { timeline.applied() } else { timeline.goal() };
                timeline.jump_to(from);
                timeline.head_for(from.saturating_add_signed(by));
            }
            Command::PlayOrPause if timeline.is_running() => timeline.head_for(timeline.applied()),
            Command::PlayOrPause => {
                if timeline.applied() == timeline.moves().len() {
                    timeline.jump_to(0);
                }
                timeline.head_for(usize::MAX);
            }
            _ => {}
        }
    }
}
