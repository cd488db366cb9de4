//! One frame: take in news, draw every part from the same state, then apply what they asked for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{CentralPanel, Context, Frame, Margin, Panel, Rangef, Ui, ViewportCommand};
use encoding_rs::Encoding;

use super::actions::{Action, View, WindowDialog};
use super::atlas::Atlas;
use super::board::{BoardView, notice};
use super::panels::{self, LevelTiles, SidePanel};
use super::room::{Room, frame, pane};
use super::settings::Settings;
use super::{file_dialog, keys, prompts, screen, style, widgets};
use crate::editor::{
    AnalysisCommand, Command, EditCommand, Editor, Facts, FileToOpen, Input, Job, LibraryCommand,
    OpenCommand, Playhead, Reply, Request, Revision, Runner, Setup, SkinCommand, Status,
    TabsCommand,
};
use crate::level::Measure;
use crate::manual;
use crate::solver::Budget;

/// The first frame waits this long for the file, so as not to flash a blank level.
const FIRST_WAIT: Duration = Duration::from_millis(300);

/// How often the bounds of a running search are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(80);

/// How the app starts.
#[derive(Default)]
pub struct Options {
    /// The files to open. With none it is those of the last run, or else an example.
    pub files: Vec<PathBuf>,
    /// Their encoding, in the place of a guess.
    pub encoding: Option<&'static Encoding>,
    /// Where unsaved work, games and findings are kept.
    pub data_folder: Option<PathBuf>,
    /// The time, memory and threads for searching the level on show.
    pub budget: Budget,
    /// Whether to use the system's file dialogs. If not, the user types a path.
    pub has_native_dialogs: bool,
    /// Whether background work is done in steps between frames, so that a test repeats.
    pub is_stepped: bool,
}

/// The window's state.
pub struct App {
    editor: Editor,
    settings: Settings,
    atlas: Atlas,
    board: BoardView,
    /// The levels in the list, and in the grid.
    tiles: [LevelTiles; 2],
    shows_grid: bool,
    side: SidePanel,
    own_dialog: Option<WindowDialog>,
    /// Where the manual was last open.
    manual: manual::Place,
    file_dialog: Option<Job<Reply>>,
    has_native_dialogs: bool,
    title: String,
    was_moving: bool,
    /// Where the gallery was last drawn.
    gallery: Option<egui::Rect>,
    /// The tab that `board`, `tiles` and `side` last showed.
    tab: Revision,
}

