//! One open document, with its file, its mode and all that is worked out from it.

use std::cell::LazyCell;
use std::path::PathBuf;

use super::analysis::{Analysis, Attempts, BoardSearch, Scene, Solutions};
use super::document::{Content, Document, Revision, Tools, TrialEdit};
use super::files::{DiskFile, DiskNews, DocumentFile, Question};
use super::modes::{ActiveMode, Mode};
use super::remix::Remixer;
use super::runtime::{DelayedWriter, Message, Scheduler};
use super::stores::{Findings, Games, Recovery, SentGames, Versions};
use crate::format::Reading;
use crate::insight::attempts::{Sender, are_attempts};
use crate::level::{Board, Collection, Measure, Move, Position};
use crate::storage::Source;

/// What the editor needs to know of the window.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub pointer: Option<Position>,
    pub visible_levels: Vec<usize>,
    pub is_over_gallery: bool,
}

/// What every tab is set up with.
pub struct Services {
    /// Where unsaved work, games and findings are kept.
    pub data_folder: Option<PathBuf>,
    pub scheduler: Scheduler,
    pub writer: DelayedWriter,
    pub sent_games: SentGames,
    pub versions: Versions,
}

/// What a tab was opened with. Only a blank one is known to hold the user's own levels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Blank,
    Example,
    Other,
}

pub struct Tab {
    pub start: Start,
    /// The revision that it opened with, which no other tab has.
    pub id: Revision,
    pub document: Document,
    pub active: ActiveMode,
    pub analysis: Analysis,
    pub file: DocumentFile,
    pub recovery: Recovery,
    pub remixer: Remixer,
}

impl Tab {
    pub fn new(content: Content, source: Option<Source>, services: &Services) -> Self {
        let (Services { scheduler, writer, .. }, folder) =
            (services, services.data_folder.as_deref());
        let is_blank = source.is_none() && *content.about == Collection::default();
        let document = Document::new(content);
        let mut tab = Self {
            start: if is_blank { Start::Blank } else { Start::Other },
            id: document.revision(),
            analysis: Analysis::new(
                document.board(),
                Findings::new(folder, writer),
                Attempts::new(&services.sent_games, writer),
                &services.versions,
                scheduler,
            ),
            document,
            active: ActiveMode::new(Games::new(folder, writer, scheduler)),
            file: DocumentFile::new(source, scheduler),
            recovery: Recovery::new(folder, writer),
            remixer: Remixer::default(),
        };
        tab.update_stores();
        tab
    }

    pub fn name(&self) -> String {
        self.file.name(&self.document)
    }

