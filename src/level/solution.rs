//! Move sequences that are known to solve a board.

use std::fmt;

use super::run_length;
use super::{Board, Direction, Measure, Move, OtherGame, limits};

/// Why some moves cannot be played, or are no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The text is not moves, for this reason.
    #[error("{0}")]
    Unreadable(String),
    /// The move with this number, counted from 1, is not possible.
    #[error("move {0} is blocked")]
    Blocked(usize),
    #[doc(hidden)]
    #[error("it ends before the level is won")]
    Unfinished,
}

/// Moves that have been replayed on a board and won it. It displays as LURD.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution {
    moves: Vec<Move>,
}

impl Solution {
    /// The only way to make a solution, so that none is ever reported unchecked.
    pub(crate) fn replay(
        board: &Board,
        steps: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, ReplayError> {
        check_game(board)?;
        let mut board = board.clone();
        let steps = steps.into_iter();
        let mut moves = Vec::with_capacity(steps.size_hint().0);
        for direction in steps {
            moves.push(board.step(direction).ok_or(ReplayError::Blocked(moves.len() + 1))?);
        }
        if is_won(&board, &moves) { Ok(Self { moves }) } else { Err(ReplayError::Unfinished) }
    }

    /// Replays LURD text, which may be run-length encoded, ignoring case and white space.
    pub(crate) fn from_lurd(board: &Board, text: &str) -> Result<Self, ReplayError> {
        Self::replay(board, directions_in(text)?)
    }

    /// Every step, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many of the steps push a box.
    pub fn pushes(&self) -> usize {
        self.moves.iter().filter(|step| step.pushes).count()
    }

    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    /// Moves and pushes, by which solutions are usually ranked.
    pub(crate) fn cost(&self) -> (usize, usize) {
        (self.len(), self.pushes())
    }

    pub(crate) fn count(&self, measure: Measure) -> usize {
        measure.count(&self.moves)
    }

    /// A sort key: the count by `measure`, and then the count by the other measure.
    pub(crate) fn cost_by(&self, measure: Measure) -> (usize, usize) {
        match measure {
            Measure::Moves => self.cost(),
            Measure::Pushes => (self.pushes(), self.len()),
        }
    }

    pub(crate) fn directions(&self) -> impl Iterator<Item = Direction> {
        self.moves.iter().map(|step| step.direction)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| step.fmt(f))
    }
}

/// Moves mean something else in another game.
pub fn check_game(board: &Board) -> Result<(), ReplayError> {
    let refuse = |game: OtherGame| Err(ReplayError::Unreadable(format!("it is for {game}")));
    board.other_game.map_or(Ok(()), refuse)
}

/// Whether `moves`, which led to `board`, have won. A win needs a push, so a level that starts with
/// every box on a target is played until they are all on targets again.
pub fn is_won(board: &Board, moves: &[Move]) -> bool {
    board.is_solved() && moves.iter().any(|made| made.pushes)
}

/// The steps that LURD text spells.
pub fn directions_in(text: &str) -> Result<Vec<Direction>, ReplayError> {
    Ok(run_length::expand(&checked(text)?).filter_map(Direction::from_letter).collect())
}

/// Whether the moves win by Sokoban's rules, whatever game the board is of. A repeated group that only walks in a circle is
/// played once, so a huge count costs no time.
pub fn solves(board: &Board, lurd: &str) -> bool {
    let mut board = board.clone();
    checked(lurd).is_ok_and(|text| play_group(&mut board, &mut text.chars()) == Some(true))
        && board.is_solved()
}

/// Plays up to the end of a group, and says whether any box was pushed. `None` if it is blocked.
fn play_group(board: &mut Board, signs: &mut std::str::Chars<'_>) -> Option<bool> {
    let mut has_pushed = false;
    while let (count, Some(sign @ ('(' | 'A'..='z'))) = run_length::next_run(signs) {
        let start = signs.clone();
        for _ in 0..count.unwrap_or(1) {
            let player = board.player();
            *signs = start.clone();
            let pushes = match Direction::from_letter(sign) {
                Some(direction) => board.step(direction)?.pushes,
                None => play_group(board, signs)?,
            };
            has_pushed |= pushes;
            if !pushes && board.player() == player {
                break;
            }
        }
    }
    Some(has_pushed)
}

/// LURD text without its white space, if it is well formed and within the limit.
fn checked(text: &str) -> Result<String, ReplayError> {
    let text: String = text.split_whitespace().collect();
    let foreign =
        |&sign: &char| Direction::from_letter(sign).is_none() && !run_length::is_notation(sign);
    if let Some(sign) = text.chars().find(foreign) {
        return Err(ReplayError::Unreadable(format!("{sign:?} is not a move")));
    }
    if run_length::expanded_len(&text)
        .map_err(|fault| ReplayError::Unreadable(fault.to_string()))?
        > limits::MOVES
    {
        return Err(ReplayError::Unreadable(format!(
            "it has more than {} moves, the limit",
            limits::MOVES
        )));
    }
    Ok(text)
}
