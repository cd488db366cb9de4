//! `boxwright generate`

use std::collections::HashSet;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};

use super::destination::{Destination, Place};
use super::input::Input;
use super::options::{ReadFlags, level_number, output_format, seconds};
use super::output::OutputFile;
use super::{Status, intended, interrupt, terminal};
use crate::format::{self, Format, Reading};
use crate::insight::Shape;
use crate::insight::difficulty::Difficulty;
use crate::insight::generate::{
    self, Aim, Candidate, Effort, Keep, Origin, Refusal, Request, TestSet,
};
use crate::level::{Board, Level, counted, limits};
use crate::solver::{Budget, Goal};
use crate::storage::disk;

/// The command gives up after this many searches in a row have found nothing new.
const MAX_MISSES: usize = 3;
const USUAL_TESTS: usize = 30;
/// The effort for a test is in rounds and not in time, so that a seed is enough to repeat it.
const ROUNDS_FOR_A_TEST: u64 = 100;

#[derive(Args)]
pub struct Arguments {
    /// The file to write; - is standard output
    #[arg(default_value = "-")]
    output: PathBuf,
    /// What to make [default: length]
    #[arg(long, value_enum)]
    aim: Option<AimName>,
    /// The range of the estimated difficulty, within 1..10; several puzzles rise through it
    #[arg(long, value_name = "MIN..MAX", value_parser = difficulties)]
    difficulty: Option<RangeInclusive<Difficulty>>,
    /// The size of the board; every cell counts, and there is no ring of wall
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "8x8", value_parser = size)]
    size: (usize, usize),
    /// Start from a level of this file, instead of from nothing; if it is OUTPUT too, that level is replaced
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    from: Option<PathBuf>,
    /// The level of that file, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = level_number, requires = "from")]
    level: Option<NonZeroUsize>,
    /// What of that level stays, besides its outer wall [default: for a puzzle targets, else nothing]
    #[arg(long, value_enum, value_name = "PARTS", value_delimiter = ',', requires = "from")]
    keep: Option<Vec<Part>>,
    /// Add the levels to the file, instead of replacing it
    #[arg(long)]
    append: bool,
    /// Replace OUTPUT even if something in it is lost
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ReadFlags,
    /// The number of boxes [default: 1, or as many as the level has]
    #[arg(long, value_name = "N")]
    boxes: Option<NonZeroUsize>,
    /// How many different levels to make [default: 1, or 30 tests]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// The fewest moves that a level may need, and the most; several levels rise through the range
    #[arg(long, value_name = "MIN..MAX", value_parser = moves)]
    moves: Option<RangeInclusive<usize>>,
    /// With --rounds, the same seed gives the same levels [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Seconds for each level
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time: Duration,
    /// Rounds for each level instead of a time; a round is about a millisecond of work
    #[arg(long, value_name = "N", conflicts_with = "time")]
    rounds: Option<NonZeroU64>,
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Memory for all searches at once [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
    /// The format to write [default: by the extension, else ron; grid for tests on standard output]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum AimName {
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
    Symmetry,
    /// The pushes of its stored solution
    Solution,
    Nothing,
}

