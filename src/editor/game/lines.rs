//! The lines of play that a game has left, so that trying another loses none.

use crate::level::{Move, Position};

/// Past so many the oldest is forgotten.
const MAX_LINES: usize = 500;

/// Moves from the start of a game. Backwards, the player can start anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Line {
    /// How many of their first moves two lines have in common.
    pub fn shared_with(&self, other: &Self) -> usize {
        let pairs = self.moves.iter().zip(&other.moves);
        pairs.take_while(|(a, b)| self.start == other.start && a == b).count()
    }

    pub fn begins(&self, other: &Self) -> bool {
        self.start == other.start && other.moves.starts_with(&self.moves)
    }
}

/// The oldest first. None is the beginning of another.
#[derive(Default)]
pub struct Lines(pub Vec<Line>);

impl Lines {
    /// The walk after a line's last push is not worth keeping, nor is a line with no push.
    pub fn keep(&mut self, mut line: Line) {
        line.moves
            .truncate(line.moves.iter().rposition(|made| made.pushes).map_or(0, |last| last + 1));
        if !line.moves.is_empty() && !self.0.iter().any(|other| line.begins(other)) {
            self.0.retain(|other| !other.begins(&line));
            self.0.push(line);
            self.0.drain(..self.0.len().saturating_sub(MAX_LINES));
        }
    }
}
