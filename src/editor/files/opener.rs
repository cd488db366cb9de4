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
use crate::format::Wanted;
use crate::storage::disk::file_name;

#[derive(Clone, Debug, PartialEq)]
pub enum OpenCommand {
    New,
    Choose,
    ChooseLibraryFolder,
    ChooseAttempts,
    File(PathBuf),
    Files(Vec<FileToOpen>),
}

/// What a file is opened for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Intent {
    #[default]
    Levels,
    Attempts,
    /// It was dropped on the window, so its content has to tell.
    Either,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileToOpen {
    pub path: PathBuf,
    pub intent: Intent,
    /// The index of the level to show.
    pub level: usize,
    /// In the place of a guess.
    pub encoding: Option<&'static Encoding>,
    /// Whether its tab comes to the front.
    pub is_shown: bool,
}

impl FileToOpen {
    /// Each file gets a tab, and the first file's is the one that is shown.
    pub fn all(
        paths: impl IntoIterator<Item = PathBuf>,
        encoding: Option<&'static Encoding>,
    ) -> Vec<Self> {
        let paths = paths.into_iter().enumerate();
        paths
            .map(|(index, path)| Self { path, encoding, is_shown: index == 0, ..Self::default() })
            .collect()
    }

    pub fn all_as(paths: impl IntoIterator<Item = PathBuf>, intent: Intent) -> Vec<Self> {
        Self::all(paths, None).into_iter().map(|file| Self { intent, ..file }).collect()
    }
}

/// A read that takes longer may hang for good, as on a share that has gone. Nothing waits for it then.
const PATIENCE: Duration = Duration::from_secs(5);

type Read = Job<Result<Opened, Question>>;

pub struct Opener {
    /// Each with its read, once that has begun.
    queue: VecDeque<(FileToOpen, Option<Read>)>,
    finding: Option<Job<Vec<Orphan>>>,
    orphans: Vec<Orphan>,
}

impl Opener {
    pub fn new(data_folder: Option<PathBuf>, scheduler: &Scheduler) -> Self {
        let finding =
            data_folder.map(|folder| scheduler.start_task(move || Orphan::find_all(&folder)));
        Self { queue: VecDeque::new(), finding, orphans: Vec::new() }
    }

    pub fn handle(&mut self, command: OpenCommand) -> Option<Question> {
        match command {
            OpenCommand::New => return Some(Question::NewSize { rows: 8, columns: 8 }),
            OpenCommand::Choose => return Some(Question::ChooseFile(Purpose::Open)),
            OpenCommand::ChooseLibraryFolder => {
                return Some(Question::ChooseFile(Purpose::Library));
            }
            OpenCommand::ChooseAttempts => return Some(Question::ChooseFile(Purpose::Attempts)),
            OpenCommand::File(path) => self.add(FileToOpen::all([path], None)),
            OpenCommand::Files(files) => self.add(files),
        }
        None
    }

    /// They are opened after those that are waiting.
    pub fn add(&mut self, files: Vec<FileToOpen>) {
        self.queue.extend(files.into_iter().map(|file| (file, None)));
    }

    /// Whether a file is on its way, other than one that hangs.
    pub fn is_opening(&self) -> bool {
        self.queue.iter().any(|(_, read)| read.as_ref().is_none_or(|it| it.age() <= PATIENCE))
    }

    pub fn activity(&self) -> Option<(String, Duration)> {
        let (file, read) = self.queue.front()?;
        Some((
            format!("Opening {}…", file_name(&file.path)),
            read.as_ref().map_or(Duration::ZERO, Job::age),
        ))
    }

    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || !self.orphans.is_empty()
    }

    /// Gives the next file, once it has been read.
    pub fn poll(
        &mut self,
        scheduler: &Scheduler,
    ) -> Option<(FileToOpen, Result<Opened, Question>)> {
        for (index, (file, read)) in self.queue.iter_mut().enumerate() {
            let FileToOpen { path, encoding, intent, .. } = file.clone();
            let wanted =
                if intent == Intent::Levels { Wanted::Levels } else { Wanted::PageOrLevels };
            let start = || scheduler.start_task(move || read_file(&path, encoding, wanted));
            let is_hanging = read.get_or_insert_with(start).age() > PATIENCE;
            if let Some(ending) = Job::ending(read, Duration::ZERO) {
                let (file, _) = self.queue.remove(index)?;
                return if let Status::Done(result) = ending { Some((file, result)) } else { None };
            } else if !is_hanging {
                break;
            }
        }
        None
    }

    /// Unsaved work is offered once all the files are open.
    pub fn next_orphan(&mut self) -> Option<Orphan> {
        if let Some(Status::Done(orphans)) = Job::ending(&mut self.finding, Duration::ZERO) {
            self.orphans = orphans;
        }
        (!self.is_opening()).then(|| self.orphans.pop())?
    }
}