impl Arguments {
    /// The aim that the options ask for. It ends the program if they contradict each other.
    fn aim(&self) -> AimName {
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
            _ => return aim,
        };
        clap::Error::raw(ErrorKind::ArgumentConflict, conflict).exit()
    }

    fn count(&self) -> usize {
        self.count
            .map_or(if self.aim() == AimName::Tests { USUAL_TESTS } else { 1 }, NonZeroUsize::get)
    }

    fn threads(&self) -> usize {
        self.threads.unwrap_or(Budget::default().threads).get()
    }

    fn memory_mib(&self) -> usize {
        self.memory.map_or(Budget::default().memory_mib, NonZeroUsize::get)
    }

    fn effort(&self) -> Effort {
        self.rounds.map_or(Effort::Time(self.time), |rounds| Effort::Rounds(rounds.get()))
    }

    /// What to add to a failed search's message, if `--memory` may be the cause.
    fn memory_advice(&self) -> String {
        let ample = self.effort().ample_memory_mib(self.threads());
        match self.memory {
            Some(given) if given.get() < ample => {
                format!(". A large level may need --memory {ample}")
            }
            _ => String::new(),
        }
    }

    /// Whether it asks for a variation of a puzzle, and for no particular length or difficulty.
    fn asks_for_harder(&self) -> bool {
        self.aim() == AimName::Puzzle
            && self.from.is_some()
            && self.difficulty.is_none()
            && self.moves.is_none()
    }

    fn keep(&self) -> Keep {
        let is_usual = |part: Part| part == Part::Targets && self.aim() == AimName::Puzzle;
        let has =
            |part: Part| self.keep.as_ref().map_or(is_usual(part), |parts| parts.contains(&part));
        Keep {
            walls: has(Part::Walls),
            targets: has(Part::Targets),
            boxes: has(Part::Boxes),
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

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (count, seed) = (arguments.count(), arguments.seed.unwrap_or_else(generate::random_seed));
    let (aim, path, options) = (arguments.aim(), &*arguments.output, arguments.read.options());
    let from = arguments.from.as_ref().map(std::slice::from_ref);
    let input = from.map(|from| Input::read_for(Some(path), from, options.clone())).transpose()?;
    let origin = origin(arguments, input.as_ref())?;
    let given = input.as_ref().map_or(&[][..], |input| &input.given);
    let mut output = OutputFile::new(path, given, &options).with_force(arguments.force);
    let old = Some(path).filter(|it| !disk::is_stream(it)).and_then(|it| disk::read_file(it).ok());
    let old = old.and_then(|bytes| format::read_with(&bytes, &options).ok());
    let (destination, format) = destination(arguments, &origin, old.as_ref().map(|it| it.format))?;
    if let (AimName::Intended, Some(input)) = (aim, &input) {
        let budget = match arguments.effort() {
            Effort::Time(time) => Budget {
                time,
                threads: arguments.threads.unwrap_or(Budget::default().threads),
                memory_mib: arguments.memory_mib(),
                ..Budget::default()
            },
            Effort::Rounds(rounds) => {
                Budget::of_work(Duration::from_millis(rounds), Goal::Pushes, arguments.memory_mib())
            }
        };
        let (level, is_solvers) =
            (input.level(arguments.level)?, input.has_solvers_answer(arguments.level));
        // An earlier run has written the same pieces, and this one may well come to the same walls.
        let has_same_pieces = |it: &Level| {
            it.board.boxes().eq(level.board.boxes()) && it.board.targets().eq(level.board.targets())
        };
        let earlier =
            old.and_then(|old| old.collection.levels.into_iter().next()).filter(has_same_pieces);
        let destination = destination.for_the_authors_own();
        destination.check(&mut output, format, &[earlier.unwrap_or(level.clone())])?;
        // In another file the level would no longer have its collection's author.
        let author = input.reading.collection.author_of(level).to_owned();
        return intended::run(
            (&Level { author, ..level.clone() }, is_solvers),
            &budget,
            (destination, format),
            &mut output,
        );
    }
    let repeats = arguments.seed.is_some() && (arguments.rounds.is_some() || aim == AimName::Tests);
    destination.check(&mut output, format, &stand_ins(old, count, repeats))?;
    interrupt::defer();
    let levels = if aim == AimName::Tests {
        let (rows, columns) = arguments.size;
        let effort = Effort::Rounds(arguments.rounds.map_or(ROUNDS_FOR_A_TEST, NonZeroU64::get));
        let (threads, memory_mib) = (arguments.threads(), arguments.memory_mib());
        TestSet { rows, columns, count, seed, effort, threads, memory_mib }
            .make(&interrupt::token())?
    } else {
        search(arguments, &origin, format, seed)?
    };
    let made = levels.len();
    if made > 0 {
        destination.store(&mut output, format, &levels)?;
    }
    if interrupt::has_come() {
        terminal::note(format_args!("Stopped with {made} of {} made.", counted(count, "level")));
    } else if made == 0 && arguments.asks_for_harder() {
        terminal::error(format_args!(
            "time ran out before any harder variation was found; allow more time, or keep less{}",
            arguments.memory_advice()
        ));
        return Ok(Status::OutOfBudget);
    } else if made < count {
        terminal::error(format_args!(
            "time ran out with {made} of {} made; allow more time, a larger board, more boxes or another range{}",
            counted(count, "level"),
            arguments.memory_advice()
        ));
        return Ok(Status::OutOfBudget);
    }
    Ok(Status::Success)
}

fn search(
    arguments: &Arguments,
    origin: &Origin,
    format: Format,
    seed: u64,
) -> anyhow::Result<Vec<Level>> {
    let (aim, count) = (arguments.aim(), arguments.count());
    let bar = terminal::progress_bar(count);
    let mut taken: HashSet<Shape> = HashSet::new();
    let mut found: Vec<Candidate> = Vec::new();
    let mut misses = 0;
    for index in 0..count {
        bar.set_position(index as u64);
        let rise = |range: &RangeInclusive<Difficulty>| {
            let (least, most) = (range.start().points(), range.end().points());
            *range.start()
                ..=Difficulty::nearest(least + (most - least) * (index + 1) as f64 / count as f64)
        };
        let request = Request {
            origin: origin.clone(),
            aim: if aim == AimName::Puzzle {
                Aim::Puzzle(arguments.difficulty.as_ref().map(rise))
            } else {
                Aim::Length
            },
            moves: step_of_curve(arguments.moves.clone(), index, count),
            needs_proof: true,
            must_beat_original: arguments.asks_for_harder(),
            overtime: Duration::ZERO,
            memory_mib: arguments.memory_mib(),
            threads: arguments.threads(),
            keeps_targets_clear: format == Format::Grid,
        };
        misses += 1;
        let seed = seed.wrapping_add((index as u64) << 32);
        let candidate =
            generate::generate(&request, seed, arguments.effort(), &taken, &interrupt::token())
                .map_err(|refusal| match refusal {
                    Refusal::TooLarge | Refusal::NoSolution => {
                        anyhow!("{refusal}{}", arguments.memory_advice())
                    }
                    _ => refusal.into(),
                })?;
        if interrupt::has_come() {
            break;
        } else if let Some(candidate) = candidate {
            taken.insert(Shape::of(&candidate.board));
            found.push(candidate);
            misses = 0;
        } else if misses == MAX_MISSES {
            break;
        }
    }
    bar.finish_and_clear();
    if arguments.difficulty.is_some() {
        found.sort_by_key(|candidate| candidate.difficulty);
    }
    if let unproved @ 1.. = found.iter().filter(|candidate| !candidate.is_shortest).count() {
        terminal::warning(format_args!(
            "for {}, the stored solution is the best known, and not proved shortest",
            counted(unproved, "level")
        ));
    }
    Ok(found.into_iter().map(Candidate::into_level).collect())
}

/// Where the levels go, and in which format. `present` is the format of the existing output file.
fn destination<'a>(
    arguments: &Arguments,
    origin: &'a Origin,
    present: Option<Format>,
) -> anyhow::Result<(Destination<'a>, Format)> {
    let output = &arguments.output;
    let is_own_source =
        arguments.from.as_ref().is_some_and(|from| disk::is_same_file(from, output));
    let destination = match origin {
        _ if arguments.append => Place::End,
        Origin::Board { board, .. } if is_own_source => {
            Place::Level { index: arguments.level.map_or(0, |number| number.get() - 1), board }
        }
        _ => Place::WholeFile,
    };
    let Some(format) = present.filter(|_| arguments.append || is_own_source) else {
        let for_tests = arguments.aim() == AimName::Tests && disk::is_standard_stream(output);
        let asked = arguments.to.or(for_tests.then_some(Format::Grid));
        return Ok((destination.into(), output_format(asked, output)));
    };
    ensure!(
        arguments.to.is_none_or(|to| to == format),
        "{} is {format}; leave out --to",
        output.display()
    );
    Ok((destination.into(), format))
}

