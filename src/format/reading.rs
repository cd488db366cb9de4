//! The result of reading a file: its good levels and its bad ones.

use std::collections::BTreeSet;
use std::fmt;

use super::{Format, ReadError};
use crate::level::{Collection, Level, limits};

/// What a file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The format that was found.
    pub format: Format,
    /// Every level that could be read.
    pub collection: Collection,
    /// The levels that could not, in the file's order.
    pub bad_levels: Vec<BadLevel>,
    /// The indices of the levels whose `solution` is marked as the solver's own.
    pub(crate) solvers_answers: BTreeSet<usize>,
}

/// A level that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadLevel {
    /// Its place among all the levels of the file, counted from 1.
    pub number: usize,
    /// Its title, or empty.
    pub title: String,
    /// The cause and the line.
    pub error: ReadError,
}

impl fmt::Display for BadLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {}: {}", self.number, self.error)
    }
}

impl Reading {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            collection: Collection::default(),
            bad_levels: Vec::new(),
            solvers_answers: BTreeSet::new(),
        }
    }

    /// Good and bad levels together.
    pub(crate) fn count(&self) -> usize {
        self.collection.levels.len() + self.bad_levels.len()
    }

    pub(crate) fn add_bad(&mut self, title: String, error: ReadError) {
        self.bad_levels.push(BadLevel { number: self.count() + 1, title, error });
    }

    /// Adds a level that starts on `line`, or names it as bad if its moves exceed a limit.
    pub(crate) fn add(&mut self, level: Level, line: usize) {
        match super::lurd::check_limits(&level) {
            Ok(()) => self.collection.levels.push(level),
            Err(cause) => self.add_bad(level.title, ReadError::on_line(line, cause)),
        }
    }

    /// The level that has this number in the file, counted from 1.
    pub(crate) fn level(&self, number: usize) -> Option<Result<&Level, &BadLevel>> {
        match self.bad_levels.binary_search_by_key(&number, |bad| bad.number) {
            Ok(index) => self.bad_levels.get(index).map(Err),
            Err(bad_before) => {
                self.collection.levels.get(number.checked_sub(bad_before + 1)?).map(Ok)
            }
        }
    }
}

/// Refuses boards of these sizes if together they exceed the limit on a file.
pub fn check_cells(sizes: impl Iterator<Item = usize>) -> Result<(), ReadError> {
    if sizes.fold(0, usize::saturating_add) <= limits::FILE_CELLS {
        return Ok(());
    }
    let millions = limits::FILE_CELLS / 1_000_000;
    Err(ReadError::new(format!("the boards have more than {millions} million cells, the limit")))
}
