//! The mode that a tab is in, and the ways from one mode into another.

use super::Mode;
use super::edit::{Edit, EditCommand};
use super::losses::watch_for_losses;
use super::play::{GameCommand, PLAYED, Play};
use crate::editor::analysis::{Analysis, Listed, Owner, Solutions, keep};
use crate::editor::document::{
    ClickEffect, Document, Entry, LevelId, Revision, Tool, Tools, arrange,
};
use crate::editor::game::{Playhead, Playthrough, ReplayCommand, Timeline};
use crate::editor::runtime::Message;
use crate::editor::stores::Games;
use crate::insight::Reason;
use crate::insight::layers::{self, Layers};
use crate::level::{
    Board, ClassicPuzzle, Floor, Level, Move, Position, PushAt, Puzzle, Score, Trace, counted,
};
use crate::solver::grid::Way;

/// The replay of a lost attempt starts so many moves before the push that lost it.
const RUN_UP: usize = 6;

const SOLVED_BACKWARDS: &str = "Solution, played backwards";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModeCommand {
    /// Goes back to editing.
    Leave,
    TogglePlay,
    /// Plays backwards from the solved board, or forwards again.
    ToggleBackwards,
    /// Takes over from where the replay stands.
    PlayOn,
    EditFromHere,
    /// Replays one of the listed solutions, or else the best.
    Watch(Option<Owner>),
    /// Shows breadth-first search layer by layer, on the replay's controls.
    WatchSearch,
    /// Replays the moves that come nearest to solving an unsolvable level.
    WatchNearestMiss,
    /// Replays the attempt with this index, as far as the push that lost it.
    WatchAttempt(usize),
    /// Replays a solution that does without this push of the chosen one.
    Bypass(PushAt),
}

pub struct ActiveMode {
    pub mode: Mode,
    /// The level that `mode` was entered on.
    level: Option<LevelId>,
    pub games: Games,
    /// The revision that the games have last followed.
    followed: Option<Revision>,
}

impl ActiveMode {
    pub fn new(games: Games) -> Self {
        Self { mode: Mode::Edit(Edit::default()), level: None, followed: None, games }
    }

    pub fn allows(&self, command: ModeCommand) -> bool {
        use ModeCommand as C;
        match command {
            C::Leave | C::TogglePlay | C::ToggleBackwards | C::Watch(_) | C::WatchSearch => true,
            C::PlayOn => matches!(self.mode, Mode::Replay(_)),
            C::EditFromHere if let Some(game) = self.mode.backwards() => !game.board().is_solved(),
            C::EditFromHere => {
                self.mode.timeline().is_some_and(|it| it.playhead().has_left_start())
            }
            C::Bypass(_) | C::WatchNearestMiss | C::WatchAttempt(_) => !self.mode.is_playing(),
        }
    }

    pub fn handle(
        &mut self,
        command: ModeCommand,
        document: &mut Document,
        analysis: &mut Analysis,
        message: &mut Message,
    ) {
        use ModeCommand as C;
        match command {
            C::Leave => self.leave(document),
            C::TogglePlay if self.mode.is_playing() => self.leave(document),
            C::ToggleBackwards if self.mode.backwards().is_none() => {
                self.start_backwards(document, message)
            }
            C::TogglePlay | C::ToggleBackwards => self.start_play(false, document, message),
            C::PlayOn => {
                let Some(replay) = self.mode.timeline() else { return };
                let (moves, done) = (replay.moves().to_vec(), replay.applied());
                self.start_play(false, document, message);
                if let Mode::Play(play) = &mut self.mode {
                    play.take_over(&moves, done);
                    message.say(format!("Your turn, after {}.", counted(done, "move")));
                }
            }
            C::EditFromHere => {
                let Some(level) = self.position_as_level(document) else { return };
                self.leave(document);
                arrange::insert(document, Entry::new(level));
                message.say("The position is a new level. The old one is as it was.");
            }
            C::Watch(owner) => {
                analysis.solutions.choose(owner);
                let Some(Listed { trace, .. }) = analysis.solutions.shown() else { return };
                // A solution runs from the start. Other moves are shown where they stop.
                let first = if trace.is_solved() {
                    ReplayCommand::PlayOrPause
                } else {
                    ReplayCommand::Seek(trace.current)
                };
                self.start_replay(&trace.moves, first, document);
            }
            C::WatchSearch => self.watch_search(document, message),
            C::WatchNearestMiss => {
                let Some(moves) = analysis.verdict.search.reason().and_then(Reason::nearest_miss)
                else {
                    return;
                };
                self.start_replay(moves, ReplayCommand::PlayOrPause, document);
            }
            C::WatchAttempt(index) => {
                let played = analysis.attempts.of(document.entry());
                let Some(attempt) = played.and_then(|it| it.attempts.get(index)) else { return };
                // The moves that led to a loss matter most, and a long game would take minutes to get there.
                let stop = analysis.attempts.judgement.value.loss(index).map(|loss| loss.at);
                let first = ReplayCommand::Seek(stop.map_or(0, |it| it.saturating_sub(RUN_UP)));
                self.start_replay(&attempt.trace.moves, first, document);
                self.mode.steer(|playhead| playhead.head_for(stop.unwrap_or(usize::MAX)));
            }
            C::Bypass(push) => {
                let forced = &mut analysis.overlays.forced_pushes;
                let Some(bypass) = forced.bypass(push) else { return };
                forced.bypassed = Some(push);
                let score = Score::of(bypass.moves());
                message.say(format!("This solution, {score}, does without that push."));
                self.start_replay(bypass.moves(), ReplayCommand::PlayOrPause, document);
            }
        }
    }

