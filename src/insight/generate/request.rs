//! What the generator is asked for.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::insight::difficulty::Difficulty;
use crate::insight::is_closed;
use crate::level::{Board, Draft, Puzzle, Region, Solution};

/// What to start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StartingPoint {
    Nothing {
        rows: usize,
        columns: usize,
        boxes: usize,
    },
    /// Only `region` of the board changes, and never a wall that encloses the level.
    Board {
        board: Board,
        region: Region,
        keep: Keep,
        /// The best that is known, and the author's own.
        solution: Option<Solution>,
        intended: Option<Solution>,
    },
}

/// What stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keep {
    pub walls: bool,
    pub targets: bool,
    pub boxes: bool,
    /// Ice, holes, arrows, plates and doors stay where they are. Else they move, but none is added or taken away.
    pub floors: bool,
    /// Keeps the symmetry of the walls, and as much of it as the targets and the boxes share.
    pub symmetry: bool,
    /// Keeps the pushes of the intended solution possible, and so the boxes and the targets too.
    pub solution: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A level whose shortest solution is as long as possible.
    Length,
    /// A tidy level that is hard for its length, and as near the top of this range as it can be.
    Puzzle(Option<RangeInclusive<Difficulty>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Time(Duration),
    /// A number of rounds, each about a millisecond of work. The same rounds and seed give the same
    /// level.
    Rounds(u64),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub starting_point: StartingPoint,
    pub aim: Aim,
    /// The allowed length of the solution. The search heads for the upper end of the range.
    pub moves: RangeInclusive<usize>,
    /// Whether the length has to be the proved minimum. `Aim::Puzzle` never requires that.
    pub needs_proof: bool,
    /// Whether a variation has to beat its original by the aim: in length, or in difficulty.
    pub must_beat_original: bool,
    /// Time beyond the effort, for shortening the solution of a result that is not proved.
    pub overtime: Duration,
    pub threads: usize,
    pub memory_mib: usize,
    /// Forbids a box or the player to start on a target, which grid notation has no sign for.
    pub keeps_targets_clear: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the board has no room for so many boxes, and for a move that pushes one")]
    NoRoom,
    #[error("the level is {}", .0.words())]
    Draft(Draft),
    #[error("the level is too large for its fewest moves to be proved over and over")]
    TooLarge,
    #[error("the level could not be solved and rated, so there is nothing to start from")]
    NoSolution,
    #[error("the level has no stored solution that replays")]
    NothingIntended,
}

impl StartingPoint {
    /// Nothing but the size of `board` inside any outer wall, and its number of boxes.
    pub fn nothing_like(board: &Board) -> Self {
        let area = board.player_area();
        let inside = Region::around(board.positions().filter(|&at| area[board.index(at)]));
        let room = inside.filter(|_| is_closed(board)).unwrap_or(board.region());
        Self::Nothing {
            rows: room.rows(),
            columns: room.columns(),
            boxes: board.box_count().max(1),
        }
    }

    /// Refuses a draft, or a size that has no room for the boxes. It takes no search.
    pub fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Board { board, keep, intended, .. } => {
                Puzzle::new(board).map_err(Refusal::Draft)?;
                if keep.solution && intended.is_none() {
                    Err(Refusal::NothingIntended)
                } else {
                    Ok(())
                }
            }
            &Self::Nothing { rows, columns, boxes } => {
                let fits = rows.max(columns) >= 3
                    && (1..=(rows * columns).saturating_sub(2)).contains(&boxes);
                if fits { Ok(()) } else { Err(Refusal::NoRoom) }
            }
        }
    }
}
