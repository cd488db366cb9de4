//! Opening, saving and exporting, with the questions that keep work from being lost.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::document::Document;
use super::job::Job;
use super::mending::Mending;
use super::source::{Source, file_name};
use super::{Command, Editor, Prompt};
use crate::format::{self, Format, disk};
use crate::level::Collection;
use crate::picture::{self, Theme};

const MOST_RECENT: usize = 10;

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save(Format),
    Export(Format),
    Png(Theme),
    Gif(Theme),
}

impl Purpose {
    /// The usual one first.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Open => {
                Format::ALL.iter().flat_map(|format| format.extensions()).copied().collect()
            }
            Self::Save(format) | Self::Export(format) => format.extensions().to_vec(),
            Self::Png(_) => vec!["png"],
            Self::Gif(_) => vec!["gif"],
        }
    }

    /// `path` with an extension that tells the truth about what goes into it.
    fn complete(self, path: &Path) -> PathBuf {
        let (fitting, own) =
            (self.extensions(), path.extension().map(|own| own.to_ascii_lowercase()));
        if fitting.iter().any(|fitting| own.as_deref() == Some(fitting.as_ref())) {
            path.to_owned()
        } else if Format::of_path(path).is_some() {
            path.with_extension(fitting[0])
        } else {
            path.with_added_extension(fitting[0])
        }
    }
}

impl Editor {
    /// The file's name, or the collection's title if it has no file.
    pub fn name(&self) -> String {
        match (&self.source, self.document.content().about.title.lines().next()) {
            (Some(source), _) => file_name(&source.path),
            (None, Some(title)) => title.to_owned(),
            (None, None) => "Untitled".to_owned(),
        }
    }

    /// Where a dialog should start, with a name to suggest.
    pub fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let beside = self.source.as_ref().map(|source| &source.path).or(self.recent.first());
        let folder = beside
            .and_then(|path| path.parent())
            .map(Path::to_owned)
            .or(std::env::current_dir().ok());
        let name = self
            .name()
            .replace(|sign: char| sign.is_control() || r#"/\:*?"<>|"#.contains(sign), "-");
        purpose.complete(&folder.unwrap_or_default().join(name))
    }

    pub(super) fn load(&mut self, collection: Collection, source: Option<Source>) {
        self.document = Document::new(collection);
        (self.play, self.task, self.cursor) = (None, None, None);
        self.message.clear();
        self.set_source(source);
        self.arrive_at_level();
    }

