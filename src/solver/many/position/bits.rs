//! A set of squares in `W` machine words.

use std::ops::{BitAnd, BitOr, Sub};

use crate::level::Direction;
use crate::solver::grid::{Grid, Push, Square};

/// Sets of up to this many words are used only for rows shorter than a word, and flood by shifts.
pub const FEW_WORDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> std::hash::Hash for Bits<W> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(Bits::hash(self, 0));
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn only(square: Square) -> Self {
        Self::EMPTY.toggled(square)
    }

    #[inline(always)]
    pub fn has(&self, square: Square) -> bool {
        self.0[square / 64] >> (square % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        if W <= 3 {
            // Touching every word keeps a small set in registers.
            for (index, word) in self.0.iter_mut().enumerate() {
                *word ^= u64::from(index == square / 64) << (square % 64);
            }
        } else {
            self.0[square / 64] ^= 1 << (square % 64);
        }
    }

    #[inline(always)]
    pub fn toggled(mut self, square: Square) -> Self {
        self.toggle(square);
        self
    }

    /// These boxes, once one of them has been moved.
    #[inline(always)]
    pub fn after(self, push: Push) -> Self {
        self.toggled(push.from).toggled(push.to)
    }

    /// The move of one box that turns these boxes into `next`.
    pub fn push_to(self, next: Self) -> Option<Push> {
        Some(Push { from: (self - next).first()?, to: (next - self).first()? })
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The total size of four sets. Without a popcount instruction, it pays to add the words first.
    #[inline(always)]
    pub fn count_all(sets: [Self; 4]) -> usize {
        const ONES: u64 = u64::MAX / 255;
        let nibbles = |word: u64| -> u64 {
            let pairs = word - (word >> 1 & (0x55 * ONES));
            (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES))
        };
        let bytes = |nibbles: u64| (nibbles & (0x0F * ONES)) + (nibbles >> 4 & (0x0F * ONES));
        let count = |at: usize| -> u64 {
            let [a, b, c, d] = [sets[0].0[at], sets[1].0[at], sets[2].0[at], sets[3].0[at]];
            let (odd, twos) = (a ^ b ^ c, a & b | (a ^ b) & c);
            (bytes(nibbles(odd) + nibbles(d)) + 2 * bytes(nibbles(twos))).wrapping_mul(ONES) >> 56
        };
        (0..W).map(count).sum::<u64>() as usize
    }

    /// The number of squares. It is quicker than `count` for a set that is mostly empty.
    #[inline(always)]
    pub fn count_few(&self) -> usize {
        if self.is_empty() { 0 } else { self.squares().count() }
    }

    #[inline(always)]
    pub fn has_at_most_one(&self) -> bool {
        let seconds = self.0.iter().fold(0, |any, word| any | word & word.wrapping_sub(1));
        (seconds == 0) & (self.0.iter().filter(|&&word| word != 0).count() <= 1)
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Square> {
        self.squares().next()
    }

    #[inline(always)]
    pub fn take_first(&mut self) -> Option<Square> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let square = index * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(square)
    }

    #[inline(always)]
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let square = index * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(square)
        })
    }

    /// Every square moved one step, on a grid whose rows are `stride` apart.
    #[inline(always)]
    pub fn shifted(&self, direction: Direction, stride: usize) -> Self {
        match direction {
            Direction::Left => self.lowered(1),
            Direction::Up => self.lowered(stride),
            Direction::Right => self.raised(1),
            Direction::Down => self.raised(stride),
        }
    }

    #[inline(always)]
    pub fn around(&self, stride: usize) -> Self {
        self.lowered(1) | self.raised(1) | self.lowered(stride) | self.raised(stride)
    }

    /// The squares of `open` that are connected to this set, which must lie within `open`.
    #[inline]
    pub fn flooded(self, open: &Self, grid: &Grid) -> Self {
        let mut reached = self;
        if W <= FEW_WORDS {
            return self.flooded_by_words(open, grid.stride() % 64);
        }
        // On a large board, shifting everything for each step of a long corridor is too slow.
        let mut stack: Vec<Square> = self.squares().collect();
        while let Some(square) = stack.pop() {
            for next in Direction::ALL.map(|direction| grid.next(square, direction)) {
                if open.has(next) && !reached.has(next) {
                    reached.toggle(next);
                    stack.push(next);
                }
            }
        }
        reached
    }

    /// Floods one word at a time, in registers, and then each neighbour that it has spilt into.
    #[inline(always)]
    fn flooded_by_words(mut self, open: &Self, stride: usize) -> Self {
        let mut pending =
            (0..W).fold(0_u32, |all, at| all | u32::from(self.0[at] != 0) << (at % 32));
        while pending != 0 {
            let at = (pending.trailing_zeros() as usize).min(W - 1);
            pending &= pending - 1;
            let (floor, mut word) = (open.0[at], self.0[at]);
            let grown = |word: u64| -> u64 {
                // A sum's carry runs along a row, to the right.
                let right = word.wrapping_add(floor) ^ floor;
                let word = word | (right | word >> 1 | word >> 2 & floor >> 1) & floor;
                word | (word << stride | word >> stride) & floor
            };
            // Three steps for each test, since a mispredicted exit costs more than a few extra
            // steps.
            loop {
                let before = grown(grown(word));
                word = grown(before);
                if word == before {
                    break;
                }
            }
            self.0[at] = word;
            let spills = [
                (at + 1, word >> 63 | word >> 1 >> (63 - stride)),
                (at.wrapping_sub(1), word << 63 | word << 1 << (63 - stride)),
            ];
            for (next, spill) in spills.into_iter().filter(|&(next, _)| next < W) {
                let new = spill & open.0[next] & !self.0[next];
                self.0[next] |= new;
                pending |= u32::from(new != 0) << (next % 32);
            }
        }
        self
    }

    /// Every square's number raised by `by`.
    #[inline(always)]
    fn raised(&self, by: usize) -> Self {
        let (words, bits) = Self::split(by);
        let word = |index: usize| self.0.get(index.wrapping_sub(words)).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| {
            word(at) << bits | word(at.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }

    /// Every square's number lowered by `by`.
    #[inline(always)]
    fn lowered(&self, by: usize) -> Self {
        let (words, bits) = Self::split(by);
        let word = |index: usize| self.0.get(index + words).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| word(at) >> bits | word(at + 1) << 1 << (63 - bits)))
    }

    #[inline(always)]
    fn split(shift: usize) -> (usize, usize) {
        (if W <= FEW_WORDS { 0 } else { shift / 64 }, shift % 64)
    }

    /// A hash for table lookups. Sets with equal hashes still have to be compared.
    #[inline(always)]
    pub fn hash(&self, salt: u64) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |value: u64| -> u64 {
            let product = u128::from(value) * u128::from(ODD);
            product as u64 ^ (product >> 64) as u64
        };
        mix(self.0.iter().fold(mix(salt ^ ODD), |hash, word| mix(hash ^ word)))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

impl<const W: usize> FromIterator<Square> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        for square in squares {
            set.0[square / 64] |= 1 << (square % 64);
        }
        set
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// A number that looks random, and is the same in every search.
pub fn scatter(square: Square, seed: usize) -> u32 {
    (Bits::<1>::EMPTY.hash((seed << 20 | square) as u64) >> 32) as u32
}
