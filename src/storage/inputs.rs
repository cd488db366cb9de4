//! What a command has read, as far as that decides whether its output may be replaced.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{disk, loss};
use crate::format::{Original, ReadOptions};
use crate::level::Board;

/// A file or a folder that a command has read.
pub struct Input {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    /// Whether any of its levels or level files could not be read.
    pub has_faults: bool,
}

/// The present bytes of an input's files. Only those that outlast the command are included, since
/// what they hold is not lost.
pub struct Keeper<'a> {
    path: &'a Path,
    files: Vec<Vec<u8>>,
    modified: Option<SystemTime>,
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

impl<'a> Keeper<'a> {
    pub fn of(input: &'a Input, output: &Path) -> Self {
        // A pipe keeps nothing, and neither does the file that is about to be replaced.
        let lasts = |file: &&PathBuf| {
            file.is_file() && file.canonicalize().is_ok() && !disk::is_same_file(file, output)
        };
        let files: Vec<&PathBuf> = input.files.iter().filter(lasts).collect();
        Self {
            path: &input.path,
            modified: files.iter().filter_map(|file| modified(file)).max(),
            files: files.into_iter().filter_map(|file| disk::read_file(file).ok()).collect(),
        }
    }

    pub fn read(&self, options: &ReadOptions) -> Vec<Original<'_>> {
        self.files.iter().filter_map(|bytes| Original::read(bytes, options).ok()).collect()
    }

    /// Whether `output`, which holds `old`, is older than this input and looks as if it was made from
    /// it. The input's `files` are as [`Self::read`] gave them.
    pub fn may_have_made(&self, files: &[Original<'_>], output: &Path, old: &Original<'_>) -> bool {
        if modified(output).zip(self.modified).is_none_or(|(output, input)| output >= input) {
            return false;
        }
        let boards: HashSet<&Board> =
            old.reading.collection.levels.iter().map(|it| &it.board).collect();
        let mut levels = files.iter().flat_map(|file| &file.reading.collection.levels);
        let shares_a_board = levels.any(|level| boards.contains(&level.board));
        // A shared board is enough if `old` has no notes, which may be prose found nowhere else.
        // With notes, or only a shared name, `old` must also be exactly as Boxwright would write
        // it.
        let is_plain = shares_a_board && !loss::has_notes(&old.reading);
        is_plain
            || (shares_a_board || self.path.file_stem() == output.file_stem())
                && old.is_as_written()
    }
}
