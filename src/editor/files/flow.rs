//! The way through opening, saving and closing, as one state at a time.
//!
//! The user can go on editing while a file is read or written. So whether there is unsaved work is
//! decided anew, in [`Files::depart`], at the moment when the document would really be dropped.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::Encoding;

use super::examples::examples;
use super::home::Home;
use super::mending::{Mended, Mending};
use super::transfer::{self, Arrival, Delivery, Opened, PendingWrite};
use crate::editor::command::{Choice, Command, Extract, Purpose};
use crate::editor::desk::{Desk, Request, Setup};
use crate::editor::dialog::Dialog;
use crate::editor::document::{Content, Document, Revision, arrange, as_guests};
use crate::editor::runtime::{Job, Scheduler, Status};
use crate::editor::stores::{Orphan, Recovery};
use crate::editor::tab::Tab;
use crate::format::{Format, Reading};
use crate::level::counted;
use crate::storage::disk::file_name;
use crate::storage::{Consent, Risks, Source, Stored};

/// The window may edit a question's fields while it is showing.
pub enum Question {
    /// Save before the work is dropped?
    Unsaved,
    Replace {
        risks: Risks,
        purpose: Purpose,
        path: PathBuf,
    },
    /// What is to be exported? With no format, it is a sheet.
    Export {
        format: Option<Format>,
        extract: Extract,
        selected: usize,
    },
    NewSize {
        rows: usize,
        columns: usize,
    },
    Mend(Box<Mending>),
    /// In the place of a file dialog, where the system has none.
    TypePath {
        purpose: Purpose,
        path: String,
    },
    Recover(Box<Orphan>),
}

