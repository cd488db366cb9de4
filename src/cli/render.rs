//! `boxwright render`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::{Args, ValueEnum};

use super::input::Input;
use super::options::{BudgetOptions, ReadFlags, SkinFlag, level_number};
use super::output::OutputFile;
use super::{Status, terminal};
use crate::insight::Reason;
use crate::level::{Level, PublicCopy, Puzzle, Scope, counted};
use crate::picture::{self, Look, Sheet, Theme};
use crate::solver::{self, Outcome};
use crate::storage::Content;

#[derive(Args)]
pub struct Arguments {
    /// A file of levels, or a folder of them; - is standard input
    file: PathBuf,
    /// A .png for the level, or a .gif for its solution; - is a PNG on standard output
    #[arg(value_parser = picture_file)]
    output: PictureFile,
    /// The level to draw, counted from 1 [default: the first that is not unpublished]
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// The side of a cell [default: 48, with a skin its own side or a multiple of that up to 48, on a sheet 24, or less for a very large picture]
    #[arg(long, value_name = "PIXELS")]
    tile: Option<NonZeroUsize>,
    /// Draw every published level, with its title, on one PNG
    #[arg(long, conflicts_with = "level")]
    sheet: bool,
    /// The colours
    #[arg(long, default_value = "light")]
    theme: ThemeName,
    #[command(flatten)]
    skin: SkinFlag,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    budget: BudgetOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

#[derive(Clone)]
enum PictureFile {
    Png(PathBuf),
    Gif(PathBuf),
}

fn picture_file(text: &str) -> Result<PictureFile, &'static str> {
    match text.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
        Some("gif") => Ok(PictureFile::Gif(text.into())),
        Some("png") => Ok(PictureFile::Png(text.into())),
        _ if text == "-" => Ok(PictureFile::Png(text.into())),
        _ => Err("the name has to end in .png or .gif"),
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut input = Input::read(std::slice::from_ref(&arguments.file), arguments.read.options())?;
    let tile = arguments.tile.map(NonZeroUsize::get);
    let theme = match arguments.theme {
        ThemeName::Light => Theme::Light,
        ThemeName::Dark => Theme::Dark,
    };
    let look = &Look { theme, skin: arguments.skin.read()? };
    let (PictureFile::Png(output) | PictureFile::Gif(output)) = &arguments.output;
    arguments.skin.guard(output)?;
    if arguments.sheet {
        return sheet(&mut input, &arguments.output, tile, look);
    }
    let (level, copy) = chosen(&mut input, arguments.level)?;
    let path = match &arguments.output {
        PictureFile::Gif(path) => path,
        PictureFile::Png(path) => {
            write(&input, path, &picture::png(&copy, tile, look)?)?;
            return Ok(Status::Success);
        }
    };
    let puzzle = Puzzle::new(&level.board)
        .map_err(|draft| anyhow!("there is no solution to show: the level is {}", draft.words()))?;
    let solution = match solver::solve(&level, &arguments.budget.budget())? {
        Outcome::Optimal(solution) => solution,
        Outcome::Solvable { solution, .. } => {
            terminal::warning("the solution shown is not proved to be the shortest");
            solution
        }
        Outcome::Unsolvable => bail!("the level is unsolvable. {}", Reason::of(puzzle)),
        Outcome::Unknown { .. } => {
            terminal::error("no solution was found in time; try a longer --time");
            return Ok(Status::OutOfBudget);
        }
    };
    write(&input, path, &picture::gif(&copy, &solution, tile, look)?)?;
    Ok(Status::Success)
}

/// The level to draw, and its public copy. An unpublished one is drawn only if it is `asked` for.
fn chosen(input: &mut Input, asked: Option<NonZeroUsize>) -> anyhow::Result<(Level, PublicCopy)> {
    let is_unpublished = |&number: &usize| {
        input.reading.level(number).is_some_and(|it| it.is_ok_and(|it| it.unpublished))
    };
    let first =
        || input.numbers(None).ok()?.find(|it| !is_unpublished(it)).and_then(NonZeroUsize::new);
    let number =
        asked.or_else(first).context("every level is unpublished; --level names one to draw")?;
    if is_unpublished(&number.get()) {
        terminal::warning(format_args!("level {number} is marked as unpublished"));
    } else if asked.is_none() && number.get() > 1 {
        terminal::note(format_args!("Drawing level {number}, the first that is not unpublished."));
    }
    let only = [input.index_of(Some(number))?];
    let scope = Scope { only: Some(&only), with_unpublished: true, ..Scope::default() };
    Ok((input.level(Some(number))?.clone(), input.public_copy(scope, None)?))
}

fn write(input: &Input, path: &Path, picture: &[u8]) -> anyhow::Result<()> {
    OutputFile::new(path, &input.paths, &input.options).write(Content::Picture(picture))
}

fn sheet(
    input: &mut Input,
    output: &PictureFile,
    tile: Option<usize>,
    look: &Look,
) -> anyhow::Result<Status> {
    let PictureFile::Png(path) = output else { bail!("a sheet is a PNG; name a .png file") };
    input.report_bad_levels();
    let copy = input.public_copy(Scope::default(), None)?;
    if !copy.withheld.is_empty() {
        let levels = counted(copy.withheld.len(), "unpublished level");
        terminal::note(format_args!("Leaving out {levels}."));
    }
    write(input, path, &Sheet::of(&copy, |index| input.number_of(index)).png(tile, look)?)?;
    Ok(if input.reading.bad_levels.is_empty() { Status::Success } else { Status::Failure })
}
