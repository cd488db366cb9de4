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

#[derive(Args)]
pub struct Arguments {
    /// Files of levels, or folders of them; - is standard input
    #[arg(default_value = "-")]
    input: Vec<PathBuf>,
    /// A file, or a folder with its subfolders, to look in; may be repeated [default: the input itself]
    #[arg(long, value_name = "PATH")]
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
    let mut own_files: Option<(&PathBuf, Vec<usize>)> = None;
    for number in numbers {
        let (file, level) =
            (input.file_of(number), input.reading.level(number).context("no level was found")?);
        own_files.take_if(|(path, _)| **path != file.path);
        let (_, own_files) =
            own_files.get_or_insert_with(|| (&file.path, library.files_like(&file.path)));
        let found =
            level.map(|it| library.matches(&it.board, arguments.at_least, &Cancel::default()));
        // A level is no match for itself, even where its file is among the others.
        let others = found.into_iter().flatten().filter(|(it, _)| {
            it.number != number - file.levels_before || !own_files.contains(&it.file)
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
    if !arguments.json && !has_matches {
        terminal::note(format_args!("No match among {}.", counted(library.levels.len(), "level")));
    }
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
