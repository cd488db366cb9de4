//! Writing the app's own files a moment later, on a thread of its own.

use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::scheduler::Scheduler;

/// Changes are gathered for this long before they are written.
const DELAY: Duration = Duration::from_millis(400);

/// A kind of file, and a number that tells one such file from another. Of the writes that wait for
/// one topic only the last is made. Topics are written in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// They come before recovery, which refers to them.
    Versions,
    Recovery(u64),
    Game(u64),
    Finding(u64),
    Attempts(u64),
}

impl Topic {
    fn failure(self, cause: &io::Error) -> String {
        match self {
            Self::Versions => format!("Versions cannot be kept for the next start: {cause}"),
            Self::Recovery(_) => format!("Unsaved work cannot be kept for recovery: {cause}"),
            Self::Game(_) => format!("The game cannot be kept for the next start: {cause}"),
            Self::Attempts(_) => format!("The attempts cannot be kept for the next start: {cause}"),
            Self::Finding(_) => format!("What the solver found cannot be kept: {cause}"),
        }
    }
}

type Write = Box<dyn FnOnce() -> io::Result<()> + Send>;

/// A handle. Dropping the last one finishes the writing that is due.
#[derive(Clone)]
pub struct DelayedWriter {
    // The sender is dropped first, which lets the thread end.
    writes: Sender<(Topic, Write)>,
    _thread: Arc<JoinOnDrop>,
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl DelayedWriter {
    pub fn start(scheduler: &Scheduler) -> Self {
        let ((writes, inbox), own) = (mpsc::channel(), scheduler.clone());
        let thread =
            thread::Builder::new().name("writer".to_owned()).spawn(move || serve(&inbox, &own));
        let thread =
            thread.inspect_err(|error| scheduler.report(Topic::Recovery(0).failure(error)));
        Self { writes, _thread: Arc::new(JoinOnDrop(thread.ok())) }
    }

    pub fn write(&self, topic: Topic, write: impl FnOnce() -> io::Result<()> + Send + 'static) {
        self.writes.send((topic, Box::new(write))).ok();
    }
}

fn serve(inbox: &Receiver<(Topic, Write)>, scheduler: &Scheduler) {
    while let Ok(first) = inbox.recv() {
        let deadline = Instant::now() + DELAY;
        let more = std::iter::from_fn(|| {
            inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
        });
        let mut due = BTreeMap::from([first]);
        due.extend(more);
        loop {
            due.extend(inbox.try_iter());
            let Some((topic, write)) = due.pop_first() else { break };
            let fault = || Err(io::Error::other("a fault in Boxwright"));
            if let Err(cause) = catch_unwind(AssertUnwindSafe(write)).unwrap_or_else(|_| fault()) {
                scheduler.report(topic.failure(&cause));
            }
        }
    }
}

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}
