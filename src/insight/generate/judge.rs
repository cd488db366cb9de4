//! Solving and rating the boards that a chain proposes. No judge reads the clock, so runs repeat.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::change::ChangedBoard;
use super::design::Design;
use super::score::{PuzzleScorer, guessed_signs};
use super::workspace::Workspace;
use super::{Aim, Candidate, Origin, Refusal, Request};
use crate::cancel::Cancel;
use crate::insight::GraphCache;
use crate::insight::difficulty::{self, Rating, Unrated};
use crate::level::{Board, Position, Puzzle, Solution};
use crate::solver::classic::{self, Classic};
use crate::solver::grid::Grid;
use crate::solver::many::{self, Engines, Quest};
use crate::solver::{self, Budget, Clock, Goal, Meter, Outcome, Precedent, Progress};

/// A search back from the targets stops here, after some tens of milliseconds.
const MAX_BACKWARD_WORK: usize = 2_000_000;
const BACKWARD_WORK_IN_A_ROUND: f64 = 90_000.0;
const CLASSIC_WORK_IN_A_ROUND: f64 = 150_000.0;
/// The exact search is limited by memory instead of time, so that runs repeat. The smaller limit is
/// for when no proof is needed.
const MAX_EXACT_MIB: usize = 96;
const BRISK_EXACT_MIB: usize = 4;
const EXACT_BYTES_IN_A_ROUND: f64 = 200_000.0;
const CELLS_IN_A_ROUND: f64 = 4_000.0;
/// On a larger board, solving for one box is faster than listing all its states backwards.
const MAX_CELLS_FOR_ONE_BOX: usize = 400;
/// A new level with more boxes than this is rarely proved in a moment.
const MAX_PROVED_BOXES: usize = 4;
/// The limit on a puzzle's graph during the search, low because thousands have to be rated.
const MAX_RATED_WORDS: usize = 12_000;
const RATED_POSITIONS_IN_A_ROUND: f64 = 2_500.0;
/// The work time for finding a solution of a large level, for shortening it, and for a closer look
/// at the first and the final level.
const FINDING: Duration = Duration::from_millis(15);
const SHORTENING: Duration = Duration::from_millis(4);
const FINISHING: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// One search back from the targets also puts boxes and player where they need the most moves.
    Backward,
    /// The exact search solves the level with its boxes and player where they stand.
    Exact,
    /// The length is that of the best solution found quickly, and need not be the minimum.
    Estimate,
    /// The level is rated if its graph is small enough, and otherwise its difficulty is guessed.
    Rating,
}

pub(super) struct Judge<'a> {
    method: Method,
    request: &'a Request,
    pub workspace: Workspace,
    fixed_boxes: Vec<Position>,
    fixed_player: Option<Position>,
    cancel: &'a Cancel,
}

fn one_thread(time: Duration, goal: Goal, memory_mib: usize) -> Budget {
    Clock::Work.measuring(Budget {
        time,
        goal,
        memory_mib,
        threads: NonZeroUsize::MIN,
        ..Budget::default()
    })
}

impl<'a> Judge<'a> {
    /// Picks the judge that suits the request, and judges the starting board if that is solvable.
    pub fn choose(
        request: &'a Request,
        cancel: &'a Cancel,
    ) -> Result<(Self, Option<Design>), Refusal> {
        let workspace = Workspace::of(&request.origin);
        let (board, is_fixed) = (workspace.original(), |at: &Position| !workspace.contains(*at));
        let (boxes, known) = match &request.origin {
            &Origin::Nothing { boxes, .. } => (boxes, None),
            Origin::Board { solution, .. } => (board.box_count(), solution.clone()),
        };
        let is_wide = workspace.board_cells() > MAX_CELLS_FOR_ONE_BOX;
        let method = match request.aim {
            Aim::Puzzle(_) => Method::Rating,
            Aim::Length if boxes == 1 && is_wide || !workspace.frees_boxes() => Method::Exact,
            Aim::Length
                if !request.needs_proof
                    && board.player().is_none()
                    && (is_wide || boxes > MAX_PROVED_BOXES) =>
            {
                Method::Estimate
            }
            Aim::Length => Method::Backward,
        };
        let (fixed_boxes, fixed_player) =
            (board.boxes().filter(is_fixed).collect(), board.player().filter(is_fixed));
        let board = board.clone();
        let mut judge = Self { method, request, workspace, fixed_boxes, fixed_player, cancel };
        let Ok(puzzle) = Puzzle::new(&board) else { return Ok((judge, None)) };

        let needs_proof = request.needs_proof && request.aim == Aim::Length;
        let mut outcome = judge.exact(
            &board,
            if needs_proof { MAX_EXACT_MIB } else { BRISK_EXACT_MIB },
            &mut 0.0,
        );
        if !outcome.is_proved() && !needs_proof {
            judge.method = if method == Method::Rating { method } else { Method::Estimate };
            let progress = Progress::new(cancel);
            let found = solver::search(
                puzzle,
                known,
                &one_thread(20 * FINISHING, Goal::Any, 512),
                &progress,
            );
            outcome = judge.polished(puzzle, found);
        }
        let first = match outcome {
            _ if cancel.is_cancelled() => None,
            Outcome::Unsolvable => None,
            Outcome::Solvable { .. } | Outcome::Unknown { .. } if needs_proof => {
                return Err(Refusal::TooLarge);
            }
            Outcome::Unknown { .. } => return Err(Refusal::NoSolution),
            outcome => {
                judge.rated(&board, &mut 0.0).ok().or_else(|| judge.design(&board, &outcome, None))
            }
        };
        let moves = first.as_ref().map_or(0, |first| first.moves.min(*request.moves.end()));
        if judge.method == Method::Backward
            && judge.backward(&board, &mut 0.0).map_or(0, |it| it.moves) < moves
        {
            judge.method = Method::Exact;
        }
        let first = first.filter(|first| {
            first.moves > 0 && (method == Method::Rating || first.moves <= *request.moves.end())
        });
        Ok((judge, first))
    }

