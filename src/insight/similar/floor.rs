//! A level's floor, and the best way to lay it on another without turning it.
//!
//! Nearly all pairs are ruled out by counting. The cells that are floor in either are at least as many
//! as the larger floor has, so a similarity needs some least number of agreeing cells. Two sets of cells
//! cannot agree in more than they both have of each kind. That is tested for the whole floors, and then
//! for the rows and the columns that a shift lays on each other. Only then are cells compared, 64 at a time.

use crate::level::{Axis, Board, Extra, Position, Region, Win};

/// How many cells there are of bare floor, target, box, and box on target. A cell's *kind* is its
/// place in this.
type Counts = [u16; 4];

/// For 64 cells of a row: which are floor, which are targets, and which have a box.
type Word = [u64; 3];

/// The cells that the player could walk to if there were no boxes, cropped.
#[derive(Clone, PartialEq, Eq)]
pub struct Floor {
    pub(super) frame: Region,
    /// Row by row, `stride` for each.
    words: Box<[Word]>,
    stride: usize,
    pub(super) size: usize,
    counts: [u32; 4],
    /// For the rows, and for the columns.
    lines: [Box<[Counts]>; 2],
    /// Its rules: the way to win, and each special floor and colour, counted from the frame's corner.
    win: Win,
    extras: Box<[([isize; 2], Extra)]>,
}

fn kind_in([floor, targets, boxes]: Word, bit: u32) -> Option<u8> {
    (floor >> bit & 1 == 1).then_some((targets >> bit & 1 | (boxes >> bit & 1) << 1) as u8)
}

impl Floor {
    /// A board of another game has none, since its cells may have other neighbours.
    pub fn of(board: &Board) -> Self {
        let area = board.player_area();
        let cells =
            || board.positions().filter(|&at| area[board.index(at)] && board.other_game.is_none());
        let frame = Region::around(cells()).unwrap_or(board.region());
        let (stride, mut counts) = (frame.columns().div_ceil(64), [0; 4]);
        let mut words = vec![[0; 3]; frame.rows() * stride].into_boxed_slice();
        let mut lines =
            [frame.rows(), frame.columns()].map(|count| vec![[0; 4]; count].into_boxed_slice());
        for at in cells() {
            let (row, column) = (at.row - frame.first.row, at.column - frame.first.column);
            let (is_target, has_box) = (board.is_target(at), board.has_box(at));
            let kind = usize::from(is_target) + 2 * usize::from(has_box);
            counts[kind] += 1;
            lines[0][row][kind] += 1;
            lines[1][column][kind] += 1;
            let word = &mut words[row * stride + column / 64];
            for (bits, is_set) in word.iter_mut().zip([true, is_target, has_box]) {
                *bits |= u64::from(is_set) << (column % 64);
            }
        }
        let within =
            |at: Position| Axis::BOTH.map(|it| it.of(at) as isize - it.of(frame.first) as isize);
        let extras = board.extras().map(|(at, extra)| (within(at), extra)).collect();
        let (size, win) = (counts.iter().sum::<u32>() as usize, board.win());
        Self { frame, words, stride, size, counts, lines, win, extras }
    }

    pub(super) fn without_rules(board: &Board) -> Self {
        Self { win: Win::All, extras: Box::default(), ..Self::of(board) }
    }

    /// A cell's kind, and its special floor and colours.
    pub(super) fn content_at(&self, row: isize, column: isize) -> (Option<u8>, Option<Extra>) {
        let place = self.extras.binary_search_by_key(&[row, column], |it| it.0).ok();
        (self.kind_at(row, column), place.map(|it| self.extras[it].1))
    }

    /// The 64 cells from this one to the right, wherever it lies.
    fn word_at(&self, row: isize, column: isize) -> Word {
        let aligned = |place: isize| -> Option<Word> {
            let place = usize::try_from(place).ok().filter(|&it| it < self.stride)?;
            self.words.get(usize::try_from(row).ok()? * self.stride + place).copied()
        };
        let [low, high] = [0, 1].map(|next| aligned((column >> 6) + next).unwrap_or_default());
        [0, 1, 2]
            .map(|it| ((u128::from(high[it]) << 64 | u128::from(low[it])) >> (column & 63)) as u64)
    }

    pub(super) fn kind_at(&self, row: isize, column: isize) -> Option<u8> {
        kind_in(self.word_at(row, column), 0)
    }

