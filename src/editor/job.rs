//! Work on a background thread that belongs to whoever asked for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::solver::Progress;

/// Tells the window, from any thread, that there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Dropping a job cancels it, and its answer is never seen.
pub struct Job<T> {
    progress: Arc<Progress>,
    answer: Receiver<T>,
    started: Instant,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, answer) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let (shared, wake) = (Arc::clone(&progress), Arc::clone(waker));
        // Without a thread the job never answers, and can still be stopped.
        let _ = std::thread::Builder::new().name("job".to_owned()).spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                wake();
            }
        });
        Self { progress, answer, started: Instant::now() }
    }

    /// The answer, the first time that it is asked for after it has come.
    pub fn take(&self) -> Option<T> {
        self.answer.try_recv().ok()
    }

    pub fn take_within(&self, time: Duration) -> Option<T> {
        self.answer.recv_timeout(time).ok()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
