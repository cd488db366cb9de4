//! The file that a document lives in, and what other programs have done to it.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::editor::document::Revision;
use crate::editor::runtime::{Job, Scheduler, Status};
use crate::storage::{Source, disk, fingerprint};

/// Asking the system at intervals works on every kind of disk, and through every way of saving.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskNews {
    Changed,
    /// It has changed into something that cannot be read whole.
    Unreadable,
    Gone,
}

/// It gives the new fingerprint, which a missing file lacks, or else nothing if it has given up.
pub type Watch = Job<Option<Option<u64>>>;

pub struct DiskFile {
    /// As it was last read or written.
    pub source: Source,
    pub news: Option<DiskNews>,
    /// The fingerprint that it was last seen to have. A missing file has none.
    seen: Option<u64>,
    watch: Option<Watch>,
    reload: Option<Reload>,
}

/// The step of the document's history that took in another program's changes to the file.
struct Reload {
    before: Revision,
    after: Revision,
    /// Of the file, before those changes.
    fingerprint: u64,
    is_undone: bool,
}

impl DiskFile {
    pub fn new(source: Source) -> Self {
        Self { seen: Some(source.fingerprint), source, news: None, watch: None, reload: None }
    }

    /// For the same file read again, which took the document between these revisions.
    pub fn reload(&mut self, source: Source, [before, after]: [Revision; 2]) {
        let fingerprint = self.source.fingerprint;
        let has_changed = fingerprint != source.fingerprint && before != after;
        let reload = has_changed.then_some(Reload { before, after, fingerprint, is_undone: false });
        *self = Self { reload: reload.or(self.reload.take()), ..Self::new(source) };
    }

    /// What a save is checked against. After an undone reload it has the old fingerprint, so saving asks first.
    pub fn source_to_save(&self) -> Source {
        let mut source = self.source.clone();
        if let Some(Reload { fingerprint, is_undone: true, .. }) = self.reload {
            source.fingerprint = fingerprint;
        }
        source
    }

    /// Takes in what has happened to the file, and to the document, which is now at `revision`.
    pub fn refresh(&mut self, revision: Revision, scheduler: &Scheduler) {
        if let Some(reload) = &mut self.reload {
            reload.is_undone =
                revision == reload.before || reload.is_undone && revision != reload.after;
        }
        if let Some(Status::Done(Some(now))) = Job::ending(&mut self.watch, Duration::ZERO) {
            self.seen = now;
            self.news = now.map_or(Some(DiskNews::Gone), |now| {
                (now != self.source.fingerprint).then_some(DiskNews::Changed)
            });
        }
        self.watch.get_or_insert_with(|| watch(self.source.path.clone(), self.seen, scheduler));
    }

    /// For a decision that cannot wait for the next look at the file.
    pub fn check_it_exists(&mut self) {
        if matches!(self.source.path.try_exists(), Ok(false)) {
            (self.news, self.seen, self.watch) = (Some(DiskNews::Gone), None, None);
        }
    }
}

/// A job that ends when the file has come to rest with another fingerprint than `known`, and gives that.
pub fn watch(path: PathBuf, known: Option<u64>, scheduler: &Scheduler) -> Watch {
    type Stamp = Option<(u64, Option<SystemTime>)>;
    let (mut last, mut compared): (Option<Stamp>, Option<Stamp>) = (None, None);
    scheduler.watch(WATCH_INTERVAL, move || {
        let now =
            Some(std::fs::metadata(&path).ok().map(|file| (file.len(), file.modified().ok())));
        (std::mem::replace(&mut last, now) == now && compared != now).then_some(())?;
        // A file that cannot be read just now is tried again: it may only be held or out of reach.
        let bytes = disk::if_there(disk::read_file(&path)).ok()?;
        compared = now;
        Some(bytes.as_deref().map(fingerprint)).filter(|&found| found != known)
    })
}
