//! One open document: its mode, and all that is derived from it.

use std::sync::Arc;
use std::time::Duration;

use super::clipboard::{self, Pasted};
use super::command::Command;
use super::desk::Desk;
use super::dialog::{Dialog, Recipe};
use super::document::{Content, Document, Entry, LevelId, arrange};
use super::findings::{Analysis, Glances, Sequel, Sweep, Verdict};
use super::job::Status;
use super::mode::{Edit, Improve, Mode, Play, Replay, Timeline};
use super::overlay::Overlays;
use super::remarks::Remarks;
use super::shortening::Shortening;
use super::solutions::{self, Solutions};
use super::{collection, records};
use crate::format::Format;
use crate::insight::generate::Origin;
use crate::level::{Board, Level, Measure, Move, Position, Puzzle, Region, Trace, counted};

/// The list's searches wait for the current level's, but not for all of a long one.
const HEAD_START: Duration = Duration::from_secs(1);

const PLAYED: &str = "Played solution";

pub struct Session {
    document: Document,
    mode: Mode,
    /// The level that `mode` was entered on.
    level: Option<LevelId>,
    verdict: Verdict,
    solutions: Solutions,
    overlays: Overlays,
    remarks: Remarks,
    glances: Glances,
    sweep: Option<Sweep>,
    shortening: Option<Shortening>,
}

impl Session {
    pub(super) fn new(content: Content, desk: &Desk) -> Self {
        let document = Document::new(content);
        Self {
            verdict: Verdict::new(&document, desk),
            document,
            mode: Mode::Edit(Edit::default()),
            level: None,
            solutions: Solutions::default(),
            overlays: Overlays::default(),
            remarks: Remarks::default(),
            glances: Glances::default(),
            sweep: None,
            shortening: None,
        }
    }

    /// Makes way for another document. Only the choice of overlay stays.
    pub(super) fn replace(&mut self, content: Content, desk: &mut Desk) {
        self.verdict.poll(desk);
        desk.games.follow(&self.document, &desk.scribe);
        let overlays = std::mem::take(&mut self.overlays);
        *self = Self { overlays, ..Self::new(content, desk) };
    }

