//! One search in the background, which can pause and keep all that it has worked out.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::editor::runtime::{Job, Runner, Status};
use crate::level::{Board, Measure, Puzzle};
use crate::solver::{self, Budget, Limit, Outcome, Precedent, Progress};

pub struct SearchJob {
    /// It gives the time that it took, too.
    job: Job<(Outcome, Duration)>,
    progress: Arc<Progress>,
    measure: Measure,
    /// Where more time is sent, if the search can pause.
    grants: Option<Sender<Duration>>,
    granted: usize,
    /// The job's age when it last started or went on. `None` during a pause.
    running_since: Option<Duration>,
}

impl SearchJob {
    /// `known` works out, on the background thread, what there is to start from.
    pub fn start(
        board: &Board,
        precedent: Option<Arc<Precedent>>,
        known: impl FnOnce(&Board) -> Outcome + Send + 'static,
        budget: Budget,
        pauses: bool,
        runner: &Runner,
    ) -> Self {
        let (board, cancel, measure) = (board.clone(), Cancel::default(), budget.goal.measure());
        let (sender, receiver) = mpsc::channel();
        // A stepped job runs on the caller's thread, which must not wait for itself.
        let grants = (pauses && matches!(runner, Runner::Threads(_))).then_some(sender);
        let progress = Arc::new(Progress::new(&cancel).pausing(receiver));
        let shared = Arc::clone(&progress);
        let work = move |_: &Cancel| {
            let (known, started) = (known(&board), Instant::now());
            shared.resume(&known, measure);
            let puzzle = Puzzle::new(&board).ok().filter(|_| !known.is_proved());
            let outcome = puzzle.map_or(known, |it| {
                solver::search_after(it, precedent.as_deref(), &budget, &shared)
            });
            (outcome, started.elapsed())
        };
        let job = runner.start_with(cancel, work);
        Self { job, progress, measure, grants, granted: 0, running_since: Some(Duration::ZERO) }
    }

    pub fn wait(&mut self, patience: Duration) -> Status<(Outcome, Duration)> {
        self.running_since
            .take_if(|_| self.grants.is_some() && self.progress.pauses() > self.granted);
        self.job.wait(patience)
    }

    pub fn take_in(&self, found: &Outcome) {
        self.progress.resume(found, self.measure);
    }

    pub fn so_far(&self) -> (Outcome, Duration) {
        (self.progress.outcome(self.measure), self.job.age())
    }

    pub fn running_for(&self) -> Option<Duration> {
        Some(self.job.age().saturating_sub(self.running_since?))
    }

    pub fn limit(&self) -> Option<Limit> {
        self.progress.limit()
    }

    /// Says whether it will be able to go on.
    pub fn pause(&mut self) -> bool {
        self.progress.interrupt();
        self.running_since = None;
        self.grants.is_some()
    }

    /// Says whether it could.
    pub fn go_on(&mut self, time: Duration) -> bool {
        (self.granted, self.running_since) = (self.granted + 1, Some(self.job.age()));
        self.grants.as_ref().is_some_and(|grants| grants.send(time).is_ok())
    }
}
