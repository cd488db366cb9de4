//! Noticing that a file has changed on disk.

use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::editor::runtime::{Job, Scheduler};
use crate::storage::{Source, disk, fingerprint};

/// Asking the system at intervals works on every kind of disk, and through every way of saving.
const INTERVAL: Duration = Duration::from_millis(250);

fn stamp(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    std::fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))
}

/// A job that ends when the file has come to rest with another fingerprint than `known`, and gives
/// that. A missing file has none.
pub fn watch(
    source: &Source,
    known: Option<u64>,
    scheduler: &Scheduler,
) -> Job<Option<Option<u64>>> {
    let (path, mut last, mut compared) = (source.path.clone(), None, None);
    scheduler.watch(INTERVAL, move || {
        let now = Some(stamp(&path));
        (std::mem::replace(&mut last, now) == now && compared != now).then_some(())?;
        // A file that cannot be read just now is tried again: it may only be held or out of reach.
        let bytes = disk::if_there(disk::read_file(&path)).ok()?;
        compared = now;
        Some(bytes.as_deref().map(fingerprint)).filter(|&found| found != known)
    })
}
