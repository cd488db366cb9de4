//! `boxwright convert`

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use anyhow::bail;
use clap::Args;

use super::input::Input;
use super::options::{InputsAndOutput, ReadFlags, level_number, output_format};
use super::output::OutputFile;
use super::{Status, interrupt, terminal};
use crate::format::Format;
use crate::level::Scope;
use crate::storage::{Content, Levels};

#[derive(Args)]
#[command(override_usage = "boxwright convert [OPTIONS] <INPUT>... <OUTPUT>")]
pub struct Arguments {
    #[command(flatten)]
    files: InputsAndOutput,
    /// The format to write [default: by the extension, else ron]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Write only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// Leave out solutions and saved games
    #[arg(long)]
    no_solutions: bool,
    /// Keep private notes and unpublished levels
    #[arg(long)]
    private: bool,
    /// Replace OUTPUT even if something in it is lost
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (inputs, output) = arguments.files.split();
    let format = output_format(arguments.to, output)?;
    let mut input = Input::read_for(Some(output), inputs, arguments.read.options())?;
    let chosen = arguments.level.map(|number| input.index_of(Some(number))).transpose()?;
    let is_whole = chosen.is_some() || input.reading.bad_levels.is_empty();
    if !is_whole {
        input.report_bad_levels();
    }
    let scope = Scope {
        only: chosen.as_ref().map(std::slice::from_ref),
        with_solutions: !arguments.no_solutions,
        with_unpublished: arguments.private,
        with_private_notes: arguments.private,
    };
    let copy = input.public_copy(scope, Some(output))?;
    match arguments.level {
        _ if !copy.indices.is_empty() || copy.withheld.is_empty() => {}
        Some(number) => bail!("level {number} is unpublished; --private writes it all the same"),
        None => bail!("every level is unpublished; --private writes them all the same"),
    }
    let is_solvers = |&at: &usize| input.reading.solvers_answers.contains(&copy.indices[at]);
    let solvers_answers: BTreeSet<usize> = (0..copy.indices.len()).filter(is_solvers).collect();
    let collection = &copy.collection;
    for (index, level) in collection.levels.iter().enumerate() {
        for (_, fault) in level.broken_solutions() {
            let number = index + 1;
            terminal::warning(format_args!(
                "level {number} of the output keeps a solution that does not replay: {fault}"
            ));
        }
    }
    let levels = Levels { collection, solvers_answers: &solvers_answers, format };
    if let Some(words) = copy.withheld_words() {
        terminal::note(format_args!("Leaving out {words}; --private keeps what is private."));
    }
    interrupt::defer();
    OutputFile::new(output, &input.paths, &input.options)
        .with_force(arguments.force)
        .write(Content::Copy(levels))?;
    Ok(if is_whole { Status::Success } else { Status::Failure })
}
