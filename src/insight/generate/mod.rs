//! Making levels with long shortest solutions, by simulated annealing on walls and targets.

mod anneal;
mod judge;
mod workspace;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Shape;
use crate::cancel::Cancel;
use crate::level::{Board, Level, Puzzle, Region};
use crate::solver::threads;
use anneal::Chain;
use judge::Judge;

/// With a fixed number of rounds there are this many chains, whatever the number of threads.
const REPEATABLE_CHAINS: usize = 4;

/// What to start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Nothing {
        rows: usize,
        columns: usize,
        boxes: usize,
    },
    /// Only `region` of the board changes, and never a wall that encloses the level.
    Board {
        board: Board,
        region: Region,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Time(Duration),
    /// Each about a millisecond of work. The same rounds and seed give the same level.
    Rounds(u64),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub origin: Origin,
    /// The search stops at the upper end, and gives nothing below the lower one.
    pub moves: RangeInclusive<usize>,
    pub seed: u64,
    pub effort: Effort,
    pub threads: usize,
    /// Whether no box or player may start on a target, which grid notation has no sign for.
    pub keeps_targets_clear: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the board has no room for so many boxes, and for a move that pushes one")]
    NoRoom,
    #[error("the level is a draft: {0}")]
    Draft(crate::level::Draft),
    #[error("the level is too large for its fewest moves to be proved over and over")]
    TooLarge,
}

impl Origin {
    /// What can be refused without a search.
    pub fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Board { board, .. } => Puzzle::new(board).map(|_| ()).map_err(Refusal::Draft),
            &Self::Nothing { rows, columns, boxes } => {
                let fits = rows.max(columns) >= 3
                    && (1..=(rows * columns).saturating_sub(2)).contains(&boxes);
                if fits { Ok(()) } else { Err(Refusal::NoRoom) }
            }
        }
    }
}

/// A board and its fewest moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub board: Board,
    pub moves: usize,
}

impl Candidate {
    /// The level, with a solution that the solver has proved shortest in a search of its own.
    pub fn proved(self) -> Option<Level> {
        let solution = judge::shortest_solution(&self.board).filter(|it| it.len() == self.moves)?;
        let mut level = Level::from(self.board);
        level.keep_solution(&solution);
        Some(level)
    }
}

/// The best candidate so far, for other threads to watch.
#[derive(Default)]
pub struct Best(Mutex<Option<Candidate>>);

impl Best {
    pub fn get(&self) -> Option<Candidate> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn moves(&self) -> usize {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map_or(0, |best| best.moves)
    }

    fn offer(&self, candidate: &Candidate) {
        let mut best = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|best| best.moves < candidate.moves) {
            *best = Some(candidate.clone());
        }
    }
}

/// The longest level found within the range of moves that has none of the `taken` shapes.
pub fn generate(
    request: &Request,
    taken: &HashSet<Shape>,
    best: &Best,
    cancel: &Cancel,
) -> Result<Option<Candidate>, Refusal> {
    request.origin.check()?;
    let started = Instant::now();
    let (judge, first) = Judge::choose(request, cancel)?;
    let chain_count = match request.effort {
        Effort::Time(_) => request.threads.min(64),
        Effort::Rounds(_) => REPEATABLE_CHAINS,
    };
    let chain = |number: usize| Chain::new(&judge, request, number, first.clone(), taken, best);
    let mut chains: Vec<Chain<'_>> = (0..chain_count).map(chain).collect();
    threads::for_each(request.threads, chains.iter_mut(), |chain| {
        chain.run(|rounds_done| match request.effort {
            _ if cancel.is_cancelled() => 1.0,
            Effort::Time(_) if best.moves() >= *request.moves.end() => 1.0,
            Effort::Time(time) => started.elapsed().div_duration_f64(time),
            Effort::Rounds(rounds) => rounds_done * chain_count as f64 / rounds as f64,
        });
    });
    let longest = chains.into_iter().filter_map(Chain::into_best).max_by_key(|found| found.moves);
    Ok(longest.filter(|found| request.moves.contains(&found.moves)))
}

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}
