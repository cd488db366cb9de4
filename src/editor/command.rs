//! Everything that can be asked of the editor. Menus, buttons, keys and tests all come through here.

use super::analysis::{AnalysisCommand, ImproveCommand, LibraryCommand, SolutionCommand};
use super::clipboard::ClipboardCommand;
use super::document::{Document, LevelsCommand};
use super::files::{FileCommand, OpenCommand, SkinCommand};
use super::game::ReplayCommand;
use super::modes::{EditCommand, GameCommand, Mode, ModeCommand, PlayCommand};
use super::outbox::{DialogCommand, Reply};
use super::remix::RemixCommand;
use super::tabs::TabsCommand;
use crate::level::{Axis, Position};

/// Declares [`Command`], and lets an owner's command be given wherever one is wanted.
macro_rules! commands {
    ($($variant:ident($owner:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Command {
            $($variant($owner),)*
        }

        $(impl From<$owner> for Command {
            fn from(command: $owner) -> Self {
                Self::$variant(command)
            }
        })*
    };
}

commands! {
    Input(Input),
    Edit(EditCommand),
    Game(GameCommand),
    Play(PlayCommand),
    Replay(ReplayCommand),
    Mode(ModeCommand),
    Levels(LevelsCommand),
    Remix(RemixCommand),
    Analysis(AnalysisCommand),
    Solution(SolutionCommand),
    Improve(ImproveCommand),
    Library(LibraryCommand),
    Clipboard(ClipboardCommand),
    File(FileCommand),
    Open(OpenCommand),
    Skin(SkinCommand),
    Tabs(TabsCommand),
    Dialog(DialogCommand),
    Reply(Reply),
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
    /// Deletes the selected levels if there are several, and else erases on the board.
    Delete,
    /// At the selection, or else at the cursor or the pointer.
    InsertLine(Axis),
    DeleteLine(Axis),
}

impl Input {
    /// `None` if it means nothing in this mode.
    pub fn meaning(
        self,
        mode: &Mode,
        document: &Document,
        pointer: Option<Position>,
    ) -> Option<Command> {
        let (is_playing, is_editing) = (mode.is_playing(), mode.edit().is_some());
        let place = mode.selection().map(|it| it.first).or(mode.cursor()).or(pointer);
        Some(match self {
            Self::InsertLine(axis) => EditCommand::InsertLine(axis, axis.of(place?)).into(),
            Self::DeleteLine(axis) => EditCommand::DeleteLine(axis, axis.of(place?)).into(),
            Self::Delete if mode.selection().is_none() && document.selected_count() > 1 => {
                LevelsCommand::Delete.into()
            }
            Self::Delete => EditCommand::Erase.into(),
            Self::Undo if is_playing => GameCommand::Undo.into(),
            Self::Undo => EditCommand::Undo.into(),
            Self::Redo if is_playing => GameCommand::Redo.into(),
            Self::Redo => EditCommand::Redo.into(),
            Self::Escape if is_editing => EditCommand::Deselect.into(),
            Self::Escape if mode.held().is_some() => GameCommand::LetGo.into(),
            Self::Press { at, erases } if is_editing => EditCommand::Press { at, erases }.into(),
            Self::Press { at, erases: false } if is_playing => GameCommand::Click(at).into(),
            Self::Press { .. } if is_playing => GameCommand::LetGo.into(),
            Self::DragTo(at) if is_editing => EditCommand::DragTo(at).into(),
            Self::Release if is_editing => EditCommand::Release.into(),
            Self::DragTo(at) if is_playing => GameCommand::DragTo(at).into(),
            Self::Release if is_playing => GameCommand::Drop.into(),
            Self::ClickAtCursor if is_editing => EditCommand::ClickAtCursor.into(),
            Self::ClickAtCursor if is_playing => return None,
            Self::DragTo(_) | Self::Release => return None,
            Self::Escape | Self::Press { .. } | Self::ClickAtCursor => ModeCommand::Leave.into(),
        })
    }
}
