//! One writer's turn at a file: reading it, and replacing it if nobody has changed it since.
//!
//! The new bytes go into a draft beside the file, which is then renamed, so that the file is whole,
//! old or new, whenever the writing stops. A file's draft always has the same name, and whoever has
//! created it has the turn. It is locked too, and the system frees a lock when its process dies, so
//! the next writer can tell a draft that was abandoned.
//!
//! A renamed draft is another file. Where it cannot be given the old one's owner, permissions,
//! attributes and hard links, the old file is written over instead.

use std::fs::{self, File, TryLockError};
use std::hash::Hasher;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::disk::{file_name, follow_links, if_there, patiently, read_start};

const LONGEST_WAIT: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(5);
/// On a disk without locks, a draft that has not changed for this long is abandoned.
const LONGEST_IDLE: Duration = Duration::from_secs(30);

/// The temporary file that takes the new bytes. Dropping it removes it, unless it has been renamed.
struct Draft {
    path: PathBuf,
    file: File,
    is_renamed: bool,
}

impl Draft {
    /// Creates the draft for `target`, waiting up to a minute while another writer has it.
    fn claim(target: &Path) -> io::Result<Self> {
        // The name is hashed so that a long one fits, and in lower case since many disks ignore
        // case.
        let mut name = fnv::FnvHasher::default();
        name.write(file_name(target).to_lowercase().as_bytes());
        let path = target.with_file_name(format!(".boxwright-{:016x}.tmp", name.finish()));
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT {
            match patiently(|| File::create_new(&path)) {
                // Before it was locked, another writer may have removed it as abandoned, so check
                // that it is still there.
                Ok(file) if file.lock().is_err() || is_at(&file, &path) => {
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

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_renamed {
            // If this fails, the next writer removes the draft as abandoned.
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

fn remove_if_abandoned(draft: &Path) -> bool {
    let Ok(about) = fs::symlink_metadata(draft) else { return false };
    let file = about.is_file().then(|| File::options().write(true).open(draft).ok()).flatten();
    let is_abandoned = match file.as_ref().map(|file| (file, file.try_lock())) {
        Some((file, Ok(()))) => is_at(file, draft),
        Some((_, Err(TryLockError::WouldBlock))) => false,
        _ => about.modified().is_ok_and(|time| time.elapsed().is_ok_and(|it| it > LONGEST_IDLE)),
    };
    is_abandoned && fs::remove_file(draft).is_ok()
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

/// Replaces one of the files that the app keeps for itself.
pub fn replace_own_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::claim(path)?;
    fill(&draft.file, bytes)?;
    patiently(|| draft.rename_to(path))
}

pub struct Turn {
    path: PathBuf,
    draft: Draft,
    /// The file and its bytes, as they were when the turn began.
    old: Option<(File, Vec<u8>)>,
}

impl Turn {
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let path = follow_links(path)?;
        let draft = Draft::claim(&path)?;
        let old = if_there(patiently(|| {
            let file = File::open(&path)?;
            wait_for_other_names(&file)?;
            read_start(&file).map(|bytes| (file, bytes))
        }))?;
        if let Some((file, _)) = &old
            && file.metadata()?.permissions().readonly()
        {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(Self { path, draft, old })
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
        if self.old.as_ref().is_some_and(|(old, _)| !make_alike(&self.draft.file, old)) {
            return self.write_over(bytes);
        }
        fill(&self.draft.file, bytes)?;
        let is_renamed = patiently(|| {
            let is_unchanged = self.is_unchanged()?;
            if is_unchanged {
                self.draft.rename_to(&self.path)?;
            }
            Ok(is_unchanged)
        })?;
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

    /// Writes over the file in place. A rescue copy of the new bytes stands beside it for as long
    /// as it may be partly written.
    fn write_over(self, bytes: &[u8]) -> io::Result<bool> {
        let mut builder = tempfile::Builder::new();
        let folder = folder_of(&self.path);
        let mut copy =
            builder.prefix("boxwright-rescue-").suffix(".tmp").make_in(folder, create_private)?;
        fill(copy.as_file(), bytes)?;
        let file = patiently(|| File::options().write(true).open(&self.path))?;
        if !patiently(|| self.is_unchanged())? {
            return Ok(false);
        }
        let Err(error) = patiently(|| fill(&file, bytes)) else { return Ok(true) };
        if fill(&file, self.old_bytes().unwrap_or_default()).is_ok() {
            return Err(error);
        }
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

/// The hard links of a file each have a draft of their own, so their writers lock the file itself.
#[cfg(unix)]
fn wait_for_other_names(file: &File) -> io::Result<()> {
    if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 1 {
        file.lock().ok();
    }
    Ok(())
}

#[cfg(not(unix))]
fn wait_for_other_names(_: &File) -> io::Result<()> {
    Ok(())
}

/// Gives a draft the `old` file's owner, permissions and attributes. Returns whether the two now
/// match, in their number of hard links too.
#[cfg(target_os = "linux")]
fn make_alike(draft: &File, old: &File) -> bool {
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
    // Any of these may fail. What counts is how the draft ends up.
    fchown(draft, Some(*owner), Some(*group)).ok();
    attributes(draft).into_keys().for_each(|inherited| drop(draft.remove_xattr(inherited)));
    for (name, value) in &wanted.4 {
        draft.set_xattr(name, value.as_deref().unwrap_or_default()).ok();
    }
    draft.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(*mode)).ok();
    identity(draft).as_ref() == Some(wanted)
}

/// Outside Linux the ACL cannot be compared, so an existing file is always written over in place.
#[cfg(not(target_os = "linux"))]
fn make_alike(_: &File, _: &File) -> bool {
    false
}
