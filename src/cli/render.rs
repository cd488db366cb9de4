//! `boxwright render`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Args, ValueEnum};

use super::input::Input;
use super::options::{BudgetOptions, ReadFlags, level_number};
use super::output::OutputFile;
use super::{Status, terminal};
use crate::insight::Reason;
use crate::level::{Level, Puzzle};
use crate::picture::{self, Theme};
use crate::solver::{self, Outcome};
use crate::storage::Content;

#[derive(Args)]
pub struct Arguments {
    /// A file of levels, or a folder of them; - is standard input
    file: PathBuf,
    /// A .png for the level, or a .gif for its solution; - is a PNG on standard output
    #[arg(value_parser = picture_file)]
    output: PictureFile,
    /// The level to draw, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// The side of a cell [default: 48, on a sheet 24, or less for a very large picture]
    #[arg(long, value_name = "PIXELS")]
    tile: Option<NonZeroUsize>,
    /// Draw every level, with its title, on one PNG
    #[arg(long, conflicts_with = "level")]
    sheet: bool,
    /// The colours
    #[arg(long, default_value = "light")]
    theme: ThemeName,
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
    let input = Input::read(std::slice::from_ref(&arguments.file), arguments.read.options())?;
    let tile = arguments.tile.map(NonZeroUsize::get);
    let theme = match arguments.theme {
        ThemeName::Light => Theme::Light,
        ThemeName::Dark => Theme::Dark,
    };
    if arguments.sheet {
        return sheet(&input, &arguments.output, tile, theme);
    }
    let level = input.level(arguments.level)?;
    let path = match &arguments.output {
        PictureFile::Gif(path) => path,
        PictureFile::Png(path) => {
            write(&input, path, &picture::png(&level.board, tile, theme)?)?;
            return Ok(Status::Success);
        }
    };
    let puzzle = Puzzle::new(&level.board).context("a draft has no solution to show")?;
    let solution = match solver::solve(level, &arguments.budget.budget())? {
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
    write(&input, path, &picture::gif(&level.board, &solution, tile, theme)?)?;
    Ok(Status::Success)
}

fn write(input: &Input, path: &Path, picture: &[u8]) -> anyhow::Result<()> {
    OutputFile::new(path, &input.given, &input.options).write(Content::Picture(picture))
}

fn sheet(
    input: &Input,
    output: &PictureFile,
    tile: Option<usize>,
    theme: Theme,
) -> anyhow::Result<Status> {
    let PictureFile::Png(path) = output else { bail!("a sheet is a PNG; name a .png file") };
    input.report_bad_levels();
    let readable = input
        .numbers(None)?
        .filter_map(|number| Some((number, input.reading.level(number)?.ok()?)));
    let levels: Vec<(String, &Level)> =
        readable.map(|(number, level)| (level.label(number), level)).collect();
    anyhow::ensure!(!levels.is_empty(), "there is no level to draw");
    write(input, path, &picture::sheet(&levels, tile, theme)?)?;
    Ok(if input.reading.bad_levels.is_empty() { Status::Success } else { Status::Failure })
}
