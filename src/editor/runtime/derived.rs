//! A value that is worked out in the background from a key, such as a board.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::job::{Job, Status};
use super::scheduler::{Priority, Scheduler};
use crate::cancel::Cancel;
use crate::solver::Budget;

type Update<Value> = Box<dyn FnOnce(&mut Value) + Send>;

/// What the background work is given: its limits, and a way to hand in what it has so far.
pub struct Run<'a, Value> {
    pub budget: &'a Budget,
    pub cancel: &'a Cancel,
    updates: Sender<Update<Value>>,
}

impl<Value: Send + 'static> Run<'_, Value> {
    pub fn update(&self, change: impl FnOnce(&mut Value) + Send + 'static) {
        // Work that is cancelled ends early, and what it then makes of that is not true.
        if !self.cancel.is_cancelled() {
            self.updates.send(Box::new(change)).ok();
        }
    }

    pub fn set(&self, value: Value) {
        self.update(|old| *old = value);
    }
}

/// When the key changes the value starts afresh, so it can never belong to another key.
pub struct Derived<Key, Value> {
    key: Option<Key>,
    pub value: Value,
    job: Option<Job<()>>,
    updates: Option<Receiver<Update<Value>>>,
    is_finished: bool,
}

impl<Key, Value: Default> Default for Derived<Key, Value> {
    fn default() -> Self {
        Self { key: None, value: Value::default(), job: None, updates: None, is_finished: false }
    }
}

impl<Key: Clone + PartialEq + Send + 'static, Value: Default + Send + 'static> Derived<Key, Value> {
    /// Sets the key, which is `None` if no value is wanted, and takes in what has been handed in.
    /// Says whether the work has to be started: for a new key, or after an interruption.
    pub fn follow(&mut self, key: Option<Key>) -> bool {
        if self.key != key {
            *self = Self { key, ..Self::default() };
        }
        self.wait(Duration::ZERO);
        self.is_pending() && self.job.is_none()
    }

    pub fn start(
        &mut self,
        scheduler: &Scheduler,
        priority: Priority,
        work: impl FnOnce(Key, &Run<'_, Value>) + Send + 'static,
    ) {
        let Some(key) = self.key.clone() else { return };
        let (updates, received) = mpsc::channel();
        let run =
            move |budget: &Budget, cancel: &Cancel| work(key, &Run { budget, cancel, updates });
        (self.job, self.updates) =
            (Some(scheduler.start(priority, Cancel::default(), run)), Some(received));
    }

    pub fn wait(&mut self, patience: Duration) {
        let ending = Job::ending(&mut self.job, patience);
        self.is_finished |= ending.is_some_and(|ending| ending != Status::Interrupted);
        self.updates.iter().flat_map(Receiver::try_iter).for_each(|update| update(&mut self.value));
    }

    /// Settles for the value so far.
    pub fn stop(&mut self) {
        (self.job, self.updates, self.is_finished) = (None, None, true);
    }

    pub fn key(&self) -> Option<&Key> {
        self.key.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Whether more is to come.
    pub fn is_pending(&self) -> bool {
        self.key.is_some() && !self.is_finished
    }
}
