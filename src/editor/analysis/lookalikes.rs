//! The author's library, and the levels in it that the one on show is like.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cancel::Cancel;
use crate::editor::document::{Document, Entry, Revision};
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::format::ReadOptions;
use crate::insight::library::Library;
use crate::insight::similar::{Comparison, Floor, Pattern};
use crate::level::Board;
use crate::storage::disk::file_name;

const MAX_SHOWN: usize = 8;
/// Lower than the command's, since a level with three boxes moved is still plainly the same to its author.
const MIN_SIMILARITY: f64 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub enum LibraryCommand {
    AddFolders(Vec<PathBuf>),
    RemoveFolder(PathBuf),
    ReadAgain,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lookalike {
    /// The name of its file. `None` for another level of the document on show.
    pub file: Option<String>,
    pub number: usize,
    pub title: String,
    pub similarity: f64,
    pub comparison: Comparison,
}

#[derive(Default)]
pub struct Lookalikes {
    pub folders: Vec<PathBuf>,
    /// How often the folders have had to be read again.
    readings: usize,
    /// The fingerprints of the open files, which change when one is saved.
    open_files: Vec<u64>,
    reading: Derived<(Vec<PathBuf>, usize), Option<Arc<Library>>>,
    /// The last that was read whole, which serves while the folders are read again.
    pub library: Option<Arc<Library>>,
    /// By the document, its level on show, and the address of the library.
    found: Derived<(Revision, usize, usize), Vec<Lookalike>>,
}

impl Lookalikes {
    /// The most alike first.
    pub fn found(&self) -> &[Lookalike] {
        &self.found.value
    }

    pub fn handle(&mut self, command: LibraryCommand) {
        match command {
            LibraryCommand::AddFolders(folders) => {
                for folder in folders.iter().filter_map(|it| std::path::absolute(it).ok()) {
                    self.folders.extend((!self.folders.contains(&folder)).then_some(folder));
                }
            }
            LibraryCommand::RemoveFolder(folder) => self.folders.retain(|it| *it != folder),
            LibraryCommand::ReadAgain => self.readings += 1,
        }
    }

    /// `file` is the document's own. Its levels are compared as they are in the document, not on disk.
    pub fn refresh(
        &mut self,
        document: Option<&Document>,
        file: Option<&Path>,
        open_files: Vec<u64>,
        scheduler: &Scheduler,
    ) {
        let before = std::mem::replace(&mut self.open_files, open_files);
        self.readings +=
            usize::from(before.len() == self.open_files.len() && before != self.open_files);
        let has_folders = !self.folders.is_empty();
        if self.reading.follow(has_folders.then(|| (self.folders.clone(), self.readings))) {
            self.reading.start(scheduler, Priority::Light, |(folders, _), run| {
                run.set(Some(Arc::new(Library::read(
                    &folders,
                    &ReadOptions::default(),
                    run.cancel,
                ))));
            });
        }
        self.library = self.reading.value.clone().or(self.library.take()).filter(|_| has_folders);

        let wanted = self.library.clone().zip(document.filter(|it| it.board().box_count() > 0));
        let key = wanted.as_ref().map(|(library, document)| {
            (document.revision(), document.current(), Arc::as_ptr(library).addr())
        });
        if self.found.follow(key)
            && let Some((library, document)) = wanted
        {
            let (entries, file) = (document.entries().to_vec(), file.map(Path::to_owned));
            self.found.start(scheduler, Priority::Light, move |(_, current, _), run| {
                run.set(find(&entries, current, file.as_deref(), &library, run.cancel));
            });
        }
    }
}

fn find(
    entries: &[Arc<Entry>],
    current: usize,
    file: Option<&Path>,
    library: &Library,
    cancel: &Cancel,
) -> Vec<Lookalike> {
    let (board, own_files) =
        (entries[current].board(), file.map(|it| library.files_like(it)).unwrap_or_default());
    let pattern = Pattern::of(board);
    let others = entries
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != current)
        .take_while(|_| !cancel.is_cancelled());
    let in_document = others.filter_map(|(index, entry)| {
        let similarity = pattern.similarity(&Floor::of(entry.board()), MIN_SIMILARITY)?;
        Some((similarity, None, index + 1, &entry.level.title, entry.board()))
    });
    let elsewhere = library
        .matches(board, MIN_SIMILARITY, None, cancel)
        .into_iter()
        .filter(|(it, _)| !own_files.contains(&it.file));
    let elsewhere = elsewhere
        .map(|(it, similarity)| (similarity, Some(it.file), it.number, &it.title, &it.board));
    let mut all: Vec<(f64, Option<usize>, usize, &String, &Board)> =
        elsewhere.chain(in_document).collect();
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let shown =
        all.into_iter().take(MAX_SHOWN).filter_map(|(similarity, file, number, title, other)| {
            let (file, comparison) = (
                file.map(|it| file_name(&library.files[it])),
                Comparison::of(board, other, similarity)?,
            );
            Some(Lookalike { file, number, title: title.clone(), similarity, comparison })
        });
    shown.collect()
}
