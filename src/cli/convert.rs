//! `boxwright convert`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::bail;
use clap::Args;

use super::files::{self, Input, InputFile};
use super::options::{FormatName, LegendOption, level_number, output_format};
use super::{Status, terminal};
use crate::format::disk;
use crate::level::Level;

#[derive(Args)]
pub struct Arguments {
    /// Files of levels, or folders of them; - is standard input
    #[arg(required = true)]
    input: Vec<PathBuf>,
    /// The file to write; - is standard output
    output: PathBuf,
    /// The format to write [default: by the extension, else ron]
    #[arg(long, value_name = "FORMAT")]
    to: Option<FormatName>,
    /// Write only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// Leave out solutions and saved games
    #[arg(long)]
    no_solutions: bool,
    #[command(flatten)]
    legend: LegendOption,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let input = Input::read(&arguments.input, arguments.legend.get())?;
    let chosen = arguments.level.map(|number| input.level(Some(number)).cloned()).transpose()?;
    let is_replaced = |file: &&InputFile| {
        let path =
            if files::is_stream(&file.path) { "/dev/stdin".as_ref() } else { file.path.as_path() };
        !file.is_whole && disk::is_same_file(path, &arguments.output)
    };
    if input.files.iter().any(|file| is_replaced(&file)) {
        input.report_bad_levels();
        bail!(
            "{} was only partly read, so it is not replaced; name another output",
            arguments.output.display()
        );
    }
    let is_whole = chosen.is_some() || input.reading.bad_levels.is_empty();
    if !is_whole {
        input.report_bad_levels();
    }
    let (mut collection, mut solvers_answers) =
        (input.reading.collection, input.reading.solvers_answers);
    if let Some(level) = chosen {
        let is_solvers = collection
            .levels
            .iter()
            .position(|it| *it == level)
            .is_some_and(|at| solvers_answers.contains(&at));
        (collection.levels, solvers_answers) =
            (vec![level], is_solvers.then_some(0).into_iter().collect());
    }
    if arguments.no_solutions {
        collection.levels.iter_mut().for_each(Level::remove_records);
    }
    for (index, level) in collection.levels.iter().enumerate() {
        for (_, fault) in level.broken_solutions() {
            let number = index + 1;
            terminal::warning(format_args!(
                "level {number} of the output keeps a solution that does not replay: {fault}"
            ));
        }
    }
    let format = output_format(arguments.to, &arguments.output);
    files::write_levels(&arguments.output, &collection, format, &solvers_answers)?;
    Ok(if is_whole { Status::Success } else { Status::Failure })
}
