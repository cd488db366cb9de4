//! `boxwright similar`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use serde::Serialize;

use super::batch::Output;
use super::input::Input;
use super::options::{ReadFlags, level_number};
use super::report::write_json;
use super::{Status, terminal};
use crate::cancel::Cancel;
use crate::format::ReadOptions;
use crate::insight::library::Library;
use crate::insight::similar::{USUAL_SIMILARITY, per_cent};
use crate::level::{counted, limits};
use crate::storage::disk;

/// From so many levels on, an index of the others saves more time than it takes.
const MANY_LEVELS: usize = 50;

#[derive(Args)]
pub struct Arguments {
    /// Files of levels, or folders of them; - is standard input
    #[arg(default_value = "-")]
    input: Vec<PathBuf>,
    /// Files, or folders with their subfolders, to look in; INPUT goes before this [default: the input itself]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    among: Vec<PathBuf>,
    /// The least share of the floor that has to agree, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = USUAL_SIMILARITY, value_parser = share)]
    at_least: f64,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// Print a JSON object for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.0..=1.0).contains(it))
        .ok_or("expected a share from 0 to 1, such as 0.9")
}

#[derive(Serialize)]
struct Line<'a> {
    level: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    title: &'a str,
    matches: Vec<Match<'a>>,
}

#[derive(Serialize)]
struct Match<'a> {
    file: String,
    level: usize,
    title: &'a str,
    similarity: f64,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let input = Input::read(&arguments.input, arguments.read.options())?;
    let (numbers, library) = (input.numbers(arguments.level)?, library(arguments, &input)?);
    input.report_bad_levels();
    let (mut output, mut has_matches) = (Output::new(numbers.clone().count()), false);
    let index = (numbers.clone().count() >= MANY_LEVELS).then(|| library.index(arguments.at_least));
    let mut compared = 0;
    for number in numbers {
        let (file, level) =
            (input.file_of(number), input.reading.level(number).context("no level was found")?);
        let board = level.ok().map(|level| &level.board);
        if let Some(game) = board.and_then(|board| board.other_game) {
            output.note(&format!("level {number} is not compared, since it is {game}"))?;
        }
        let found = board.filter(|board| board.other_game.is_none()).map(|board| {
            compared += 1;
            library.matches(board, arguments.at_least, index.as_ref(), &Cancel::default())
        });
        // A level is no match for itself, even where its file is among the others.
        let is_own = |path: &PathBuf| *path == file.path || disk::is_same_file(path, &file.path);
        let others = found.into_iter().flatten().filter(|(it, _)| {
            it.number != number - file.levels_before || !is_own(&library.files[it.file])
        });
        let matches = others.map(|(it, similarity)| Match {
            file: library.files[it.file].display().to_string(),
            level: it.number,
            title: &it.title,
            similarity,
        });
        let title = level.map_or_else(|bad| &bad.title, |level| &level.title);
        let line = Line {
            level: number,
            file: input.file_name_of(number),
            title,
            matches: matches.collect(),
        };
        if arguments.json {
            write_json(output.lines(), &line)?;
        } else if !line.matches.is_empty() {
            write_rows(output.lines(), &line, !std::mem::replace(&mut has_matches, true))?;
        }
        output.flush()?;
    }
    output.finish()?;
    let ending = if arguments.json || has_matches { "" } else { " No match." };
    let [own, others] = [compared, library.levels.len()].map(|count| counted(count, "level"));
    terminal::note(format_args!("Compared {own} with {others}.{ending}"));
    Ok(if input.reading.bad_levels.is_empty() { Status::Success } else { Status::Failure })
}

fn library(arguments: &Arguments, input: &Input) -> anyhow::Result<Library> {
    for path in &arguments.among {
        path.symlink_metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    // The legend is for the input. Published files have the usual signs.
    let options = ReadOptions { legend: None, ..arguments.read.options() };
    let mut library = Library::read(&arguments.among, &options, &Cancel::default());
    let ends =
        input.files.iter().skip(1).map(|file| file.levels_before).chain([input.reading.count()]);
    for (file, end) in input.files.iter().zip(ends).filter(|_| arguments.among.is_empty()) {
        library.add(&file.path, &input.reading, file.levels_before + 1..=end);
    }
    library.faults.iter().for_each(|fault| terminal::warning(format_args!("skipped {fault}")));
    library
        .guesses
        .iter()
        .for_each(|it| terminal::note(format_args!("{it}; --encoding names another.")));
    ensure!(
        !library.is_cut_short,
        "there are more than {} levels to compare with, the limit",
        limits::LIBRARY_LEVELS
    );
    Ok(library)
}

fn write_rows(out: &mut Vec<u8>, line: &Line<'_>, is_first: bool) -> io::Result<()> {
    let mut row = |level: &str, share: &str, title: &str, like: &str| {
        writeln!(
            out,
            "{}",
            terminal::printable(format!("{level:>5}  {share:>10}  {title:<20}  {like}").trim_end())
        )
    };
    if is_first {
        row("level", "similarity", "title", "is like")?;
    }
    for Match { file, level, title, similarity } in &line.matches {
        let share = format!("{}%", per_cent(*similarity));
        row(
            &line.level.to_string(),
            &share,
            line.title,
            &format!("{file}, level {level}  {title}"),
        )?;
    }
    Ok(())
}
