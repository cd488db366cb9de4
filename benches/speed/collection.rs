//! A collection beside the peers. Each attempt is a process, so that it can be stopped and weighed.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use boxwright::internal::Puzzle;
use boxwright::{Budget, Format, Level, Outcome};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use soukoban::solver::{Algorithm, Solver as Soukoban, Strategy};

use crate::plain;
use crate::{levels, peak_mib};

const MAX_MIB: usize = 2148;

#[derive(Args)]
pub struct Arguments {
    /// Level files. A `.tsv` beside one (level, at_least, at_most) is checked against
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Seconds for each level
    #[arg(long, default_value = "5")]
    time: f64,
    #[arg(long, value_delimiter = ',', default_value = "two-threads,one-thread,soukoban,plain")]
    solvers: Vec<Solver>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Solver {
    TwoThreads,
    OneThread,
    Soukoban,
    Plain,
}

#[derive(Args)]
pub struct Attempt {
    solver: Solver,
    file: PathBuf,
    index: usize,
    seconds: f64,
}

/// The bounds that an attempt proved. Both are `usize::MAX` for an unsolvable level.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Finding {
    at_least: usize,
    at_most: usize,
    seconds: f64,
    mib: usize,
}

impl Finding {
    fn is_proved(&self) -> bool {
        self.at_least == self.at_most
    }
}

impl Attempt {
    pub fn make(&self) {
        let level = Level::from(levels(&self.file).swap_remove(self.index).board);
        let exactly =
            |moves: Option<usize>| (moves.unwrap_or(usize::MAX), moves.unwrap_or(usize::MAX));
        let mut started = Instant::now();
        let (at_least, at_most) = match self.solver {
            Solver::Plain => exactly(
                plain::breadth_first(Puzzle::new(&level.board).unwrap(), usize::MAX).unwrap(),
            ),
            Solver::Soukoban => {
                let text = boxwright::write(&vec![level].into(), Format::Xsb).unwrap().text;
                let rows: Vec<&str> = text
                    .lines()
                    .filter(|line| !line.starts_with([':', ';']) && line.contains('#'))
                    .collect();
                let map: soukoban::prelude::Map = rows.join("\n").parse().unwrap();
                started = Instant::now();
                exactly(
                    Soukoban::new(map, Strategy::MoveOptimal)
                        .search(Algorithm::AStar)
                        .ok()
                        .map(|moves| moves.len()),
                )
            }
            Solver::OneThread | Solver::TwoThreads => {
                let mut budget = Budget::default();
                budget.time = Duration::from_secs_f64(self.seconds);
                budget.threads = NonZeroUsize::MIN
                    .saturating_add(usize::from(self.solver == Solver::TwoThreads));
                match boxwright::solve(&level, &budget).unwrap() {
                    Outcome::Solvable { solution, at_least } => (at_least, solution.moves().len()),
                    Outcome::Unknown { at_least } => (at_least, usize::MAX),
                    proved => exactly(proved.solution().map(|solution| solution.moves().len())),
                }
            }
        };
        let (seconds, mib) =
            (started.elapsed().as_secs_f64(), peak_mib(std::process::id()).unwrap_or(0));
        println!(
            "{}",
            serde_json::to_string(&Finding { at_least, at_most, seconds, mib }).unwrap()
        );
    }