    /// Ends any other mode first.
    pub fn edit(
        &mut self,
        command: EditCommand,
        document: &mut Document,
        tools: &mut Tools,
        message: &mut Message,
    ) {
        if self.mode.edit().is_none() {
            self.leave(document);
        }
        if let Mode::Edit(edit) = &mut self.mode {
            if let Some((ClickEffect::Place(tool @ (Tool::Box | Tool::Target), Some(_)), _)) =
                edit.stroke()
            {
                message.say(format!(
                    "The {} has moved. To have several, untick Single box.",
                    tool.noun()
                ));
            }
            watch_for_losses(command, document, message, |document| {
                edit.handle(command, document, tools)
            });
        }
    }

    pub fn play(&mut self, command: GameCommand, document: &mut Document, message: &mut Message) {
        match &mut self.mode {
            Mode::Play(play) => play.turn(|game| command.apply(game, message)),
            Mode::Backwards(game) => {
                let was_solved = game.solution_from_end().is_some();
                command.apply(game, message);
                self.games.keep(document.entry().id, game);
                if let Some(solution) = game.solution_from_end().filter(|_| !was_solved) {
                    let trace = Trace::of_lurd(document.board(), &solution.to_string());
                    keep(document, SOLVED_BACKWARDS, &trace);
                }
            }
            Mode::Edit(_) | Mode::Replay(_) | Mode::Search(..) => {}
        }
    }

    /// Starts to replay the chosen solution, unless a replay or a search is showing already.
    pub fn steer(
        &mut self,
        command: ReplayCommand,
        document: &mut Document,
        solutions: &Solutions,
    ) {
        match solutions.shown().filter(|_| self.mode.playhead().is_none()) {
            Some(listed) => self.start_replay(&listed.trace.moves, command, document),
            None => self.mode.steer(|playhead| playhead.handle(command)),
        }
    }

    /// The one way out of any mode, and of a drag. It leads to editing.
    pub fn leave(&mut self, document: &mut Document) {
        match &mut self.mode {
            Mode::Edit(edit) if edit.stroke().is_some() => edit.release(document),
            Mode::Edit(_) => {}
            mode => *mode = Mode::Edit(Edit::default()),
        }
    }

    fn enter(&mut self, mode: Mode, document: &mut Document) {
        self.leave(document);
        document.end_gesture();
        self.mode = mode;
    }

    fn start_play(&mut self, shows_outlook: bool, document: &mut Document, message: &mut Message) {
        self.leave(document);
        if let Err(draft) = Puzzle::new(document.board()) {
            message.refuse(format!("It cannot be played, since it is {}.", draft.words()));
        } else if let Some(game) = self.resume(Way::Push, document, message) {
            self.enter(Mode::Play(Box::new(Play::new(game, shows_outlook))), document);
        }
    }

    fn start_backwards(&mut self, document: &mut Document, message: &mut Message) {
        self.leave(document);
        match self.resume(Way::Pull, document, message) {
            Some(game) => self.enter(Mode::Backwards(Box::new(game)), document),
            None if document.board().other_game.is_some() => {
                self.start_play(false, document, message)
            }
            None if !document.board().is_classic() => {
                message.refuse(document.board().words_on_not_classic("Playing backwards") + ".")
            }
            None => message.refuse("Playing backwards needs a target, with floor beside it."),
        }
    }

    fn start_replay(&mut self, moves: &[Move], first: ReplayCommand, document: &mut Document) {
        self.enter(Mode::Replay(Timeline::new(document.board().clone(), moves.to_vec())), document);
        self.mode.steer(|playhead| playhead.handle(first));
    }

    fn watch_search(&mut self, document: &mut Document, message: &mut Message) {
        self.leave(document);
        if !document.board().is_classic() {
            return message
                .refuse(document.board().words_on_not_classic("Watching the search") + ".");
        }
        let Some(layers) = ClassicPuzzle::new(document.board()).and_then(Layers::of) else {
            let needs =
                format!("a player, one box, one target, and at most {} cells", layers::MAX_CELLS);
            return message.refuse(format!("Watching the search needs {needs}."));
        };
        let mut playhead = Playhead::new(layers.depth());
        playhead.head_for(usize::MAX);
        self.enter(Mode::Search(Box::new(layers), playhead), document);
    }

