//! Why a level has no solution.

use std::fmt;

use super::box_range;
use crate::cancel::Cancel;
use crate::level::{Move, Position, Puzzle, Rewalk};
use crate::solver::problem::{Obstacle, ObstacleKind, Problem};
use crate::solver::{many, rules};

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
    has_colours: bool,
    /// With several boxes and no plain obstacle, what [`Reason::with_evidence`] has found.
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// These boxes cannot all be placed even with the others gone, but for any that can never move.
    StuckGroup { boxes: Vec<Position>, has_fixtures: bool },
    /// These moves leave so many of all the boxes on targets, and no better ones were found.
    NearestMiss { moves: Vec<Move>, placed: usize, boxes: usize },
}

impl Reason {
    /// Works out the reason. The level must already have been proved unsolvable.
    pub fn of(puzzle: Puzzle<'_>) -> Self {
        let box_range = if puzzle.box_count() == 1 { box_range(puzzle) } else { Vec::new() };
        Self {
            obstacle: match puzzle.classic() {
                Some(classic) => Problem::new(classic).err(),
                None => rules::obstacle(puzzle.board()),
            },
            has_colours: puzzle.board().has_colours(),
            box_range,
            starts_solved: puzzle.board().is_solved(),
            evidence: None,
        }
    }

    /// Like [`Self::of`], but where a classic level took a search, it spends up to some seconds on something to show.
    pub fn with_evidence(puzzle: Puzzle<'_>, cancel: &Cancel) -> Self {
        let problem = (puzzle.classic().and_then(|classic| Problem::new(classic).ok()))
            .filter(|_| puzzle.box_count() > 1 && !puzzle.board().is_solved());
        Self {
            evidence: problem.and_then(|problem| evidence(&problem, cancel)),
            ..Self::of(puzzle)
        }
    }

    pub fn nearest_miss(&self) -> Option<&[Move]> {
        if let Some(Evidence::NearestMiss { moves, .. }) = &self.evidence
            && !moves.is_empty()
        {
            Some(moves)
        } else {
            None
        }
    }

    pub fn cells_at_fault(&self) -> &[Position] {
        match (&self.obstacle, &self.evidence) {
            (Some(obstacle), _) => &obstacle.cells,
            (_, Some(Evidence::StuckGroup { boxes, .. })) => boxes,
            _ => &[],
        }
    }

    /// The sentence for someone who sees the cells marked on the board.
    pub fn with_cells_marked(&self) -> String {
        self.sentence("marked ", "")
    }

    fn sentence(&self, marked: &str, place: &str) -> String {
        if self.starts_solved {
            return "It starts solved, and so is won only after a push. No push leads back to a solved board.".to_owned();
        }
        let Some(obstacle) = &self.obstacle else {
            return match &self.evidence {
                Some(Evidence::StuckGroup { boxes, has_fixtures }) => {
                    let others = if *has_fixtures { "the other loose boxes" } else { "the others" };
                    let fault = match boxes.len() {
                        1 => format!("{marked}box{place} cannot"),
                        2 => format!("2 {marked}boxes{place} cannot both"),
                        count => format!("{count} {marked}boxes{place} cannot all"),
                    };
                    format!("The {fault} be placed, even with {others} gone.")
                }
                Some(Evidence::NearestMiss { placed, boxes, .. }) => {
                    format!("The nearest miss found has {placed} of {boxes} placed.")
                }
                None => {
                    "Every position that can be reached was tried, and none is solved.".to_owned()
                }
            };
        };
        use ObstacleKind::{TargetNoBoxGetsTo, TargetOutOfReach, TooFewBoxes};
        let are_targets =
            matches!(obstacle.kind, TargetOutOfReach | TargetNoBoxGetsTo | TooFewBoxes);
        let (noun, it, is) = match (are_targets, obstacle.cells.len()) {
            (true, 1) => ("target", "it", "is"),
            (true, _) => ("targets", "them", "are"),
            (false, 1) => ("box", "it", "is"),
            (false, _) => ("boxes", "them", "are"),
        };
        let pieces = format!("{marked}{noun}{place}");
        let own = match (self.has_colours, obstacle.cells.len()) {
            (false, _) => "",
            (true, 1) => " of its colour",
            (true, _) => " of their colour",
        };
        match obstacle.kind {
            ObstacleKind::BoxOutOfReach | ObstacleKind::TargetOutOfReach => {
                format!("The player cannot reach the {pieces}.")
            }
            ObstacleKind::BoxOnDeadSquare if obstacle.cells.len() == 1 => {
                format!(
                    "The {pieces} is on a dead square: it cannot be pushed to a free target{own}."
                )
            }
            ObstacleKind::BoxOnDeadSquare => {
                format!(
                    "The {pieces} are on dead squares: they cannot be pushed to a free target{own}."
                )
            }
            ObstacleKind::FrozenBoxes => {
                format!(
                    "The {pieces} {is} frozen: walls and boxes that cannot move hold {it} fast."
                )
            }
            ObstacleKind::TargetNoBoxGetsTo => {
                format!("No box{own} can be pushed to the {pieces}.")
            }
            ObstacleKind::TooFewBoxes => format!("Too few boxes{own} can get to the {pieces}."),
            ObstacleKind::TooFewTargets => format!("The {pieces} can get to too few targets{own}."),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence("", &format!(" at {}", places(self.cells_at_fault()))))
    }
}

fn evidence(problem: &Problem<'_>, cancel: &Cancel) -> Option<Evidence> {
    let board = problem.board;
    if let Some(group) = many::stuck_group_of(problem, cancel) {
        let area = board.player_area();
        let has_fixtures =
            board.boxes().filter(|&at| area[board.index(at)]).count() > problem.boxes.len();
        let boxes = group.into_iter().map(|square| problem.grid.position(square)).collect();
        return Some(Evidence::StuckGroup { boxes, has_fixtures });
    }
    let mut miss = Rewalk::on(board);
    many::nearest_miss_of(problem, cancel)
        .into_iter()
        .try_for_each(|push| miss.push(problem.push_at(push)?))?;
    let placed = miss.board.boxes().filter(|&at| board.is_target(at)).count();
    Some(Evidence::NearestMiss { moves: miss.moves, placed, boxes: board.box_count() })
}

/// "row 1, column 2 and row 3, column 4", cut short when there are many.
pub(super) fn places(cells: &[Position]) -> String {
    let named: Vec<String> = cells.iter().take(MAX_NAMED).map(Position::to_string).collect();
    match cells.len() - named.len() {
        0 => named.join(" and "),
        more => format!("{} and {more} more", named.join(" and ")),
    }
}
