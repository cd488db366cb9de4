//! The one place where background work starts, and is given its threads and its memory.
//!
//! Searches draw on one pool of threads. The verdict has the budget's memory, and the one spare job a
//! quarter as much. Requested searches share half as much: each takes half of what is left of that, so
//! none has to wait and the total holds.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::job::{Job, Runner, Status, Ticket};
use crate::cancel::Cancel;
use crate::solver::Budget;
use crate::solver::threads::{Pool, locked};

/// Spare work waits for the verdict, but not for all of a long search.
const HEAD_START: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The search of the level on show.
    Verdict,
    /// A search that the user has asked for, such as a hint or What if.
    Requested,
    /// A search that nobody is waiting for. It makes way for the two above.
    Spare,
    /// Work that is too short or too small to need a share.
    Light,
}

struct Booking {
    ticket: Weak<Ticket>,
    /// `None` for a task, which is never interrupted.
    priority: Option<Priority>,
    /// Its part of the memory that is shared.
    memory_mib: usize,
}

/// A handle: all clones are the same scheduler.
#[derive(Clone)]
pub struct Scheduler {
    runner: Runner,
    budget: Budget,
    pool: Pool,
    bookings: Arc<Mutex<Vec<Booking>>>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Scheduler {
    pub fn new(runner: Runner, budget: Budget) -> Self {
        let pool = Pool::new(budget.threads.get());
        Self { runner, budget, pool, bookings: Arc::default(), failure: Arc::default() }
    }

    /// Starts work that has to run to its end, such as saving.
    pub fn start_task<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        self.book(None, 0, Cancel::default(), work)
    }

    /// Starts work that can be interrupted, and hands it its budget and `cancel`.
    pub fn start<T: Send + 'static>(
        &self,
        priority: Priority,
        cancel: Cancel,
        work: impl FnOnce(&Budget, &Cancel) -> T + Send + 'static,
    ) -> Job<T> {
        if matches!(priority, Priority::Verdict | Priority::Requested) {
            self.interrupt(|other| other == Priority::Spare);
        }
        let mut taken = 0;
        self.visit(|booking, _| taken += booking.memory_mib);
        let (mut budget, pool, token) = (self.budget, self.pool.clone(), cancel.clone());
        let is_sharing = priority == Priority::Requested;
        budget.memory_mib = match priority {
            Priority::Requested => (budget.memory_mib / 2 - taken) / 2,
            Priority::Spare => budget.memory_mib / 4,
            Priority::Verdict | Priority::Light => budget.memory_mib,
        };
        let run = move || match priority {
            Priority::Light => work(&budget, &token),
            _ => pool.run(|| work(&budget, &token)),
        };
        self.book(Some(priority), if is_sharing { budget.memory_mib } else { 0 }, cancel, run)
    }

    /// Calls `look` at intervals until it finds something. A stepped job gives up after two looks.
    pub fn watch<T: Send + 'static>(
        &self,
        interval: Duration,
        mut look: impl FnMut() -> Option<T> + Send + 'static,
    ) -> Job<Option<T>> {
        let is_stepped = matches!(self.runner, Runner::Stepped);
        let cancel = Cancel::default();
        let job = self.book(None, 0, cancel.clone(), move || {
            let (looks, interval) =
                if is_stepped { (2, Duration::ZERO) } else { (usize::MAX, interval) };
            (0..looks).take_while(|_| !cancel.is_cancelled()).find_map(|_| {
                look().or_else(|| {
                    std::thread::sleep(interval);
                    None
                })
            })
        });
        job.set_resting(true);
        job
    }

    fn book<T: Send + 'static>(
        &self,
        priority: Option<Priority>,
        memory_mib: usize,
        cancel: Cancel,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        let scheduler = self.clone();
        let job =
            Job::new(&self.runner, cancel, move || match catch_unwind(AssertUnwindSafe(work)) {
                Ok(result) => Status::Done(result),
                Err(panic) => {
                    let cause = describe(&*panic);
                    scheduler.report(format!("Background work ended with {cause}."));
                    Status::Failed(cause)
                }
            });
        locked(&self.bookings).push(Booking {
            ticket: Arc::downgrade(&job.ticket),
            priority,
            memory_mib,
        });
        job
    }

    /// Shows `visitor` every job that is still wanted, and forgets the others.
    fn visit(&self, mut visitor: impl FnMut(&Booking, &Ticket)) {
        locked(&self.bookings).retain(|booking| {
            let ticket = booking.ticket.upgrade().filter(|it| !it.cancel.is_cancelled());
            ticket.inspect(|ticket| visitor(booking, ticket)).is_some()
        });
    }

    /// Stops the jobs whose priority `is_stopped`, which frees their threads and memory.
    pub fn interrupt(&self, is_stopped: impl Fn(Priority) -> bool) {
        self.visit(|booking, ticket| {
            if booking.priority.is_some_and(&is_stopped) {
                ticket.cancel.cancel();
            }
        });
    }

    pub fn has_room_for_spare_work(&self) -> bool {
        let (mut searches, mut is_verdict_new) = (0, false);
        self.visit(|booking, ticket| match booking.priority {
            Some(priority @ (Priority::Verdict | Priority::Requested))
                if !ticket.is_resting.load(Relaxed) =>
            {
                searches += 1;
                is_verdict_new |= priority == Priority::Verdict && ticket.age() < HEAD_START;
            }
            _ => {}
        });
        // Even with one core, the list is not left empty for a whole search.
        !is_verdict_new && searches < self.budget.threads.get().max(2)
    }

    /// Whether any job still has something to report.
    pub fn is_busy(&self) -> bool {
        let mut is_busy = false;
        self.visit(|_, ticket| is_busy |= !ticket.is_resting.load(Relaxed));
        is_busy
    }

    /// The budget as it was set up, before any "search longer".
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// Keeps a failure for the status line, and wakes the window.
    pub fn report(&self, failure: String) {
        *locked(&self.failure) = Some(failure);
        self.runner.wake();
    }

    pub fn take_failure(&self) -> Option<String> {
        locked(&self.failure).take()
    }
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let words = panic.downcast_ref::<&str>().copied();
    let words = words.or(panic.downcast_ref::<String>().map(String::as_str));
    format!("a fault in Boxwright ({})", words.unwrap_or("no cause was given"))
}
