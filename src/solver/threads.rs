//! Sharing a list of jobs among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on every item, with one thread for each of `workers`, the caller's among them.
pub(crate) fn share<Worker: Send, Item>(
    workers: &mut [Worker],
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(&mut Worker, Item) + Sync,
) {
    let Some((own, others)) = workers.split_first_mut() else { return };
    if others.is_empty() {
        return items.for_each(|item| work(own, item));
    }
    let items = Mutex::new(items);
    let next = || locked(&items).next();
    let drain = |worker: &mut Worker| {
        while let Some(item) = next() {
            work(worker, item);
        }
    };
    thread::scope(|scope| {
        for worker in others {
            // If the system has no thread to spare, the rest take over its items.
            let _ = thread::Builder::new().spawn_scoped(scope, || drain(worker));
        }
        drain(own);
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
