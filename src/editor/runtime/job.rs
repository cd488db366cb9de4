//! Work on a background thread that belongs to whoever asked for it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::cancel::Cancel;

/// With [`Runner::Stepped`], a job is done when it is polled for this many times.
const POLLS_IN_A_JOB: u32 = 4;
const TIME_IN_A_POLL: Duration = Duration::from_millis(100);

/// How jobs are run, and how their time passes.
#[derive(Clone)]
pub enum Runner {
    /// Each on a thread, which calls this function when there is something new to show.
    Threads(Arc<dyn Fn() + Send + Sync>),
    /// On the caller's thread, a fixed number of polls later, so that a test repeats exactly.
    Stepped,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Status<T> {
    Pending,
    Done(T),
    /// It could not start, or it panicked.
    Failed(String),
}

enum Progress<T> {
    OnThread { result: Receiver<Status<T>>, started: Instant },
    Stepped { work: Option<Box<dyn FnOnce() -> Status<T> + Send>>, polls: u32 },
}

/// Dropping a job cancels it, and its result is never seen.
pub struct Job<T> {
    progress: Progress<T>,
    cancel: Cancel,
}

impl Runner {
    pub fn wake(&self) {
        if let Self::Threads(wake) = self {
            wake();
        }
    }

    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Job<T> {
        self.start_with(Cancel::default(), work)
    }

    /// For work whose token is needed before it starts.
    pub fn start_with<T: Send + 'static>(
        &self,
        cancel: Cancel,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Job<T> {
        let token = cancel.clone();
        let work = move || match catch_unwind(AssertUnwindSafe(|| work(&token))) {
            Ok(result) => Status::Done(result),
            Err(panic) => Status::Failed(words_of(&*panic)),
        };
        let progress = match self {
            Self::Stepped => Progress::Stepped { work: Some(Box::new(work)), polls: 0 },
            Self::Threads(wake) => {
                let (sender, result) = mpsc::channel();
                let (own, wake) = (sender.clone(), Arc::clone(wake));
                let thread = std::thread::Builder::new().name("job".to_owned()).spawn(move || {
                    if own.send(work()).is_ok() {
                        wake();
                    }
                });
                if let Err(error) = thread {
                    sender
                        .send(Status::Failed(format!("no thread could be started: {error}")))
                        .ok();
                }
                Progress::OnThread { result, started: Instant::now() }
            }
        };
        Job { progress, cancel }
    }
}

fn words_of(panic: &(dyn Any + Send)) -> String {
    let words = panic.downcast_ref::<&str>().copied();
    let words = words.or(panic.downcast_ref::<String>().map(String::as_str));
    format!("a fault in Boxwright ({})", words.unwrap_or("no cause was given"))
}

impl<T> Job<T> {
    /// Once this has given anything but `Pending`, the job is over and is to be dropped.
    pub fn poll(&mut self) -> Status<T> {
        self.wait(Duration::ZERO)
    }

    pub fn wait(&mut self, time: Duration) -> Status<T> {
        let over = || Status::Failed("the job was already over".to_owned());
        match &mut self.progress {
            Progress::OnThread { result, .. } => match result.recv_timeout(time) {
                Ok(status) => status,
                Err(RecvTimeoutError::Timeout) => Status::Pending,
                Err(RecvTimeoutError::Disconnected) => over(),
            },
            Progress::Stepped { polls: polls @ ..POLLS_IN_A_JOB, .. } => {
                *polls += 1;
                Status::Pending
            }
            Progress::Stepped { work, .. } => work.take().map_or_else(over, |work| work()),
        }
    }

    /// Polls the job in `slot`, and empties the slot when the job is over.
    pub fn finished(slot: &mut Option<Self>, time: Duration) -> Option<Result<T, String>> {
        let result = match slot.as_mut()?.wait(time) {
            Status::Pending => return None,
            Status::Done(result) => Ok(result),
            Status::Failed(cause) => Err(cause),
        };
        *slot = None;
        Some(result)
    }

    pub fn age(&self) -> Duration {
        match &self.progress {
            Progress::OnThread { started, .. } => started.elapsed(),
            Progress::Stepped { polls, .. } => TIME_IN_A_POLL * *polls,
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
