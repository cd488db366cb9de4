//! Writing a collection afresh.

use std::collections::BTreeSet;

use super::capacity::check_rules;
use super::reading::check_cells;
use super::{Fault, Format, WriteError, Written, lurd};
use crate::level::{Collection, limits};

/// Writes a collection. The same collection always gives the same text.
///
/// # Errors
/// When the format cannot hold one of the boards, or [`read`](super::read()) would refuse the result.
pub fn write(collection: &Collection, format: Format) -> Result<Written, WriteError> {
    write_marking(collection, format, &BTreeSet::new())
}

/// Like [`write()`]. In RON, the solutions of the levels at these indices are marked as the solver's.
pub fn write_marking(
    collection: &Collection,
    format: Format,
    solvers_answers: &BTreeSet<usize>,
) -> Result<Written, WriteError> {
    check_limits(collection, format)?;
    let written = (format.spec().write)(collection, solvers_answers)?;
    if written.text.len() > limits::FILE_BYTES {
        return Err(Fault::TooManyBytes.into());
    }
    Ok(written)
}

pub fn check_limits(collection: &Collection, format: Format) -> Result<(), WriteError> {
    check_rules(collection, format)?;
    if collection.levels.is_empty() {
        return Err(Fault::NothingToWrite.into());
    }
    check_cells(collection.levels.iter().map(|level| level.board.cells().len()))?;
    let counts = collection.levels.iter().enumerate().map(|(index, level)| {
        lurd::count(lurd::games_of(level)).map_err(|fault| WriteError::in_level(index, fault))
    });
    Ok(lurd::check_total(counts.sum::<Result<usize, WriteError>>()?)?)
}
