//! The searches that designs are judged by. Each is limited by work and not by time, so runs repeat.

use std::time::Duration;

use crate::cancel::Cancel;
use crate::insight::GraphCache;
use crate::insight::difficulty::{self, Rating};
use crate::level::{Board, Puzzle, Solution};
use crate::solver::Engines;
use crate::solver::classic::{self, Classic};
use crate::solver::grid::Grid;
use crate::solver::many::{self, Start, StartLimits};
use crate::solver::push_graph::NoGraph;
use crate::solver::{self, Budget, Goal, Meter, Outcome, Precedent, Progress};

const BACKWARD_WORK_IN_A_ROUND: f64 = 90_000.0;
const CLASSIC_WORK_IN_A_ROUND: f64 = 150_000.0;
const EXACT_BYTES_IN_A_ROUND: f64 = 200_000.0;
const RATED_POSITIONS_IN_A_ROUND: f64 = 2_500.0;

/// The searches of one thread, and the rounds of work that they have taken.
pub(super) struct Searches {
    pub cancel: Cancel,
    pub rounds: f64,
    memory_mib: usize,
}

impl Searches {
    pub fn new(cancel: Cancel, memory_mib: usize) -> Self {
        Self { cancel, rounds: 0.0, memory_mib: memory_mib.max(1) }
    }

    /// The exact search, which ends at `memory_mib`.
    pub fn exact(&mut self, board: &Board, memory_mib: usize) -> Outcome {
        let Ok(puzzle) = Puzzle::new(board) else { return Outcome::Unsolvable };
        let budget = Budget::of_work(Duration::MAX, Goal::Moves, memory_mib.min(self.memory_mib));
        let progress = Progress::new(&self.cancel);
        let meter = Meter::start(&budget, &progress);
        let outcome = solver::search_by(Engines::Exact, puzzle, &meter);
        self.rounds += meter.peak_bytes() as f64 / EXACT_BYTES_IN_A_ROUND;
        outcome
    }

    /// Any solution.
    pub fn find(
        &mut self,
        puzzle: Puzzle<'_>,
        precedent: Option<&Precedent>,
        time: Duration,
    ) -> Outcome {
        self.run(Engines::Quick, puzzle, (None, precedent), time, Goal::Any)
    }

    /// A shorter solution than this one, or a proof that there is none, as far as `time` allows.
    pub fn shorten(
        &mut self,
        engines: Engines,
        puzzle: Puzzle<'_>,
        solution: Solution,
        time: Duration,
    ) -> Outcome {
        self.run(engines, puzzle, (Some(solution), None), time, Goal::Moves)
    }

    fn run(
        &mut self,
        engines: Engines,
        puzzle: Puzzle<'_>,
        (known, precedent): (Option<Solution>, Option<&Precedent>),
        time: Duration,
        goal: Goal,
    ) -> Outcome {
        let progress = Progress::new(&self.cancel);
        known.into_iter().for_each(|known| progress.offer(known));
        let meter = Meter::start(&Budget::of_work(time, goal, self.memory_mib), &progress);
        let outcome = solver::search_with(engines, puzzle, precedent, &meter);
        self.rounds += meter.elapsed().as_secs_f64() * 1000.0;
        outcome
    }

    /// The rating of a level whose graph takes at most `max_words`.
    pub fn rate_briefly(
        &mut self,
        puzzle: Puzzle<'_>,
        max_words: usize,
    ) -> Result<Rating, NoGraph> {
        let budget = Budget::of_work(Duration::MAX, Goal::Moves, self.memory_mib);
        let (graphs, mut positions) = (GraphCache::default(), 2 * puzzle.board().cells().len());
        let rating = difficulty::rate_completely(
            puzzle,
            &graphs,
            max_words,
            &budget,
            &self.cancel,
            &mut positions,
        );
        self.rounds += positions as f64 / RATED_POSITIONS_IN_A_ROUND;
        rating
    }

    /// The rating that `rate` and the window give.
    pub fn rate(&self, puzzle: Puzzle<'_>) -> Option<Rating> {
        let budget = Budget::of_work(Duration::MAX, Goal::Moves, self.memory_mib);
        difficulty::rate(puzzle, &GraphCache::default(), &budget, &self.cancel).ok()
    }

    /// The start on these walls that needs the most moves.
    pub fn farthest_start(&mut self, board: &Board, limits: &StartLimits<'_>) -> Option<Start> {
        let ((start, work), work_in_a_round) = if limits.targets.len() == 1 && Classic::fits(board)
        {
            (classic::farthest_start(board, limits), CLASSIC_WORK_IN_A_ROUND)
        } else {
            (many::farthest_start(&Grid::of_floor(board), limits), BACKWARD_WORK_IN_A_ROUND)
        };
        self.rounds += work as f64 / work_in_a_round;
        start
    }
}
