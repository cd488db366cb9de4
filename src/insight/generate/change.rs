//! The small random changes that a chain is made of, and the boards that it starts from.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::StartingPoint;
use super::workspace::{Layer, Workspace};
use crate::cancel::Cancel;
use crate::insight::Pulls;
use crate::level::{Board, Cell, Direction, Floor, Move, Position};

/// The most of a first board that is wall. Dense boards are quick to judge, and good levels are
/// dense.
const MAX_FIRST_WALLS: f64 = 0.3;

/// A changed board that has not been judged.
pub(super) struct ChangedBoard {
    pub board: Board,
    /// The moves that lead back to the position before boxes were pulled, the last one first.
    pub pulled: Vec<Move>,
}

pub(super) struct Changes<'a> {
    pub workspace: &'a Workspace,
    /// Whether changes also move the boxes and the player. If not, the judge places them.
    pub moves_pieces: bool,
    /// Whether every wall of the original stays. Taking one away never makes a solution longer.
    pub spares_walls: bool,
    /// Whether only walls change for now.
    pub spares_pieces: bool,
    pub random: Pcg64Mcg,
}

impl Changes<'_> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.random.random_range(0..items.len().max(1) as u32) as usize).copied()
    }

    /// Something to try while there is no solvable board yet.
    pub fn fresh(&mut self, starting_point: &StartingPoint, cancel: &Cancel) -> ChangedBoard {
        let &StartingPoint::Nothing { rows, columns, boxes } = starting_point else {
            let board = (0..self.random.random_range(1..16))
                .fold(self.workspace.original().clone(), |board, _| self.changed(board).board);
            return ChangedBoard { board, pulled: Vec::new() };
        };
        let mut board = Board::blank(rows, columns);
        let walls = MAX_FIRST_WALLS * self.random.random_range(0.0_f64..1.0).powf(0.2);
        let mut left: Vec<Position> = board.positions().collect();
        let mut take = |random: &mut Pcg64Mcg| {
            left.swap_remove(random.random_range(0..left.len() as u32) as usize)
        };
        for _ in 0..boxes {
            board.set(take(&mut self.random), Cell::BoxOnTarget);
        }
        board.place_player(take(&mut self.random));
        for at in
            left.into_iter().filter(|_| self.random.random_bool(walls) && !cancel.is_cancelled())
        {
            board.set(at, Cell::Wall);
            if self.moves_pieces
                && (self.workspace.is_in_slab(&board, at) || may_cut_floor(&board, at))
            {
                board.set(at, Cell::Floor);
            }
        }
        let mut changed = ChangedBoard { board, pulled: Vec::new() };
        let targets: Vec<Position> =
            changed.board.targets().filter(|_| self.moves_pieces).collect();
        for &at in targets.iter().chain(&targets).take_while(|_| !cancel.is_cancelled()) {
            self.pull(&mut changed, at);
        }
        changed
    }

    pub fn changed(&mut self, board: Board) -> ChangedBoard {
        let mut changed = ChangedBoard { board, pulled: Vec::new() };
        let (workspace, board) = (self.workspace, &mut changed.board);
        let (Some(at), Some(step)) = (self.pick(&workspace.cells), self.pick(&Direction::ALL))
        else {
            return changed;
        };
        let floors = workspace.loose_floors(board);
        if !floors.is_empty() && !self.spares_pieces && self.random.random_ratio(1, 4) {
            self.move_floor(board, &floors, at, step);
            return changed;
        }
        let kinds = if self.spares_pieces {
            8
        } else if self.moves_pieces {
            16
        } else {
            10
        };
        match self.random.random_range(0..kinds) {
            0..4 => self.flip_wall(board, at),
            4..8 => {
                let beside = at.neighbour(step);
                let diagonal = beside.neighbour(Direction::ALL[(step as usize + 1) % 4]);
                let other = if self.random.random_ratio(1, 4) { diagonal } else { beside };
                self.flip_wall(board, at);
                self.flip_wall(board, other);
            }
            8..10 => self.move_piece(board, Layer::Targets, at, step),
            10..12 => self.move_piece(board, Layer::Boxes, at, step),
            12..15 if workspace.frees_boxes() => {
                let boxes = self.pieces(board, Layer::Boxes);
                if let Some(the_box) = self.pick(&boxes) {
                    self.pull(&mut changed, the_box);
                }
            }
            _ if board.cell(at).is_free()
                && board.floor(at) != Floor::Hole
                && board.player().is_some_and(|it| workspace.contains(it)) =>
            {
                board.place_player(at)
            }
            _ => {}
        }
        changed
    }

    fn pieces(&self, board: &Board, layer: Layer) -> Vec<Position> {
        self.workspace.cells.iter().copied().filter(|&at| layer.has(board.cell(at))).collect()
    }

    /// Pulls a box to a random cell that it can get to, which leaves a solvable level solvable.
    fn pull(&mut self, changed: &mut ChangedBoard, the_box: Position) -> Option<()> {
        let (pulls, workspace) = (Pulls::of(changed.board.classic()?, the_box)?, self.workspace);
        let cells: Vec<Position> =
            pulls.cells().filter(|&at| at != the_box && workspace.contains(at)).collect();
        let steps = pulls.steps_to(self.pick(&cells)?)?;
        let mut board = changed.board.clone();
        steps.iter().for_each(|&step| board.take_back(step));
        if [&board, &changed.board]
            .iter()
            .all(|it| it.player().is_some_and(|at| workspace.contains(at)))
        {
            changed.board = board;
            changed.pulled.extend(steps);
        }
        Some(())
    }

    /// Moves one of the `floors` by a `step` or else to `far`. An arrow may turn instead.
    fn move_floor(
        &mut self,
        board: &mut Board,
        floors: &[Position],
        far: Position,
        step: Direction,
    ) {
        let Some(from) = self.pick(floors) else { return };
        let (floor, to) =
            (board.floor(from), if self.random.random() { from.neighbour(step) } else { far });
        let is_open =
            self.workspace.contains(to) && !board.is_wall(to) && board.floor(to) == Floor::Plain;
        if matches!(floor, Floor::Arrow(_)) && self.random.random() {
            board.set_floor(from, Floor::Arrow(step));
        } else if is_open && board.can_have(to, floor) {
            board.set_floor(from, Floor::Plain);
            board.set_floor(to, floor);
        }
    }

    /// Moves a box or a target, by a `step` or else to `far`.
    fn move_piece(&mut self, board: &mut Board, layer: Layer, far: Position, step: Direction) {
        let pieces = self.pieces(board, layer);
        let Some(from) = self.pick(&pieces) else { return };
        let to = if self.random.random() { from.neighbour(step) } else { far };
        let Some((from, to)) =
            self.workspace.twins(layer, from).zip(self.workspace.twins(layer, to))
        else {
            return;
        };
        let is_taken = |&at: &Position| {
            layer.has(board.cell(at))
                || board.floor(at) == Floor::Hole
                || layer == Layer::Boxes && board.player() == Some(at)
                || board.is_wall(at)
                    && (self.spares_walls
                        || self.workspace.twins(Layer::Walls, at).is_none_or(|it| it.len() > 1))
        };
        if from.len() == to.len() && !to.iter().any(is_taken) {
            let carry = if layer == Layer::Boxes { Board::move_box } else { Board::move_target };
            from.into_iter().zip(to).for_each(|(from, to)| carry(board, from, to));
        }
    }

    fn flip_wall(&self, board: &mut Board, at: Position) {
        let Some(cells) = self.workspace.twins(Layer::Walls, at) else { return };
        let gives_way = |&at: &Position| {
            !(board.is_target(at) || self.spares_walls && self.workspace.original().is_wall(at))
                && (!self.moves_pieces || board.is_wall(at) || board.is_bare(at))
        };
        if cells.iter().all(gives_way) {
            let cell = if board.is_wall(at) { Cell::Floor } else { Cell::Wall };
            cells.into_iter().for_each(|at| board.set(at, cell));
        }
    }
}

/// Whether a wall parts the floor that is near it.
fn may_cut_floor(board: &Board, wall: Position) -> bool {
    let beside: Vec<Position> = Direction::ALL
        .into_iter()
        .map(|it| wall.neighbour(it))
        .filter(|&at| !board.is_wall(at))
        .collect();
    let joined =
        board.flood(beside.first().copied(), |at| !board.is_wall(at) && at.distance(wall) <= 6);
    beside.iter().any(|&at| !joined[board.index(at)])
}
