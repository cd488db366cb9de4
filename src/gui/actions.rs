//! One table that gives every action its name and its keys, for menus, buttons and help alike.

use std::sync::LazyLock;

use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};

use super::overlays::look_of;
use super::settings::Settings;
use crate::editor::{
    AfterSolving, AnalysisCommand, Brush, ClipboardCommand, Command, DialogCommand, EditCommand,
    Editor, FileCommand, GameCommand, Help, ImproveCommand, Input, LevelsCommand, LibraryCommand,
    Mirroring, ModeCommand, OpenCommand, Order, Overlay, PlayCommand, RemixCommand, ReplayCommand,
    Stride, Tab, TabsCommand, Tool,
};
use crate::level::{Axis, Direction, FLOOR_KINDS, Symmetry};

/// A dialog that the editor knows nothing of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WindowDialog {
    Settings,
    Skin,
    Manual,
    Rules,
    Keys,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Show(WindowDialog),
    Editor(Command),
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    SetTheme(ThemePreference),
    SetSpeed(u16),
    SetSize(u16),
    FocusMenu,
    Minimise,
    FindLevel,
    ToggleDetails,
    ToggleGrid,
    StepInGrid(Direction),
    ToggleList,
    ToggleSidePanel,
}

impl<T: Into<Command>> From<T> for Action {
    fn from(command: T) -> Self {
        Self::Editor(command.into())
    }
}

/// What a part of the window is given: the editor to read, and a way to ask for changes.
pub struct View<'a> {
    pub editor: &'a Editor,
    pub tab: &'a Tab,
    pub settings: &'a Settings,
    /// Whether the Attempts page is open, which also marks the board.
    pub shows_attempts: bool,
    pub shows_grid: bool,
    pub actions: Vec<Action>,
}

impl View<'_> {
    pub fn send(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn allows(&self, action: &Action) -> bool {
        match action {
            Action::Editor(command) => self.editor.allows(command.clone()),
            Action::ToggleList => self.tab.document.entries().len() > 1,
            _ => true,
        }
    }
}

/// When a binding's keys work. It is also the heading that Help lists them under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Files,
    Anywhere,
    Editing,
    Replay,
    Playing,
    Grid,
}

impl Scope {
    /// `mode` is `Editing`, `Playing` or `Grid`.
    pub fn applies(self, mode: Self) -> bool {
        match self {
            Self::Files | Self::Anywhere => true,
            Self::Replay => mode == Self::Editing,
            Self::Editing | Self::Playing | Self::Grid => mode == self,
        }
    }
}

