//! Inputs and outputs, where `-` stands for a standard stream.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, bail};

use super::terminal;
use crate::format::{self, Format, Reading, disk};
use crate::level::{Collection, Level, counted};

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub struct Input {
    pub name: String,
    pub reading: Reading,
}

impl Input {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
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
        let reading = format::read(&bytes).with_context(|| name.clone())?;
        Ok(Self { name, reading })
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

pub fn write_levels(path: &Path, collection: &Collection, format: Format) -> anyhow::Result<()> {
    let written =
        format::write(collection, format).with_context(|| format!("cannot write {format}"))?;
    written.warnings.iter().for_each(terminal::warning);
    write_bytes(path, written.text.as_bytes())
}