    pub fn places_pieces(&self) -> bool {
        self.method == Method::Backward
    }

    /// Judges a changed board, or gives `None` if it is of no use. Adds the work done to `rounds`.
    pub fn rate(
        &self,
        changed: ChangedBoard,
        parent: Option<&Design>,
        rounds: &mut f64,
    ) -> Option<Design> {
        if self.places_pieces() {
            return self.backward(&changed.board, rounds);
        }
        *rounds += changed.board.cells().len() as f64 / CELLS_IN_A_ROUND;
        // With the exact method, sealed floor stays until the end, since a change may open it
        // again.
        let board = if self.method == Method::Exact {
            changed.board
        } else {
            self.workspace.without_holes(changed.board)?
        };
        if parent.is_some_and(|it| it.board == board)
            || self.method == Method::Rating && self.workspace.has_slab(&board)
        {
            return None;
        }
        let outcome = match self.method {
            Method::Exact => {
                Some(self.exact(&board, MAX_EXACT_MIB, rounds)).filter(Outcome::is_proved)?
            }
            _ => match self.rated(&board, rounds) {
                Ok(design) => return Some(design),
                Err(Unrated::Unsolvable | Unrated::StartsSolved) => return None,
                Err(Unrated::TooLarge | Unrated::OutOfBudget) => {
                    let precedent = parent.and_then(|it| {
                        Some(Precedent { board: it.board.clone(), solution: it.solution.clone()? })
                    });
                    let rest = precedent.iter().flat_map(|it| it.solution.directions());
                    let known = Solution::replay(
                        &board,
                        changed.pulled.iter().rev().map(|it| it.direction).chain(rest),
                    );
                    self.estimate(Puzzle::new(&board).ok()?, known.ok(), precedent.as_ref(), rounds)
                }
            },
        };
        self.design(&board, &outcome, None)
            .filter(|it| self.method == Method::Rating || it.moves <= *self.request.moves.end())
    }

    fn by_length(&self, board: Board, moves: usize) -> Design {
        let (is_fit, is_enough) =
            (self.request.moves.contains(&moves), moves == *self.request.moves.end());
        Design {
            board,
            moves,
            solution: None,
            is_shortest: true,
            difficulty: None,
            merit: moves as f64,
            is_fit,
            is_enough,
        }
    }

    fn design(&self, board: &Board, outcome: &Outcome, rating: Option<&Rating>) -> Option<Design> {
        let solution = outcome.solution()?;
        let design = Design {
            solution: Some(solution.clone()),
            is_shortest: outcome.is_proved(),
            difficulty: rating.map(Rating::difficulty),
            ..self.by_length(board.clone(), solution.len())
        };
        let Aim::Puzzle(difficulty) = &self.request.aim else { return Some(design) };
        let scorer = PuzzleScorer {
            workspace: &self.workspace,
            difficulty: difficulty.as_ref(),
            moves: &self.request.moves,
        };
        Some(scorer.appraised(
            design,
            solution,
            rating.map_or_else(|| guessed_signs(board, solution), |it| it.signs),
        ))
    }

    fn rated(&self, board: &Board, rounds: &mut f64) -> Result<Design, Unrated> {
        let puzzle = Puzzle::new(board).or(Err(Unrated::Unsolvable))?;
        (self.method == Method::Rating).then_some(()).ok_or(Unrated::TooLarge)?;
        let (budget, mut positions) =
            (one_thread(Duration::MAX, Goal::Moves, MAX_EXACT_MIB), 2 * board.cells().len());
        let rating = difficulty::rate_within(
            puzzle,
            &GraphCache::default(),
            MAX_RATED_WORDS,
            &budget,
            self.cancel,
            &mut positions,
        );
        *rounds += positions as f64 / RATED_POSITIONS_IN_A_ROUND;
        let rating = rating?;
        self.design(board, &Outcome::Optimal(rating.shortest.clone()), Some(&rating))
            .ok_or(Unrated::Unsolvable)
    }

