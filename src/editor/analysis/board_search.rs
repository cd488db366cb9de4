//! The verdict on one board, from the first bound to the count of shortest solutions.

use std::sync::Arc;
use std::time::Duration;

use super::search_job::SearchJob;
use crate::editor::runtime::{Job, Runner, Status};
use crate::insight::Reason;
use crate::level::{Board, Draft, Measure, Puzzle, Solution};
use crate::solver::count::shortest_solutions;
use crate::solver::{Budget, Limit, Outcome, Precedent, Progress};

/// A small board is answered so soon that waiting this long saves a frame without a verdict.
const GRACE: Duration = Duration::from_millis(2);
const MAX_CELLS_FOR_GRACE: usize = 400;

/// Memory is doubled on request, up to this.
const MAX_MIB: usize = 8192;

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
    OutOfMemory,
    Failed(String),
}

pub struct BoardSearch {
    board: Board,
    outcome: Result<Outcome, Draft>,
    /// The time that it took to find `outcome`, until someone has been told.
    news: Option<Duration>,
    detail: Option<Detail>,
    budget: Budget,
    search: Option<SearchJob>,
    detailing: Option<Job<Option<Detail>>>,
    halt: Option<Halt>,
    runner: Runner,
    /// Whether it counts the shortest solutions, and keeps a search that is out of time.
    is_thorough: bool,
}

impl BoardSearch {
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
            is_thorough: false,
        }
    }

    pub fn thorough(self) -> Self {
        Self { is_thorough: true, ..self }
    }

    pub fn measure(&self) -> Measure {
        self.budget.goal.measure()
    }

    /// Goes on from what an earlier search of this board found.
    pub fn resume(&mut self, earlier: Outcome) {
        self.outcome = Ok(earlier);
        self.start_detailing();
    }

    /// Adds what has been found elsewhere, even while it is searching.
    pub fn take_in(&mut self, found: &Outcome) {
        let Some(known) = self.outcome.as_ref().ok().filter(|&known| known != found) else {
            return;
        };
        let all = known.merged(found, self.measure());
        if all != *known {
            self.search.as_ref().inspect(|search| search.take_in(&all));
            self.resume(all);
        }
    }

    /// Searches, unless there is nothing to find out. `prior` works out, on the background thread,
    /// what else is known.
    pub fn search(
        &mut self,
        precedent: Option<Arc<Precedent>>,
        prior: impl FnOnce(&Board) -> Outcome + Send + 'static,
    ) {
        let Some(known) = self.outcome.clone().ok().filter(|known| !known.is_proved()) else {
            return;
        };
        let measure = self.measure();
        let known = move |board: &Board| known.merged(&prior(board), measure);
        // Once it has been stopped, it only takes in what is known.
        self.halt.take_if(|halt| *halt != Halt::Stopped);
        let budget = if self.halt.is_some() {
            Budget { time: Duration::ZERO, ..self.budget }
        } else {
            self.budget
        };
        self.search = Some(SearchJob::start(
            &self.board,
            precedent,
            known,
            budget,
            self.is_thorough,
            &self.runner,
        ));
        self.poll_search(self.grace());
    }

    fn grace(&self) -> Duration {
        if self.board.cells().len() <= MAX_CELLS_FOR_GRACE { GRACE } else { Duration::ZERO }
    }

    /// How long [`Self::search_longer`] would take.
    pub fn longer_time(&self) -> Duration {
        let factor = if self.halt.is_some() { 1 } else { 6 };
        self.budget.time.saturating_mul(factor).min(Duration::from_secs(3600))
    }

    /// How much memory [`Self::search_longer`] would use, in MiB, if it needs more and may have it.
    pub fn more_memory(&self) -> Option<usize> {
        let is_needed = self.halt == Some(Halt::OutOfMemory);
        Some(self.budget.memory_mib.saturating_mul(2)).filter(|&more| is_needed && more <= MAX_MIB)
    }

    /// Goes on from where the search paused, or else starts again from its bounds.
    pub fn search_longer(&mut self) {
        self.budget.time = self.longer_time();
        self.budget.memory_mib = self.more_memory().unwrap_or(self.budget.memory_mib);
        self.search.take_if(|_| self.halt == Some(Halt::OutOfMemory));
        self.halt = None;
        if !self.search.as_mut().is_some_and(|search| search.go_on(self.budget.time)) {
            self.search(None, |_| NOTHING);
        }
    }

    pub fn stop(&mut self) {
        self.poll();
        if self.searching_for().is_some() {
            self.search.take_if(|search| !search.pause());
            self.halt = Some(Halt::Stopped);
        }
    }

    /// Takes in whatever the background threads have found.
    pub fn poll(&mut self) {
        self.poll_search(Duration::ZERO);
        self.poll_detail(Duration::ZERO);
    }

    fn poll_search(&mut self, patience: Duration) {
        let measure = self.measure();
        let (Some(search), Ok(known)) = (&mut self.search, &self.outcome) else {
            return;
        };
        let (was_running, status) = (search.running_for().is_some(), search.wait(patience));
        let is_done = status != Status::Pending;
        let is_over = is_done || was_running && search.running_for().is_none();
        if is_over && search.limit() == Some(Limit::Memory) {
            self.halt = Some(Halt::OutOfMemory);
        }
        let (found, time) = match status {
            Status::Pending => search.so_far(),
            Status::Done(result) => result,
            Status::Failed(cause) => {
                (self.search, self.halt) = (None, Some(Halt::Failed(cause)));
                return;
            }
        };
        let all = known.merged(&found, measure);
        // A bound alone is no news while the search runs: the list would take it for a verdict.
        if is_over
            || all != *known && (all.is_proved() || all.solution().is_some() || time.as_secs() > 0)
        {
            self.news = Some(time);
        }
        // A proof of the fewest pushes is followed by a moment in which the moves are shortened.
        if is_done || all.is_proved() && measure == Measure::Moves {
            self.search = None;
        }
        if all != *known {
            self.resume(all);
        }
    }

    /// If more is known than when this was last asked, how long that took to find.
    pub fn take_news(&mut self) -> Option<Duration> {
        self.news.take()
    }

    fn start_detailing(&mut self) {
        let moves = match &self.outcome {
            Ok(Outcome::Optimal(solution))
                if self.is_thorough && self.measure() == Measure::Moves =>
            {
                Some(solution.len())
            }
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
        self.search.as_ref()?.running_for()
    }

    pub fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.searching_for().is_some() || self.detailing.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_panics_is_reported() {
        let board = crate::format::read_text("1 3\nX*@").unwrap().collection.levels.remove(0).board;
        for runner in [Runner::Stepped, Runner::Threads(Arc::new(|| ()))] {
            let mut analysis = BoardSearch::new(board.clone(), Budget::default(), &runner);
            analysis.search(None, |_| panic!("on purpose"));
            while analysis.is_busy() {
                analysis.poll();
            }
            assert!(matches!(analysis.halt(), Some(Halt::Failed(it)) if it.contains("on purpose")));
        }
    }
}
