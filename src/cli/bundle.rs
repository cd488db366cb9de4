//! `boxwright bundle`

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, anyhow, ensure};
use clap::Args;

use super::input::Input;
use super::options::{
    BudgetOptions, InputsAndOutput, ReadFlags, SkinFlag, exit_for_misuse, level_number,
};
use super::{Status, interrupt, terminal};
use crate::bundle::{Bundle, Lack, Par, Task, find_pars};
use crate::level::{Puzzle, Scope};
use crate::picture::{Look, Theme};
use crate::solver::Budget;
use crate::solver::threads::locked;
use crate::storage::{self, Consent, Error, disk};

#[derive(Args)]
#[command(
    override_usage = "boxwright bundle [OPTIONS] <INPUT>... <FOLDER>",
    after_help = "If a level is a draft or has no known solution, nothing is written, and the exit status is that of `check`."
)]
pub struct Arguments {
    #[command(flatten)]
    files: InputsAndOutput,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// Add each level's best solution
    #[arg(long)]
    solutions: bool,
    /// Replace the files of the same names in FOLDER
    #[arg(long)]
    force: bool,
    /// The side of a cell [default: the skin's own, or 48]
    #[arg(long, value_name = "PIXELS")]
    tile: Option<NonZeroUsize>,
    #[command(flatten)]
    skin: SkinFlag,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    budget: BudgetOptions,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (inputs, folder) = arguments.files.split();
    if disk::is_standard_stream(folder) {
        exit_for_misuse("a bundle is a folder, so it cannot go to standard output");
    }
    let look = Look { theme: Theme::Light, skin: arguments.skin.read()? };
    let mut input = Input::read(inputs, arguments.read.options())?;
    let chosen = arguments.level.map(|number| input.index_of(Some(number))).transpose()?;
    if chosen.is_none() && !input.reading.bad_levels.is_empty() {
        input.report_bad_levels();
        return Ok(nothing_written(Status::Failure));
    }
    let only = chosen.as_ref().map(std::slice::from_ref);
    let scope = Scope { only, with_solutions: arguments.solutions, ..Scope::default() };
    let copy = input.public_copy(scope, None)?;
    ensure!(
        !copy.indices.is_empty() || copy.withheld.is_empty(),
        "a bundle holds no unpublished level, and there is no other"
    );
    if let Some(words) = copy.withheld_words() {
        terminal::note(format_args!("Leaving out {words}."));
    }
    let bundle = Bundle::of(&copy, arguments.tile.map(NonZeroUsize::get), &look)?;
    let names = bundle.names();
    for path in names.iter().map(|name| folder.join(name)).filter(|it| it.exists()) {
        arguments.skin.guard(&path)?;
        let is_an_input = input.paths.iter().any(|it| disk::is_same_file(it, &path));
        ensure!(!is_an_input, "{} is an input, which a bundle never replaces", path.display());
    }
    let consent = if arguments.force { Consent::ToAnything } else { Consent::None };
    storage::check_folder(folder, &names, &consent).map_err(|it| refusal(folder, it))?;

    let pars = match pars_of(&input, &copy.indices, &arguments.budget.budget()) {
        Ok(pars) => pars,
        Err(status) => return Ok(nothing_written(status)),
    };
    let files = bundle.files(&pars, arguments.solutions).context("cannot make the bundle")?;
    interrupt::defer();
    let bar = terminal::progress_bar(pars.len());
    let written = storage::write_folder(folder, (&names, &files), &consent, || bar.inc(1));
    bar.finish_and_clear();
    written.map_err(|it| refusal(folder, it))?;
    bundle.leftovers_in(folder).inspect(|words| terminal::warning(words));
    Ok(Status::Success)
}

/// Names each level that has no par, and then gives the exit status.
fn pars_of(input: &Input, indices: &[usize], budget: &Budget) -> Result<Vec<Par>, Status> {
    let levels = indices.iter().map(|&index| &input.reading.collection.levels[index]);
    let tasks: Vec<Task> = levels.map(Task::of).collect();
    let name = |at: usize, lack: &Lack| {
        terminal::error(format_args!("level {}: {lack}", input.number_of(indices[at])));
    };
    // A draft is named at once, and not after a long search of the others.
    let drafts =
        tasks.iter().enumerate().filter_map(|(at, it)| Some((at, Puzzle::new(&it.board).err()?)));
    if drafts.inspect(|(at, draft)| name(*at, &Lack::Draft(draft.words()))).count() > 0 {
        return Err(Status::Failure);
    }
    let (bar, found) =
        (terminal::progress_bar(tasks.len()), Mutex::new(vec![Err(Lack::Unknown); tasks.len()]));
    find_pars(&tasks, budget, &interrupt::token(), |at, par| {
        locked(&found)[at] = par;
        bar.inc(1);
    });
    bar.finish_and_clear();
    let (mut pars, mut worst) = (Vec::new(), Status::Success);
    for (at, par) in locked(&found).drain(..).enumerate() {
        match par {
            Ok(par) => {
                if par.difficulty.is_none() && !budget.time.is_zero() {
                    let number = input.number_of(indices[at]);
                    terminal::warning(format_args!(
                        "level {number}: its difficulty could not be estimated"
                    ));
                }
                pars.push(par);
            }
            Err(_) if interrupt::has_come() => return Err(Status::OutOfBudget),
            Err(lack) => {
                name(at, &lack);
                worst = worst.max(if matches!(lack, Lack::Unknown) {
                    Status::OutOfBudget
                } else {
                    Status::Failure
                });
            }
        }
    }
    if worst == Status::Success { Ok(pars) } else { Err(worst) }
}

fn nothing_written(status: Status) -> Status {
    let advice = if status == Status::OutOfBudget {
        " Store a solution, or try a longer --time."
    } else {
        ""
    };
    terminal::note(format_args!("Nothing is written.{advice}"));
    status
}

fn refusal(folder: &Path, error: Error) -> anyhow::Error {
    let name = folder.display();
    match error {
        Error::Risky(files) => {
            anyhow!(
                "nothing is written to {name}: that would replace {files}. Name another folder, or add --force."
            )
        }
        error => anyhow!(error).context(format!("cannot write to {name}")),
    }
}