    /// Takes what the file now holds, in a step that can be undone. Play goes on.
    pub(super) fn reload(&mut self, content: Content, desk: &mut Desk) {
        if self.play().is_none() {
            self.edit(desk);
        }
        self.document.replace(content);
        self.document.mark_saved(Some(self.document.revision()));
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// For marking what is saved, which is no change.
    pub(super) fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    pub fn board(&self) -> &Board {
        self.document.board()
    }

    pub fn analysis(&self) -> &Analysis {
        self.verdict.analysis()
    }

    pub fn solutions(&self) -> &Solutions {
        &self.solutions
    }

    pub fn overlays(&self) -> &Overlays {
        &self.overlays
    }

    pub fn remarks(&self) -> &Remarks {
        &self.remarks
    }

    pub fn play(&self) -> Option<&Play> {
        self.mode.play()
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.mode.timeline()
    }

    pub fn selection(&self) -> Option<Region> {
        match &self.mode {
            Mode::Improve(improve) => improve.selection(),
            mode => mode.edit()?.selection(),
        }
    }

    pub fn cursor(&self) -> Option<Position> {
        self.mode.edit()?.cursor()
    }

    pub fn is_drawing(&self) -> bool {
        self.mode.edit().is_some_and(|edit| edit.stroke().is_some())
    }

    /// What the generator is doing, if anything.
    pub fn improving(&self) -> Option<String> {
        if let Mode::Improve(improve) = &self.mode { Some(improve.description()) } else { None }
    }

    /// How far solving all the levels has come, in words and as a share.
    pub fn sweeping(&self) -> Option<(String, f32)> {
        self.sweep.as_ref().map(Sweep::progress)
    }

    /// How far shortening a solution has come.
    pub fn shortening(&self) -> Option<String> {
        self.shortening.as_ref().map(Shortening::description)
    }

    pub fn measure(&self) -> Measure {
        self.analysis().measure()
    }

    /// The moves that the replay is showing, or would show.
    pub fn route(&self) -> &[Move] {
        match &self.mode {
            Mode::Replay(replay) => replay.timeline().moves(),
            _ => self.solutions.shown().map_or(&[], |listed| &listed.trace.moves),
        }
    }

    /// The moves of the game, or else of the route.
    pub fn listed_moves(&self) -> &[Move] {
        self.play().map_or(self.route(), |play| play.game().moves())
    }

    /// Why the level cannot be made harder just now, if it cannot.
    pub fn why_not_harder(&self) -> Option<String> {
        match self.analysis().outcome() {
            Err(draft) => Some(format!("Make harder needs a complete level; this one has {draft}.")),
            Ok(_) if self.measure() == Measure::Pushes => Some("Make harder works by moves. Choose Level > Count moves first.".to_owned()),
            Ok(outcome) if outcome.is_proved() => None,
            Ok(_) => Some("Make harder needs the fewest moves proved, and this level is too large for that so far.".to_owned()),
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.analysis().is_busy()
            || self.play().and_then(Play::advice).is_some_and(Analysis::is_busy)
            || self.solutions.is_busy()
            || self.overlays.is_busy()
            || self.remarks.is_busy()
            || self.glances.is_busy()
            || self.sweep.is_some()
            || self.shortening.is_some()
            || self.improving().is_some()
    }

    /// Leaves the mode for editing, and gives the document to be changed.
    pub(super) fn edit(&mut self, desk: &mut Desk) -> &mut Document {
        if self.mode.edit().is_none() || self.is_drawing() {
            self.mode.leave(&mut self.document, &mut desk.outbox);
        }
        &mut self.document
    }

    fn enter(&mut self, mode: Mode, desk: &mut Desk) {
        self.edit(desk).end_gesture();
        self.mode = mode;
    }

    /// Ends a drag, and whatever else would go on changing the document.
    pub(super) fn hold_still(&mut self, desk: &mut Desk) {
        if self.is_drawing() || self.improving().is_some() {
            self.edit(desk);
        }
    }

    pub(super) fn handle(&mut self, command: Command, desk: &mut Desk) {
        use Command as C;
        let holds_box = self.play().is_some_and(|play| play.game().held().is_some());
        match (&command, &mut self.mode) {
            (
                C::Walk(_)
                | C::Restart
                | C::Ask(_)
                | C::ToggleOutlook
                | C::Undo
                | C::Redo
                | C::Press { .. },
                Mode::Play(play),
            ) => play.handle(&command, desk),
            (C::Escape, Mode::Play(play)) if holds_box => play.handle(&command, desk),
            (C::Escape | C::TogglePlay, Mode::Play(_))
            | (C::Escape | C::Press { .. } | C::ClickAtCursor, Mode::Replay(_))
            | (C::Escape | C::Stop, Mode::Improve(_)) => {
                self.edit(desk);
            }
            (C::TogglePlay, _) => self.start_playing(false, desk),
            (C::PlayOn, Mode::Replay(replay)) => {
                let (moves, done) =
                    (replay.timeline().moves().to_vec(), replay.timeline().applied());
                self.start_playing(false, desk);
                if let Mode::Play(play) = &mut self.mode {
                    play.take_over(&moves, done, desk);
                    desk.outbox.say(format!("Your turn, after {}.", counted(done, "move")));
                }
            }
            (C::KeepGame, Mode::Play(play)) => {
                let (title, noun) = if play.game().is_won() {
                    (PLAYED, "solution")
                } else {
                    ("Snapshot", "snapshot")
                };
                solutions::keep(&mut self.document, title, &play.trace());
                desk.outbox.say(format!("The {noun} is kept with the level."));
            }
            (C::EditFromHere, _) => self.edit_from_here(desk),

            (C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_), Mode::Replay(replay)) => {
                replay.handle(&command)
            }
            (C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_), _) => {
                self.start_replay(&command, desk)
            }
            (&C::ChooseSolution(owner), _) => self.solutions.choose(Some(owner)),
            (&C::Watch(owner), _) => {
                self.solutions.choose(owner);
                self.watch(desk);
            }
            (&C::CopySolution(owner), _) => {
                records::copy(owner, &self.solutions, &self.document, &mut desk.outbox)
            }
            (C::ShortenSolution(_), _) if let Some(shortening) = &self.shortening => {
                shortening.cut_short()
            }
            (&C::ShortenSolution(owner), _) => {
                self.shortening = self
                    .solutions
                    .get(owner)
                    .map(|it| Shortening::start(it, self.document.entry(), desk));
            }
            (C::KeepSolution(_) | C::RenameSolution(..) | C::DeleteSolution(_), _) => {
                self.edit(desk);
                records::change(command, &self.solutions, &mut self.document, &mut desk.outbox);
            }

            (
                C::ShowLevel(_)
                | C::PickLevel(_)
                | C::PickLevelsUpTo(_)
                | C::PickAllLevels
                | C::PreviousLevel
                | C::NextLevel,
                _,
            ) => {
                self.hold_still(desk);
                collection::change(command, &mut self.document, &mut desk.outbox);
            }
            (
                C::AddLevel
                | C::DuplicateLevel
                | C::DeleteLevel
                | C::MoveLevel { .. }
                | C::MoveLevelUp
                | C::MoveLevelDown
                | C::WriteLevelText(..)
                | C::WriteCollectionText(..),
                _,
            ) => {
                self.edit(desk);
                collection::change(command, &mut self.document, &mut desk.outbox);
            }
            (C::SolveAll, _) => self.start_sweep(Sequel::Report, desk),
            (C::SortByMoves, _) => self.start_sweep(Sequel::Sort, desk),
            (C::KeepAllSolutions, _) => self.start_sweep(Sequel::KeepSolutions, desk),
            (C::StopSolvingAll, _) => self.sweep = None,
            (C::ToggleMeasure, _) => {
                self.sweep = None;
                desk.findings.count_by(self.measure().other());
                desk.outbox.say(format!("Counting {}.", desk.findings.measure().plural()));
            }
            (C::MakeHarder, _) => self.make_harder(desk),
            (C::Stop, _) => self.verdict.analysis_mut().stop(),
            (C::SearchLonger, _) => self.verdict.analysis_mut().search_longer(),

            (C::ToggleSingleBox, _) => desk.tools.toggle_single_box(),
            (&C::ToggleOverlay(overlay), _) => self.overlays.toggle(overlay),
            (C::Copy | C::CopyAsGrid, _) => {
                self.copy(if command == C::Copy { Format::Xsb } else { Format::Grid }, desk)
            }
            (C::CopyMoves, _) => clipboard::copy_moves(self.listed_moves(), &mut desk.outbox),
            (C::Paste(text), _) => self.paste(desk.clipboard.interpret(text), desk),
            _ => {
                if command == C::Cut {
                    self.copy(Format::Xsb, desk);
                }
                if self.mode.edit().is_none() {
                    self.edit(desk);
                }
                if let Mode::Edit(edit) = &mut self.mode {
                    edit.handle(&command, &mut self.document, &mut desk.tools);
                }
            }
        }
    }

