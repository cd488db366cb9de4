//! What the editor has to tell the window and the user.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::analysis::{Lookalike, Lookalikes};
use super::data_form::DataForm;
use super::files::{Purpose, Question, Subject};
use super::kept_work::KeptWorkForm;
use super::remix::RemixForm;
use super::runtime::Message;
use super::tabs::Tabs;
use super::versions_form::VersionsForm;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogCommand {
    EditData(Subject),
    ShowLookalikes,
    ShowVersions,
    DeleteKeptWork,
}

/// What the user has said to a dialog.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Answer(Choice),
    /// What came of [`Request::ChooseFile`]: nothing if it was cancelled.
    FileChosen(Vec<PathBuf>),
    NoFileDialog,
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

/// The window may edit a dialog's fields while it is showing.
pub enum Dialog {
    File(Question),
    Data(DataForm),
    Remix(RemixForm),
    KeptWork(KeptWorkForm),
    Versions(Box<VersionsForm>),
    /// With the index of the one that is being compared.
    Lookalikes(Vec<Lookalike>, usize),
}

impl Dialog {
    pub fn holds_typed_text(&self) -> bool {
        matches!(self, Self::Data(_))
            || matches!(self, Self::File(Question::Mend(it)) if it.is_edited)
    }
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    ChooseFile(Purpose),
    Copy(String),
    Paste,
    /// Brings the collection's own texts into view.
    ShowCollection,
}

#[derive(Default)]
pub struct Outbox {
    pub message: Message,
    pub requests: Vec<Request>,
    /// The first is showing. All are about the tab on show.
    pub dialogs: VecDeque<Dialog>,
    /// What the system's file dialog is open for.
    pub choosing: Option<Purpose>,
}

impl Outbox {
    pub fn show(&mut self, command: DialogCommand, tabs: &Tabs, lookalikes: &Lookalikes) {
        self.dialogs.push_back(match command {
            DialogCommand::ShowLookalikes => Dialog::Lookalikes(lookalikes.found().to_vec(), 0),
            DialogCommand::ShowVersions => Dialog::Versions(Box::default()),
            DialogCommand::EditData(owner) => {
                Dialog::Data(DataForm::of(owner, &tabs.shown().document))
            }
            DialogCommand::DeleteKeptWork => Dialog::KeptWork(KeptWorkForm::of(tabs)),
        });
    }

    pub fn ask(&mut self, question: impl Into<Option<Question>>) {
        match question.into() {
            Some(Question::ChooseFile(purpose)) => {
                self.requests.push(Request::ChooseFile(purpose));
                self.choosing = Some(purpose);
            }
            question => self.dialogs.extend(question.map(Dialog::File)),
        }
    }

    /// Whether a dialog is open. The tab on show must not change meanwhile, since the answer applies to it.
    pub fn is_waiting_for_user(&self) -> bool {
        !self.dialogs.is_empty() || self.choosing.is_some()
    }
}
