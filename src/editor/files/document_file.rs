//! Saving, exporting and reading again, for one document.
//!
//! The user can go on editing meanwhile. Each step gives the question, if any, that has to be asked next.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk_file::{DiskFile, DiskNews};
use super::export::Export;
use super::mending::Opened;
use super::pending_write::{PendingWrite, Snapshot, WriteResult};
use super::purpose::{Purpose, Target};
use super::question::Question;
use super::reading::{read_file, read_files};
use super::review::ExportForm;
use crate::editor::analysis::Analysis;
use crate::editor::document::{Document, Guests, Occasion, Revision, add_guests};
use crate::editor::runtime::{Job, Message, Scheduler, Status};
use crate::format::{Format, Wanted};
use crate::storage::disk::file_name;
use crate::storage::{Consent, Source, Stored};

/// A title can be of any length, but a name cannot.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    Save,
    SaveAs,
    Revert,
    AddFromFiles,
    /// Opens the Export dialog on this choice, or on the one that was exported last.
    Export(Export),
    ChooseExport,
}

/// What a task that has read or written a file leaves to be done on the window's thread.
enum Done {
    /// With words on what an export has left out.
    Written(Purpose, PathBuf, Revision, WriteResult, Option<String>),
    /// A reload that nobody asked for has the revision that it started at. Revert has `None`.
    ReadAgain(Option<Revision>, Box<Result<Opened, Question>>),
    /// With the name of the user who has asked for them.
    ReadToAdd((Vec<Guests>, Vec<String>), String),
}

pub struct DocumentFile {
    pub disk: Option<DiskFile>,
    task: Option<Job<Done>>,
    /// What that task is doing, for the status line.
    activity: String,
    /// Whether it writes, which nothing may cut short.
    task_writes: bool,
    /// What was asked for while a file was being written.
    waiting: VecDeque<FileCommand>,
    /// The fingerprints of the copies that were exported from this document.
    exports: HashMap<PathBuf, u64>,
    last_export: Export,
    /// Whether a change on disk has been seen while there was unsaved work, so that the user decides.
    is_in_conflict: bool,
    scheduler: Scheduler,
}

