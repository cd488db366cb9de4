//! Where new documents come from: files, one after another, and the work that a crash left behind.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use encoding_rs::Encoding;

use super::mending::Opened;
use super::purpose::Purpose;
use super::question::Question;
use super::reading::read_file;
use crate::editor::runtime::{Job, Scheduler, Status};
use crate::editor::stores::Orphan;
use crate::storage::disk::file_name;

#[derive(Clone, Debug, PartialEq)]
pub enum OpenCommand {
    New,
    Choose,
    File(PathBuf),
    Files(Vec<FileToOpen>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileToOpen {
    pub path: PathBuf,
    /// The index of the level to show.
    pub level: usize,
    /// In the place of a guess.
    pub encoding: Option<&'static Encoding>,
    /// Whether its tab comes to the front.
    pub is_shown: bool,
}

impl FileToOpen {
    /// With the first on show.
    pub fn all(
        paths: impl IntoIterator<Item = PathBuf>,
        encoding: Option<&'static Encoding>,
    ) -> Vec<Self> {
        let paths = paths.into_iter().enumerate();
        paths.map(|(index, path)| Self { path, level: 0, encoding, is_shown: index == 0 }).collect()
    }
}

/// A read that takes longer may hang for good, as on a share that has gone. Nothing waits for it then.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Opener {
    /// The first is being read.
    queue: VecDeque<FileToOpen>,
    reading: Option<Job<Result<Opened, Question>>>,
    finding: Option<Job<Vec<Orphan>>>,
    orphans: Vec<Orphan>,
}

impl Opener {
    pub fn new(data_folder: Option<PathBuf>, scheduler: &Scheduler) -> Self {
        let finding =
            data_folder.map(|folder| scheduler.start_task(move || Orphan::find_all(&folder)));
        Self { queue: VecDeque::new(), reading: None, finding, orphans: Vec::new() }
    }

    pub fn handle(&mut self, command: OpenCommand) -> Option<Question> {
        match command {
            OpenCommand::New => return Some(Question::NewSize { rows: 8, columns: 8 }),
            OpenCommand::Choose => return Some(Question::ChooseFile(Purpose::Open)),
            OpenCommand::File(path) => self.add(FileToOpen::all([path], None)),
            OpenCommand::Files(files) => self.add(files),
        }
        None
    }

    /// They are opened after those that are waiting, or in the place of one that hangs.
    pub fn add(&mut self, files: Vec<FileToOpen>) {
        if self.is_hanging() {
            self.reading = None;
            self.queue.pop_front();
        }
        self.queue.extend(files);
    }

    fn is_hanging(&self) -> bool {
        self.reading.as_ref().is_some_and(|job| job.age() > PATIENCE)
    }

    pub fn activity(&self) -> Option<(String, Duration)> {
        let age = self.reading.as_ref().map_or(Duration::ZERO, Job::age);
        Some((format!("Opening {}…", file_name(&self.queue.front()?.path)), age))
    }

    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || !self.orphans.is_empty()
    }

    /// Gives the next file, once it has been read.
    pub fn poll(
        &mut self,
        scheduler: &Scheduler,
    ) -> Option<(FileToOpen, Result<Opened, Question>)> {
        let FileToOpen { path, encoding, .. } = self.queue.front()?.clone();
        self.reading
            .get_or_insert_with(|| scheduler.start_task(move || read_file(&path, encoding)));
        let (ending, file) =
            (Job::ending(&mut self.reading, Duration::ZERO)?, self.queue.pop_front()?);
        if let Status::Done(result) = ending { Some((file, result)) } else { None }
    }

    /// Unsaved work is offered once all the files are open.
    pub fn next_orphan(&mut self) -> Option<Orphan> {
        if let Some(Status::Done(orphans)) = Job::ending(&mut self.finding, Duration::ZERO) {
            self.orphans = orphans;
        }
        (self.queue.is_empty() || self.is_hanging()).then(|| self.orphans.pop())?
    }
}
