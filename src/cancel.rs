//! Asking work on another thread to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// All clones are cancelled together.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    other: Option<Arc<AtomicBool>>,
    deadline: Option<Instant>,
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, ..Self::default() }
    }
}

impl Cancel {
    /// A clone that also counts as cancelled once `time` has passed. It puts a limit in real time on
    /// work that is otherwise measured by [`Clock::Work`](crate::solver::Clock).
    pub fn after(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self.clone() }
    }

    /// A clone that also counts as cancelled once `other` has been told to.
    pub fn or(&self, other: &Self) -> Self {
        Self { other: Some(Arc::clone(&other.flag)), ..self.clone() }
    }

    pub fn cancel(&self) {
        self.flag.store(true, SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.flag.load(SeqCst)
            || self.other.as_ref().is_some_and(|other| other.load(SeqCst))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
