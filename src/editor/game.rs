//! A level being played: the moves so far, and their own undo.

use super::route;
use super::timeline::Timeline;
use crate::level::{Board, Direction, Move, Position};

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

pub struct Game {
    start: Board,
    /// After all the moves made, which the timeline may not be showing yet.
    board: Board,
    pub timeline: Timeline,
    pub held: Option<Held>,
    done: Vec<Turn>,
    undone: Vec<Turn>,
}

impl Game {
    pub fn new(start: Board) -> Self {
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

    pub fn start(&self) -> &Board {
        &self.start
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> &[Move] {
        &self.timeline.moves()[..self.timeline.goal()]
    }

    /// Makes these moves, as far as they are legal, as one turn.
    pub fn play(&mut self, directions: impl IntoIterator<Item = Direction>) {
        let mut board = self.board.clone();
        let legal =
            |direction: Direction| if board.is_solved() { None } else { board.step(direction) };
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
            None => route::walk(&self.board, at),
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
