//! `boxwright rate`

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use serde::Serialize;

use super::Status;
use super::batch::{self, Finding, Output};
use super::input::Input;
use super::options::BatchOptions;
use super::report::{Report, write_json};
use super::terminal::printable;
use crate::cancel::Cancel;
use crate::insight::GraphCache;
use crate::insight::difficulty::{Basis, RATING_TIME, UNCHECKED, Unrated, rate};
use crate::insight::forced::forced_pushes;
use crate::level::{Measure, PushAt, Puzzle, Score, Solution};
use crate::solver::{self, Budget, Goal, Outcome, Progress};

#[derive(Args)]
#[command(
    after_help = "The difficulty, from 1 to 10, is an estimate of how hard people find a level. ~ marks one that is sampled.\n\
    What could not be established is left out. The exit status is that of `check`."
)]
pub struct Arguments {
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Serialize)]
struct Rated<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Default, Serialize)]
struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty_basis: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest_pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest_box_changes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forced_pushes: Option<Vec<ForcedPush>>,
    /// Whether it is for lack of memory that there is no difficulty.
    #[serde(skip)]
    lacks_memory: bool,
    /// Whether the level has rules under which the difficulty has not been compared with people's results.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    difficulty_unchecked: bool,
}

#[derive(Serialize)]
struct ForcedPush {
    row: usize,
    column: usize,
    direction: char,
}

impl From<PushAt> for ForcedPush {
    fn from(PushAt { from, direction }: PushAt) -> Self {
        Self {
            row: from.row + 1,
            column: from.column + 1,
            direction: direction.letter().to_ascii_uppercase(),
        }
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let input = Input::read(&arguments.batch.input, arguments.batch.read.options())?;
    let numbers = input.numbers(arguments.batch.level)?;
    let (mut output, mut worst) = (Output::new(numbers.clone().count()), Status::Success);
    if !arguments.batch.json {
        write_row(
            output.lines(),
            ["level", "difficulty", "moves", "fewest pushes", "box changes", "forced", "title"],
        )?;
    }
    let half = Budget { time: arguments.batch.budget().time / 2, ..arguments.batch.budget() };
    batch::solve_each(&input.reading, numbers, &half, &mut output, |output, number, finding| {
        worst = worst.max(finding.status_in_a_pack());
        let figures = match (&finding, finding.solution()) {
            (Finding::Searched { puzzle, rest, .. }, Some(solution)) => Figures::of(
                *puzzle,
                solution,
                &Budget { time: rest.time.saturating_add(half.time), ..half },
            ),
            _ => Figures::default(),
        };
        let rated = Rated { report: Report::new(&input, number, &finding), figures };
        Ok(if arguments.batch.json {
            write_json(output.lines(), &rated)
        } else {
            write_table_entry(output.lines(), &rated)
        }?)
    })?;
    output.finish()?;
    Ok(worst)
}

impl Figures {
    fn of(puzzle: Puzzle<'_>, solution: &Solution, budget: &Budget) -> Self {
        let started = Instant::now();
        let rest = || Budget {
            time: budget.time.saturating_sub(started.elapsed()),
            goal: Goal::Pushes,
            ..*budget
        };
        let graphs = GraphCache::default();
        let time = if budget.time.is_zero() { budget.time } else { budget.time.max(RATING_TIME) };
        let rating = rate(puzzle, &graphs, &Budget { time, ..*budget }, &Cancel::default());
        let (lacks_memory, rating) = (rating == Err(Unrated::OutOfMemory), rating.ok());
        let basis = rating.as_ref().map(|it| it.basis);
        let half = Budget { time: rest().time / 2, ..rest() };
        let forced = puzzle.classic().and_then(|it| forced_pushes(it, solution, &graphs, &half));
        let (fewest_pushes, fewest_box_changes) = match basis {
            Some(Basis::Complete { fewest_pushes, fewest_box_changes }) => {
                (Some(fewest_pushes), Some(fewest_box_changes))
            }
            Some(Basis::Sampled) | None => {
                let pushes = match solver::search(
                    puzzle,
                    Some(solution.clone()),
                    &rest(),
                    &Progress::default(),
                ) {
                    Outcome::Optimal(fewest) => Some(fewest.pushes()),
                    _ => None,
                };
                // Each stray box or empty target needs a box to be taken up, and a win takes at least one push.
                let least = puzzle.board().count_amiss().max(1);
                (
                    pushes,
                    Some(least).filter(|&least| least == Score::of(solution.moves()).box_changes),
                )
            }
        };
        Self {
            difficulty_unchecked: rating.is_some() && !puzzle.board().is_classic(),
            difficulty: rating.map(|it| it.difficulty().points()),
            difficulty_basis: basis
                .map(|it| if it == Basis::Sampled { "sampled" } else { "complete" }),
            fewest_pushes,
            fewest_box_changes,
            lacks_memory,
            forced_pushes: forced.map(|all| all.into_iter().map(ForcedPush::from).collect()),
        }
    }
}

fn write_row(out: &mut Vec<u8>, cells: [&str; 7]) -> io::Result<()> {
    let [level, difficulty, moves, pushes, changes, forced, title] = cells;
    let row = format!(
        "{level:>5}  {difficulty:>10}  {moves:>6}  {pushes:>13}  {changes:>11}  {forced:>6}  {title}"
    );
    writeln!(out, "{}", printable(row.trim_end()))
}

fn write_table_entry(out: &mut Vec<u8>, Rated { report, figures }: &Rated<'_>) -> io::Result<()> {
    let number =
        |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
    let difficulty = match figures.difficulty {
        Some(points) if figures.difficulty_basis == Some("sampled") => format!("~{points:.1}"),
        Some(points) => format!("{points:.1}"),
        None if report.moves.is_none() => report.status.to_owned(),
        None => "-".to_owned(),
    };
    let is_fewest = report.status == "optimal" && report.measure == Measure::Moves;
    let moves = report
        .moves
        .map(|moves| format!("{}{moves}", if is_fewest { "" } else { "≤" }))
        .unwrap_or_default();
    let [pushes, changes, forced] = [
        figures.fewest_pushes,
        figures.fewest_box_changes,
        figures.forced_pushes.as_ref().map(Vec::len),
    ]
    .map(number);
    write_row(
        out,
        [&report.level.to_string(), &difficulty, &moves, &pushes, &changes, &forced, report.title],
    )?;
    let explanation = match (report.moves, figures.difficulty) {
        (None, _) => report.explanation(),
        (_, None) if figures.lacks_memory => Some("The difficulty needs more --memory.".to_owned()),
        (_, None) => Some("The difficulty needs more --time.".to_owned()),
        _ => figures.difficulty_unchecked.then(|| UNCHECKED.to_owned()),
    };
    match explanation {
        Some(explanation) => writeln!(out, "       {}", printable(&explanation)),
        None => Ok(()),
    }
}
