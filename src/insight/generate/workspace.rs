//! What the generator may change, and what would spoil the look of a level.

use super::{Keep, StartingPoint};
use crate::insight::walls::outline;
use crate::level::{Board, Cell, Floor, Position, Region, Symmetry};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Walls,
    Targets,
    Boxes,
}

impl Layer {
    const ALL: [Self; 3] = [Self::Walls, Self::Targets, Self::Boxes];

    pub fn has(self, cell: Cell) -> bool {
        match self {
            Self::Walls => cell == Cell::Wall,
            Self::Targets => cell.is_target(),
            Self::Boxes => cell.has_box(),
        }
    }
}

pub(super) struct Workspace {
    /// The cells that may change, in reading order. `marks` says for each cell whether it is one.
    pub cells: Vec<Position>,
    marks: Vec<bool>,
    /// The board to start from; blank for a new level.
    original: Board,
    /// For each cell, whether the player could go there on `original` if no box were in the way.
    area: Vec<bool>,
    keep: Keep,
    /// The rectangle round `area`. `symmetries` has, for each layer, those of it that have to be
    /// kept.
    frame: Region,
    symmetries: [Vec<Symmetry>; 3],
}

impl Workspace {
    pub fn of(starting_point: &StartingPoint) -> Self {
        let (original, marks, area, keep) = match starting_point {
            &StartingPoint::Nothing { rows, columns, .. } => (
                Board::blank(rows, columns),
                vec![true; rows * columns],
                vec![true; rows * columns],
                Keep::default(),
            ),
            StartingPoint::Board { board, region, keep, .. } => {
                let is_open =
                    |(at, is_outline): (Position, bool)| region.contains(at) && !is_outline;
                let marks = board.positions().zip(outline(board)).map(is_open).collect();
                let keep = Keep {
                    boxes: keep.boxes || keep.solution,
                    targets: keep.targets || keep.solution,
                    ..*keep
                };
                (board.clone(), marks, board.player_area(), keep)
            }
        };
        let marked = |marks: &[bool]| -> Vec<Position> {
            original.positions().filter(|&at| marks[original.index(at)]).collect()
        };
        let (cells, frame) =
            (marked(&marks), Region::around(marked(&area)).unwrap_or(original.region()));
        let mut workspace =
            Self { cells, marks, original, area, keep, frame, symmetries: Default::default() };
        workspace.symmetries = Layer::ALL.map(|layer| {
            let holds = |&symmetry: &Symmetry| {
                [Layer::Walls, layer].iter().all(|&it| {
                    workspace.is_symmetric(&workspace.original, &workspace.area, it, symmetry)
                })
            };
            Symmetry::all().skip(1).filter(|_| keep.symmetry).filter(holds).collect()
        });
        workspace
    }

    #[inline]
    pub fn contains(&self, at: Position) -> bool {
        self.original.contains(at) && self.marks[self.original.index(at)]
    }

    pub fn original(&self) -> &Board {
        &self.original
    }

    pub fn board_cells(&self) -> usize {
        self.marks.len()
    }

    pub fn keeps(&self, layer: Layer) -> bool {
        [self.keep.walls, self.keep.targets, self.keep.boxes][layer as usize]
    }

    /// Whether boxes may be moved one at a time: they are neither kept in place nor kept symmetric.
    pub fn frees_boxes(&self) -> bool {
        !self.keep.boxes && self.symmetries[Layer::Boxes as usize].is_empty()
    }

    /// The special floors of `board` that may move. Symmetry and a solution to keep hold them all.
    pub fn loose_floors(&self, board: &Board) -> Vec<Position> {
        let are_free = !(self.keep.floors || self.keep.symmetry || self.keep.solution);
        let floors = board
            .extras()
            .filter(|&(at, it)| are_free && it.floor != Floor::Plain && self.contains(at));
        floors.map(|(at, _)| at).collect()
    }

