//! Making levels, and making them better, by small random changes.

mod anneal;
mod candidate;
mod chain;
mod change;
mod climb;
mod design;
mod exercise;
mod judge;
mod request;
mod rooms;
mod score;
mod searches;
mod series;
mod workspace;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Shape;
use super::difficulty::SAMPLING_MIB;
use crate::cancel::Cancel;
use crate::solver::threads;
use anneal::anneal;
pub use candidate::Candidate;
use chain::{Chain, Schedule};
use change::Changes;
use climb::climb;
use design::Design;
pub use exercise::TestSet;
use judge::Judge;
pub use request::{Aim, Effort, Keep, Refusal, Request, StartingPoint};
use searches::Searches;
pub use series::{ImproveAim, Series};

/// With a fixed number of rounds there are this many chains, whatever the number of threads.
const REPEATABLE_CHAINS: usize = 4;

/// The last audit may run this far over the time.
const GRACE: Duration = Duration::from_millis(300);
/// An audit searches for a twentieth of the effort, within these limits.
const POLISHING: RangeInclusive<Duration> = Duration::from_millis(40)..=Duration::from_millis(500);
/// The last part of the effort goes into the solution of a large result: one part in so many.
const FINISHING: u32 = 8;

impl Effort {
    /// The memory with which every chain can rate a large level.
    pub fn ample_memory_mib(self, threads: usize) -> usize {
        let chains = if let Self::Time(_) = self { threads } else { REPEATABLE_CHAINS };
        chains.saturating_mul(SAMPLING_MIB)
    }

    /// The time, or the rounds as milliseconds.
    fn length(self) -> Duration {
        match self {
            Self::Time(time) => time,
            Self::Rounds(rounds) => Duration::from_millis(rounds),
        }
    }

    fn polishing(self) -> Duration {
        (self.length() / 20).clamp(*POLISHING.start(), *POLISHING.end())
    }

    /// `cancel`, with the end of the time and so much `more` as its deadline.
    fn limit(self, cancel: &Cancel, more: Duration) -> Cancel {
        if let Self::Time(time) = self {
            cancel.after(time.saturating_add(more))
        } else {
            cancel.clone()
        }
    }
}

/// The best level found that meets the request and has none of the `taken` shapes.
pub fn generate(
    request: &Request,
    seed: u64,
    effort: Effort,
    taken: &HashSet<Shape>,
    cancel: &Cancel,
) -> Result<Option<Candidate>, Refusal> {
    let started = Instant::now();
    let cancel = &effort.limit(cancel, GRACE);
    let generator = Generator::new(request, effort, cancel)?;
    let rest = match effort {
        Effort::Time(time) => Effort::Time(time.saturating_sub(started.elapsed())),
        Effort::Rounds(_) => effort,
    };
    Ok(generator.run(seed, rest, taken, cancel))
}

/// A request whose original has been judged, for any number of runs.
pub struct Generator<'a> {
    request: &'a Request,
    judge: Judge<'a>,
    original: Option<Design>,
    /// How long it took to judge that, which is about what the audit of a variation takes.
    audit_time: Duration,
}

impl<'a> Generator<'a> {
    /// `effort` is that of a typical run.
    pub fn new(request: &'a Request, effort: Effort, cancel: &Cancel) -> Result<Self, Refusal> {
        request.starting_point.check()?;
        let (started, mut judge) = (Instant::now(), Judge::new(request));
        let mut searches = Searches::new(cancel.clone(), request.memory_mib);
        let original = judge.judge_original(effort.polishing(), &mut searches)?;
        Ok(Self { request, judge, original, audit_time: started.elapsed() })
    }

    /// The least time that is worth giving to a run.
    pub fn shortest_run(&self) -> Duration {
        self.large_original().map_or(Duration::ZERO, |_| 6 * self.audit_time)
    }

    fn large_original(&self) -> Option<&Design> {
        self.original.as_ref().filter(|it| it.is_large)
    }

    pub fn run(
        &self,
        seed: u64,
        effort: Effort,
        taken: &HashSet<Shape>,
        cancel: &Cancel,
    ) -> Option<Candidate> {
        let (end, cancel) =
            (effort.limit(cancel, self.request.overtime), effort.limit(cancel, GRACE));
        let mut best = self.run_chains(seed, effort, taken, &cancel)?;
        if !best.is_shortest {
            let work = if let Effort::Rounds(_) = effort {
                effort.length() / FINISHING
            } else {
                Duration::MAX
            };
            best =
                self.judge.finish(best, work, &mut Searches::new(end, self.request.memory_mib))?;
        }
        let Design { board, solution, is_shortest, difficulty, merit, .. } = best;
        Some(Candidate { board, solution: solution?, is_shortest, difficulty, merit })
    }

    fn run_chains(
        &self,
        seed: u64,
        effort: Effort,
        taken: &HashSet<Shape>,
        cancel: &Cancel,
    ) -> Option<Design> {
        let (Self { request, judge, .. }, started, is_enough) =
            (self, Instant::now(), AtomicBool::new(false));
        let (polishing, length) = (effort.polishing(), effort.length());
        let (count, length, audit) = match effort {
            Effort::Rounds(_) => {
                (REPEATABLE_CHAINS, length / REPEATABLE_CHAINS as u32, Duration::ZERO)
            }
            Effort::Time(_) if self.large_original().is_some() => {
                let count = request.threads.min(request.memory_mib / SAMPLING_MIB).clamp(1, 64);
                (count, length - length / FINISHING, self.audit_time)
            }
            Effort::Time(_) => (request.threads.min(64), length, 2 * (length / FINISHING)),
        };
        let mut seeds = Pcg64Mcg::seed_from_u64(seed);
        let chain = |_| {
            let changes = Changes {
                workspace: &judge.workspace,
                moves_pieces: !judge.places_pieces(),
                spares_walls: judge.distrusts_variations() && self.large_original().is_some(),
                spares_pieces: false,
                random: Pcg64Mcg::seed_from_u64(seeds.random()),
            };
            let searches = Searches::new(cancel.clone(), request.memory_mib / count);
            (Chain { judge, request, taken, changes, searches }, None)
        };
        let mut chains: Vec<(Chain<'_>, Option<Design>)> = (0..count).map(chain).collect();
        threads::for_each(request.threads, chains.iter_mut(), |(chain, best)| {
            let elapsed = &|rounds: f64| match effort {
                Effort::Time(_) if is_enough.load(Relaxed) || threads::is_recalled() => {
                    Duration::MAX
                }
                Effort::Time(_) => started.elapsed(),
                Effort::Rounds(_) => Duration::from_secs_f64(rounds / 1000.0),
            };
            let schedule = Schedule { length, audit, polishing, elapsed };
            *best = match self.large_original() {
                Some(original) => climb(chain, original.clone(), &schedule),
                None => anneal(chain, self.original.clone(), &schedule),
            };
            is_enough.fetch_or(!threads::is_recalled(), Relaxed);
        });
        chains.into_iter().filter_map(|(_, best)| best).max_by(|a, b| a.merit.total_cmp(&b.merit))
    }
}

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}
