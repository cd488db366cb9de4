//! The headline figures of this build beside those of an older one, through the command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use boxwright::{Collection, Format, Level};
use clap::Args;
use serde_json::Value;

use crate::{FULL_SIZE, levels, limits, one_box, program, timed};

/// Other work on the machine only ever adds time, so the best of so many runs counts.
const RUNS: usize = 7;

#[derive(Args)]
pub struct Arguments {
    /// The older build's program
    older: PathBuf,
    /// Of the full-size levels, take only the first of every so many
    #[arg(long, default_value = "4")]
    every: NonZeroUsize,
}

struct Builds<'a> {
    older: &'a Path,
    folder: &'a Path,
}

pub fn run(data: &Path, Arguments { older, every }: &Arguments) {
    let folder = tempfile::tempdir().unwrap();
    let builds = Builds { older: &older.canonicalize().unwrap(), folder: folder.path() };
    println!("{:<52}{:>10}{:>10}{:>8}", "", "older", "this", "ratio");

    std::fs::write(folder.path().join("maps.txt"), one_box::many_maps(data).0).unwrap();
    builds.time("200,000 small maps, ms", "solve --threads 1 maps.txt");
    std::fs::write(folder.path().join("rooms.xsb"), limits::rooms(100_000)).unwrap();
    builds.time("100,000 levels converted, ms", "convert rooms.xsb out.ron");

    let sample = |files: &[&str], every: usize| -> Vec<Level> {
        let all = files.iter().flat_map(|file| levels(&data.join(file)));
        all.step_by(every).map(|level| Level::from(level.board)).collect()
    };
    let microban = sample(&["many-box/microban-1.txt", "many-box/microban-2.txt"], 1);
    let (large, xsokoban) = (sample(&FULL_SIZE, every.get()), sample(&FULL_SIZE[..1], every.get()));
    let is_proved = |answer: &Value| answer["status"] == "optimal";
    let is_solved = |answer: &Value| answer["moves"].is_u64();
    builds.count("fewest moves proved, Microban, 0.2 s", microban, "moves --time 0.2", is_proved);
    builds.count("solved, full-size levels, 1 s", large, "any --time 1", is_solved);
    builds.count("fewest pushes proved, XSokoban, 2 s", xsokoban, "pushes --time 2", is_proved);
}

impl Builds<'_> {
    /// The older build's command, and this one's.
    fn commands(&self, arguments: &str) -> [Command; 2] {
        [Command::new(self.older), program([""; 0])].map(|mut command| {
            command.args(arguments.split(' ')).current_dir(self.folder);
            command
        })
    }

    fn time(&self, what: &str, arguments: &str) {
        let milliseconds = |mut command: Command| {
            // The builds differ in what they take for leave to replace a file.
            std::fs::remove_file(self.folder.join("out.ron")).ok();
            timed(|| assert!(command.output().unwrap().status.success(), "{command:?}")).as_millis()
        };
        let runs = [(); RUNS].map(|()| self.commands(arguments).map(milliseconds));
        print_row(
            what,
            [0, 1].map(|build| runs.iter().map(|run| run[build]).min().unwrap() as usize),
        );
    }

    /// A build that lacks the goal counts as having no answers.
    fn count(&self, what: &str, levels: Vec<Level>, goal: &str, counts: fn(&Value) -> bool) {
        let (what, mut collection) =
            (format!("{what}, of {}", levels.len()), Collection::default());
        collection.levels = levels;
        let text = boxwright::write(&collection, Format::Xsb).unwrap().text;
        std::fs::write(self.folder.join("levels.xsb"), text).unwrap();
        let count = |mut command: Command| {
            let out = command.output().unwrap().stdout;
            let answers = serde_json::Deserializer::from_slice(&out).into_iter::<Value>();
            answers.map(Result::unwrap).filter(counts).count()
        };
        let arguments = format!("solve levels.xsb --json --threads 1 --goal {goal}");
        print_row(&what, self.commands(&arguments).map(count));
    }
}

fn print_row(what: &str, [older, this]: [usize; 2]) {
    println!("{what:<52}{older:>10}{this:>10}{:>8.2}", this as f64 / older as f64);
}
