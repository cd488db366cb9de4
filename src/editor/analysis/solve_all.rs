//! Searches of the collection's other levels: those in view in the list, or all of them.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::editor::document::Entry;
use crate::editor::runtime::{Job, Runner, Status};
use crate::editor::stores::Findings;
use crate::solver::{Budget, Outcome, threads};

const GLANCE: Duration = Duration::from_millis(200);
const GLANCE_MIB: usize = 128;

fn glance(budget: &Budget) -> Budget {
    Budget { memory_mib: GLANCE_MIB, ..budget.share(GLANCE) }
}

/// Fills in the verdicts of the list, one short search at a time.
#[derive(Default)]
pub struct Glances {
    job: Option<Job<()>>,
    /// After a failure it stops, since it would fail again in every frame.
    has_failed: bool,
}

impl Glances {
    /// Gives the cause if a search has failed.
    pub fn poll(&mut self) -> Option<String> {
        let failure = Job::finished(&mut self.job, Duration::ZERO)?.err();
        self.has_failed |= failure.is_some();
        failure
    }

    pub fn look_at<'a>(
        &mut self,
        mut entries: impl Iterator<Item = &'a Arc<Entry>>,
        findings: &Findings,
        budget: &Budget,
        runner: &Runner,
    ) {
        if self.job.is_none() && !self.has_failed {
            self.job = entries.find(|entry| findings.lacks(entry.board())).map(|entry| {
                let (entry, reporter, budget) =
                    (Arc::clone(entry), findings.reporter(), glance(budget));
                runner.start(move |cancel| drop(reporter.examine(&entry, &budget, cancel)))
            });
        }
    }

    pub fn give_way(&mut self) {
        self.job = None;
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }
}

/// What all the levels are being solved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSolving {
    /// Only this gives each level the whole budget. The others make do with a glance.
    Report,
    SortByLength,
    SortByDifficulty,
    KeepSolutions,
}

/// How far a pass over the levels has come.
#[derive(Default)]
struct Tally {
    done: AtomicUsize,
    total: AtomicUsize,
    passes: AtomicUsize,
}

pub struct SolveAll {
    job: Job<()>,
    tally: Arc<Tally>,
    sequel: AfterSolving,
}

impl SolveAll {
    pub fn start(
        entries: &[Arc<Entry>],
        sequel: AfterSolving,
        findings: &Findings,
        budget: Budget,
        runner: &Runner,
    ) -> Self {
        let is_open = |entry: &&Arc<Entry>| match findings.of(entry.board()) {
            _ if sequel == AfterSolving::SortByDifficulty
                && findings.lacks_rating(entry.board()) =>
            {
                true
            }
            Some(outcome) => sequel == AfterSolving::Report && !outcome.is_proved(),
            None => findings.lacks(entry.board()),
        };
        let mut open: Vec<Arc<Entry>> = entries.iter().filter(is_open).cloned().collect();
        let tally = Arc::new(Tally { total: open.len().into(), ..Tally::default() });
        let (shared, reporter) = (Arc::clone(&tally), findings.reporter());
        let full = (sequel == AfterSolving::Report).then(|| budget.share(budget.time));
        let job = runner.start(move |cancel| {
            for each in std::iter::once(glance(&budget)).chain(full) {
                shared.done.store(0, Relaxed);
                shared.total.store(open.len(), Relaxed);
                let unproved: Mutex<Vec<(bool, usize)>> = Mutex::default();
                threads::for_each(
                    budget.threads.get(),
                    open.iter().enumerate(),
                    |(index, entry)| {
                        let outcome = (!cancel.is_cancelled())
                            .then(|| reporter.examine(entry, &each, cancel));
                        if let Some(outcome) =
                            outcome.flatten().filter(|it: &Outcome| !it.is_proved())
                        {
                            let mut unproved =
                                unproved.lock().unwrap_or_else(PoisonError::into_inner);
                            unproved.push((outcome.solution().is_some(), index));
                        }
                        if sequel == AfterSolving::SortByDifficulty && !cancel.is_cancelled() {
                            reporter.rate(entry.board(), &budget.share(budget.time), cancel);
                        }
                        shared.done.fetch_add(1, Relaxed);
                    },
                );
                // Levels with no solution at all come first.
                let mut unproved = unproved.into_inner().unwrap_or_else(PoisonError::into_inner);
                unproved.sort_unstable();
                open = unproved.into_iter().map(|(_, index)| Arc::clone(&open[index])).collect();
                shared.passes.fetch_add(1, Relaxed);
            }
        });
        Self { job, tally, sequel }
    }

    pub fn poll(&mut self) -> Status<AfterSolving> {
        match self.job.poll() {
            Status::Pending => Status::Pending,
            Status::Done(()) => Status::Done(self.sequel),
            Status::Failed(cause) => Status::Failed(cause),
        }
    }

    /// In words, and as a share of the pass.
    pub fn progress(&self) -> (String, f32) {
        let Tally { done, total, passes } = &*self.tally;
        let (done, total) = (done.load(Relaxed), total.load(Relaxed));
        let what = match (self.sequel, passes.load(Relaxed)) {
            (AfterSolving::SortByLength | AfterSolving::SortByDifficulty, _) => "Solving to sort",
            (AfterSolving::Report, 1..) => "Searching longer where nothing is proved",
            _ => "Solving all levels",
        };
        (format!("{what}: {done} of {total}"), done as f32 / total.max(1) as f32)
    }
}
