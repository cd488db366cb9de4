//! Inputs for somebody's own solution of the classic exercise.

use std::collections::HashSet;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Aim, Candidate, Effort, Refusal, Request, StartingPoint, generate};
use crate::cancel::Cancel;
use crate::insight::Shape;
use crate::level::{Board, Cell, ClassicPuzzle, Level, Position};
use crate::solver::problem::Problem;
use crate::solver::{self, Budget, Outcome};

/// The attempts at each test. Later ones may be larger and longer, since small boards soon run out.
const ATTEMPTS: usize = 12;
const RANDOM_BOARDS: usize = 200;

pub struct TestSet {
    pub rows: usize,
    pub columns: usize,
    pub count: usize,
    pub seed: u64,
    pub effort: Effort,
    pub threads: usize,
    pub memory_mib: usize,
}

impl TestSet {
    /// Makes tests that rise from one move on a tiny board to as many as can be found on the
    /// largest. Every third has no solution. There are fewer than `count` if distinct boards run
    /// out, or if it is cancelled.
    pub fn make(&self, cancel: &Cancel) -> Result<Vec<Level>, Refusal> {
        StartingPoint::Nothing { rows: self.rows, columns: self.columns, boxes: 1 }.check()?;
        let (mut random, mut taken) = (Pcg64Mcg::seed_from_u64(self.seed), HashSet::new());
        let mut levels: Vec<Level> = Vec::new();
        for index in (0..self.count).take_while(|_| !cancel.is_cancelled()) {
            let share = index as f64 / (self.count - 1).max(1) as f64;
            let made = (0..ATTEMPTS).find_map(|attempt| {
                let share = (share + attempt as f64 / (ATTEMPTS - 2) as f64).min(1.0);
                let mut side = |most: usize| {
                    random.random_range(
                        ((most as f64 * share).ceil() as usize).max(1)
                            ..=most.min((most as f64 * share) as usize + 3),
                    )
                };
                let (rows, columns) = (side(self.rows), side(self.columns));
                StartingPoint::Nothing { rows, columns, boxes: 1 }.check().ok()?;
                if index % 3 == 1 {
                    unsolvable((rows, columns), index % 2 == 0, &taken, &mut random)
                } else {
                    self.solvable((rows, columns), share, &taken, random.random())
                }
            });
            let Some(level) = made else { break };
            taken.insert(Shape::of(&level.board));
            levels.push(level);
        }
        Ok(levels)
    }

    fn solvable(
        &self,
        (rows, columns): (usize, usize),
        share: f64,
        taken: &HashSet<Shape>,
        seed: u64,
    ) -> Option<Level> {
        let most = if share < 1.0 {
            ((2 * self.rows * self.columns) as f64).powf(share) as usize
        } else {
            usize::MAX
        };
        let Self { effort, threads, memory_mib, .. } = *self;
        let starting_point = StartingPoint::Nothing { rows, columns, boxes: 1 };
        let request = Request {
            starting_point,
            aim: Aim::Length,
            moves: 1..=most,
            needs_proof: true,
            must_beat_original: false,
            overtime: Duration::ZERO,
            threads,
            memory_mib,
            keeps_targets_clear: true,
        };
        generate(&request, seed, effort, taken, &Cancel::default()).ok()?.map(Candidate::into_level)
    }
}

/// A random level with no solution. With `needs_search`, it prefers one that takes a search to
/// refute.
fn unsolvable(
    (rows, columns): (usize, usize),
    needs_search: bool,
    taken: &HashSet<Shape>,
    random: &mut Pcg64Mcg,
) -> Option<Level> {
    let mut plain: Option<Level> = None;
    for _ in 0..RANDOM_BOARDS {
        let mut board = Board::blank(rows, columns);
        let mut cells: Vec<Position> = board.positions().collect();
        cells.shuffle(random);
        let &[player, the_box, target, ref rest @ ..] = &cells[..] else { return None };
        board.place_player(player);
        board.set(the_box, Cell::Box);
        board.set(target, Cell::Target);
        rest[..random.random_range(0..=rest.len() * 2 / 5)]
            .iter()
            .for_each(|&at| board.set(at, Cell::Wall));
        let is_wanted = !needs_search || Problem::new(ClassicPuzzle::new(&board)?).is_ok();
        let level = Level::from(board);
        if (is_wanted || plain.is_none())
            && solver::solve(&level, &Budget::default()) == Ok(Outcome::Unsolvable)
            && !taken.contains(&Shape::of(&level.board))
        {
            if is_wanted {
                return Some(level);
            }
            plain = Some(level);
        }
    }
    plain
}
