//! `boxwright convert`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::options::{ReadFlags, level_number, output_format};
use super::output::OutputFile;
use super::{Status, interrupt, terminal};
use crate::format::{self, Format};

use crate::storage::{Content, Levels, disk};

#[derive(Args)]
pub struct Arguments {
    /// Files of levels, or folders of them; - is standard input
    #[arg(required = true)]
    input: Vec<PathBuf>,
    /// The file to write; - is standard output
    output: PathBuf,
    /// The format to write [default: by the extension, else ron]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Write only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// Leave out solutions and saved games
    #[arg(long)]
    no_solutions: bool,
    /// Replace OUTPUT even if something in it is lost
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let output = &*arguments.output;
    let input = Input::read_for(Some(output), &arguments.input, arguments.read.options())?;
    let chosen = arguments.level.map(|number| input.level(Some(number)).cloned()).transpose()?;
    for (file, encoding) in input.files.iter().filter_map(|it| Some((it.path.display(), it.guess?)))
    {
        terminal::note(format_args!(
            "{file} was read as {encoding}, by a guess; --encoding names another."
        ));
    }
    let is_whole = chosen.is_some() || input.reading.bad_levels.is_empty();
    if !is_whole {
        input.report_bad_levels();
    }
    let (mut collection, mut solvers_answers) =
        (input.reading.collection, input.reading.solvers_answers);
    if input.files.len() > 1 && input.files.iter().any(|it| disk::is_same_file(&it.path, output)) {
        // Levels are being added to a collection, which keeps its title.
        let own = format::read_with(&disk::read_file(output)?, &input.options)?;
        collection.title = own.collection.title;
    }
    let boards = arguments.no_solutions.then(|| collection.boards());
    if let Some(level) = chosen {
        let is_solvers = collection
            .levels
            .iter()
            .position(|it| *it == level)
            .is_some_and(|at| solvers_answers.contains(&at));
        (collection.levels, solvers_answers) =
            (vec![level], is_solvers.then_some(0).into_iter().collect());
    }
    if let Some(boards) = boards {
        collection.remove_solutions(&boards);
    }
    for (index, level) in collection.levels.iter().enumerate() {
        for (_, fault) in level.broken_solutions() {
            let number = index + 1;
            terminal::warning(format_args!(
                "level {number} of the output keeps a solution that does not replay: {fault}"
            ));
        }
    }
    let format = output_format(arguments.to, output);
    let levels = Levels { collection: &collection, solvers_answers: &solvers_answers, format };
    interrupt::defer();
    OutputFile::new(output, &input.given, &input.options)
        .with_force(arguments.force)
        .write(Content::Copy(levels))?;
    Ok(if is_whole { Status::Success } else { Status::Failure })
}
