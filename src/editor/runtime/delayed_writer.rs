//! Writing the app's own files a moment later, on a thread of its own.

use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::job::Runner;

/// Changes are gathered for this long before they are written.
const DELAY: Duration = Duration::from_millis(400);

/// What is written. Of the writes waiting on one topic only the last is run, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Recovery,
    /// Each with a hash of what it is about.
    Game(u64),
    Finding(u64),
}

impl Topic {
    fn failure(self, cause: &io::Error) -> String {
        match self {
            Self::Recovery => format!("Unsaved work cannot be kept for recovery: {cause}"),
            Self::Game(_) => format!("The game cannot be kept for the next start: {cause}"),
            Self::Finding(_) => format!("What the solver found cannot be kept: {cause}"),
        }
    }
}

type Write = Box<dyn FnOnce() -> io::Result<()> + Send>;

/// Dropping it finishes the writing that is due.
pub struct DelayedWriter {
    writes: Option<Sender<(Topic, Write)>>,
    failures: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl DelayedWriter {
    pub fn start(runner: Runner) -> Self {
        let (writes, inbox) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let own = report.clone();
        let thread = thread::Builder::new().name("writer".to_owned()).spawn(move || {
            serve(&inbox, |failure| {
                own.send(failure).ok();
                runner.wake();
            });
        });
        let thread = thread.inspect_err(|error| drop(report.send(Topic::Recovery.failure(error))));
        Self { writes: Some(writes), failures, thread: thread.ok() }
    }

    pub fn write(&self, topic: Topic, write: impl FnOnce() -> io::Result<()> + Send + 'static) {
        if let Some(writes) = &self.writes {
            writes.send((topic, Box::new(write))).ok();
        }
    }

    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }
}

fn serve(inbox: &Receiver<(Topic, Write)>, report: impl Fn(String)) {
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
                report(topic.failure(&cause));
            }
        }
    }
}

impl Drop for DelayedWriter {
    fn drop(&mut self) {
        self.writes = None;
        self.thread.take().map(JoinHandle::join);
    }
}
