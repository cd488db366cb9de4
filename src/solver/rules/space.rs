//! The arrangements that a search has met, each with a number and its bounds. This is all that a
//! search knows of the rules: the moves from a position, whether it is won, a bound, and when to give up.

use super::bound::{Bound, NEVER};
use super::stage::{BoxMove, NONE, Square, Stage};
use crate::level::{Board, Win};
use crate::solver::grid::Way;
use crate::solver::table::{Index, SHARDS, shard_of};

/// The words in a chunk of records, unless one record has more.
const CHUNK_WORDS: usize = 1 << 15;
/// A record has the two bounds, a word that belongs to the search, and then the arrangement.
const NOTE: usize = 2;
const HEADER: usize = 3;

pub(super) struct Space {
    pub stage: Stage,
    /// One for pushing, and one for pulling if that is wanted.
    bounds: Vec<Bound>,
    chunks: Vec<Vec<u32>>,
    /// The words in a record, and the base-2 logarithm of the records in a chunk.
    width: usize,
    shift: u32,
    len: u32,
    shards: Vec<Index>,
    /// The number of the arrangement that is set out.
    current: u32,
    after: Vec<Square>,
    /// Grows by 1 for about ten nanoseconds of work.
    pub work: usize,
}

fn hash_of(arrangement: &[Square]) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, &at: &Square| (hash.rotate_left(23) ^ u64::from(at)).wrapping_mul(ODD);
    let hash = arrangement.iter().fold(1, mix);
    (hash ^ hash >> 29).wrapping_mul(ODD) ^ hash >> 32
}

impl Space {
    /// The board's own arrangement is number 0. It pulls too if that `may` be, and the rules allow it.
    pub fn new(board: &Board, may_pull: bool) -> Self {
        let stage = Stage::new(board);
        let ways = if may_pull && stage.is_reversible() { &Way::BOTH[..] } else { &[Way::Push] };
        let width = HEADER + stage.arrangement.len();
        let mut space = Self {
            bounds: ways.iter().map(|&way| Bound::new(&stage, way)).collect(),
            chunks: Vec::new(),
            width,
            shift: (CHUNK_WORDS / width).max(1).ilog2(),
            len: 0,
            shards: (0..SHARDS).map(Index::new).collect(),
            current: 0,
            after: Vec::new(),
            work: 0,
            stage,
        };
        space.number(&space.stage.arrangement.clone());
        space
    }

