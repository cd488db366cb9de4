//! What outlives any one file, and is lent to whichever part handles a command.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::command::Purpose;
use super::dialog::Dialog;
use super::document::Tools;
use super::runtime::{DelayedWriter, Message, Runner, Scheduler};
use super::tab::Facts;
use crate::picture::Theme;
use crate::solver::Budget;

/// How an editor starts.
#[derive(Clone)]
pub struct Setup {
    /// For the verdict.
    pub budget: Budget,
    /// Where unsaved work, games and findings are kept.
    pub data_folder: Option<PathBuf>,
    pub runner: Runner,
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    ChooseFile(Purpose),
    Copy(String),
    Paste,
}

/// What the editor has to tell the window and the user.
#[derive(Default)]
pub struct Outbox {
    pub message: Message,
    requests: Vec<Request>,
    dialogs: VecDeque<Dialog>,
}

impl Outbox {
    pub fn say(&mut self, message: impl Into<String>) {
        self.message.say(message)
    }
    pub fn refuse(&mut self, message: impl Into<String>) {
        self.message.refuse(message)
    }
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// It is shown after those that are already waiting.
    pub fn show(&mut self, dialog: Dialog) {
        self.dialogs.push_back(dialog);
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialogs.front()
    }

    pub fn dialog_mut(&mut self) -> Option<&mut Dialog> {
        self.dialogs.front_mut()
    }

    pub fn take_dialog(&mut self) -> Option<Dialog> {
        self.dialogs.pop_front()
    }
}

/// Each part guards its own state, so the desk only holds them together.
pub struct Desk {
    pub tools: Tools,
    pub data_folder: Option<PathBuf>,
    pub outbox: Outbox,
    pub facts: Facts,
    pub scheduler: Scheduler,
    pub writer: DelayedWriter,
}

impl Desk {
    pub fn new(setup: &Setup) -> Self {
        let scheduler = Scheduler::new(setup.runner.clone(), setup.budget);
        let writer = DelayedWriter::start(&scheduler);
        Self {
            tools: Tools::default(),

            data_folder: setup.data_folder.clone(),

            outbox: Outbox::default(),
            facts: Facts {
                pointer: None,
                visible_levels: Vec::new(),
                is_over_gallery: false,
                theme: Theme::Light,
            },
            scheduler,
            writer,
        }
    }
}
