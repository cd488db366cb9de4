//! The editor as a whole. It routes each command to its owner, and each answer to whoever asked.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::analysis::{Analysis, ImproveCommand, LibraryCommand, Lookalikes};
use super::arrivals;
use super::clipboard::{Clipboard, paste_levels};
use super::command::{Command, Input};
use super::document::{Content, Tools};
use super::files::{
    FileCommand, FileToOpen, Intent, Opened, Opener, Purpose, Question, SkinCommand, SkinFile,
    Subject, Target,
};
use super::modes::Mode;
use super::outbox::{Choice, Dialog, Outbox, Reply, Request};
use super::runtime::{DelayedWriter, Runner, Scheduler};
use super::stores::{SentGames, Versions};
use super::tab::{Facts, Services, Tab};
use super::tabs::{Closing, Tabs, TabsCommand};
use crate::solver::Budget;
use crate::solver::threads::locked;
use crate::storage::{Consent, Source};

const MAX_RECENT: usize = 10;

/// How an editor starts.
#[derive(Clone)]
pub struct Setup {
    /// The time, memory and threads for searching the level on show.
    pub budget: Budget,
    /// Where unsaved work, games and findings are kept.
    pub data_folder: Option<PathBuf>,
    pub runner: Runner,
}

pub struct Editor {
    tabs: Tabs,
    opener: Opener,
    tools: Tools,
    clipboard: Clipboard,
    outbox: Outbox,
    pub lookalikes: Lookalikes,
    pub skin: SkinFile,
    pub facts: Facts,
    /// The files that have been on show, the latest first.
    pub recent: Vec<PathBuf>,
    /// The name that the user signs levels with, or empty while that is not known.
    pub user: String,
}

impl Editor {
    /// With a blank level. Work that a crash left in the data folder is offered.
    pub fn new(Setup { budget, data_folder, runner }: &Setup, recent: Vec<PathBuf>) -> Self {
        let scheduler = Scheduler::new(runner.clone(), *budget);
        let (opener, writer) =
            (Opener::new(data_folder.clone(), &scheduler), DelayedWriter::start(&scheduler));
        let sent_games = SentGames::new(data_folder.as_deref(), &scheduler);
        let (versions, data_folder) =
            (Versions::new(data_folder.as_deref(), &scheduler), data_folder.clone());
        let tabs = Tabs::new(Services { data_folder, scheduler, writer, sent_games, versions });
        let (tools, clipboard, outbox, lookalikes, skin, facts, user) = Default::default();
        let mut editor =
            Self { tabs, opener, tools, clipboard, outbox, lookalikes, skin, facts, recent, user };
        editor.refresh();
        editor
    }

    /// Whether a command makes sense just now. The others are greyed out, and ignored.
    pub fn allows(&self, command: impl Into<Command>) -> bool {
        let (tab, is_choosing) = (self.tab(), self.outbox.choosing.is_some());
        match command.into() {
            Command::Input(input) => input
                .meaning(tab.mode(), &tab.document, self.facts.pointer)
                .is_some_and(|it| self.allows(it)),
            Command::Edit(command) => command.is_allowed(&tab.document, tab.mode().is_playing()),
            Command::Game(command) => tab.mode().game().is_some_and(|it| command.is_allowed(it)),
            Command::Play(command) => {
                tab.mode().play().is_some_and(|it| it.allows(command, tab.solutions()))
            }
            Command::Replay(_) => {
                !tab.mode().is_playing()
                    && (tab.mode().search().is_some() || !tab.route().is_empty())
            }
            Command::Mode(command) => tab.active.allows(command),
            Command::Levels(command) => command.is_allowed(&tab.document, tab.mode().is_playing()),
            Command::Analysis(command) => tab.analysis.allows(&command, &tab.document),
            Command::Clipboard(command) => command.is_allowed(tab),
            Command::File(command) => !is_choosing && tab.file.allows(&command, &tab.document),
            Command::Skin(SkinCommand::UseBuiltIn) => self.skin.path().is_some(),
            Command::Open(_) | Command::Skin(_) => !is_choosing,
            Command::Tabs(command) => {
                command == TabsCommand::Quit || !is_choosing && self.tabs.allows(command)
            }
            _ => true,
        }
    }

    pub fn apply(&mut self, command: impl Into<Command>) {
        let command = command.into();
        let passes_dialog = matches!(
            command,
            Command::Reply(_) | Command::Tabs(TabsCommand::Quit) | Command::Input(Input::Release)
        );
        if !self.has_quit() && (passes_dialog || !self.is_asking()) && self.allows(command.clone())
        {
            self.route(command);
            self.refresh();
        }
    }

