//! Levels of the size that authors publish: first solutions, fewest pushes, and short solutions.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use boxwright::internal::{Engines, Meter, Precedent, Progress, Puzzle, search_after, search_by};
use boxwright::{Board, Budget, Collection, Format, Goal, Level, Outcome};
use clap::{Args, ValueEnum};

use crate::{FULL_SIZE, levels, median};

const XSOKOBAN: &str = "full-size/xsokoban.xsb";
/// The moves and the pushes of a known solution for each of its levels.
const KNOWN: &str = "full-size/xsokoban.known.tsv";

#[derive(Args)]
pub struct Arguments {
    #[arg(default_values = ["any", "long", "all", "pushes", "large-pushes", "moves", "edit", "threads"])]
    trials: Vec<Trial>,
    /// The Festival program, to run beside Boxwright in `any`
    #[arg(long)]
    festival: Option<PathBuf>,
    /// Seconds for each level, in place of the trial's own
    #[arg(long)]
    time: Option<f64>,
    /// Take only the first of every so many levels
    #[arg(long, default_value = "1")]
    every: NonZeroUsize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Trial {
    /// Any solution, XSokoban, 5 s
    Any,
    /// The same with 60 s and two threads
    Long,
    /// Any solution, every collection, 1 s
    All,
    /// The fewest pushes, Microban I and II, 5 s
    Pushes,
    /// The fewest pushes, and pushes over the known ones, XSokoban, 5 s
    LargePushes,
    /// Moves over the known ones, XSokoban, 5 s
    Moves,
    /// A first solution after an edit, over one from cold
    Edit,
    /// Two threads over one, in the exact search
    Threads,
}

struct Bench<'a> {
    data: &'a Path,
    arguments: &'a Arguments,
}

pub fn run(data: &Path, arguments: &Arguments) {
    let bench = Bench { data, arguments };
    for trial in &arguments.trials {
        match trial {
            Trial::Any => {
                bench.solve_any(XSOKOBAN, 5.0, 1);
                bench.festival();
            }
            Trial::Long => drop(bench.solve_any(XSOKOBAN, 60.0, 2)),
            Trial::All => {
                let solved = FULL_SIZE.map(|file| bench.solve_any(file, 1.0, 1));
                println!("in all: {}", solved.iter().sum::<usize>());
            }
            Trial::Pushes => {
                for name in ["many-box/microban-1", "many-box/microban-2"] {
                    bench.pushes(&format!("{name}.txt"), &format!("{name}.pushes.tsv"));
                }
            }
            Trial::LargePushes => bench.large_pushes(),
            Trial::Moves => bench.moves(),
            Trial::Edit => bench.edit(),
            Trial::Threads => bench.threads(),
        }
    }
}

