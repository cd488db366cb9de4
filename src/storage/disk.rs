//! Paths, and bounded reading that waits for a file which is held for a moment.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::format::Fault;
use crate::level::limits;

const MAX_LINKS: usize = 40;
/// Each pause is twice the last, and together they take about two seconds.
const FIRST_PAUSE: Duration = Duration::from_millis(4);
const MAX_PAUSES: u32 = 9;

/// Tries again while a virus scanner, an indexer or a sync client may be holding the file.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let may_pass = |error: &io::Error| {
        use ErrorKind::{PermissionDenied, ResourceBusy, StaleNetworkFileHandle, WouldBlock};
        // These are ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
        cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
            || matches!(
                error.kind(),
                PermissionDenied | ResourceBusy | StaleNetworkFileHandle | WouldBlock
            )
    };
    for pause in 0..MAX_PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(FIRST_PAUSE * (1 << pause)),
            result => return result,
        }
    }
    attempt()
}

/// Reads to the end, or to one byte past the limit on a file.
pub(super) fn read_start(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn too_large() -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, Fault::TooManyBytes)
}

pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    Some(read_start(stream)?).filter(|it| it.len() <= limits::FILE_BYTES).ok_or_else(too_large)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    patiently(|| {
        let file = File::open(path)?;
        if file.metadata()?.len() > limits::FILE_BYTES as u64 {
            return Err(too_large());
        }
        read_stream(file)
    })
}

/// Turns a "not found" error into `None`, and passes on every other error.
pub fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a path leads to something that cannot be replaced, only written to, such as a pipe.
pub fn is_stream(path: &Path) -> bool {
    is_standard_stream(path)
        || descriptor_of(path).is_some()
        || fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Writes to a pipe, device or open file. It appends, since its owner may have written there
/// already.
pub(super) fn write_stream(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut stream: Box<dyn Write> = match descriptor_of(path) {
        _ if is_standard_stream(path) => Box::new(io::stdout()),
        Some(1) => Box::new(io::stdout()),
        Some(2) => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    };
    stream.write_all(bytes).and_then(|()| stream.flush())
}

/// A path, and each that its symbolic links lead to.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

/// The number of the open file that a path such as `/dev/stdout` stands for.
fn descriptor_of(path: &Path) -> Option<u32> {
    links_from(path).find_map(|path| {
        let number = path.file_name()?.to_str()?.parse().ok()?;
        let folder = fs::canonicalize(path.parent()?).ok()?;
        let is_table =
            folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
        is_table.then_some(number)
    })
}

/// Where a chain of links ends, even if no file is there yet.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let end = links_from(path).last().filter(|end| !end.is_symlink());
    end.ok_or_else(|| io::Error::other("the symbolic links form a loop"))
}

/// Whether two paths lead to one existing file, by any kind of link.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing opens them, and opening a pipe would wait for its other end.
    a.is_file() && b.is_file() && (a == b || same_file::is_same_file(a, b).unwrap_or(false))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Sorts paths as people count, with 2 before 10, ignoring case.
pub fn sort_naturally(paths: &mut [PathBuf]) {
    paths.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
}
