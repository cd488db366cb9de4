//! Making levels, and making them better, by simulated annealing.

mod anneal;
mod candidate;
mod change;
mod design;
mod exercise;
mod judge;
mod request;
mod score;
mod workspace;

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::Shape;
use crate::cancel::Cancel;
use crate::solver::threads;
use anneal::Chain;
pub use candidate::Candidate;
pub use exercise::TestSet;
use judge::Judge;
pub use request::{Aim, Effort, Keep, Origin, Refusal, Request};

/// With a fixed number of rounds there are this many chains, whatever the number of threads.
const REPEATABLE_CHAINS: usize = 4;

/// The best level found that meets the request and has none of the `taken` shapes.
pub fn generate(
    request: &Request,
    taken: &HashSet<Shape>,
    cancel: &Cancel,
) -> Result<Option<Candidate>, Refusal> {
    request.origin.check()?;
    let (judge, first) = Judge::choose(request, cancel)?;
    let (started, is_enough) = (Instant::now(), AtomicBool::new(false));
    let chain_count = match request.effort {
        Effort::Time(_) => request.threads.min(64),
        Effort::Rounds(_) => REPEATABLE_CHAINS,
    };
    let chain = |number: usize| Chain::new(&judge, request, number, first.clone(), taken);
    let mut chains: Vec<Chain<'_>> = (0..chain_count).map(chain).collect();
    threads::for_each(request.threads, chains.iter_mut(), |chain| {
        chain.run(|rounds_done| match request.effort {
            _ if cancel.is_cancelled() => 1.0,
            Effort::Time(_) if is_enough.load(Relaxed) || threads::is_recalled() => 1.0,
            Effort::Time(time) => started.elapsed().div_duration_f64(time),
            Effort::Rounds(rounds) => rounds_done * chain_count as f64 / rounds as f64,
        });
        is_enough.fetch_or(!threads::is_recalled(), Relaxed);
    });
    let best =
        chains.into_iter().filter_map(Chain::into_best).max_by(|a, b| a.merit.total_cmp(&b.merit));
    Ok(best.and_then(|best| judge.finish(best)))
}

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}
