//! Files on disk: bounded reading and atomic saving.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Fault;
use crate::level::limits;

const MOST_LINKS: usize = 40;

/// How the name of a file that is being written begins and ends.
const DRAFT_PREFIX: &str = ".boxwright-";
const DRAFT_SUFFIX: &str = ".tmp";

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, Fault::TooManyBytes)
}

/// Reads to the end, but never more than the limit on a file.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limits::FILE_BYTES as u64 {
        Err(too_large())
    } else {
        read_stream(file)
    }
}

/// Replaces a file so that it is whole, old or new, whenever the writing stops.
/// It keeps the file's permissions, and writes through a symbolic link.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(descriptor) = descriptor_of(path) {
        return append(descriptor, path, bytes);
    }
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe cannot be replaced, only written to.
        Some(old) if !old.is_file() => {
            return File::options().write(true).open(path)?.write_all(bytes);
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let path = follow_links(path)?;
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    remove_abandoned_drafts(folder);
    let mut draft = start_draft(folder)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only some users may give a file away; for the others it becomes their own.
            fchown(draft.as_file(), Some(old.uid()), Some(old.gid())).ok();
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    // Not every system can sync a folder, and the file itself is safe by now.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// The number of the open file that a path such as `/dev/stdout` stands for.
fn descriptor_of(path: &Path) -> Option<u32> {
    let links = std::iter::successors(Some(path.to_owned()), |path| {
        Some(path.parent()?.join(fs::read_link(path).ok()?))
    });
    links.take(MOST_LINKS).find_map(|path| {
        let folder = fs::canonicalize(path.parent()?).ok()?;
        let is_table =
            folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
        path.file_name()?.to_str()?.parse().ok().filter(|_| is_table)
    })
}

/// Whoever opened it may have written there already, and may write more.
fn append(descriptor: u32, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut stream: Box<dyn Write> = match descriptor {
        1 => Box::new(io::stdout()),
        2 => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    };
    stream.write_all(bytes).and_then(|()| stream.flush())
}

/// A temporary file, locked until it is closed or its process dies.
fn start_draft(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        // Made as any new file is, so that it gets the usual permissions rather than private ones.
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, no draft is ever taken for abandoned.
        let is_locked = draft.as_file().lock().is_ok();
        // Until it was locked, another save could clear it away.
        if !is_locked || draft.path().exists() {
            return Ok(draft);
        }
    }
}

/// Clears away what killed saves have left.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Where a chain of links ends, even if no file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("the symbolic links form a loop"))
}

/// Whether two paths lead to one existing file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// In the order in which people count: 2 before 10.
pub fn sort_naturally(paths: &mut [PathBuf]) {
    paths.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
}
