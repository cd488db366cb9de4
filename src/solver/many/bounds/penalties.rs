//! Groups of boxes that are known to waste steps, and which of them one position contains.
//!
//! The position changes a box at a time. A pattern that it lacks waits on one square where a box is
//! missing, and is looked at again only when a box comes there.

use crate::solver::grid::Square;
use crate::solver::many::position::bits::Bits;

/// A bit for each box of the position. A box keeps its bit as it moves.
pub type BoxSet = u64;
pub const MAX_BOXES: usize = BoxSet::BITS as usize;
/// The waste of boxes that can never be finished.
pub const LOST: u32 = 1 << 20;

/// A pattern that the position contains.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Penalty {
    pub boxes: BoxSet,
    pub waste: u32,
    pattern: u32,
}

pub fn total(penalties: &[Penalty]) -> u32 {
    penalties.iter().map(|it| it.waste).sum()
}

/// The number of each box in `set`.
pub fn members(mut set: BoxSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let number = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        number
    })
}

pub struct Penalties<const W: usize> {
    /// The boxes of each pattern. They are read far more often than the rest, and so kept apart.
    groups: Vec<Bits<W>>,
    /// For each pattern, the squares of the player for which it holds, and its waste.
    claims: Vec<(Bits<W>, u32)>,
    /// For each square, the patterns that wait for a box on it.
    waiting: Vec<Vec<u32>>,
    present: Vec<Penalty>,
    boxes: Bits<W>,
    bit_at: Vec<BoxSet>,
    squares: [Square; MAX_BOXES],
}

impl<const W: usize> Penalties<W> {
    pub fn new() -> Self {
        Self {
            groups: Vec::new(),
            claims: Vec::new(),
            waiting: vec![Vec::new(); 64 * W],
            present: Vec::new(),
            boxes: Bits::EMPTY,
            bit_at: vec![0; 64 * W],
            squares: [0; MAX_BOXES],
        }
    }

    /// How many patterns have been learnt.
    pub fn len(&self) -> usize {
        self.groups.len()
    }

    /// The lists of waiting patterns keep their capacity, so each pattern counts for many entries.
    pub fn bytes(&self) -> usize {
        self.groups.capacity() * (2 * size_of::<Bits<W>>() + 16 * size_of::<u32>())
    }

    pub fn boxes(&self) -> Bits<W> {
        self.boxes
    }

    /// The bit of the box on `square`, or 0.
    #[inline]
    pub fn bit(&self, square: Square) -> BoxSet {
        self.bit_at[square]
    }

    pub fn square(&self, number: usize) -> Square {
        self.squares[number]
    }

    pub fn set_of(&self, boxes: &Bits<W>) -> BoxSet {
        boxes.squares().fold(0, |set, square| set | self.bit_at[square])
    }

    pub fn squares_of(&self, set: BoxSet) -> Bits<W> {
        members(set).map(|number| self.squares[number]).collect()
    }

    /// The penalties that hold with the player on `player`.
    pub fn holding(&self, player: Square) -> impl Iterator<Item = Penalty> {
        let holds = move |it: &Penalty| self.claims[it.pattern as usize].0.has(player);
        self.present.iter().copied().filter(holds)
    }

    /// Makes `boxes` the position. There must be no more than [`MAX_BOXES`].
    pub fn arrange(&mut self, boxes: &Bits<W>) {
        for square in (self.boxes - *boxes).squares() {
            self.lift(square);
        }
        let unused = members(!self.set_of(&self.boxes));
        for (square, number) in (*boxes - self.boxes).squares().zip(unused) {
            self.put(1 << number, square);
        }
    }

    /// Takes the box on `square` out of the position, and gives its bit.
    pub fn lift(&mut self, square: Square) -> BoxSet {
        let bit = std::mem::take(&mut self.bit_at[square]);
        self.boxes.toggle(square);
        let broken = self.present.extract_if(.., |it| it.boxes & bit != 0);
        self.waiting[square].extend(broken.map(|it| it.pattern));
        bit
    }

    pub fn put(&mut self, bit: BoxSet, square: Square) {
        self.boxes.toggle(square);
        (self.bit_at[square], self.squares[bit.trailing_zeros() as usize]) = (bit, square);
        let mut waiting = std::mem::take(&mut self.waiting[square]);
        for pattern in waiting.drain(..) {
            let group = &self.groups[pattern as usize];
            match (*group - self.boxes).first() {
                Some(lacking) => self.waiting[lacking].push(pattern),
                None => {
                    let (boxes, waste) = (self.set_of(group), self.claims[pattern as usize].1);
                    self.present.push(Penalty { boxes, waste, pattern });
                }
            }
        }
        self.waiting[square] = waiting;
    }

    /// Records that `boxes` waste so much with the player in `region`. Patterns that say no more
    /// than that are forgotten.
    pub fn learn(&mut self, boxes: BoxSet, region: Bits<W>, waste: u32) -> Penalty {
        self.present.retain(|it| {
            let holds_elsewhere = || !(self.claims[it.pattern as usize].0 - region).is_empty();
            boxes & !it.boxes != 0 || it.waste > waste || holds_elsewhere()
        });
        let penalty = Penalty { boxes, waste, pattern: self.len() as u32 };
        self.groups.push(self.squares_of(boxes));
        self.claims.push((region, waste));
        *self.present.push_mut(penalty)
    }
}
