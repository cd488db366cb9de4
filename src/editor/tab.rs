//! One open document: its mode, and all that is derived from it.

use super::analysis::{Analysis, BoardSearch, ImproveCommand, Scene, Solutions, keep};
use super::clipboard::{self, Pasted};
use super::command::Command;
use super::desk::{Desk, Outbox};
use super::dialog::Dialog;
use super::document::{Content, Document, Entry, Gesture, TrialEdit, arrange};
use super::game::{BackwardGame, Held, Playhead, Timeline};
use super::modes::{ActiveMode, Mode, Play, losses};
use super::stores::Findings;
use crate::format::Format;
use crate::insight::layers::Layers;
use crate::level::{Board, Measure, Move, Position, Region, Score, Trace, counted};

const PLAYED: &str = "Played solution";

pub struct Tab {
    document: Document,
    active: ActiveMode,
    pub analysis: Analysis,
}

impl Tab {
    pub(super) fn new(content: Content, desk: &Desk) -> Self {
        let document = Document::new(content);
        let findings = Findings::new(desk.data_folder.as_deref(), &desk.writer);
        Self {
            analysis: Analysis::new(document.board(), findings, &desk.scheduler),
            document,
            active: ActiveMode::default(),
        }
    }

    /// Makes way for another document. Only the choices of overlay and measure stay.
    pub(super) fn replace(&mut self, content: Content, desk: &mut Desk) {
        desk.games.follow(&self.document, &desk.writer);
        let old = std::mem::replace(self, Self::new(content, desk)).analysis;
        self.analysis.overlays.chosen = old.overlays.chosen;
        self.analysis.findings.count_by(old.findings.measure());
    }

