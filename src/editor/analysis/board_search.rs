//! The verdict on one board, from the first bound to the count of shortest solutions.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::editor::runtime::{Derived, Job, Priority, Scheduler, Status};
use crate::insight::Reason;
use crate::level::{Board, Draft, Measure, Puzzle, Solution};
use crate::solver::count::shortest_solutions;
use crate::solver::{Budget, Limit, Outcome, Precedent, Progress, search_after};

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

/// A search in the background, which can pause and keep all that it has worked out.
struct SearchJob {
    job: Job<(Outcome, Duration)>,
    progress: Arc<Progress>,
    /// Where more time is sent, if it can pause, and how often it has been.
    grants: Option<Sender<Duration>>,
    granted: usize,
    /// The job's age when it last started or went on. `None` during a pause.
    running_since: Option<Duration>,
}

pub struct BoardSearch {
    board: Board,
    outcome: Result<Outcome, Draft>,
    /// The time that it took to find `outcome`, until someone has been told.
    news: Option<Duration>,
    /// Its key is the number of moves whose solutions are to be counted, or `None` for a reason.
    detail: Derived<Option<usize>, Option<Detail>>,
    budget: Budget,
    search: Option<SearchJob>,
    halt: Option<Halt>,
    /// Whether the scheduler has cut the search short, so that its owner should start it again.
    pub was_interrupted: bool,
    /// Only the verdict counts the shortest solutions, and keeps a search that is out of time.
    priority: Priority,
    scheduler: Scheduler,
}

impl BoardSearch {
    /// With nothing known, and no search yet.
    pub fn new(board: Board, measure: Measure, priority: Priority, scheduler: &Scheduler) -> Self {
        Self {
            outcome: Puzzle::new(&board).map(|_| NOTHING),
            news: None,
            board,
            detail: Derived::default(),
            budget: Budget { goal: measure.into(), ..scheduler.budget() },
            search: None,
            halt: None,
            was_interrupted: false,
            priority,
            scheduler: scheduler.clone(),
        }
    }

    pub fn measure(&self) -> Measure {
        self.budget.goal.measure()
    }

    /// Goes on from what an earlier search of this board found.
    pub fn resume(&mut self, earlier: Outcome) {
        self.outcome = Ok(earlier);
        self.refresh_detail();
    }

