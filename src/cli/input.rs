//! A command's input files, where `-` stands for standard input.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::terminal;
use crate::format::{self, Fault, Format, Legend, ReadError, ReadOptions, Reading, Sent, Wanted};
use crate::level::{Collection, Level, OtherGame, Part, PublicCopy, Scope, counted, join, limits};
use crate::storage::disk;

/// One of the files that were read.
pub struct InputFile {
    pub path: PathBuf,
    /// How many levels the files before it hold.
    pub levels_before: usize,
    pub has_bad_levels: bool,
    pub can_be_rewritten: bool,
    pub sent: Sent,
}

impl InputFile {
    /// For messages.
    pub fn name(&self) -> String {
        name_of(&self.path)
    }
}

fn name_of(path: &Path) -> String {
    if disk::is_standard_stream(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

/// Files read as one collection, and numbered straight through.
pub struct Input {
    pub name: String,
    pub reading: Reading,
    pub files: Vec<InputFile>,
    /// The same files by their paths on disk.
    pub paths: Vec<PathBuf>,
    /// The level files in folders of which nothing could be read.
    pub unread_files: Vec<PathBuf>,
    pub options: ReadOptions,
    /// What each file says about itself, unless there is only one, which was named alone.
    parts: Vec<Part>,
}

fn read_bytes(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let name = name_of(path);
    let bytes = if disk::is_standard_stream(path) {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl+Z and Enter" } else { "Ctrl+D" };
            terminal::note(format_args!(
                "Type or paste levels, then press {keys} on an empty line."
            ));
        }
        disk::read_stream(io::stdin().lock())
    } else {
        disk::read_file(path)
    };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    Ok((name, bytes))
}

/// The files of a folder that have the extension of a level file, sorted with 2 before 10.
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
        // A link that leads nowhere is a level file that cannot be read.
        let is_file = path.is_file() || !path.exists();
        let is_sokoban = Format::of_path(&path).is_some() && OtherGame::of_path(&path).is_none();
        paths.extend((is_sokoban && !is_hidden && is_file).then_some(path));
    }
    disk::sort_naturally(&mut paths);
    Ok(paths)
}

/// Whether a file with no level in it is a README or the like, and not a broken level file.
fn is_other_text(path: &Path, text: &str, error: &ReadError) -> bool {
    let is_in_format = match path.extension().map(|it| it.to_ascii_lowercase()) {
        Some(it) if it == "json" => serde_json::from_str::<serde_json::Value>(text)
            .is_ok_and(|it| it.get("levels").is_none()),
        Some(it) => it == "txt" && !text.contains('\0'),
        None => false,
    };
    let has_row = |line: &str| line.matches('#').count() > 1 && line.contains(['@', '$']);
    is_in_format
        && ![Fault::Empty.into(), Fault::OnlyMoves.into()].contains(error)
        && !text.lines().any(has_row)
        && Legend::guess(text).is_none()
}

impl Input {
    pub fn read(paths: &[PathBuf], options: ReadOptions) -> anyhow::Result<Self> {
        Self::read_for(None, paths, options)
    }

    /// Reads `paths` as one collection, leaving out `output` if it lies in one of the folders.
    pub fn read_for(
        output: Option<&Path>,
        paths: &[PathBuf],
        options: ReadOptions,
    ) -> anyhow::Result<Self> {
        let mut all = Self {
            name: "the input".to_owned(),
            reading: Reading::new(Format::Ron),
            files: Vec::new(),
            paths: Vec::new(),
            unread_files: Vec::new(),
            options,
            parts: Vec::new(),
        };
        for given in paths {
            let files_before = all.files.len();
            if !disk::is_standard_stream(given) && given.is_dir() {
                let is_output =
                    |path: &PathBuf| output.is_some_and(|it| disk::is_same_file(path, it));
                for path in level_files_in(given)?.into_iter().filter(|path| !is_output(path)) {
                    all.add_from_folder(path)?;
                }
            } else {
                let (name, bytes) = read_bytes(given)?;
                let reading = all.parse(given, &name, &bytes)?;
                if paths.len() == 1 {
                    all.name = name;
                }
                all.add(given.clone(), reading, paths.len() == 1);
            }
            ensure!(all.files.len() > files_before, "{} has no level files", given.display());
        }
        Ok(all)
    }

