//! A copy of unsaved work that outlives a crash.
//!
//! Each tab writes `NAME.ron`, an ordinary level file, and holds a lock on `NAME.lock`. The
//! system frees the lock when the process dies, which is how a later window knows an orphan.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::key_of;
use crate::editor::document::{Content, Document, Lineage, Revision};
use crate::editor::runtime::{DelayedWriter, Message, Topic};
use crate::format::{self, Format};
use crate::insight::generate::random_seed;
use crate::solver::threads::locked;
use crate::storage::{Source, disk, replace_own_file};

const FOLDER: &str = "recovery";
/// Begins the first line of a recovery file whose work came from a file.
const ORIGIN_MARK: &str = "// unsaved changes to ";
/// Begins the next, which says what versions the levels that have changed came from.
const VERSIONS_MARK: &str = "// after the versions ";

#[derive(Serialize, Deserialize)]
struct Provenance {
    path: PathBuf,
    fingerprint: u64,
    /// The name of the encoding that the user chose for that file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
}

/// A name in the recovery folder that this process has the lock on.
pub struct Claim {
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
    pub fn find_all(data_folder: &Path) -> Vec<Self> {
        let files = fs::read_dir(data_folder.join(FOLDER)).into_iter().flatten().flatten();
        let paths =
            files.map(|file| file.path()).filter(|path| Format::of_path(path) == Some(Format::Ron));
        let mut orphans: Vec<Self> = paths.filter_map(Self::read).collect();
        orphans.sort_by_key(|orphan| orphan.written);
        orphans
    }

    fn read(path: PathBuf) -> Option<Self> {
        let claim = Claim::new(path).ok()?;
        let written = fs::metadata(&claim.path).and_then(|file| file.modified()).ok()?;
        let bytes = disk::read_file(&claim.path);
        let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
        let marked = |mark: &str| text.lines().take(2).find_map(|line| line.strip_prefix(mark));
        let provenance: Option<Provenance> =
            marked(ORIGIN_MARK).and_then(|it| ron::from_str(it).ok());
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
        let content = (!reading.collection.levels.is_empty()).then(|| Content::from(reading));
        // Damage may have shifted the levels' places.
        if let (Some(line), Some(content), None) = (marked(VERSIONS_MARK), &content, &damage) {
            Lineage::read_all(line, |index| Some(&content.entries.get(index)?.lineage));
        }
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

    /// Takes over its work. A damaged file is set aside, since more may be got out of it.
    pub fn adopt(self, message: &mut Message) -> Option<(Content, Option<Source>, Option<Claim>)> {
        let Self { claim, content, source, damage, .. } = self;
        let aside = claim.path.with_extension("damaged");
        match damage.map(|_| fs::copy(&claim.path, &aside)) {
            None => message.say("Recovered the unsaved work."),
            Some(Ok(_)) => message.say(format!("The damaged file is kept as {}.", aside.display())),
            Some(Err(_)) => return Some((content?, source, None)),
        }
        let Some(content) = content else {
            claim.remove();
            return None;
        };
        Some((content, source, Some(claim)))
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

pub struct Recovery {
    /// The file that it writes, unless it has adopted another.
    path: Option<PathBuf>,
    /// Taken by the first write, and given up when the file is removed.
    pub claim: Arc<Mutex<Option<Claim>>>,
    /// The unsaved revision that was last handed to the writer, and a hash of all else that it records.
    followed: Option<(Revision, u64)>,
    writer: DelayedWriter,
}

impl Recovery {
    pub fn new(data_folder: Option<&Path>, writer: &DelayedWriter) -> Self {
        let path = data_folder
            .map(|folder| folder.join(FOLDER).join(format!("{:016x}.ron", random_seed())));
        Self { path, claim: Arc::default(), followed: None, writer: writer.clone() }
    }

    pub fn remove_copy(&mut self) {
        self.follow(None, None, 0);
    }

    /// Keeps a copy of the `unsaved` document, or else removes the copy. `versions` counts those that have been kept.
    pub fn follow(&mut self, unsaved: Option<&Document>, source: Option<Source>, versions: u64) {
        let file = key_of(&(source.as_ref().map(|it| (&it.path, it.fingerprint)), versions));
        let revision = unsaved.map(|it| (it.revision(), file));
        let is_new = std::mem::replace(&mut self.followed, revision) != revision;
        let Some(path) = self.path.clone().filter(|_| is_new) else { return };
        let (claim, work) = (Arc::clone(&self.claim), unsaved.map(|it| it.content().clone()));
        self.writer.write(Topic::Recovery(key_of(&path)), move || {
            let mut claim = locked(&claim);
            let Some(content) = work else {
                claim.take().into_iter().for_each(Claim::remove);
                return Ok(());
            };
            if claim.is_none() {
                fs::create_dir_all(path.with_file_name(""))?;
                *claim = Some(Claim::new(path)?);
            }
            claim.iter().try_for_each(|claim| {
                replace_own_file(&claim.path, || Ok(text_of(&content, source.as_ref())?.into()))
            })
        });
    }
}

fn text_of(content: &Content, source: Option<&Source>) -> io::Result<String> {
    let provenance = source.and_then(|Source { path, fingerprint, chosen, .. }| {
        let encoding = chosen.map(|it| it.name().to_owned());
        ron::to_string(&Provenance { path: path.clone(), fingerprint: *fingerprint, encoding }).ok()
    });
    let lineages = Lineage::write_all(content.entries.iter().map(|it| &*it.lineage));
    let heading = provenance.map(|it| format!("{ORIGIN_MARK}{it}\n")).unwrap_or_default()
        + &format!("{VERSIONS_MARK}{}\n", lineages.map_err(io::Error::other)?);
    let (collection, marked) = content.to_write(None, Some(&|_| None));
    Ok(heading
        + &format::write_marking(&collection, Format::Ron, &marked).map_err(io::Error::other)?.text)
}
