//! The editor as a whole: the desk, the open tab and its file. It routes each command.

use std::path::PathBuf;
use std::time::Duration;

use super::analysis::{Analysis, ImproveCommand};
use super::clipboard::{Clipboard, paste_levels};
use super::command::{Choice, Command, Purpose};
use super::desk::{Desk, Request, Setup};
use super::dialog::{DataForm, Dialog};
use super::document::{Content, Tools};
use super::files::{DiskNews, Files, Mended, Question};
use super::modes::EditCommand;
use super::runtime::Scheduler;
use super::tab::{Facts, Tab};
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
    clipboard: Clipboard,
}

impl Editor {
    /// With a blank level. Work that a crash left in the data folder is offered.
    pub fn new(setup: &Setup, recent: Vec<PathBuf>) -> Self {
        let mut desk = Desk::new(setup);
        let mut tab = Tab::new(
            Content::blank(8, 8),
            desk.data_folder.as_deref(),
            &desk.scheduler,
            &desk.writer,
        );
        tab.refresh(&mut desk.tools, &desk.facts, &mut desk.outbox.message);
        Self {
            tab,
            files: Files::new(setup, &desk.scheduler, recent),
            desk,
            clipboard: Clipboard::default(),
        }
    }

    /// Whether a command makes sense just now.
    pub fn allows(&self, command: impl Into<Command>) -> bool {
        let tab = &self.tab;
        match command.into() {
            Command::Input(input) => input.meaning(tab.mode()).is_some_and(|it| self.allows(it)),
            Command::Edit(command) => command.is_allowed(&tab.document, tab.mode().is_playing()),
            Command::Play(command) => tab.active.allows_play(command, tab.solutions()),
            Command::Replay(_) => {
                !tab.mode().is_playing()
                    && (tab.mode().search().is_some() || !tab.route().is_empty())
            }
            Command::Mode(command) => tab.active.allows(command),
            Command::Levels(command) => command.is_allowed(&tab.document),
            Command::Analysis(command) => tab.analysis.allows(&command, &tab.document),
            Command::Clipboard(command) => command.is_allowed(tab),
            Command::Revert => self.files.can_revert(&tab.document),
            Command::ExportGif => tab.solutions().shown().is_some_and(|it| it.trace.is_solved()),
            _ => true,
        }
    }

    pub fn apply(&mut self, command: impl Into<Command>) {
        use Command as C;
        let command = command.into();
        if let C::Input(input) = command {
            return input.meaning(self.tab.mode()).into_iter().for_each(|it| self.apply(it));
        }
        let gets_through = matches!(
            command,
            C::Answer(_)
                | C::Quit
                | C::Edit(EditCommand::Release)
                | C::FileChosen(_)
                | C::NoFileDialog
        );
        if self.has_quit() || self.is_asking() && !gets_through || !self.allows(command.clone()) {
            return;
        }
        let (tab, desk) = (&mut self.tab, &mut self.desk);
        if !matches!(command, C::Edit(edit) if edit.continues_stroke()) {
            desk.outbox.say("");
            tab.end_drag();
        }
        let message = &mut desk.outbox.message;
        match command {
            C::Input(_) => {}
            C::Edit(command) => {
                tab.active.edit(command, &mut tab.document, &mut desk.tools, message)
            }
            C::Play(command) => tab.active.play(command, &mut tab.document, message),
            C::Replay(command) => {
                tab.active.steer(command, &mut tab.document, &tab.analysis.solutions)
            }
            C::Mode(command) => {
                tab.active.handle(command, &mut tab.document, &mut tab.analysis, message)
            }
            C::Levels(command) if command.only_selects() => {
                command.apply(&mut tab.document, message)
            }
            C::Levels(command) => command.apply(tab.edit(), message),
            C::Analysis(command) => tab.analysis.handle(command, &tab.document, message),
            C::Solution(command) => {
                tab.edit();
                command.apply(&tab.analysis.solutions, &mut tab.document, message);
            }
            C::Improve(command) => {
                if matches!(command, ImproveCommand::Try(_)) {
                    tab.edit();
                }
                let (selection, Analysis { improver, findings, .. }) =
                    (tab.mode().selection(), &mut tab.analysis);
                improver.handle(command, &mut tab.document, selection, findings, message);
            }
            C::Clipboard(command) => self.clipboard.handle(
                command,
                tab,
                &mut desk.tools,
                desk.facts.pointer,
                &mut desk.outbox,
            ),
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
        }
        self.tab.refresh(&mut self.desk.tools, &self.desk.facts, &mut self.desk.outbox.message);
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
                Mended::Read { reading, .. } => paste_levels(
                    *reading,
                    &mut self.tab,
                    &mut self.desk.tools,
                    &mut self.desk.outbox.message,
                ),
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
            self.tab.refresh(&mut self.desk.tools, &self.desk.facts, &mut self.desk.outbox.message);
        }
        if self.files.poll(&mut self.tab, &mut self.desk) {
            self.tab.refresh(&mut self.desk.tools, &self.desk.facts, &mut self.desk.outbox.message);
        }
        self.files.safeguard(self.tab.document(), &self.desk);
    }

    /// Moves the replay or the game on by `seconds`.
    pub fn animate(&mut self, seconds: f64, replay_speed: f64) {
        self.tab.active.animate(seconds, replay_speed);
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
        self.tab.store_games(self.files.home().source().map(|it| it.path.as_path()));
    }
}
