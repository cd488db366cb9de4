//! What makes one puzzle better than another: difficulty that is not bought with walking.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::design::Design;
use super::workspace::{Layer, Workspace};
use crate::insight::difficulty::{Difficulty, Signs};
use crate::insight::forced::footprint;
use crate::level::{Board, Position, Score, Solution, pushes_along};

/// Limits that published small levels mostly keep to. A puzzle loses points only for exceeding
/// them.
const MOVES_FOR_A_BOX: usize = 30;
const MOVES_FOR_A_PUSH: f64 = 3.9;
const IDLE_FLOOR: f64 = 0.1;
/// Caps the detour that earns merit. Otherwise every level would begin with its boxes on or beside
/// their targets.
const MAX_DETOUR: f64 = 10.0;

pub(super) struct PuzzleScorer<'a> {
    pub workspace: &'a Workspace,
    pub difficulty: Option<&'a RangeInclusive<Difficulty>>,
    pub moves: &'a RangeInclusive<usize>,
}

/// Guesses the signs of a level that is too large to rate, from its best known solution.
pub(super) fn guessed_signs(board: &Board, solution: &Solution) -> Signs {
    let Score { moves, box_changes, .. } = Score::of(solution.moves());
    let nearest =
        |at: Position| board.targets().map(|target| target.distance(at)).min().unwrap_or(0);
    let returns = box_changes.saturating_sub(board.box_count()) as f64;
    let direct_pushes = board.boxes().map(|at| nearest(at).max(2)).sum();
    Signs {
        dead_ends: 1.5 * returns.ln_1p(),
        detour: Signs::detour(moves, direct_pushes),
        traps: 0.0,
    }
}

impl PuzzleScorer<'_> {
    /// Sets a design's merit, which is its worth less its blemishes, and whether it is fit and
    /// enough.
    pub fn appraised(&self, design: Design, solution: &Solution, signs: Signs) -> Design {
        let (board, moves) = (&design.board, solution.len() as f64);
        let beyond = |value: f64, limit: f64| (value - limit).max(0.0);
        let wrong_length = match *self.moves.end() {
            usize::MAX => {
                let least = *self.moves.start() as f64;
                let most = (MOVES_FOR_A_BOX * board.box_count().max(2)) as f64;
                beyond(moves / most.max(least * 1.2), 1.0) + beyond(least / moves, 1.0)
            }
            most => beyond(moves / most as f64, 1.0) + beyond(0.95, moves / most as f64),
        };
        let idle_boxes = self.idle_boxes(board, solution);
        let blemishes = 5.0 * wrong_length
            + 1.2 * beyond(moves / solution.pushes().max(1) as f64, MOVES_FOR_A_PUSH)
            + 8.0 * beyond(self.idle_floor(board, solution), IDLE_FLOOR)
            + 1.5 * idle_boxes as f64;
        let (worth, is_in_range, is_top) = match self.difficulty {
            None => (
                Signs { detour: signs.detour.min(MAX_DETOUR), ..signs }.points()
                    + 0.5 * signs.traps.ln_1p(),
                true,
                false,
            ),
            Some(range) => {
                let top = range.end().points();
                let worth = if design.difficulty.is_some() {
                    top - (top - signs.points()).abs()
                } else {
                    0.0
                };
                (
                    worth,
                    design.difficulty.is_some_and(|it| range.contains(&it)),
                    design.difficulty == Some(*range.end()),
                )
            }
        };
        let is_fit = design.is_fit && is_in_range && idle_boxes == 0;
        Design {
            merit: worth - blemishes,
            is_fit,
            is_enough: is_fit && is_top && blemishes == 0.0,
            ..design
        }
    }

    fn idle_boxes(&self, board: &Board, solution: &Solution) -> usize {
        let pushes = pushes_along(board.player().unwrap_or_default(), solution.moves());
        let pushed: HashSet<Position> = pushes.map(|(_, push)| push.from).collect();
        board.boxes().filter(|&at| !pushed.contains(&at) && !self.workspace.fixes_box(at)).count()
    }

    /// The share of the floor that nothing enters, and that could be wall.
    fn idle_floor(&self, board: &Board, solution: &Solution) -> f64 {
        let (area, is_used) = (board.player_area(), footprint(board, solution));
        let is_idle = |&&at: &&Position| {
            area[board.index(at)] && board.is_bare(at) && !is_used[board.index(at)]
        };
        let idle = if self.workspace.keeps(Layer::Walls) {
            0
        } else {
            self.workspace.cells.iter().filter(is_idle).count()
        };
        idle as f64 / area.iter().filter(|&&is_floor| is_floor).count() as f64
    }
}
