//! The verdict on one board, from the first bound to the count of shortest solutions.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::editor::job::{Job, Runner, Status};
use crate::insight::Reason;
use crate::level::{Board, Draft, Puzzle, Solution};
use crate::solver::count::shortest_solutions;
use crate::solver::{self, Budget, Outcome, Progress};

/// A small board is answered so soon that waiting this long saves a frame without a verdict.
const GRACE: Duration = Duration::from_millis(2);
const MOST_CELLS_FOR_GRACE: usize = 400;

const NOTHING: Outcome = Outcome::Unknown { at_least: 0 };

/// What follows from a proved outcome.
#[derive(Clone, Debug)]
pub enum Detail {
    Reason(Reason),
    ShortestSolutions(u64),
}

/// Why a search ended before its time was up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    Failed(String),
}

struct Search {
    /// It gives the time that it took, too.
    job: Job<(Outcome, Duration)>,
    progress: Arc<Progress>,
}

pub struct Analysis {
    board: Board,
    outcome: Result<Outcome, Draft>,
    /// The time that it took to find `outcome`, until someone has been told.
    news: Option<Duration>,
    detail: Option<Detail>,
    budget: Budget,
    search: Option<Search>,
    detailing: Option<Job<Option<Detail>>>,
    halt: Option<Halt>,
    runner: Runner,
    counts_solutions: bool,
}

impl Analysis {
    /// With nothing known, and no search yet.
    pub fn new(board: Board, budget: Budget, runner: &Runner) -> Self {
        Self {
            outcome: Puzzle::new(&board).map(|_| NOTHING),
            news: None,
            board,
            detail: None,
            budget,
            search: None,
            detailing: None,
            halt: None,
            runner: runner.clone(),
            counts_solutions: false,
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

    /// Searches, unless there is nothing to find out. `prior` works out, on the background thread,
    /// what else is known.
    pub fn search(&mut self, prior: impl FnOnce(&Board) -> Outcome + Send + 'static) {
        let Some(known) = self.outcome.clone().ok().filter(|known| !known.is_proved()) else {
            return;
        };
        let (board, budget, cancel) = (self.board.clone(), self.budget, Cancel::default());
        let progress = Arc::new(Progress::new(&cancel));
        let shared = Arc::clone(&progress);
        let job = self.runner.start_with(cancel, move |_| {
            let (known, started) = (known.merged(&prior(&board)), Instant::now());
            shared.resume(&known);
            let puzzle = Puzzle::new(&board).ok().filter(|_| !known.is_proved());
            let outcome = puzzle.map_or(known, |it| solver::search(it, None, &budget, &shared));
            (outcome, started.elapsed())
        });
        (self.search, self.halt) = (Some(Search { job, progress }), None);
        self.poll_search(self.grace());
    }

    fn grace(&self) -> Duration {
        if self.board.cells().len() <= MOST_CELLS_FOR_GRACE { GRACE } else { Duration::ZERO }
    }

    /// How long [`Self::search_longer`] would take.
    pub fn longer_time(&self) -> Duration {
        let factor = if self.halt.is_some() { 1 } else { 6 };
        self.budget.time.saturating_mul(factor).min(Duration::from_secs(3600))
    }

    pub fn search_longer(&mut self) {
        self.budget.time = self.longer_time();
        self.search(|_| NOTHING);
    }

    pub fn stop(&mut self) {
        self.poll();
        if self.search.take().is_some() {
            self.halt = Some(Halt::Stopped);
        }
    }

    /// Takes in whatever the background threads have found.
    pub fn poll(&mut self) {
        self.poll_search(Duration::ZERO);
        self.poll_detail(Duration::ZERO);
    }

    fn poll_search(&mut self, patience: Duration) {
        let (Some(Search { job, progress }), Ok(known)) = (&mut self.search, &self.outcome) else {
            return;
        };
        let (found, time, is_over) = match job.wait(patience) {
            Status::Pending => (progress.outcome(), job.age(), false),
            Status::Done((outcome, time)) => (outcome, time, true),
            Status::Failed(cause) => {
                (self.search, self.halt) = (None, Some(Halt::Failed(cause)));
                return;
            }
        };
        let all = known.merged(&found);
        // A bound alone is no news while the search runs: the list would take it for a verdict.
        if is_over
            || all.is_proved()
            || all != *known && (all.solution().is_some() || time.as_secs() > 0)
        {
            self.news = Some(time);
        }
        if is_over || all.is_proved() {
            self.search = None;
        }
        self.resume(all);
    }

    /// If more is known than when this was last asked, how long that took to find.
    pub fn take_news(&mut self) -> Option<Duration> {
        self.news.take()
    }

    fn start_detailing(&mut self) {
        let moves = match &self.outcome {
            Ok(Outcome::Optimal(solution)) if self.counts_solutions => Some(solution.len()),
            Ok(Outcome::Unsolvable) => None,
            _ => return,
        };
        let (board, budget) = (self.board.clone(), self.budget);
        self.detailing = Some(self.runner.start(move |cancel| {
            let puzzle = Puzzle::new(&board).ok()?;
            match moves {
                Some(moves) => shortest_solutions(puzzle, moves, &budget, &Progress::new(cancel))
                    .map(Detail::ShortestSolutions),
                None => Some(Detail::Reason(Reason::of(puzzle))),
            }
        }));
        self.poll_detail(self.grace());
    }

    fn poll_detail(&mut self, patience: Duration) {
        match Job::finished(&mut self.detailing, patience) {
            Some(Ok(detail)) => self.detail = detail,
            Some(Err(cause)) => self.halt = Some(Halt::Failed(cause)),
            None => {}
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
        self.search.as_ref().map(|search| search.job.age())
    }

    pub fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some() || self.detailing.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_panics_is_reported() {
        let board = crate::format::read_text("1 3\nX*@").unwrap().collection.levels.remove(0).board;
        for runner in [Runner::Stepped, Runner::Threads(Arc::new(|| ()))] {
            let mut analysis = Analysis::new(board.clone(), Budget::default(), &runner);
            analysis.search(|_| panic!("on purpose"));
            while analysis.is_busy() {
                analysis.poll();
            }
            assert!(matches!(analysis.halt(), Some(Halt::Failed(it)) if it.contains("on purpose")));
        }
    }
}
