//! A copy of unsaved work that outlives a crash.
//!
//! Each window writes `NAME.ron`, an ordinary level file, and holds a lock on `NAME.lock`. The
//! system frees the lock when the process dies, which is how a later window knows an orphan.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use crate::editor::desk::Outbox;
use crate::editor::document::{Content, Document, Revision};
use crate::editor::runtime::{DelayedWriter, Job, Scheduler, Topic};
use crate::format::{self, Format};
use crate::insight::generate::random_seed;
use crate::storage::{Source, disk, replace_own_file};

/// Begins the first line of a recovery file whose work came from a file.
const ORIGIN_MARK: &str = "// unsaved changes to ";

#[derive(Serialize, Deserialize)]
struct Provenance {
    path: PathBuf,
    fingerprint: u64,
    /// The name of the encoding that the user chose for that file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
}

/// A name in the recovery folder that this process has the lock on.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn new(path: PathBuf) -> io::Result<Self> {
        let mut options = File::options();
        let lock =
            options.create(true).write(true).truncate(false).open(path.with_extension("lock"))?;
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
    /// `None` if no level could be read.
    content: Option<Content>,
    provenance: Option<Provenance>,
    source: Option<Source>,
    pub written: SystemTime,
    /// Why it could not be read whole.
    pub damage: Option<String>,
}

impl Orphan {
    /// The newest last.
    fn find_all(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let paths = paths.filter(|path| Format::of_path(path) == Some(Format::Ron));
        let mut orphans: Vec<Self> = paths.filter_map(Self::read).collect();
        orphans.sort_by_key(|orphan| orphan.written);
        orphans
    }

    fn read(path: PathBuf) -> Option<Self> {
        let claim = Claim::new(path).ok()?;
        let written = fs::metadata(&claim.path).and_then(|file| file.modified()).ok()?;
        let bytes = disk::read_file(&claim.path);
        let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
        let first_line = text.lines().next().and_then(|line| line.strip_prefix(ORIGIN_MARK));
        let provenance: Option<Provenance> = first_line.and_then(|it| ron::from_str(it).ok());
        let (reading, damage) = match (&bytes, format::read_text(&text)) {
            (Err(error), _) => (format::salvage(""), Some(error.to_string())),
            (_, Ok(reading)) if reading.format == Format::Ron => {
                let damage = reading.bad_levels.first().map(ToString::to_string);
                (reading, damage)
            }
            (_, Ok(_)) => (format::salvage(&text), Some("it is not RON".to_owned())),
            (_, Err(error)) => (format::salvage(&text), Some(error.to_string())),
        };
        // Part of the work must not be saved over all of the file that it came from.
        let source = provenance.as_ref().filter(|_| damage.is_none()).and_then(source_of);
        let content = (!reading.collection.levels.is_empty()).then(|| reading.into());
        Some(Self { claim, content, provenance, source, written, damage })
    }

    /// The file that the work came from.
    pub fn origin(&self) -> Option<&Path> {
        self.provenance.as_ref().map(|provenance| provenance.path.as_path())
    }

    pub fn path(&self) -> &Path {
        &self.claim.path
    }

    pub fn level_count(&self) -> usize {
        self.content.as_ref().map_or(0, |content| content.entries.len())
    }

    pub fn discard(self) {
        self.claim.remove();
    }
}

/// `None` unless that file is still a level file.
fn source_of(Provenance { path, fingerprint, encoding }: &Provenance) -> Option<Source> {
    let bytes = disk::read_file(path).ok()?;
    let chosen = encoding.as_ref().and_then(|name| Encoding::for_label(name.as_bytes()));
    let mut source = Source::unread(path, &bytes, chosen);
    source.fingerprint = *fingerprint;
    let reading = format::read_with(&bytes, &source.options()).ok()?;
    Some(source.read_as(&reading))
}

/// The files that hold this window's work. The first is written, and the others then removed.
type Claims = Arc<Mutex<Vec<Claim>>>;

