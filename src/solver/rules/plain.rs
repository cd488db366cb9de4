//! What can be seen of a position without a search: dead squares, and pieces that plainly lose it.

use super::bound::{Bound, NEVER, distances};
use super::stage::{Square, Stage};
use crate::level::{Board, Floor, Position, Win};
use crate::solver::grid::Way;
use crate::solver::problem::{Obstacle, ObstacleKind, frozen_boxes};

/// The floor from which no box gets to any target, nor to a hole if it may fall.
pub fn dead_squares(board: &Board) -> Vec<Position> {
    let stage = Stage::new(board);
    let targets: Vec<Square> = board.targets().map(|at| stage.square(at)).collect();
    let steps = distances(&stage, Way::Push, &targets);
    let is_floor = |at: Position| !board.is_wall(at) && board.floor(at) != Floor::Hole;
    board.positions().filter(|&at| is_floor(at) && steps[board.index(at)] == NEVER).collect()
}

/// Why a position cannot be won, if that is plain. `bound.rs` and [`Stage::freezes`] have the arguments.
pub fn obstacle(board: &Board) -> Option<Obstacle> {
    let stage = Stage::new(board);
    let (mut bound, area, frozen) =
        (Bound::new(&stage, Way::Push), board.player_area(), frozen_boxes(board));
    let group = |at: Position| stage.group_on(stage.square(at));
    let is_cut_off = |at: Position| !area[board.index(at)] && !board.is_placed(at);
    let needed_boxes = || board.boxes().filter(|_| board.win() != Win::Targets);
    let needed_targets = || board.targets().filter(|_| board.win() != Win::Boxes);
    let fault = |kind: ObstacleKind, cells: &mut dyn Iterator<Item = Position>| {
        Some(Obstacle { kind, cells: cells.collect() }).filter(|it| !it.cells.is_empty())
    };
    let is_dead = |&at: &Position| bound.nearest(group(at), stage.square(at)) == NEVER;
    let is_frozen_wrongly = |&at: &Position| {
        frozen[board.index(at)] && stage.is_fatal_for_good(stage.square(at), group(at))
    };
    let plainest =
        fault(ObstacleKind::BoxOutOfReach, &mut needed_boxes().filter(|&at| is_cut_off(at)))
            .or_else(|| {
                fault(
                    ObstacleKind::TargetOutOfReach,
                    &mut needed_targets().filter(|&at| is_cut_off(at)),
                )
            })
            .or_else(|| fault(ObstacleKind::BoxOnDeadSquare, &mut needed_boxes().filter(is_dead)))
            .or_else(|| {
                fault(ObstacleKind::FrozenBoxes, &mut board.boxes().filter(is_frozen_wrongly))
            })
            .or_else(|| {
                let unserved = bound.unserved_targets(&stage).map(|it| stage.position(it));
                fault(
                    ObstacleKind::TargetNoBoxGetsTo,
                    &mut unserved.filter(|_| board.win() != Win::Boxes),
                )
            });
    plainest.or_else(|| {
        let is_short = |&group: &usize| bound.of_group(&stage, group, &stage.arrangement).is_none();
        let own = &stage.groups[(0..stage.groups.len()).find(is_short)?];
        let (kind, squares) = match board.win() {
            Win::Boxes => (ObstacleKind::TooFewTargets, &stage.arrangement[own.slots.clone()]),
            _ => (ObstacleKind::TooFewBoxes, &own.targets[..]),
        };
        fault(kind, &mut squares.iter().map(|&it| stage.position(it)))
    })
}