    /// Each cell, counted from the frame's corner, and its kind.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Position, u8)> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let (row, start) = (index / self.stride, index % self.stride * 64);
            let bits = word[0].trailing_zeros()..64 - word[0].leading_zeros();
            bits.filter_map(move |bit| {
                Some((Position::new(row, start + bit as usize), kind_in(word, bit)?))
            })
        })
    }

    /// How many of its first rows or columns have at most so many `cells` together.
    pub(super) fn lines_within(&self, axis: Axis, cells: usize) -> usize {
        count_within(self.lines[axis as usize].iter(), cells)
    }

    /// How many of this floor's cells may fail to agree with `other`, if that similarity is possible at all.
    pub(super) fn slack(&self, other: &Self, at_least: f64) -> Option<usize> {
        (self.win == other.win && self.extras.len() == other.extras.len()).then_some(())?;
        // Rounding down errs on the safe side.
        let needed = (at_least * self.size.max(other.size) as f64) as usize;
        let common: u32 =
            self.counts.iter().zip(other.counts).map(|(&own, other)| own.min(other)).sum();
        (common as usize >= needed).then(|| self.size - needed)
    }

    /// The greatest similarity with no turn, if it is `at_least` so much, and the shift that gives it.
    pub(super) fn best_shift(&self, other: &Self, mut at_least: f64) -> Option<(f64, [isize; 2])> {
        let mut slack = self.slack(other, at_least)?;
        let shifts = |axis: usize| shifts(&self.lines[axis], &other.lines[axis], slack);
        let downs = Some(shifts(0)).filter(|it| !it.is_empty())?;
        let (rights, mut best) = (shifts(1), None);
        for (lost_in_rows, down) in downs {
            for &(lost_in_columns, right) in &rights {
                if lost_in_rows.max(lost_in_columns) > slack {
                    break;
                }
                let similarity = self.similarity_at(other, [down, right], slack);
                if let Some(similarity) = similarity.filter(|&it| it >= at_least) {
                    (best, at_least) = (Some((similarity, [down, right])), similarity);
                    slack = self.slack(other, at_least).unwrap_or(0);
                }
            }
        }
        best
    }

    /// `None` if more than `slack` cells of this floor do not agree, or any floor or colour does not.
    fn similarity_at(&self, other: &Self, [down, right]: [isize; 2], slack: usize) -> Option<f64> {
        let shifted =
            self.extras.iter().map(|&([row, column], it)| ([row + down, column + right], it));
        shifted.eq(other.extras.iter().copied()).then_some(())?;
        let (mut shared, mut differing) = (0, 0);
        for (row, words) in (down..).zip(self.words.chunks(self.stride)) {
            for (place, &[floor, targets, boxes]) in (0..).zip(words) {
                let under = other.word_at(row, right + 64 * place);
                let unlike = !under[0] | targets ^ under[1] | boxes ^ under[2];
                shared += (floor & under[0]).count_ones() as usize;
                differing += (floor & unlike).count_ones() as usize;
            }
            (differing <= slack).then_some(())?;
        }
        Some((self.size - differing) as f64 / (self.size + other.size - shared).max(1) as f64)
    }
}

/// The cells of a `line` that have no partner of their kind in the one `under` it.
fn unmatched(line: &Counts, under: &Counts) -> usize {
    line.iter().zip(under).map(|(own, other)| usize::from(own.saturating_sub(*other))).sum()
}

fn count_within<'a>(lines: impl Iterator<Item = &'a Counts>, cells: usize) -> usize {
    lines
        .scan(cells, |left, line| left.checked_sub(unmatched(line, &[0; 4])).map(|it| *left = it))
        .count()
}

/// The shifts that lay the `own` lines on the `other` ones so that at most `slack` cells have no
/// partner. Each comes after the number of those, and the likeliest is first.
fn shifts(own: &[Counts], other: &[Counts], slack: usize) -> Vec<(usize, isize)> {
    let [before, after] = [count_within(own.iter(), slack), count_within(own.iter().rev(), slack)];
    let with_loss = |shift: isize| {
        let under = |index: usize| {
            index.checked_add_signed(shift).and_then(|it| other.get(it)).unwrap_or(&[0; 4])
        };
        let mut losses = own.iter().enumerate().map(|(index, line)| unmatched(line, under(index)));
        Some((losses.try_fold(0, |all, more| Some(all + more).filter(|&it| it <= slack))?, shift))
    };
    let all = -(before as isize)..=(other.len() + after) as isize - own.len() as isize;
    let mut shifts: Vec<(usize, isize)> = all.filter_map(with_loss).collect();
    shifts.sort_unstable();
    shifts
}
