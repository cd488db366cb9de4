//! What each style of the quick search is worth: a record of the work that it needs for each level
//! by itself, and a table that is made from the record.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use boxwright::internal::{
    ClassicPuzzle, Clock, Engines, Meter, Progress, Puzzle, kind_of, search_by, style_names,
};
use boxwright::{Board, Budget, Goal, Outcome};
use clap::Args;

use crate::{FULL_SIZE, levels};

/// Each two are of use only together.
const TEAMS: [(&str, [&str; 2]); 2] = [
    ("halfway, pulling", ["opening pushes", "pulls to halfway"]),
    ("halfway, pushing", ["opening pulls", "pushes to halfway"]),
];
/// The best shares are found in so many equal parts.
const PARTS: usize = 40;

#[derive(Args)]
pub struct Arguments {
    /// Make the record afresh, with so many seconds of work for each style and level
    #[arg(long, value_name = "SECONDS")]
    record: Option<f64>,
    #[arg(long, default_value = "benches/styles.tsv")]
    file: PathBuf,
    /// The seconds of work that the styles share
    #[arg(long, default_value = "0.8")]
    time: f64,
}

pub fn run(data: &Path, arguments: &Arguments) {
    if let Some(seconds) = arguments.record {
        std::fs::write(&arguments.file, record(data, seconds)).unwrap();
    }
    table(&std::fs::read_to_string(&arguments.file).unwrap(), arguments);
}

/// Each with its bits. A style that follows an old path needs an edit, and has its own benchmark.
fn styles() -> Vec<(&'static str, u32)> {
    let bit = |name: &str| 1 << style_names().position(|it| it == name).unwrap();
    let is_in_team = |name: &&str| TEAMS.iter().any(|(_, team)| team.contains(name));
    let alone = style_names().filter(|name| !name.starts_with("old path") && !is_in_team(name));
    let teams = TEAMS.map(|(name, team)| (name, team.map(bit).iter().sum()));
    alone.map(|name| (name, bit(name))).chain(teams).collect()
}

/// In milliseconds of work; empty if it finds no solution.
fn work(board: &Board, styles: u32, seconds: f64) -> String {
    let mut budget = Clock::Work.measuring(Budget::default());
    (budget.time, budget.goal, budget.threads) =
        (Duration::from_secs_f64(seconds), Goal::Any, NonZeroUsize::MIN);
    let progress = Progress::default();
    let meter = Meter::start(&budget, &progress);
    let outcome = search_by(Engines::Styles(styles), Puzzle::new(board).unwrap(), &meter);
    assert_ne!(outcome, Outcome::Unsolvable, "{board}");
    outcome.solution().map_or(String::new(), |_| (meter.elapsed().as_millis() + 1).to_string())
}

fn record(data: &Path, seconds: f64) -> String {
    let mut text = "collection\tlevel\tkind".to_owned();
    text.extend(styles().iter().map(|(name, _)| format!("\t{name}")));
    for file in FULL_SIZE {
        let name = Path::new(file).file_stem().unwrap().display();
        for (number, level) in (1..).zip(levels(&data.join(file))) {
            let board = &level.board;
            // Work does not depend on what else the machine is doing.
            let works: Vec<String> = std::thread::scope(|scope| {
                let searches = styles()
                    .into_iter()
                    .map(|(_, bits)| scope.spawn(move || work(board, bits, seconds)));
                Vec::from_iter(searches).into_iter().map(|it| it.join().unwrap()).collect()
            });
            let kind = kind_of(ClassicPuzzle::new(board).unwrap()).unwrap();
            write!(text, "\n{name}\t{number}\t{kind:?}\t{}", works.join("\t")).unwrap();
        }
    }
    text + "\n"
}

/// How many of the levels are solved if the styles get these `parts` of so many milliseconds.
fn solved(levels: &[Vec<f64>], parts: &[usize], milliseconds: f64) -> usize {
    let is_enough =
        |(work, &parts): (&f64, &usize)| *work <= milliseconds * parts as f64 / PARTS as f64;
    levels.iter().filter(|works| works.iter().zip(parts).any(is_enough)).count()
}

/// How many of the levels, each with its collection, are solved with shares that have not seen it.
fn solved_if_left_out(levels: &[(&str, Vec<f64>)], styles: usize, milliseconds: f64) -> usize {
    let count = |collection: &[(&str, Vec<f64>)]| {
        let (own, others): (Vec<_>, Vec<_>) = levels.iter().partition(|it| it.0 == collection[0].0);
        let [own, others] =
            [own, others].map(|it| Vec::from_iter(it.iter().map(|it| it.1.clone())));
        solved(&own, &best_parts(&others, styles, milliseconds), milliseconds)
    };
    levels.chunk_by(|a, b| a.0 == b.0).map(count).sum()
}

fn equal_parts(styles: usize) -> Vec<usize> {
    (0..styles).map(|style| (PARTS + style) / styles).collect()
}

/// Starts from equal shares, and moves parts from one style to another for as long as that gains.
fn best_parts(levels: &[Vec<f64>], styles: usize, milliseconds: f64) -> Vec<usize> {
    let mut best: Vec<usize> = equal_parts(styles);
    loop {
        let moves = (0..styles * styles * 3).filter_map(|choice| {
            let (from, to, count) =
                (choice % styles, choice / styles % styles, 1 + choice / styles / styles);
            let mut parts = best.clone();
            parts[from] = parts[from].checked_sub(count)?;
            parts[to] += count;
            Some(parts)
        });
        let score = |parts: &Vec<usize>| solved(levels, parts, milliseconds);
        match moves.max_by_key(score).filter(|parts| score(parts) > score(&best)) {
            Some(better) => best = better,
            None => return best,
        }
    }
}

fn table(record: &str, Arguments { time, .. }: &Arguments) {
    let mut rows = record.lines().map(|line| line.split('\t').collect::<Vec<&str>>());
    let names = rows.next().unwrap().split_off(3);
    let mut kinds: BTreeMap<&str, Vec<(&str, Vec<f64>)>> = BTreeMap::new();
    for row in rows {
        let works = row[3..].iter().map(|work| work.parse().unwrap_or(f64::INFINITY));
        kinds.entry(row[2]).or_default().push((row[0], works.collect()));
    }
    let (mut equal, mut fitted, mut left_out) = (0, 0, 0);
    for (kind, named) in kinds {
        let levels: Vec<Vec<f64>> = named.iter().map(|(_, works)| works.clone()).collect();
        let parts = best_parts(&levels, names.len(), 1000.0 * time);
        equal += solved(&levels, &equal_parts(names.len()), 1000.0 * time);
        fitted += solved(&levels, &parts, 1000.0 * time);
        left_out += solved_if_left_out(&named, names.len(), 1000.0 * time);
        let solvers = |works: &[f64]| works.iter().filter(|work| work.is_finite()).count();
        println!(
            "{kind}: of {} levels, some style solves {}, and the best shares {}",
            levels.len(),
            levels.iter().filter(|works| solvers(works) > 0).count(),
            solved(&levels, &parts, 1000.0 * time)
        );
        println!("  {:<20}{:>7}{:>7}{:>7}", "style", "solves", "alone", "share");
        for (style, name) in names.iter().enumerate() {
            let own = || levels.iter().filter(|works| works[style].is_finite());
            let alone = own().filter(|works| solvers(works) == 1).count();
            println!(
                "  {name:<20}{:>7}{alone:>7}{:>6}%",
                own().count(),
                100 * parts[style] / PARTS
            );
        }
    }
    println!(
        "in all: {equal} with equal shares, {fitted} with the best, and {left_out} with the best for the other collections"
    );
}
