//! From bytes to levels, in whatever format and encoding they are.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::Encoding;

use super::sent::{self, PageText};
use super::{BadLevel, Fault, Format, Legend, ReadError, Reading, decode, embedded, marks, xsb};
use crate::level::{Board, Collection, OtherGame, Puzzle, limits};

/// What the user has said about a file that its content does not.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The signs of its boards, if they are in plain text or in code.
    pub legend: Option<Legend>,
    /// The encoding to use instead of a guess.
    pub encoding: Option<&'static Encoding>,
    /// The game that the file's extension stands for.
    pub game: Option<OtherGame>,
    pub wanted: Wanted,
}

/// What a text is read for.
#[derive(Clone, Debug, Default)]
pub enum Wanted {
    #[default]
    Levels,
    /// Only the text that a page gave, if it has that, and else its levels.
    PageOrLevels,
    /// The same, or moves alone, which were played on this board.
    Games(Option<Board>),
}

impl ReadOptions {
    pub fn for_file(&self, path: &Path) -> Self {
        Self { game: OtherGame::of_path(path), ..self.clone() }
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
    read_with(bytes, &ReadOptions::default())
}

/// Like [`read`], for a game that must not start with a level missing or unplayable.
///
/// # Errors
/// Also when any level cannot be read, is a draft, or is of another game. The error names one of them.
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
    let mut reading = what_is_wanted(&text, options)?;
    reading.charset = charset;
    Ok((text, reading))
}

/// Reads text that is already in memory, such as the clipboard's, whatever encoding it declares.
pub fn read_text(text: &str) -> Result<Reading, ReadError> {
    read_text_with(text, &ReadOptions::default())
}

pub fn read_text_with(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    if text.len() > limits::FILE_BYTES {
        return Err(Fault::TooManyBytes.into());
    }
    what_is_wanted(&decode::tidy(text.into()), options)
}

fn what_is_wanted(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    match &options.wanted {
        Wanted::Levels => quoted_or_not(text, options),
        Wanted::Games(board) if let Some(moves) = sent::bare_moves(text) => {
            sent::game_on(board.as_ref().ok_or(Fault::OnlyMoves)?, moves)
        }
        _ if let Some(page) = PageText::within(text) => match quoted_or_not(&page.lines, options) {
            Ok(reading) => Ok(page.with_its_games(reading)),
            // A level file of another format may have that first line in a note.
            Err(error) => {
                quoted_or_not(text, options).ok().filter(|it| it.format != Format::Xsb).ok_or(error)
            }
        },
        _ => quoted_or_not(text, options),
    }
}

/// Reads `text`, and if that fails, tries again without the `>` marks of a quoted post.
fn quoted_or_not(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    in_any_format(text, options).or_else(|error| {
        let unquoted = decode::unquoted(text).and_then(|text| in_any_format(&text, options).ok());
        let mut reading = unquoted.ok_or(error)?;
        reading.is_excerpt = true;
        Ok(reading)
    })
}

fn in_any_format(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    let legend = options.legend.as_ref();
    let mut reading = match Format::of_text(text).spec() {
        spec if spec.is_plain_text && legend.is_some() => embedded::read(text, legend),
        spec => (spec.read)(text),
    }?;
    if reading.count() > 0 {
        reading.collection.mark_games(options.game);
        if reading.is_excerpt {
            marks::refuse_any(text)?;
        } else if reading.format == Format::Xsb {
            xsb::restore_parities(text, &mut reading);
        }
        return Ok(reading);
    }
    Err(match text.find("\u{1b}[") {
        Some(offset) => Fault::ColourCodes.at_offset(text, offset),
        None if text.trim().is_empty() => Fault::Empty.into(),
        None if legend.is_some() => Fault::NoLevelInLegend.into(),
        None => Fault::NoLevel.into(),
    })
}
