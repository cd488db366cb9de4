//! Drawing with symmetry: the other cells that change with each one.

use crate::level::{Board, Position, Symmetry};

/// About the middle of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirroring {
    #[default]
    None,
    LeftRight,
    TopBottom,
    BothWays,
    HalfTurn,
    QuarterTurn,
}

impl Mirroring {
    pub const ALL: [Self; 6] = [
        Self::None,
        Self::LeftRight,
        Self::TopBottom,
        Self::BothWays,
        Self::HalfTurn,
        Self::QuarterTurn,
    ];

    /// A quarter turn takes cells to cells only if rows and columns are both odd or both even.
    pub fn suits(self, board: &Board) -> bool {
        self != Self::QuarterTurn || board.rows() % 2 == board.columns() % 2
    }

    /// The cell and its images, in the same order for every cell. One that is off the board is `None`.
    pub fn images(
        self,
        board: &Board,
        at: Position,
    ) -> impl Iterator<Item = Option<Position>> + use<> {
        // Offsets from the middle are doubled, since the middle may lie between cells.
        let (rows, columns) = (board.rows() as isize, board.columns() as isize);
        let (down, right) = (2 * at.row as isize - rows + 1, 2 * at.column as isize - columns + 1);
        let offsets = match self {
            Self::None => vec![],
            Self::LeftRight => vec![(down, -right)],
            Self::TopBottom => vec![(-down, right)],
            Self::BothWays => vec![(down, -right), (-down, right), (-down, -right)],
            Self::HalfTurn => vec![(-down, -right)],
            Self::QuarterTurn => vec![(right, -down), (-down, -right), (-right, down)],
        };
        let line = |offset: isize, count: isize| {
            let doubled = offset + count - 1;
            (offset.abs() < count && doubled % 2 == 0).then_some(doubled as usize / 2)
        };
        let cell = move |(down, right): (isize, isize)| {
            Some(Position::new(line(down, rows)?, line(right, columns)?))
        };
        [(down, right)].into_iter().chain(offsets).map(cell)
    }

    /// How each of the [`Self::images`] is turned.
    pub fn turns(self) -> impl Iterator<Item = Symmetry> {
        use Symmetry as S;
        let others: &[Symmetry] = match self {
            Self::None => &[],
            Self::LeftRight => &[S::MIRROR_LEFT_RIGHT],
            Self::TopBottom => &[S::MIRROR_TOP_BOTTOM],
            Self::BothWays => &[S::MIRROR_LEFT_RIGHT, S::MIRROR_TOP_BOTTOM, S::HALF_TURN],
            Self::HalfTurn => &[S::HALF_TURN],
            Self::QuarterTurn => &[S::CLOCKWISE, S::HALF_TURN, S::ANTICLOCKWISE],
        };
        [S::IDENTITY].into_iter().chain(others.iter().copied())
    }

    /// These cells and all their images, each once.
    pub fn spread(self, board: &Board, cells: impl IntoIterator<Item = Position>) -> Vec<Position> {
        let mut all: Vec<Position> =
            cells.into_iter().flat_map(|at| self.images(board, at)).flatten().collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}
