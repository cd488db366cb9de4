//! What can go wrong in reading and writing.

use std::fmt::{self, Display};

use crate::level::limits;

/// Why a file or one of its levels cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { line: None, column: None, cause: cause.to_string() }
    }

    pub(crate) fn on_line(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(crate) fn at(line: usize, column: usize, cause: impl Display) -> Self {
        Self { column: Some(column), ..Self::on_line(line, cause) }
    }

    pub(crate) fn at_offset(text: &str, offset: usize, cause: impl Display) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&sign| sign != '\n').count() + 1;
        Self::at(before.matches('\n').count() + 1, column, cause)
    }

    pub(crate) fn too_many_bytes() -> Self {
        Self::new(format!("the file is larger than {} MiB, the limit", limits::FILE_BYTES >> 20))
    }

    pub(crate) fn too_deep(text: &str, offset: usize) -> Self {
        let cause = format!("the nesting is deeper than {}, the limit", limits::NESTING);
        Self::at_offset(text, offset, cause)
    }

    pub(crate) fn oversized(line: usize, rows: usize, columns: usize) -> Self {
        let limit = limits::SIDE;
        Self::on_line(line, format!("the board is {rows}×{columns}; a side is 1 to {limit} cells"))
    }

    pub(crate) fn second_player(line: usize) -> Self {
        Self::on_line(line, "a second player; a level has only one")
    }

    pub(crate) fn in_level(self, number: usize) -> Self {
        Self { cause: format!("level {number}: {}", self.cause), ..self }
    }

    pub(crate) fn is_for_lack_of_levels(&self) -> bool {
        self.cause.starts_with("no level was found")
    }

    /// The line of the fault, counted from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

/// Why a collection cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct WriteError {
    cause: String,
}

impl WriteError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string() }
    }

    pub(crate) fn in_level(index: usize, cause: impl Display) -> Self {
        Self::new(format!("level {}: {cause}", index + 1))
    }
}
