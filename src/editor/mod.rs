//! The app without a window. Commands go in through [`Editor::apply`]; everything else only reads.

mod allowed;
mod clipboard;
mod collection;
mod command;
mod desk;
mod dialog;
mod document;
mod examples;
mod files;
mod findings;
mod games;
mod job;
mod mode;
mod overlay;
mod records;
mod remarks;
mod scribe;
mod session;
mod shelf;
mod solutions;
mod tools;
mod workspace;

pub use command::{Choice, Command, Extract, Frame, Help, Included, Purpose};
pub use desk::{Facts, Request, Setup};
pub use dialog::{DataForm, Dialog, Recipe};
pub use document::{Entry, Field, Revision};
pub use examples::examples;
pub use files::{DiskNews, Mending, Orphan, Question, file_name};
pub use findings::{Analysis, Detail, Halt};
pub use job::{Job, Runner};
pub use mode::{Play, Timeline};
pub use overlay::{Overlay, WhatIf};
pub use session::Session;
pub use solutions::{Listed, Owner};
pub use tools::{Brush, Tool};
pub use workspace::{Editor, Prompt};