    /// Moves the replay or the game on by `seconds`.
    pub fn animate(&mut self, seconds: f64, replay_speed: f64) {
        match &mut self.mode {
            Mode::Play(play) => play.animate(seconds, replay_speed),
            Mode::Backwards(game) => game.animate(seconds, replay_speed),
            Mode::Replay(replay) => replay.advance(seconds * replay_speed),
            mode => mode.steer(|playhead| playhead.advance(seconds * replay_speed)),
        }
    }

    /// The position of the game or the replay, as a new level.
    fn position_as_level(&self, document: &Document) -> Option<Level> {
        let after = |moves: usize| format!("after {}", counted(moves, "move"));
        let (board, when) = match &self.mode {
            Mode::Play(play) => (play.game().board(), after(play.game().moves().len())),
            Mode::Replay(replay) => (replay.board(), after(replay.applied())),
            Mode::Backwards(game) => {
                (game.board(), format!("{} back", counted(game.pushes(), "pull")))
            }
            Mode::Edit(_) | Mode::Search(..) => return None,
        };
        let original @ Level { title, .. } = document.level();
        let number = format!("Level {}", document.current() + 1);
        let title = format!("{}, {when}", if title.is_empty() { &number } else { title });
        let mut level = Level { title, ..original.with_only(board.as_a_start()) };
        level.keep_game("", document.about().other_game());
        if let Some(solution) = self.mode.backwards().and_then(Playthrough::way_back) {
            level.add_record("Solution, designed backwards", solution.to_string());
        }
        Some(level)
    }

    /// Play follows from level to level. Whatever else belonged to another board ends.
    pub fn refresh(
        &mut self,
        document: &mut Document,
        analysis: &mut Analysis,
        tools: &mut Tools,
        message: &mut Message,
    ) {
        let (level, board) = (document.entry().id, document.board());
        let is_new_level = self.level.replace(level) != Some(level);
        if is_new_level {
            tools.suit_pack(document);
            self.games.load(document);
        }
        tools.suit(board);
        let revision = Some(document.revision());
        if !self.mode.is_drawing() && std::mem::replace(&mut self.followed, revision) != revision {
            self.games.follow_edit(document);
        }
        match &mut self.mode {
            Mode::Edit(edit) if is_new_level => *edit = Edit::default(),
            Mode::Edit(edit) => edit.fit(board),
            Mode::Replay(replay)
                if is_new_level
                    || !replay.playhead().has_left_start()
                    || has_other_walls(replay.board(), board) =>
            {
                self.leave(document)
            }
            Mode::Search(layers, _) if layers.board() != board => self.leave(document),
            Mode::Play(play) if is_new_level || play.game().level() != board => {
                let shows_outlook = play.shows_outlook();
                self.start_play(shows_outlook, document, message);
            }
            Mode::Backwards(game) if is_new_level || game.level() != board => {
                self.start_backwards(document, message)
            }
            Mode::Replay(_) | Mode::Search(..) | Mode::Play(_) | Mode::Backwards(_) => {}
        }
        if let Mode::Play(play) = &mut self.mode {
            analysis.refresh_level(document);
            play.refresh(analysis, message);
            if std::mem::take(&mut play.has_changed) {
                self.games.keep(level, play.game());
            }
            // Friends' wins are compared with the author's, so a first one is kept even if it is no best.
            let is_awaited =
                analysis.attempts.of(document.entry()).is_some_and(|it| it.own.is_none());
            play.take_win().map(|win| match is_awaited {
                true => keep(document, PLAYED, &win),
                false => analysis.solutions.keep_if_best(document, PLAYED, &win),
            });
        }
    }

    /// The current level's game, and a word on it if it is under way.
    fn resume(
        &mut self,
        way: Way,
        document: &Document,
        message: &mut Message,
    ) -> Option<Playthrough> {
        let (game, is_cut) = self.games.resume(way, document)?;
        let moves = counted(game.moves_at_stake(), "move");
        if is_cut {
            message.say(format!("Since the edit, your game only gets as far as {moves}."));
        } else if game.moves_at_stake() > 0 {
            message.say(format!("Your game goes on after {moves}. R starts again."));
        }
        Some(game)
    }
}

/// Work in the background, such as closing shortcuts, can change a board that is being replayed.
fn has_other_walls(position: &Board, board: &Board) -> bool {
    let ground = |board: &Board, at: Position| {
        let floor =
            if let Floor::FilledHole(_) = board.floor(at) { Floor::Hole } else { board.floor(at) };
        (board.is_wall(at), floor)
    };
    position.region() != board.region()
        || position.win() != board.win()
        || board.positions().any(|at| ground(position, at) != ground(board, at))
}
