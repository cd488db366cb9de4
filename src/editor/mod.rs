//! The app without a window. Commands go in through [`Editor::apply`]; everything else only reads.

mod analysis;
mod app;
mod clipboard;
mod command;
mod desk;
mod dialog;
mod document;
mod files;
mod game;
mod modes;
mod runtime;
mod stores;
mod tab;

pub use analysis::{
    AfterSolving, AnalysisCommand, BoardSearch, Detail, Halt, ImproveCommand, ImproveOptions,
    Listed, Order, Overlay, Owner, Shortening, SolutionCommand, WhatIf,
};
pub use app::{Editor, Prompt};
pub use clipboard::ClipboardCommand;
pub use command::{Choice, Command, Extract, Included, Input, Purpose};
pub use desk::{Request, Setup};
pub use dialog::{DataForm, Dialog};
pub use document::{Brush, Entry, Field, LevelsCommand, Revision, Tool, TrialEdit};
pub use files::{DiskNews, Mending, Question, examples};
pub use game::{Logged, Playhead, ReplayCommand, Timeline};
pub use modes::{EditCommand, Frame, Help, ModeCommand, Play, PlayCommand};
pub use runtime::{Job, Runner, Scheduler};
pub use stores::Orphan;
pub use tab::{Facts, Tab};
