//! A board moving smoothly along a list of moves, for the replay and for play.

use crate::level::{Board, Direction, Move};

/// Moves a second, for the player's own moves.
const LEAST_SPEED: f64 = 14.0;
/// However many moves a turn has, it is shown within about this many seconds.
const LONGEST_TURN: f64 = 2.0;

pub struct Timeline {
    moves: Vec<Move>,
    /// After `applied` moves, the last of which may still be under way.
    board: Board,
    applied: usize,
    shown: f64,
    goal: usize,
}

impl Timeline {
    /// `moves` have to be legal from `board`.
    pub fn new(board: Board, moves: Vec<Move>) -> Self {
        Self { moves, board, applied: 0, shown: 0.0, goal: 0 }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many moves [`Self::board`] has behind it.
    pub fn applied(&self) -> usize {
        self.applied
    }

    /// The number of moves that it is heading for.
    pub fn goal(&self) -> usize {
        self.goal
    }

    pub fn is_moving(&self) -> bool {
        self.shown != self.goal as f64
    }

    /// Whether there are moves to come beyond the one under way.
    pub fn is_running(&self) -> bool {
        self.goal > self.applied
    }

    pub fn has_left_start(&self) -> bool {
        self.applied > 0 || self.goal > 0
    }

    /// The last move applied, and the part of it that is still to be shown, from 0 to 1.
    pub fn last_move(&self) -> Option<(Move, f32)> {
        Some((self.moves[self.applied.checked_sub(1)?], (self.applied as f64 - self.shown) as f32))
    }

    pub fn facing(&self) -> Direction {
        self.last_move().map_or(Direction::Down, |(made, _)| made.direction)
    }

    pub fn head_for(&mut self, goal: usize) {
        self.goal = goal.min(self.moves.len());
    }

    pub fn jump_to(&mut self, goal: usize) {
        self.head_for(goal);
        self.advance(f64::INFINITY);
    }

    /// Drops the moves after the goal, and heads for the end of `more`.
    pub fn continue_with(&mut self, more: &[Move]) {
        self.jump_to(self.goal);
        self.moves.truncate(self.goal);
        self.moves.extend(more);
        self.head_for(usize::MAX);
    }

    /// Goes on for `seconds` at the pace of play, or at `speed` if that is faster.
    pub fn hurry(&mut self, seconds: f64, speed: f64) {
        let needed = self.goal.abs_diff(self.applied) as f64 / LONGEST_TURN;
        self.advance(seconds * LEAST_SPEED.max(speed).max(needed));
    }

    /// Goes up to `moves` nearer to the goal.
    pub fn advance(&mut self, moves: f64) {
        self.shown = (self.goal as f64).clamp(self.shown - moves, self.shown + moves);
        let wanted = self.shown.ceil() as usize;
        for made in self.moves.get(self.applied..wanted).unwrap_or_default() {
            self.board.step(made.direction);
        }
        for &made in self.moves.get(wanted..self.applied).unwrap_or_default().iter().rev() {
            self.board.take_back(made);
        }
        self.applied = wanted;
    }
}
