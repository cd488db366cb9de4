//! The app without a window. Commands go in through [`Editor::apply`]; everything else only reads.

mod analysis;
mod app;
mod arrivals;
mod clipboard;
mod command;
mod data_form;
mod document;
mod files;
mod game;
mod kept_work;
mod modes;
mod outbox;
mod remix;
mod runtime;
mod stores;
mod tab;
mod tabs;
mod travelling_levels;
mod versions_form;

pub use analysis::{
    AfterSolving, AnalysisCommand, BoardSearch, Detail, Halt, ImproveCommand, ImproveOptions,
    Judgement, LibraryCommand, Listed, Lookalike, Order, Overlay, Owner, Played, PlayedVersion,
    Rework, SolutionCommand, WhatIf,
};
pub use app::{Editor, Setup};
pub use clipboard::ClipboardCommand;
pub use command::{Command, Input};
pub use data_form::DataForm;
pub use document::{
    Brush, Document, Entry, Field, LevelsCommand, Mirroring, Numbering, Occasion, Revision, Tool,
    TrialEdit,
};
pub use files::{
    Concern, DiskNews, Export, ExportForm, ExportOptions, FileCommand, FileToOpen, Included,
    Intent, Mending, OpenCommand, Preview, Purpose, Question, Remark, Review, SkinCommand, Subject,
    examples,
};
pub use game::{Playhead, Playthrough, ReplayCommand, Stride, Timeline};
pub use kept_work::{KeptWork, KeptWorkForm};
pub use modes::{EditCommand, Frame, GameCommand, Help, ModeCommand, Play, PlayCommand};
pub use outbox::{Choice, Dialog, DialogCommand, Reply, Request};
pub use remix::{RemixCommand, RemixForm};
pub use runtime::{Job, Priority, Runner, Scheduler, Status};
pub use stores::{Orphan, Version};
pub use tab::{Facts, Tab};
pub use tabs::TabsCommand;
pub use versions_form::{Figures, VersionsForm, VersionsStep};