    fn route(&mut self, command: Command) {
        let (tab, message) = (self.tabs.shown_mut(), &mut self.outbox.message);
        if !matches!(command, Command::Input(_))
            && !matches!(command, Command::Edit(it) if it.continues_stroke())
        {
            message.say("");
            tab.end_drag();
        }
        match command {
            Command::Input(input) => input
                .meaning(tab.mode(), &tab.document, self.facts.pointer)
                .into_iter()
                .for_each(|it| self.route(it)),
            Command::Edit(command) => {
                tab.active.edit(command, &mut tab.document, &mut self.tools, message)
            }
            Command::Game(command) => tab.active.play(command, &mut tab.document, message),
            Command::Play(command) => {
                if let Mode::Play(play) = &mut tab.active.mode {
                    play.handle(command, &mut tab.document, message);
                }
            }
            Command::Replay(command) => {
                tab.active.steer(command, &mut tab.document, &tab.analysis.solutions)
            }
            Command::Mode(command) => {
                tab.active.handle(command, &mut tab.document, &mut tab.analysis, message)
            }
            Command::Levels(command) if command.only_selects() => {
                command.apply(&mut tab.document, tab.active.mode.is_playing(), &self.user, message)
            }
            Command::Levels(command) => command.apply(tab.edit(), false, &self.user, message),
            Command::Remix(command) => {
                let form = tab.remixer.handle(command, &tab.document, &mut self.user);
                self.outbox.dialogs.extend(form.map(Dialog::Remix));
            }
            Command::Analysis(command) => tab.analysis.handle(command, &tab.document, message),
            Command::Solution(command) => {
                tab.edit();
                command.apply(&tab.analysis, &mut tab.document, message);
            }
            Command::Improve(command) => {
                if matches!(command, ImproveCommand::Try(_) | ImproveCommand::Add(_)) {
                    tab.edit();
                }
                let Analysis { improver, findings, solutions, .. } = &mut tab.analysis;
                let scope =
                    (tab.active.mode.selection(), solutions.shown_solution().map(Arc::as_ref));
                improver.handle(command, &mut tab.document, scope, findings, &self.user, message);
            }
            Command::Library(command) => self.lookalikes.handle(command),
            Command::Clipboard(command) => {
                let Self { clipboard, tools, facts, outbox, user, .. } = self;
                clipboard.handle(command, tab, tools, (facts.pointer, user), outbox)
            }
            Command::File(command) => {
                self.outbox.ask(tab.file.handle(command, &mut tab.document, &tab.analysis))
            }
            Command::Open(command) => self.outbox.ask(self.opener.handle(command)),
            Command::Skin(command) => {
                self.outbox.ask(self.skin.handle(command, &tab.analysis.scheduler))
            }
            Command::Tabs(command) => {
                self.tabs.handle(command, &self.user, message);
                // Quitting ends any other question, unless that holds what the user has typed.
                self.outbox.dialogs.retain(Dialog::holds_typed_text);
                self.outbox.choosing = None;
            }
            Command::Dialog(command) => {
                tab.edit();
                self.outbox.show(command, &self.tabs, &self.lookalikes)
            }
            Command::Reply(reply) => self.on_reply(reply),
        }
    }

    fn show(&mut self, content: Content, source: Option<Source>, is_unsaved: bool) -> &mut Tab {
        let index = self.tabs.open(content, source, is_unsaved, &mut self.outbox.message);
        self.tabs.show(index);
        self.tabs.shown_mut()
    }

