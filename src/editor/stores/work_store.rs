//! A folder of people's work, with a file for each board. Only the user ever deletes one.

use std::fmt::Display;
use std::fs;
use std::io;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::board_file;
use crate::editor::runtime::Scheduler;
use crate::format::Fault;
use crate::level::limits;
use crate::storage::{disk, replace_own_file};

const DAMAGED: &str = "damaged";

#[derive(Clone)]
pub struct WorkStore {
    folder: PathBuf,
    /// What its files hold, for messages.
    content: &'static str,
    /// It tells the user of a file that cannot be read.
    scheduler: Scheduler,
}

impl WorkStore {
    pub fn new(folder: PathBuf, content: &'static str, scheduler: &Scheduler) -> Self {
        Self { folder, content, scheduler: scheduler.clone() }
    }

    /// Whether nothing has ever been put into it.
    pub fn is_unused(&self) -> bool {
        !self.folder.exists()
    }

    pub fn get<T: DeserializeOwned>(&self, board: &impl Display) -> Option<T> {
        let report = |error: &io::Error| {
            self.scheduler.report(format!("A file of {} cannot be read: {error}", self.content))
        };
        self.read(board).inspect_err(report).ok().flatten()
    }

    /// A damaged file is set aside, and then counts as missing.
    fn read<T: DeserializeOwned>(&self, board: &impl Display) -> io::Result<Option<T>> {
        let path = board_file::path(&self.folder, board);
        let Some(bytes) = disk::if_there(disk::read_file(&path))? else { return Ok(None) };
        let value = board_file::decode(board, &bytes);
        if value.is_none() {
            let mut names = (1..).map(|number| path.with_extension(format!("{number}.{DAMAGED}")));
            let aside = names.find(|name| !name.exists()).unwrap_or_default();
            fs::rename(&path, &aside)?;
            let (content, aside) = (self.content, aside.display());
            self.scheduler
                .report(format!("A file of {content} is damaged, and is kept as {aside}"));
        }
        Ok(value)
    }

    /// Changes what is there when this window's turn comes. A file that cannot be read stays as it is.
    pub fn change<T>(&self, board: &impl Display, change: impl FnOnce(&mut T)) -> io::Result<()>
    where
        T: Default + Serialize + DeserializeOwned,
    {
        fs::create_dir_all(&self.folder)?;
        replace_own_file(&board_file::path(&self.folder, board), || {
            let mut value = self.read(board)?.unwrap_or_default();
            change(&mut value);
            let bytes = board_file::encode(board, &value)?;
            match bytes.len() <= limits::FILE_BYTES {
                true => Ok(bytes),
                false => Err(io::Error::other(Fault::TooManyBytes)),
            }
        })
    }

    fn files(&self, extension: &str) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        paths.filter(move |path| path.extension().is_some_and(|own| own == extension))
    }

    pub fn board_count(&self) -> usize {
        self.files(board_file::EXTENSION).count()
    }

    pub fn damaged_count(&self) -> usize {
        self.files(DAMAGED).count()
    }

    pub fn delete(&self, board: &impl Display) -> io::Result<()> {
        disk::if_there(fs::remove_file(board_file::path(&self.folder, board))).map(drop)
    }

    /// What has been set aside stays.
    pub fn delete_all(&self) -> io::Result<()> {
        let mut files = self.files(board_file::EXTENSION);
        files.try_for_each(|path| disk::if_there(fs::remove_file(path)).map(drop))
    }
}
