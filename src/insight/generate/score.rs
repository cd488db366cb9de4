//! What makes one design better than another: its length, or difficulty that is not bought with walking.

use std::collections::HashSet;

use super::design::Design;
use super::rooms::{idle_cells, in_rooms};
use super::workspace::Workspace;
use super::{Aim, Request};
use crate::insight::difficulty::{Difficulty, Signs};
use crate::insight::forced::footprint;
use crate::level::{Board, Floor, Position, Score, Solution, pushes_along};

/// Limits that published small levels mostly keep to. A puzzle loses points only for exceeding
/// them.
const MOVES_FOR_A_BOX: usize = 30;
const MOVES_FOR_A_PUSH: f64 = 3.9;
const IDLE_FLOOR: f64 = 0.1;
/// A variation may always be this many times as long as its original.
const GROWTH: usize = 2;
/// A large one may have this many times its original's moves for a push.
const LEEWAY: f64 = 1.25;
/// Two searches of one large level can differ by this share, so a smaller gain in length is none.
const NOISE: f64 = 0.03;

pub(super) struct Scorer<'a> {
    request: &'a Request,
    /// What a puzzle is allowed without losing points. An original that exceeds a limit raises it.
    max_moves: usize,
    moves_for_a_push: f64,
    idle_floor: f64,
    room_cells: usize,
    idle_boxes: usize,
    /// The length and the difficulty that have to be beaten.
    moves_to_beat: usize,
    difficulty_to_beat: Option<Difficulty>,
}

/// Guesses the signs of a level that is not rated, from its best known solution. They are on the low
/// side, so that a design that can be rated is preferred.
pub(super) fn guessed_signs(board: &Board, solution: &Solution) -> Signs {
    let Score { moves, pushes, box_changes, .. } = Score::of(solution.moves());
    let returns = box_changes.saturating_sub(board.box_count()) as f64;
    Signs { effort: 0.5 * (pushes as f64).ln_1p() + returns.ln_1p(), traps: 0.0, moves }
}

/// Guesses the signs of a variation from those of its parent, by how their solutions differ.
pub(super) fn inherited_signs(signs: Signs, parents: &Solution, own: &Solution) -> Signs {
    let [before, now] = [parents, own].map(|it| Score::of(it.moves()));
    let ratio = |count: fn(Score) -> usize| count(now).max(1) as f64 / count(before).max(1) as f64;
    let moves = (signs.moves as f64 * ratio(|it| it.moves)).round() as usize;
    Signs { moves, traps: (1.0 + signs.traps) * ratio(|it| it.pushes) - 1.0, ..signs }
}

impl<'a> Scorer<'a> {
    pub fn new(request: &'a Request, boxes: usize) -> Self {
        Self {
            request,
            max_moves: MOVES_FOR_A_BOX * boxes.max(2),
            moves_for_a_push: MOVES_FOR_A_PUSH,
            idle_floor: IDLE_FLOOR,
            room_cells: 0,
            idle_boxes: 0,
            moves_to_beat: 0,
            difficulty_to_beat: None,
        }
    }

    /// From now on designs are variations of this one.
    pub fn measure_against(&mut self, original: &Design, workspace: &Workspace) {
        self.max_moves = self.max_moves.max(GROWTH * original.moves);
        if let Some(solution) = original.solution.as_ref().filter(|_| original.is_large) {
            self.moves_for_a_push = self.moves_for_a_push.max(LEEWAY * moves_for_a_push(solution));
            let idle = idle_cells(&original.board, solution, workspace);
            self.idle_floor += share_of_floor(&original.board, &idle);
            self.room_cells = in_rooms(&original.board, &idle).len();
            self.idle_boxes = idle_boxes(&original.board, solution, workspace);
        }
        if self.request.must_beat_original {
            let noise = if original.is_shortest { 0.0 } else { NOISE };
            self.moves_to_beat = (original.moves as f64 * (1.0 + noise)) as usize;
            self.difficulty_to_beat = original.difficulty;
        }
    }

