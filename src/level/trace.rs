//! Stored moves played on a board as far as they go.

use std::fmt;

use super::solution::{ReplayError, check_game, directions_in};
use super::{Board, Direction, Move, Position, Solution, run_length};

/// Marks the position at which a snapshot was taken, if that is not its end.
const CURRENT: char = '*';

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Solved,
    Unfinished,
    /// The next move of the text is not possible on this board.
    Blocked,
    /// A game of pulls from the solved board that does not lead back to the start.
    Backwards,
    Unreadable(ReplayError),
}

/// The moves that could be played, and how the playing ended. It displays as LURD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    pub moves: Vec<Move>,
    /// How many moves come before the marked position; all of them if there is no mark.
    pub current: usize,
    pub ending: Ending,
}

impl Trace {
    /// Plays `directions` until one is blocked or, as in play, a push wins.
    fn of(board: &Board, directions: impl IntoIterator<Item = Direction>) -> Self {
        let (mut board, mut moves, mut ending) = (board.clone(), Vec::new(), Ending::Unfinished);
        let mut amiss = board.count_amiss();
        for direction in directions {
            let Some(made) = board.step_counting(direction, &mut amiss) else {
                ending = Ending::Blocked;
                break;
            };
            moves.push(made);
            if made.pushes && amiss == 0 {
                ending = Ending::Solved;
                break;
            }
        }
        Self { current: moves.len(), moves, ending }
    }

    /// The solution that a game of pulls amounts to, if it does.
    fn of_pulls(board: &Board, text: &str) -> Option<Self> {
        // Capitals pull. A jump is read as steps, since only where it ends matters.
        let text = text.replace(['[', ']', '<', '>', CURRENT], "");
        let steps = directions_in(&text).ok()?;
        let letters = run_length::expand(&text).filter(char::is_ascii_alphabetic);
        let (last_pull, _) =
            letters.enumerate().filter(|(_, it)| it.is_ascii_uppercase()).last()?;
        let steps = steps.get(..=last_pull)?;
        let end = steps.iter().fold(board.player()?, |at, &step| at.neighbour(step));
        let back = steps.iter().rev().map(|step| step.opposite());
        Some(Self::of(board, board.walk_to(end)?.into_iter().chain(back))).filter(Self::is_solved)
    }

    /// Plays LURD text. If it begins with a jump, `[rr]` or in older files `<rr>`, it is a game
    /// that was played backwards.
    pub fn of_lurd(board: &Board, text: &str) -> Self {
        let unplayed = |ending: Ending| Self { moves: Vec::new(), current: 0, ending };
        if let Err(error) = check_game(board) {
            return unplayed(Ending::Unreadable(error));
        } else if text.trim_start().starts_with(['[', '<']) {
            let compact: String = text.split_whitespace().collect();
            return Self::of_pulls(board, &compact).unwrap_or(unplayed(Ending::Backwards));
        }
        let (before, after) = text.split_once(CURRENT).unwrap_or((text, ""));
        let mut trace = match directions_in(&[before, after].concat()) {
            Ok(directions) => Self::of(board, directions),
            Err(error) => return unplayed(Ending::Unreadable(error)),
        };
        if !after.is_empty() {
            trace.current = directions_in(before).map_or(0, |it| it.len()).min(trace.current);
        }
        trace
    }

    pub fn is_solved(&self) -> bool {
        self.ending == Ending::Solved
    }

    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        self.moves.iter().map(|made| made.direction)
    }

    /// The moves as a solution of `board`, which they were played on. `None` if they did not win.
    pub fn solution(&self, board: &Board) -> Option<Solution> {
        self.is_solved().then(|| Solution::replay(board, self.directions()).ok()).flatten()
    }
}

impl From<&Solution> for Trace {
    fn from(solution: &Solution) -> Self {
        Self { moves: solution.moves().to_vec(), current: solution.len(), ending: Ending::Solved }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|made| made.fmt(f))
    }
}

/// A push, by the cell that the box is on before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PushAt {
    pub from: Position,
    pub direction: Direction,
}

impl fmt::Display for PushAt {
    /// Such as "left from row 2, column 3".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {}", self.direction.word(), self.from)
    }
}

impl PushAt {
    pub fn to(self) -> Position {
        self.from.neighbour(self.direction)
    }

    /// The cell that the player stands on to make it.
    pub fn behind(self) -> Position {
        self.from.neighbour(self.direction.opposite())
    }
}

/// The pushes among `moves`, each with the number of moves before it.
pub fn pushes_along(mut player: Position, moves: &[Move]) -> impl Iterator<Item = (usize, PushAt)> {
    moves.iter().enumerate().filter_map(move |(done, made)| {
        player = made.end(player);
        made.pushes.then_some((done, PushAt { from: player, direction: made.direction }))
    })
}
