//! Inputs and outputs, where `-` stands for a standard stream.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::terminal;
use crate::format::{self, Format, Legend, Original, Reading, disk};
use crate::level::{Collection, Level, counted, limits};

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// One of the files that were read.
pub struct InputFile {
    pub path: PathBuf,
    /// The levels in the files before it.
    pub levels_before: usize,
    pub has_bad_levels: bool,
    pub can_be_rewritten: bool,
    /// Whether it holds nothing that writing its levels over it would lose.
    pub is_whole: bool,
}

/// Files read as one collection, and numbered straight through.
pub struct Input {
    pub name: String,
    pub reading: Reading,
    pub files: Vec<InputFile>,
}

fn read_bytes(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let (name, bytes) = if is_stream(path) {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl+Z and Enter" } else { "Ctrl+D" };
            terminal::note(format_args!(
                "Type or paste levels, then press {keys} on an empty line."
            ));
        }
        ("standard input".to_owned(), disk::read_stream(io::stdin().lock()))
    } else {
        (path.display().to_string(), disk::read_file(path))
    };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    Ok((name, bytes))
}

/// The files of a folder that have the extension of a level file, 2 before 10.
fn level_files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let name = folder.display();
    let mut paths = Vec::new();
    for (count, entry) in
        std::fs::read_dir(folder).with_context(|| format!("cannot read {name}"))?.enumerate()
    {
        ensure!(
            count < limits::FOLDER_FILES,
            "{name} has more than {} files, the limit",
            limits::FOLDER_FILES
        );
        let path = entry.with_context(|| format!("cannot read {name}"))?.path();
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        paths.extend(
            (Format::of_path(&path).is_some() && !is_hidden && path.is_file()).then_some(path),
        );
    }
    disk::sort_naturally(&mut paths);
    Ok(paths)
}

impl Input {
    pub fn read(paths: &[PathBuf], legend: Option<&Legend>) -> anyhow::Result<Self> {
        let mut all = Self {
            name: "the input".to_owned(),
            reading: Reading::new(Format::Ron),
            files: Vec::new(),
        };
        for given in paths {
            let is_folder = !is_stream(given) && given.is_dir();
            for path in if is_folder { level_files_in(given)? } else { vec![given.clone()] } {
                let (name, bytes) = read_bytes(&path)?;
                let reading = match format::read_with(&bytes, legend) {
                    // A folder of levels often has a README too.
                    Err(error) if is_folder && error.is_for_lack_of_levels() => {
                        terminal::warning(format_args!("{name} is left out: {error}"));
                        continue;
                    }
                    Err(error)
                        if legend.is_none()
                            && error.is_for_lack_of_levels()
                            && Legend::guess(&format::decode(&bytes)).is_some() =>
                    {
                        bail!("{name}: {error}; --legend reads boards in other signs");
                    }
                    result => result.with_context(|| name.clone())?,
                };
                let (has_bad_levels, can_be_rewritten) =
                    (!reading.bad_levels.is_empty(), reading.can_be_rewritten());
                let (is_whole, levels_before) = (reading.is_whole(), all.reading.count());
                if paths.len() == 1 && !is_folder {
                    (all.name, all.reading) = (name, reading);
                } else {
                    all.reading
                        .append(reading, Some(path.as_path()).filter(|path| !is_stream(path)));
                }
                all.files.push(InputFile {
                    path,
                    levels_before,
                    has_bad_levels,
                    can_be_rewritten,
                    is_whole,
                });
            }
            ensure!(!all.files.is_empty(), "{} has no level files", given.display());
        }
        Ok(all)
    }

    /// The file that holds the level with this number.
    pub fn file_of(&self, number: usize) -> &InputFile {
        &self.files
            [self.files.partition_point(|file| file.levels_before < number).saturating_sub(1)]
    }

    /// The same, as a name to report, where there is more than one.
    pub fn file_name_of(&self, number: usize) -> Option<String> {
        (self.files.len() > 1).then(|| self.file_of(number).path.display().to_string())
    }

    /// The numbers of all the levels, or of the one that was asked for.
    pub fn numbers(&self, asked: Option<NonZeroUsize>) -> anyhow::Result<RangeInclusive<usize>> {
        let count = self.reading.count();
        match asked.map(NonZeroUsize::get) {
            None => Ok(1..=count),
            Some(number) if number <= count => Ok(number..=number),
            Some(number) => bail!(
                "{} has {}, so there is no level {number}",
                self.name,
                counted(count, "level")
            ),
        }
    }

    /// The level that was asked for, or else the first.
    pub fn level(&self, asked: Option<NonZeroUsize>) -> anyhow::Result<&Level> {
        let level =
            self.reading.level(*self.numbers(asked)?.start()).context("no level was found")?;
        level.map_err(|bad| anyhow::anyhow!("{}: {bad}", self.name))
    }

    pub fn report_bad_levels(&self) {
        for bad in &self.reading.bad_levels {
            terminal::error(format_args!(
                "{}: {bad}",
                self.file_name_of(bad.number).as_ref().unwrap_or(&self.name)
            ));
        }
    }
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if is_stream(path) {
        let mut out = io::stdout().lock();
        return out
            .write_all(bytes)
            .and_then(|()| out.flush())
            .context("cannot write to standard output");
    }
    disk::save(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// The solutions of the levels at `solvers_answers` are marked as the solver's, where that can be.
pub fn write_levels(
    path: &Path,
    collection: &Collection,
    format: Format,
    solvers_answers: &BTreeSet<usize>,
) -> anyhow::Result<()> {
    let written = format::write_marking(collection, format, solvers_answers)
        .with_context(|| format!("cannot write {format}"))?;
    written.warnings.iter().for_each(terminal::warning);
    write_bytes(path, written.text.as_bytes())
}

/// Changes the levels of a file, and leaves the rest of it as it is.
pub fn amend(
    path: &Path,
    change: impl FnOnce(&mut Reading) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (name, bytes) = read_bytes(path)?;
    let mut reading = format::read(&bytes).with_context(|| name.clone())?;
    ensure!(reading.bad_levels.is_empty(), "{name} can be read only in part, so it is not changed");
    change(&mut reading)?;
    if reading.format == Format::Grid {
        let written = format::write(&reading.collection, Format::Grid)?;
        return write_bytes(path, written.text.as_bytes());
    }
    let rewritten =
        Original::read(&bytes).map(|it| it.rewrite(&reading.collection, &reading.solvers_answers));
    let rewritten =
        rewritten.transpose().with_context(|| format!("cannot write {name}"))?.flatten();
    write_bytes(
        path,
        &rewritten.with_context(|| {
            format!("{name} cannot be changed without losing some of its text; convert it first")
        })?,
    )
}
