//! How long a design's shortest solution can be made. No judge reads the clock, so runs repeat.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::workspace::Workspace;
use super::{Candidate, Origin, Refusal, Request};
use crate::cancel::Cancel;
use crate::level::{Board, Position, Puzzle, Solution};
use crate::solver::classic::{self, Classic};
use crate::solver::grid::Grid;
use crate::solver::many::{self, Engines, Quest};
use crate::solver::{self, Budget, Meter, Outcome, Progress};

/// A search back from the targets stops here, after some tens of milliseconds.
const MOST_BACKWARD_WORK: usize = 2_000_000;
const BACKWARD_WORK_IN_A_ROUND: f64 = 90_000.0;
const CLASSIC_WORK_IN_A_ROUND: f64 = 150_000.0;

/// The solver is held to this much memory instead of to a time.
const MOST_SOLVER_MIB: usize = 96;
const SOLVER_BYTES_IN_A_ROUND: f64 = 200_000.0;
const SOLVER_CELLS_IN_A_ROUND: f64 = 4_000.0;

/// Beyond this, one box has too many states to list, and is solved faster than they are.
const MOST_CELLS_FOR_ONE_BOX: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// One search back from the targets also puts boxes and player where they need the most moves.
    Backward,
    /// The solver is asked about the pieces where they stand.
    Solver,
}

pub(super) struct Judge<'a> {
    method: Method,
    pub workspace: Workspace,
    fixed_boxes: Vec<Position>,
    fixed_player: Option<Position>,
    most_moves: usize,
    cancel: &'a Cancel,
}

impl<'a> Judge<'a> {
    /// The judge that suits the request, and its view of the board to start from, if that is solvable.
    pub fn choose(
        request: &Request,
        cancel: &'a Cancel,
    ) -> Result<(Self, Option<Candidate>), Refusal> {
        let most_moves = *request.moves.end();
        let (boxes, board) = match &request.origin {
            &Origin::Nothing { boxes, .. } => (boxes, None),
            Origin::Board { board, .. } => (board.box_count(), Some(board)),
        };
        let workspace = Workspace::of(&request.origin);
        let is_fixed = |at: &Position| !workspace.contains(*at);
        let cells = workspace.board_cells();
        let mut judge = Self {
            method: if boxes == 1 && cells > MOST_CELLS_FOR_ONE_BOX {
                Method::Solver
            } else {
                Method::Backward
            },
            fixed_boxes: board.iter().flat_map(|board| board.boxes()).filter(is_fixed).collect(),
            fixed_player: board.and_then(Board::player).filter(is_fixed),
            workspace,
            most_moves,
            cancel,
        };
        let Some(board) = board else { return Ok((judge, None)) };
        let moves = match solve(board, MOST_SOLVER_MIB, cancel).0 {
            Outcome::Optimal(solution) => solution.len(),
            Outcome::Unsolvable => return Ok((judge, None)),
            _ if cancel.is_cancelled() => return Ok((judge, None)),
            Outcome::Solvable { .. } | Outcome::Unknown { .. } => return Err(Refusal::TooLarge),
        };
        if judge.backward(board).0.map_or(0, |found| found.moves) < moves.min(most_moves) {
            judge.method = Method::Solver;
        }
        Ok((judge, (moves <= most_moves).then(|| Candidate { board: board.clone(), moves })))
    }

    pub fn places_pieces(&self) -> bool {
        self.method == Method::Backward
    }

    /// The best that can be made of `board`, and the rounds of work that it took to find out.
    pub fn rate(&self, board: Board) -> (Option<Candidate>, f64) {
        if self.places_pieces() {
            return self.backward(&board);
        }
        let (outcome, bytes) = solve(&board, MOST_SOLVER_MIB, self.cancel);
        let rounds = bytes as f64 / SOLVER_BYTES_IN_A_ROUND
            + board.cells().len() as f64 / SOLVER_CELLS_IN_A_ROUND;
        match outcome {
            Outcome::Optimal(solution) if solution.len() <= self.most_moves => {
                (Some(Candidate { board, moves: solution.len() }), rounds)
            }
            _ => (None, rounds),
        }
    }

    pub fn backward(&self, board: &Board) -> (Option<Candidate>, f64) {
        let targets: Vec<Position> = board.targets().collect();
        let quest = Quest {
            targets: &targets,
            is_open: &|at| self.workspace.contains(at),
            fixed_boxes: &self.fixed_boxes,
            fixed_player: self.fixed_player,
            most_moves: self.most_moves,
            most_work: MOST_BACKWARD_WORK,
        };
        let (start, rounds) = if targets.len() == 1 && Classic::fits(board) {
            let (start, work) = classic::farthest_start(board, &quest);
            (start, work as f64 / CLASSIC_WORK_IN_A_ROUND)
        } else {
            let (start, work) = many::farthest_start(&Grid::of_floor(board), &quest);
            (start, work as f64 / BACKWARD_WORK_IN_A_ROUND)
        };
        let candidate = start.map(|start| {
            let mut placed = board.clone();
            board.boxes().for_each(|at| placed.set(at, board.cell(at).with_box(false)));
            start.boxes.into_iter().for_each(|at| placed.set(at, board.cell(at).with_box(true)));
            placed.place_player(start.player);
            Candidate { board: placed, moves: start.moves }
        });
        (candidate, rounds)
    }
}

/// The solver's verdict, the same in every run, and the memory that it took.
fn solve(board: &Board, memory_mib: usize, cancel: &Cancel) -> (Outcome, usize) {
    let Ok(puzzle) = Puzzle::new(board) else { return (Outcome::Unsolvable, 0) };
    let budget =
        Budget { time: Duration::MAX, memory_mib, threads: NonZeroUsize::MIN, ..Budget::default() };
    let progress = Progress::new(cancel);
    let meter = Meter::start(&budget, &progress);
    (solver::search_by(Engines::Exact, puzzle, &meter), meter.peak_bytes())
}

pub(super) fn shortest_solution(board: &Board) -> Option<Solution> {
    match solve(board, 8 * MOST_SOLVER_MIB, &Cancel::default()).0 {
        Outcome::Optimal(solution) => Some(solution),
        _ => None,
    }
}