impl App {
    /// Opens a file or the example, and offers any work that a crash left behind.
    pub fn new(creation: &eframe::CreationContext<'_>, options: Options) -> Self {
        let Options { files, encoding, data_folder, budget, has_native_dialogs, is_stepped } =
            options;
        let context = creation.egui_ctx.clone();
        let settings = Settings::load(creation.storage);
        screen::restore_size(creation, settings.zoom);
        screen::bring_into_view(creation);
        style::install(&context);
        context.add_plugin(keys::TextFirst::default());
        context.set_theme(settings.theme);
        let wake = Arc::new(move || context.request_repaint());
        let runner = if is_stepped { Runner::Stepped } else { Runner::Threads(wake) };
        let setup = Setup { budget, data_folder, runner };
        let mut editor = Editor::new(&setup, settings.recent.clone());
        editor.user.clone_from(&settings.user);
        editor.apply(LibraryCommand::AddFolders(settings.library.clone()));
        if settings.counts_pushes {
            editor.apply(AnalysisCommand::ToggleMeasure);
        }
        let files =
            if files.is_empty() { settings.last_files() } else { FileToOpen::all(files, encoding) };
        if files.is_empty() {
            editor.apply(TabsCommand::OpenFirstExample);
        } else {
            editor.apply(OpenCommand::Files(files));
        }
        settings.skin.iter().for_each(|path| editor.apply(SkinCommand::Resume(path.clone())));
        let started = Instant::now();
        while (editor.file_activity().is_some() || editor.skin.is_busy())
            && started.elapsed() < FIRST_WAIT
        {
            std::thread::sleep(Duration::from_millis(1));
            editor.poll();
        }
        Self {
            tab: editor.tab().id,
            editor,
            settings,
            atlas: Atlas::default(),
            board: BoardView::default(),
            tiles: Default::default(),
            shows_grid: false,
            side: SidePanel::default(),
            own_dialog: None,
            manual: manual::Place::default(),
            file_dialog: None,
            has_native_dialogs,
            title: String::new(),
            was_moving: false,
            gallery: None,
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
        if std::mem::replace(&mut self.tab, self.editor.tab().id) != self.tab {
            (self.board, self.tiles) = Default::default();
            self.side.forget_tab(self.editor.tab());
        }
        let (editor, tab) = (&self.editor, self.editor.tab());
        self.atlas.follow(ui.ctx(), editor.skin.skin());
        let shows_attempts = self.side.follow_attempts(tab) && !self.settings.side.is_hidden;
        self.shows_grid &= tab.mode().edit().is_some_and(|it| it.selection().is_none());
        let (shows_grid, [list, grid]) = (self.shows_grid, &mut self.tiles);
        let (settings, mut panes) = (&self.settings, [self.settings.list, self.settings.side]);
        let mut view =
            View { editor, tab, settings, shows_attempts, shows_grid, actions: Vec::new() };
        let menu_was_open = egui::Popup::is_any_open(ui.ctx());
        if !editor.is_asking() && self.own_dialog.is_none() {
            keys::read(ui.ctx(), BoardView::id(), &mut view);
        }
        let room = Room::for_width(ui.available_width());
        let [thin, bar, side] =
            [Margin::symmetric(8, 2), room.bar_margin, room.side_margin].map(|it| frame(ui, it));

        Panel::top("menu").frame(thin).show(ui, |ui| panels::menu(ui, &mut view));
        Panel::top("tools")
            .frame(bar)
            .exact_size(room.toolbar)
            .show(ui, |ui| panels::toolbar(ui, &mut view, &mut self.atlas));
        if view.editor.tools().shows_rules() && !view.shows_grid && !view.tab.mode().is_playing() {
            Panel::top("rules")
                .frame(bar)
                .exact_size(room.toolbar)
                .show(ui, |ui| panels::rule_tools(ui, &mut view, &mut self.atlas));
        }
        Panel::bottom("status")
            .frame(thin)
            .exact_size(room.status_line)
            .show(ui, |ui| panels::status_line(ui, &mut view));

        let widest = ui.available_width() * 0.33;
        let widths = Rangef::new(200.0, widest.max(room.side));
        self.gallery = None;
        pane(ui, Panel::right("side").frame(side), &mut panes[1], room.side, widths, |ui| {
            self.gallery = self.side.show(ui, &mut view, &mut self.atlas)
        });
        let mut visible_levels = Vec::new();
        if view.tab.document.entries().len() > 1 && !shows_grid {
            let widths = Rangef::new(72.0, widest.max(room.list));
            pane(ui, Panel::left("levels").frame(bar), &mut panes[0], room.list, widths, |ui| {
                visible_levels = panels::level_list(ui, &mut view, &mut self.atlas, list);
            });
        }
        panels::banners(ui, &mut view);
        let (room_for_notice, mut pointer) = (ui.available_rect_before_wrap(), None);
        if shows_grid {
            CentralPanel::no_frame()
                .frame(bar)
                .show(ui, |ui| visible_levels = panels::grid(ui, &mut view, &mut self.atlas, grid));
        } else {
            Panel::bottom("moves")
                .frame(bar)
                .exact_size(room.moves_bar)
                .show(ui, |ui| panels::moves_bar(ui, &mut view));
            let canvas = Frame::new().fill(style::palette(ui).canvas);
            let strip =
                Panel::bottom("letters").frame(canvas.inner_margin(Margin::symmetric(8, 2)));
            strip
                .show_separator_line(false)
                .exact_size(32.0)
                .show(ui, |ui| panels::move_list(ui, &mut view));
            CentralPanel::no_frame().frame(canvas).show(ui, |ui| {
                pointer = self.board.show(ui, &mut view, &mut self.atlas, menu_was_open)
            });
        }
        notice::show(ui, editor, room_for_notice);

        // The editor's questions come first.
        self.own_dialog.take_if(|it| {
            !editor.is_asking() && prompts::show_own(ui.ctx(), *it, &mut view, &mut self.manual)
        });
        let mut actions = view.actions;
        [self.settings.list, self.settings.side] = panes;
        let facts = Facts { pointer, visible_levels, ..self.editor.facts };
        if self.editor.facts != facts {
            self.editor.facts = facts;
            ui.ctx().request_repaint();
        }
        let name = self.editor.tab().name();
        let answer = self
            .editor
            .dialog()
            .and_then(|prompt| prompts::show(ui.ctx(), prompt, &name, &mut self.atlas));
        actions.extend(answer.map(|answer| Reply::Answer(answer).into()));
        actions
    }

    fn apply(&mut self, context: &Context, action: Action) {
        match action {
            Action::Editor(command) => {
                // These are about the board, or leave the grid.
                self.shows_grid &= !matches!(
                    command,
                    Command::Edit(_) | Command::Improve(_) | Command::Input(Input::Escape)
                );
                self.editor.apply(command)
            }
            Action::ToggleGrid => self.show_grid(!self.shows_grid),
            Action::ZoomIn => self.board.camera.zoom(1.25, None),
            Action::ZoomOut => self.board.camera.zoom(0.8, None),
            Action::ZoomToFit => self.board.camera.fit(),
            // The menu bar and the grid have seen to these while they were drawn.
            Action::FocusMenu | Action::StepInGrid(_) => {}
            Action::Minimise => context.send_viewport_cmd(ViewportCommand::Minimized(true)),
            Action::FindLevel => self.settings.list.is_hidden = false,
            Action::Show(dialog) => self.own_dialog = Some(dialog),
            Action::ToggleDetails => self.settings.shows_details ^= true,
            Action::ToggleList => self.settings.list.is_hidden ^= true,
            Action::ToggleSidePanel => self.settings.side.is_hidden ^= true,
            Action::SetSize(size) => self.settings.size = size,
            Action::SetSpeed(speed) => self.settings.speed = speed,
            Action::SetTheme(theme) => {
                self.settings.theme = theme;
                context.set_theme(theme);
            }
        }
        context.request_repaint();
    }

    /// The grid has no game, and no selection on the board that Copy or Delete would mean.
    fn show_grid(&mut self, is_shown: bool) {
        self.editor.apply(crate::editor::ModeCommand::Leave);
        self.editor.apply(EditCommand::Deselect);
        self.shows_grid = is_shown;
    }

    /// Does for the editor what only a window can.
    fn serve(&mut self, context: &Context, frame: &mut eframe::Frame) {
        for request in self.editor.take_requests() {
            match request {
                Request::Copy(text) => context.copy_text(text),
                Request::ShowCollection => {
                    self.settings.side.is_hidden = false;
                    self.show_grid(true);
                }
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                // A dialog that is still open was for something else, so its answer is dropped.
                Request::ChooseFile(purpose) if self.has_native_dialogs => {
                    self.file_dialog = Some(file_dialog::open(
                        purpose,
                        &self.editor.suggested_path(purpose),
                        frame,
                        self.editor.scheduler(),
                    ));
                }
                Request::ChooseFile(_) => self.apply(context, Reply::NoFileDialog.into()),
            }
        }
        let mark = if self.editor.tab().is_unsaved() { "*" } else { "" };
        let title = format!("{mark}{} – Boxwright", widgets::one_line(&self.editor.tab().name()));
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
        // At once, so that even after a kill the next start has these files.
        if self.settings.note_files(&self.editor)
            && let Some(storage) = frame.storage_mut()
        {
            eframe::App::save(self, storage);
            storage.flush();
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
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) && !self.editor.has_quit() {
            self.apply(context, TabsCommand::Quit.into());
            if !self.editor.has_quit() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        }
        if let Some(ending) = Job::ending(&mut self.file_dialog, Duration::ZERO) {
            let chosen =
                if let Status::Done(chosen) = ending { chosen } else { Reply::NoFileDialog };
            self.apply(context, chosen.into());
        }
        // It goes by where the pointer is now, since a click can come in the frame that brings it there.
        let pointer = context.input(|input| input.pointer.latest_pos()).zip(self.gallery);
        self.editor.facts.is_over_gallery =
            pointer.is_some_and(|(at, gallery)| gallery.expand(8.0).contains(at));
        self.editor.poll();
        self.serve(context, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        screen::scale_interface(ui.ctx(), self.settings.size);
        self.settings.zoom = ui.ctx().zoom_factor();
        // The time since an idle frame says nothing about how far a move has come.
        let seconds = ui.input(|input| {
            if self.was_moving { input.unstable_dt.min(0.25) } else { input.predicted_dt }
        });
        let length = self.editor.tab().mode().playhead().map_or(0, Playhead::length);
        self.editor.animate(f64::from(seconds), self.settings.moves_a_second(length));
        self.was_moving = self.editor.tab().mode().playhead().is_some_and(Playhead::is_moving);
        if self.was_moving {
            ui.ctx().request_repaint();
        }
        for action in self.draw(ui) {
            self.apply(ui.ctx(), action);
        }
        self.serve(ui.ctx(), frame);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.note_files(&self.editor);
        self.settings.counts_pushes = self.editor.tab().measure() == Measure::Pushes;
        self.settings.user.clone_from(&self.editor.user);
        self.settings.store(storage);
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut egui::RawInput) {
        if context.os().is_mac() {
            keys::ctrl_click_as_right_button(&mut input.events, context);
        }
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
