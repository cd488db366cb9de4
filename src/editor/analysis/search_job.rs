//! One search in the background, which can pause and keep all that it has worked out.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::editor::runtime::{Job, Priority, Scheduler, Status};
use crate::level::{Board, Measure, Puzzle};
use crate::solver::{self, Budget, Limit, Outcome, Precedent, Progress};

pub struct SearchJob {
    /// It gives the time that it took, too.
    job: Job<(Outcome, Duration)>,
    progress: Arc<Progress>,
    measure: Measure,
    /// Where more time is sent. Only the verdict's search can pause.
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
        mut budget: Budget,
        priority: Priority,
        scheduler: &Scheduler,
    ) -> Self {
        let (board, cancel, measure) = (board.clone(), Cancel::default(), budget.goal.measure());
        let (sender, receiver) = mpsc::channel();
        let grants = (priority == Priority::Verdict).then_some(sender);
        let progress = Arc::new(Progress::new(&cancel).pausing(receiver));
        let shared = Arc::clone(&progress);
        let job = scheduler.start(priority, cancel, move |allotted, _| {
            if priority != Priority::Verdict {
                budget.memory_mib = allotted.memory_mib;
            }
            let (known, started) = (known(&board), Instant::now());
            shared.resume(&known, measure);
            let puzzle = Puzzle::new(&board).ok().filter(|_| !known.is_proved());
            let outcome = puzzle.map_or(known, |it| {
                solver::search_after(it, precedent.as_deref(), &budget, &shared)
            });
            (outcome, started.elapsed())
        });
        Self { job, progress, measure, grants, granted: 0, running_since: Some(Duration::ZERO) }
    }

    pub fn wait(&mut self, patience: Duration) -> Status<(Outcome, Duration)> {
        let is_paused = || self.grants.is_some() && self.progress.pauses() > self.granted;
        let status = self.job.wait(patience, is_paused);
        self.running_since.take_if(|_| is_paused());
        self.job.set_resting(self.running_since.is_none());
        status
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

    pub fn pause(&mut self) {
        self.progress.interrupt();
        self.running_since = None;
    }

    /// Gives a paused search more `time`. Says whether it was still there to take it.
    pub fn resume(&mut self, time: Duration) -> bool {
        (self.granted, self.running_since) = (self.granted + 1, Some(self.job.age()));
        self.grants.as_ref().is_some_and(|grants| grants.send(time).is_ok())
    }
}
