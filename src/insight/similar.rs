//! How alike two levels are.
//!
//! One floor is laid on the other in every turn and mirror image, at every shift. A cell *agrees* if it
//! is floor in both, with the same box and target. The *similarity* is the largest share of agreeing
//! cells among those that are floor in either.
//!
//! Nearly all pairs are ruled out by counting. The cells that are floor in either are at least as many
//! as the larger floor has, so a similarity needs some least number of agreeing cells. Two sets of cells
//! cannot agree in more than they both have of each kind. That is tested for the whole floors, and then
//! for the rows and the columns that a shift lays on each other. Only then are cells compared.

use crate::level::{Axis, Board, Position, Region, Symmetry};

pub const USUAL_SIMILARITY: f64 = 0.9;

/// Rounded down, so that only the same floor comes to 100.
pub fn per_cent(similarity: f64) -> usize {
    (similarity * 100.0 + 1e-9) as usize
}

/// How many cells there are of bare floor, target, box, and box on target.
type Counts = [u16; 4];

/// The cells that the player could walk to if there were no boxes, cropped.
#[derive(Clone, PartialEq, Eq)]
pub struct Floor {
    frame: Region,
    /// Row by row, each cell's place in [`Counts`].
    kinds: Box<[Option<u8>]>,
    size: usize,
    counts: [u32; 4],
    /// For the rows, and for the columns.
    lines: [Box<[Counts]>; 2],
}

impl Floor {
    pub fn of(board: &Board) -> Self {
        let area = board.player_area();
        let is_floor = |at: Position| area[board.index(at)];
        let frame =
            Region::around(board.positions().filter(|&at| is_floor(at))).unwrap_or(board.region());
        let kind = |at: Position| {
            is_floor(at).then(|| u8::from(board.is_target(at)) + 2 * u8::from(board.has_box(at)))
        };
        let mut lines =
            [frame.rows(), frame.columns()].map(|count| vec![[0; 4]; count].into_boxed_slice());
        let mut counts = [0; 4];
        for (at, kind) in frame.positions().filter_map(|at| Some((at, usize::from(kind(at)?)))) {
            counts[kind] += 1;
            for axis in Axis::BOTH {
                lines[axis as usize][axis.of(at) - axis.of(frame.first)][kind] += 1;
            }
        }
        Self {
            frame,
            kinds: frame.positions().map(kind).collect(),
            size: counts.iter().sum::<u32>() as usize,
            counts,
            lines,
        }
    }

    fn kind_at(&self, row: isize, column: isize) -> Option<u8> {
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (column < self.frame.columns())
            .then(|| *self.kinds.get(row * self.frame.columns() + column)?)?
    }

    /// The row, the column and the kind of each cell.
    fn cells(&self) -> impl Iterator<Item = (isize, isize, u8)> {
        let rows = (0..).zip(self.kinds.chunks(self.frame.columns()));
        rows.flat_map(|(row, kinds)| {
            (0..).zip(kinds).filter_map(move |(column, &kind)| Some((row, column, kind?)))
        })
    }

    /// How many of this floor's cells may fail to agree with `other`, if that similarity is possible at all.
    fn slack(&self, other: &Self, at_least: f64) -> Option<usize> {
        // Rounding down errs on the safe side.
        let needed = (at_least * self.size.max(other.size) as f64) as usize;
        let common: u32 =
            self.counts.iter().zip(other.counts).map(|(&own, other)| own.min(other)).sum();
        (common as usize >= needed).then(|| self.size - needed)
    }

    /// The greatest similarity with no turn, if it is `at_least` so much, and the shift that gives it.
    fn best_shift(&self, other: &Self, mut at_least: f64) -> Option<(f64, [isize; 2])> {
        let mut slack = self.slack(other, at_least)?;
        let shifts = |axis: usize| shifts(&self.lines[axis], &other.lines[axis], slack);
        let downs = Some(shifts(0)).filter(|it| !it.is_empty())?;
        let (rights, mut best) = (shifts(1), None);
        for shift in
            downs.into_iter().flat_map(|down| rights.iter().map(move |&right| [down, right]))
        {
            if let Some(similarity) =
                self.similarity_at(other, shift, slack).filter(|&it| it >= at_least)
            {
                (best, at_least) = (Some((similarity, shift)), similarity);
                slack = self.slack(other, at_least).unwrap_or(0);
            }
        }
        best
    }

    /// `None` if more than `slack` cells of this floor do not agree.
    fn similarity_at(&self, other: &Self, [down, right]: [isize; 2], slack: usize) -> Option<f64> {
        let (mut shared, mut differing) = (0, 0);
        for (row, column, kind) in self.cells() {
            let under = other.kind_at(row + down, column + right);
            shared += usize::from(under.is_some());
            differing += usize::from(under != Some(kind));
            (differing <= slack).then_some(())?;
        }
        Some((self.size - differing) as f64 / (self.size + other.size - shared).max(1) as f64)
    }
}

/// The shifts that lay the `own` lines on the `other` ones so that at most `slack` cells have no partner of their kind.
fn shifts(own: &[Counts], other: &[Counts], slack: usize) -> Vec<isize> {
    let unmatched = |line: &Counts, under: &Counts| -> usize {
        line.iter().zip(under).map(|(own, other)| usize::from(own.saturating_sub(*other))).sum()
    };
    let is_within_slack = |lost: &mut usize, more: usize| {
        *lost += more;
        (*lost <= slack).then_some(())
    };
    let sizes = || own.iter().map(|line| unmatched(line, &[0; 4]));
    let [before, after] =
        [sizes().scan(0, is_within_slack).count(), sizes().rev().scan(0, is_within_slack).count()];
    let fits = |&shift: &isize| {
        let under = |index: usize| {
            index.checked_add_signed(shift).and_then(|it| other.get(it)).unwrap_or(&[0; 4])
        };
        let losses = own.iter().enumerate().map(|(index, line)| unmatched(line, under(index)));
        losses.scan(0, is_within_slack).count() == own.len()
    };
    (-(before as isize)..=(other.len() + after) as isize - own.len() as isize)
        .filter(fits)
        .collect()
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
    /// `None` unless their similarity is `at_least` so much.
    pub fn of(board: &Board, other: &Board, at_least: f64) -> Option<Self> {
        let own = Floor::of(board);
        let fits = Symmetry::all()
            .filter_map(|it| Some((own.best_shift(&Floor::of(&it.board(other)), at_least)?, it)));
        let ((_, [down, right]), symmetry) =
            fits.reduce(|best, next| if next.0.0 > best.0.0 { next } else { best })?;
        let turned = symmetry.board(other);
        let other = Floor::of(&turned);
        let differing = |board: &Board, floor: &Floor, under: &Floor, [down, right]: [isize; 2]| {
            let differs = |at: &Position| {
                let [row, column] =
                    Axis::BOTH.map(|it| it.of(*at) as isize - it.of(floor.frame.first) as isize);
                floor.kind_at(row, column) != under.kind_at(row + down, column + right)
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
