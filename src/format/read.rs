//! From bytes to levels, in whatever format and encoding they are.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::{BadLevel, Fault, Format, Legend, ReadError, Reading, decode, embedded};
use crate::level::{Collection, Puzzle, limits};

/// What the user has said about a file that its content does not.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The signs of its boards, if they are in plain text or in code.
    pub legend: Option<Legend>,
    /// The encoding to use instead of a guess.
    pub encoding: Option<&'static Encoding>,
}

/// Reads a level file, finding its format and encoding from its content.
///
/// A bad level does not fail the file: it is listed in [`Reading::bad_levels`].
///
/// # Errors
/// When the file holds no level, has broken RON, JSON or XML syntax, was made by a newer release, or
/// exceeds a limit on the whole file.
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    read_with(bytes, &ReadOptions::default())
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

pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Reading, ReadError> {
    decode_and_read(bytes, options).map(|(_, reading)| reading)
}

pub fn decode_and_read<'a>(
    bytes: &'a [u8],
    options: &ReadOptions,
) -> Result<(Cow<'a, str>, Reading), ReadError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Fault::TooManyBytes.into());
    } else if let Some(kind) = decode::archive(bytes) {
        return Err(Fault::Compressed(kind).into());
    }
    let (text, charset) = decode(bytes, options.encoding);
    let mut reading = quoted_or_not(&text, options.legend.as_ref())?;
    reading.charset = charset;
    Ok((text, reading))
}

/// Reads text that is already in memory, such as the clipboard's, whatever encoding it declares.
pub fn read_text(text: &str) -> Result<Reading, ReadError> {
    read_text_with(text, None)
}

pub fn read_text_with(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    if text.len() > limits::FILE_BYTES {
        return Err(Fault::TooManyBytes.into());
    }
    quoted_or_not(&decode::tidy(text.into()), legend)
}

/// Reads `text`, and if that fails, tries again without the `>` marks of a quoted post.
fn quoted_or_not(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    in_any_format(text, legend).or_else(|error| {
        let unquoted = decode::unquoted(text).and_then(|text| in_any_format(&text, legend).ok());
        let mut reading = unquoted.ok_or(error)?;
        reading.is_excerpt = true;
        Ok(reading)
    })
}

fn in_any_format(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    let reading = match Format::of_text(text).spec() {
        spec if spec.is_plain_text && legend.is_some() => embedded::read(text, legend),
        spec => (spec.read)(text),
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
