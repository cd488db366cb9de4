//! How hard people find a level. `docs/difficulty.md` has the data and the method.

use std::fmt;
use std::num::NonZeroUsize;

use super::{GraphCache, Shape};
use crate::cancel::Cancel;
use crate::level::{Puzzle, Solution};
use crate::solver::many::{self, Engines};
use crate::solver::problem::Problem;
use crate::solver::push_graph::{MAX_WORDS, NoGraph};
use crate::solver::{self, Budget, Goal, Meter, Outcome, Progress};

/// What each of [`Signs::terms`] adds to the log odds that a player fails. `cargo bench --
/// difficulty` fits them.
pub const WEIGHTS: [f64; 3] = [0.177, 0.518, 0.122];
/// Scales log odds to points, so that the levels that the weights were fitted to span the scale.
const POINTS_FOR_LOG_ODDS: f64 = 2.9;

/// An estimate of how hard a level is, from 1.0 to 10.0, stored in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u8);

impl Difficulty {
    pub const MIN: Self = Self(10);
    pub const MAX: Self = Self(100);

    pub fn nearest(points: f64) -> Self {
        Self(((points * 10.0).round() as u8).clamp(Self::MIN.0, Self::MAX.0))
    }

    pub fn points(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.points())
    }
}

/// What a difficulty is worked out from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signs {
    /// The mean logarithm of the dead ends that a greedy player runs into.
    pub dead_ends: f64,
    /// The fewest moves, divided by one more than the pushes needed if no box were in another's
    /// way.
    pub detour: f64,
    /// In bits: how unlikely it is that random pushes along the safest solution never lose.
    pub traps: f64,
}

impl Signs {
    pub fn detour(moves: usize, direct_pushes: usize) -> f64 {
        moves as f64 / (direct_pushes + 1) as f64
    }

    pub fn terms(self) -> [f64; 3] {
        [self.dead_ends, self.detour.max(1.0).ln(), self.traps.ln_1p()]
    }

    /// The difficulty, not rounded and with no upper end.
    pub fn points(self) -> f64 {
        let log_odds: f64 =
            self.terms().iter().zip(WEIGHTS).map(|(term, weight)| term * weight).sum();
        1.0 + POINTS_FOR_LOG_ODDS * log_odds
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub signs: Signs,
    pub shortest: Solution,
    pub fewest_pushes: usize,
    pub fewest_box_changes: usize,
}

impl Rating {
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::nearest(self.signs.points())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrated {
    StartsSolved,
    Unsolvable,
    /// The level is over a size limit, so more time or memory would not help.
    TooLarge,
    OutOfBudget,
}

impl From<NoGraph> for Unrated {
    fn from(cause: NoGraph) -> Self {
        match cause {
            NoGraph::Unsolvable => Self::Unsolvable,
            NoGraph::TooLarge => Self::TooLarge,
            NoGraph::OutOfBudget => Self::OutOfBudget,
        }
    }
}

/// Rates a level. The figures are the same in every run, however the level is turned or mirrored,
/// and whatever lies outside its walls.
pub fn rate(
    puzzle: Puzzle<'_>,
    graphs: &GraphCache,
    budget: &Budget,
    cancel: &Cancel,
) -> Result<Rating, Unrated> {
    rate_within(puzzle, graphs, MAX_WORDS, budget, cancel, &mut 0)
}

/// Like [`rate`], with `max_words` as the limit on the graph. Adds the positions visited to `work`.
pub(super) fn rate_within(
    puzzle: Puzzle<'_>,
    graphs: &GraphCache,
    max_words: usize,
    budget: &Budget,
    cancel: &Cancel,
    work: &mut usize,
) -> Result<Rating, Unrated> {
    if puzzle.board().is_solved() {
        return Err(Unrated::StartsSolved);
    } else if budget.time.is_zero() {
        return Err(Unrated::OutOfBudget);
    }
    // The simulated players' errors depend on the numbers of squares, so the level is rated in the
    // one orientation of its shape.
    let (shape, symmetry) = Shape::with_symmetry(puzzle.board());
    let turned = Puzzle::new(shape.board()).or(Err(Unrated::Unsolvable))?;
    let problem = Problem::new(turned).or(Err(Unrated::Unsolvable))?;
    let progress = Progress::new(cancel);
    let meter = Meter::start(
        &Budget { goal: Goal::Moves, threads: NonZeroUsize::MIN, ..*budget },
        &progress,
    );

    let graph = graphs.of_shape(&problem, max_words, &meter);
    *work += meter.peak_bytes() / 64;
    let graph = graph?;
    let struggle = many::struggle_with(&problem).ok_or(Unrated::TooLarge)?;
    *work += struggle.visited + graph.len();
    let Outcome::Optimal(shortest) = solver::search_by(Engines::Exact, turned, &meter) else {
        return Err(Unrated::OutOfBudget);
    };
    let steps = shortest.directions().map(|step| symmetry.inverse().direction(step));
    Ok(Rating {
        signs: Signs {
            dead_ends: struggle.dead_ends,
            detour: Signs::detour(shortest.len(), struggle.direct_pushes),
            traps: graph.traps(),
        },
        shortest: Solution::replay(puzzle.board(), steps).or(Err(Unrated::OutOfBudget))?,
        fewest_pushes: graph.shortest(None).ok_or(Unrated::Unsolvable)?.len(),
        fewest_box_changes: graph.fewest_box_changes(),
    })
}
