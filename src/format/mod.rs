//! Reading and writing level files. Every command and the window come through here.

mod coding;
mod decode;
mod detect;
#[cfg(feature = "cli")]
pub mod disk;
mod embedded;
mod error;
mod grid;
mod legend;
mod lines;
pub mod lurd;
mod native;
mod patch;
mod reading;
mod rewrite;
mod ring;
mod rows;
mod slc;
mod xsb;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

pub use decode::{decode, tidy};
pub use error::{Fault, ReadError, WriteError};
pub use legend::Legend;
pub use native::salvage;
pub use reading::{BadLevel, Reading};
pub use rewrite::{Original, Version};

use crate::level::{Collection, Puzzle, limits};

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Boxwright's own.
    Ron,
    /// The text that Sokoban programs trade: `.xsb`, `.sok` and `.txt`.
    Xsb,
    /// The XML of `.slc` files.
    Slc,
    /// The notation of the classic one-box exercise.
    Grid,
    /// Boxwright's own fields, as JSON.
    Json,
}

impl Format {
    pub(crate) const ALL: [Self; 5] = [Self::Ron, Self::Xsb, Self::Slc, Self::Json, Self::Grid];

    /// The extensions that stand for it, the usual one first.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Ron => &["ron"],
            Self::Xsb => &["xsb", "sok", "txt"],
            Self::Slc => &["slc"],
            Self::Grid => &["grid"],
            Self::Json => &["json"],
        }
    }

    /// What the window calls it.
    pub(crate) fn familiar_name(self) -> String {
        if self == Self::Grid { "the exercise's notation".to_owned() } else { self.to_string() }
    }

    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| format.extensions().contains(&extension.as_str()))
    }
}

impl Format {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ron => "RON",
            Self::Xsb => "XSB",
            Self::Slc => "SLC",
            Self::Grid => "grid notation",
            Self::Json => "JSON",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads a level file, finding its format and encoding from its content.
///
/// A bad level does not fail the file: it is listed in [`Reading::bad_levels`].
///
/// # Errors
/// When the file holds no level, has broken RON, JSON or XML syntax, was made by a newer release, or
/// exceeds a limit on the whole file.
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    read_with(bytes, None)
}

/// Like [`read`], for a game that must not start with a level missing or unplayable.
///
/// # Errors
/// Also when any level cannot be read, or is a draft. The error names one of them.
pub fn read_strict(bytes: &[u8]) -> Result<Collection, ReadError> {
    let Reading { collection, bad_levels, .. } = read(bytes)?;
    if let Some(BadLevel { number, error, .. }) = bad_levels.into_iter().next() {
        return Err(error.in_level(number));
    }
    for (level, number) in collection.levels.iter().zip(1..) {
        Puzzle::new(&level.board)
            .map_err(|draft| ReadError::from(Fault::Draft(draft)).in_level(number))?;
    }
    Ok(collection)
}

/// Like [`read`]. Boards in plain text or in code are taken to be in the signs of `legend`.
pub fn read_with(bytes: &[u8], legend: Option<&Legend>) -> Result<Reading, ReadError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Fault::TooManyBytes.into());
    } else if let Some(kind) = decode::archive(bytes) {
        return Err(Fault::Compressed(kind).into());
    }
    read_quoted_or_not(&decode(bytes), legend)
}

/// A level in a quoted post has `>` before each row.
fn read_quoted_or_not(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    read_decoded(text, legend).or_else(|error| {
        let unquoted = decode::unquoted(text).and_then(|text| read_decoded(&text, legend).ok());
        let mut reading = unquoted.ok_or(error)?;
        reading.spans.clear();
        Ok(reading)
    })
}

/// Boards in code are looked for only where the text has none of its own.
fn read_xsb_or_code(text: &str) -> Result<Reading, ReadError> {
    let plain = xsb::read(text)?;
    if !plain.collection.levels.is_empty() && !xsb::follows_open_quote(text, &plain.spans) {
        return Ok(plain);
    }
    // Taking only the rows of a file of our own would drop its authors, notes and solutions.
    if let Some(format) = native::format_by_keys(text) {
        return native::read(text, format);
    }
    let quoted = embedded::read(text, None)?;
    Ok(if quoted.collection.levels.len() >= plain.collection.levels.len() && quoted.count() > 0 {
        quoted
    } else {
        plain
    })
}

fn read_decoded(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    let reading = match detect::format_of(text) {
        format @ (Format::Ron | Format::Json) => native::read(text, format),
        Format::Slc => slc::read(text),
        Format::Xsb | Format::Grid if legend.is_some() => embedded::read(text, legend),
        Format::Xsb => read_xsb_or_code(text),
        Format::Grid => grid::read(text),
    }?;
    if reading.count() > 0 {
        return Ok(reading);
    }
    Err(match text.find("\u{1b}[") {
        Some(offset) => Fault::ColourCodes.at_offset(text, offset),
        None if text.trim().is_empty() => Fault::Empty.into(),
        None if legend.is_some() => Fault::NoLevelInLegend.into(),
        None => Fault::NoLevel.into(),
    })
}

/// Reads text that is already in memory, such as the clipboard's, whatever encoding it declares.
pub fn read_text(text: &str) -> Result<Reading, ReadError> {
    read_text_with(text, None)
}

pub fn read_text_with(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    if text.len() > limits::FILE_BYTES {
        return Err(Fault::TooManyBytes.into());
    }
    read_quoted_or_not(&decode::tidy(text.into()), legend)
}

/// The text of a level file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file, to be stored as UTF-8.
    pub text: String,
    /// A sentence for each thing that the format had no place for.
    pub warnings: Vec<String>,
}

/// Writes a collection. The same collection always gives the same text.
///
/// # Errors
/// When the format cannot hold one of the boards, or [`read`] would refuse the result.
pub fn write(collection: &Collection, format: Format) -> Result<Written, WriteError> {
    write_marking(collection, format, &BTreeSet::new())
}

/// Like [`write`]. In RON, the solutions of the levels at these indices are marked as the solver's.
pub fn write_marking(
    collection: &Collection,
    format: Format,
    solvers_answers: &BTreeSet<usize>,
) -> Result<Written, WriteError> {
    check_limits(collection)?;
    let (text, warnings) = match format {
        Format::Ron | Format::Json => {
            (native::write(collection, format, solvers_answers)?, Vec::new())
        }
        Format::Xsb => (xsb::write(collection), Vec::new()),
        Format::Slc => (slc::write(collection), Vec::new()),
        Format::Grid => (grid::write(collection)?, grid::losses(collection)),
    };
    if text.len() > limits::FILE_BYTES {
        return Err(Fault::TooManyBytes.into());
    }
    Ok(Written { text, warnings })
}

fn check_limits(collection: &Collection) -> Result<(), WriteError> {
    if collection.levels.is_empty() {
        return Err(Fault::NothingToWrite.into());
    }
    let sizes = collection.levels.iter().map(|level| level.board.cells().len());
    reading::check_cells(sizes)?;
    let counts = collection.levels.iter().enumerate().map(|(index, level)| {
        lurd::count(lurd::games_of(level)).map_err(|cause| WriteError::in_level(index, cause))
    });
    Ok(lurd::check_total(counts.sum::<Result<usize, WriteError>>()?)?)
}
