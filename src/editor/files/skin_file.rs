//! The skin that the window shows. It follows its file, so that an artist can paint beside it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::disk_file::{Watch, watch};
use super::purpose::Purpose;
use super::question::Question;
use crate::editor::runtime::{Job, Message, Scheduler, Status};
use crate::format::ReadOptions;
use crate::picture::{Skin, SkinError, Theme, starter_skin};
use crate::storage::disk::file_name;
use crate::storage::{self, Consent, Content, Request};

#[derive(Clone, Debug, PartialEq)]
pub enum SkinCommand {
    Choose,
    /// If it is no skin, the user is told why, and the art stays as it is.
    Use(PathBuf),
    /// The one from the last run. It stays chosen even if it cannot be read just now.
    Resume(PathBuf),
    UseBuiltIn,
    SaveBuiltIn(Theme),
}

enum Done {
    Tried(PathBuf, Result<Skin, SkinError>),
    ReadAgain(Result<Skin, SkinError>),
    Saved(PathBuf, Result<(), String>),
}

#[derive(Default)]
pub struct SkinFile {
    path: Option<PathBuf>,
    /// The last that could be read. There is none while the file is missing.
    skin: Option<Arc<Skin>>,
    /// Why the file is not what is shown, if it is not.
    pub fault: Option<String>,
    /// The fingerprint that the file was last seen to have. A missing file has none.
    seen: Option<u64>,
    watch: Option<Watch>,
    task: Option<Job<Done>>,
}

impl SkinFile {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn skin(&self) -> Option<&Arc<Skin>> {
        self.skin.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn handle(&mut self, command: SkinCommand, scheduler: &Scheduler) -> Option<Question> {
        match command {
            SkinCommand::Choose => return Some(Question::ChooseFile(Purpose::Skin)),
            SkinCommand::SaveBuiltIn(theme) => {
                return Some(Question::ChooseFile(Purpose::NewSkin(theme)));
            }
            SkinCommand::Use(path) => {
                let path = std::path::absolute(&path).unwrap_or(path);
                self.task = Some(
                    scheduler.start_task(move || Done::Tried(path.clone(), Skin::read(&path))),
                );
            }
            SkinCommand::Resume(path) => {
                *self = Self { path: Some(path), ..Self::default() };
                self.read_again(scheduler);
            }
            SkinCommand::UseBuiltIn => *self = Self::default(),
        }
        None
    }

    /// Writes the built-in art, and then uses that file. It replaces one only if the system's dialog `has_asked`.
    pub fn save_built_in(
        &mut self,
        theme: Theme,
        path: PathBuf,
        has_asked: bool,
        scheduler: &Scheduler,
    ) {
        let in_use = self.path.clone();
        self.task = Some(scheduler.start_task(move || {
            let save = || -> Result<(), Box<dyn std::error::Error>> {
                in_use.iter().try_for_each(|it| Skin::guard(it, &path))?;
                let (bytes, options) = (starter_skin(theme)?, &ReadOptions::default());
                let request = Request {
                    path: &path,
                    content: Content::Picture(&bytes),
                    inputs: &[],
                    options,
                };
                storage::write(
                    request,
                    if has_asked { &Consent::ToReplace } else { &Consent::None },
                )?;
                Ok(())
            };
            let result = save().map_err(|error| error.to_string());
            Done::Saved(path, result)
        }));
    }

    fn read_again(&mut self, scheduler: &Scheduler) {
        self.task = self
            .path
            .clone()
            .map(|path| scheduler.start_task(move || Done::ReadAgain(Skin::read(&path))));
    }

    pub fn poll(&mut self, scheduler: &Scheduler, message: &mut Message) -> Option<Question> {
        if let Some(Status::Done(done)) = Job::ending(&mut self.task, Duration::ZERO) {
            return self.finish(done, scheduler, message);
        }
        let path = self.path.clone().filter(|_| self.task.is_none())?;
        match Job::ending(&mut self.watch, Duration::ZERO) {
            Some(Status::Done(Some(now))) => {
                self.seen = now;
                self.read_again(scheduler);
            }
            _ => _ = self.watch.get_or_insert_with(|| watch(path, self.seen, scheduler)),
        }
        None
    }

    fn finish(
        &mut self,
        done: Done,
        scheduler: &Scheduler,
        message: &mut Message,
    ) -> Option<Question> {
        match done {
            Done::Tried(_, Ok(skin)) | Done::ReadAgain(Ok(skin)) => {
                let (path, seen) = (Some(skin.path.clone()), Some(skin.fingerprint));
                self.fault.take().filter(|it| *it == message.text).inspect(|_| message.say(""));
                *self = Self { path, seen, skin: Some(skin.into()), ..Self::default() };
            }
            Done::Tried(path, Err(error)) => {
                let title = format!("Cannot use {} as a skin", file_name(&path));
                return Some(Question::Notice {
                    title,
                    text: format!("{}: {error}", path.display()),
                });
            }
            Done::ReadAgain(Err(error)) => {
                let name = file_name(self.path.as_ref()?);
                let is_gone =
                    matches!(&error, SkinError::Disk(it) if it.kind() == ErrorKind::NotFound);
                self.skin.take_if(|_| is_gone);
                message.refuse(&*self.fault.insert(match is_gone {
                    true => format!("The skin {name} is missing, so this is the built-in art."),
                    false => format!("The skin {name} cannot be shown as it is now: {error}"),
                }));
            }
            Done::Saved(path, Ok(())) => {
                message.say(format!(
                    "Saved {}. Paint over it, and the window follows.",
                    file_name(&path)
                ));
                self.handle(SkinCommand::Use(path), scheduler);
            }
            Done::Saved(path, Err(cause)) => return Some(Question::failure("save", &path, &cause)),
        }
        None
    }
}