    /// Adds what has been found elsewhere, even while it is searching.
    pub fn take_in(&mut self, found: &Outcome) {
        let Some(known) = self.outcome.as_ref().ok().filter(|&known| known != found) else {
            return;
        };
        let all = known.merged(found, self.measure());
        if all != *known {
            self.search.as_ref().inspect(|search| search.progress.resume(&all, self.measure()));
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
        self.was_interrupted = false;
        let Some(known) = self.outcome.clone().ok().filter(|known| !known.is_proved()) else {
            return;
        };
        // Once it has been stopped, it only takes in what is known.
        self.halt.take_if(|halt| *halt != Halt::Stopped);
        let time = if self.halt.is_some() { Duration::ZERO } else { self.budget.time };
        let (mut budget, is_verdict) =
            (Budget { time, ..self.budget }, self.priority == Priority::Verdict);
        let (cancel, (sender, receiver)) = (Cancel::default(), mpsc::channel());
        let progress = Arc::new(Progress::new(&cancel).pausing(receiver));
        let (board, shared, measure) = (self.board.clone(), Arc::clone(&progress), self.measure());
        let job = self.scheduler.start(self.priority, cancel, move |allotted, _| {
            budget.memory_mib = if is_verdict { budget.memory_mib } else { allotted.memory_mib };
            let (known, started) = (known.merged(&prior(&board), measure), Instant::now());
            shared.resume(&known, measure);
            let search =
                |puzzle: Puzzle<'_>| search_after(puzzle, precedent.as_deref(), &budget, &shared);
            let puzzle = Puzzle::new(&board).ok().filter(|_| !known.is_proved());
            (puzzle.map_or(known, search), started.elapsed())
        });
        let (grants, running_since) = (is_verdict.then_some(sender), Some(Duration::ZERO));
        self.search = Some(SearchJob { job, progress, grants, granted: 0, running_since });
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
        match &mut self.search {
            Some(search)
                if search.grants.as_ref().is_some_and(|it| it.send(self.budget.time).is_ok()) =>
            {
                (search.granted, search.running_since) =
                    (search.granted + 1, Some(search.job.age()));
            }
            _ => self.search(None, |_| NOTHING),
        }
        self.poll();
    }

    pub fn stop(&mut self) {
        self.poll();
        if let Some(search) = &mut self.search
            && search.running_since.take().is_some()
        {
            search.progress.interrupt();
            self.halt = Some(Halt::Stopped);
        }
    }

    /// Takes in whatever the background threads have found.
    pub fn poll(&mut self) {
        self.poll_search(Duration::ZERO);
        self.refresh_detail();
    }

    fn poll_search(&mut self, patience: Duration) {
        let measure = self.measure();
        let (Some(search), Ok(known)) = (&mut self.search, &self.outcome) else { return };
        let is_paused = || search.grants.is_some() && search.progress.pauses() > search.granted;
        let status = search.job.wait(patience, is_paused);
        let has_paused = search.running_since.take_if(|_| is_paused()).is_some();
        search.job.set_resting(search.running_since.is_none());
        let (is_done, is_over) =
            (status != Status::Pending, has_paused || matches!(status, Status::Done(_)));
        if is_over && search.progress.limit() == Some(Limit::Memory) {
            self.halt = Some(Halt::OutOfMemory);
        }
        self.was_interrupted = status == Status::Interrupted && search.running_since.is_some();
        let (found, time) = match status {
            Status::Pending | Status::Interrupted => {
                (search.progress.outcome(measure), search.job.age())
            }
            Status::Done(result) => result,
            Status::Failed(cause) => {
                return (self.search, self.halt) = (None, Some(Halt::Failed(cause)));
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

    fn refresh_detail(&mut self) {
        let counts = self.priority == Priority::Verdict && self.measure() == Measure::Moves;
        let key = match &self.outcome {
            Ok(Outcome::Optimal(solution)) if counts => Some(Some(solution.len())),
            Ok(Outcome::Unsolvable) => Some(None),
            _ => None,
        };
        if self.detail.follow(key) {
            let (board, is_verdict) = (self.board.clone(), self.priority == Priority::Verdict);
            self.detail.start(&self.scheduler, Priority::Requested, move |moves, run| {
                let Ok(puzzle) = Puzzle::new(&board) else { return };
                run.set(match moves {
                    Some(moves) => {
                        shortest_solutions(puzzle, moves, run.budget, &Progress::new(run.cancel))
                            .map(Detail::ShortestSolutions)
                    }
                    None => Some(Detail::Reason(Reason::of(puzzle))),
                });
                if moves.is_none() && is_verdict {
                    run.set(Some(Detail::Reason(Reason::with_evidence(puzzle, run.cancel))));
                }
            });
            self.detail.wait(self.grace());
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
        self.detail.value.as_ref()
    }

    /// Why there is no solution, once that has been worked out.
    pub fn reason(&self) -> Option<&Reason> {
        if let Detail::Reason(reason) = self.detail()? { Some(reason) } else { None }
    }

    /// How long the search has been running, if it is.
    pub fn searching_for(&self) -> Option<Duration> {
        let search = self.search.as_ref()?;
        Some(search.job.age().saturating_sub(search.running_since?))
    }

    /// Whether a search is being kept, so that it can go on from where it is.
    pub fn is_paused(&self) -> bool {
        self.search.is_some() && self.searching_for().is_none()
    }

    pub fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::runtime::Runner;

    #[test]
    fn a_search_that_panics_is_reported() {
        let board = crate::format::read_text("1 3\nX*@").unwrap().collection.levels.remove(0).board;
        for runner in [Runner::Stepped, Runner::Threads(Arc::new(|| ()))] {
            let mut analysis = BoardSearch::new(
                board.clone(),
                Measure::Moves,
                Priority::Verdict,
                &Scheduler::new(runner, Budget::default()),
            );
            analysis.search(None, |_| panic!("on purpose"));
            while analysis.searching_for().is_some() {
                analysis.poll();
            }
            assert!(matches!(analysis.halt(), Some(Halt::Failed(it)) if it.contains("on purpose")));
        }
    }
}