    fn supervise(&self) -> Finding {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .arg("solve-one")
            .arg(self.solver.to_possible_value().unwrap().get_name())
            .arg(&self.file);
        let mut child = command
            .args([self.index.to_string(), self.seconds.to_string()])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let grace = if matches!(self.solver, Solver::Plain | Solver::Soukoban) { 0.0 } else { 0.5 };
        let (started, mut mib) = (Instant::now(), 0);
        while child.try_wait().unwrap().is_none() {
            mib = peak_mib(child.id()).unwrap_or(mib);
            if started.elapsed().as_secs_f64() > self.seconds + grace || mib > MAX_MIB {
                assert!(grace == 0.0, "level {} broke its budget, with {mib} MiB", self.index + 1);
                child.kill().unwrap();
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let gave_up = Finding {
            at_least: 0,
            at_most: usize::MAX,
            seconds: started.elapsed().as_secs_f64(),
            mib,
        };
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap_or(gave_up)
    }
}

pub fn run(arguments: &Arguments) {
    let mut both_proved = [0.0; 2];
    for file in &arguments.files {
        let count = levels(file).len();
        let mut bounds = vec![(0, usize::MAX); count];
        for line in std::fs::read_to_string(file.with_extension("tsv")).unwrap_or_default().lines()
        {
            if let [Ok(level), Ok(least), most, ..] =
                &line.split('\t').map(str::parse::<usize>).collect::<Vec<_>>()[..]
                && most.as_ref().map_or(true, |most| most >= least)
            {
                bounds[level - 1] = (*least, most.clone().unwrap_or(usize::MAX));
            }
        }
        println!("{}, {count} levels, {} s each", file.display(), arguments.time);
        let mut all: Vec<(Solver, Vec<Finding>)> = Vec::new();
        for &solver in &arguments.solvers {
            let attempt = |index: usize| {
                Attempt { solver, file: file.clone(), index, seconds: arguments.time }.supervise()
            };
            let findings: Vec<Finding> = (0..count).map(attempt).collect();
            for (index, (found, (least, most))) in findings.iter().zip(&mut bounds).enumerate() {
                if found.at_least > *most || found.at_most < *least {
                    assert!(
                        solver == Solver::Soukoban,
                        "level {}: {found:?} against {least}..{most}",
                        index + 1
                    );
                    println!(
                        "  soukoban is wrong on level {}: {found:?}, but known {least}..{most}",
                        index + 1
                    );
                } else {
                    (*least, *most) = (found.at_least.max(*least), found.at_most.min(*most));
                }
            }
            summarise(solver, &findings, &bounds);
            all.push((solver, findings));
        }
        let of = |wanted: Solver| {
            all.iter()
                .filter(move |(solver, _)| *solver == wanted)
                .flat_map(|(_, findings)| findings)
        };
        for (ours, theirs) in of(Solver::OneThread)
            .zip(of(Solver::Soukoban))
            .filter(|(a, b)| a.is_proved() && b.is_proved())
        {
            both_proved = [both_proved[0] + ours.seconds, both_proved[1] + theirs.seconds];
        }
    }
    let [ours, theirs] = both_proved;
    if ours > 0.0 {
        println!(
            "levels that both prove: one thread {ours:.2} s, soukoban {theirs:.1} s, {:.0}×",
            theirs / ours
        );
    }
}

fn summarise(solver: Solver, findings: &[Finding], bounds: &[(usize, usize)]) {
    let proved = findings.iter().filter(|found| found.is_proved()).count();
    let solved = findings.iter().filter(|found| found.at_most != usize::MAX).count();
    let seconds: f64 = findings.iter().map(|found| found.seconds).sum();
    let mib = findings.iter().map(|found| found.mib).max().unwrap_or(0);
    print!(
        "  {:<11} {proved:>4} proved {solved:>4} solved {seconds:>7.1} s {mib:>5} MiB",
        format!("{solver:?}")
    );
    let unproved = findings.iter().zip(bounds).filter(|(found, (least, most))| {
        !found.is_proved() && found.at_most != usize::MAX && least == most
    });
    let excess: Vec<f64> =
        unproved.map(|(found, (least, _))| found.at_most as f64 / *least as f64 - 1.0).collect();
    if !excess.is_empty() {
        print!(
            "; {} unproved are {:.1}% over the known minimum",
            excess.len(),
            100.0 * excess.iter().sum::<f64>() / excess.len() as f64
        );
    }
    println!();
}
