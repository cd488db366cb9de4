//! A board moving smoothly along a list of moves, for the replay and for play.

use super::playhead::Playhead;
use crate::level::{Board, Direction, Move};

/// Moves a second, for the player's own moves.
const MIN_SPEED: f64 = 14.0;
/// However many moves a turn has, it is shown within about this many seconds.
const LONGEST_TURN: f64 = 2.0;

/// A fall takes as long as so many moves.
const FALL: f64 = 2.5;

pub struct Timeline {
    moves: Vec<Move>,
    /// After the moves that the playhead has done.
    board: Board,
    playhead: Playhead,
}

impl Timeline {
    /// `moves` have to be legal from `board`.
    pub fn new(board: Board, moves: Vec<Move>) -> Self {
        Self { playhead: Playhead::new(moves.len()), moves, board }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn playhead(&self) -> Playhead {
        self.playhead
    }

    /// How many moves [`Self::board`] has behind it.
    pub fn applied(&self) -> usize {
        self.playhead.done()
    }

    pub fn is_moving(&self) -> bool {
        self.playhead.is_moving()
    }

    /// The last move applied, and the part of it that is still to be shown, from 0 to 1.
    pub fn last_move(&self) -> Option<(Move, f32)> {
        Some((self.moves[self.applied().checked_sub(1)?], self.playhead.lag()))
    }

    pub fn facing(&self) -> Direction {
        self.last_move().map_or(Direction::Down, |(made, _)| made.direction)
    }

    pub fn head_for(&mut self, goal: usize) {
        self.playhead.head_for(goal);
    }

    pub fn jump_to(&mut self, goal: usize) {
        self.steer(|playhead| playhead.jump_to(goal));
    }

    /// Drops the moves after the goal, and heads for the end of `more`.
    pub fn continue_with(&mut self, more: &[Move]) {
        self.jump_to(self.playhead.goal());
        self.moves.truncate(self.playhead.goal());
        self.moves.extend(more);
        self.playhead.continue_with(more.len());
    }

    /// Goes on for `seconds` at the pace of play, or at `speed` if that is faster.
    pub fn hurry(&mut self, seconds: f64, speed: f64) {
        let needed = self.playhead.goal().abs_diff(self.applied()) as f64 / LONGEST_TURN;
        self.advance(seconds * MIN_SPEED.max(speed).max(needed));
    }

    /// Goes on for as long as so many plain moves take. A slide and a fall take longer.
    pub fn advance(&mut self, steps: f64) {
        let is_between = self.playhead.lag() == 0.0 && self.playhead.is_running();
        let made = self.moves.get((self.applied() + usize::from(is_between)).wrapping_sub(1));
        let length = made
            .map_or(1.0, |it| f64::from(it.distance).powf(0.8) + if it.falls { FALL } else { 0.0 });
        self.steer(|playhead| playhead.advance(steps / length));
    }

    /// Moves the playhead, and the board with it.
    pub fn steer(&mut self, change: impl FnOnce(&mut Playhead)) {
        let before = self.applied();
        change(&mut self.playhead);
        let now = self.applied();
        for made in self.moves.get(before..now).unwrap_or_default() {
            self.board.step(made.direction);
        }
        for &made in self.moves.get(now..before).unwrap_or_default().iter().rev() {
            self.board.take_back(made);
        }
    }
}
