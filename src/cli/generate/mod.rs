//! `boxwright generate`

mod arguments;
mod destination;
mod intended;

use std::collections::HashSet;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};

use super::input::Input;
use super::options::output_format;
use super::output::OutputFile;
use super::{Status, interrupt, terminal};
use crate::format::{self, Format, Reading};
use crate::insight::Shape;
use crate::insight::difficulty::Difficulty;
use crate::insight::generate::{
    self, Aim, Candidate, Effort, Refusal, Request, StartingPoint, TestSet,
};
use crate::level::{Board, Level, counted};
use crate::storage::disk;
use arguments::AimName;
pub use arguments::Arguments;
use destination::{Destination, Place};

/// The command gives up after this many searches in a row have found nothing new.
const MAX_MISSES: usize = 3;
/// The effort for a test is in rounds and not in time, so that a seed is enough to repeat it.
const ROUNDS_FOR_A_TEST: u64 = 100;

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (count, seed) = (arguments.count(), arguments.seed.unwrap_or_else(generate::random_seed));
    let (aim, path, options) = (arguments.aim(), &*arguments.output, arguments.read.options());
    let from = arguments.from.as_ref().map(std::slice::from_ref);
    let input = from.map(|from| Input::read_for(Some(path), from, options.clone())).transpose()?;
    let starting_point = starting_point(arguments, input.as_ref())?;
    let inputs = input.as_ref().map_or(&[][..], |input| &input.paths);
    let mut output = OutputFile::new(path, inputs, &options).with_force(arguments.force);
    let old = Some(path).filter(|it| !disk::is_stream(it)).and_then(|it| disk::read_file(it).ok());
    let old = old.and_then(|bytes| format::read_with(&bytes, &options.for_file(path)).ok());
    let (destination, format) =
        destination(arguments, &starting_point, old.as_ref().map(|it| it.format))?;
    let model = input.as_ref().and_then(|it| Some((it, it.level(arguments.level).ok()?)));
    let unpublished = model.is_some_and(|(_, level)| level.unpublished);
    let owner = old.as_ref().filter(|_| arguments.append).map(|it| it.collection.author.clone());
    ensure!(
        !unpublished || format.holds_everything(),
        "the level is unpublished, and {format} cannot mark what is made from it"
    );
    if let (AimName::Intended, Some(input)) = (aim, &input) {
        return intended::run(arguments, input, old, (destination, format), &mut output);
    }
    let repeats = arguments.seed.is_some() && (arguments.rounds.is_some() || aim == AimName::Tests);
    destination.check(&mut output, format, &stand_ins(old, count, repeats))?;
    interrupt::defer();
    let mut levels = if aim == AimName::Tests {
        let (rows, columns) = arguments.size;
        let effort = Effort::Rounds(arguments.rounds.map_or(ROUNDS_FOR_A_TEST, NonZeroU64::get));
        let (threads, memory_mib) = (arguments.threads(), arguments.memory_mib());
        TestSet { rows, columns, count, seed, effort, threads, memory_mib }
            .make(&interrupt::token())?
    } else {
        search(arguments, &starting_point, format, seed)?
    };
    if let Some((input, model)) = model {
        // A variation says whose level it is after, unless it stays with that author's own.
        let author = input.reading.collection.author_of(model);
        let is_own = match author {
            "" => !input.reading.format.is_for_exchange(),
            _ => owner.as_deref() == Some(author),
        } || input.paths.iter().any(|from| disk::is_same_file(from, path));
        for level in &mut levels {
            level.unpublished = unpublished;
            if !is_own {
                level.add_model(model, author);
            }
        }
    }
    let made = levels.len();
    if made > 0 {
        destination.store(&mut output, format, &levels)?;
        if unpublished {
            terminal::note("What is made from an unpublished level is marked as unpublished too.");
        }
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
    starting_point: &StartingPoint,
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
            starting_point: starting_point.clone(),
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
    starting_point: &'a StartingPoint,
    present: Option<Format>,
) -> anyhow::Result<(Destination<'a>, Format)> {
    let output = &arguments.output;
    let is_own_source =
        arguments.from.as_ref().is_some_and(|from| disk::is_same_file(from, output));
    let destination = match starting_point {
        _ if arguments.append => Place::End,
        StartingPoint::Board { board, .. } if is_own_source => {
            Place::Level { index: arguments.level.map_or(0, |number| number.get() - 1), board }
        }
        _ => Place::WholeFile,
    };
    let Some(format) = present.filter(|_| arguments.append || is_own_source) else {
        let for_tests = arguments.aim() == AimName::Tests && disk::is_standard_stream(output);
        let asked = arguments.to.or(for_tests.then_some(Format::Grid));
        return Ok((destination.into(), output_format(asked, output)?));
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
    let stand_in = |level: Level| if repeats { level } else { Board::blank(1, 1).into() };
    let old = old.map(|old| old.collection.levels).filter(|levels| !levels.is_empty());
    old.unwrap_or(vec![Board::blank(1, 1).into()]).into_iter().take(count).map(stand_in).collect()
}

fn starting_point(arguments: &Arguments, input: Option<&Input>) -> anyhow::Result<StartingPoint> {
    let Some(input) = input else {
        let (rows, columns) = arguments.size;
        return Ok(StartingPoint::Nothing {
            rows,
            columns,
            boxes: arguments.boxes.map_or(1, NonZeroUsize::get),
        });
    };

    let level = input.level(arguments.level).context("cannot start from it")?;
    let (board, keep) = (level.board.clone(), arguments.keep());
    let boxes = board.box_count();
    ensure!(
        arguments.boxes.is_none_or(|asked| asked.get() == boxes),
        "the level has {}, and --from keeps that number; leave out --boxes",
        counted(boxes, "box")
    );
    Ok(StartingPoint::Board {
        region: board.region(),
        board,
        keep,
        solution: level.best_record(),
        intended: keep.solution.then(|| intended::solution(arguments, input)).transpose()?,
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
