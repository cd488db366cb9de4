//! The file that a document came from.

use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::{Format, Reading, disk};

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub format: Format,
    /// Whether it holds nothing that writing its levels over it would lose.
    pub is_whole: bool,
    /// Of its bytes, when they were last read or written.
    pub fingerprint: u64,
    /// The bytes that saving starts from, if it can be saved.
    pub original: Option<Arc<[u8]>>,
}

impl Source {
    /// For a file of which nothing could be read so far.
    pub fn unread(path: &Path, bytes: &[u8]) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self {
            path,
            format: Format::Ron,
            is_whole: false,
            fingerprint: fingerprint(bytes),
            original: None,
        }
    }

    /// `bytes` are the file's own, or those that it was mended to.
    pub fn read_as(self, reading: &Reading, bytes: &[u8]) -> Self {
        let original = reading.can_be_rewritten().then(|| bytes.into());
        Self { format: reading.format, is_whole: reading.is_whole(), original, ..self }
    }

    pub fn written(path: &Path, format: Format, bytes: &[u8]) -> Self {
        Self {
            format,
            is_whole: true,
            original: (format != Format::Grid).then(|| bytes.into()),
            ..Self::unread(path, bytes)
        }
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
