//! A level made ready for searching, or the obstacle that makes a search needless.

use super::Meter;
use super::grid::{Grid, Push, Square, Way};
use super::lone_box::StepTable;
use super::sides::Sides;
use super::walker::Walker;
use crate::level::{Board, ClassicPuzzle, Direction, Position, PushAt, Solution};

/// A proof, found without searching, that a level cannot be solved, with the cells at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    pub cells: Vec<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    BoxOutOfReach,
    TargetOutOfReach,
    BoxOnDeadSquare,
    FrozenBoxes,
    TargetNoBoxGetsTo,
    /// These targets cannot each get a box of their own.
    TooFewBoxes,
    /// These boxes cannot each get a target of their own.
    TooFewTargets,
}

/// The part of a level that the player can get to. Boxes stuck on targets count as wall.
pub(crate) struct Problem<'a> {
    pub board: &'a Board,
    pub grid: Grid,
    pub sides: Sides,
    pub player: Square,
    pub boxes: Vec<Square>,
    pub targets: Vec<Square>,
    parity: usize,
    to_targets: StepTable,
    from_start: StepTable,
}

impl<'a> Problem<'a> {
    pub fn new(puzzle: ClassicPuzzle<'a>) -> Result<Self, Obstacle> {
        let board = puzzle.board();
        let frozen = frozen_boxes(board);
        let is_fixture = |at: Position| frozen[board.index(at)] && board.is_target(at);
        let area = board.flood([puzzle.player()], |at| !board.is_wall(at) && !is_fixture(at));
        let inside = |at: &Position| area[board.index(*at)];
        let stray_boxes = || board.boxes().filter(|&at| !board.is_target(at));
        let empty_targets = || board.targets().filter(|&at| !board.has_box(at));
        rule_out(ObstacleKind::BoxOutOfReach, stray_boxes().filter(|at| !inside(at)))?;
        rule_out(ObstacleKind::TargetOutOfReach, empty_targets().filter(|at| !inside(at)))?;

        let grid = Grid::new(board, &area);
        let sides = Sides::of_empty(&grid);
        let boxes: Vec<Square> = board.boxes().filter(inside).map(|at| grid.square(at)).collect();
        let targets: Vec<Square> =
            board.targets().filter(inside).map(|at| grid.square(at)).collect();
        let to_targets = StepTable::new(&grid, &sides, Way::Pull, &targets);
        let dead = stray_boxes().filter(|&at| !to_targets.reaches(grid.square(at)));
        rule_out(ObstacleKind::BoxOnDeadSquare, dead)?;
        rule_out(ObstacleKind::FrozenBoxes, stray_boxes().filter(|&at| frozen[board.index(at)]))?;
        let from_start = StepTable::new(&grid, &sides, Way::Push, &boxes);
        let unserved = empty_targets().filter(|&at| !from_start.reaches(grid.square(at)));
        rule_out(ObstacleKind::TargetNoBoxGetsTo, unserved)?;

        let places = boxes.iter().chain(&targets).map(|&square| grid.position(square));
        let parity = places.map(|at| at.row + at.column).sum::<usize>() % 2;
        let player = grid.square(puzzle.player());
        Ok(Self { board, grid, sides, player, boxes, targets, parity, to_targets, from_start })
    }

    /// Where a search in this way has to bring the boxes.
    pub fn goals(&self, way: Way) -> &[Square] {
        match way {
            Way::Push => &self.targets,
            Way::Pull => &self.boxes,
        }
    }

    /// The steps that a lone box needs to get to one of [`Self::goals`].
    pub fn to_goals(&self, way: Way) -> &StepTable {
        match way {
            Way::Push => &self.to_targets,
            Way::Pull => &self.from_start,
        }
    }

    /// How far a box is from its nearest target and a target from its nearest box, on average.
    pub fn pushes_per_box(&self) -> usize {
        let steps = |way: Way| {
            self.goals(way.reversed()).iter().map(move |&it| self.to_goals(way).steps(it) as usize)
        };
        Way::BOTH.into_iter().flat_map(steps).sum::<usize>() / (2 * self.boxes.len()).max(1)
    }

    /// Joins `pushes` by shortest walks. `None` if that solves nothing, or `meter` runs out first.
    pub fn solution(&self, pushes: &[Push], meter: &Meter<'_>) -> Option<Solution> {
        let mut walker = Walker::new(&self.grid);
        let mut has_box = self.grid.marked(&self.boxes);
        let mut player = self.player;
        let mut path: Vec<Direction> = Vec::new();
        for (done, push) in pushes.iter().enumerate() {
            if done % 32 == 31 && meter.is_long_over() {
                return None;
            }
            let direction = self.grid.direction(push.from, push.to)?;
            let behind = self.grid.next_floor(push.from, direction.opposite())?;
            walker.extend(&mut path, player, behind, |square| !has_box[square])?;
            path.push(direction);
            has_box.swap(push.from, push.to);
            player = push.from;
        }
        Solution::replay(self.board, path).ok()
    }

    /// Rounds `pushes` up to a number that a solution can have. Each push takes a box to the other
    /// colour of a chessboard, so all solutions have the same parity.
    pub fn possible_pushes(&self, pushes: usize) -> usize {
        pushes.saturating_add((pushes % 2) ^ self.parity)
    }

    pub fn push_at(&self, push: Push) -> Option<PushAt> {
        let direction = self.grid.direction(push.from, push.to)?;
        Some(PushAt { from: self.grid.position(push.from), direction })
    }

    /// The pushes that `solution` makes.
    pub fn pushes(&self, solution: &Solution) -> Vec<Push> {
        let mut player = self.player;
        let pushes = solution.moves().iter().filter_map(|made| {
            player = self.grid.next(player, made.direction);
            made.pushes.then(|| Push { from: player, to: self.grid.next(player, made.direction) })
        });
        pushes.collect()
    }
}

fn rule_out(kind: ObstacleKind, cells: impl Iterator<Item = Position>) -> Result<(), Obstacle> {
    let cells: Vec<Position> = cells.collect();
    if cells.is_empty() { Ok(()) } else { Err(Obstacle { kind, cells }) }
}

/// For every cell, whether it holds a box that walls and other such boxes block along both axes.
/// Such a box never moves, under any rules.
pub(crate) fn frozen_boxes(board: &Board) -> Vec<bool> {
    let mut frozen: Vec<bool> = board.cells().iter().map(|cell| cell.has_box()).collect();
    let mut doubtful: Vec<Position> = board.boxes().collect();
    while let Some(at) = doubtful.pop() {
        let gives_way = |direction: Direction| -> bool {
            let next = at.neighbour(direction);
            !board.is_wall(next) && !frozen[board.index(next)]
        };
        let can_move =
            |direction: Direction| gives_way(direction) && gives_way(direction.opposite());
        if frozen[board.index(at)] && (can_move(Direction::Left) || can_move(Direction::Up)) {
            frozen[board.index(at)] = false;
            let neighbours = Direction::ALL.map(|direction| at.neighbour(direction));
            doubtful.extend(neighbours.into_iter().filter(|&next| board.has_box(next)));
        }
    }
    frozen
}

/// The base-2 logarithm of the number of ways to put so many boxes on so many squares, or 0 if
/// there is none.
pub fn arrangement_bits(squares: usize, boxes: usize) -> f64 {
    let choices = |placed: usize| squares.saturating_sub(placed) as f64 / (placed + 1) as f64;
    (0..boxes).map(|placed| choices(placed).log2()).sum::<f64>().max(0.0)
}
