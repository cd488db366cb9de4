//! The levels in some files and folders, read so that a new one can be compared with them all.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::similar::{Floor, Index, Pattern};
use crate::cancel::Cancel;
use crate::format::{self, Format, ReadOptions, Reading};
use crate::level::{Board, limits};
use crate::storage::disk;

pub struct LibraryLevel {
    /// The index of its file in [`Library::files`], and its number in that file.
    pub file: usize,
    pub number: usize,
    pub title: String,
    pub board: Board,
    floor: Floor,
}

#[derive(Default)]
pub struct Library {
    pub files: Vec<PathBuf>,
    pub levels: Vec<LibraryLevel>,
    /// A line on each file or level that could not be read.
    pub faults: Vec<String>,
    /// A line on each file whose encoding is a guess.
    pub guesses: Vec<String>,
    /// Whether levels were left out for the limit on their number.
    pub is_cut_short: bool,
}

impl Library {
    /// Reads these files, and the level files in these folders and their subfolders, each once.
    pub fn read(paths: &[PathBuf], options: &ReadOptions, cancel: &Cancel) -> Self {
        let (mut library, mut seen) = (Self::default(), HashSet::new());
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let walk = |path: &PathBuf| {
            WalkDir::new(path)
                .follow_links(true)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_wanted)
        };
        for entry in paths.iter().flat_map(walk).take_while(|_| !cancel.is_cancelled()) {
            match entry {
                _ if library.is_cut_short => break,
                Ok(entry) => {
                    let (path, kind) = (entry.path(), entry.file_type());
                    let is_level_file = if entry.depth() == 0 {
                        !kind.is_dir()
                    } else {
                        kind.is_file() && Format::of_path(path).is_some()
                    };
                    if is_level_file && seen.insert(path.canonicalize().unwrap_or(path.to_owned()))
                    {
                        library.add_file(path, options);
                    }
                }
                // A link back to a folder above leads to nothing new.
                Err(error) => library
                    .faults
                    .extend(error.loop_ancestor().is_none().then(|| error.to_string())),
            }
        }
        library
    }

    fn add_file(&mut self, path: &Path, options: &ReadOptions) {
        let bytes = disk::read_file(path).map_err(|error| error.to_string());
        match bytes.and_then(|bytes| {
            format::read_with(&bytes, &options.for_file(path)).map_err(|error| error.to_string())
        }) {
            Ok(reading) => {
                self.faults.extend(
                    reading.bad_levels.iter().map(|bad| format!("{}: {bad}", path.display())),
                );
                self.guesses
                    .extend(reading.words_on_guess().map(|it| format!("{} {it}", path.display())));
                self.add(path, &reading, 1..=reading.count());
            }
            Err(cause) => self.faults.push(format!("{}: {cause}", path.display())),
        }
    }

    /// Adds a file, whose levels are those of `reading` with these `numbers`.
    pub fn add(&mut self, path: &Path, reading: &Reading, numbers: impl Iterator<Item = usize>) {
        let file = self.files.len();
        self.files.push(path.to_owned());
        for (number, level) in
            (1..).zip(numbers).filter_map(|(own, it)| Some((own, reading.level(it)?.ok()?)))
        {
            if self.levels.len() == limits::LIBRARY_LEVELS {
                return self.is_cut_short = true;
            }
            if level.board.other_game.is_some() {
                continue;
            }
            let (title, board) = (level.title.clone(), level.board.clone());
            self.levels.push(LibraryLevel { file, number, title, floor: Floor::of(&board), board });
        }
    }

    /// The indices of the files that are this one.
    pub fn files_like(&self, path: &Path) -> Vec<usize> {
        (0..self.files.len())
            .filter(|&file| self.files[file] == path || disk::is_same_file(&self.files[file], path))
            .collect()
    }

    /// It repays its making if many levels are to be looked up.
    pub fn index(&self, at_least: f64) -> Index {
        Index::new(self.levels.iter().map(|level| &level.floor), at_least)
    }

    /// The levels whose similarity with `board` is `at_least` so much, the most alike first. An `index`
    /// has to be for that similarity.
    pub fn matches(
        &self,
        board: &Board,
        at_least: f64,
        index: Option<&Index>,
        cancel: &Cancel,
    ) -> Vec<(&LibraryLevel, f64)> {
        let pattern = Pattern::of(board);
        let numbers =
            index.map_or_else(|| (0..self.levels.len()).collect(), |it| it.candidates(&pattern));
        let levels =
            numbers.into_iter().map(|it| &self.levels[it]).take_while(|_| !cancel.is_cancelled());
        let mut matches: Vec<(&LibraryLevel, f64)> = levels
            .filter_map(|level| Some((level, pattern.similarity(&level.floor, at_least)?)))
            .collect();
        matches.sort_by(|a, b| b.1.total_cmp(&a.1));
        matches
    }
}
