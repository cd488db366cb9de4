//! The verdict on one board, from the first bound to the count of shortest solutions.

use std::time::Duration;

use super::job::{Job, Waker};
use crate::insight::Reason;
use crate::level::{Board, Draft, Puzzle, Solution};
use crate::solver::count::shortest_solutions;
use crate::solver::{self, Budget, Outcome};

/// A small board is answered so soon that waiting this long saves a frame without a verdict.
const GRACE: Duration = Duration::from_millis(2);
const MOST_CELLS_FOR_GRACE: usize = 400;

/// Works out, on the background thread, solutions to start from.
pub type Leads = Box<dyn FnOnce(&Board) -> Vec<Solution> + Send>;

/// What follows from a proved outcome.
#[derive(Clone, Debug)]
pub enum Detail {
    Reason(Reason),
    ShortestSolutions(u64),
}

pub struct Analysis {
    board: Board,
    outcome: Result<Outcome, Draft>,
    detail: Option<Detail>,
    budget: Budget,
    search: Option<Job<Outcome>>,
    detailing: Option<Job<Option<Detail>>>,
    waker: Waker,
    counts_solutions: bool,
    was_stopped: bool,
}

impl Analysis {
    /// With nothing known, and no search yet.
    pub fn new(board: Board, budget: Budget, waker: &Waker) -> Self {
        Self {
            outcome: Puzzle::new(&board).map(|_| Outcome::Unknown { at_least: 0 }),
            board,
            detail: None,
            budget,
            search: None,
            detailing: None,
            waker: Waker::clone(waker),
            counts_solutions: false,
            was_stopped: false,
        }
    }

    pub fn counting_solutions(self) -> Self {
        Self { counts_solutions: true, ..self }
    }

    /// Goes on from what an earlier search of this board found.
    pub fn resume(&mut self, earlier: Outcome) {
        self.outcome = Ok(earlier);
        self.start_detailing();
    }

    /// Searches, unless there is nothing to find out.
    pub fn search(&mut self, leads: Leads) {
        let Some(known) = self.outcome.clone().ok().filter(|known| !known.is_proved()) else {
            return;
        };
        let (board, budget) = (self.board.clone(), self.budget);
        self.was_stopped = false;
        self.search = Some(Job::start(&self.waker, move |progress| {
            if let Outcome::Solvable { at_least, .. } | Outcome::Unknown { at_least } = known {
                progress.prove_at_least(at_least);
            }
            let best = leads(&board)
                .into_iter()
                .chain(known.solution().cloned())
                .min_by_key(Solution::len);
            Puzzle::new(&board)
                .map_or(known, |puzzle| solver::search(puzzle, best, &budget, progress))
        }));
        if let Some(outcome) = self.search.as_ref().and_then(|job| job.take_within(self.grace())) {
            self.finish(outcome);
        }
    }

    fn grace(&self) -> Duration {
        if self.board.cells().len() <= MOST_CELLS_FOR_GRACE { GRACE } else { Duration::ZERO }
    }

    /// How long [`Self::search_longer`] would take.
    pub fn longer_time(&self) -> Duration {
        self.budget
            .time
            .saturating_mul(if self.was_stopped { 1 } else { 6 })
            .min(Duration::from_secs(3600))
    }

    pub fn search_longer(&mut self) {
        self.budget.time = self.longer_time();
        self.search(Box::new(|_| Vec::new()));
    }

    pub fn stop(&mut self) {
        self.poll();
        self.was_stopped |= self.search.take().is_some();
    }

    /// Takes in whatever the background threads have found.
    pub fn poll(&mut self) {
        if let Some(job) = &self.search {
            match job.take() {
                Some(outcome) => self.finish(outcome),
                None => {
                    let so_far = job.progress().outcome();
                    if so_far != (Outcome::Unknown { at_least: 0 })
                        && (so_far.solution().is_some() || self.solution().is_none())
                    {
                        if so_far.is_proved() {
                            self.finish(so_far)
                        } else {
                            self.outcome = Ok(so_far)
                        }
                    }
                }
            }
        }
        if let Some(detail) = self.detailing.as_ref().and_then(Job::take) {
            (self.detail, self.detailing) = (detail, None);
        }
    }

    fn finish(&mut self, outcome: Outcome) {
        self.search = None;
        self.resume(outcome);
    }

    fn start_detailing(&mut self) {
        let moves = match &self.outcome {
            Ok(Outcome::Optimal(solution)) if self.counts_solutions => Some(solution.len()),
            Ok(Outcome::Unsolvable) => None,
            _ => return,
        };
        let (board, budget) = (self.board.clone(), self.budget);
        let job = Job::start(&self.waker, move |progress| {
            let puzzle = Puzzle::new(&board).ok()?;
            match moves {
                Some(moves) => shortest_solutions(puzzle, moves, &budget, progress)
                    .map(Detail::ShortestSolutions),
                None => Some(Detail::Reason(Reason::of(puzzle))),
            }
        });
        match job.take_within(self.grace()) {
            Some(detail) => self.detail = detail,
            None => self.detailing = Some(job),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What is known so far, or why there is nothing to search.
    pub fn outcome(&self) -> Result<&Outcome, Draft> {
        self.outcome.as_ref().map_err(|&draft| draft)
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.outcome.as_ref().ok()?.solution()
    }

    pub fn is_proved(&self) -> bool {
        self.outcome.as_ref().is_ok_and(Outcome::is_proved)
    }

    pub fn detail(&self) -> Option<&Detail> {
        self.detail.as_ref()
    }

    /// How long the search has been running, if it is.
    pub fn searching_for(&self) -> Option<Duration> {
        self.search.as_ref().map(Job::age)
    }

    pub fn was_stopped(&self) -> bool {
        self.was_stopped
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some() || self.detailing.is_some()
    }
}