    fn start_playing(&mut self, shows_outlook: bool, desk: &mut Desk) {
        self.edit(desk);
        match Puzzle::new(self.board()) {
            Ok(_) => {
                let play = Play::resume(&self.document, shows_outlook, desk);
                self.enter(Mode::Play(Box::new(play)), desk);
            }
            Err(draft) => desk.outbox.say(format!("A draft cannot be played: it has {draft}.")),
        }
    }

    fn start_replay(&mut self, command: &Command, desk: &mut Desk) {
        self.edit(desk);
        let mut replay = Replay::new(self.board(), self.route());
        replay.handle(command);
        self.enter(Mode::Replay(replay), desk);
    }

    /// A solution runs from the start. Other moves are shown where they stop.
    fn watch(&mut self, desk: &mut Desk) {
        let Some(trace) = self.solutions.shown().map(|listed| &listed.trace) else { return };
        let command = if trace.is_solved() {
            Command::PlayOrPause
        } else {
            Command::SeekReplay(trace.current)
        };
        self.start_replay(&command, desk);
    }

    fn edit_from_here(&mut self, desk: &mut Desk) {
        let (board, moves) = match &self.mode {
            Mode::Play(play) => (play.game().board(), play.game().moves().len()),
            Mode::Replay(replay) => (replay.timeline().board(), replay.timeline().applied()),
            Mode::Edit(_) | Mode::Improve(_) => return,
        };
        let Level { title, author, .. } = self.document.level();
        let name = if title.is_empty() {
            format!("Level {}", self.document.current() + 1)
        } else {
            title.clone()
        };
        let title = format!("{name}, after {}", counted(moves, "move"));
        let level = Level { title, author: author.clone(), ..board.clone().into() };
        arrange::insert(self.edit(desk), Entry::new(level));
        desk.outbox.say("The position is a new level. The old one is as it was.");
    }

