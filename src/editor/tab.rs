//! One open document: its mode, and all that is derived from it.

use std::sync::Arc;

use super::analysis::{
    AfterSolving, BoardSearch, Improver, Overlays, PackAnalysis, Scene, Shortening, Solutions,
    SolveAll, Verdict, Warnings, records, solutions,
};
use super::clipboard::{self, Pasted};
use super::command::Command;
use super::desk::{Desk, Outbox};
use super::dialog::Dialog;
use super::document::{Content, Document, Entry, Gesture, TrialEdit, arrange, levels};
use super::game::{BackwardGame, Held, Playhead, Timeline};
use super::modes::{ActiveMode, Mode, Play, losses};
use super::runtime::{Derived, Priority};
use crate::format::Format;
use crate::insight::GraphCache;
use crate::insight::layers::Layers;
use crate::insight::pitfalls::{Pitfall, pitfalls};
use crate::level::{
    Board, Measure, Move, Position, Puzzle, Region, Score, Solution, Trace, counted,
};

const PLAYED: &str = "Played solution";

pub struct Tab {
    document: Document,
    active: ActiveMode,
    verdict: Verdict,
    solutions: Solutions,
    overlays: Overlays,
    warnings: Warnings,
    pitfalls: Derived<(Board, Vec<Move>), Option<Vec<Pitfall>>>,
    pack: PackAnalysis,
    pub solve_all: SolveAll,
    graphs: Arc<GraphCache>,
    improver: Improver,
    shortening: Option<Shortening>,
}

impl Tab {
    pub(super) fn new(content: Content, desk: &Desk) -> Self {
        let document = Document::new(content);
        Self {
            verdict: Verdict::new(document.board(), &desk.findings, &desk.scheduler),
            document,
            active: ActiveMode::default(),
            solutions: Solutions::default(),
            overlays: Overlays::default(),
            warnings: Warnings::default(),
            pitfalls: Derived::default(),
            pack: PackAnalysis::default(),
            solve_all: SolveAll::default(),
            graphs: Arc::default(),
            improver: Improver::default(),

            shortening: None,
        }
    }

    /// Makes way for another document. Only the choice of overlay stays.
    pub(super) fn replace(&mut self, content: Content, desk: &mut Desk) {
        self.verdict.poll(&mut desk.findings);
        desk.games.follow(&self.document, &desk.writer);
        let overlays = std::mem::take(&mut self.overlays);
        *self = Self { overlays, ..Self::new(content, desk) };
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
        &self.verdict.search
    }

    pub fn solutions(&self) -> &Solutions {
        &self.solutions
    }

    pub fn overlays(&self) -> &Overlays {
        &self.overlays
    }

