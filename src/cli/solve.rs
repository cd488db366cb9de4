//! `boxwright solve`

use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::mpsc;

use clap::Args;

use super::batch::{self, Finding, Output};
use super::input::Input;
use super::options::BatchOptions;
use super::report::{Report, write_json};
use super::saver::Saver;
use super::{Status, interrupt};
use crate::level::{Level, Solution};
use crate::solver::{Goal, Outcome};

#[derive(Args)]
#[command(
    after_help = "Each line is the fewest moves (or by --goal the fewest pushes, or yes), -1 (unsolvable),\n\
    ? (time or memory ran out) or ! (invalid).\n\
    Exit status: 0 all proved, 1 a bad file or level, 2 wrong usage, 3 time or memory ran out."
)]
pub struct Arguments {
    /// Store each better solution in its level's own file
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    batch: BatchOptions,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let input = Input::read(&arguments.batch.input, arguments.batch.read.options())?;
    let numbers = input.numbers(arguments.batch.level)?;
    let status = if arguments.save {
        let (saver, (sender, solutions)) = (Saver::new(&input)?, mpsc::channel());
        interrupt::defer();
        std::thread::scope(|scope| {
            // The saver has its own thread, so that a long search does not delay saving earlier
            // solutions.
            let saving = scope.spawn(|| saver.run(solutions));
            let solved = solve(arguments, &input, numbers, Some(sender));
            let saved = saving.join().unwrap_or(Status::Failure);
            solved.map(|solved| solved.max(saved))
        })
    } else {
        solve(arguments, &input, numbers, None)
    };
    // The process is about to end, and freeing a large file level by level takes a fifth of its time.
    std::mem::forget(input);
    status
}

fn solve<'a>(
    arguments: &Arguments,
    input: &'a Input,
    numbers: RangeInclusive<usize>,
    saver: Option<mpsc::Sender<(usize, &'a Level, Solution)>>,
) -> anyhow::Result<Status> {
    let mut output = Output::new(numbers.clone().count()).outlasting_reader(arguments.save);
    let (mut worst, budget) = (Status::Success, arguments.batch.budget());
    batch::solve_each(&input.reading, numbers, &budget, &mut output, |output, number, finding| {
        let status = match &finding {
            _ if finding.is_settled() => Status::Success,
            Finding::Searched { .. } => Status::OutOfBudget,
            Finding::Unreadable(_) | Finding::Draft(..) => Status::Failure,
        };
        worst = worst.max(status);
        if let (Some(saver), Finding::Searched { level, outcome, .. }) = (&saver, &finding)
            && let Some(found) = outcome.solution()
        {
            saver.send((number, level, found.clone())).ok();
        }
        match &finding {
            _ if status == Status::OutOfBudget && interrupt::has_come() => Ok(()),
            _ if arguments.batch.json => {
                write_json(output.lines(), &Report::new(input, number, &finding))
            }
            _ if budget.goal == Goal::Any && finding.solution().is_some() => {
                output.lines().write_all(b"yes\n")
            }
            Finding::Searched { outcome: Outcome::Optimal(solution), .. } => {
                writeln!(output.lines(), "{}", solution.count(budget.goal.measure()))
            }
            Finding::Searched { outcome: Outcome::Unsolvable, .. } => {
                output.lines().write_all(b"-1\n")
            }
            _ => {
                output.lines().extend(if status == Status::Failure { b"!\n" } else { b"?\n" });
                let explanation =
                    Report::new(input, number, &finding).explanation().unwrap_or_default();
                let file = input.file_name_of(number).map(|name| name + ": ").unwrap_or_default();
                output.note(&format!("{file}level {number}: {explanation}"))
            }
        }?;
        Ok(())
    })?;
    output.finish()?;
    Ok(worst)
}
