//! One piece of background work, which belongs to whoever asked for it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::cancel::Cancel;

/// With [`Runner::Stepped`], a job starts after this many polls, each of which counts as so long.
const POLLS_BEFORE_START: u32 = 4;
const TIME_PER_POLL: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub enum Runner {
    /// Jobs run freely, and call this function when they have a result to show.
    Threads(Arc<dyn Fn() + Send + Sync>),
    /// A job runs only while its owner waits for it, so that a test repeats exactly.
    Stepped,
}

impl Runner {
    pub fn wake(&self) {
        if let Self::Threads(wake) = self {
            wake();
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Status<T> {
    Pending,
    Done(T),
    /// The scheduler has stopped it. Its owner starts it again if it is still wanted.
    Interrupted,
    /// It could not start, or it panicked.
    Failed(String),
}

/// What the scheduler can see of a job, for as long as the job's owner keeps it.
pub struct Ticket {
    pub cancel: Cancel,
    /// Whether it is only waiting: for more time, for the user, or for a file to change.
    pub is_resting: AtomicBool,
    started: Instant,
    /// `None` unless the job is stepped.
    polls: Option<AtomicU32>,
}

impl Ticket {
    pub fn age(&self) -> Duration {
        self.polls
            .as_ref()
            .map_or(self.started.elapsed(), |polls| TIME_PER_POLL * polls.load(Relaxed))
    }
}

/// Dropping a job cancels it, and its result is never seen.
pub struct Job<T> {
    pub(super) ticket: Arc<Ticket>,
    result: Receiver<Status<T>>,
    launch: Option<Box<dyn FnOnce() + Send>>,
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn new(
        runner: &Runner,
        cancel: Cancel,
        work: impl FnOnce() -> Status<T> + Send + 'static,
    ) -> Self {
        let polls = matches!(runner, Runner::Stepped).then(AtomicU32::default);
        let ticket = Ticket { cancel, is_resting: false.into(), started: Instant::now(), polls };
        let ((sender, result), runner) = (mpsc::channel(), runner.clone());
        let launch = move || {
            let own = sender.clone();
            let run = move || own.send(work()).map_or((), |()| runner.wake());
            if let Err(error) = std::thread::Builder::new().name("job".to_owned()).spawn(run) {
                sender.send(Status::Failed(format!("no thread could be started: {error}"))).ok();
            }
        };
        let mut job = Self { ticket: Arc::new(ticket), result, launch: Some(Box::new(launch)) };
        if let Some(launch) = job.launch.take_if(|_| job.ticket.polls.is_none()) {
            launch();
        }
        job
    }
}

impl<T> Job<T> {
    /// Polls the job in `slot`. Once it has ended, this empties the slot and says how.
    pub fn ending(slot: &mut Option<Self>, patience: Duration) -> Option<Status<T>> {
        let status = slot.as_mut()?.wait(patience, || false);
        slot.take_if(|_| !matches!(status, Status::Pending)).map(|_| status)
    }

    /// Waits up to `patience` for the result. A stepped job is waited for until it ends or `is_paused`.
    pub fn wait(&mut self, mut patience: Duration, is_paused: impl Fn() -> bool) -> Status<T> {
        if self.ticket.cancel.is_cancelled() {
            return Status::Interrupted;
        } else if let Some(polls) = &self.ticket.polls {
            if polls.fetch_add(1, Relaxed) < POLLS_BEFORE_START {
                return Status::Pending;
            }
            self.launch.take().into_iter().for_each(|launch| launch());
            patience = Duration::from_micros(100);
        }
        loop {
            match self.result.recv_timeout(patience) {
                Ok(status) => return status,
                Err(RecvTimeoutError::Timeout) if self.ticket.polls.is_some() && !is_paused() => {}
                Err(RecvTimeoutError::Timeout) => return Status::Pending,
                Err(RecvTimeoutError::Disconnected) => return Status::Interrupted,
            }
        }
    }

    pub fn age(&self) -> Duration {
        self.ticket.age()
    }

    /// A resting job does not make the editor busy, or hold up other work.
    pub fn set_resting(&self, is_resting: bool) {
        self.ticket.is_resting.store(is_resting, Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.ticket.cancel.cancel();
    }
}