    /// Whether closing it would lose work. That is so, too, if its file has been deleted.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_dirty() || self.file.news() == Some(DiskNews::Gone)
    }

    pub fn board(&self) -> &Board {
        self.document.board()
    }

    pub fn mode(&self) -> &Mode {
        &self.active.mode
    }

    pub fn verdict(&self) -> &BoardSearch {
        &self.analysis.verdict.search
    }

    pub fn solutions(&self) -> &Solutions {
        &self.analysis.solutions
    }

    pub fn measure(&self) -> Measure {
        self.analysis.findings.measure()
    }

    /// The moves that the replay is showing, or would show.
    pub fn route(&self) -> &[Move] {
        self.mode().route(self.solutions())
    }

    /// The moves of the game, or else of the route.
    pub fn listed_moves(&self) -> &[Move] {
        match self.mode() {
            Mode::Play(play) => play.game().moves(),
            Mode::Backwards(_) => &[],
            Mode::Edit(_) | Mode::Replay(_) | Mode::Search(..) => self.route(),
        }
    }

    /// Leaves the mode for editing, and gives the document to be changed.
    pub fn edit(&mut self) -> &mut Document {
        self.active.leave(&mut self.document);
        &mut self.document
    }

    /// The author of the level on show, if that is somebody else and a remix is on offer.
    pub fn remix_offer(&self, user: &str) -> Option<&str> {
        let is_signature =
            |author: &&str| self.start == Start::Blank && *author == self.document.about().author;
        self.remixer.offer(&self.document, user).filter(|author| !is_signature(author))
    }

    /// Whether levels that were dropped or pasted are other people's games on this tab's.
    pub fn takes_for_attempts(&self, reading: &Reading) -> bool {
        let entries = self.document.entries();
        // Most texts are told apart before any level is looked at, and then no version is read.
        let earlier = LazyCell::new(|| self.analysis.versions.of_all(entries));
        let earlier = std::iter::once(()).flat_map(|()| earlier.iter().map(|(_, entry)| entry));
        are_attempts(reading, entries.iter().chain(earlier).map(|entry| &entry.level))
    }

    pub fn receive_attempts(&mut self, reading: &Reading, sender: &Sender, message: &mut Message) {
        self.edit();
        let Analysis { attempts, versions, .. } = &mut self.analysis;
        attempts.receive((reading, sender), &mut self.document, versions, message);
    }

    /// Ends a drag, which would go on changing the document.
    pub fn end_drag(&mut self) {
        if self.mode().is_drawing() {
            self.edit();
            self.keep_versions();
        }
    }

    fn keep_versions(&mut self) {
        for (entry, occasion) in self.document.to_keep.drain(..) {
            self.analysis.versions.keep(&entry, occasion);
        }
    }

    /// Finishes what has been read or written, and starts on what has waited for that.
    pub fn poll_file(&mut self, is_shown: bool, message: &mut Message) -> Option<Question> {
        let (was_writing, is_drawing) = (self.file.is_writing(), self.mode().is_drawing());
        // What has been read would change the document in the middle of a drag.
        let question = (was_writing || !is_drawing)
            .then(|| self.file.poll(&mut self.document, is_shown && !is_drawing, message));
        if was_writing && !self.file.is_writing() {
            self.update_stores();
        }
        question.flatten().or_else(|| {
            let command = (!is_drawing).then(|| self.file.take_waiting())??;
            self.file.handle(command, &mut self.document, &self.analysis)
        })
    }

    /// Watches the file, and has the recovery file follow the document. Hidden tabs need this too.
    pub fn safeguard(&mut self) {
        if let Some(disk) = &mut self.file.disk {
            disk.refresh(self.document.revision(), &self.analysis.scheduler);
        }
        let unsaved = self.is_unsaved().then_some(&self.document);
        let source = self.file.disk.as_ref().map(DiskFile::source_to_save);
        self.recovery.follow(unsaved, source, self.analysis.versions.changes());
    }

    /// Tells the stores of games and versions which file the levels are in, and where.
    pub fn update_stores(&mut self) {
        let file = self.file.source().map(|source| source.path.as_path());
        self.active.games.store_changed(&self.document, file);
        self.analysis.versions = self.analysis.versions.in_file(file);
    }

    /// Takes in what the background has found, and brings the mode and the analysis in line with the document.
    pub fn refresh(&mut self, tools: &mut Tools, facts: &Facts, message: &mut Message) {
        if !self.mode().is_drawing() {
            self.analysis.finish(&mut self.document, message);
        }
        self.keep_versions();
        let Self { document, active, analysis, remixer, .. } = self;
        active.refresh(document, analysis, tools, message);
        remixer.refresh(document);
        let (board, mode) = (document.board(), &active.mode);
        let (replayed, trial) = match mode {
            Mode::Edit(edit) => (None, Some(edit.trial(document, *tools))),
            Mode::Replay(replay) => (Some(replay.moves()), Some((board, TrialEdit::Click(*tools)))),
            Mode::Search(..) | Mode::Play(_) | Mode::Backwards(_) => (None, None),
        };
        let scene = Scene {
            board,
            is_playing: mode.is_playing(),
            replayed,
            trial,
            focus: facts.pointer.or(mode.cursor()),
            visible_levels: &facts.visible_levels,
            is_over_gallery: facts.is_over_gallery,
        };
        analysis.refresh(document, &scene);
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.update_stores();
    }
}