/// What is to be done once the work is safe.
enum Next {
    Command(Command),
    Show(Box<Arrival>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Errand {
    Open {
        level: usize,
    },
    Add,
    Revert,
    /// Because the file has changed while the document had not.
    Reload,
}

enum Flow {
    Idle,
    Asking {
        question: Question,
        then: Option<Next>,
    },
    Choosing {
        purpose: Purpose,
        then: Option<Next>,
    },
    Reading {
        path: PathBuf,
        errand: Errand,
        job: Job<Result<Opened, String>>,
        revision: Revision,
    },
    Writing {
        path: PathBuf,
        purpose: Purpose,
        job: Job<Result<Delivery, String>>,
        revision: Revision,
        then: Option<Next>,
    },
    Closed,
}

pub struct Files {
    flow: Flow,
    /// The revision that the user has agreed to drop, until the flow comes to rest.
    waived: Option<Revision>,
    /// What was asked for while a file was being written.
    waiting: VecDeque<Command>,
    wants_reload: bool,
    home: Home,
    recovery: Recovery,
}

impl Files {
    pub fn new(setup: &Setup, scheduler: &Scheduler, recent: Vec<PathBuf>) -> Self {
        let folder = setup.data_folder.as_ref().map(|folder| folder.join("recovery"));
        Self {
            flow: Flow::Idle,
            waived: None,
            waiting: VecDeque::new(),
            wants_reload: false,
            home: Home::new(recent),
            recovery: Recovery::new(folder, scheduler),
        }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn question(&self) -> Option<&Question> {
        if let Flow::Asking { question, .. } = &self.flow { Some(question) } else { None }
    }

    pub fn question_mut(&mut self) -> Option<&mut Question> {
        if let Flow::Asking { question, .. } = &mut self.flow { Some(question) } else { None }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.flow, Flow::Closed)
    }

    pub fn is_busy(&self) -> bool {
        let is_due = !self.waiting.is_empty() || self.recovery.is_busy();
        self.activity().is_some() || is_due && matches!(self.flow, Flow::Idle)
    }

    pub fn activity(&self) -> Option<(String, Duration)> {
        match &self.flow {
            Flow::Reading { path, job, .. } => {
                Some((format!("Opening {}…", file_name(path)), job.age()))
            }
            Flow::Writing { path, purpose, job, then, .. } => {
                let verb = if matches!(purpose, Purpose::Save(_)) { "Saving" } else { "Exporting" };
                let closes = matches!(then, Some(Next::Command(Command::Quit)))
                    || self.waiting.contains(&Command::Quit);
                let sequel = if closes { ", and then closing" } else { "" };
                Some((format!("{verb} {}{sequel}…", file_name(path)), job.age()))
            }
            _ => None,
        }
    }

    pub fn can_revert(&self, document: &Document) -> bool {
        self.home.source().is_some() && (document.is_dirty() || self.home.news().is_some())
    }

    /// Has the recovery file follow the document.
    pub fn safeguard(&mut self, document: &Document, desk: &Desk) {
        let unsaved = Some(document).filter(|document| document.is_dirty() && !self.is_closed());
        self.home.follow(document.revision());
        self.recovery.follow(unsaved, self.home.source_to_save().as_ref(), &desk.writer);
    }

    pub fn handle(&mut self, command: Command, tab: &mut Tab, desk: &mut Desk) {
        use Command as C;
        match (std::mem::replace(&mut self.flow, Flow::Idle), command) {
            (Flow::Asking { question, then }, C::Answer(choice)) => {
                self.answer(question, choice, then, tab, desk)
            }
            (Flow::Choosing { purpose, then }, C::FileChosen(paths)) => {
                let consent =
                    paths.first().map_or(Consent::None, |it| self.home.consent_for(purpose, it));
                self.chosen(purpose, paths, consent, then, tab, desk);
            }
            (Flow::Choosing { purpose, then }, C::NoFileDialog) => {
                let path = self.home.suggested_path(purpose, tab.document()).display().to_string();
                self.flow = Flow::Asking { question: Question::TypePath { purpose, path }, then };
            }
            (flow, C::Answer(_) | C::FileChosen(_) | C::NoFileDialog) => self.flow = flow,
            (flow @ Flow::Writing { .. }, command) => {
                self.waiting.retain(|waiting| *waiting != command);
                self.waiting.push_back(command);
                self.flow = flow;
            }
            (Flow::Idle | Flow::Reading { .. }, command)
            | (Flow::Asking { .. } | Flow::Choosing { .. }, command @ C::Quit) => {
                self.waived = None;
                self.go_on(Next::Command(command), tab, desk);
            }
            (flow, _) => self.flow = flow,
        }
    }

    fn go_on(&mut self, next: Next, tab: &mut Tab, desk: &mut Desk) {
        use Command as C;
        match next {
            Next::Command(C::Open) => self.choose(Purpose::Open, None, desk),
            Next::Command(C::Save) => self.save(None, tab, desk),
            Next::Command(C::SaveAs) => self.save_as(None, desk),
            Next::Command(C::AddFromFiles) => self.choose(Purpose::Add, None, desk),
            Next::Command(command @ (C::Export(_) | C::ExportSheet)) => {
                let format = if let C::Export(format) = command { Some(format) } else { None };
                let selected = tab.document().selected_count();
                let extract = Extract { only_selected: selected > 1, ..Extract::default() };
                self.ask(Question::Export { format, extract, selected }, None);
            }
            Next::Command(C::ExportPng) => self.choose(Purpose::Png, None, desk),
            Next::Command(C::ExportGif) => self.choose(Purpose::Gif, None, desk),
            Next::Command(C::Revert) => self.read_again(Errand::Revert, tab, desk),
            next => self.depart(next, tab, desk),
        }
    }

    /// Does what drops the document, or first asks about its unsaved work.
    fn depart(&mut self, next: Next, tab: &mut Tab, desk: &mut Desk) {
        tab.end_drag();
        let document = tab.document();
        if document.is_dirty() && self.waived != Some(document.revision()) {
            return self.ask(Question::Unsaved, Some(next));
        }
        match next {
            Next::Show(arrival) => self.show(*arrival, tab, desk),
            Next::Command(Command::New) => {
                self.ask(Question::NewSize { rows: 8, columns: 8 }, None)
            }
            Next::Command(Command::OpenFile(path)) => {
                self.read(path, None, Errand::Open { level: 0 }, tab, desk)
            }
            Next::Command(Command::OpenFileAt { path, level, encoding }) => {
                self.read(path, encoding, Errand::Open { level }, tab, desk)
            }
            Next::Command(Command::OpenExample { collection, level }) => {
                if let Some(example) = examples().get(collection) {
                    self.show(
                        Arrival { level, ..Arrival::new(example.clone().into(), None) },
                        tab,
                        desk,
                    );
                }
            }
            Next::Command(Command::Quit) => self.flow = Flow::Closed,
            Next::Command(_) => {}
        }
    }

    fn show(&mut self, arrival: Arrival, tab: &mut Tab, desk: &mut Desk) {
        tab.store_games(self.home.source().map(|it| it.path.as_path()));
        let old = std::mem::replace(
            tab,
            Tab::new(arrival.content, desk.data_folder.as_deref(), &desk.scheduler, &desk.writer),
        );
        tab.analysis.overlays.chosen = old.analysis.overlays.chosen;
        tab.analysis.findings.count_by(old.measure());
        tab.document.show(arrival.level);
        if arrival.is_unsaved {
            tab.document.mark_saved(None);
        }
        tab.store_games(arrival.source.as_ref().map(|source| source.path.as_path()));
        self.home.move_to(arrival.source, &desk.scheduler);
        self.wants_reload = false;
    }

    fn ask(&mut self, question: Question, then: Option<Next>) {
        self.flow = Flow::Asking { question, then };
    }

    fn choose(&mut self, purpose: Purpose, then: Option<Next>, desk: &mut Desk) {
        desk.outbox.request(Request::ChooseFile(purpose));
        self.flow = Flow::Choosing { purpose, then };
    }

    fn answer(
        &mut self,
        question: Question,
        choice: Choice,
        then: Option<Next>,
        tab: &mut Tab,
        desk: &mut Desk,
    ) {
        let show = |arrival: Arrival| Next::Show(Box::new(arrival));
        match (question, choice) {
            (_, Choice::Cancel) => {}
            (Question::Unsaved, Choice::Yes) => self.save(then, tab, desk),
            (Question::Unsaved, Choice::Otherwise) => {
                self.waived = Some(tab.document().revision());
                then.into_iter().for_each(|next| self.depart(next, tab, desk));
            }
            (Question::Replace { purpose, path, risks }, Choice::Yes) => {
                self.write(purpose, path, Consent::To(risks), then, tab, desk)
            }
            (Question::Replace { purpose: Purpose::Save(_), .. }, Choice::Otherwise) => {
                self.save_as(then, desk)
            }
            (Question::Replace { purpose, .. }, Choice::Otherwise) => {
                self.choose(purpose, then, desk)
            }
            (Question::Export { format, extract, .. }, _) => {
                self.choose(
                    format.map_or(Purpose::Sheet(extract), |it| Purpose::Export(it, extract)),
                    then,
                    desk,
                );
            }
            (Question::NewSize { rows, columns }, _) => {
                self.depart(show(Arrival::new(Content::blank(rows, columns), None)), tab, desk)
            }
            (Question::Mend(mending), _) => match mending.answer(choice) {
                Mended::Read { reading, source, is_edited } => {
                    let arrival = Arrival {
                        is_unsaved: is_edited,
                        ..Arrival::new((*reading).into(), source)
                    };
                    self.depart(show(arrival), tab, desk);
                }
                Mended::Not(mending) => self.ask(Question::Mend(mending), None),
            },
            (Question::TypePath { purpose, path }, _) => {
                self.chosen(purpose, vec![path.trim().into()], Consent::None, then, tab, desk)
            }
            (Question::Recover(orphan), Choice::Yes) => {
                if let Some((content, source)) = self.recovery.adopt(*orphan, &mut desk.outbox) {
                    self.depart(
                        show(Arrival { is_unsaved: true, ..Arrival::new(content, source) }),
                        tab,
                        desk,
                    );
                }
            }
            (Question::Recover(orphan), Choice::Otherwise) => orphan.discard(),
        }
    }

    fn chosen(
        &mut self,
        purpose: Purpose,
        paths: Vec<PathBuf>,
        consent: Consent,
        then: Option<Next>,
        tab: &mut Tab,
        desk: &mut Desk,
    ) {
        let Some(path) = paths.first().cloned() else { return };
        match purpose.for_path(&path) {
            Purpose::Open => self.depart(Next::Command(Command::OpenFile(path)), tab, desk),
            Purpose::Add => {
                let job = desk.scheduler.start_task(move || Ok(transfer::gather(paths)));
                self.flow = Flow::Reading {
                    path,
                    errand: Errand::Add,
                    job,
                    revision: tab.document().revision(),
                };
            }
            purpose => {
                let completed = purpose.complete(&path);
                let consent = if completed == path { consent } else { Consent::None };
                self.write(purpose, completed, consent, then, tab, desk);
            }
        }
    }

    fn save(&mut self, then: Option<Next>, tab: &mut Tab, desk: &mut Desk) {
        match self.home.source().filter(|source| source.can_be_saved()) {
            None => self.save_as(then, desk),
            Some(Source { format, path, .. }) => self.write(
                Purpose::Save(*format),
                path.clone(),
                Consent::ToReplace,
                then,
                tab,
                desk,
            ),
        }
    }

    fn save_as(&mut self, then: Option<Next>, desk: &mut Desk) {
        let own = self.home.source().filter(|source| source.can_be_saved());
        self.choose(Purpose::Save(own.map_or(Format::Ron, |source| source.format)), then, desk);
    }

    fn write(
        &mut self,
        purpose: Purpose,
        path: PathBuf,
        consent: Consent,
        then: Option<Next>,
        tab: &mut Tab,
        desk: &mut Desk,
    ) {
        if !tab.mode().is_drawing() {
            tab.document.end_gesture();
        }
        let parcel = PendingWrite::new(
            purpose,
            path.clone(),
            consent,
            self.home.source_to_save(),
            tab,
            desk,
        );
        let job =
            desk.scheduler.start_task(move || parcel.deliver().map_err(|error| error.to_string()));
        self.flow = Flow::Writing { path, purpose, job, revision: tab.document().revision(), then };
    }

    fn read(
        &mut self,
        path: PathBuf,
        encoding: Option<&'static Encoding>,
        errand: Errand,
        tab: &Tab,
        desk: &Desk,
    ) {
        let own = path.clone();
        let job = desk.scheduler.start_task(move || transfer::open(&own, encoding));
        self.flow = Flow::Reading { path, errand, job, revision: tab.document().revision() };
    }

    fn read_again(&mut self, errand: Errand, tab: &Tab, desk: &Desk) {
        if let Some(Source { path, chosen, .. }) = self.home.source() {
            self.read(path.clone(), *chosen, errand, tab, desk);
        }
    }

    /// Says whether anything came of it.
    pub fn poll(&mut self, tab: &mut Tab, desk: &mut Desk) -> bool {
        self.wants_reload |= self.home.poll(&desk.scheduler);
        match std::mem::replace(&mut self.flow, Flow::Idle) {
            Flow::Reading { path, errand, mut job, revision } => match flattened(job.poll()) {
                None => self.flow = Flow::Reading { path, errand, job, revision },
                Some(result) => {
                    let is_untouched = revision == tab.document().revision();
                    self.was_read(&path, errand, is_untouched, result, tab, desk);
                    return true;
                }
            },
            Flow::Writing { path, purpose, mut job, revision, then } => match flattened(job.poll())
            {
                None => self.flow = Flow::Writing { path, purpose, job, revision, then },
                Some(Err(cause)) => fail(
                    if matches!(purpose, Purpose::Save(_)) { "save" } else { "export" },
                    &path,
                    &cause,
                    desk,
                ),
                Some(Ok(Delivery::Risky(risks))) => {
                    self.ask(Question::Replace { risks, purpose, path }, then)
                }
                Some(Ok(Delivery::Written(Stored { source, fingerprint, warnings }))) => {
                    if source.is_none() {
                        self.home.note_export(&path, fingerprint);
                    }
                    self.was_written(&path, source.map(|it| (it, revision)), &warnings, tab, desk);
                    then.into_iter().for_each(|next| self.go_on(next, tab, desk));
                    return true;
                }
            },
            // A failure is read before anything else is done, closing above all.
            Flow::Idle
                if desk.outbox.dialog().is_none()
                    && let Some(command) = self.waiting.pop_front() =>
            {
                self.handle(command, tab, desk);
                return true;
            }
            Flow::Idle => self.rest(tab, desk),
            flow => self.flow = flow,
        }
        false
    }

    /// Takes up what has waited for a moment in which it can lose nothing and interrupts nothing.
    fn rest(&mut self, tab: &Tab, desk: &mut Desk) {
        self.waived = None;
        self.recovery.poll(&mut desk.outbox);
        let is_occupied = tab.mode().is_drawing() || desk.outbox.dialog().is_some();
        if tab.document().is_dirty() {
            // The user is told, and decides.
            self.wants_reload = false;
        } else if is_occupied {
        } else if std::mem::take(&mut self.wants_reload) && self.home.news().is_some() {
            self.read_again(Errand::Reload, tab, desk);
        } else if let Some(orphan) = self.recovery.next_orphan() {
            self.ask(Question::Recover(Box::new(orphan)), None);
        }
    }

    fn was_read(
        &mut self,
        path: &Path,
        errand: Errand,
        is_untouched: bool,
        result: Result<Opened, String>,
        tab: &mut Tab,
        desk: &mut Desk,
    ) {
        match (errand, result) {
            (Errand::Reload, Ok(Opened::Faulty(_)) | Err(_)) => self.home.note_unreadable(),
            (_, Err(cause)) => {
                self.home.forget_if_gone(path);
                fail("open", path, &cause, desk);
            }
            (_, Ok(Opened::Guests(reading, faults))) => add_guests(*reading, &faults, tab, desk),
            (_, Ok(Opened::Faulty(mending))) => self.ask(Question::Mend(mending), None),
            (Errand::Open { level }, Ok(Opened::Whole(arrival))) => {
                self.depart(Next::Show(Box::new(Arrival { level, ..arrival })), tab, desk)
            }
            (Errand::Reload, _) if !is_untouched => {}
            (_, Ok(Opened::Whole(arrival))) => {
                let before = tab.document().revision();
                tab.reload(arrival.content);
                self.home.reload(
                    arrival.source,
                    [before, tab.document().revision()],
                    &desk.scheduler,
                );
                let name = file_name(path);
                desk.outbox.say(match errand {
                    Errand::Reload => format!("{name} changed on disk, and was opened again."),
                    _ => format!("Reverted to {name}. Undo brings back your changes."),
                });
            }
        }
    }

    fn was_written(
        &mut self,
        path: &Path,
        saved: Option<(Source, Revision)>,
        warnings: &[String],
        tab: &mut Tab,
        desk: &mut Desk,
    ) {
        let message =
            format!("{} {}.", if saved.is_some() { "Saved" } else { "Exported" }, file_name(path));
        if !warnings.is_empty() {
            desk.outbox.show(Dialog::Notice { title: message.clone(), text: warnings.join("\n") });
        }
        desk.outbox.say(message);
        if let Some((source, revision)) = saved {
            tab.document.mark_saved(Some(revision));
            tab.store_games(Some(&source.path));
            self.home.move_to(Some(source), &desk.scheduler);
        }
    }
}

/// The result of a job that can itself fail, once there is one.
fn flattened<T>(status: Status<Result<T, String>>) -> Option<Result<T, String>> {
    match status {
        Status::Pending | Status::Interrupted => None,
        Status::Done(result) => Some(result),
        Status::Failed(cause) => Some(Err(cause)),
    }
}

fn add_guests(reading: Reading, faults: &[String], tab: &mut Tab, desk: &mut Desk) {
    let message = format!("Added {}.", counted(reading.collection.levels.len(), "level"));
    if !reading.collection.levels.is_empty() {
        arrange::add(tab.edit(), None, as_guests(reading));
    }
    if !faults.is_empty() {
        desk.outbox.show(Dialog::Notice {
            title: format!("{message} These were left out:"),
            text: faults.join("\n"),
        });
    }
    desk.outbox.say(message);
}

fn fail(verb: &str, path: &Path, cause: &str, desk: &mut Desk) {
    let title = format!("Cannot {verb} {}", file_name(path));
    desk.outbox.show(Dialog::Notice { title, text: format!("{}: {cause}", path.display()) });
}
