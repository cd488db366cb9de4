//! `boxwright convert`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::bail;
use clap::Args;

use super::files::{self, Input};
use super::options::{FormatName, level_number, output_format};
use super::{Status, terminal};
use crate::format::{Reading, disk};

#[derive(Args)]
pub struct Arguments {
    /// Levels as RON, XSB, SOK, SLC or grid notation; - is standard input
    input: PathBuf,
    /// The file to write; - is standard output
    output: PathBuf,
    /// The format to write [default: by the extension, else ron]
    #[arg(long, value_name = "FORMAT")]
    to: Option<FormatName>,
    /// Write only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let input = Input::read(&arguments.input)?;
    let chosen = arguments.level.map(|number| input.level(Some(number)).cloned()).transpose()?;
    let Reading { mut collection, mut bad_levels, .. } = input.reading;
    let would_replace_input = if files::is_stream(&arguments.input) {
        disk::is_same_file("/dev/stdin".as_ref(), &arguments.output)
    } else {
        disk::is_same_file(&arguments.input, &arguments.output)
    };
    let is_refused = would_replace_input && !bad_levels.is_empty();
    if let Some(level) = chosen {
        collection.levels = vec![level];
        bad_levels.retain(|_| is_refused);
    }
    for bad in &bad_levels {
        terminal::error(format_args!("{}: {bad}", input.name));
    }
    if is_refused {
        bail!("{} was only partly read, so it is not replaced; name another output", input.name);
    }
    for (index, level) in collection.levels.iter().enumerate() {
        if let Some(fault) = level.stored_solution_fault() {
            let number = index + 1;
            terminal::warning(format_args!(
                "level {number} of the output keeps a solution that does not replay: {fault}"
            ));
        }
    }
    files::write_levels(
        &arguments.output,
        &collection,
        output_format(arguments.to, &arguments.output),
    )?;
    Ok(if bad_levels.is_empty() { Status::Success } else { Status::Failure })
}
