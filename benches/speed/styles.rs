//! What each team of styles in the quick search is worth, and how well their shares of time suit a
//! collection that they were not fitted to.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use boxwright::internal::{Engines, Meter, Progress, Puzzle, Sharing, Team, search_by};
use boxwright::{Budget, Goal, Level, Outcome};
use clap::Args;

use crate::{FULL_SIZE, levels};

#[derive(Args)]
pub struct Arguments {
    /// Seconds for each level
    #[arg(long, default_value = "1")]
    time: f64,
    /// Take only the first of every so many levels
    #[arg(long, default_value = "1")]
    every: NonZeroUsize,
    /// So many levels are solved side by side, each on one thread
    #[arg(long, default_value = "2")]
    jobs: NonZeroUsize,
}

impl Arguments {
    /// The numbers of the levels in `file` that `engines` solve.
    fn solved(&self, file: &Path, engines: Engines) -> Vec<usize> {
        let mut budget = Budget::default();
        (budget.time, budget.goal, budget.threads) =
            (Duration::from_secs_f64(self.time), Goal::Any, NonZeroUsize::MIN);
        let solves = |Level { board, .. }: &Level| {
            let progress = Progress::default();
            let meter = Meter::start(&budget, &progress);
            let outcome = search_by(engines, Puzzle::new(board).unwrap(), &meter);
            assert_ne!(outcome, Outcome::Unsolvable, "{board}");
            outcome.solution().is_some()
        };
        let (levels, next) = (levels(file), AtomicUsize::new(0));
        let job = || -> Vec<usize> {
            let numbers = std::iter::repeat_with(|| next.fetch_add(self.every.get(), Relaxed));
            numbers.take_while(|&it| it < levels.len()).filter(|&it| solves(&levels[it])).collect()
        };
        std::thread::scope(|scope| {
            let jobs = Vec::from_iter((0..self.jobs.get()).map(|_| scope.spawn(job)));
            jobs.into_iter().flat_map(|job| job.join().unwrap()).collect()
        })
    }
}

/// Following an old path needs an edit, and has its own benchmark.
pub fn teams(data: &Path, arguments: &Arguments) {
    let solved_by = |team: Team| -> Vec<(&str, usize)> {
        let solved = |file: &'static str| {
            let numbers =
                arguments.solved(&data.join(file), Engines::Styles(Sharing::among(team.styles())));
            numbers.into_iter().map(move |number| (file, number))
        };
        FULL_SIZE.into_iter().flat_map(solved).collect()
    };
    let teams = Team::ALL.into_iter().filter(|&team| team != Team::OldPath);
    let results = Vec::from_iter(teams.map(|team| (team, solved_by(team))));
    println!("{:<20}{:>7}{:>7}", "team", "solves", "alone");
    for (team, solved) in &results {
        let solvers =
            |level: &(&str, usize)| results.iter().filter(|it| it.1.contains(level)).count();
        let alone = solved.iter().filter(|level| solvers(level) == 1).count();
        println!("{:<20}{:>7}{alone:>7}", format!("{team:?}"), solved.len());
    }
}

/// Tries the fitted numbers, and one above and below each. Then each collection counts what it
/// solved with the numbers that did best on the others.
pub fn sharing(data: &Path, arguments: &Arguments) {
    let fitted = Sharing::default();
    let candidates = [
        Sharing { cramped_bits: fitted.cramped_bits - 10, ..fitted },
        Sharing { cramped_bits: fitted.cramped_bits + 10, ..fitted },
        Sharing { nearness: fitted.nearness - 1, ..fitted },
        Sharing { nearness: fitted.nearness + 1, ..fitted },
        fitted,
    ];
    let total = |counts: &[usize]| -> usize { counts.iter().sum() };
    let results = candidates.map(|sharing| {
        let count = |file: &str| arguments.solved(&data.join(file), Engines::Styles(sharing)).len();
        let counts = FULL_SIZE.map(count);
        println!("{sharing:?}: {counts:?}, {} in all", total(&counts));
        counts
    });
    let left_out = |own: usize| {
        results.iter().max_by_key(|counts| total(&counts[..]) - counts[own]).unwrap()[own]
    };
    let counts = Vec::from_iter((0..FULL_SIZE.len()).map(left_out));
    println!("with each collection left out: {counts:?}, {} in all", total(&counts));
}