impl DocumentFile {
    pub fn new(source: Option<Source>, scheduler: &Scheduler) -> Self {
        Self {
            disk: source.map(DiskFile::new),
            task: None,
            activity: String::new(),
            task_writes: false,
            waiting: VecDeque::new(),
            exports: HashMap::new(),
            last_export: Export::Page,
            is_in_conflict: false,
            scheduler: scheduler.clone(),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        Some(&self.disk.as_ref()?.source)
    }

    pub fn news(&self) -> Option<DiskNews> {
        self.disk.as_ref()?.news
    }

    /// The file's name, or the collection's title if it has no file.
    pub fn name(&self, document: &Document) -> String {
        let title = document.about().title.lines().next().unwrap_or("Untitled");
        self.source()
            .map_or(title.chars().take(LONGEST_NAME).collect(), |source| file_name(&source.path))
    }

    /// What is being read or written, and for how long it has been.
    pub fn activity(&self) -> Option<(String, Duration)> {
        Some((self.activity.clone(), self.task.as_ref()?.age()))
    }

    pub fn is_writing(&self) -> bool {
        self.task.is_some() && self.task_writes
    }

    /// The next of the commands that had to wait for a write.
    pub fn take_waiting(&mut self) -> Option<FileCommand> {
        (!self.is_writing()).then(|| self.waiting.pop_front())?
    }

    pub fn allows(&self, command: &FileCommand, document: &Document) -> bool {
        *command != FileCommand::Revert
            || self.disk.as_ref().is_some_and(|it| document.is_dirty() || it.news.is_some())
    }

    pub fn handle(
        &mut self,
        command: FileCommand,
        document: &mut Document,
        analysis: &Analysis,
    ) -> Option<Question> {
        let own =
            self.source().filter(|it| it.can_be_saved()).map(|it| (it.format, it.path.clone()));
        let purpose = match (command, own) {
            (command, _) if self.is_writing() => {
                self.waiting.retain(|waiting| *waiting != command);
                self.waiting.push_back(command);
                return None;
            }
            (FileCommand::Save, Some((format, path))) => {
                let (purpose, consent) = (Purpose::Save(format), Consent::ToReplace);
                self.write(Target { purpose, path, consent, skin: None }, document, analysis);
                return None;
            }
            (FileCommand::Revert, _) => {
                self.read_again(None);
                return None;
            }
            (FileCommand::ChooseExport, _) => {
                return self.handle(FileCommand::Export(self.last_export), document, analysis);
            }
            (FileCommand::Export(export), _) => {
                return Some(Question::Export(ExportForm::new(export, document).into()));
            }
            (FileCommand::Save | FileCommand::SaveAs, own) => {
                let boards = document.entries().iter().map(|it| it.board());
                Purpose::Save(own.map_or(Format::Ron, |(format, _)| format.or_ron(boards)))
            }
            (FileCommand::AddFromFiles, _) => Purpose::Add,
        };
        Some(Question::ChooseFile(purpose))
    }

    /// Works out the format, the full path and the consent for a chosen `path`. `has_asked` is true if
    /// the system's dialog has confirmed replacing a file of that very name.
    pub fn target(&self, purpose: Purpose, path: &Path, has_asked: bool) -> Target {
        let purpose = match (purpose, Format::of_path(path)) {
            (Purpose::Save(_), Some(format)) => Purpose::Save(format),
            _ => purpose,
        };
        let completed = purpose.complete(path);
        let consent = match (purpose, self.exports.get(path)) {
            _ if !has_asked || completed != path => Consent::None,
            (Purpose::Export(Export::Levels(_), _), Some(&fingerprint)) => {
                Consent::ToReplaceCopy(fingerprint)
            }
            _ => Consent::ToReplace,
        };
        Target { purpose, path: completed, consent, skin: None }
    }

    pub fn write(&mut self, target: Target, document: &mut Document, analysis: &Analysis) {
        document.end_gesture();
        let (revision, source) =
            (document.revision(), self.disk.as_ref().map(DiskFile::source_to_save));
        let verb = if matches!(target.purpose, Purpose::Save(_)) { "Saving" } else { "Exporting" };
        let (activity, purpose) = (format!("{verb} {}…", file_name(&target.path)), target.purpose);
        if let Purpose::Export(export, _) = purpose {
            self.last_export = export;
        }
        let snapshot = Snapshot::of(document, analysis);
        let Target { path, consent, skin, .. } = target;
        let pending = PendingWrite { path, consent, snapshot, skin };
        let mut versions = analysis.versions.clone();
        self.start(activity, true, move || {
            let (mut withheld, mut exported) = (None, Vec::new());
            let result = match purpose {
                Purpose::Save(format) => pending.save(format, source.as_ref()),
                Purpose::Export(export, options) => {
                    match export.public_copy(options, &pending.snapshot) {
                        Ok(copy) => {
                            withheld = copy.withheld_words();
                            exported.clone_from(&copy.indices);
                            export.write(&copy, options, &pending, source.as_ref())
                        }
                        Err(error) => Err(error.into()),
                    }
                }
                _ => Err("it was not chosen for these levels".into()),
            };
            if let Ok(Ok(Stored { source, .. })) = &result {
                let entries = &pending.snapshot.content.entries;
                if let Some(source) = source {
                    versions = versions.in_file(Some(&source.path));
                    entries.iter().for_each(|entry| versions.keep(entry, Occasion::Saved));
                }
                exported.iter().for_each(|&it| versions.keep(&entries[it], Occasion::Exported));
                // They are on disk before the user is told. If that fails, the next try reports it.
                versions.write().ok();
            }
            Done::Written(purpose, pending.path, revision, result, withheld)
        });
    }

    pub fn add_from(&mut self, paths: Vec<PathBuf>, user: String) {
        self.start("Adding levels…".to_owned(), false, move || {
            Done::ReadToAdd(read_files(paths), user)
        });
    }

    fn read_again(&mut self, unasked_at: Option<Revision>) {
        let Some(Source { path, chosen, .. }) = self.source().cloned() else { return };
        let activity = format!("Opening {}…", file_name(&path));
        self.start(activity, false, move || {
            Done::ReadAgain(unasked_at, read_file(&path, chosen, Wanted::Levels).into())
        });
    }

    fn start(
        &mut self,
        activity: String,
        writes: bool,
        task: impl FnOnce() -> Done + Send + 'static,
    ) {
        self.task = Some(self.scheduler.start_task(task));
        (self.activity, self.task_writes) = (activity, writes);
    }

    /// Finishes what has been read or written. If it `may_reload`, it also reads a file that has changed.
    pub fn poll(
        &mut self,
        document: &mut Document,
        may_reload: bool,
        message: &mut Message,
    ) -> Option<Question> {
        let has_changed = self.news() == Some(DiskNews::Changed);
        self.is_in_conflict = has_changed && (self.is_in_conflict || document.is_dirty());
        if has_changed && may_reload && !self.is_in_conflict && self.task.is_none() {
            self.read_again(Some(document.revision()));
        }
        match Job::ending(&mut self.task, Duration::ZERO)? {
            Status::Done(Done::Written(purpose, path, revision, result, withheld)) => {
                match result {
                    Ok(Ok(stored)) => {
                        let question = self.was_written(&path, stored, revision, document, message);
                        message.text.extend(withheld.map(|it| format!(" It leaves out {it}.")));
                        question
                    }
                    Ok(Err(risks)) => Some(Question::Replace { risks, purpose, path }),
                    Err(cause) => {
                        let verb =
                            if matches!(purpose, Purpose::Save(_)) { "save" } else { "export" };
                        let boards = document.entries().iter().map(|it| it.board());
                        let advice = match purpose {
                            Purpose::Save(own) if own.or_ron(boards) != own => {
                                ", with File > Save as"
                            }
                            _ => "",
                        };
                        Some(Question::failure(verb, &path, &format!("{cause}{advice}")))
                    }
                }
            }
            Status::Done(Done::ReadAgain(unasked_at, result)) => {
                self.was_read_again(unasked_at, *result, document, message)
            }
            Status::Done(Done::ReadToAdd((guests, faults), user)) => {
                let added = add_guests(document, guests, &user).words("Added", "");
                message.say(&added);
                (!faults.is_empty())
                    .then(|| Question::Notice { title: added, text: faults.join("\n") })
            }
            Status::Failed(text) => {
                Some(Question::Notice { title: format!("{} failed", self.activity), text })
            }
            Status::Pending | Status::Interrupted => None,
        }
    }

    fn was_written(
        &mut self,
        path: &Path,
        stored: Stored,
        revision: Revision,
        document: &mut Document,
        message: &mut Message,
    ) -> Option<Question> {
        let Stored { source, fingerprint, warnings } = stored;
        let title =
            format!("{} {}.", if source.is_some() { "Saved" } else { "Exported" }, file_name(path));
        match source {
            Some(source) => {
                document.mark_saved(Some(revision));
                let is_same_file = self.source().is_some_and(|old| old.path == source.path);
                self.exports.retain(|_, _| is_same_file);
                self.disk = Some(DiskFile::new(source));
            }
            None => drop(self.exports.insert(path.to_owned(), fingerprint)),
        }
        message.say(&title);
        (!warnings.is_empty()).then(|| Question::Notice { title, text: warnings.join("\n") })
    }

    /// Takes what the file now holds, in a step that can be undone.
    fn was_read_again(
        &mut self,
        unasked_at: Option<Revision>,
        result: Result<Opened, Question>,
        document: &mut Document,
        message: &mut Message,
    ) -> Option<Question> {
        let (disk, before) = (self.disk.as_mut()?, document.revision());
        let name = file_name(&disk.source.path);
        match (result, unasked_at) {
            (Err(question), None) => return Some(question),
            (Err(_), Some(_)) => disk.news = Some(DiskNews::Unreadable),
            (Ok(_), Some(revision)) if revision != before => self.is_in_conflict = true,
            (Ok(Opened { reading, source, .. }), _) => {
                document.replace(reading.into());
                document.mark_saved(Some(document.revision()));
                disk.reload(source?, [before, document.revision()]);
                message.say(match unasked_at {
                    Some(_) => format!("{name} changed on disk, and was opened again."),
                    None => format!("Reverted to {name}. Undo brings back your changes."),
                });
            }
        }
        None
    }
}
