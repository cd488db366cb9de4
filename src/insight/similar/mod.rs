//! How alike two levels are.
//!
//! One floor is laid on the other in every turn and mirror image, at every shift. A cell *agrees* if it
//! is floor in both, with the same box and target. The *similarity* is the largest share of agreeing
//! cells among those that are floor in either. Levels whose special floors, colours or ways to win differ
//! are not alike at all.

mod floor;
mod index;

use crate::level::{Axis, Board, Position, Symmetry};
pub use floor::Floor;
pub use index::Index;

pub const USUAL_SIMILARITY: f64 = 0.9;

/// Versions that differ in no more cells than this have not been turned or shifted.
const FEW_CELLS: usize = 4;
/// Versions that are less alike in every turn and shift are compared as they lie.
const MIN_FOR_VERSIONS: f64 = 0.5;

/// Rounded down, so that only the same floor comes to 100.
pub fn per_cent(similarity: f64) -> usize {
    (similarity * 100.0 + 1e-9) as usize
}

/// A level made ready to be compared with many.
pub struct Pattern(Vec<Floor>);

impl Pattern {
    pub fn of(board: &Board) -> Self {
        Self(Symmetry::all().map(|symmetry| Floor::of(&symmetry.board(board))).collect())
    }

    /// The similarity, if it is `at_least` so much.
    pub fn similarity(&self, other: &Floor, at_least: f64) -> Option<f64> {
        self.0[0].slack(other, at_least)?;
        let better = |best: Option<f64>, own: &Floor| {
            own.best_shift(other, best.unwrap_or(at_least)).map(|it| it.0).or(best)
        };
        self.0.iter().fold(None, better)
    }
}

/// Two levels to be shown side by side: the second turned to match the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub boards: [Board; 2],
    /// For each, its cells that are floor in either level and do not agree.
    pub differences: [Vec<Position>; 2],
    pub is_turned: bool,
}

impl Comparison {
    /// Two versions of one level. They are compared cell by cell, the player's start and the outer
    /// walls included, unless one has been resized, or fits far better when it is turned or shifted.
    pub fn of_versions(board: &Board, other: &Board) -> Self {
        let content = |it: &Board, at: Position| (it.content(at), it.player() == Some(at));
        let differing = |board: &Board, other: &Board| -> Vec<Position> {
            let differs = |&at: &Position| content(board, at) != content(other, at);
            board.positions().filter(differs).collect()
        };
        let differences = [differing(board, other), differing(other, board)];
        let in_place =
            Self { boards: [board.clone(), other.clone()], differences, is_turned: false };
        let is_resized = board.region() != other.region();
        if !is_resized && in_place.count() <= FEW_CELLS {
            return in_place;
        }
        let aligned = Self::aligned([board, other], Floor::without_rules, MIN_FOR_VERSIONS);
        aligned.filter(|it| is_resized || 2 * it.count() < in_place.count()).unwrap_or(in_place)
    }

    /// Whether the cells of two versions are still in their places, so that moves on one can be tried on the other.
    pub fn are_in_place(board: &Board, other: &Board) -> bool {
        let differing =
            board.positions().filter(|&at| board.content(at) != other.content(at)).count();
        let compared = Self::of_versions(board, other);
        board.region() == other.region() && !compared.is_turned && compared.count() >= differing
    }

    /// The number of cells in which they differ.
    pub fn count(&self) -> usize {
        self.differences[0].len().max(self.differences[1].len())
    }

    /// `None` unless their similarity is `at_least` so much.
    pub fn of(board: &Board, other: &Board, at_least: f64) -> Option<Self> {
        Self::aligned([board, other], Floor::of, at_least)
    }

    fn aligned(
        [board, other]: [&Board; 2],
        floor_of: fn(&Board) -> Floor,
        at_least: f64,
    ) -> Option<Self> {
        let own = floor_of(board);
        let fits = Symmetry::all()
            .filter_map(|it| Some((own.best_shift(&floor_of(&it.board(other)), at_least)?, it)));
        let ((_, [down, right]), symmetry) =
            fits.reduce(|best, next| if next.0.0 > best.0.0 { next } else { best })?;
        let turned = symmetry.board(other);
        let (own, other) = (Floor::of(board), Floor::of(&turned));
        let differing = |board: &Board, floor: &Floor, under: &Floor, [down, right]: [isize; 2]| {
            let differs = |at: &Position| {
                let [row, column] =
                    Axis::BOTH.map(|it| it.of(*at) as isize - it.of(floor.frame.first) as isize);
                floor.content_at(row, column) != under.content_at(row + down, column + right)
            };
            board.positions().filter(differs).collect()
        };
        let differences = [
            differing(board, &own, &other, [down, right]),
            differing(&turned, &other, &own, [-down, -right]),
        ];
        Some(Self {
            boards: [board.clone(), turned],
            differences,
            is_turned: symmetry != Symmetry::IDENTITY,
        })
    }
}