/// Levels that stand for the `count` that will be made, in deciding whether they may replace `old`.
/// A run that `repeats` may well make the same ones again.
fn stand_ins(old: Option<Reading>, count: usize, repeats: bool) -> Vec<Level> {
    let stand_in = |Level { board, solution, .. }: Level| {
        if repeats { Level { solution, ..board.into() } } else { Board::blank(1, 1).into() }
    };
    let old = old.map(|old| old.collection.levels).filter(|levels| !levels.is_empty());
    old.unwrap_or(vec![Board::blank(1, 1).into()]).into_iter().take(count).map(stand_in).collect()
}

fn origin(arguments: &Arguments, input: Option<&Input>) -> anyhow::Result<Origin> {
    let Some(input) = input else {
        let (rows, columns) = arguments.size;
        return Ok(Origin::Nothing {
            rows,
            columns,
            boxes: arguments.boxes.map_or(1, NonZeroUsize::get),
        });
    };

    let level = input.level(arguments.level).context("cannot start from it")?;
    let board = level.board.clone();
    let boxes = board.box_count();
    ensure!(
        arguments.boxes.is_none_or(|asked| asked.get() == boxes),
        "the level has {}, and --from keeps that number; leave out --boxes",
        counted(boxes, "box")
    );
    Ok(Origin::Board {
        region: board.region(),
        board,
        keep: arguments.keep(),
        solution: level.best_record(),
        intended: level.intended_solution(input.has_solvers_answer(arguments.level)),
    })
}

/// The range for level `index` of `count`: its upper end rises evenly to that of the whole range.
fn step_of_curve(
    moves: Option<RangeInclusive<usize>>,
    index: usize,
    count: usize,
) -> RangeInclusive<usize> {
    let (least, most) = moves.map_or((1, usize::MAX), RangeInclusive::into_inner);
    if most == usize::MAX {
        return least..=most;
    }
    let rise = ((most - least) as u128 * (index as u128 + 1)).div_ceil(count as u128);
    least..=least + rise as usize
}
