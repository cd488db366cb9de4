//! Several files that are written into one folder together.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::turn::Turn;
use super::{Consent, Error, Risk, Risks};

/// Fails unless those of the files that are there can be replaced, and `consent` covers that.
pub fn check_folder(folder: &Path, names: &[String], consent: &Consent) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(io::Error::from(ErrorKind::NotADirectory).into());
    }
    let taken: Vec<&String> =
        names.iter().filter(|it| folder.join(it).symlink_metadata().is_ok()).collect();
    // The files belong together, so none is written if one cannot be.
    for name in &taken {
        let fault = match folder.join(name).metadata() {
            Ok(file) if !file.is_file() => "is no file",
            Ok(file) if file.permissions().readonly() => "is read-only",
            _ => continue,
        };
        return Err(io::Error::other(format!("{name} {fault}")).into());
    }
    let risk = taken.last().map(|&last| Risk::Files { count: taken.len(), last: last.clone() });
    let risks = Risks { list: Vec::from_iter(risk), fingerprint: None };
    if consent.covers(&risks) { Ok(()) } else { Err(Error::Risky(risks)) }
}

/// Makes the folder if need be, and deletes nothing. A file that would not change is not touched.
pub fn write_folder(
    folder: &Path,
    (names, files): (&[String], &[Vec<u8>]),
    consent: &Consent,
    mut on_written: impl FnMut(),
) -> Result<(), Error> {
    check_folder(folder, names, consent)?;
    std::fs::create_dir_all(folder)?;
    for (name, bytes) in names.iter().zip(files) {
        let turn = Turn::wait_for(&folder.join(name))?;
        if turn.old_bytes() != Some(bytes) && !turn.replace(bytes)? {
            return Err(Error::KeepsChanging);
        }
        on_written();
    }
    Ok(())
}