pub struct Binding {
    pub action: Action,
    pub name: &'static str,
    pub scope: Scope,
    pub keys: Vec<KeyboardShortcut>,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

fn bind(
    action: impl Into<Action>,
    name: &'static str,
    scope: Scope,
    keys: &[KeyboardShortcut],
) -> Binding {
    Binding { action: action.into(), name, scope, keys: keys.to_vec() }
}

/// On macOS, Cmd+H hides a window through the system's menu, which Boxwright switches off.
const HIDE_KEYS: &[KeyboardShortcut] =
    if cfg!(target_os = "macos") { &[ctrl(Key::H)] } else { &[] };

#[rustfmt::skip]
pub static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    use {Key as K, Scope::*};
    let mut all = vec![
        bind(OpenCommand::New, "New…", Files, &[ctrl(K::N)]),
        bind(OpenCommand::Choose, "Open…", Files, &[ctrl(K::O)]),
        bind(FileCommand::AddFromFiles, "Add levels from files…", Files, &[ctrl_shift(K::O)]),
        bind(OpenCommand::ChooseAttempts, "Add attempts…", Files, &[]),
        bind(DialogCommand::DeleteKeptWork, "Delete kept work…", Files, &[]),
        bind(OpenCommand::ChooseLibraryFolder, "Add a folder…", Files, &[]),
        bind(LibraryCommand::ReadAgain, "Read the folders again", Files, &[]),
        bind(FileCommand::Save, "Save", Files, &[ctrl(K::S)]),
        bind(FileCommand::SaveAs, "Save as…", Files, &[ctrl_shift(K::S)]),
        bind(FileCommand::ChooseExport, "Export…", Files, &[ctrl(K::E)]),
        bind(FileCommand::Revert, "Revert to the file", Files, &[]),
        bind(TabsCommand::Next, "Next tab", Files, &[KeyboardShortcut::new(Modifiers::CTRL, K::Tab)]),
        bind(TabsCommand::Previous, "Previous tab", Files, &[KeyboardShortcut::new(Modifiers::CTRL.plus(Modifiers::SHIFT), K::Tab)]),
        bind(TabsCommand::Close, "Close", Files, &[ctrl(K::W)]),
        bind(Action::Minimise, "Hide the window", Files, HIDE_KEYS),
        bind(TabsCommand::Quit, "Quit", Files, &[ctrl(K::Q)]),

        bind(ModeCommand::TogglePlay, "Switch between editing and playing", Anywhere, &[plain(K::P)]),
        bind(ModeCommand::ToggleBackwards, "Play backwards", Anywhere, &[plain(K::V)]),
        bind(Input::Undo, "Undo", Anywhere, &[ctrl(K::Z)]),
        bind(Input::Redo, "Redo", Anywhere, &[ctrl(K::Y), ctrl_shift(K::Z)]),
        bind(ClipboardCommand::Cut, "Cut", Anywhere, &[ctrl(K::X)]),
        bind(ClipboardCommand::Copy, "Copy", Anywhere, &[ctrl(K::C)]),
        bind(ClipboardCommand::AskForPaste, "Paste", Anywhere, &[ctrl(K::V)]),
        bind(ClipboardCommand::CopyAsGrid, "Copy in the exercise's notation", Anywhere, &[]),
        bind(ClipboardCommand::CopyMoves, "Copy the moves", Anywhere, &[]),
        bind(LevelsCommand::Previous, "Previous level", Anywhere, &[plain(K::PageUp)]),
        bind(LevelsCommand::Next, "Next level", Anywhere, &[plain(K::PageDown)]),
        bind(Action::FindLevel, "Find a level", Anywhere, &[ctrl(K::F)]),
        bind(LevelsCommand::PickAll, "Select all levels", Anywhere, &[ctrl_shift(K::A)]),
        bind(Action::ToggleGrid, "All levels", Anywhere, &[plain(K::F6)]),
        bind(LevelsCommand::Add, "Add a level", Anywhere, &[ctrl_shift(K::N)]),
        bind(LevelsCommand::Duplicate, "Duplicate level", Anywhere, &[ctrl(K::D)]),
        bind(LevelsCommand::Delete, "Delete level", Anywhere, &[]),
        bind(DialogCommand::ShowVersions, "Versions…", Anywhere, &[plain(K::F7)]),
        bind(RemixCommand::Start, "Remix…", Anywhere, &[]),
        bind(LevelsCommand::ToggleUnpublished, "Unpublished", Anywhere, &[ctrl_shift(K::U)]),
        bind(LevelsCommand::MoveUp, "Move level up", Anywhere, &[ctrl(K::PageUp)]),
        bind(LevelsCommand::MoveDown, "Move level down", Anywhere, &[ctrl(K::PageDown)]),
        bind(AnalysisCommand::SolveAll(AfterSolving::SortByLength), "Sort levels by length", Anywhere, &[]),
        bind(AnalysisCommand::SolveAll(AfterSolving::SortByDifficulty), "Sort levels by difficulty", Anywhere, &[]),
        bind(AnalysisCommand::ToggleMeasure, "Count pushes", Anywhere, &[ctrl(K::U)]),
        bind(AnalysisCommand::SolveAll(AfterSolving::Report), "Solve all levels", Anywhere, &[]),
        bind(AnalysisCommand::StopSolvingAll, "Stop solving all levels", Anywhere, &[]),
        bind(AnalysisCommand::SolveAll(AfterSolving::KeepSolutions), "Keep the solver's solutions", Anywhere, &[]),
        bind(AnalysisCommand::StopReworking, "Stop, and keep the best so far", Anywhere, &[]),
        bind(ModeCommand::EditFromHere, "Edit from here", Anywhere, &[plain(K::E)]),
        bind(ImproveCommand::Start(Order::Variations), "Improve this level", Anywhere, &[ctrl(K::I)]),
        bind(ImproveCommand::Start(Order::NewLevels), "Make new levels", Anywhere, &[ctrl(K::G)]),
        bind(ImproveCommand::Stop, "Stop improving", Anywhere, &[]),
        bind(Action::ZoomIn, "Zoom in", Anywhere, &[ctrl(K::Plus), ctrl(K::Equals)]),
        bind(Action::ZoomOut, "Zoom out", Anywhere, &[ctrl(K::Minus)]),
        bind(Action::ZoomToFit, "Fit the window", Anywhere, &[ctrl(K::Num0)]),
        bind(Action::ToggleList, "List beside the board", Anywhere, &[plain(K::F8)]),
        bind(Action::ToggleSidePanel, "Side panel", Anywhere, &[plain(K::F9)]),
        bind(Input::Escape, "Stop, deselect or go back", Anywhere, &[plain(K::Escape)]),
        bind(Action::FocusMenu, "Go to the menus", Anywhere, &[plain(K::F10)]),
        bind(Action::Show(WindowDialog::Settings), "Settings…", Anywhere, &[]),
        bind(Action::Show(WindowDialog::Skin), "Skin…", Anywhere, &[]),
        bind(Action::Show(WindowDialog::Manual), "Manual", Anywhere, &[]),
        bind(Action::Show(WindowDialog::Rules), "The rules", Anywhere, &[]),
        bind(Action::Show(WindowDialog::Keys), "Keys and mouse", Anywhere, &[plain(K::F1)]),

        bind(EditCommand::UseTool(Tool::Wall), "Wall", Editing, &[plain(K::Num1)]),
        bind(EditCommand::UseTool(Tool::Floor), "Floor", Editing, &[plain(K::Num2)]),
        bind(EditCommand::UseTool(Tool::Player), "Player", Editing, &[plain(K::Num3)]),
        bind(EditCommand::UseTool(Tool::Box), "Box", Editing, &[plain(K::Num4)]),
        bind(EditCommand::UseTool(Tool::Target), "Target", Editing, &[plain(K::Num5)]),
        bind(EditCommand::ToggleSingleBox, "Single box", Editing, &[plain(K::Num6)]),
        bind(EditCommand::ToggleRuleTools, "Colours, ice, doors and more", Editing, &[]),
        bind(EditCommand::CycleTool(Tool::Colour(1)), "Colour", Editing, &[plain(K::K)]),
        bind(EditCommand::UseBrush(Brush::Pen), "Pen", Editing, &[plain(K::B)]),
        bind(EditCommand::UseBrush(Brush::Rectangle), "Rectangle", Editing, &[plain(K::R)]),
        bind(EditCommand::UseBrush(Brush::Fill), "Fill", Editing, &[plain(K::F)]),
        bind(EditCommand::UseBrush(Brush::Select), "Select", Editing, &[plain(K::S)]),
        bind(EditCommand::UseMirroring(Mirroring::None), "Stop drawing with symmetry", Editing, &[]),
        bind(EditCommand::SelectAll, "Select all", Editing, &[ctrl(K::A)]),
        bind(Input::ClickAtCursor, "Click at the cursor", Editing, &[plain(K::Enter)]),
        bind(Input::Delete, "Erase, or delete the selected levels", Editing, &[plain(K::Delete), plain(K::Backspace)]),
        bind(EditCommand::Turn(Symmetry::CLOCKWISE), "Rotate right", Editing, &[ctrl(K::R)]),
        bind(EditCommand::Turn(Symmetry::ANTICLOCKWISE), "Rotate left", Editing, &[ctrl_shift(K::R)]),
        bind(EditCommand::Turn(Symmetry::MIRROR_LEFT_RIGHT), "Mirror left to right", Editing, &[ctrl(K::M)]),
        bind(EditCommand::Turn(Symmetry::MIRROR_TOP_BOTTOM), "Mirror top to bottom", Editing, &[ctrl_shift(K::M)]),
        bind(Input::InsertLine(Axis::Row), "Insert a row above", Editing, &[plain(K::I)]),
        bind(Input::InsertLine(Axis::Column), "Insert a column to the left", Editing, &[shift(K::I)]),
        bind(Input::DeleteLine(Axis::Row), "Delete the row", Editing, &[plain(K::X)]),
        bind(Input::DeleteLine(Axis::Column), "Delete the column", Editing, &[shift(K::X)]),
        bind(EditCommand::Trim, "Trim to content", Editing, &[ctrl(K::T)]),
        bind(EditCommand::TidyWalls, "Tidy walls", Editing, &[ctrl_shift(K::T)]),

        bind(Action::ToggleGrid, "Open the level", Grid, &[plain(K::Enter)]),
        bind(LevelsCommand::PickAll, "Select all levels", Grid, &[ctrl(K::A)]),
        bind(LevelsCommand::Delete, "Delete the selected levels", Grid, &[plain(K::Delete), plain(K::Backspace)]),

        bind(ReplayCommand::PlayOrPause, "Play or pause the solution", Replay, &[plain(K::Space)]),
        bind(ReplayCommand::Step(-1), "Step back", Replay, &[plain(K::Comma)]),
        bind(ReplayCommand::Step(1), "Step forwards", Replay, &[plain(K::Period)]),
        bind(ReplayCommand::Seek(0), "Go to the start", Replay, &[plain(K::Home)]),
        bind(ReplayCommand::Seek(usize::MAX), "Go to the end", Replay, &[plain(K::End)]),
        bind(ModeCommand::WatchSearch, "Watch the search", Replay, &[plain(K::L)]),
        bind(ModeCommand::PlayOn, "Play from here", Replay, &[plain(K::O)]),

        bind(GameCommand::Walk(Direction::Up), "Move up", Playing, &[plain(K::ArrowUp), plain(K::W)]),
        bind(GameCommand::Walk(Direction::Left), "Move left", Playing, &[plain(K::ArrowLeft), plain(K::A)]),
        bind(GameCommand::Walk(Direction::Down), "Move down", Playing, &[plain(K::ArrowDown), plain(K::S)]),
        bind(GameCommand::Walk(Direction::Right), "Move right", Playing, &[plain(K::ArrowRight), plain(K::D)]),
        bind(Input::Undo, "Undo", Playing, &[plain(K::Z), plain(K::Backspace), plain(K::Delete)]),
        bind(Input::Redo, "Redo", Playing, &[plain(K::Y), plain(K::Insert)]),
        bind(GameCommand::Restart, "Restart", Playing, &[plain(K::R), plain(K::Home)]),
        bind(GameCommand::Back(Stride::Move), "A move back", Playing, &[plain(K::Comma)]),
        bind(GameCommand::Forward(Stride::Move), "A move forwards", Playing, &[plain(K::Period)]),
        bind(GameCommand::Back(Stride::Push), "A push back", Playing, &[plain(K::N)]),
        bind(GameCommand::Forward(Stride::Push), "A push forwards", Playing, &[plain(K::M)]),
        bind(GameCommand::Back(Stride::Box), "A box back", Playing, &[shift(K::N)]),
        bind(GameCommand::Forward(Stride::Box), "A box forwards", Playing, &[shift(K::M)]),
        bind(GameCommand::Seek(usize::MAX), "To the end of the line", Playing, &[plain(K::End)]),
        bind(PlayCommand::Ask(Help::Hint), "Hint", Playing, &[plain(K::H)]),
        bind(PlayCommand::Ask(Help::Finish), "Finish for me", Playing, &[plain(K::F)]),
        bind(PlayCommand::Keep, "Keep the game with the level", Playing, &[plain(K::K)]),
        bind(PlayCommand::ToggleOutlook, "Can I still win?", Playing, &[plain(K::C)]),
    ];
    let colour = Action::from(EditCommand::CycleTool(Tool::Colour(1)));
    let place = all.iter().position(|it| it.action == colour).unwrap_or_default();
    all.splice(place..place, FLOOR_KINDS.iter().map(|kind| {
        let keys = Vec::from_iter(K::from_name(kind.key).map(plain));
        bind(EditCommand::CycleTool(Tool::Special(kind.forms[0].0)), kind.name, Editing, &keys)
    }));
    all.extend(Overlay::ALL.iter().map(|&overlay| {
        let look = look_of(overlay);
        bind(AnalysisCommand::ToggleOverlay(overlay), look.name, Editing, &[plain(look.key)])
    }));
    all
});

impl Action {
    fn binding(&self) -> Option<&'static Binding> {
        BINDINGS.iter().find(|binding| binding.action == *self)
    }

    pub fn name(&self) -> &'static str {
        self.binding().map_or("", |binding| binding.name)
    }

    /// Its first key, as this system writes it; empty if it has none.
    pub fn key_text(&self, context: &egui::Context) -> String {
        self.binding()
            .and_then(|binding| binding.keys.first())
            .map(|key| context.format_shortcut(key))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::{BINDINGS, Scope};

    #[test]
    fn no_key_means_two_things_at_once() {
        for mode in [Scope::Editing, Scope::Playing, Scope::Grid] {
            let bindings = BINDINGS.iter().filter(|binding| binding.scope.applies(mode));
            let keys: Vec<_> = bindings.flat_map(|binding| &binding.keys).collect();
            for (index, key) in keys.iter().enumerate() {
                assert!(!keys[..index].contains(key), "{key:?} is used twice");
            }
        }
    }
}
