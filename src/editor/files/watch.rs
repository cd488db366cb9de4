//! Noticing that a file has changed on disk.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::source::Source;
use crate::editor::job::{Job, Runner};

/// Asking the system at intervals works on every kind of disk, and through every way of saving.
const INTERVAL: Duration = Duration::from_millis(250);

fn stamp(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    std::fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))
}

/// A job that ends when the file has come to rest with another fingerprint than `known`, and gives
/// that. A missing file has none. It is `None` where jobs have no threads to wait on.
pub fn watch(source: &Source, known: Option<u64>, runner: &Runner) -> Option<Job<Option<u64>>> {
    let source = source.clone();
    matches!(runner, Runner::Threads(_)).then(|| {
        runner.start(move |cancel| {
            let (mut last, mut compared) = (None, None);
            while !cancel.is_cancelled() {
                let now = Some(stamp(&source.path));
                if std::mem::replace(&mut last, now) == now
                    && std::mem::replace(&mut compared, now) != now
                {
                    let fingerprint = source.fingerprint_on_disk().ok();
                    if fingerprint != known {
                        return fingerprint;
                    }
                }
                std::thread::sleep(INTERVAL);
            }
            known
        })
    })
}
