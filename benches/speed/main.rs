//! `cargo bench` runs the short parts; `cargo bench -- --help` lists the parts.
//!
//! Searches are compared with their baselines within one run, and every answer is checked.

mod attempts;
mod beside;
mod collection;
mod design;
mod difficulty;
mod full_size;
mod limits;
mod one_box;
#[path = "../../tests/suite/support/plain.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod plain;
#[path = "../../tests/suite/support/plain_rules.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod plain_rules;
#[path = "../../tests/suite/support/random_rules.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod random_rules;
mod rules;
mod styles;
mod versions;
mod workbench;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use boxwright::Level;
use clap::{Parser, Subcommand};

/// The 909 levels of the size that authors publish, within the folder of data.
const FULL_SIZE: [&str; 8] = [
    "full-size/xsokoban.xsb",
    "many-box/sasquatch-1.txt",
    "full-size/sasquatch-2.xsb",
    "full-size/sasquatch-4.xsb",
    "full-size/holland.xsb",
    "full-size/grigr-2001.xsb",
    "full-size/sokhard.xsb",
    "full-size/sven-fifth.xsb",
];

#[derive(Parser)]
struct Arguments {
    /// The folder with `one-box/`, `many-box/`, `full-size/`, `rules/` and `difficulty/`
    #[arg(long, default_value = "../shared")]
    data: PathBuf,
    #[command(subcommand)]
    part: Option<Part>,
    /// Cargo passes this.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Part {
    /// One box: the classic case and large boards, beside the plain searches
    OneBox,
    /// Any collection, beside soukoban and the plain search
    Collection(collection::Arguments),
    /// Full-size levels: any solution beside Festival, the fewest pushes, shortening, edits
    FullSize(full_size::Arguments),
    /// What each team of styles in the quick search solves by itself
    Styles(styles::Arguments),
    /// The quick search's shares of time, fitted with each collection left out in turn
    Sharing(styles::Arguments),
    /// Colours, spare pieces and floors, beside a plain search
    Rules,
    /// The fit of the difficulty to people's plays, its speed, and generated puzzles
    Difficulty,
    /// Harder variations, closing shortcuts and finding similar levels
    Design(design::Arguments),
    /// Judging 1,000 attempts on Microban
    Attempts,
    /// Time, memory and cancelling on hostile levels, and a large conversion
    Limits,
    /// The generator, the what-if overlay and the window's frames
    Workbench,
    /// Opening and drawing with 10,000 versions, beside the same with none
    Versions,
    /// The headline figures, beside those of an older build
    Beside(beside::Arguments),
    #[command(hide = true)]
    SolveOne(collection::Attempt),
}

fn main() {
    let Arguments { data, part, .. } = Arguments::parse();
    match part {
        Some(Part::OneBox) => one_box::run(&data),
        Some(Part::Collection(arguments)) => collection::run(&arguments),
        Some(Part::FullSize(arguments)) => full_size::run(&data, &arguments),
        Some(Part::Styles(arguments)) => styles::teams(&data, &arguments),
        Some(Part::Sharing(arguments)) => styles::sharing(&data, &arguments),
        Some(Part::Rules) => rules::run(&data),
        Some(Part::Difficulty) => difficulty::run(&data),
        Some(Part::Design(arguments)) => design::run(&data, &arguments),
        Some(Part::Attempts) => attempts::run(&data),
        Some(Part::Limits) => limits::run(),
        Some(Part::Workbench) => workbench::run(),
        Some(Part::Versions) => versions::run(),
        Some(Part::Beside(arguments)) => beside::run(&data, &arguments),
        Some(Part::SolveOne(attempt)) => attempt.make(),
        None => {
            if data.is_dir() {
                one_box::run(&data);
            } else {
                println!("Skipped the one-box part: {} is not a folder.", data.display());
            }
            limits::run();
            workbench::run();
        }
    }
}

fn levels(path: &Path) -> Vec<Level> {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    boxwright::read(&bytes).unwrap().collection.levels
}

/// A RON file with one square level.
fn square_level(side: usize, sign: impl Fn(usize, usize) -> char) -> String {
    let rows: Vec<String> =
        (0..side).map(|row| (0..side).map(|column| sign(row, column)).collect()).collect();
    format!("(version: 1, levels: [(rows: {rows:?})])")
}

fn median<T: PartialOrd>(runs: usize, measure: impl FnMut(usize) -> T) -> T {
    let mut results: Vec<T> = (0..runs).map(measure).collect();
    results.sort_by(|a, b| a.partial_cmp(b).unwrap());
    results.swap_remove(runs / 2)
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed()
}

fn program(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_boxwright"));
    command.args(arguments);
    command
}

/// The most memory that a running process has held, in MiB. Only Linux tells.
fn peak_mib(process: u32) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim().trim_end_matches(" kB").parse::<usize>().ok()? / 1024)
}