    fn backward(&self, board: &Board, rounds: &mut f64) -> Option<Design> {
        let targets: Vec<Position> = board.targets().collect();
        let quest = Quest {
            targets: &targets,
            is_open: &|at| self.workspace.contains(at),
            fixed_boxes: &self.fixed_boxes,
            fixed_player: self.fixed_player,
            max_moves: *self.request.moves.end(),
            max_work: MAX_BACKWARD_WORK,
        };
        let ((start, work), work_in_a_round) = if targets.len() == 1 && Classic::fits(board) {
            (classic::farthest_start(board, &quest), CLASSIC_WORK_IN_A_ROUND)
        } else {
            (many::farthest_start(&Grid::of_floor(board), &quest), BACKWARD_WORK_IN_A_ROUND)
        };
        *rounds += work as f64 / work_in_a_round;
        let (start, mut placed) = (start?, board.clone());
        board.boxes().for_each(|at| placed.set(at, board.cell(at).with_box(false)));
        start.boxes.into_iter().for_each(|at| placed.set(at, board.cell(at).with_box(true)));
        placed.place_player(start.player);
        Some(self.by_length(placed, start.moves))
    }

    fn exact(&self, board: &Board, memory_mib: usize, rounds: &mut f64) -> Outcome {
        let Ok(puzzle) = Puzzle::new(board) else { return Outcome::Unsolvable };
        let progress = Progress::new(self.cancel);
        let meter = Meter::start(&one_thread(Duration::MAX, Goal::Moves, memory_mib), &progress);
        let outcome = solver::search_by(Engines::Exact, puzzle, &meter);
        *rounds += meter.peak_bytes() as f64 / EXACT_BYTES_IN_A_ROUND;
        outcome
    }

    fn estimate(
        &self,
        puzzle: Puzzle<'_>,
        known: Option<Solution>,
        precedent: Option<&Precedent>,
        rounds: &mut f64,
    ) -> Outcome {
        let progress = Progress::new(self.cancel);
        known.into_iter().for_each(|known| progress.offer(known));
        let mut run = |engines: Engines, time: Duration, goal: Goal| {
            let meter = Meter::start(&one_thread(time, goal, MAX_EXACT_MIB), &progress);
            let outcome = solver::search_with(engines, puzzle, precedent, &meter);
            *rounds += meter.elapsed().as_secs_f64() * 1000.0;
            outcome
        };
        match run(Engines::Quick, FINDING, Goal::Any) {
            Outcome::Solvable { .. } => run(Engines::Shortener, SHORTENING, Goal::Moves),
            outcome => outcome,
        }
    }

    /// Searches longer for a shorter solution or a proof, if `outcome` is only `Solvable`.
    fn polished(&self, puzzle: Puzzle<'_>, outcome: Outcome) -> Outcome {
        let Outcome::Solvable { solution, .. } = outcome else { return outcome };
        solver::search(
            puzzle,
            Some(solution),
            &one_thread(FINISHING, Goal::Moves, MAX_EXACT_MIB),
            &Progress::new(self.cancel),
        )
    }

    /// Makes the final level, with its solution and difficulty. A length that the backward search
    /// found is proved again by the exact search.
    pub fn finish(&self, best: Design) -> Option<Candidate> {
        let board = self.workspace.without_holes(best.board.clone()).unwrap_or(best.board);
        let puzzle = Puzzle::new(&board).ok()?;
        let outcome = match best.solution {
            Some(solution) if best.is_shortest => Outcome::Optimal(solution),
            Some(solution) => self.polished(puzzle, Outcome::Solvable { solution, at_least: 0 }),
            None => Some(self.exact(&board, 8 * MAX_EXACT_MIB, &mut 0.0)).filter(|it| {
                it.is_proved() && it.solution().map(Solution::len) == Some(best.moves)
            })?,
        };
        let budget = one_thread(Duration::MAX, Goal::Moves, 4 * MAX_EXACT_MIB);
        let is_wanted = !self.request.needs_proof;
        let difficulty = best.difficulty.or_else(|| {
            Some(
                is_wanted
                    .then(|| {
                        difficulty::rate(puzzle, &GraphCache::default(), &budget, self.cancel)
                    })?
                    .ok()?
                    .difficulty(),
            )
        });
        let design = self
            .design(&board, &outcome, None)
            .filter(|it| self.request.moves.contains(&it.moves))?;
        let merit = if best.is_shortest { best.merit } else { design.merit };
        Some(Candidate {
            board,
            solution: design.solution?,
            is_shortest: design.is_shortest,
            difficulty,
            merit,
        })
    }
}
