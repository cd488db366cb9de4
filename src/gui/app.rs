//! One frame: take in news, draw every part from the same state, then apply what they asked for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui, ViewportCommand};

use super::actions::{Action, View};
use super::atlas::{Atlas, theme_of};
use super::board::BoardView;
use super::panels::{self, LevelList, VerdictCard};
use super::settings::Settings;
use super::{file_dialog, keys, prompts, style, widgets};
use crate::editor::{Command, Editor, Job, Request, Timeline, Waker};
use crate::solver::Budget;

/// How often the bounds of a running search are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(80);

/// How the app starts.
pub struct Options {
    /// The file to open; without one, an example is shown.
    pub file: Option<PathBuf>,
    /// Where unsaved work is kept.
    pub recovery_folder: Option<PathBuf>,
    /// For the verdict.
    pub budget: Budget,
    /// Without them, paths are typed.
    pub has_native_dialogs: bool,
}

/// The window's state.
pub struct App {
    editor: Editor,
    settings: Settings,
    atlas: Atlas,
    board: BoardView,
    list: LevelList,
    verdict: VerdictCard,
    dialog: Option<Job<Command>>,
    has_native_dialogs: bool,
    title: String,
    waker: Waker,
    was_moving: bool,
}

impl App {
    /// Opens the file or the example, and offers any work that a crash left behind.
    pub fn new(creation: &eframe::CreationContext<'_>, options: Options) -> Self {
        let context = creation.egui_ctx.clone();
        let settings = Settings::load(creation.storage);
        style::install(&context);
        context.set_theme(settings.theme);
        let waker: Waker = Arc::new(move || context.request_repaint());
        let mut editor = Editor::new(options.budget, options.recovery_folder, Waker::clone(&waker));
        editor.recent.clone_from(&settings.recent);
        editor.apply(
            options
                .file
                .map_or(Command::OpenExample { collection: 0, level: 1 }, Command::OpenFile),
        );
        Self {
            editor,
            settings,
            atlas: Atlas::default(),
            board: BoardView::default(),
            list: LevelList::default(),
            verdict: VerdictCard::default(),
            dialog: None,
            has_native_dialogs: options.has_native_dialogs,
            title: String::new(),
            waker,
            was_moving: false,
        }
    }

