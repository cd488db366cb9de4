//! One table that gives every action its name and its keys, for menus, buttons and help alike.

use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};

use crate::editor::{Brush, Command, Editor, Help, Overlay, Tool};
use crate::format::Format;
use crate::level::{Direction, Symmetry};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Editor(Command),
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    SetTheme(ThemePreference),
    SetSpeed(u16),
    FocusMenu,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Editor(command)
    }
}

/// What a part of the window is given: the editor to read, and a way to ask for changes.
pub struct View<'a> {
    pub editor: &'a Editor,
    pub actions: Vec<Action>,
}

impl View<'_> {
    pub fn send(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn allows(&self, action: &Action) -> bool {
        match action {
            Action::Editor(command) => self.editor.allows(command),
            _ => true,
        }
    }
}

/// When an entry's keys work. It is also the heading that Help lists them under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Files,
    Anywhere,
    Editing,
    Replay,
    Playing,
}

impl Scope {
    pub fn applies(self, is_playing: bool) -> bool {
        match self {
            Self::Files | Self::Anywhere => true,
            Self::Editing | Self::Replay => !is_playing,
            Self::Playing => is_playing,
        }
    }
}

pub struct Entry {
    pub action: Action,
    pub name: &'static str,
    pub scope: Scope,
    pub keys: &'static [KeyboardShortcut],
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn entry(
    command: Command,
    name: &'static str,
    scope: Scope,
    keys: &'static [KeyboardShortcut],
) -> Entry {
    Entry { action: Action::Editor(command), name, scope, keys }
}

#[rustfmt::skip]
pub static ENTRIES: &[Entry] = {
    use {Command as C, Key as K, Scope::*};
    &[
        entry(C::New, "New…", Files, &[ctrl(K::N)]),
        entry(C::Open, "Open…", Files, &[ctrl(K::O)]),
        entry(C::Save, "Save", Files, &[ctrl(K::S)]),
        entry(C::SaveAs, "Save as…", Files, &[ctrl_shift(K::S)]),
        entry(C::Export(Format::Xsb), "Collection as XSB or SOK…", Files, &[]),
        entry(C::Export(Format::Slc), "Collection as SLC…", Files, &[]),
        entry(C::Export(Format::Grid), "Collection in grid notation…", Files, &[]),
        entry(C::ExportPng, "Level as PNG…", Files, &[]),
        entry(C::ExportGif, "Solution as animated GIF…", Files, &[]),
        entry(C::Quit, "Quit", Files, &[ctrl(K::Q)]),

        entry(C::TogglePlay, "Switch between editing and playing", Anywhere, &[plain(K::P)]),
        entry(C::Undo, "Undo", Anywhere, &[ctrl(K::Z)]),
        entry(C::Redo, "Redo", Anywhere, &[ctrl(K::Y), ctrl_shift(K::Z)]),
        entry(C::Cut, "Cut", Anywhere, &[ctrl(K::X)]),
        entry(C::Copy, "Copy", Anywhere, &[ctrl(K::C)]),
        entry(C::AskForPaste, "Paste", Anywhere, &[ctrl(K::V)]),
        entry(C::CopyAsGrid, "Copy in grid notation", Anywhere, &[]),
        entry(C::CopyMoves, "Copy the moves", Anywhere, &[]),
        entry(C::PreviousLevel, "Previous level", Anywhere, &[plain(K::PageUp)]),
        entry(C::NextLevel, "Next level", Anywhere, &[plain(K::PageDown)]),
        entry(C::AddLevel, "Add a level", Anywhere, &[ctrl_shift(K::N)]),
        entry(C::DuplicateLevel, "Duplicate level", Anywhere, &[ctrl(K::D)]),
        entry(C::DeleteLevel, "Delete level", Anywhere, &[]),
        entry(C::MoveLevelUp, "Move level up", Anywhere, &[ctrl(K::PageUp)]),
        entry(C::MoveLevelDown, "Move level down", Anywhere, &[ctrl(K::PageDown)]),
        entry(C::SortByMoves, "Sort levels by moves", Anywhere, &[]),
        entry(C::MakeHarder, "Make harder", Anywhere, &[ctrl(K::H)]),
        entry(C::Generate, "Generate a level…", Anywhere, &[ctrl(K::G)]),
        Entry { action: Action::ZoomIn, name: "Zoom in", scope: Anywhere, keys: &[ctrl(K::Plus), ctrl(K::Equals)] },
        Entry { action: Action::ZoomOut, name: "Zoom out", scope: Anywhere, keys: &[ctrl(K::Minus)] },
        Entry { action: Action::ZoomToFit, name: "Fit the window", scope: Anywhere, keys: &[ctrl(K::Num0)] },
        entry(C::Escape, "Stop, deselect or go back", Anywhere, &[plain(K::Escape)]),
        Entry { action: Action::FocusMenu, name: "Go to the menus", scope: Anywhere, keys: &[plain(K::F10)] },
        entry(C::ShowShortcuts, "Keys and mouse", Anywhere, &[plain(K::F1)]),

        entry(C::UseTool(Tool::Wall), "Wall", Editing, &[plain(K::Num1)]),
        entry(C::UseTool(Tool::Floor), "Floor", Editing, &[plain(K::Num2)]),
        entry(C::UseTool(Tool::Player), "Player", Editing, &[plain(K::Num3)]),
        entry(C::UseTool(Tool::Box), "Box", Editing, &[plain(K::Num4)]),
        entry(C::UseTool(Tool::Target), "Target", Editing, &[plain(K::Num5)]),
        entry(C::ToggleSingleBox, "Single box", Editing, &[plain(K::Num6)]),
        entry(C::UseBrush(Brush::Pen), "Pen", Editing, &[plain(K::B)]),
        entry(C::UseBrush(Brush::Rectangle), "Rectangle", Editing, &[plain(K::R)]),
        entry(C::UseBrush(Brush::Fill), "Fill", Editing, &[plain(K::F)]),
        entry(C::UseBrush(Brush::Select), "Select", Editing, &[plain(K::S)]),
        entry(C::SelectAll, "Select all", Editing, &[ctrl(K::A)]),
        entry(C::ClickAtCursor, "Click at the cursor", Editing, &[plain(K::Enter)]),
        entry(C::Erase, "Erase", Editing, &[plain(K::Delete), plain(K::Backspace)]),
        entry(C::Turn(Symmetry::CLOCKWISE), "Rotate right", Editing, &[ctrl(K::R)]),
        entry(C::Turn(Symmetry::ANTICLOCKWISE), "Rotate left", Editing, &[ctrl_shift(K::R)]),
        entry(C::Turn(Symmetry::MIRROR_LEFT_RIGHT), "Mirror left to right", Editing, &[ctrl(K::M)]),
        entry(C::Turn(Symmetry::MIRROR_TOP_BOTTOM), "Mirror top to bottom", Editing, &[ctrl_shift(K::M)]),
        entry(C::Trim, "Trim to content", Editing, &[ctrl(K::T)]),
        entry(C::ToggleOverlay(Overlay::Route), "Route", Editing, &[plain(K::T)]),
        entry(C::ToggleOverlay(Overlay::DeadSquares), "Dead squares", Editing, &[plain(K::D)]),
        entry(C::ToggleOverlay(Overlay::WhatIf), "What if", Editing, &[plain(K::W)]),

        entry(C::PlayOrPause, "Play or pause the solution", Replay, &[plain(K::Space)]),
        entry(C::StepReplay(-1), "Step back", Replay, &[plain(K::Comma)]),
        entry(C::StepReplay(1), "Step forwards", Replay, &[plain(K::Period)]),
        entry(C::SeekReplay(0), "Go to the start", Replay, &[plain(K::Home)]),
        entry(C::SeekReplay(usize::MAX), "Go to the end", Replay, &[plain(K::End)]),

        entry(C::Walk(Direction::Up), "Move up", Playing, &[plain(K::ArrowUp), plain(K::W)]),
        entry(C::Walk(Direction::Left), "Move left", Playing, &[plain(K::ArrowLeft), plain(K::A)]),
        entry(C::Walk(Direction::Down), "Move down", Playing, &[plain(K::ArrowDown), plain(K::S)]),
        entry(C::Walk(Direction::Right), "Move right", Playing, &[plain(K::ArrowRight), plain(K::D)]),
        entry(C::Undo, "Undo", Playing, &[plain(K::Z), plain(K::Backspace), plain(K::Delete)]),
        entry(C::Redo, "Redo", Playing, &[plain(K::Y), plain(K::Insert)]),
        entry(C::Restart, "Restart", Playing, &[plain(K::R), plain(K::Home)]),
        entry(C::Ask(Help::Hint), "Hint", Playing, &[plain(K::H)]),
        entry(C::Ask(Help::Finish), "Finish for me", Playing, &[plain(K::F)]),
        entry(C::ToggleOutlook, "Can I still win?", Playing, &[plain(K::C)]),
    ]
};

impl Action {
    fn entry(&self) -> Option<&'static Entry> {
        ENTRIES.iter().find(|entry| entry.action == *self)
    }

    pub fn name(&self) -> &'static str {
        self.entry().map_or("", |entry| entry.name)
    }

    /// Its first key, as this system writes it; empty if it has none.
    pub fn key_text(&self, context: &egui::Context) -> String {
        self.entry()
            .and_then(|entry| entry.keys.first())
            .map(|key| context.format_shortcut(key))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::ENTRIES;

    #[test]
    fn no_key_means_two_things_at_once() {
        for is_playing in [false, true] {
            let entries = ENTRIES.iter().filter(|entry| entry.scope.applies(is_playing));
            let keys: Vec<_> = entries.flat_map(|entry| entry.keys).collect();
            for (index, key) in keys.iter().enumerate() {
                assert!(!keys[..index].contains(key), "{key:?} is used twice");
            }
        }
    }
}