    fn make_harder(&mut self, desk: &mut Desk) {
        if let Some(why_not) = self.why_not_harder() {
            return desk.outbox.say(why_not);
        }
        let moves = self.analysis().solution().map_or(0, |solution| solution.len());
        self.enter(
            Mode::Improve(Improve::harder(&self.document, self.selection(), moves, desk)),
            desk,
        );
    }

    pub(super) fn generate(&mut self, recipe: &Recipe, desk: &mut Desk) {
        let &Recipe { rows, columns, boxes, .. } = recipe;
        let improve =
            Improve::start(Origin::Nothing { rows, columns, boxes }, recipe.moves(), desk);
        self.enter(Mode::Improve(improve), desk);
    }

    fn start_sweep(&mut self, sequel: Sequel, desk: &Desk) {
        self.sweep = Some(Sweep::start(
            self.document.entries(),
            sequel,
            &desk.findings,
            desk.side_budget(),
            &desk.runner,
        ));
    }

    fn copy(&self, format: Format, desk: &mut Desk) {
        match self.selection().filter(|_| format == Format::Xsb) {
            Some(region) => desk.clipboard.copy_region(self.board(), region, &mut desk.outbox),
            None => {
                let position = self.play().map(|play| play.game().board());
                clipboard::copy_levels(&self.document, position, format, &mut desk.outbox);
            }
        }
    }

    pub(super) fn paste(&mut self, pasted: Pasted, desk: &mut Desk) {
        match pasted {
            Pasted::Unreadable(mending) => desk.outbox.show(Dialog::Mend(mending)),
            Pasted::Moves(lurd) if let Mode::Play(play) = &mut self.mode => play.paste(&lurd, desk),
            Pasted::Moves(lurd) => {
                let trace = Trace::of_lurd(self.edit(desk).board(), &lurd);
                let is_kept =
                    self.solutions.keep_if_best(&mut self.document, "Pasted solution", &trace);
                self.refresh(desk);
                desk.outbox.say(records::words_on_pasted(&trace, is_kept));
                if !trace.moves.is_empty() {
                    self.solutions.choose_pasted(trace);
                    self.start_replay(&Command::PlayOrPause, desk);
                }
            }
            Pasted::Levels(mut reading) if self.selection().is_some() && reading.count() == 1 => {
                let Some(level) = reading.collection.levels.pop() else { return };
                self.paste(Pasted::Region(level.board), desk);
            }
            Pasted::Levels(reading) => {
                let entries = clipboard::as_guests(reading);
                desk.outbox.say(format!("Pasted {}.", counted(entries.len(), "level")));
                arrange::add(self.edit(desk), None, entries);
            }
            Pasted::Region(content) => {
                self.edit(desk);
                if let Mode::Edit(edit) = &mut self.mode {
                    edit.paste(content, desk.facts.pointer, &mut self.document, &mut desk.tools);
                }
            }
        }
    }