    /// Takes what the file now holds, in a step that can be undone. Play goes on.
    pub(super) fn reload(&mut self, content: Content) {
        if !self.is_playing() {
            self.edit();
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

    pub fn verdict(&self) -> &BoardSearch {
        &self.analysis.verdict.search
    }

    pub fn solutions(&self) -> &Solutions {
        &self.analysis.solutions
    }

    pub fn play(&self) -> Option<&Play> {
        self.active.mode.play()
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.active.mode.timeline()
    }

    pub fn playhead(&self) -> Option<Playhead> {
        self.active.mode.playhead()
    }

    /// The search that is being watched, and the moves of the layer on show.
    pub fn search(&self) -> Option<(&Layers, usize)> {
        if let Mode::Search(layers, playhead) = &self.active.mode {
            Some((layers, playhead.done()))
        } else {
            None
        }
    }

    pub fn selection(&self) -> Option<Region> {
        self.active.mode.edit()?.selection()
    }

    pub fn cursor(&self) -> Option<Position> {
        self.active.mode.edit()?.cursor()
    }

    pub fn is_drawing(&self) -> bool {
        self.active.is_drawing()
    }

    pub fn reverse(&self) -> Option<&BackwardGame> {
        self.active.mode.reverse()
    }

    /// Forwards or backwards.
    pub fn is_playing(&self) -> bool {
        matches!(self.active.mode, Mode::Play(_) | Mode::Reverse(_))
    }

    pub fn held(&self) -> Option<&Held> {
        self.active.mode.held()
    }

    pub fn measure(&self) -> Measure {
        self.verdict().measure()
    }

    /// The moves that the replay is showing, or would show.
    pub fn route(&self) -> &[Move] {
        route(&self.active.mode, &self.analysis.solutions)
    }

    /// The moves of the game, or else of the route.
    pub fn listed_moves(&self) -> &[Move] {
        match &self.active.mode {
            Mode::Play(play) => play.game().moves(),
            Mode::Reverse(_) => &[],
            _ => self.route(),
        }
    }

    /// Leaves the mode for editing, and gives the document to be changed.
    pub(super) fn edit(&mut self) -> &mut Document {
        self.active.leave(&mut self.document);
        &mut self.document
    }

    /// Ends a drag, which would go on changing the document.
    pub(super) fn hold_still(&mut self) {
        if self.is_drawing() {
            self.edit();
        }
    }

    pub(super) fn handle(&mut self, command: Command, desk: &mut Desk) {
        use Command as C;
        let holds_box = self.held().is_some();
        match (&command, &mut self.active.mode) {
            (
                C::Walk(_)
                | C::WalkAway(_)
                | C::Restart
                | C::Ask(_)
                | C::ToggleOutlook
                | C::Undo
                | C::Redo
                | C::Press { .. },
                Mode::Play(play),
            ) => play.handle(&command, desk),
            (C::Escape, Mode::Play(play)) if holds_box => play.handle(&command, desk),
            (
                C::Walk(_) | C::WalkAway(_) | C::Restart | C::Undo | C::Redo | C::Press { .. },
                Mode::Reverse(reverse),
            ) => reverse.handle(&command, &mut desk.outbox),
            (C::Escape, Mode::Reverse(reverse)) if holds_box => {
                reverse.handle(&command, &mut desk.outbox)
            }
            (C::Escape | C::TogglePlay, Mode::Play(_) | Mode::Reverse(_))
            | (
                C::Escape | C::Press { .. } | C::ClickAtCursor,
                Mode::Replay(_) | Mode::Search(..),
            ) => {
                self.edit();
            }
            (C::TogglePlay, _) | (C::ToggleReverse, Mode::Reverse(_)) => {
                self.active.play(false, &mut self.document, desk)
            }
            (C::ToggleReverse, _) => {
                self.active.play_backwards(&mut self.document, &mut desk.outbox)
            }
            (&C::Bypass(push), _) => {
                if let Some(bypass) = self.analysis.overlays.forced_pushes.bypass(push) {
                    self.analysis.overlays.forced_pushes.bypassed = Some(push);
                    desk.outbox.say(format!(
                        "This solution, {}, does without that push.",
                        Score::of(bypass.moves())
                    ));
                    self.active.replay(
                        bypass.moves().to_vec(),
                        &C::PlayOrPause,
                        &mut self.document,
                    );
                }
            }
            (C::PlayOn, Mode::Replay(replay)) => {
                let (moves, done) = (replay.moves().to_vec(), replay.applied());
                self.active.play(false, &mut self.document, desk);
                if let Mode::Play(play) = &mut self.active.mode {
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
                keep(&mut self.document, title, &play.trace());
                desk.outbox.say(format!("The {noun} is kept with the level."));
            }
            (C::EditFromHere, _) => {
                if let Some(level) = self.active.position_as_level(&self.document) {
                    arrange::insert(self.edit(), Entry::new(level));
                    desk.outbox.say("The position is a new level. The old one is as it was.");
                }
            }

            (
                C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_),
                Mode::Replay(_) | Mode::Search(..),
            ) => self.active.mode.steer(|playhead| playhead.handle(&command)),
            (C::WatchSearch, _) => self.active.watch_search(&mut self.document, &mut desk.outbox),
            (C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_), _) => {
                self.start_replay(&command)
            }
            (&C::Watch(owner), _) => {
                self.analysis.solutions.choose(owner);
                self.watch();
            }
            (&C::CopySolution(owner), _) => clipboard::copy_solution(
                owner,
                &self.analysis.solutions,
                &self.document,
                &mut desk.outbox,
            ),

            (C::Solution(command), _) => {
                let command = command.clone();
                self.edit();
                command.apply(
                    &self.analysis.solutions,
                    &mut self.document,
                    &mut desk.outbox.message,
                );
            }
            (C::Levels(command), _) => {
                let command = command.clone();
                if !command.only_selects() {
                    self.edit();
                }
                command.apply(&mut self.document, &mut desk.outbox.message);
            }
            (C::Analysis(command), _) => {
                self.analysis.handle(command.clone(), &self.document, &mut desk.outbox.message)
            }
            (C::Improve(command), _) => {
                let (command, selection) = (command.clone(), self.selection());
                if matches!(command, ImproveCommand::Try(_)) {
                    self.edit();
                }
                self.analysis.improver.handle(
                    command,
                    &mut self.document,
                    selection,
                    &mut self.analysis.findings,
                    &mut desk.outbox.message,
                );
            }
            (C::ToggleSingleBox, _) => desk.tools.toggle_single_box(),
            (C::Copy | C::CopyAsGrid, _) => {
                self.copy(if command == C::Copy { Format::Xsb } else { Format::Grid }, desk)
            }
            (C::CopyMoves, _) => clipboard::copy_moves(self.listed_moves(), &mut desk.outbox),
            (C::Paste(text), _) => self.paste(desk.clipboard.interpret(text), desk),
            _ => {
                if command == C::Cut {
                    self.copy(Format::Xsb, desk);
                }
                if self.active.mode.edit().is_none() {
                    self.edit();
                }
                if let Mode::Edit(edit) = &mut self.active.mode {
                    let before = matches!(command, C::Release | C::ClickAtCursor)
                        .then(|| self.document.board_before(Gesture::Stroke).clone());
                    edit.handle(&command, &mut self.document, &mut desk.tools);
                    let now = self.document.board();
                    if let Some(words) =
                        losses::pieces_cut_off(self.document.board_before(Gesture::Resize), now)
                    {
                        desk.outbox.refuse(words);
                    } else if before.is_some_and(|before| losses::is_floor_cut_off(&before, now)) {
                        desk.outbox.say(losses::OUTSIDE);
                    }
                }
            }
        }
    }

    fn start_replay(&mut self, command: &Command) {
        self.edit();
        self.active.replay(self.route().to_vec(), command, &mut self.document);
    }

    /// A solution runs from the start. Other moves are shown where they stop.
    fn watch(&mut self) {
        let Some(trace) = self.analysis.solutions.shown().map(|listed| &listed.trace) else {
            return;
        };
        let command = if trace.is_solved() {
            Command::PlayOrPause
        } else {
            Command::SeekReplay(trace.current)
        };
        self.start_replay(&command);
    }

    fn copy(&self, format: Format, desk: &mut Desk) {
        match self.selection().filter(|_| format == Format::Xsb) {
            Some(region) => desk.clipboard.copy_region(self.board(), region, &mut desk.outbox),
            None => {
                let position = self
                    .play()
                    .map(|play| play.game().board())
                    .or(self.reverse().map(BackwardGame::board));
                clipboard::copy_levels(&self.document, position, format, &mut desk.outbox);
            }
        }
    }

    pub(super) fn paste(&mut self, pasted: Pasted, desk: &mut Desk) {
        match pasted {
            Pasted::Unreadable(mending) => desk.outbox.show(Dialog::Mend(mending)),
            Pasted::Moves(lurd) if let Mode::Play(play) = &mut self.active.mode => {
                play.paste(&lurd, desk)
            }
            Pasted::Moves(lurd) => {
                let trace = Trace::of_lurd(self.edit().board(), &lurd);
                let is_kept = self.analysis.solutions.keep_if_best(
                    &mut self.document,
                    "Pasted solution",
                    &trace,
                );
                self.refresh(desk);
                let tell = if trace.is_solved() { Outbox::say } else { Outbox::refuse };
                tell(&mut desk.outbox, clipboard::words_on_pasted(&trace, is_kept));
                if !trace.moves.is_empty() {
                    self.analysis.solutions.choose_pasted(trace);
                    self.start_replay(&Command::PlayOrPause);
                }
            }
            Pasted::Levels(mut reading) if self.selection().is_some() && reading.count() == 1 => {
                let Some(level) = reading.collection.levels.pop() else { return };
                self.paste(Pasted::Region(level.board), desk);
            }
            Pasted::Levels(reading) => {
                let notation = if reading.format == Format::Grid {
                    format!(" in {}", Format::Grid.spec().familiar_name)
                } else {
                    String::new()
                };
                let entries = clipboard::as_guests(*reading);
                desk.outbox.say(format!("Pasted {}{notation}.", counted(entries.len(), "level")));
                arrange::add(self.edit(), None, entries);
            }
            Pasted::Region(content) => {
                self.edit();
                if let Mode::Edit(edit) = &mut self.active.mode {
                    edit.paste(content, desk.facts.pointer, &mut self.document, &mut desk.tools);
                }
            }
        }
    }

    /// Moves the replay or the game on by `seconds`.
    pub(super) fn animate(&mut self, seconds: f64, replay_speed: f64) {
        self.active.animate(seconds, replay_speed);
    }

    pub(super) fn poll(&mut self, desk: &mut Desk) {
        if !self.is_drawing() {
            self.analysis.finish(&mut self.document, &mut desk.outbox.message);
        }
        self.refresh(desk);
    }

    /// Brings everything that is derived from the level in line with it.
    pub(super) fn refresh(&mut self, desk: &mut Desk) {
        self.active.fit(&mut self.document, desk);
        self.analysis.refresh_level(&self.document);
        if let Mode::Play(play) = &mut self.active.mode {
            play.poll(&mut self.analysis, desk);
            play.take_win()
                .map(|win| self.analysis.solutions.keep_if_best(&mut self.document, PLAYED, &win));
        }
        let (board, mode) = (self.document.board(), &self.active.mode);
        let trial = match mode {
            Mode::Edit(edit) => Some(edit.trial(&self.document, desk.tools)),
            Mode::Replay(_) => Some((board, TrialEdit::Click(desk.tools))),
            _ => None,
        };
        let replayed = if let Mode::Replay(replay) = mode { Some(replay.moves()) } else { None };
        let scene = Scene {
            board,
            is_playing: self.is_playing(),
            replayed,
            trial,
            focus: desk.facts.pointer.or(self.cursor()),
            visible_levels: &desk.facts.visible_levels,
            is_over_gallery: desk.facts.is_over_gallery,
        };
        self.analysis.refresh(&self.document, &scene);
    }
}

fn route<'a>(mode: &'a Mode, solutions: &'a Solutions) -> &'a [Move] {
    match mode {
        Mode::Replay(replay) => replay.moves(),
        Mode::Search(layers, playhead) => {
            layers.solution().filter(|it| it.len() == playhead.done()).map_or(&[], |it| it.moves())
        }
        _ => solutions.shown().map_or(&[], |listed| &listed.trace.moves),
    }
}
