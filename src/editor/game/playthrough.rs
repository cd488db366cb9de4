//! A level being played: the moves so far, and their own undo.

use super::log::{HERE, Logged, join_turns};
use super::route;
use super::timeline::Timeline;
use crate::level::{Board, Direction, Move, Position, Puzzle, Symmetry, Trace, is_won};

/// Taking over from a longer replay is undone in one step, not move by move.
const MAX_SINGLE_TURNS: usize = 100_000;

/// The word for a restart in a game's log.
const RESTART: &str = "restart";

/// What one key or click did.
enum Turn {
    Moves(Vec<Move>),
    /// With the moves that it threw away.
    Restart(Vec<Move>),
}

/// A box that has been clicked, and the cells that it can be pushed to.
pub struct Held {
    pub at: Position,
    pub range: Vec<Position>,
}

pub struct Playthrough {
    start: Board,
    /// After all the moves made, which the timeline may not be showing yet.
    board: Board,
    timeline: Timeline,
    held: Option<Held>,
    done: Vec<Turn>,
    undone: Vec<Turn>,
}

impl Playthrough {
    fn new(start: Board) -> Self {
        let timeline = Timeline::new(start.clone(), Vec::new());
        Self {
            board: start.clone(),
            start,
            timeline,
            held: None,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> &[Move] {
        &self.timeline.moves()[..self.timeline.playhead().goal()]
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn animate(&mut self, seconds: f64, speed: f64) {
        self.timeline.hurry(seconds, speed);
    }

    pub fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    pub fn let_go(&mut self) {
        self.held = None;
    }

    pub fn is_won(&self) -> bool {
        is_won(&self.board, self.moves())
    }

    /// Starts again and makes the first `done` of `moves`, each a turn. The rest can be redone.
    pub fn take_over(&mut self, moves: &[Move], done: usize) {
        self.restart();
        let turn = if moves.len() > MAX_SINGLE_TURNS { moves.len() } else { 1 };
        let (made, rest) = moves.split_at(done.min(moves.len()));
        let mut follow = |moves: &[Move]| {
            moves.chunks(turn).for_each(|turn| self.play(turn.iter().map(|made| made.direction)));
            self.done.len()
        };
        (follow(made)..follow(rest)).for_each(|_| self.undo());
        self.timeline.jump_to(self.timeline.playhead().goal());
    }

    /// Makes these moves, as far as they are legal and the game is not won, as one turn.
    pub fn play(&mut self, directions: impl IntoIterator<Item = Direction>) {
        let (mut board, mut is_over) = (self.board.clone(), self.is_won());
        let legal = |direction: Direction| {
            let made = (!is_over).then(|| board.step(direction))??;
            is_over = made.pushes && board.is_solved();
            Some(made)
        };
        let moves: Vec<Move> = directions.into_iter().map_while(legal).collect();
        self.held = None;
        if !moves.is_empty() {
            self.go_on(&moves);
            self.done.push(Turn::Moves(moves));
            self.undone.clear();
        }
    }

    /// Walks to a cell, picks a box, or pushes the picked box there. Says whether that was possible.
    pub fn click(&mut self, at: Position) -> bool {
        let held = self.held.take().map(|held| held.at);
        if self.board.has_box(at) {
            self.held =
                (held != Some(at)).then(|| Held { at, range: route::push_range(&self.board, at) });
            return true;
        }
        let path = match held {
            Some(the_box) => route::push(&self.board, the_box, at),
            None => self.board.walk_to(at),
        };
        path.map(|path| self.play(path)).is_some()
    }

    pub fn restart(&mut self) {
        if !self.moves().is_empty() {
            self.done.push(Turn::Restart(self.moves().to_vec()));
            self.undone.clear();
            self.go_back(self.moves().len());
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        let Some(turn) = self.done.pop() else { return };
        match &turn {
            Turn::Moves(moves) => self.go_back(moves.len()),
            Turn::Restart(moves) => {
                self.go_on(moves);
                self.timeline.jump_to(usize::MAX);
            }
        }
        self.undone.push(turn);
    }

    pub fn redo(&mut self) {
        let Some(turn) = self.undone.pop() else { return };
        match &turn {
            Turn::Moves(moves) => self.go_on(moves),
            Turn::Restart(moves) => self.go_back(moves.len()),
        }
        self.done.push(turn);
    }

    fn go_on(&mut self, moves: &[Move]) {
        for made in moves {
            self.board.step(made.direction);
        }
        self.timeline.continue_with(moves);
        self.held = None;
    }

    fn go_back(&mut self, count: usize) {
        let kept = self.moves().len() - count;
        for &made in self.timeline.moves()[kept..kept + count].iter().rev() {
            self.board.take_back(made);
        }
        // Only a single move is shown going backwards.
        self.timeline.jump_to(if count == 1 { kept + 1 } else { kept });
        self.timeline.head_for(kept);
        self.held = None;
    }
}

impl Logged for Playthrough {
    const FOLDER: &str = "games";

    /// Where a move is not possible just as it was made, the turns up to the next restart are left out.
    fn from_log(level: &Board, log: &str, symmetry: Symmetry) -> Option<Self> {
        let mut game = Self::new(Puzzle::new(level).ok()?.board().clone());
        let (mut here, mut is_on_course) = (usize::MAX, true);
        for word in log.split(' ') {
            match word {
                HERE => here = game.done.len(),
                RESTART => {
                    game.restart();
                    is_on_course = true;
                }
                _ if is_on_course => {
                    let lurd = symmetry.lurd(word);
                    let trace = Trace::of_lurd(&game.board, &lurd);
                    let as_made = trace.moves.iter().zip(lurd.chars());
                    let kept = as_made
                        .take_while(|(made, sign)| made.pushes == sign.is_uppercase())
                        .count();
                    is_on_course = kept == lurd.len();
                    game.play(trace.directions().take(kept));
                }
                _ => {}
            }
        }
        (here..game.done.len()).for_each(|_| game.undo());
        game.timeline.jump_to(game.timeline.playhead().goal());
        Some(game)
    }

    fn log(&self) -> String {
        let word = |turn: &Turn| match turn {
            Turn::Moves(moves) => moves.iter().map(Move::to_string).collect(),
            Turn::Restart(_) => RESTART.to_owned(),
        };
        join_turns(self.done.iter().map(word), self.undone.iter().rev().map(word))
    }

    fn level(&self) -> &Board {
        &self.start
    }

    fn moves_at_stake(&self) -> usize {
        if self.is_won() { 0 } else { self.moves().len() }
    }
}
