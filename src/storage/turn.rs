//! One writer's turn at a file: reading it, and replacing it if nobody has changed it since.
//!
//! The new bytes go into a replacement beside the file, which is then renamed, so that the file is
//! whole, old or new, whenever the writing stops. A file's replacement always has the same name, and
//! whoever has created it has the turn. It is locked too, and the system frees a lock when its process
//! dies, so the next writer can tell one that was abandoned.
//!
//! The old file is written over instead where its folder is read-only, where it is mounted by itself,
//! or where the replacement cannot be given its owner, permissions, attributes and hard links.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::disk::{file_name, follow_links, if_there, patiently, read_start};
use super::stable_hash;

const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// Any program may hold a lock on the file itself, even the one that has started this.
const LONGEST_WAIT_FOR_A_LOCK: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(5);
/// On a disk without locks, a replacement that has not changed for this long is abandoned.
const LONGEST_IDLE: Duration = Duration::from_secs(30);

/// The temporary file that takes the new bytes. Dropping it removes it, unless it has been renamed.
struct Replacement {
    path: PathBuf,
    file: File,
    is_renamed: bool,
}

impl Replacement {
    /// Creates the replacement for `target`, waiting up to a minute while another writer has it.
    fn claim(target: &Path) -> io::Result<Self> {
        // The name is hashed so that a long one fits, and in lower case since many disks ignore
        // case.
        let name = stable_hash(file_name(target).to_lowercase().as_bytes());
        let path = target.with_file_name(format!(".boxwright-{name}.tmp"));
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT {
            match patiently(|| File::create_new(&path)) {
                // Before it was locked, another writer may have taken it for abandoned.
                Ok(file) if is_claimed(&file, &path) => {
                    return Ok(Self { path, file, is_renamed: false });
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                _ if remove_if_abandoned(&path) => {}
                _ => std::thread::sleep(PAUSE),
            }
        }
        Err(io::Error::new(ErrorKind::TimedOut, "another program has been writing it for a minute"))
    }

    fn rename_to(&mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)?;
        self.is_renamed = true;
        // Not every system can sync a folder, and the file itself is safe by now.
        File::open(folder_of(target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if !self.is_renamed {
            // If this fails, the next writer removes the replacement as abandoned.
            fs::remove_file(&self.path).ok();
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_at(file: &File, path: &Path) -> bool {
    let own = file.try_clone().and_then(Handle::from_file);
    matches!((own, Handle::from_path(path)), (Ok(own), Ok(other)) if own == other)
}

/// Locks a new replacement, where the disk has locks, and says whether it is still this writer's.
fn is_claimed(file: &File, path: &Path) -> bool {
    file.try_lock().map_or_else(|it| matches!(it, TryLockError::Error(_)), |()| is_at(file, path))
}

fn remove_if_abandoned(replacement: &Path) -> bool {
    let Ok(about) = fs::symlink_metadata(replacement) else { return false };
    let file =
        about.is_file().then(|| File::options().write(true).open(replacement).ok()).flatten();
    let is_abandoned = match file.as_ref().map(|file| (file, file.try_lock())) {
        Some((file, Ok(()))) => is_at(file, replacement),
        Some((_, Err(TryLockError::WouldBlock))) => false,
        _ => about.modified().is_ok_and(|time| time.elapsed().is_ok_and(|it| it > LONGEST_IDLE)),
    };
    is_abandoned && fs::remove_file(replacement).is_ok()
}

/// Makes `bytes` all that an open file holds.
fn fill(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    if file.metadata()?.len() > bytes.len() as u64 {
        file.set_len(bytes.len() as u64)?;
    }
    // Network shares and exFAT often cannot sync. Only these failures mean that data is missing.
    let is_loss = |error: &io::Error| {
        const EIO: i32 = 5;
        matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
            || cfg!(unix) && error.raw_os_error() == Some(EIO)
    };
    file.sync_all().or_else(|error| if is_loss(&error) { Err(error) } else { Ok(()) })
}

/// Replaces one of the files that the app keeps for itself. No other window does so while `bytes` runs.
pub fn replace_own_file(
    path: &Path,
    bytes: impl FnOnce() -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    let mut replacement = Replacement::claim(path)?;
    fill(&replacement.file, &bytes()?)?;
    patiently(|| replacement.rename_to(path))
}

pub struct Turn {
    path: PathBuf,
    /// `None` if the folder is read-only.
    replacement: Option<Replacement>,
    /// The file and its bytes, as they were when the turn began.
    old: Option<(File, Vec<u8>)>,
}

impl Turn {
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let path = follow_links(path)?;
        let is_read_only = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        };
        let replacement = match Replacement::claim(&path) {
            Err(error) if is_read_only(&error) && path.is_file() => None,
            claimed => Some(claimed?),
        };
        let old = if_there(patiently(|| {
            let file = File::open(&path)?;
            wait_for_lock(&file, replacement.is_some())?;
            read_start(&file).map(|bytes| (file, bytes))
        }))?;
        if let Some((file, _)) = &old
            && file.metadata()?.permissions().readonly()
        {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(Self { path, replacement, old })
    }

    /// The file's bytes when the turn began, or `None` if there was no file.
    pub fn old_bytes(&self) -> Option<&[u8]> {
        self.old.as_ref().map(|(_, bytes)| bytes.as_slice())
    }

    fn is_unchanged(&self) -> io::Result<bool> {
        Ok(if_there(File::open(&self.path).and_then(read_start))?.as_deref() == self.old_bytes())
    }

    /// Replaces the file with `bytes`. Returns `false`, and leaves the file to the other writer, if
    /// a program that takes no turns has changed it meanwhile.
    pub fn replace(mut self, bytes: &[u8]) -> io::Result<bool> {
        let mut held = self.replacement.take();
        let can_stand_in = |new: &&mut Replacement| {
            self.old.as_ref().is_none_or(|(old, _)| make_alike(&new.file, old))
        };
        let Some(replacement) = held.as_mut().filter(can_stand_in) else {
            return self.write_over(bytes);
        };
        fill(&replacement.file, bytes)?;
        let is_renamed = patiently(|| match self.is_unchanged()? {
            true => match replacement.rename_to(&self.path) {
                // That is what a file answers which is mounted by itself.
                Err(it) if it.kind() == ErrorKind::ResourceBusy && self.old.is_some() => Ok(None),
                renamed => renamed.map(|()| Some(true)),
            },
            false => Ok(Some(false)),
        })?;
        let Some(is_renamed) = is_renamed else { return self.write_over(bytes) };
        let Self { path, old: Some((mut old, before)), .. } = self else { return Ok(is_renamed) };
        // Another program's write between the last check and the rename went to the old file. If
        // there was one, its bytes are put back.
        let after = old.rewind().and_then(|()| read_start(&old)).ok();
        if let Some(theirs) = after.filter(|after| is_renamed && *after != before) {
            let turn = Self::wait_for(&path)?;
            if turn.old_bytes() == Some(bytes) {
                turn.replace(&theirs)?;
                return Ok(false);
            }
        }
        Ok(is_renamed)
    }

    /// Writes over the file in place. For as long as it may be partly written, a rescue copy of the
    /// new bytes stands beside it, or else in the system's temporary folder if that can take one.
    fn write_over(&self, bytes: &[u8]) -> io::Result<bool> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("boxwright-rescue-").suffix(".tmp");
        let folders = [folder_of(&self.path), &std::env::temp_dir()];
        let copy = folders.iter().find_map(|folder| builder.make_in(folder, create_private).ok());
        copy.iter().try_for_each(|copy| fill(copy.as_file(), bytes))?;
        let file = patiently(|| File::options().write(true).open(&self.path))?;
        if !patiently(|| self.is_unchanged())? {
            return Ok(false);
        }
        let Err(error) = patiently(|| fill(&file, bytes)) else { return Ok(true) };
        let is_restored = fill(&file, self.old_bytes().unwrap_or_default()).is_ok();
        let Some(mut copy) = copy.filter(|_| !is_restored) else { return Err(error) };
        copy.disable_cleanup(true);
        Err(io::Error::other(format!("{error}; the whole file is in {}", copy.path().display())))
    }
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Writers that share no replacement lock the file itself: those of its hard links, and those in a
/// read-only folder. A lock that lasts is another program's, which the check for changes guards against.
fn wait_for_lock(file: &File, has_replacement: bool) -> io::Result<()> {
    // On Windows a lock would keep out this program's own writing.
    #[cfg(unix)]
    let is_needed =
        !has_replacement || std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 1;
    #[cfg(not(unix))]
    let (is_needed, _) = (false, has_replacement);
    let started = Instant::now();
    while is_needed
        && matches!(file.try_lock(), Err(TryLockError::WouldBlock))
        && started.elapsed() < LONGEST_WAIT_FOR_A_LOCK
    {
        std::thread::sleep(PAUSE);
    }
    Ok(())
}

/// Gives a replacement the `old` file's owner, permissions and attributes. Returns whether the two now
/// match, in their number of hard links too.
#[cfg(target_os = "linux")]
fn make_alike(replacement: &File, old: &File) -> bool {
    use std::collections::BTreeMap;
    use std::ffi::OsString;
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    // The ACL is an extended attribute. On a disk without those, listing fails and gives none.
    let attributes = |file: &File| -> BTreeMap<OsString, Option<Vec<u8>>> {
        let names = file.list_xattr().into_iter().flatten();
        names.map(|name| (name.clone(), file.get_xattr(name).ok().flatten())).collect()
    };
    let identity = |file: &File| {
        file.metadata().ok().map(|it| (it.uid(), it.gid(), it.mode(), it.nlink(), attributes(file)))
    };
    let Some(wanted @ (owner, group, mode, _, _)) = &identity(old) else { return false };
    // Any of these may fail. What counts is how the replacement ends up.
    fchown(replacement, Some(*owner), Some(*group)).ok();
    attributes(replacement)
        .into_keys()
        .for_each(|inherited| drop(replacement.remove_xattr(inherited)));
    for (name, value) in &wanted.4 {
        replacement.set_xattr(name, value.as_deref().unwrap_or_default()).ok();
    }
    replacement.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(*mode)).ok();
    identity(replacement).as_ref() == Some(wanted)
}

/// Outside Linux the ACL cannot be compared, so an existing file is always written over in place.
#[cfg(not(target_os = "linux"))]
fn make_alike(_: &File, _: &File) -> bool {
    false
}