pub struct Recovery {
    folder: Option<PathBuf>,
    claims: Claims,
    /// The unsaved revision that was last handed to the writer.
    followed: Option<Revision>,
    finding: Option<Job<Vec<Orphan>>>,
    orphans: Vec<Orphan>,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>, scheduler: &Scheduler) -> Self {
        let finding =
            folder.clone().map(|folder| scheduler.start_task(move || Orphan::find_all(&folder)));
        Self { folder, claims: Claims::default(), followed: None, finding, orphans: Vec::new() }
    }

    pub fn is_busy(&self) -> bool {
        self.finding.is_some()
    }

    pub fn poll(&mut self, outbox: &mut Outbox) {
        match Job::finished(&mut self.finding, Duration::ZERO) {
            Some(Ok(orphans)) => self.orphans = orphans,
            Some(Err(cause)) => outbox.refuse(format!("Cannot look for unsaved work: {cause}.")),
            None => {}
        }
    }

    pub fn next_orphan(&mut self) -> Option<Orphan> {
        self.orphans.pop()
    }

    /// Takes over an orphan's work. A damaged file is set aside, since more may be got out of it.
    pub fn adopt(
        &mut self,
        orphan: Orphan,
        outbox: &mut Outbox,
    ) -> Option<(Content, Option<Source>)> {
        let Orphan { claim, content, source, damage, .. } = orphan;
        if damage.is_some() {
            let aside = claim.path.with_extension("damaged");
            let copied = fs::copy(&claim.path, &aside);
            outbox.say(copied.as_ref().map_or(String::new(), |_| {
                format!("The damaged file is kept as {}.", aside.display())
            }));
            if copied.is_err() {
                return Some((content?, source));
            }
        } else {
            outbox.say("Recovered the unsaved work.");
        }
        let Some(content) = content else {
            claim.remove();
            return None;
        };
        // This window is taken. The others are offered by the next one that starts.
        self.orphans.clear();
        self.claims.lock().unwrap_or_else(PoisonError::into_inner).push(claim);
        Some((content, source))
    }

    /// Keeps a copy of the `unsaved` document, or else removes the copy.
    pub fn follow(
        &mut self,
        unsaved: Option<&Document>,
        source: Option<&Source>,
        writer: &DelayedWriter,
    ) {
        let revision = unsaved.map(Document::revision);
        let is_new = std::mem::replace(&mut self.followed, revision) != revision;
        let Some(folder) = self.folder.clone().filter(|_| is_new) else { return };
        let claims = Arc::clone(&self.claims);
        let work = unsaved.map(|document| document.content().clone());
        let provenance = source.map(|it| Provenance {
            path: it.path.clone(),
            fingerprint: it.fingerprint,
            encoding: it.chosen.map(|it| it.name().to_owned()),
        });
        writer.write(Topic::Recovery(0), move || {
            let mut claims = claims.lock().unwrap_or_else(PoisonError::into_inner);
            let kept = match work {
                Some(content) => write(&content, provenance, &folder, &mut claims).map(|()| 1)?,
                None => 0,
            };
            claims.drain(kept..).for_each(Claim::remove);
            Ok(())
        });
    }
}

fn write(
    content: &Content,
    provenance: Option<Provenance>,
    folder: &Path,
    claims: &mut Vec<Claim>,
) -> io::Result<()> {
    let provenance = provenance.and_then(|provenance| ron::to_string(&provenance).ok());
    let heading = provenance.map(|it| format!("{ORIGIN_MARK}{it}\n")).unwrap_or_default();
    let (collection, marked) = content.to_write(None, Some(&|_| None));
    let levels =
        format::write_marking(&collection, Format::Ron, &marked).map_err(io::Error::other)?;
    if claims.is_empty() {
        fs::create_dir_all(folder)?;
        claims.push(Claim::new(folder.join(format!("{:016x}.ron", random_seed())))?);
    }
    replace_own_file(&claims[0].path, (heading + &levels.text).as_bytes())
}
