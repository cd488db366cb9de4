//! One open document, with its mode and all that is worked out from it.

use std::path::Path;

use super::analysis::{Analysis, BoardSearch, Scene, Solutions};
use super::document::{Content, Document, Tools, TrialEdit};
use super::modes::{ActiveMode, Mode};
use super::runtime::{DelayedWriter, Message, Scheduler};
use super::stores::Findings;
use crate::level::{Board, Measure, Move, Position};
use crate::picture::Theme;

/// What only the window knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub pointer: Option<Position>,
    pub visible_levels: Vec<usize>,
    pub is_over_gallery: bool,
    pub theme: Theme,
}

pub struct Tab {
    pub document: Document,
    pub active: ActiveMode,
    pub analysis: Analysis,
}

impl Tab {
    pub fn new(
        content: Content,
        data_folder: Option<&Path>,
        scheduler: &Scheduler,
        writer: &DelayedWriter,
    ) -> Self {
        let document = Document::new(content);
        let analysis =
            Analysis::new(document.board(), Findings::new(data_folder, writer), scheduler);
        Self { document, active: ActiveMode::new(data_folder, writer), analysis }
    }

    pub fn document(&self) -> &Document {
        &self.document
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

    /// Ends a drag, which would go on changing the document.
    pub fn end_drag(&mut self) {
        if self.mode().is_drawing() {
            self.edit();
        }
    }

    /// Takes what the file now holds, in a step that can be undone. Play goes on.
    pub fn reload(&mut self, content: Content) {
        if !self.mode().is_playing() {
            self.edit();
        }
        self.document.replace(content);
        self.document.mark_saved(Some(self.document.revision()));
    }

    pub fn store_games(&mut self, file: Option<&Path>) {
        self.active.games.store_changed(&self.document, file);
        self.active.backward_games.store_changed(&self.document, file);
    }

    /// Takes in what the background has found, and brings the mode and the analysis in line with the document.
    pub fn refresh(&mut self, tools: &mut Tools, facts: &Facts, message: &mut Message) {
        let Self { document, active, analysis } = self;
        if !active.mode.is_drawing() {
            analysis.finish(document, message);
        }
        active.refresh(document, analysis, tools, message);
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
