//! The app without a window. Commands go in through [`Editor::apply`]; everything else only reads.

mod allowed;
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
pub use command::{Choice, Command, Extract, Frame, Help, Included, Purpose};
pub use desk::{Facts, Request, Setup};
pub use dialog::{DataForm, Dialog};
pub use document::{Brush, Entry, Field, LevelsCommand, Revision, Tool, TrialEdit};
pub use files::{DiskNews, Mending, Question, examples};
pub use game::{Playhead, Timeline};
pub use modes::Play;
pub use runtime::{Job, Runner, Scheduler};
pub use stores::Orphan;
pub use tab::Tab;