    pub fn pulls(&self) -> bool {
        self.bounds.len() > 1
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// It is the greatest number when the numbers are about to run out.
    pub fn bytes(&self) -> usize {
        let shards: usize = self.shards.iter().map(Index::bytes).sum();
        let tables = self.stage.size() * 40 + self.bounds.iter().map(Bound::bytes).sum::<usize>();
        if self.len > i32::MAX as u32 {
            isize::MAX as usize
        } else {
            self.len() * self.width * 4 + shards + tables
        }
    }

    #[inline(always)]
    fn record(&self, number: u32) -> &[u32] {
        let start = (number as usize & ((1 << self.shift) - 1)) * self.width;
        &self.chunks[(number >> self.shift) as usize][start..start + self.width]
    }

    pub fn arrangement(&self, number: u32) -> &[Square] {
        &self.record(number)[HEADER..]
    }

    /// A word that the search may use. It starts as [`NONE`].
    #[inline]
    pub fn note(&mut self, number: u32) -> &mut u32 {
        let start = (number as usize & ((1 << self.shift) - 1)) * self.width;
        &mut self.chunks[(number >> self.shift) as usize][start + NOTE]
    }

    /// At least so many pushes lie between it and the end of this way. `None` if it is of no use.
    #[inline]
    pub fn bound(&self, number: u32, way: Way) -> Option<u32> {
        Some(self.record(number)[way as usize]).filter(|&bound| bound != NONE)
    }

    #[inline]
    pub fn is_solved(&self, number: u32) -> bool {
        self.bound(number, Way::Push) == Some(0) && self.stage.is_solved(self.arrangement(number))
    }

    /// The number of any arrangement. A new one gets the next.
    pub fn number(&mut self, arrangement: &[Square]) -> u32 {
        self.after = arrangement.to_vec();
        let hash = hash_of(arrangement);
        self.find(hash).unwrap_or_else(|| {
            let mut bounds = [Some(0); 2];
            for (own, bound) in bounds.iter_mut().zip(&mut self.bounds) {
                *own = bound.of(&self.stage, arrangement);
            }
            self.add(hash, bounds)
        })
    }

    #[inline]
    fn find(&self, hash: u64) -> Option<u32> {
        let mut candidates = self.shards[shard_of(hash)].candidates(hash);
        candidates.find(|&number| *self.arrangement(number) == self.after)
    }

    #[inline]
    fn add(&mut self, hash: u64, bounds: [Option<u32>; 2]) -> u32 {
        let (number, chunk) = (self.len, (self.len >> self.shift) as usize);
        if chunk == self.chunks.len() {
            self.chunks.push(Vec::with_capacity(if chunk == 0 {
                0
            } else {
                self.width << self.shift
            }));
        }
        let [ahead, behind] = bounds[0].zip(bounds[1]).map_or([NONE; 2], <[u32; 2]>::from);
        self.chunks[chunk].extend([ahead, behind, NONE]);
        self.chunks[chunk].extend_from_slice(&self.after);
        self.shards[shard_of(hash)].insert(hash, number);
        self.len += 1;
        number
    }

    pub fn set_out(&mut self, number: u32) {
        if std::mem::replace(&mut self.current, number) != number {
            let start = (number as usize & ((1 << self.shift) - 1)) * self.width;
            let record = &self.chunks[(number >> self.shift) as usize][start..start + self.width];
            self.stage.set_out(&record[HEADER..]);
            self.work += self.width;
        }
    }

    /// Sets out a position, and lists the pushes or the pulls from it.
    #[inline]
    pub fn moves(&mut self, (number, player): (u32, Square), way: Way, moves: &mut Vec<BoxMove>) {
        self.set_out(number);
        self.work += match way {
            Way::Push => self.stage.pushes(player, moves),
            Way::Pull => self.stage.pulls(player, moves),
        };
    }

    /// Whether a move leaves its box where it has to be placed and never can be.
    #[inline]
    pub fn is_onto_dead_square(&self, made: BoxMove, way: Way) -> bool {
        let nearest = self.bounds[way as usize].nearest(self.stage.group_on(made.from), made.to);
        nearest == NEVER && self.stage.win != Win::Targets
    }

    /// The least that a move can add to the bound of its own way less that of the other way.
    #[inline]
    pub fn least_change(&self, made: BoxMove, way: Way) -> i64 {
        let group = self.stage.group_on(made.from);
        let change = |way: Way| {
            let [from, to] =
                [made.from, made.to].map(|at| self.bounds[way as usize].nearest(group, at));
            i64::from(to) - i64::from(from)
        };
        if self.stage.groups[group].slots.len() == 1 {
            change(way) - change(way.reversed())
        } else {
            -2
        }
    }

    /// The number of the arrangement that a move leads to, if that has been met and is of use.
    #[inline]
    pub fn known_after(&mut self, made: BoxMove) -> Option<u32> {
        self.work += 4 + self.width / 4;
        self.stage.after(made, &mut self.after);
        self.find(hash_of(&self.after)).filter(|&it| self.bound(it, Way::Push).is_some())
    }

    /// The number of the arrangement that a move leads to, unless that is plainly of no use.
    #[inline]
    pub fn after(&mut self, made: BoxMove, way: Way) -> Option<u32> {
        if self.is_onto_dead_square(made, way) || way == Way::Push && self.stage.freezes(made) {
            return None;
        }
        self.work += 12 + self.width / 4;
        self.stage.after(made, &mut self.after);
        let hash = hash_of(&self.after);
        let number = self.find(hash).unwrap_or_else(|| {
            let mut bounds = Way::BOTH.map(|way| self.bound(self.current, way));
            let (stage, group) = (&self.stage, self.stage.group_on(made.from));
            for (all, bound) in bounds.iter_mut().zip(&mut self.bounds) {
                let others = match stage.groups.len() {
                    1 => Some(0),
                    _ => all
                        .zip(bound.of_group(stage, group, &stage.arrangement))
                        .map(|it| it.0 - it.1),
                };
                *all = others.zip(bound.of_group(stage, group, &self.after)).map(|it| it.0 + it.1);
                self.work += bound.work_for(stage, group);
            }
            self.add(hash, bounds)
        });
        self.bound(number, Way::Push).map(|_| number)
    }
}
