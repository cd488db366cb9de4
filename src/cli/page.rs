//! `boxwright page`

use std::num::NonZeroUsize;

use anyhow::ensure;
use clap::Args;

use super::input::Input;
use super::options::{InputsAndOutput, ReadFlags, SkinFlag, exit_for_misuse, level_number};
use super::output::OutputFile;
use super::{Status, terminal};
use crate::level::{Scope, counted};
use crate::page::Page;
use crate::storage::Content;

#[derive(Args)]
#[command(override_usage = "boxwright page [OPTIONS] <INPUT>... <OUTPUT>")]
pub struct Arguments {
    #[command(flatten)]
    files: InputsAndOutput,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// Let players watch each level's stored solution
    #[arg(long)]
    solutions: bool,
    #[command(flatten)]
    skin: SkinFlag,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (inputs, output) = arguments.files.split();
    let ending = output.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" && output != "-" {
        exit_for_misuse("the name of OUTPUT has to end in .html");
    }
    let skin = arguments.skin.read()?;
    arguments.skin.guard(output)?;
    let mut input = Input::read(inputs, arguments.read.options())?;
    let chosen = arguments.level.map(|number| input.index_of(Some(number))).transpose()?;
    let is_whole = chosen.is_some() || input.reading.bad_levels.is_empty();
    if !is_whole {
        input.report_bad_levels();
    }
    let only = chosen.as_ref().map(std::slice::from_ref);
    let copy = input.public_copy(
        Scope { only, with_solutions: arguments.solutions, ..Scope::default() },
        None,
    )?;
    ensure!(
        !copy.indices.is_empty() || copy.withheld.is_empty(),
        "a page holds no unpublished level, and there is no other"
    );
    if let Some(words) = copy.withheld_words() {
        terminal::note(format_args!("Leaving out {words}."));
    }
    let page = Page::of(&copy)?;
    for (index, draft) in &page.drafts {
        let (number, words) = (input.number_of(*index), draft.words());
        terminal::warning(format_args!("level {number} is left out, since it is {words}"));
    }
    if let Some(words) =
        page.words_on_numbers(|index| input.number_of(index)).filter(|_| chosen.is_none())
    {
        terminal::note(format_args!("The {words}."));
    }
    let lacking = page.pack.levels.iter().filter(|level| level.solution.is_empty()).count();
    if arguments.solutions && lacking > 0 {
        let levels = counted(lacking, "level");
        terminal::warning(format_args!(
            "no solution is stored for {levels}; `boxwright solve --save` adds them"
        ));
    }
    OutputFile::new(output, &input.paths, &input.options)
        .write(Content::Page(&page.html(skin)?))?;
    Ok(if is_whole { Status::Success } else { Status::Failure })
}
