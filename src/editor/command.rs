//! Everything that can be asked of the editor. Menus, buttons, keys and tests all come through here.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::analysis::{AnalysisCommand, ImproveCommand, Owner, SolutionCommand};
use super::document::{Brush, LevelsCommand, Tool};
use crate::format::Format;
use crate::level::{Direction, Position, PushAt, Symmetry};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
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

    Undo,
    Redo,
    Cut,
    Copy,
    CopyAsGrid,
    CopyMoves,
    AskForPaste,
    Paste(String),
    SelectAll,
    /// Ends whatever is going on: a task, a selection, a replay, play.
    Escape,

    UseTool(Tool),
    UseBrush(Brush),
    ToggleSingleBox,
    Press {
        at: Position,
        erases: bool,
    },
    DragTo(Position),
    Release,
    MoveCursor {
        direction: Direction,
        draws: bool,
    },
    ClickAtCursor,
    Erase,
    Resize(Frame),
    Turn(Symmetry),
    Trim,
    TidyWalls,
    EditData,

    /// Replays one of the listed solutions, or else the best.
    Watch(Option<Owner>),
    CopySolution(Owner),
    /// Shows breadth-first search layer by layer, on the replay's controls.
    WatchSearch,
    /// Replays a solution that does without this push of the chosen one.
    Bypass(PushAt),
    PlayOrPause,
    StepReplay(isize),
    SeekReplay(usize),

    TogglePlay,
    /// Plays backwards from the solved board, or forwards again.
    ToggleReverse,
    /// Takes over from where the replay stands.
    PlayOn,
    EditFromHere,
    /// Stores the game with the level: as a solution if it is won, else as a snapshot.
    KeepGame,
    Walk(Direction),
    /// In play backwards, a step that leaves the box behind.
    WalkAway(Direction),
    Restart,
    Ask(Help),
    ToggleOutlook,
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

owners!(Levels: LevelsCommand, Analysis: AnalysisCommand, Solution: SolutionCommand, Improve: ImproveCommand, );

impl Command {
    /// Whether it goes on with a drag, which any other command ends.
    pub fn continues_stroke(&self) -> bool {
        matches!(self, Self::DragTo(_) | Self::MoveCursor { .. } | Self::Release)
    }
}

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

/// A new size, and how far the content moves within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub rows: usize,
    pub columns: usize,
    pub down: isize,
    pub right: isize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Hint,
    Finish,
}
