//! Everything that can be asked of the editor. Menus, buttons, keys and tests all come through here.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::analysis::{AnalysisCommand, ImproveCommand, SolutionCommand};
use super::clipboard::ClipboardCommand;
use super::document::LevelsCommand;
use super::game::ReplayCommand;
use super::modes::{EditCommand, Mode, ModeCommand, PlayCommand};
use crate::format::Format;
use crate::level::Position;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Input(Input),
    Mode(ModeCommand),
    Edit(EditCommand),
    Play(PlayCommand),
    Replay(ReplayCommand),
    Clipboard(ClipboardCommand),
    Levels(LevelsCommand),
    Analysis(AnalysisCommand),
    Solution(SolutionCommand),
    Improve(ImproveCommand),
    New,
    Open,
    OpenFile(PathBuf),
    /// Opens it at the level with this index, and in this encoding in the place of a guess.
    OpenFileAt {
        path: PathBuf,
        level: usize,
        encoding: Option<&'static Encoding>,
    },
    OpenExample {
        collection: usize,
        level: usize,
    },
    AddFromFiles,
    Revert,
    Save,
    SaveAs,
    Export(Format),
    ExportSheet,
    ExportPng,
    ExportGif,
    /// What came of [`super::Request::ChooseFile`]: nothing if it was cancelled.
    FileChosen(Vec<PathBuf>),
    NoFileDialog,
    Quit,

    Answer(Choice),
    ShowRules,
    ShowShortcuts,

    EditData,
}

/// Lets an owner's command be given wherever a [`Command`] is wanted.
macro_rules! owners {
    ($($variant:ident: $owner:ty),* $(,)?) => {
        $(impl From<$owner> for Command {
            fn from(command: $owner) -> Self {
                Self::$variant(command)
            }
        })*
    };
}

owners!(Input: Input, Mode: ModeCommand, Edit: EditCommand, Play: PlayCommand, Replay: ReplayCommand, Clipboard: ClipboardCommand, Levels: LevelsCommand, Analysis: AnalysisCommand, Solution: SolutionCommand, Improve: ImproveCommand, );

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Add,
    /// In this format, unless the name that is typed has the extension of another.
    Save(Format),
    Export(Format, Extract),
    Sheet(Extract),
    Png,
    Gif,
}

/// What of the collection is exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extract {
    pub only_selected: bool,
    pub solutions: Included,
    pub is_dark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Included {
    #[default]
    None,
    Stored,
    /// With the solver's, where they are better.
    All,
}

/// An answer to a dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// What the dialog proposes.
    Yes,
    /// Its second way forward, if it has one.
    Otherwise,
    Cancel,
}

/// What the user does that has no fixed owner. The mode says what it means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Undo,
    Redo,
    /// Ends whatever is going on: a selection, a replay, play.
    Escape,
    Press {
        at: Position,
        erases: bool,
    },
    DragTo(Position),
    Release,
    ClickAtCursor,
}

impl Input {
    /// `None` if it means nothing in this mode.
    pub fn meaning(self, mode: &Mode) -> Option<Command> {
        let (is_playing, is_editing) = (mode.is_playing(), mode.edit().is_some());
        Some(match self {
            Self::Undo if is_playing => PlayCommand::Undo.into(),
            Self::Undo => EditCommand::Undo.into(),
            Self::Redo if is_playing => PlayCommand::Redo.into(),
            Self::Redo => EditCommand::Redo.into(),
            Self::Escape if is_editing => EditCommand::Deselect.into(),
            Self::Escape if mode.held().is_some() => PlayCommand::LetGo.into(),
            Self::Press { at, erases } if is_editing => EditCommand::Press { at, erases }.into(),
            Self::Press { at, erases: false } if is_playing => PlayCommand::Click(at).into(),
            Self::Press { .. } if is_playing => PlayCommand::LetGo.into(),
            Self::DragTo(at) if is_editing => EditCommand::DragTo(at).into(),
            Self::Release if is_editing => EditCommand::Release.into(),
            Self::ClickAtCursor if is_editing => EditCommand::ClickAtCursor.into(),
            Self::ClickAtCursor if is_playing => return None,
            Self::DragTo(_) | Self::Release => return None,
            Self::Escape | Self::Press { .. } | Self::ClickAtCursor => ModeCommand::Leave.into(),
        })
    }
}
