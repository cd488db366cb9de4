//! One chain of small random changes, which takes a turn for the worse less and less often.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::judge::Judge;
use super::{Best, Candidate, Origin, Request};
use crate::insight::Shape;
use crate::level::{Board, Cell, Direction, Position};

/// Losing this share of the moves is accepted about one time in three, at first and at last.
const FIRST_HEAT: f64 = 0.05;
const LAST_HEAT: f64 = 0.01;

/// Dense boards are quick to judge, and long levels are dense.
const MOST_FIRST_WALLS: f64 = 0.3;

pub(super) struct Chain<'a> {
    judge: &'a Judge<'a>,
    origin: &'a Origin,
    enough_moves: usize,
    taken: &'a HashSet<Shape>,
    shared_best: &'a Best,
    random: Pcg64Mcg,
    current: Option<Candidate>,
    keeps_targets_clear: bool,
    best: Option<Candidate>,
}

impl<'a> Chain<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        request: &'a Request,
        number: usize,
        first: Option<Candidate>,
        taken: &'a HashSet<Shape>,
        shared_best: &'a Best,
    ) -> Self {
        let mut seeds = Pcg64Mcg::seed_from_u64(request.seed);
        let seed = (0..=number).fold(0, |_, _| seeds.random());
        let mut chain = Self {
            judge,
            origin: &request.origin,
            enough_moves: *request.moves.end(),
            taken,
            shared_best,
            random: Pcg64Mcg::seed_from_u64(seed),
            current: None,
            keeps_targets_clear: request.keeps_targets_clear,
            best: None,
        };
        if let Some(first) = first {
            chain.accept(first);
        }
        chain
    }

    pub fn into_best(self) -> Option<Candidate> {
        self.best
    }

    /// Runs until `spent`, given the rounds done, says that the whole effort is.
    pub fn run(&mut self, spent: impl Fn(f64) -> f64) {
        let mut rounds = 0.0;
        while self.best.as_ref().is_none_or(|best| best.moves < self.enough_moves) {
            let spent = spent(rounds);
            if !(0.0..1.0).contains(&spent) {
                return;
            }
            let (found, work) = match self.current.as_ref().map(|current| current.board.clone()) {
                Some(board) => self.judge.rate(self.changed(board)),
                None => self.judge.backward(&self.fresh_board()),
            };
            rounds += work;
            let Some(found) = found else { continue };
            let moves = self.current.as_ref().map_or(0, |current| current.moves) as f64;
            let heat = (moves + 10.0) * (FIRST_HEAT + (LAST_HEAT - FIRST_HEAT) * spent);
            if self.random.random::<f64>() < ((found.moves as f64 - moves) / heat).exp() {
                self.accept(found);
            }
        }
    }

    fn accept(&mut self, found: Candidate) {
        let is_covered = |at: Position| found.board.has_box(at) || found.board.player() == Some(at);
        if self.best.as_ref().map_or(0, |best| best.moves) < found.moves
            && !(self.keeps_targets_clear && found.board.targets().any(is_covered))
            && (self.taken.is_empty() || !self.taken.contains(&Shape::of(&found.board)))
        {
            let tidy =
                Candidate { board: self.with_pockets_filled(&found.board), moves: found.moves };
            self.shared_best.offer(&tidy);
            self.best = Some(tidy);
        }
        self.current = Some(found);
    }

    /// Floor that the player cannot reach only distracts, unless it is the margin of a given board.
    fn with_pockets_filled(&self, board: &Board) -> Board {
        let mut filled = board.clone();
        if let Origin::Nothing { .. } = self.origin {
            let area = board.player_area();
            for at in board.positions().filter(|&at| !area[board.index(at)] && board.is_bare(at)) {
                filled.set(at, Cell::Wall);
            }
        }
        filled
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.random.random_range(0..items.len().max(1) as u32) as usize).copied()
    }

    /// Something to try while there is no solvable board yet.
    fn fresh_board(&mut self) -> Board {
        match self.origin {
            Origin::Board { board, .. } => {
                let changes = self.random.random_range(1..16);
                (0..changes).fold(board.clone(), |board, _| self.changed(board))
            }
            &Origin::Nothing { rows, columns, boxes } => {
                let mut board = Board::blank(rows, columns);
                let walls = MOST_FIRST_WALLS * self.random.random_range(0.0_f64..1.0).powf(0.2);
                let mut left: Vec<Position> = board.positions().collect();
                for _ in 0..boxes {
                    let place = self.random.random_range(0..left.len() as u32);
                    board.set(left.swap_remove(place as usize), Cell::Target);
                }
                for at in left.into_iter().filter(|_| self.random.random_bool(walls)) {
                    board.set(at, Cell::Wall);
                }
                board
            }
        }
    }

    fn changed(&mut self, mut board: Board) -> Board {
        let workspace = &self.judge.workspace;
        let (Some(at), Some(step)) = (self.pick(&workspace.cells), self.pick(&Direction::ALL))
        else {
            return board;
        };
        // Boxes and the player are left to a judge that places them.
        let kinds = if self.judge.places_pieces() { 10 } else { 12 };
        match self.random.random_range(0..kinds) {
            0..4 => self.flip_wall(&mut board, at),
            4..8 => {
                let beside = at.neighbour(step);
                let diagonal = beside.neighbour(Direction::ALL[(step as usize + 1) % 4]);
                let other = if self.random.random_ratio(1, 4) { diagonal } else { beside };
                self.flip_wall(&mut board, at);
                self.flip_wall(&mut board, other);
            }
            8..10 => self.move_piece(&mut board, Cell::is_target, Cell::with_target, at, step),
            10 => self.move_piece(&mut board, Cell::has_box, Cell::with_box, at, step),
            _ => {
                if board.cell(at).is_free()
                    && board.player().is_some_and(|player| workspace.contains(player))
                {
                    board.place_player(at);
                }
            }
        }
        board
    }

    /// Moves one of the pieces that `has` finds, by a `step` or else to `far`.
    fn move_piece(
        &mut self,
        board: &mut Board,
        has: fn(Cell) -> bool,
        with: fn(Cell, bool) -> Cell,
        far: Position,
        step: Direction,
    ) {
        let workspace = &self.judge.workspace;
        let pieces: Vec<Position> =
            workspace.cells.iter().copied().filter(|&at| has(board.cell(at))).collect();
        let Some(from) = self.pick(&pieces) else { return };
        let to = if self.random.random() { from.neighbour(step) } else { far };
        if workspace.contains(to) && !has(board.cell(to)) {
            board.set(from, with(board.cell(from), false));
            board.set(to, with(board.cell(to), true));
        }
    }

    fn flip_wall(&self, board: &mut Board, at: Position) {
        if !self.judge.workspace.contains(at) || board.is_target(at) {
            return;
        }
        if board.is_wall(at) {
            board.set(at, Cell::Floor);
        } else if self.judge.places_pieces() || board.is_bare(at) {
            board.set(at, Cell::Wall);
        }
    }
}
