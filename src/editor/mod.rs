//! The app without a window. Commands go in through [`Editor::apply`]; everything else only reads.

mod analysis;
mod clipboard;
mod command;
mod document;
mod drawing;
mod examples;
mod files;
mod game;
mod job;
mod levels;
mod mending;
mod overlay;
mod play;
mod prompt;
mod recovery;
mod route;
mod selection;
mod source;
mod task;
mod timeline;
mod tools;
mod verdicts;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use analysis::{Analysis, Detail};
pub use command::Command;
pub use document::{Document, Field};
pub use drawing::Frame;
pub use examples::examples;
pub use files::Purpose;
pub use job::{Job, Waker};
pub use mending::Mending;
pub use overlay::{Overlay, WhatIf};
pub use play::{Help, Play};
pub use prompt::{Answer, Prompt, Recipe};
pub use recovery::Orphan;
pub use source::file_name;
pub use timeline::Timeline;
pub use tools::{Brush, Pen, Tool};

use crate::level::{Board, Collection, Level, Move, Position, Solution};
use crate::picture::Theme;
use crate::solver::Budget;
use document::Revision;
use drawing::Stroke;
use overlay::Findings;
use recovery::Recovery;
use selection::Selection;
use source::Source;
use task::Task;
use verdicts::Verdicts;

/// The list's searches wait for the current level's, but not for all of a long one.
const HEAD_START: Duration = Duration::from_secs(1);
/// Moves a second, for the player's own moves.
const PLAYING_SPEED: f64 = 14.0;

/// What only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    ChooseFile(Purpose),
    Copy(String),
    Paste,
}

pub struct Editor {
    document: Document,
    source: Option<Source>,
    pub recent: Vec<PathBuf>,
    pub prompt: Option<Prompt>,
    after_saving: Option<Command>,
    recipe: Recipe,
    message: String,
    requests: Vec<Request>,
    has_quit: bool,

    pen: Pen,
    brush: Brush,
    stroke: Option<Stroke>,
    selection: Option<Selection>,
    copied_region: Option<(String, Board)>,
    cursor: Option<Position>,
    overlay: Overlay,
    replay: Option<Timeline>,
    play: Option<Play>,

    /// What the window has under the pointer, in the list, and as its colours.
    pub pointer: Option<Position>,
    pub visible_levels: Range<usize>,
    pub theme: Theme,

    analysis: Analysis,
    /// The level that `analysis` was started for.
    analysed: Option<Arc<Level>>,
    /// The latest solution of any board, which a small edit often leaves working.
    last_solution: Option<Solution>,
    verdicts: Verdicts,
    findings: Option<Findings>,
    task: Option<Task>,
    exports: Vec<Job<(PathBuf, Result<(), String>)>>,
    budget: Budget,
    /// For searches beside the verdict's.
    side_budget: Budget,
    waker: Waker,

    recovery: Option<Recovery>,
    /// The unsaved revision that `recovery` was last given.
    safeguarded: Option<Revision>,
    orphans: Vec<Orphan>,
}

impl Editor {
    /// With a blank level. Unsaved work is kept in `recovery_folder`, and work left there is offered.
    pub fn new(budget: Budget, recovery_folder: Option<PathBuf>, waker: Waker) -> Self {
        let document = Document::new(Collection::default());
        let mut editor = Self {
            analysis: Analysis::new(document.board().clone(), budget, &waker),
            document,
            source: None,
            recent: Vec::new(),
            prompt: None,
            after_saving: None,
            recipe: Recipe::default(),
            message: String::new(),
            requests: Vec::new(),
            has_quit: false,
            pen: Pen { tool: Tool::Wall, single_box: true },
            brush: Brush::Pen,
            stroke: None,
            selection: None,
            copied_region: None,
            cursor: None,
            overlay: Overlay::None,
            replay: None,
            play: None,
            pointer: None,
            visible_levels: 0..0,
            theme: Theme::Light,
            analysed: None,
            last_solution: None,
            verdicts: Verdicts::default(),
            findings: None,
            task: None,
            exports: Vec::new(),
            budget,
            side_budget: Budget { memory_mib: budget.memory_mib / 4, ..budget },
            orphans: recovery_folder.as_deref().map(Orphan::find_all).unwrap_or_default(),
            recovery: recovery_folder.map(|folder| Recovery::start(folder, Waker::clone(&waker))),
            safeguarded: None,
            waker,
        };
        editor.refresh();
        editor
    }