    fn on_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Answer(choice)
                if let Some(Dialog::Versions(form)) = self.outbox.dialogs.front_mut() =>
            {
                let (tab, message) = (self.tabs.shown_mut(), &mut self.outbox.message);
                let stays_open = match choice {
                    Choice::Yes => form.confirm(&mut tab.document, &tab.analysis.versions, message),
                    Choice::Cancel => form.go_back(),
                    Choice::Otherwise => {
                        form.add_as_level(&mut tab.document, message);
                        false
                    }
                };
                self.outbox.dialogs.pop_front_if(|_| !stays_open);
            }
            Reply::Answer(Choice::Cancel) => {
                self.outbox.dialogs.pop_front();
                self.tabs.closing = None;
            }
            Reply::Answer(choice) => match self.outbox.dialogs.pop_front() {
                Some(Dialog::File(question)) => self.answer(question, choice == Choice::Yes),
                Some(Dialog::Data(form)) => {
                    if !form.confirm(self.tabs.shown_mut().edit()) {
                        self.outbox.dialogs.push_front(Dialog::Data(form));
                    }
                }
                Some(Dialog::Remix(form)) if form.author.trim().is_empty() => {
                    self.outbox.dialogs.push_front(Dialog::Remix(form))
                }
                Some(Dialog::Remix(form)) => {
                    let tab = self.tabs.shown_mut();
                    tab.edit();
                    tab.remixer.make(&form, &mut tab.document, &mut self.outbox.message);
                    form.author.trim().clone_into(&mut self.user);
                }
                Some(Dialog::KeptWork(form)) => {
                    form.confirm(&mut self.tabs, &mut self.outbox.message)
                }
                Some(Dialog::Lookalikes(..) | Dialog::Versions(_)) | None => {}
            },
            Reply::FileChosen(paths) => {
                let Some(purpose) = self.outbox.choosing.take() else { return };
                self.use_files(purpose, paths, true);
            }
            Reply::NoFileDialog => {
                let Some(purpose) = self.outbox.choosing.take() else { return };
                let path = self.suggested_path(purpose).display().to_string();
                self.outbox.ask(Question::TypePath { purpose, path });
            }
        }
    }

    /// For a question that was not cancelled: with its first button, or else its second.
    fn answer(&mut self, question: Question, is_yes: bool) {
        let tab = self.tabs.shown_mut();
        match question {
            Question::ChooseFile(_) | Question::Notice { .. } => {}
            Question::TypePath { purpose, path } => {
                self.use_files(purpose, vec![path.trim().into()], false)
            }
            Question::Unsaved { .. } if is_yes => self.route(FileCommand::Save.into()),
            Question::Unsaved { .. } => self.tabs.waive(),
            Question::Replace { risks, purpose, path } if is_yes => {
                let skin = self.skin.skin().cloned();
                let target = Target { purpose, path, consent: Consent::To(risks), skin };
                tab.file.write(target, &mut tab.document, &tab.analysis);
            }
            Question::Replace { purpose, .. } => self.outbox.ask(Question::ChooseFile(purpose)),
            Question::Export(form) => match form.goes_to {
                Some(Subject::Level(index)) => tab.edit().show(index),
                Some(Subject::Collection) => {
                    tab.edit();
                    self.outbox.requests.push(Request::ShowCollection)
                }
                None => self
                    .outbox
                    .ask(Question::ChooseFile(Purpose::Export(form.export, form.options))),
            },
            Question::NewSize { rows, columns } => {
                _ = self.show(Content::blank(rows, columns), None, false)
            }
            Question::Mend(mending) => match mending.finish(is_yes) {
                Ok(Opened { reading, source: None, .. }) => paste_levels(
                    reading,
                    tab,
                    &mut self.tools,
                    &self.user,
                    &mut self.outbox.message,
                ),
                Ok(Opened { reading, source, is_edited }) => {
                    _ = self.show(reading.into(), source, is_edited)
                }
                Err(mending) => self.outbox.ask(Question::Mend(mending)),
            },
            Question::Recover(orphan) if is_yes => {
                let Some((content, source, claim)) = orphan.adopt(&mut self.outbox.message) else {
                    return;
                };
                *locked(&self.show(content, source, true).recovery.claim) = claim;
            }
            Question::Recover(orphan) => orphan.discard(),
        }
    }

    /// Acts on the chosen paths. `has_asked` is true if the system's dialog has confirmed replacing one.
    fn use_files(&mut self, purpose: Purpose, paths: Vec<PathBuf>, has_asked: bool) {
        let tab = self.tabs.shown_mut();
        match (purpose, paths.first()) {
            (_, None) => self.tabs.closing = None,
            (Purpose::Open, _) => self.opener.add(FileToOpen::all(paths, None)),
            (Purpose::Attempts, _) => self.opener.add(FileToOpen::all_as(paths, Intent::Attempts)),
            (Purpose::Library, _) => {
                self.lookalikes.handle(LibraryCommand::AddFolders(paths));
                self.outbox.message.say("Added. The side panel says if a level is like one there.");
            }
            (Purpose::Add, _) => {
                tab.edit();
                tab.file.add_from(paths, self.user.clone());
            }
            (Purpose::Skin, Some(path)) => self.route(SkinCommand::Use(path.clone()).into()),
            (Purpose::NewSkin(theme), Some(path)) => {
                let whole = purpose.complete(path);
                let has_asked = has_asked && whole == *path;
                self.skin.save_built_in(theme, whole, has_asked, &tab.analysis.scheduler);
            }
            (Purpose::Save(_) | Purpose::Export(..), Some(path)) => {
                let skin = self.skin.skin().cloned();
                let target = Target { skin, ..tab.file.target(purpose, path, has_asked) };
                tab.file.write(target, &mut tab.document, &tab.analysis);
            }
        }
    }

    /// Takes in what the background threads have done. Call it before every frame.
    pub fn poll(&mut self) {
        if !self.has_quit() {
            self.poll_files();
            self.refresh();
        }
    }

    /// A result may bring another tab to the front, so none is taken while the user is being asked.
    fn poll_files(&mut self) {
        for index in 0..self.tabs.all.len() {
            let is_shown = index == self.tabs.shown_index();
            if !self.outbox.is_waiting_for_user()
                && let Some(question) =
                    self.tabs.all[index].poll_file(is_shown, &mut self.outbox.message)
            {
                self.tabs.show(index);
                self.outbox.ask(question);
            }
        }
        if self.outbox.is_waiting_for_user() || self.tab().mode().is_drawing() {
            return;
        }
        let question = self.skin.poll(&self.tabs.services.scheduler, &mut self.outbox.message);
        if question.is_some() {
            return self.outbox.ask(question);
        }
        match self.opener.poll(&self.tabs.services.scheduler) {
            Some((file, result)) => {
                let is_gone = result.is_err() && matches!(file.path.try_exists(), Ok(false));
                self.recent.retain(|recent| !is_gone || *recent != file.path);
                arrivals::receive(&file, result, &mut self.tabs, &mut self.outbox);
            }
            None => {
                self.outbox.ask(self.opener.next_orphan().map(|it| Question::Recover(Box::new(it))))
            }
        }
    }

    fn refresh(&mut self) {
        if !self.outbox.is_waiting_for_user() {
            self.outbox.ask(self.tabs.go_on_closing());
        }
        if !self.has_quit() {
            self.tabs.shown_mut().refresh(&mut self.tools, &self.facts, &mut self.outbox.message);
        }
        self.tabs.services.versions.write_soon(&self.tabs.services.writer);
        if self.has_quit() {
            return;
        }
        self.tabs.all.iter_mut().for_each(Tab::safeguard);
        let (tab, files) = (
            self.tabs.shown(),
            self.tabs.all.iter().map(|tab| tab.file.source().map_or(0, |it| it.fingerprint)),
        );
        match self.outbox.dialogs.front_mut() {
            Some(Dialog::File(Question::Export(form))) => {
                form.refresh(&tab.document, &tab.analysis, self.skin.skin())
            }
            Some(Dialog::Versions(form)) => form.refresh(&tab.document, &tab.analysis),
            _ => {}
        }
        let file = tab.file.source().map(|it| it.path.as_path());
        // A lookalike may be unpublished, and Play shows nothing private.
        let document = Some(&tab.document).filter(|_| !tab.mode().is_playing());
        self.lookalikes.refresh(document, file, files.collect(), &tab.analysis.scheduler);
        if let Some(failure) = self.scheduler().take_failure() {
            self.outbox.message.refuse(failure);
        }
        if let Some(Source { path, .. }) =
            self.tabs.shown().file.source().filter(|it| self.recent.first() != Some(&it.path))
        {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.clone());
            self.recent.truncate(MAX_RECENT);
        }
    }

    /// Moves the replay or the game on by `seconds`.
    pub fn animate(&mut self, seconds: f64, replay_speed: f64) {
        self.tabs.shown_mut().active.animate(seconds, replay_speed);
    }

    pub fn tabs(&self) -> &Tabs {
        &self.tabs
    }

    /// The one on show.
    pub fn tab(&self) -> &Tab {
        self.tabs.shown()
    }

    pub fn tools(&self) -> Tools {
        self.tools
    }

    pub fn scheduler(&self) -> &Scheduler {
        &self.tabs.services.scheduler
    }

    pub fn message(&self) -> &str {
        &self.outbox.message.text
    }

    /// Whether the message says that something could not be done.
    pub fn has_refused(&self) -> bool {
        self.outbox.message.is_refusal
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.outbox.requests)
    }

    pub fn is_asking(&self) -> bool {
        !self.outbox.dialogs.is_empty()
    }

    pub fn dialog(&mut self) -> Option<&mut Dialog> {
        self.outbox.dialogs.front_mut()
    }

    /// Where a file dialog should start, with a name to suggest.
    pub fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        purpose.suggested_path(&self.tab().name(), self.tab().file.source(), self.recent.first())
    }

    /// What is being read or written, and for how long it has been.
    pub fn file_activity(&self) -> Option<(String, Duration)> {
        let (words, age) =
            self.tabs.all.iter().find_map(|tab| tab.file.activity()).or(self.opener.activity())?;
        let ending = if self.tabs.closing.is_some() { ", and then closing…" } else { "…" };
        Some((words.replace('…', ending), age))
    }

    pub fn is_opening(&self) -> bool {
        self.opener.is_opening()
    }

    /// Whether the window may close.
    pub fn has_quit(&self) -> bool {
        self.tabs.closing == Some(Closing::Done)
    }

    /// Whether there will be more to show without the user's doing anything.
    pub fn is_busy(&self) -> bool {
        let is_opening =
            (self.opener.is_busy() || self.skin.is_busy()) && !self.outbox.is_waiting_for_user();
        !self.has_quit() && (is_opening || self.scheduler().is_busy())
    }
}
