//! `boxwright check`

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::batch::{self, Finding, Output};
use super::input::Input;
use super::options::BatchOptions;
use super::report::{Report, write_json};
use super::terminal::printable;
use super::{Status, terminal};
use crate::insight::{Linter, open_wall};
use crate::level::{Level, Solution, counted};
use crate::solver::count::shortest_solutions;
use crate::solver::{Goal, Outcome, Progress};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 every level has a solution, 1 a bad file or an invalid or unsolvable level,\n\
    2 wrong usage, 3 time or memory ran out before a solution was found."
)]
pub struct Arguments {
    /// Fail if there is any warning
    #[arg(long)]
    deny_warnings: bool,
    /// Also warn of long stored solutions, boxes that never move, and repeated titles or ids; and fail
    #[arg(long)]
    strict: bool,
    /// Also warn of this
    #[arg(long, value_name = "KIND")]
    warn: Vec<Warning>,
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Warning {
    /// The player can walk to the edge of the board
    OpenWall,
}

#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    warnings: Vec<String>,
    #[serde(flatten)]
    facts: Option<Facts<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest_solutions: Option<u64>,
}

#[derive(Serialize)]
struct Facts<'a> {
    author: &'a str,
    width: usize,
    height: usize,
    boxes: usize,
}

const STATUSES: [&str; 5] = ["optimal", "solvable", "unknown", "unsolvable", "invalid"];

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let input = Input::read(&arguments.batch.input, arguments.batch.read.options())?;
    let (reading, numbers) = (&input.reading, input.numbers(arguments.batch.level)?);
    let mut linter = Linter::default();
    let mut lint = |number: usize, level: &Level, found: Option<&Solution>| {
        let mut warnings = linter.warnings(number, level);
        if arguments.warn.contains(&Warning::OpenWall) {
            warnings.extend(open_wall(&level.board));
        }
        if arguments.strict {
            warnings.extend(linter.strict_warnings(number, level, found));
        }
        warnings
    };
    for number in 1..*numbers.start() {
        if let Some(Ok(level)) = reading.level(number) {
            lint(number, level, None);
        }
    }
    let budget = arguments.batch.budget();
    let mut output = Output::new(numbers.clone().count()).outlasting_reader(true);
    if !arguments.batch.json {
        write_row(
            output.lines(),
            ["level", "size", "boxes", "status", "moves", "pushes", "ways", "title"],
        )?;
    }
    let (mut tally, mut warnings, mut worst) = ([0; STATUSES.len()], 0, Status::Success);
    batch::solve_each(reading, numbers, &budget, &mut output, |output, number, finding| {
        let checked = Checked {
            report: Report::new(&input, number, &finding),
            warnings: finding
                .level()
                .map(|level| lint(number, level, finding.solution()))
                .unwrap_or_default(),
            facts: finding.level().map(|level| Facts {
                author: reading.collection.author_of(level),
                width: level.board.columns(),
                height: level.board.rows(),
                boxes: level.board.box_count(),
            }),
            shortest_solutions: count_ways(&finding),
        };
        worst = worst.max(finding.status_in_a_pack());
        for (count, status) in tally.iter_mut().zip(STATUSES) {
            *count += usize::from(status == checked.report.status);
        }
        warnings += checked.warnings.len();
        if arguments.batch.json {
            write_json(output.lines(), &checked)?;
        } else {
            write_table_entry(output.lines(), &checked)?;
        }
        Ok(())
    })?;

    if !arguments.batch.json {
        let met = tally.into_iter().zip(STATUSES).filter(|&(count, _)| count > 0);
        let parts: Vec<String> = met.map(|(count, status)| format!("{count} {status}")).collect();
        let levels = counted(tally.iter().sum(), "level");
        writeln!(
            output.lines(),
            "{levels}: {}; {}",
            parts.join(", "),
            counted(warnings, "warning")
        )?;
    }
    output.finish()?;
    for path in &input.unread_files {
        terminal::error(format_args!(
            "{} could not be read, and so was not checked",
            path.display()
        ));
        worst = Status::Failure;
    }
    let is_denied = (arguments.deny_warnings || arguments.strict) && warnings > 0;
    Ok(if is_denied { Status::Failure } else { worst })
}

fn count_ways(finding: &Finding<'_>) -> Option<u64> {
    match finding {
        Finding::Searched { puzzle, outcome: Outcome::Optimal(solution), rest, .. }
            if rest.goal == Goal::Moves =>
        {
            shortest_solutions(*puzzle, solution.len(), rest, &Progress::default())
        }
        _ => None,
    }
}

fn write_row(out: &mut Vec<u8>, cells: [&str; 8]) -> io::Result<()> {
    let [level, size, boxes, status, moves, pushes, ways, title] = cells;
    let row = format!(
        "{level:>5}  {size:>7}  {boxes:>5}  {status:<10}  {moves:>6}  {pushes:>6}  {ways:>8}  {title}"
    );
    writeln!(out, "{}", printable(row.trim_end()))
}

fn write_table_entry(out: &mut Vec<u8>, checked: &Checked<'_>) -> io::Result<()> {
    let Checked { report, warnings, facts, shortest_solutions } = checked;
    let number =
        |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
    let size =
        facts.as_ref().map(|facts| format!("{}x{}", facts.height, facts.width)).unwrap_or_default();
    let ways = match *shortest_solutions {
        None => String::new(),
        Some(ways @ ..100_000_000) => ways.to_string(),
        Some(ways) => format!("{:.1e}", ways as f64),
    };
    let boxes = number(facts.as_ref().map(|facts| facts.boxes));
    let (moves, pushes) = (number(report.moves), number(report.pushes));
    write_row(
        out,
        [
            &report.level.to_string(),
            &size,
            &boxes,
            report.status,
            &moves,
            &pushes,
            &ways,
            report.title,
        ],
    )?;
    let warnings = warnings.iter().map(|warning| format!("warning: {warning}"));
    // With `--time 0`, saying that nothing was proved would only bury the warnings.
    let explanation =
        report.explanation().filter(|_| report.moves.is_none() || report.at_least != Some(0));
    let file = report.file.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    for remark in explanation.into_iter().chain(warnings) {
        writeln!(out, "       {}", printable(&format!("{file}{remark}")))?;
    }
    Ok(())
}