    /// Takes in what the background threads have found. Call it before every frame.
    pub fn poll(&mut self) {
        if self.prompt.is_none() && !self.orphans.is_empty() && !self.document.is_dirty() {
            self.prompt = Some(Prompt::Recover(Box::new(self.orphans.remove(0))));
        }
        if let Some(cause) = self.recovery.as_ref().and_then(Recovery::failure) {
            self.message = format!("Unsaved work cannot be kept for recovery: {cause}");
        }
        self.poll_task();
        self.poll_exports();
        self.analysis.poll();
        self.refresh();
        if self.task.is_some() || self.analysis.searching_for().is_some_and(|age| age < HEAD_START)
        {
            self.verdicts.give_way();
        } else {
            let visible =
                self.document.levels().get(self.visible_levels.clone()).unwrap_or_default();
            self.verdicts.glance_at(visible, &self.waker);
        }
    }

    /// Moves the replay or the game on by `seconds`.
    pub fn animate(&mut self, seconds: f64, replay_speed: f64) {
        if let Some(replay) = &mut self.replay {
            replay.advance(seconds * replay_speed);
        }
        if let Some(play) = &mut self.play {
            play.game.timeline.advance(seconds * PLAYING_SPEED.max(replay_speed));
        }
    }

    /// Brings everything that is derived from the level in line with it.
    fn refresh(&mut self) {
        self.refresh_analysis();
        self.refresh_play();
        // A win may have stored its solution.
        self.refresh_analysis();
        self.refresh_overlay();
        self.replay.take_if(|replay| !replay.has_left_start());
        let unsaved =
            (self.document.is_dirty() && !self.has_quit).then(|| self.document.revision());
        if let Some(recovery) = self.recovery.as_ref().filter(|_| unsaved != self.safeguarded) {
            match unsaved {
                Some(_) => recovery.keep(self.document.content().clone(), self.source.as_ref()),
                None => recovery.forget(),
            }
            self.safeguarded = unsaved;
        }
    }

    fn refresh_analysis(&mut self) {
        let level = Arc::clone(self.document.level());
        let before = self.analysed.replace(Arc::clone(&level));
        if before.as_ref().is_some_and(|before| Arc::ptr_eq(before, &level)) {
            return;
        }
        if level.board != *self.analysis.board() {
            self.change_analysed_board();
        } else if before.is_some_and(|before| before.solution == level.solution) {
            return;
        }
        let earlier = self.last_solution.clone();
        self.analysis.search(Box::new(move |board| {
            let earlier =
                earlier.and_then(|solution| Solution::replay(board, solution.directions()).ok());
            earlier.into_iter().chain(level.stored_solution()).collect()
        }));
    }

    fn change_analysed_board(&mut self) {
        let board = self.document.board();
        let mut fresh = Analysis::new(board.clone(), self.budget, &self.waker).counting_solutions();
        if let Some(earlier) = self.verdicts.of(board) {
            fresh.resume(earlier.clone());
        }
        let old = std::mem::replace(&mut self.analysis, fresh);
        if let Some(outcome) =
            old.outcome().ok().filter(|it| it.solution().is_some() || old.searching_for().is_none())
        {
            self.verdicts.forget_all_but(self.document.levels());
            self.verdicts.learn(old.board(), outcome.clone());
        }
        self.last_solution = old.solution().cloned().or(self.last_solution.take());
        self.verdicts.give_way();
        self.replay = None;
        self.cursor.take_if(|&mut at| !board.contains(at));
        self.selection.take_if(|selection| !board.contains(selection.region.last));
        let is_playable = self.analysis.outcome().is_ok();
        self.play = self.play.take().filter(|_| is_playable).map(|_| Play::new(board.clone()));
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn board(&self) -> &Board {
        self.document.board()
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The moves that the replay is showing, or would show.
    pub fn route(&self) -> &[Move] {
        let best = self.analysis.solution().map_or(&[][..], Solution::moves);
        self.replay.as_ref().map_or(best, Timeline::moves)
    }

    /// The moves of the game, or else of the route.
    pub fn listed_moves(&self) -> &[Move] {
        self.play.as_ref().map_or(self.route(), |play| play.game.moves())
    }

    /// The game or the replay, if the board is showing one.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.play.as_ref().map(|play| &play.game.timeline).or(self.replay.as_ref())
    }

    pub fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    pub fn pen(&self) -> Pen {
        self.pen
    }

    pub fn brush(&self) -> Brush {
        self.brush
    }

    pub fn overlay(&self) -> Overlay {
        self.overlay
    }

    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn task(&self) -> Option<String> {
        self.task.as_ref().map(Task::description)
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the window may close: the user has quit, and no export is still being written.
    pub fn has_quit(&self) -> bool {
        self.has_quit && self.exports.is_empty()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether a background thread still has something to report.
    pub fn is_busy(&self) -> bool {
        let advice = self.play.as_ref().and_then(|play| play.advice.as_ref());
        self.analysis.is_busy()
            || advice.is_some_and(Analysis::is_busy)
            || self.verdicts.is_busy()
            || self.findings.as_ref().is_some_and(Findings::is_busy)
            || self.task.is_some()
            || !self.exports.is_empty()
    }
}
