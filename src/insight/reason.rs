//! Why a level has no solution.

use std::fmt;

use super::box_range;
use crate::level::{Position, Puzzle};
use crate::solver::problem::{Obstacle, ObstacleKind, Problem};

/// At most this many cells are named in a sentence; the rest are counted.
const MAX_NAMED: usize = 3;

/// Why a level has no solution. It displays as a sentence that names cells by row and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The plain obstacle, or `None` if it took a search of every position to show it.
    pub obstacle: Option<Obstacle>,
    /// With one box, every cell that it can be pushed to, its own included.
    pub box_range: Vec<Position>,
    starts_solved: bool,
}

impl Reason {
    /// Works out the reason. The level must already have been proved unsolvable.
    pub fn of(puzzle: Puzzle<'_>) -> Self {
        let box_range = if puzzle.box_count() == 1 { box_range(puzzle) } else { Vec::new() };
        Self {
            obstacle: Problem::new(puzzle).err(),
            box_range,
            starts_solved: puzzle.board().is_solved(),
        }
    }

    pub fn cells_at_fault(&self) -> &[Position] {
        self.obstacle.as_ref().map_or(&[], |obstacle| &obstacle.cells)
    }

    /// The sentence for someone who sees the cells marked on the board.
    pub fn with_cells_marked(&self) -> String {
        self.sentence("marked ", "")
    }

    fn sentence(&self, marked: &str, place: &str) -> String {
        if self.starts_solved {
            return "It starts solved, and so is won only after a push. No push leads back to every box on a target.".to_owned();
        }
        let Some(obstacle) = &self.obstacle else {
            return "Every position that can be reached was tried, and none is solved.".to_owned();
        };
        let (noun, it, is) = match (obstacle.kind, obstacle.cells.len()) {
            (ObstacleKind::TargetOutOfReach | ObstacleKind::TargetNoBoxGetsTo, 1) => {
                ("target", "it", "is")
            }
            (ObstacleKind::TargetOutOfReach | ObstacleKind::TargetNoBoxGetsTo, _) => {
                ("targets", "them", "are")
            }
            (_, 1) => ("box", "it", "is"),
            _ => ("boxes", "them", "are"),
        };
        let pieces = format!("{marked}{noun}{place}");
        match obstacle.kind {
            ObstacleKind::BoxOutOfReach | ObstacleKind::TargetOutOfReach => {
                format!("The player cannot reach the {pieces}.")
            }
            ObstacleKind::BoxOnDeadSquare if obstacle.cells.len() == 1 => {
                format!("The {pieces} is on a dead square: it cannot be pushed to a free target.")
            }
            ObstacleKind::BoxOnDeadSquare => {
                format!("The {pieces} are on dead squares: they cannot be pushed to a free target.")
            }
            ObstacleKind::FrozenBoxes => {
                format!(
                    "The {pieces} {is} frozen: walls and boxes that cannot move hold {it} fast."
                )
            }
            ObstacleKind::TargetNoBoxGetsTo => format!("No box can be pushed to the {pieces}."),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence("", &format!(" at {}", places(self.cells_at_fault()))))
    }
}

/// "row 1, column 2 and row 3, column 4", cut short when there are many.
pub(super) fn places(cells: &[Position]) -> String {
    let named: Vec<String> = cells.iter().take(MAX_NAMED).map(Position::to_string).collect();
    match cells.len() - named.len() {
        0 => named.join(" and "),
        more => format!("{} and {more} more", named.join(" and ")),
    }
}