    pub fn warnings(&self) -> &Warnings {
        &self.warnings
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

    pub fn pitfalls(&self) -> Option<&[Pitfall]> {
        self.pitfalls.value.as_deref()
    }

    pub fn pack(&self) -> &PackAnalysis {
        &self.pack
    }

    pub fn improver(&self) -> &Improver {
        &self.improver
    }

    /// How far shortening a solution has come.
    pub fn shortening(&self) -> Option<String> {
        self.shortening.as_ref().map(Shortening::description)
    }

    pub fn measure(&self) -> Measure {
        self.verdict().measure()
    }

    /// The moves that the replay is showing, or would show.
    pub fn route(&self) -> &[Move] {
        route(&self.active.mode, &self.solutions)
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
                if let Some(bypass) = self.overlays.forced_pushes.bypass(push) {
                    self.overlays.forced_pushes.bypassed = Some(push);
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
                solutions::keep(&mut self.document, title, &play.trace());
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
            (&C::ChooseSolution(owner), _) => self.solutions.choose(Some(owner)),
            (&C::Watch(owner), _) => {
                self.solutions.choose(owner);
                self.watch();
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
                self.edit();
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
                self.hold_still();
                levels::change(command, &mut self.document, &mut desk.outbox);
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
                self.edit();
                levels::change(command, &mut self.document, &mut desk.outbox);
            }
            (C::SolveAll, _) => self.solve_all.purpose = Some(AfterSolving::Report),
            (C::SortByMoves, _) => self.solve_all.purpose = Some(AfterSolving::SortByLength),
            (C::SortByDifficulty, _) => {
                self.solve_all.purpose = Some(AfterSolving::SortByDifficulty)
            }
            (C::KeepAllSolutions, _) => self.solve_all.purpose = Some(AfterSolving::KeepSolutions),
            (C::StopSolvingAll, _) => self.solve_all.purpose = None,
            (C::ToggleMeasure, _) => {
                self.solve_all.purpose = None;
                desk.findings.count_by(self.measure().other());
                desk.outbox.say(format!("Counting {}.", desk.findings.measure().plural()));
            }
            (&C::Improve(order), _) => {
                self.improver.start(order, &self.document, self.selection(), desk)
            }
            (C::StopImproving, _) => self.improver.stop(),
            (&C::Try(place), _) => {
                self.edit();
                self.improver.try_out(place, &mut self.document, desk);
            }
            (C::Stop, _) => self.verdict.search.stop(),
            (C::SearchLonger, _) => self.verdict.search.search_longer(),

            (C::HideOverlay, _) => self.overlays.chosen = None,
            (C::ToggleSingleBox, _) => desk.tools.toggle_single_box(),
            (&C::ToggleOverlay(overlay), _) => self.overlays.toggle(overlay, self.document.board()),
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
        let Some(trace) = self.solutions.shown().map(|listed| &listed.trace) else { return };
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
                let is_kept = self.solutions.keep_if_best(
                    &mut self.document,
                    "Pasted solution",
                    &trace,
                    self.verdict.search.is_proved(),
                );
                self.refresh(desk);
                let tell = if trace.is_solved() { Outbox::say } else { Outbox::refuse };
                tell(&mut desk.outbox, records::words_on_pasted(&trace, is_kept));
                if !trace.moves.is_empty() {
                    self.solutions.choose_pasted(trace);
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

    /// Takes in what the background threads have found.
    pub(super) fn poll(&mut self, desk: &mut Desk) {
        let is_occupied = self.is_drawing();
        self.improver.poll(desk);
        if !is_occupied
            && let Some(words) = self.shortening.as_mut().and_then(|it| it.poll(&mut self.document))
        {
            self.shortening = None;
            desk.outbox.say(words);
        }
        self.verdict.poll(&mut desk.findings);
        desk.findings.poll();
        if !is_occupied
            && let Some(words) = self.solve_all.finish(&mut self.document, &mut desk.findings)
        {
            desk.outbox.say(words);
        }
        self.refresh(desk);
        self.pack.refresh(
            &self.document,
            &desk.facts.visible_levels,
            &mut desk.findings,
            &self.graphs,
            &desk.scheduler,
        );
        self.follow_solution(desk);
    }

    fn follow_solution(&mut self, desk: &mut Desk) {
        let (board, mode) = (self.document.board(), &self.active.mode);
        let trial = match mode {
            Mode::Edit(edit) => Some(edit.trial(&self.document, desk.tools)),
            Mode::Replay(_) => Some((board, TrialEdit::Click(desk.tools))),
            _ => None,
        };
        let scene = Scene {
            board,
            is_playing: self.is_playing(),
            replayed: None,
            trial,
            focus: desk.facts.pointer.or(self.cursor()),
        };
        let chosen =
            self.solutions.shown().filter(|it| it.trace.is_solved()).map(|it| &it.trace.moves[..]);
        self.overlays.refresh(&scene, chosen, &desk.findings, &self.graphs, &desk.scheduler);
        let route = route(mode, &self.solutions);
        let is_wanted = !route.is_empty()
            && board.box_count() > 1
            && matches!(desk.findings.rating(board), Some(Ok(_)));
        if self.pitfalls.follow(is_wanted.then(|| (board.clone(), route.to_vec()))) {
            let graphs = Arc::clone(&self.graphs);
            self.pitfalls.start(&desk.scheduler, Priority::Light, move |(board, moves), run| {
                let solved = Puzzle::new(&board).ok().zip(Solution::of_moves(&board, &moves));
                run.set(solved.and_then(|(puzzle, solution)| {
                    pitfalls(puzzle, &solution, &graphs, run.budget, run.cancel)
                }));
            });
        }
    }

    /// Brings everything that is derived from the level in line with it.
    pub(super) fn refresh(&mut self, desk: &mut Desk) {
        self.active.fit(&mut self.document, desk);
        self.overlays.what_if.share(self.document.board(), &mut desk.findings);
        self.follow_level(desk);
        if let Mode::Play(play) = &mut self.active.mode {
            play.poll(self.solutions.best(desk.findings.measure()).map(|best| &best.trace), desk);
            if play.take_win().is_some_and(|win| {
                self.solutions.keep_if_best(
                    &mut self.document,
                    PLAYED,
                    &win,
                    self.verdict.search.is_proved(),
                )
            }) {
                self.follow_level(desk);
            }
        }
        if let Some(cause) = self.warnings.follow(&self.document, &desk.scheduler) {
            desk.outbox.refuse(format!("The levels cannot be checked: {cause}."));
        }
        self.follow_solution(desk);
    }

    fn follow_level(&mut self, desk: &mut Desk) {
        self.verdict.refresh(&self.document, &mut desk.findings, &desk.scheduler);
        self.solve_all.refresh(&self.document, &desk.findings, &desk.scheduler);
        let best = self.verdict.search.solution();
        if let Some(cause) = self.solutions.follow(
            self.document.entry(),
            best,
            desk.findings.measure(),
            &desk.scheduler,
        ) {
            desk.outbox.refuse(format!("The solutions cannot be listed: {cause}."));
        }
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