    fn parse(&self, path: &Path, name: &str, bytes: &[u8]) -> anyhow::Result<Reading> {
        let ReadOptions { legend, encoding, .. } = &self.options;
        match format::read_with(bytes, &self.options.for_file(path)) {
            Err(error)
                if legend.is_none()
                    && error.is_for_lack_of_levels()
                    && Legend::guess(&format::decode(bytes, *encoding).0).is_some() =>
            {
                bail!("{name}: {error}; --legend reads boards in other signs")
            }
            result => result.with_context(|| name.to_owned()),
        }
    }

    fn add_from_folder(&mut self, path: PathBuf) -> anyhow::Result<()> {
        let name = path.display().to_string();
        let bytes = disk::if_there(disk::read_file(&path))
            .with_context(|| format!("cannot read {name}"))?;
        let Some(bytes) = bytes else {
            terminal::warning(format_args!("{name} is left out: it is a link that leads nowhere"));
            self.unread_files.push(path);
            return Ok(());
        };
        match format::read_with(&bytes, &self.options) {
            Err(error) if error.is_for_lack_of_levels() || error == Fault::OnlyMoves.into() => {
                terminal::warning(format_args!("{name} is left out: {error}"));
                if !is_other_text(&path, &format::decode(&bytes, self.options.encoding).0, &error) {
                    self.unread_files.push(path);
                }
            }
            result => self.add(path, result.context(name)?, false),
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf, mut reading: Reading, is_alone: bool) {
        let is_piped = disk::is_standard_stream(&path);
        if let Some(words) = reading.words_on_guess() {
            let name = name_of(&path);
            terminal::note(format_args!("{name} {words}; --encoding names another."));
        }
        let file = InputFile {
            levels_before: self.reading.count(),
            has_bad_levels: !reading.bad_levels.is_empty(),
            can_be_rewritten: reading.can_be_rewritten(),
            sent: reading.sent,
            path,
        };
        if is_alone {
            self.reading = reading;
        } else {
            let first = self.reading.collection.levels.len();
            self.parts.push(Part {
                about: reading.collection.without_levels(),
                indices: first..first + reading.collection.levels.len(),
                file_name: (!is_piped).then(|| disk::file_name(&file.path)),
                is_for_exchange: reading.format.is_for_exchange(),
            });
            // Games are matched with a level by the title that they were sent under.
            if !is_piped && matches!(self.options.wanted, Wanted::Levels) {
                reading.title_after(&file.path);
            }
            self.reading.append(reading);
        }
        // Standard input may have been redirected from a file.
        self.paths.push(if is_piped { "/dev/stdin".into() } else { file.path.clone() });
        self.files.push(file);
    }

    /// The public copy of its levels. It says what it takes out of their texts. If files were joined
    /// and `output` is one of them, that keeps its own texts.
    pub fn public_copy(
        &mut self,
        scope: Scope<'_>,
        output: Option<&Path>,
    ) -> anyhow::Result<PublicCopy> {
        if !self.parts.is_empty() {
            let is_host = |file: &InputFile| {
                self.files.len() == 1 || output.is_some_and(|it| disk::is_same_file(&file.path, it))
            };
            let host = self.files.iter().position(is_host);
            let mut levels = std::mem::take(&mut self.reading.collection.levels);
            let (about, remarks) = join(&std::mem::take(&mut self.parts), host, &mut levels, scope);
            remarks.into_iter().for_each(terminal::note);
            self.reading.collection = Collection { levels, ..about };
        }
        let copy = self.reading.collection.public_copy(scope).with_context(|| self.name.clone())?;
        copy.words_on_removals(|index| self.number_of(index)).into_iter().for_each(terminal::note);
        Ok(copy)
    }

    /// The file that holds the level with this number.
    pub fn file_of(&self, number: usize) -> &InputFile {
        &self.files
            [self.files.partition_point(|file| file.levels_before < number).saturating_sub(1)]
    }

    /// The name of the file that holds this level, for reports. `None` if only one file was read.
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

    /// The index of that level among those that could be read.
    pub fn index_of(&self, asked: Option<NonZeroUsize>) -> anyhow::Result<usize> {
        self.level(asked)?;
        let number = asked.map_or(1, NonZeroUsize::get);
        Ok(number - 1 - self.reading.bad_levels.partition_point(|bad| bad.number < number))
    }

    /// The number of the level with this index among those that could be read.
    pub fn number_of(&self, index: usize) -> usize {
        let bad_levels = self.reading.bad_levels.iter();
        bad_levels.fold(index + 1, |number, bad| number + usize::from(bad.number <= number))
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