    /// Whether any floor that a solution does without may become wall.
    pub fn frees_floor(&self) -> bool {
        !self.keep.walls && !self.keep.solution && self.symmetries[Layer::Walls as usize].is_empty()
    }

    /// A cell and those that have to change with it, if all of them may.
    pub fn twins(&self, layer: Layer, at: Position) -> Option<Vec<Position>> {
        let symmetries = &self.symmetries[layer as usize];
        let is_open = !self.keeps(layer)
            && self.contains(at)
            && (symmetries.is_empty() || self.frame.contains(at));
        let mut twins = vec![is_open.then_some(at)?];
        twins.extend(symmetries.iter().map(|&symmetry| self.image(symmetry, at)));
        twins.sort_unstable();
        twins.dedup();
        twins.iter().all(|&at| self.contains(at)).then_some(twins)
    }

    fn image(&self, symmetry: Symmetry, at: Position) -> Position {
        let frame @ Region { first, .. } = self.frame;
        let within = symmetry.position(
            Position::new(at.row - first.row, at.column - first.column),
            frame.rows(),
            frame.columns(),
        );
        Position::new(first.row + within.row, first.column + within.column)
    }

    fn is_symmetric(&self, board: &Board, area: &[bool], layer: Layer, symmetry: Symmetry) -> bool {
        let size = (self.frame.rows(), self.frame.columns());
        let has = |at: Position| {
            layer.has(if area[board.index(at)] { board.cell(at) } else { Cell::Wall })
        };
        symmetry.size(size.0, size.1) == size
            && self.frame.positions().all(|at| has(at) == has(self.image(symmetry, at)))
    }

    /// Fills the floor that a change has sealed off. `None` if that would spoil what has to stay.
    pub fn without_holes(&self, mut board: Board) -> Option<Board> {
        let area = board.player_area();
        for (index, at) in board.positions().enumerate() {
            let was_sealed = !self.area[index] && board.cell(at) == self.original.cell(at);
            if !area[index] && !board.is_wall(at) && !was_sealed {
                (self.contains(at) && board.is_bare(at) && !self.keep.walls)
                    .then(|| board.set(at, Cell::Wall))?;
            }
        }
        let holds = |layer: Layer| {
            self.symmetries[layer as usize]
                .iter()
                .all(|&it| self.is_symmetric(&board, &area, layer, it))
        };
        Layer::ALL.into_iter().all(holds).then_some(board)
    }

    /// Whether a new wall on this cell is in a block of two by three, or shrinks the level at an
    /// edge or corner.
    pub fn is_in_slab(&self, board: &Board, at: Position) -> bool {
        let is_solid =
            |region: Region| region.positions().all(|at| board.contains(at) && board.is_wall(at));
        let is_in_block = |rows: usize, columns: usize| {
            let top = Position::new(
                at.row.saturating_sub(rows - 1),
                at.column.saturating_sub(columns - 1),
            );
            Region::spanning(top, at).positions().any(|first| {
                is_solid(Region {
                    first,
                    last: Position::new(first.row + rows - 1, first.column + columns - 1),
                })
            })
        };
        let (top, left, last) =
            (at.row.saturating_sub(1), at.column.saturating_sub(1), board.region().last);
        let around = Region::spanning(
            Position::new(top, left),
            Position::new(last.row.min(at.row + 1), last.column.min(at.column + 1)),
        );
        board.is_wall(at)
            && !self.original.is_wall(at)
            && (is_in_block(2, 3)
                || is_in_block(3, 2)
                || is_solid(around)
                || is_in_block(1, board.columns())
                || is_in_block(board.rows(), 1))
    }

    pub fn has_slab(&self, board: &Board) -> bool {
        self.cells.iter().any(|&at| self.is_in_slab(board, at))
    }

    /// Whether a box on this cell came with the original and cannot be moved, so that leaving it
    /// idle is no blemish.
    pub fn fixes_box(&self, at: Position) -> bool {
        self.original.has_box(at)
            && (self.keep.boxes || !self.contains(at) || !self.area[self.original.index(at)])
    }
}
