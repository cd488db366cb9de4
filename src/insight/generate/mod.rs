//! Making levels, and making them better, by simulated annealing.

mod anneal;
mod candidate;
mod change;
mod design;
mod exercise;
mod judge;
mod request;
mod score;
mod searches;
mod workspace;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Shape;
use crate::cancel::Cancel;
use crate::solver::threads;
use anneal::{Chain, Schedule};
pub use candidate::Candidate;
use design::Design;
pub use exercise::TestSet;
use judge::Judge;
pub use request::{Aim, Effort, Keep, Origin, Refusal, Request};
use searches::Searches;

/// With a fixed number of rounds there are this many chains, whatever the number of threads.
const REPEATABLE_CHAINS: usize = 4;

/// The last audit may run this far over the time.
const GRACE: Duration = Duration::from_millis(300);
/// An audit searches for a twentieth of the effort, within these limits.
const POLISHING: RangeInclusive<Duration> = Duration::from_millis(40)..=Duration::from_secs(2);

impl Effort {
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
        request.origin.check()?;
        let (started, mut judge) = (Instant::now(), Judge::new(request));
        let mut searches = Searches::new(cancel.clone(), request.memory_mib);
        let original = judge.judge_original(effort.polishing(), &mut searches)?;
        Ok(Self { request, judge, original, audit_time: started.elapsed() })
    }

    /// The least time that is worth giving to a run.
    pub fn shortest_run(&self) -> Duration {
        if self.original.as_ref().is_some_and(|it| it.is_large) {
            3 * self.audit_time
        } else {
            Duration::ZERO
        }
    }

    pub fn run(
        &self,
        seed: u64,
        effort: Effort,
        taken: &HashSet<Shape>,
        cancel: &Cancel,
    ) -> Option<Candidate> {
        let (request, started, is_enough) = (self.request, Instant::now(), AtomicBool::new(false));
        let (polishing, length) = (effort.polishing(), effort.length());
        let (count, length, reserve) = match effort {
            Effort::Time(_) => {
                (request.threads.min(64), length, self.audit_time.mul_f64(1.3) + 2 * polishing)
            }
            Effort::Rounds(_) => {
                (REPEATABLE_CHAINS, length / REPEATABLE_CHAINS as u32, Duration::ZERO)
            }
        };
        let interval = (length / 4).max(2 * reserve).max(Duration::from_secs(1));
        let schedule = Schedule { length, polishing, reserve, interval };
        let (limit, last) = (effort.limit(cancel, Duration::ZERO), effort.limit(cancel, GRACE));
        let mut seeds = Pcg64Mcg::seed_from_u64(seed);
        let chain = |_| {
            let searches = Searches::new(limit.clone(), request.memory_mib / count);
            Chain::new(
                (&self.judge, request),
                seeds.random(),
                self.original.clone(),
                taken,
                searches,
            )
        };
        let mut chains: Vec<Chain<'_>> = (0..count).map(chain).collect();
        threads::for_each(request.threads, chains.iter_mut(), |chain| {
            let elapsed = |rounds: f64| match effort {
                Effort::Time(_) if is_enough.load(Relaxed) || threads::is_recalled() => {
                    Duration::MAX
                }
                Effort::Time(_) => started.elapsed(),
                Effort::Rounds(_) => Duration::from_secs_f64(rounds / 1000.0),
            };
            chain.run(&schedule, elapsed, last.clone());
            is_enough.fetch_or(!threads::is_recalled(), Relaxed);
        });
        let approved = chains.into_iter().filter_map(|chain| chain.approved);
        let Design { board, solution, is_shortest, difficulty, merit, .. } =
            approved.max_by(|a, b| a.merit.total_cmp(&b.merit))?;
        Some(Candidate { board, solution: solution?, is_shortest, difficulty, merit })
    }
}

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}