    fn set_source(&mut self, source: Option<Source>) {
        if let Some(Source { path, .. }) = &source {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.clone());
            self.recent.truncate(MOST_RECENT);
        }
        self.source = source;
    }

    pub(super) fn open(&mut self, path: &Path) {
        let bytes = match disk::read_file(path) {
            Ok(bytes) => bytes,
            Err(error) => {
                self.recent.retain(|recent| recent != path || path.exists());
                return self.fail("open", path, error);
            }
        };
        match format::read(&bytes) {
            Ok(reading) if reading.bad_levels.is_empty() => {
                self.load(reading.collection, Some(Source::new(path, reading.format, &bytes)));
            }
            result => {
                let source = Source::new(path, Format::Ron, &bytes);
                self.prompt = Some(Prompt::Mend(Box::new(Mending::new(
                    &format::decode(&bytes),
                    result,
                    Some(source),
                ))));
            }
        }
    }

    fn fail(&mut self, verb: &str, path: &Path, cause: impl Display) {
        self.after_saving = None;
        let title = format!("Cannot {verb} {}", file_name(path));
        self.prompt = Some(Prompt::Notice { title, text: format!("{}: {cause}", path.display()) });
    }

    pub(super) fn save(&mut self) {
        match self.source.clone().filter(|source| source.is_whole && source.format != Format::Grid)
        {
            None => self.choose_file(Purpose::Save(Format::Ron)),
            Some(source) if source.format != Format::Ron && !source.keeps_format => {
                self.prompt = Some(Prompt::KeepFormat(source.format));
            }
            Some(source) => {
                self.write_unless_risky(Purpose::Save(source.format), source.path, true)
            }
        }
    }

    /// `may_replace` says that the user has already agreed to replace a file at `path`.
    pub(super) fn file_chosen(&mut self, purpose: Purpose, path: PathBuf, may_replace: bool) {
        if purpose == Purpose::Open {
            return self.apply(Command::OpenFile(path));
        }
        let completed = purpose.complete(&path);
        let may_replace = may_replace && completed == path;
        self.write_unless_risky(purpose, completed, may_replace);
    }

    fn write_unless_risky(&mut self, purpose: Purpose, path: PathBuf, may_replace: bool) {
        let risk =
            match self.source.as_ref().filter(|source| disk::is_same_file(&source.path, &path)) {
                Some(source) if !source.is_whole => {
                    "has levels that could not be read. Replacing it loses them"
                }
                Some(source) if source.has_changed_on_disk() => {
                    "has changed on disk since it was opened. Replacing it loses those changes"
                }
                _ if !may_replace && path.exists() => "already exists",
                _ => return self.write(purpose, &path),
            };
        self.prompt =
            Some(Prompt::Replace { text: format!("{} {risk}.", file_name(&path)), purpose, path });
    }

    pub(super) fn write(&mut self, purpose: Purpose, path: &Path) {
        let (format, is_export) = match purpose {
            Purpose::Open => return,
            Purpose::Png(theme) => return self.export_picture(path, theme, false),
            Purpose::Gif(theme) => return self.export_picture(path, theme, true),
            Purpose::Save(format) => (format, false),
            Purpose::Export(format) => (format, true),
        };
        let verb = if is_export { "export" } else { "save" };
        let collection = self.collection_with_solutions(format);
        let written = match format::write(&collection, format) {
            Ok(written) => written,
            Err(error) => return self.fail(verb, path, error),
        };
        if let Err(error) = disk::save(path, written.text.as_bytes()) {
            return self.fail(verb, path, error);
        }
        self.message =
            format!("{} {}.", if is_export { "Exported" } else { "Saved" }, file_name(path));
        if let Some(index) =
            collection.levels.iter().position(|level| level.stored_solution_fault().is_some())
        {
            self.message +=
                &format!(" Level {} keeps a solution that no longer replays.", index + 1);
        }
        if !written.warnings.is_empty() {
            self.prompt = Some(Prompt::Notice {
                title: self.message.clone(),
                text: written.warnings.join("\n"),
            });
        }
        if !is_export {
            self.document.mark_saved(collection.levels);
            self.set_source(Some(Source {
                keeps_format: true,
                ..Source::new(path, format, written.text.as_bytes())
            }));
            if let Some(command) = self.after_saving.take() {
                self.apply(command);
            }
        }
    }

    /// The collection, with the shortest solution known for each level if `format` can hold it.
    fn collection_with_solutions(&self, format: Format) -> Collection {
        let mut collection = self.document.content().to_collection();
        for level in collection.levels.iter_mut().filter(|_| format != Format::Grid) {
            if let Some(solution) =
                self.outcome_of(&level.board).and_then(|outcome| outcome.solution())
            {
                level.keep_solution(solution);
            }
        }
        collection
    }

    fn export_picture(&mut self, path: &Path, theme: Theme, is_animated: bool) {
        let (board, path) = (self.board().clone(), path.to_owned());
        let solution = self.analysis.solution().cloned();
        self.message = format!("Exporting {}…", file_name(&path));
        self.exports.push(Job::start(&self.waker, move |_| {
            let picture = match solution {
                _ if !is_animated => {
                    picture::png(&board, None, theme).map_err(|error| error.to_string())
                }
                Some(solution) => {
                    picture::gif(&board, &solution, None, theme).map_err(|error| error.to_string())
                }
                None => Err("there is no solution to show".to_owned()),
            };
            let result = picture
                .and_then(|bytes| disk::save(&path, &bytes).map_err(|error| error.to_string()));
            (path, result)
        }));
    }

    pub(super) fn poll_exports(&mut self) {
        let Some((path, result)) =
            self.exports.first().filter(|_| self.prompt.is_none()).and_then(Job::take)
        else {
            return;
        };
        self.exports.remove(0);
        self.message.clear();
        match result {
            Ok(()) => self.message = format!("Exported {}.", file_name(&path)),
            Err(cause) => self.fail("export", &path, cause),
        }
    }
}
