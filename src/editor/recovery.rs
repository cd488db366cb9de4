//! A copy of unsaved work that outlives a crash.
//!
//! Each window writes `NAME.ron`, an ordinary level file, and holds a lock on `NAME.lock`. The
//! system frees the lock when the process dies, which is how a later window knows an orphan.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use super::document::Content;
use super::job::Waker;
use super::source::Source;
use crate::format::{self, Format, disk};
use crate::insight::generate::random_seed;
use crate::level::Collection;

/// Edits are gathered for this long before they are written.
const DELAY: Duration = Duration::from_millis(400);

/// Begins the first line of a recovery file whose work came from a file.
const ORIGIN_MARK: &str = "// unsaved changes to ";

#[derive(Serialize, Deserialize)]
struct Origin {
    path: PathBuf,
    fingerprint: u64,
}

/// A name in the recovery folder that this process has the lock on.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn new(path: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).append(true).open(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    fn remove(self) {
        // A file that will not go is offered once more, which loses nothing.
        let _ = fs::remove_file(&self.path)
            .and_then(|()| fs::remove_file(self.path.with_extension("lock")));
    }
}

/// Work left by a window that did not close properly. No other window offers it meanwhile.
pub struct Orphan {
    claim: Claim,
    pub collection: Collection,
    pub written: SystemTime,
    origin: Option<Origin>,
}

impl Orphan {
    /// The newest first. A file that cannot be read is left alone.
    pub fn find_all(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut orphans: Vec<Self> = paths
            .filter(|path| Format::of_path(path) == Some(Format::Ron))
            .filter_map(Self::read)
            .collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
        orphans
    }

    fn read(path: PathBuf) -> Option<Self> {
        let claim = Claim::new(path).ok()?;
        let bytes = disk::read_file(&claim.path).ok()?;
        let collection =
            format::read(&bytes).ok().filter(|reading| reading.bad_levels.is_empty())?.collection;
        let first_line = String::from_utf8_lossy(bytes.split(|&byte| byte == b'\n').next()?);
        let origin =
            first_line.strip_prefix(ORIGIN_MARK).and_then(|origin| ron::from_str(origin).ok());
        let written = fs::metadata(&claim.path)
            .and_then(|file| file.modified())
            .unwrap_or(SystemTime::UNIX_EPOCH);
        Some(Self { claim, collection, written, origin })
    }

    pub fn origin(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.path.as_path())
    }

    /// The file that the work came from, if that is still a level file.
    pub fn source(&self) -> Option<Source> {
        let Origin { path, fingerprint } = self.origin.as_ref()?;
        let bytes = disk::read_file(path).ok()?;
        let reading = format::read(&bytes).ok()?;
        let is_whole = reading.bad_levels.is_empty();
        Some(Source {
            is_whole,
            fingerprint: *fingerprint,
            ..Source::new(path, reading.format, &bytes)
        })
    }

    pub fn discard(self) {
        self.claim.remove();
    }
}

enum Order {
    Keep(Content, Option<Origin>),
    Forget,
    /// The work of this orphan is now ours: write over it from here on.
    Adopt(Claim),
}

/// Writes on a thread of its own. Dropping it finishes the writing that is due.
pub struct Recovery {
    orders: Option<Sender<Order>>,
    failures: Receiver<String>,
    writer: Option<JoinHandle<()>>,
}

impl Recovery {
    pub fn start(folder: PathBuf, waker: Waker) -> Self {
        let (orders, inbox) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let writer = thread::Builder::new().name("recovery".to_owned()).spawn(move || {
            let mut writer = Writer { folder, claim: None };
            while let Ok(first) = inbox.recv() {
                let deadline = Instant::now()
                    + if matches!(first, Order::Keep(..)) { DELAY } else { Duration::ZERO };
                let more = std::iter::from_fn(|| {
                    inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
                });
                if let Err(cause) = writer.obey(std::iter::once(first).chain(more), &inbox) {
                    let _ = report.send(cause);
                    waker();
                }
            }
        });
        Self { orders: Some(orders), failures, writer: writer.ok() }
    }

    fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }

    pub fn keep(&self, content: Content, source: Option<&Source>) {
        let origin = source
            .map(|source| Origin { path: source.path.clone(), fingerprint: source.fingerprint });
        self.send(Order::Keep(content, origin));
    }

    pub fn forget(&self) {
        self.send(Order::Forget);
    }

    pub fn adopt(&self, orphan: Orphan) -> Collection {
        self.send(Order::Adopt(orphan.claim));
        orphan.collection
    }

    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.orders = None;
        self.writer.take().map(JoinHandle::join);
    }
}

struct Writer {
    folder: PathBuf,
    claim: Option<Claim>,
}

impl Writer {
    /// Of several versions of the work, only the last is written, even if more came in meanwhile.
    fn obey(
        &mut self,
        orders: impl Iterator<Item = Order>,
        inbox: &Receiver<Order>,
    ) -> Result<(), String> {
        let mut latest = None;
        for order in orders.chain(inbox.try_iter()) {
            let (work, claim) = match order {
                Order::Keep(content, origin) => (Some((content, origin)), self.claim.take()),
                Order::Forget => (None, None),
                Order::Adopt(claim) => (None, Some(claim)),
            };
            latest = work;
            if let Some(outdated) = std::mem::replace(&mut self.claim, claim) {
                outdated.remove();
            }
        }
        let Some((content, origin)) = latest else { return Ok(()) };
        let origin = origin.and_then(|origin| ron::to_string(&origin).ok());
        let heading = origin.map(|origin| format!("{ORIGIN_MARK}{origin}\n")).unwrap_or_default();
        let levels = format::write(&content.to_collection(), Format::Ron)
            .map_err(|error| error.to_string())?;
        self.write(&(heading + &levels.text)).map_err(|error| error.to_string())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let claim = match self.claim.take() {
            Some(claim) => claim,
            None => Claim::new(self.folder.join(format!("{:016x}.ron", random_seed())))?,
        };
        disk::save(&self.claim.insert(claim).path, text.as_bytes())
    }
}