    /// For tests to look at.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// For tests to send commands to.
    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }

    /// Where on screen a cell of the board was last drawn.
    pub fn cell_rect(&self, at: crate::level::Position) -> egui::Rect {
        self.board.cell_rect(at)
    }

    fn draw(&mut self, ui: &mut Ui) -> Vec<Action> {
        let mut view = View { editor: &self.editor, actions: Vec::new() };
        let menu_was_open = egui::Popup::is_any_open(ui.ctx());
        keys::read(ui.ctx(), BoardView::id(), &mut view);
        let frame = |x: i8, y: i8| {
            Frame::new().fill(style::palette(ui).panel).inner_margin(Margin::symmetric(x, y))
        };
        let (thin, bar, side) = (frame(8, 2), frame(8, 6), frame(12, 12));
        let is_narrow = ui.available_width() < 1000.0;

        Panel::top("menu").frame(thin).show(ui, |ui| panels::menu(ui, &mut view, &self.settings));
        Panel::top("tools")
            .frame(bar)
            .exact_size(46.0)
            .show(ui, |ui| panels::toolbar(ui, &mut view, &mut self.atlas));
        Panel::bottom("status")
            .frame(thin)
            .exact_size(28.0)
            .show(ui, |ui| panels::status_line(ui, view.editor));
        Panel::right("side")
            .frame(side)
            .resizable(false)
            .exact_size(if is_narrow { 236.0 } else { 272.0 })
            .show(ui, |ui| {
                self.verdict.show(ui, &mut view);
                panels::properties(ui, &mut view);
            });
        let mut visible_levels = 0..0;
        if view.editor.document().levels().len() > 1 {
            Panel::left("levels")
                .frame(bar)
                .resizable(false)
                .exact_size(if is_narrow { 168.0 } else { 212.0 })
                .show(ui, |ui| {
                    visible_levels = self.list.show(ui, &mut view, &mut self.atlas);
                });
        }
        Panel::bottom("moves")
            .frame(bar)
            .exact_size(74.0)
            .show(ui, |ui| panels::moves_bar(ui, &mut view, self.settings.speed));
        let canvas = Frame::new().fill(style::palette(ui).canvas);
        let board = CentralPanel::no_frame().frame(canvas);
        let pointer = board
            .show(ui, |ui| self.board.show(ui, &mut view, &mut self.atlas, menu_was_open))
            .inner;

        let mut actions = view.actions;
        if (self.editor.pointer, &self.editor.visible_levels) != (pointer, &visible_levels) {
            (self.editor.pointer, self.editor.visible_levels) = (pointer, visible_levels);
            ui.ctx().request_repaint();
        }
        let name = self.editor.name();
        let answer =
            self.editor.prompt.as_mut().and_then(|prompt| prompts::show(ui.ctx(), prompt, &name));
        actions.extend(answer.map(|answer| Command::Answer(answer).into()));
        actions
    }

    fn apply(&mut self, context: &Context, action: Action) {
        match action {
            Action::Editor(command) => self.editor.apply(command),
            Action::ZoomIn => self.board.camera.zoom(1.25, None),
            Action::ZoomOut => self.board.camera.zoom(0.8, None),
            Action::ZoomToFit => self.board.camera.fit(),
            // The menu bar has seen to it while it was drawn.
            Action::FocusMenu => {}
            Action::SetSpeed(speed) => self.settings.speed = speed,
            Action::SetTheme(theme) => {
                self.settings.theme = theme;
                context.set_theme(theme);
            }
        }
        context.request_repaint();
    }

    /// Does for the editor what only a window can.
    fn serve(&mut self, context: &Context) {
        for request in self.editor.take_requests() {
            match request {
                Request::Copy(text) => context.copy_text(text),
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::ChooseFile(_) if self.dialog.is_some() => {}
                Request::ChooseFile(purpose) if self.has_native_dialogs => {
                    self.dialog = Some(file_dialog::open(
                        purpose,
                        &self.editor.suggested_path(purpose),
                        &self.waker,
                    ));
                }
                Request::ChooseFile(purpose) => {
                    self.apply(context, Command::NoFileDialog(purpose).into())
                }
            }
        }
        let mark = if self.editor.document().is_dirty() { "*" } else { "" };
        let title = format!("{mark}{} – Boxwright", widgets::one_line(&self.editor.name()));
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
        if self.editor.has_quit() {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if self.editor.is_busy() {
            context.request_repaint_after(POLL_INTERVAL);
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) && !self.editor.has_quit() {
            self.apply(context, Command::Quit.into());
            if !self.editor.has_quit() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        }
        if let Some(chosen) =
            self.dialog.as_ref().filter(|_| self.editor.prompt.is_none()).and_then(Job::take)
        {
            self.dialog = None;
            self.apply(context, chosen.into());
        }
        self.editor.theme = theme_of(context);
        self.editor.poll();
        self.serve(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        // The time since an idle frame says nothing about how far a move has come.
        let seconds = ui.input(|input| {
            if self.was_moving { input.unstable_dt.min(0.25) } else { input.predicted_dt }
        });
        self.editor.animate(f64::from(seconds), f64::from(self.settings.speed));
        self.was_moving = self.editor.timeline().is_some_and(Timeline::is_moving);
        if self.was_moving {
            ui.ctx().request_repaint();
        }
        for action in self.draw(ui) {
            self.apply(ui.ctx(), action);
        }
        self.serve(ui.ctx());
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        // One path that is not Unicode would keep all the settings from being stored.
        self.settings.recent =
            self.editor.recent.iter().filter(|path| path.to_str().is_some()).cloned().collect();
        self.settings.store(storage);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
