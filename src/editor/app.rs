//! The editor as a whole: the desk, the open tab and its file. It routes each command.

use std::path::PathBuf;
use std::time::Duration;

use super::allowed::allows;
use super::clipboard::Pasted;
use super::command::{Choice, Command, Purpose};
use super::desk::{Desk, Facts, Request, Setup};
use super::dialog::{DataForm, Dialog};
use super::document::{Content, Tools};
use super::files::{DiskNews, Files, Mended, Question};
use super::runtime::Scheduler;
use super::tab::Tab;
use crate::storage::Source;

/// What is being asked. The window may edit its fields.
pub enum Prompt<'a> {
    Dialog(&'a mut Dialog),
    Question(&'a mut Question),
}

pub struct Editor {
    tab: Tab,
    files: Files,
    desk: Desk,
}

impl Editor {
    /// With a blank level. Work that a crash left in the data folder is offered.
    pub fn new(setup: &Setup, recent: Vec<PathBuf>) -> Self {
        let mut desk = Desk::new(setup);
        let mut tab = Tab::new(Content::blank(8, 8), &desk);
        tab.refresh(&mut desk);
        Self { tab, files: Files::new(setup, &desk.scheduler, recent), desk }
    }

    /// Whether a command makes sense just now.
    pub fn allows(&self, command: impl Into<Command>) -> bool {
        let command = &command.into();
        match command {
            Command::Revert => self.files.can_revert(self.tab.document()),
            _ => allows(&self.tab, command),
        }
    }

    pub fn apply(&mut self, command: impl Into<Command>) {
        use Command as C;
        let command = command.into();
        let gets_through = matches!(
            command,
            C::Answer(_) | C::Quit | C::Release | C::FileChosen(_) | C::NoFileDialog
        );
        if self.has_quit() || self.is_asking() && !gets_through || !self.allows(command.clone()) {
            return;
        }
        let (tab, desk) = (&mut self.tab, &mut self.desk);
        if !command.continues_stroke() {
            desk.outbox.say("");
            if tab.is_drawing() {
                tab.hold_still();
            }
        }
        match command {
            C::Answer(choice) if let Some(dialog) = desk.outbox.take_dialog() => {
                self.answer(dialog, choice)
            }
            C::ShowRules => desk.outbox.show(Dialog::Rules),
            C::ShowShortcuts => desk.outbox.show(Dialog::Shortcuts),
            C::EditData => {
                let (level, about) = (tab.document().level(), tab.document().about());
                let [level, collection] =
                    [&level.data, &about.data].map(|it| it.iter().cloned().collect());
                desk.outbox.show(Dialog::Data(DataForm { level, collection }));
            }
            C::AskForPaste => desk.outbox.request(Request::Paste),
            C::New
            | C::Open
            | C::OpenFile(_)
            | C::OpenFileAt { .. }
            | C::OpenExample { .. }
            | C::AddFromFiles
            | C::ExportSheet
            | C::Revert
            | C::Save
            | C::SaveAs
            | C::Export(_)
            | C::ExportPng
            | C::ExportGif
            | C::FileChosen(_)
            | C::NoFileDialog
            | C::Quit
            | C::Answer(_) => self.files.handle(command, tab, desk),
            _ => tab.handle(command, desk),
        }
        self.tab.refresh(&mut self.desk);
        self.files.safeguard(self.tab.document(), &self.desk);
    }

    fn answer(&mut self, dialog: Dialog, choice: Choice) {
        match (dialog, choice) {
            (_, Choice::Cancel)
            | (Dialog::Notice { .. } | Dialog::Rules | Dialog::Shortcuts, _) => {}
            (Dialog::Data(form), _) => match form.checked() {
                Ok(data) => self.tab.edit().set_data(data),
                Err(_) => self.desk.outbox.show(Dialog::Data(form)),
            },
            (Dialog::Mend(mending), _) => match mending.answer(choice) {
                Mended::Read { reading, .. } => {
                    self.tab.paste(Pasted::Levels(reading), &mut self.desk)
                }
                Mended::Not(mending) => self.desk.outbox.show(Dialog::Mend(mending)),
            },
        }
    }

    pub fn observe(&mut self, facts: Facts) {
        self.desk.facts = facts;
    }

    /// Takes in what the background threads have done. Call it before every frame.
    pub fn poll(&mut self) {
        if let Some(failure) = self.desk.scheduler.take_failure() {
            self.desk.outbox.refuse(failure);
        }
        if !self.has_quit() {
            self.tab.poll(&mut self.desk);
        }
        if self.files.poll(&mut self.tab, &mut self.desk) {
            self.tab.refresh(&mut self.desk);
        }
        self.files.safeguard(self.tab.document(), &self.desk);
    }

    /// Moves the replay or the game on by `seconds`.
    pub fn animate(&mut self, seconds: f64, replay_speed: f64) {
        self.tab.animate(seconds, replay_speed);
    }

    pub fn tab(&self) -> &Tab {
        &self.tab
    }

    pub fn scheduler(&self) -> &Scheduler {
        &self.desk.scheduler
    }

    pub fn tools(&self) -> Tools {
        self.desk.tools
    }

    pub fn facts(&self) -> &Facts {
        &self.desk.facts
    }

    /// Whether the message says that something could not be done.
    pub fn has_refused(&self) -> bool {
        self.desk.outbox.message.is_refusal
    }

    pub fn message(&self) -> &str {
        &self.desk.outbox.message.text
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        self.desk.outbox.take_requests()
    }

    pub fn is_asking(&self) -> bool {
        self.desk.outbox.dialog().is_some() || self.files.question().is_some()
    }

    pub fn prompt(&mut self) -> Option<Prompt<'_>> {
        let dialog = self.desk.outbox.dialog_mut().map(Prompt::Dialog);
        dialog.or(self.files.question_mut().map(Prompt::Question))
    }

    /// The file's name, or the collection's title if it has no file.
    pub fn name(&self) -> String {
        self.files.home().name(self.tab.document())
    }

    /// Where a file dialog should start, with a name to suggest.
    pub fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        self.files.home().suggested_path(purpose, self.tab.document())
    }

    /// The latest first.
    pub fn recent(&self) -> &[PathBuf] {
        self.files.home().recent()
    }

    /// The file that the document came from, or was last saved to.
    pub fn source(&self) -> Option<&Source> {
        self.files.home().source()
    }

    /// What has happened to the file since it was read or written.
    pub fn disk_news(&self) -> Option<DiskNews> {
        self.files.home().news()
    }

    /// What is being read or written, and for how long it has been.
    pub fn file_activity(&self) -> Option<(String, Duration)> {
        self.files.activity()
    }

    /// Whether the window may close.
    pub fn has_quit(&self) -> bool {
        self.files.is_closed()
    }

    /// Whether a background thread still has something to report.
    pub fn is_busy(&self) -> bool {
        self.desk.scheduler.is_busy() || self.files.is_busy()
    }
}

impl Drop for Editor {
    /// Hands the writer whatever is not yet with it.
    fn drop(&mut self) {
        self.desk.games.follow(self.tab.document(), &self.desk.writer);
    }
}
