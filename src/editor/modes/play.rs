//! Playing: the game, and the solver's advice on it.

use std::sync::Arc;
use std::time::Duration;

use crate::editor::analysis::{Analysis, BoardSearch, Solutions, keep};
use crate::editor::document::Document;
use crate::editor::game::{Playthrough, Stride, route};
use crate::editor::runtime::{Message, Priority, Scheduler};
use crate::level::{Board, Direction, Ending, Measure, Move, Position, Solution, Trace, counted};
use crate::solver::{Outcome, Precedent, lost_pieces};

/// "Finish for me" waits this long for a proof before it takes the best solution known.
const PATIENCE: Duration = Duration::from_secs(1);

pub const PLAYED: &str = "Played solution";

/// For a game forwards or backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameCommand {
    Walk(Direction),
    /// Backwards, a step that leaves the box behind.
    WalkAway(Direction),
    Click(Position),
    /// These three are of the box that has been clicked or pressed.
    DragTo(Position),
    Drop,
    LetGo,
    /// These go along the line of play: to after so many moves, or by one stride.
    Seek(usize),
    Back(Stride),
    Forward(Stride),
    /// To the line with this index among those that were left.
    SwitchLine(usize),
    Undo,
    Redo,
    Restart,
}

impl GameCommand {
    pub fn is_allowed(self, game: &Playthrough) -> bool {
        match self {
            Self::Walk(_) | Self::WalkAway(_) | Self::Click(_) | Self::LetGo => true,
            Self::Seek(_) | Self::Back(_) | Self::Forward(_) | Self::SwitchLine(_) => true,
            Self::DragTo(_) | Self::Drop => game.is_dragging(),
            Self::Undo => game.can_undo(),
            Self::Redo => game.can_redo(),
            Self::Restart => !game.moves().is_empty(),
        }
    }

    pub fn apply(self, game: &mut Playthrough, message: &mut Message) {
        let mut refuse_unless = |is_possible: bool| {
            if !is_possible {
                message.refuse("There is no way to get there.");
            }
        };
        match self {
            Self::Walk(direction) => game.walk([direction], true),
            Self::WalkAway(direction) => game.walk([direction], false),
            Self::Click(at) => refuse_unless(game.click(at)),
            Self::DragTo(at) => game.drag_to(at),
            Self::Drop => refuse_unless(game.drop_box()),
            Self::Seek(count) => game.seek(count),
            Self::Back(stride) => game.step(stride, false),
            Self::Forward(stride) => game.step(stride, true),
            Self::SwitchLine(index) => game.switch_to(index),
            Self::LetGo => game.held = None,
            Self::Undo => game.undo(),
            Self::Redo => game.redo(),
            Self::Restart => game.restart(),
        }
    }
}

/// For a game forwards only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayCommand {
    Ask(Help),
    ToggleOutlook,
    /// Stores the game with the level: as a solution if it is won, else as a snapshot.
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Hint,
    Finish,
}

pub struct Play {
    game: Playthrough,
    lost_pieces: Vec<Position>,
    /// Whether to keep saying if the position can still be won.
    shows_outlook: bool,
    /// Asked for in this position.
    help: Option<Help>,
    /// The verdict on this position, once something has needed it.
    advice: Option<BoardSearch>,
    /// The last position that had a known solution, to go on from.
    lead: Option<(Board, Solution)>,
    /// The count of the best solution known while the game was not won yet.
    par: [Option<usize>; 2],
    is_win_new: bool,
    /// Whether the game has changed since it was last kept.
    pub has_changed: bool,
}

impl Play {
    /// Goes on with a game. One that was won starts again, which can be undone.
    pub fn new(mut game: Playthrough, shows_outlook: bool) -> Self {
        if game.is_won() {
            game.restart();
        }
        Self {
            lost_pieces: lost_pieces(game.board()),
            game,
            shows_outlook,
            help: None,
            advice: None,
            lead: None,
            par: [None; 2],
            is_win_new: false,
            has_changed: false,
        }
    }

    pub fn game(&self) -> &Playthrough {
        &self.game
    }

    pub fn lost_pieces(&self) -> &[Position] {
        &self.lost_pieces
    }

    /// Whether it is known that the game can no longer be won.
    pub fn is_lost(&self) -> bool {
        !self.lost_pieces.is_empty()
            || self.advice().is_some_and(|it| it.outcome() == Ok(&Outcome::Unsolvable))
    }

    pub fn shows_outlook(&self) -> bool {
        self.shows_outlook
    }

    pub fn advice(&self) -> Option<&BoardSearch> {
        self.advice.as_ref()
    }

    pub fn par(&self, measure: Measure) -> Option<usize> {
        self.par[measure as usize]
    }

    /// The next move of the best solution known from here, if a hint was asked for.
    pub fn hint(&self) -> Option<Move> {
        let advice = self.advice().filter(|it| self.help == Some(Help::Hint) && is_ripe(it))?;
        advice.solution()?.moves().first().copied()
    }

    fn trace(&self) -> Trace {
        let moves = self.game.moves().to_vec();
        let ending = if self.game.is_won() { Ending::Solved } else { Ending::Unfinished };
        Trace { current: moves.len(), moves, ending }
    }

    /// The game, once, when it has just been won.
    pub fn take_win(&mut self) -> Option<Trace> {
        std::mem::take(&mut self.is_win_new).then(|| self.trace())
    }

    pub fn animate(&mut self, seconds: f64, replay_speed: f64) {
        self.game.animate(seconds, replay_speed);
    }