impl Bench<'_> {
    /// Without their stored solutions, and with their numbers.
    fn levels(&self, file: &str) -> Vec<(usize, Level)> {
        let boards =
            levels(&self.data.join(file)).into_iter().map(|level| Level::from(level.board));
        (1..).zip(boards).step_by(self.arguments.every.get()).collect()
    }

    fn budget(&self, goal: Goal, seconds: f64, threads: usize) -> Budget {
        let mut budget = Budget::default();
        budget.time = Duration::from_secs_f64(self.arguments.time.unwrap_or(seconds));
        (budget.goal, budget.threads) = (goal, NonZeroUsize::new(threads).unwrap());
        budget
    }

    /// A level's figure in a table, where `column` 0 is the first after the level's number.
    fn known(&self, table: &str, column: usize, level: usize) -> Option<usize> {
        let text = std::fs::read_to_string(self.data.join(table)).unwrap();
        text.lines()
            .find_map(|line| line.strip_prefix(&format!("{level}\t")))?
            .split('\t')
            .nth(column)?
            .parse()
            .ok()
    }

    fn solve_any(&self, file: &str, seconds: f64, threads: usize) -> usize {
        let (budget, levels, started) =
            (self.budget(Goal::Any, seconds, threads), self.levels(file), Instant::now());
        let is_unsolved = |level: &Level| {
            let outcome = boxwright::solve(level, &budget).unwrap();
            assert_ne!(outcome, Outcome::Unsolvable);
            outcome.solution().is_none()
        };
        let unsolved: Vec<usize> =
            levels.iter().filter(|(_, level)| is_unsolved(level)).map(|it| it.0).collect();
        let (solved, first) = (levels.len() - unsolved.len(), &unsolved[..unsolved.len().min(15)]);
        println!(
            "{file}: {solved} of {} solved in {:.0?}; first unsolved {first:?}",
            levels.len(),
            started.elapsed()
        );
        solved
    }

    /// It fails when it is given little time, so it is stopped from outside.
    fn festival(&self) {
        let Some(program) = &self.arguments.festival else {
            return println!("Skipped Festival: --festival names its program.");
        };
        let (time, started) = (self.budget(Goal::Any, 5.0, 1).time, Instant::now());
        let solves = |level: Level| {
            let (folder, mut collection) = (tempfile::tempdir().unwrap(), Collection::default());
            collection.levels.push(level);
            std::fs::write(
                folder.path().join("level.sok"),
                boxwright::write(&collection, Format::Xsb).unwrap().text,
            )
            .unwrap();
            let mut command = Command::new(program.canonicalize().unwrap());
            command
                .args(["level.sok", "-time", "600", "-cores", "1"])
                .current_dir(&folder)
                .stdout(Stdio::null());
            let (mut child, started) = (command.spawn().unwrap(), Instant::now());
            while started.elapsed() < time && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(10));
            }
            child.kill().and_then(|()| child.wait()).unwrap();
            let written =
                std::fs::read_to_string(folder.path().join("solutions.sok")).unwrap_or_default();
            written
                .lines()
                .any(|line| line.len() > 20 && line.chars().all(|sign| "lurdLURD".contains(sign)))
        };
        let solved =
            self.levels(XSOKOBAN).into_iter().filter(|(_, level)| solves(level.clone())).count();
        println!("Festival: {solved} solved in {:.0?}", started.elapsed());
    }

    fn pushes(&self, file: &str, minima: &str) {
        let (budget, levels) = (self.budget(Goal::Pushes, 5.0, 2), self.levels(file));
        let is_proved = |(number, level): &&(usize, Level)| {
            let Outcome::Optimal(solution) = boxwright::solve(level, &budget).unwrap() else {
                return false;
            };
            let known = self.known(minima, 0, *number);
            assert!(known.is_none_or(|it| it == solution.pushes()), "{file}, level {number}");
            true
        };
        println!(
            "{file}: the fewest pushes proved in {} of {}",
            levels.iter().filter(is_proved).count(),
            levels.len()
        );
    }

    fn large_pushes(&self) {
        let (budget, levels) = (self.budget(Goal::Pushes, 5.0, 1), self.levels(XSOKOBAN));
        let (mut proved, mut unsolved) = (0, Vec::new());
        let mut excesses: Vec<(f64, usize)> = Vec::new();
        for (number, level) in &levels {
            let (outcome, known) =
                (boxwright::solve(level, &budget).unwrap(), self.known(KNOWN, 1, *number));
            let bound = match &outcome {
                Outcome::Optimal(solution) => solution.pushes(),
                Outcome::Solvable { at_least, .. } | Outcome::Unknown { at_least } => *at_least,
                _ => usize::MAX,
            };
            assert!(known.is_none_or(|known| bound <= known), "level {number}");
            proved += usize::from(outcome.is_proved());
            match outcome.solution() {
                None => unsolved.push(number),
                Some(solution) => {
                    let excess =
                        |known: usize| 100.0 * (solution.pushes() as f64 / known as f64 - 1.0);
                    excesses.extend(known.map(|known| (excess(known), *number)));
                }
            }
        }
        println!(
            "{XSOKOBAN}: the fewest pushes proved in {proved} of {}; unsolved {unsolved:?}",
            levels.len()
        );
        excesses.sort_by(|a, b| b.0.total_cmp(&a.0));
        let worst =
            excesses.iter().take(3).map(|(excess, number)| format!("{excess:.1}% on {number}"));
        println!(
            "pushes over the known ones: none in {} of {}; at the most {}",
            excesses.iter().filter(|(excess, _)| *excess <= 0.0).count(),
            excesses.len(),
            Vec::from_iter(worst).join(", ")
        );
    }

    fn moves(&self) {
        let budget = self.budget(Goal::Moves, 5.0, 1);
        let ratios = self.levels(XSOKOBAN).into_iter().filter_map(|(number, level)| {
            let known = self.known(KNOWN, 0, number)?;
            Some(
                boxwright::solve(&level, &budget).unwrap().solution()?.moves().len() as f64
                    / known as f64,
            )
        });
        let ratios: Vec<f64> = ratios.collect();
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        println!(
            "moves over the known ones: {:.1}%, the mean of {} solved levels",
            100.0 * (mean - 1.0),
            ratios.len()
        );
    }

    fn edit(&self) {
        let budget = self.budget(Goal::Any, 1.0, 1);
        let first = |board: &Board, precedent: Option<&Precedent>| {
            let started = Instant::now();
            let outcome =
                search_after(Puzzle::new(board).ok()?, precedent, &budget, &Progress::default());
            Some((outcome.solution().cloned(), started.elapsed().as_secs_f64()))
        };
        let times =
            self.levels(XSOKOBAN).into_iter().filter_map(|(number, Level { board, .. })| {
                let precedent = Precedent { solution: first(&board, None)?.0?, board };
                // An edit counts if either search solves it. One that fails is charged all of its time.
                breaking_edits(&precedent, number).take(6).find_map(|edited| {
                    let (cold, warm) = (first(&edited, None)?, first(&edited, Some(&precedent))?);
                    cold.0.or(warm.0).map(|_| [cold.1, warm.1])
                })
            });
        let times: Vec<[f64; 2]> = times.collect();
        let [cold, warm] = [0, 1].map(|which| 1e3 * median(times.len(), |at| times[at][which]));
        println!(
            "after an edit: {:.1} times as fast as from cold, the median of {}; \
             the median times are {warm:.1} ms and {cold:.1} ms",
            median(times.len(), |at| times[at][0] / times[at][1]),
            times.len()
        );
    }

    fn threads(&self) {
        for (number, level) in self.levels("many-box/microban-2.txt") {
            let seconds = |threads: usize| {
                let (budget, progress) =
                    (self.budget(Goal::Moves, 8.0, threads), Progress::default());
                let meter = Meter::start(&budget, &progress);
                let outcome = search_by(Engines::Exact, Puzzle::new(&level.board).unwrap(), &meter);
                outcome.is_proved().then(|| meter.elapsed().as_secs_f64())
            };
            if seconds(1).is_some_and(|one| one > 1.0) {
                // Other work on the machine only ever adds time, so the best of several runs counts.
                let runs =
                    [(); 5].map(|()| [1, 2].map(|threads| seconds(threads).unwrap_or(f64::MAX)));
                let [one, two] =
                    [0, 1].map(|at| runs.iter().map(|run| run[at]).fold(f64::MAX, f64::min));
                println!(
                    "Microban II, level {number}: {one:.2} s on one thread, {:.2} times as fast on two",
                    one / two
                );
            }
        }
    }
}

/// Boards with one more wall, on which the old solution fails, in an order that `seed` scatters.
fn breaking_edits(old: &Precedent, seed: usize) -> impl Iterator<Item = Board> {
    let text = old.board.to_string();
    let mut floor: Vec<usize> = text.match_indices('-').map(|(at, _)| at).collect();
    floor.sort_by_key(|at| (at + 1000 * seed).wrapping_mul(2_654_435_761) % 1009);
    floor.into_iter().filter_map(move |at| {
        let edited = format!("{}#{}", &text[..at], &text[at + 1..]);
        let rows: Vec<&str> = edited.lines().collect();
        let board = boxwright::read(format!("(version: 1, levels: [(rows: {rows:?})])").as_bytes())
            .ok()?
            .collection
            .levels
            .pop()?
            .board;
        let mut played = board.clone();
        let still_works =
            old.solution.moves().iter().all(|made| played.step(made.direction).is_some());
        (!still_works).then_some(board)
    })
}
