//! The options of `generate`, and what they amount to.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, ValueEnum};

use crate::cli::options::{ReadFlags, level_number, seconds};
use crate::format::Format;
use crate::insight::difficulty::Difficulty;
use crate::insight::generate::{Effort, Keep};
use crate::level::limits;
use crate::solver::{Budget, Goal};

const USUAL_TESTS: usize = 30;

#[derive(Args)]
pub struct Arguments {
    /// The file to write; - is standard output
    #[arg(default_value = "-")]
    pub(super) output: PathBuf,
    /// What to make [default: length]
    #[arg(long, value_enum)]
    aim: Option<AimName>,
    /// The range of the estimated difficulty, within 1..10; several puzzles rise through it
    #[arg(long, value_name = "MIN..MAX", value_parser = difficulties)]
    pub(super) difficulty: Option<RangeInclusive<Difficulty>>,
    /// The size of the board; every cell counts, and there is no ring of wall
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "8x8", value_parser = size)]
    pub(super) size: (usize, usize),
    /// Start from a level of this file, instead of from nothing; if it is OUTPUT too, that level is replaced
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    pub(super) from: Option<PathBuf>,
    /// The level of that file, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = level_number, requires = "from")]
    pub(super) level: Option<NonZeroUsize>,
    /// What of that level stays, besides its outer wall [default: for a puzzle targets, else nothing]
    #[arg(long, value_enum, value_name = "PARTS", value_delimiter = ',', requires = "from")]
    keep: Option<Vec<Part>>,
    /// Which of that level's stored games that win is yours, counted from 1, for --aim intended and --keep solution
    #[arg(long, value_name = "N", requires = "from")]
    pub(super) solution: Option<NonZeroUsize>,
    /// Add the levels to the file, instead of replacing it
    #[arg(long)]
    pub(super) append: bool,
    /// Replace OUTPUT even if something in it is lost
    #[arg(long)]
    pub(super) force: bool,
    #[command(flatten)]
    pub(super) read: ReadFlags,
    /// The number of boxes [default: 1, or as many as the level has]
    #[arg(long, value_name = "N")]
    pub(super) boxes: Option<NonZeroUsize>,
    /// How many different levels to make [default: 1, or 30 tests]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// The fewest moves that a level may need, and the most; several levels rise through the range
    #[arg(long, value_name = "MIN..MAX", value_parser = moves)]
    pub(super) moves: Option<RangeInclusive<usize>>,
    /// With --rounds, the same seed gives the same levels [default: a random one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Seconds for each level
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time: Duration,
    /// Rounds for each level instead of a time; a round is about a millisecond of work
    #[arg(long, value_name = "N", conflicts_with = "time")]
    pub(super) rounds: Option<NonZeroU64>,
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Memory for all searches at once [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
    /// The format to write [default: by the extension, else ron; grid for tests on standard output]
    #[arg(long, value_name = "FORMAT")]
    pub(super) to: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum AimName {
    /// The longest shortest solution
    Length,
    /// Tidy levels that are hard for their length
    Puzzle,
    /// Inputs for your own solution of the classic exercise; a third have no solution
    Tests,
    /// The level of --from, with the fewest wall changes after which its stored solution has the fewest pushes
    Intended,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Walls,
    Targets,
    Boxes,
    /// Ice, holes, arrows, plates and doors
    Floors,
    Symmetry,
    /// The pushes of its stored solution
    Solution,
    Nothing,
}

impl Arguments {
    /// The aim that the options ask for. It ends the program if they contradict each other.
    pub(super) fn aim(&self) -> AimName {
        let aim = self.aim.unwrap_or(if self.difficulty.is_some() {
            AimName::Puzzle
        } else {
            AimName::Length
        });
        let is_shaped = self.from.is_some()
            || self.moves.is_some()
            || self.boxes.is_some_and(|it| it.get() > 1);
        let conflict = match aim {
            AimName::Intended if self.from.is_none() => "--aim intended needs --from\n",
            AimName::Intended
                if self.moves.is_some()
                    || self.count.is_some_and(|it| it.get() > 1)
                    || self
                        .keep
                        .iter()
                        .flatten()
                        .any(|it| matches!(it, Part::Walls | Part::Symmetry)) =>
            {
                "--aim intended changes the walls of one level; leave out --moves, --count and --keep\n"
            }
            AimName::Length | AimName::Tests | AimName::Intended if self.difficulty.is_some() => {
                "--difficulty needs --aim puzzle\n"
            }
            AimName::Tests if is_shaped => {
                "tests have one box and all lengths; leave out --from, --moves and --boxes\n"
            }
            AimName::Length | AimName::Puzzle
                if self.solution.is_some()
                    && !self.keep.iter().flatten().any(|it| *it == Part::Solution) =>
            {
                "--solution needs --aim intended or --keep solution\n"
            }
            _ => return aim,
        };
        clap::Error::raw(ErrorKind::ArgumentConflict, conflict).exit()
    }

    pub(super) fn count(&self) -> usize {
        self.count
            .map_or(if self.aim() == AimName::Tests { USUAL_TESTS } else { 1 }, NonZeroUsize::get)
    }

    pub(super) fn threads(&self) -> usize {
        self.threads.unwrap_or(Budget::default().threads).get()
    }

    pub(super) fn memory_mib(&self) -> usize {
        self.memory.map_or(Budget::default().memory_mib, NonZeroUsize::get)
    }

    pub(super) fn effort(&self) -> Effort {
        self.rounds.map_or(Effort::Time(self.time), |rounds| Effort::Rounds(rounds.get()))
    }

    /// The effort as the budget of one search.
    pub(super) fn budget(&self) -> Budget {
        let memory_mib = self.memory_mib();
        match self.effort() {
            Effort::Time(time) => {
                let threads = self.threads.unwrap_or(Budget::default().threads);
                Budget { time, threads, memory_mib, ..Budget::default() }
            }
            Effort::Rounds(rounds) => {
                Budget::of_work(Duration::from_millis(rounds), Goal::Pushes, memory_mib)
            }
        }
    }

    /// What to add to a failed search's message, if `--memory` may be the cause.
    pub(super) fn memory_advice(&self) -> String {
        let ample = self.effort().ample_memory_mib(self.threads());
        match self.memory {
            Some(given) if given.get() < ample => {
                format!(". A large level may need --memory {ample}")
            }
            _ => String::new(),
        }
    }

    /// Whether it asks for a variation of a puzzle, and for no particular length or difficulty.
    pub(super) fn asks_for_harder(&self) -> bool {
        self.aim() == AimName::Puzzle
            && self.from.is_some()
            && self.difficulty.is_none()
            && self.moves.is_none()
    }

    pub(super) fn keep(&self) -> Keep {
        let is_usual = |part: Part| part == Part::Targets && self.aim() == AimName::Puzzle;
        let has =
            |part: Part| self.keep.as_ref().map_or(is_usual(part), |parts| parts.contains(&part));
        Keep {
            walls: has(Part::Walls),
            targets: has(Part::Targets),
            boxes: has(Part::Boxes),
            floors: has(Part::Floors),
            symmetry: has(Part::Symmetry),
            solution: has(Part::Solution),
        }
    }
}

fn difficulties(text: &str) -> Result<RangeInclusive<Difficulty>, &'static str> {
    let end = |text: &str, open: Difficulty| match text {
        "" => Some(open),
        _ => text
            .parse()
            .ok()
            .filter(|points| (1.0..=10.0).contains(points))
            .map(Difficulty::nearest),
    };
    let ends = text
        .split_once("..")
        .and_then(|(least, most)| end(least, Difficulty::MIN).zip(end(most, Difficulty::MAX)));
    let range = ends.map(|(least, most)| least..=most).filter(|range| !range.is_empty());
    range.ok_or("expected the lower difficulty and then the higher, from 1 to 10, such as 3..6.5")
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=limits::SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| side(rows).zip(side(columns)));
    sides.ok_or(format!("expected rows and columns from 1 to {}, such as 8x8", limits::SIDE))
}

fn moves(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let end =
        |text: &str, open: usize| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let ends =
        text.split_once("..").and_then(|(least, most)| end(least, 1).zip(end(most, usize::MAX)));
    let range = ends.map(|(least, most)| least.max(1)..=most).filter(|range| !range.is_empty());
    range.ok_or("expected the fewer moves and then the more, such as 40..60")
}
