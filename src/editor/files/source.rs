//! The file that a document came from.

use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use crate::format::{Format, disk};

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub format: Format,
    /// Whether every level in it could be read, so that saving over it drops none.
    pub is_whole: bool,
    /// Of its bytes, when they were last read or written.
    pub fingerprint: u64,
    /// Whether the user has agreed to save it in its own format, which is not RON.
    pub keeps_format: bool,
}

impl Source {
    pub fn new(path: &Path, format: Format, bytes: &[u8]) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self { path, format, is_whole: true, fingerprint: fingerprint(bytes), keeps_format: false }
    }

    pub fn fingerprint_on_disk(&self) -> io::Result<u64> {
        disk::read_file(&self.path).map(|bytes| fingerprint(&bytes))
    }

    pub fn has_changed_on_disk(&self) -> bool {
        match self.fingerprint_on_disk() {
            Ok(now) => now != self.fingerprint,
            Err(error) => error.kind() != io::ErrorKind::NotFound,
        }
    }
}

/// If another release computes it differently, the worst that follows is a needless question.
fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
