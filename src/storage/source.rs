//! The file that a document came from, as it was when it was last read or written.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::format::{self, Charset, Format, Original, ReadOptions, Reading};
use crate::level::OtherGame;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub format: Format,
    pub charset: Charset,
    /// The encoding that the user chose, if they did.
    pub chosen: Option<&'static Encoding>,
    /// The fingerprint of the bytes on disk, to tell whether the file has changed since.
    pub fingerprint: u64,
    /// Whether it is a level file, all of whose levels were read.
    pub(super) is_whole: bool,
    /// The bytes that saving starts from: those on disk, or the user's mended version of them.
    bytes: Arc<[u8]>,
}

impl Source {
    /// The source for a file whose levels have not been read yet.
    pub fn unread(path: &Path, bytes: &[u8], chosen: Option<&'static Encoding>) -> Self {
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            format: Format::Ron,
            charset: format::decode(bytes, chosen).1,
            chosen,
            fingerprint: fingerprint(bytes),
            is_whole: false,
            bytes: bytes.into(),
        }
    }

    pub fn read_as(self, reading: &Reading) -> Self {
        Self { format: reading.format, is_whole: reading.is_whole(), ..self }
    }

    /// The source after the user has mended the file's text to `text`, which reads as `reading`.
    pub fn mended(self, reading: &Reading, text: &str) -> Self {
        match format::with_text(&self.bytes, self.chosen, text) {
            Some(bytes) => Self { bytes: bytes.into(), ..self.read_as(reading) },
            None => self,
        }
    }

    pub(super) fn written(
        path: &Path,
        format: Format,
        bytes: &[u8],
        chosen: Option<&'static Encoding>,
    ) -> Self {
        Self { format, is_whole: true, ..Self::unread(path, bytes, chosen) }
    }

    /// Whether Save can go to this file, with no name to choose.
    pub fn can_be_saved(&self) -> bool {
        self.is_whole && self.format.holds_everything()
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions { encoding: self.chosen, ..ReadOptions::default() }.for_file(&self.path)
    }

    /// The file as it was read, for a save to `path` in `format` to patch. `None` if it has to be
    /// written afresh.
    pub fn original(&self, path: &Path, format: Format) -> Option<Original<'_>> {
        let is_same_game = OtherGame::of_path(path) == OtherGame::of_path(&self.path);
        let is_fit = self.can_be_saved() && self.format == format && is_same_game;
        is_fit.then(|| Original::read(&self.bytes, &self.options()).ok()).flatten()
    }
}

/// A hash of a file's bytes. If another release computes it differently, the worst that follows is
/// a needless question.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
