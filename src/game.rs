//! A level being played, for a game that is built on this library.

use crate::level::{Board, Direction, Draft, Move, Puzzle, ReplayError, directions_in, is_won};
use crate::solver::{self, Budget};

/// A board, the moves that have been made on it, and undo.
///
/// ```
/// use boxwright::{Budget, Direction, Game};
///
/// let mut game = Game::new("@$.-".parse()?)?;
/// game.replay("RR")?;
/// assert!(game.is_plainly_lost());
/// game.restart();
/// assert_eq!(game.hint(&Budget::default()), Some(Direction::Right));
/// game.step(Direction::Right);
/// assert!(game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    moves: Vec<Move>,
}

impl Game {
    /// Starts from any position.
    ///
    /// # Errors
    /// A draft cannot be played: the error says what it lacks.
    pub fn new(board: Board) -> Result<Self, Draft> {
        Puzzle::new(&board)?;
        Ok(Self { board, moves: Vec::new() })
    }

    /// The position now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves that led to it. Each displays as its LURD letter.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Steps the player, pushing a box that is in the way. `None` if the step is blocked.
    pub fn step(&mut self, direction: Direction) -> Option<Move> {
        self.board.step(direction).inspect(|&made| self.moves.push(made))
    }

    /// Takes back the last move, with all of its slide or fall, and returns it, or `None` if no move has been made.
    pub fn undo(&mut self) -> Option<Move> {
        self.moves.pop().inspect(|&made| self.board.take_back(made))
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        while self.undo().is_some() {}
    }

    /// Makes the moves of LURD text from here. It may be run-length encoded, and case and white
    /// space are ignored.
    ///
    /// # Errors
    /// When the text is not moves, or one of them is blocked. The game is then as it was.
    pub fn replay(&mut self, lurd: &str) -> Result<(), ReplayError> {
        let mut game = self.clone();
        for (done, direction) in directions_in(lurd)?.into_iter().enumerate() {
            game.step(direction).ok_or(ReplayError::Blocked(done + 1))?;
        }
        *self = game;
        Ok(())
    }

    /// Whether the boxes stand as the board's [`Win`](crate::Win) asks. A level that starts so is won
    /// when they do after a push.
    pub fn is_won(&self) -> bool {
        is_won(&self.board, &self.moves)
    }

    /// Whether a box that the win needs is frozen off target, or could not get to one even by itself.
    /// This takes no search. `true` is always right, but a position can be lost in deeper ways.
    pub fn is_plainly_lost(&self) -> bool {
        !solver::lost_pieces(&self.board).is_empty()
    }

    /// The first step of the best solution from here that is found within the budget. `None` if
    /// there is none, none was found in time, or the game is won.
    pub fn hint(&self, budget: &Budget) -> Option<Direction> {
        let outcome =
            (!self.is_won()).then(|| solver::solve(&self.board.clone().into(), budget))?;
        outcome.ok()?.solution()?.directions().next()
    }
}