    pub fn allows(&self, command: PlayCommand, solutions: &Solutions) -> bool {
        let moves = self.game.moves();
        match command {
            PlayCommand::Ask(_) => !self.game.is_won(),
            PlayCommand::ToggleOutlook => true,
            PlayCommand::Keep => !moves.is_empty() && !solutions.has_record(moves),
        }
    }

    pub fn handle(&mut self, command: PlayCommand, document: &mut Document, message: &mut Message) {
        use PlayCommand as C;
        match command {
            C::Ask(help) => self.help = Some(help),
            C::ToggleOutlook => self.shows_outlook ^= true,
            C::Keep => {
                let is_won = self.game.is_won();
                keep(document, if is_won { PLAYED } else { "Snapshot" }, &self.trace());
                let noun = if is_won { "solution" } else { "snapshot" };
                message.say(format!("The {noun} is kept with the level."));
            }
        }
    }

    /// Takes over after the first `done` of `moves`.
    pub fn take_over(&mut self, moves: &[Move], done: usize) {
        self.turn(|game| game.take_over(moves, done));
        self.is_win_new = false;
    }

    /// Plays pasted moves from here, or from the start if that is plainly where they belong.
    pub fn paste(&mut self, lurd: &str, message: &mut Message) {
        let [onwards, afresh] =
            [self.game.board(), self.game.level()].map(|it| Trace::of_lurd(it, lurd));
        let is_cased = lurd.contains(char::is_uppercase) && lurd.contains(char::is_lowercase);
        let fit = |trace: &Trace| {
            let has_its_pushes =
                is_cased && trace.to_string() == crate::format::lurd::spelled_out(lurd);
            (trace.is_solved(), trace.ending != Ending::Blocked, has_its_pushes)
        };
        let restarts = fit(&afresh) > fit(&onwards);
        let trace = if restarts { afresh } else { onwards };
        self.turn(|game| {
            if restarts {
                game.restart();
            }
            game.walk(trace.directions(), false);
        });
        let played = counted(trace.moves.len(), "pasted move");
        match trace.ending {
            Ending::Blocked => message.refuse(format!("Played {played}. The next one is blocked.")),
            Ending::Backwards => {
                message.refuse("Those moves pull boxes, so they cannot be played.")
            }
            Ending::Unreadable(it) => {
                message.refuse(format!("Those moves cannot be played: {it}."))
            }
            _ if restarts => {
                message.say(format!("Played {played} from the start. Undo goes back."))
            }
            _ => message.say(format!("Played {played}.")),
        }
    }

    /// Every change to the game comes through here, and so is kept.
    pub fn turn(&mut self, act: impl FnOnce(&mut Playthrough)) {
        let (board, moves) = (self.game.board().clone(), self.game.moves().len());
        act(&mut self.game);
        if !board.has_same_content(self.game.board()) {
            self.lost_pieces = lost_pieces(self.game.board());
        }
        if (&board, moves) != (self.game.board(), self.game.moves().len()) {
            (self.help, self.is_win_new) = (None, self.game.is_won());
            self.has_changed = true;
        }
    }

    /// Brings the advice in line with the position, and acts on it.
    pub fn refresh(&mut self, analysis: &mut Analysis, message: &mut Message) {
        let measure = analysis.findings.measure();
        let best = analysis.solutions.best(measure).and_then(|best| best.solution.as_deref());
        self.advice.take_if(|advice| advice.measure() != measure || advice.was_interrupted);
        if !self.game.is_won() {
            self.par = Measure::BOTH.map(|it| best.map(|best| best.count(it)));
        }
        if let Some(stale) = self.advice.take_if(|advice| advice.board() != self.game.board()) {
            let lead = stale.solution().map(|it| (stale.board().clone(), it.clone()));
            self.lead = lead.or(self.lead.take());
        }
        if self.advice.is_none() && (self.shows_outlook || self.help.is_some()) {
            self.advice = Some(self.ask(best, measure, &analysis.scheduler));
        }
        let Some(advice) = &mut self.advice else { return };
        advice.poll();
        if let Some(rest) = advice.take_news().and(advice.solution()) {
            let (start, played) =
                (self.game.level(), self.game.moves().iter().map(|it| it.direction));
            if let Ok(whole) = Solution::replay(start, played.chain(rest.directions())) {
                analysis.findings.offer(start, &whole);
            }
        }
        let rest = advice.solution().filter(|_| self.help == Some(Help::Finish) && is_ripe(advice));
        if let Some(rest) = rest.cloned() {
            if !advice.is_proved() {
                message
                    .say("Finished with the best solution known, which may not be the shortest.");
            }
            self.turn(|game| game.walk(rest.directions(), false));
            (self.help, self.advice) = (None, None);
        }
    }

    fn ask(&self, best: Option<&Solution>, measure: Measure, scheduler: &Scheduler) -> BoardSearch {
        let best = best.map(|best| (self.game.level().clone(), best.clone()));
        let paths: Vec<(Board, Solution)> = best.into_iter().chain(self.lead.clone()).collect();
        let mut advice =
            BoardSearch::new(self.game.board().clone(), measure, Priority::Requested, scheduler);
        let precedent =
            paths.last().cloned().map(|(board, solution)| Precedent { board, solution });
        advice.search(precedent.map(Arc::new), move |now| {
            let ways = paths.iter().filter_map(|(start, path)| route::rejoin(start, path, now));
            Outcome::unproved(ways, measure)
        });
        advice
    }
}

fn is_ripe(advice: &BoardSearch) -> bool {
    advice.searching_for().is_none_or(|age| age >= PATIENCE)
}
