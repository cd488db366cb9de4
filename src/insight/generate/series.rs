//! A series of ever longer runs of the generator, each of which suggests a candidate.

use std::collections::HashSet;
use std::time::Duration;

use super::{Aim, Candidate, Effort, Generator, Refusal, Request, StartingPoint, random_seed};
use crate::cancel::Cancel;
use crate::insight::difficulty::{self, Band, Difficulty};
use crate::insight::{GraphCache, Shape, is_closed, walled_in};
use crate::level::{Board, Puzzle};
use crate::solver::{Budget, Clock};

/// The generator starts afresh for each candidate. Each round takes twice as long as the last,
/// until the time for all is up. On a large level the first round is longer.
const FIRST_RUN: Duration = Duration::from_millis(250);
const RUNS_IN_A_ROUND: usize = 4;
const LONGEST_FIRST_RUN: Duration = Duration::from_secs(15);
const ALL_RUNS: Duration = Duration::from_secs(240);
/// The original of a large level is searched as in a run of this length.
const TYPICAL_RUN: Duration = Duration::from_secs(8);
/// However short its run, a large candidate is searched for this long, so that its caption is near the truth.
const OVERTIME: Duration = Duration::from_millis(1500);
/// If this long brings nothing, it gives up.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ImproveAim {
    /// The band above that of the level on show.
    #[default]
    OneBandHarder,
    Hardest,
    Longest,
    Band(Band),
}

pub struct Series {
    pub starting_point: StartingPoint,
    pub aim: ImproveAim,
    /// The board to improve on, which no candidate repeats.
    pub board: Board,
    /// Its difficulty, if that is known.
    pub difficulty: Option<Difficulty>,
}

impl Series {
    /// Gives each candidate to `report`, and says whether there was any.
    pub fn run(
        &self,
        budget: &Budget,
        cancel: &Cancel,
        report: &dyn Fn(Candidate),
    ) -> Result<bool, Refusal> {
        let rate = |board: &Board| {
            let (puzzle, graphs) = (Puzzle::new(board).ok()?, GraphCache::default());
            Some(difficulty::rate(puzzle, &graphs, budget, cancel).ok()?.difficulty())
        };
        let aim = match self.aim {
            ImproveAim::OneBandHarder => {
                let own = self.difficulty.or_else(|| rate(&self.board));
                let own = own.map_or(Band::Easy, Difficulty::band);
                let next = Band::ALL.into_iter().find(|&band| band > own).unwrap_or(own);
                // A small board may not allow that band, and the nearest to it is then still of use.
                Aim::Puzzle(Some(Difficulty::MIN..=*next.range().end()))
            }
            ImproveAim::Hardest => Aim::Puzzle(None),
            ImproveAim::Longest => Aim::Length,
            ImproveAim::Band(band) => Aim::Puzzle(Some(band.range())),
        };
        let request = Request {
            starting_point: self.starting_point.clone(),
            aim,
            moves: 1..=usize::MAX,
            needs_proof: false,
            must_beat_original: !matches!(self.aim, ImproveAim::Band(_)),
            overtime: OVERTIME,
            threads: budget.threads.get(),
            memory_mib: budget.memory_mib,
            keeps_targets_clear: false,
        };
        let generator = Generator::new(&request, Effort::Time(TYPICAL_RUN), cancel)?;
        let is_new = !matches!(self.starting_point, StartingPoint::Board { .. });
        let (taken, mut has_found) = (HashSet::from([Shape::of(&self.board)]), false);
        for (seed, effort, spent) in runs(budget, generator.shortest_run()) {
            if cancel.is_cancelled() || !has_found && spent >= PATIENCE {
                break;
            }
            let Some(mut found) = generator.run(seed, effort, &taken, cancel) else { continue };
            if is_new && is_closed(&self.board) {
                found.board = walled_in(&found.board);
            }
            (has_found, found.difficulty) = (true, found.difficulty.or_else(|| rate(&found.board)));
            report(found);
        }
        Ok(has_found)
    }
}

/// The seed and the effort of each run of the generator, and the time of the runs before it.
fn runs(budget: &Budget, shortest: Duration) -> Vec<(u64, Effort, Duration)> {
    if budget.clock == Clock::Work {
        let effort = Effort::Rounds(budget.time.as_millis() as u64);
        return (0..RUNS_IN_A_ROUND as u64).map(|seed| (seed, effort, Duration::ZERO)).collect();
    }
    let (first, mut spent, mut runs) =
        (shortest.clamp(FIRST_RUN, LONGEST_FIRST_RUN), Duration::ZERO, Vec::new());
    while spent < ALL_RUNS {
        let time = first * (1 << (runs.len() / RUNS_IN_A_ROUND));
        runs.push((random_seed(), Effort::Time(time), spent));
        spent += time;
    }
    runs
}
