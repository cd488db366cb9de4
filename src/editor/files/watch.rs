//! Noticing that a file has changed on disk.

use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::editor::runtime::{Job, Runner};
use crate::storage::{Source, disk, fingerprint};

/// Asking the system at intervals works on every kind of disk, and through every way of saving.
const INTERVAL: Duration = Duration::from_millis(250);

fn stamp(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    std::fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))
}

/// A job that ends when the file has come to rest with another fingerprint than `known`, and gives
/// that. A missing file has none. It is `None` where jobs have no threads to wait on.
pub fn watch(source: &Source, known: Option<u64>, runner: &Runner) -> Option<Job<Option<u64>>> {
    let path = source.path.clone();
    matches!(runner, Runner::Threads(_)).then(|| {
        runner.start(move |cancel| {
            let (mut last, mut compared) = (None, None);
            while !cancel.is_cancelled() {
                let now = Some(stamp(&path));
                // A file that cannot be read just now is tried again: it may only be held or out of reach.
                if std::mem::replace(&mut last, now) == now
                    && compared != now
                    && let Ok(bytes) = disk::if_there(disk::read_file(&path))
                {
                    compared = now;
                    let found = bytes.as_deref().map(fingerprint);
                    if found != known {
                        return found;
                    }
                }
                std::thread::sleep(INTERVAL);
            }
            known
        })
    })
}
