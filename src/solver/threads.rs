//! Sharing a list of jobs among threads, and threads among searches.

use std::cell::RefCell;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The threads that several searches share, kept as a count of those that are spare.
///
/// A search always has its own thread. It gets helpers only from the spare ones, and a helper
/// leaves when a later search has taken the count below zero.
#[derive(Clone)]
pub(crate) struct Pool(Arc<AtomicIsize>);

/// One thread of a pool, given back when this is dropped.
struct Taken {
    pool: Pool,
    is_helper: bool,
}

thread_local! {
    /// `None` on a thread that belongs to no pool, and so may start as many helpers as it likes.
    static THIS_THREAD: RefCell<Option<Taken>> = const { RefCell::new(None) };
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self(Arc::new(AtomicIsize::new(threads.try_into().unwrap_or(isize::MAX))))
    }

    /// Runs a search on the calling thread, as one of this pool's.
    pub fn run<T>(&self, search: impl FnOnce() -> T) -> T {
        self.0.fetch_sub(1, SeqCst);
        THIS_THREAD.set(Some(Taken { pool: self.clone(), is_helper: false }));
        let result = search();
        THIS_THREAD.take();
        result
    }

    fn take_spare(&self) -> Option<Taken> {
        let taken = self.0.fetch_update(SeqCst, SeqCst, |spare| (spare > 0).then_some(spare - 1));
        taken.ok().map(|_| Taken { pool: self.clone(), is_helper: true })
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        self.pool.0.fetch_add(1, SeqCst);
    }
}

fn own_pool() -> Option<Pool> {
    THIS_THREAD.with_borrow(|taken| Some(taken.as_ref()?.pool.clone()))
}

/// Whether this thread is a helper that another search needs more. Long work should then end soon.
pub(crate) fn is_recalled() -> bool {
    THIS_THREAD
        .with_borrow(|it| it.as_ref().is_some_and(|it| it.is_helper && it.pool.0.load(SeqCst) < 0))
}

/// Leaves this thread's place in its pool to other searches while `wait` blocks.
pub(crate) fn while_idle<T>(wait: impl FnOnce() -> T) -> T {
    let pool = own_pool();
    pool.as_ref().map(|pool| pool.0.fetch_add(1, SeqCst));
    let result = wait();
    pool.map(|pool| pool.0.fetch_sub(1, SeqCst));
    result
}

/// Runs `work` on every item, with up to one thread for each of `workers`, the caller's among them.
pub(crate) fn share<Worker: Send, Item>(
    workers: &mut [Worker],
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(&mut Worker, Item) + Sync,
) {
    // The caller may be a helper of an outer list, but it cannot leave this one: nobody else would finish it.
    let was_helper = set_helper(false);
    share_as_caller(workers, items, work);
    set_helper(was_helper);
}

/// Says what it was before.
fn set_helper(is_helper: bool) -> bool {
    THIS_THREAD.with_borrow_mut(|it| {
        it.as_mut().is_some_and(|it| std::mem::replace(&mut it.is_helper, is_helper))
    })
}

fn share_as_caller<Worker: Send, Item>(
    workers: &mut [Worker],
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(&mut Worker, Item) + Sync,
) {
    let Some((own, others)) = workers.split_first_mut() else { return };
    if others.is_empty() {
        return items.for_each(|item| work(own, item));
    }
    let (items, pool) = (Mutex::new(items), own_pool());
    let idle: Mutex<Vec<&mut Worker>> = Mutex::new(others.iter_mut().collect());
    let next = || locked(&items).next();
    let hire = || {
        let mut idle = locked(&idle);
        let taken = match &pool {
            Some(pool) if !idle.is_empty() => Some(pool.take_spare()?),
            _ => None,
        };
        Some((idle.pop()?, taken))
    };
    thread::scope(|scope| {
        while let Some(item) = next() {
            while let Some((worker, taken)) = hire() {
                let (next, work, idle) = (&next, &work, &idle);
                // If the system has no thread to spare, the rest take over its items.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    THIS_THREAD.set(taken);
                    while let Some(item) = next() {
                        work(worker, item);
                        if is_recalled() {
                            locked(idle).push(worker);
                            break;
                        }
                    }
                    THIS_THREAD.take();
                });
            }
            work(own, item);
        }
    });
}

/// Runs `work` on every item, on up to `threads` threads.
pub(crate) fn for_each<Item>(
    threads: usize,
    items: impl ExactSizeIterator<Item = Item> + Send,
    work: impl Fn(Item) + Sync,
) {
    share(&mut vec![(); threads.min(items.len())], items, |(), item| work(item));
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Barrier;

    use super::*;

    fn threads_used() -> usize {
        let used = Mutex::new(HashSet::new());
        for_each(8, 0..200, |_| {
            locked(&used).insert(thread::current().id());
            thread::sleep(std::time::Duration::from_micros(200));
        });
        locked(&used).len()
    }

    #[test]
    fn a_search_gets_only_the_threads_that_others_leave() {
        let (pool, step) = (Pool::new(2), Barrier::new(2));
        let beside = |hold: fn(&Barrier)| {
            thread::scope(|scope| {
                scope.spawn(|| pool.run(|| hold(&step)));
                step.wait();
                let used = pool.run(threads_used);
                step.wait();
                used
            })
        };
        assert_eq!(beside(|step| drop([step.wait(), step.wait()])), 1);
        assert_eq!(beside(|step| drop(while_idle(|| [step.wait(), step.wait()]))), 2);
    }

    #[test]
    fn a_helper_leaves_when_another_search_starts() {
        let (pool, step) = (Pool::new(2), Barrier::new(2));
        let start_another = || pool.run(|| step.wait());
        pool.run(|| {
            for_each(2, 0..2, |item| {
                step.wait();
                assert!(!is_recalled());
                step.wait();
                if item == 0 {
                    thread::scope(|scope| drop(scope.spawn(start_another)));
                } else {
                    while !is_recalled() {}
                    for_each(1, 0..1, |_| {
                        assert!(!is_recalled(), "it has to finish a list of its own")
                    });
                    step.wait();
                }
            });
        });
    }
}
