//! Where the open document lives, what has happened to that file, and where others lived.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::watch::watch;
use crate::editor::command::Purpose;
use crate::editor::document::{Document, Revision};
use crate::editor::runtime::{Job, Scheduler};
use crate::format::Format;
use crate::storage::disk::file_name;
use crate::storage::{Consent, Source};

const MAX_RECENT: usize = 10;
/// A title can be of any length, but a name cannot.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskNews {
    Changed,
    /// It has changed into something that cannot be read whole.
    Unreadable,
    Gone,
}

pub struct Home {
    source: Option<Source>,
    recent: Vec<PathBuf>,
    watch: Option<Job<Option<Option<u64>>>>,
    news: Option<DiskNews>,
    reload: Option<Reload>,
    /// The fingerprints of the copies that were exported from this document.
    exports: HashMap<PathBuf, u64>,
}

/// The step of the document's history that took in another program's changes to the file.
struct Reload {
    before: Revision,
    after: Revision,
    /// Of the file, before those changes.
    fingerprint: u64,
    is_undone: bool,
}

impl Home {
    pub fn new(recent: Vec<PathBuf>) -> Self {
        Self {
            source: None,
            recent,
            watch: None,
            news: None,
            reload: None,
            exports: HashMap::new(),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    pub fn news(&self) -> Option<DiskNews> {
        self.news
    }

    pub fn move_to(&mut self, source: Option<Source>, scheduler: &Scheduler) {
        if let Some(Source { path, .. }) = &source {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.clone());
            self.recent.truncate(MAX_RECENT);
        }
        self.watch = source.as_ref().map(|it| watch(it, Some(it.fingerprint), scheduler));
        if source
            .as_ref()
            .is_none_or(|new| self.source.as_ref().is_none_or(|old| old.path != new.path))
        {
            self.exports.clear();
        }
        (self.source, self.news, self.reload) = (source, None, None);
    }

    /// Like [`Self::move_to`], for the same file, whose reading took the document between these revisions.
    pub fn reload(
        &mut self,
        source: Option<Source>,
        [before, after]: [Revision; 2],
        scheduler: &Scheduler,
    ) {
        let [old, new] = [&self.source, &source].map(|it| it.as_ref().map(|it| it.fingerprint));
        let change = old.filter(|_| old != new && before != after);
        let reload = change
            .map(|fingerprint| Reload { before, after, fingerprint, is_undone: false })
            .or(self.reload.take());
        self.move_to(source, scheduler);
        self.reload = reload;
    }

    pub fn follow(&mut self, revision: Revision) {
        if let Some(reload) = &mut self.reload {
            reload.is_undone =
                revision == reload.before || reload.is_undone && revision != reload.after;
        }
    }

    /// The file as the document knows it. Once a reload is undone, saving would lose what it took in.
    pub fn source_to_save(&self) -> Option<Source> {
        let mut source = self.source.clone()?;
        if let Some(reload) = self.reload.as_ref().filter(|it| it.is_undone) {
            source.fingerprint = reload.fingerprint;
        }
        Some(source)
    }

    pub fn note_export(&mut self, path: &Path, fingerprint: u64) {
        self.exports.insert(path.to_owned(), fingerprint);
    }

    /// What the user agrees to by choosing a `path` in the system's dialog, which asks about replacing.
    pub fn consent_for(&self, purpose: Purpose, path: &Path) -> Consent {
        let earlier = self.exports.get(path).filter(|_| matches!(purpose, Purpose::Export(..)));
        earlier.map_or(Consent::ToReplace, |&fingerprint| Consent::ToReplaceCopy(fingerprint))
    }

    pub fn forget_if_gone(&mut self, path: &Path) {
        self.recent.retain(|recent| recent != path || path.try_exists().unwrap_or(true));
    }

    pub fn note_unreadable(&mut self) {
        self.news = Some(DiskNews::Unreadable);
    }

    /// Says whether the file has just been seen to change.
    pub fn poll(&mut self, scheduler: &Scheduler) -> bool {
        let (Some(source), Some(Ok(Some(now)))) =
            (&self.source, Job::finished(&mut self.watch, Duration::ZERO))
        else {
            return false;
        };
        self.news = match now {
            None => Some(DiskNews::Gone),
            Some(now) => (now != source.fingerprint).then_some(DiskNews::Changed),
        };
        self.watch = Some(watch(source, now, scheduler));
        self.news == Some(DiskNews::Changed)
    }

    pub fn name(&self, document: &Document) -> String {
        match &self.source {
            Some(source) => file_name(&source.path),
            None if document.about().title.is_empty() => "Untitled".to_owned(),
            None => document
                .about()
                .title
                .chars()
                .take_while(|&it| it != '\n')
                .take(LONGEST_NAME)
                .collect(),
        }
    }

    pub fn suggested_path(&self, purpose: Purpose, document: &Document) -> PathBuf {
        let beside = self.source.as_ref().map(|source| &source.path).or(self.recent.first());
        let folder = beside
            .and_then(|path| path.parent())
            .map(Path::to_owned)
            .or(std::env::current_dir().ok());
        let name = self
            .name(document)
            .replace(|sign: char| sign.is_control() || r#"/\:*?"<>|"#.contains(sign), "-");
        let path = purpose.complete(&folder.unwrap_or_default().join(name));
        let is_own = self.source.as_ref().is_some_and(|source| {
            // Many disks ignore case.
            source.path.as_os_str().eq_ignore_ascii_case(&path)
        });
        let suffix = match purpose {
            Purpose::Export(_, extract) if extract.only_selected => "-selection",
            Purpose::Export(..) if is_own => "-export",
            // Its other text, or the levels that could not be read, would be lost.
            Purpose::Save(_)
                if is_own && !self.source.as_ref().is_some_and(Source::can_be_saved) =>
            {
                "-levels"
            }
            _ => return path,
        };
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(suffix);
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    }
}

impl Purpose {
    /// The usual one first.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Open | Self::Add => {
                Format::ALL.iter().flat_map(|format| format.spec().extensions).copied().collect()
            }
            Self::Save(format) | Self::Export(format, _) => format.spec().extensions.to_vec(),
            Self::Png | Self::Sheet(_) => vec!["png"],
            Self::Gif => vec!["gif"],
        }
    }

    /// Saving goes by the extension that was typed.
    pub(super) fn for_path(self, path: &Path) -> Self {
        match (self, Format::of_path(path)) {
            (Self::Save(_), Some(format)) => Self::Save(format),
            _ => self,
        }
    }

    /// `path` with an extension that tells the truth about what goes into it.
    pub(super) fn complete(self, path: &Path) -> PathBuf {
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