    /// Sets a design's merit, and whether it is fit and enough.
    pub fn appraised(&self, design: Design, workspace: &Workspace) -> Design {
        let (Request { aim, moves: lengths, .. }, moves) = (self.request, design.moves);
        let (Aim::Puzzle(range), Some(solution), Some(signs)) =
            (aim, &design.solution, design.signs)
        else {
            let is_fit = lengths.contains(&moves) && moves > self.moves_to_beat;
            return Design {
                merit: moves as f64,
                is_fit,
                is_enough: moves == *lengths.end(),
                ..design
            };
        };
        let idle_boxes =
            idle_boxes(&design.board, solution, workspace).saturating_sub(self.idle_boxes);
        let idle = idle_cells(&design.board, solution, workspace);
        let room_cells = in_rooms(&design.board, &idle).len().saturating_sub(self.room_cells);
        let blemishes = 5.0 * self.wrong_length(moves as f64)
            + 1.2 * beyond(moves_for_a_push(solution), self.moves_for_a_push)
            + 8.0 * beyond(share_of_floor(&design.board, &idle), self.idle_floor)
            + 8.0 * room_cells as f64 / workspace.cells.len().max(1) as f64
            + 1.5 * idle_boxes as f64
            + 1.5 * share_of_idle_floors(&design.board, solution);
        let worth = match range.as_ref().map(|range| range.end().points()) {
            None => signs.open_points() + 0.5 * signs.traps.ln_1p(),
            Some(top) => top - (top - signs.points()).abs(),
        };
        let is_fit = lengths.contains(&moves)
            && idle_boxes == 0
            && range.as_ref().is_none_or(|range| range.contains(&signs.difficulty()))
            && Some(signs.difficulty()) > self.difficulty_to_beat;
        let is_top = range.as_ref().is_some_and(|range| design.difficulty == Some(*range.end()));
        Design {
            merit: worth - blemishes,
            is_fit,
            is_enough: is_fit && is_top && blemishes == 0.0,
            ..design
        }
    }

    fn wrong_length(&self, moves: f64) -> f64 {
        let (least, most) = (*self.request.moves.start() as f64, *self.request.moves.end());
        if most == usize::MAX {
            beyond(moves / (self.max_moves as f64).max(least * 1.2), 1.0)
                + beyond(least / moves, 1.0)
        } else {
            beyond(moves / most as f64, 1.0) + beyond(0.95, moves / most as f64)
        }
    }
}

fn beyond(value: f64, limit: f64) -> f64 {
    (value - limit).max(0.0)
}

fn moves_for_a_push(solution: &Solution) -> f64 {
    solution.len() as f64 / solution.pushes().max(1) as f64
}

fn idle_boxes(board: &Board, solution: &Solution, workspace: &Workspace) -> usize {
    let pushes = pushes_along(board.player().unwrap_or_default(), solution.moves());
    let pushed: HashSet<Position> = pushes.map(|(_, push)| push.from).collect();
    let idle = board.boxes().filter(|&at| !pushed.contains(&at) && !workspace.fixes_box(at));
    idle.count().saturating_sub(board.box_count().saturating_sub(board.target_count()))
}

/// The share of the special floors that the solution never comes to.
fn share_of_idle_floors(board: &Board, solution: &Solution) -> f64 {
    let floors = || board.extras().filter(|(_, extra)| extra.floor != Floor::Plain);
    let is_used = if board.is_classic() { Vec::new() } else { footprint(board, solution) };
    floors().filter(|&(at, _)| !is_used[board.index(at)]).count() as f64
        / floors().count().max(1) as f64
}

fn share_of_floor(board: &Board, cells: &[Position]) -> f64 {
    cells.len() as f64 / board.player_area().iter().filter(|&&is_floor| is_floor).count() as f64
}