    /// Moves the replay or the game on by `seconds`.
    pub(super) fn animate(&mut self, seconds: f64, replay_speed: f64) {
        match &mut self.mode {
            Mode::Replay(replay) => replay.animate(seconds * replay_speed),
            Mode::Play(play) => play.animate(seconds, replay_speed),
            Mode::Edit(_) | Mode::Improve(_) => {}
        }
    }

    /// Takes in what the background threads have found.
    pub(super) fn poll(&mut self, desk: &mut Desk) {
        if let Mode::Improve(improve) = &mut self.mode
            && improve.poll(&mut self.document)
        {
            self.edit(desk);
        }
        if let Some(cause) = self.glances.poll() {
            desk.outbox.say(format!("The list's search failed: {cause}."));
        }
        // What follows a sweep changes the document, so it waits for the user to be done with it.
        let is_occupied = self.is_drawing() || self.improving().is_some();
        let status =
            self.sweep.as_mut().filter(|_| !is_occupied).map_or(Status::Pending, Sweep::poll);
        if !is_occupied
            && let Some(words) = self.shortening.as_mut().and_then(|it| it.poll(&mut self.document))
        {
            self.shortening = None;
            desk.outbox.say(words);
        }
        desk.findings.poll(&desk.scribe);
        self.verdict.poll(desk);
        self.sweep.take_if(|_| status != Status::Pending);
        match status {
            Status::Pending => {}
            Status::Done(sequel) => {
                let words = collection::after_sweep(sequel, &mut self.document, &desk.findings);
                desk.outbox.say(words);
            }
            Status::Failed(cause) => desk.outbox.say(format!("Solving failed: {cause}.")),
        }
        self.refresh(desk);
        let is_new_search = self.analysis().searching_for().is_some_and(|age| age < HEAD_START);
        if is_new_search || self.sweep.is_some() || self.improving().is_some() {
            self.glances.give_way();
        } else {
            let visible =
                desk.facts.visible_levels.iter().filter_map(|&at| self.document.entries().get(at));
            self.glances.look_at(visible, &desk.findings, &desk.budget, &desk.runner);
        }
    }

    /// Brings everything that is derived from the level in line with it.
    pub(super) fn refresh(&mut self, desk: &mut Desk) {
        self.fit_mode(desk);
        self.follow_level(desk);
        if let Mode::Play(play) = &mut self.mode {
            play.poll(self.solutions.best(desk.findings.measure()).map(|best| &best.trace), desk);
            if play
                .take_win()
                .is_some_and(|win| self.solutions.keep_if_best(&mut self.document, PLAYED, &win))
            {
                self.follow_level(desk);
            }
        }
        if let Some(cause) = self.remarks.follow(&self.document, &desk.runner) {
            desk.outbox.say(format!("The levels cannot be checked: {cause}."));
        }
        self.overlays.follow(&self.document, &self.mode, desk);
    }

    fn follow_level(&mut self, desk: &mut Desk) {
        self.verdict.follow(&self.document, desk);
        let best = self.verdict.analysis().solution();
        if let Some(cause) = self.solutions.follow(
            self.document.entry(),
            best,
            desk.findings.measure(),
            &desk.runner,
        ) {
            desk.outbox.say(format!("The solutions cannot be listed: {cause}."));
        }
    }

    /// Play follows from level to level. Whatever else belonged to another board ends.
    fn fit_mode(&mut self, desk: &mut Desk) {
        let entry = Arc::clone(self.document.entry());
        let is_new_level = self.level.replace(entry.id) != Some(entry.id);
        if is_new_level {
            desk.tools.suit(entry.board(), true);
        }
        match &mut self.mode {
            Mode::Edit(edit) if is_new_level => *edit = Edit::default(),
            Mode::Edit(edit) => edit.fit(entry.board()),
            Mode::Replay(replay) if is_new_level || !replay.timeline().has_left_start() => {
                self.edit(desk);
            }
            Mode::Play(play) if !play.is_of(&entry) => {
                let shows_outlook = play.shows_outlook();
                self.start_playing(shows_outlook, desk);
            }
            Mode::Replay(_) | Mode::Play(_) | Mode::Improve(_) => {}
        }
    }
}
