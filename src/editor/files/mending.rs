//! Text that could not be read, held so that the user can mend it in place.

use super::source::Source;
use crate::editor::command::Choice;
use crate::format::{self, ReadError, Reading};

/// Only the lines near the fault are offered, since a text box cannot hold a large file.
const LINES_AROUND: usize = 150;
const MOST_BYTES_SHOWN: usize = 60_000;

pub struct Mending {
    before: String,
    /// The part that can be edited; empty if its lines are too long for that.
    pub excerpt: String,
    after: String,
    /// The numbers, in the whole text, of the excerpt's first line and of the first fault's.
    pub first_line: usize,
    pub bad_line: Option<usize>,
    pub faults: Vec<String>,
    /// The levels that could be read all the same.
    pub readable: Option<Reading>,
    /// The file that it came from; `None` if it was pasted.
    pub source: Option<Source>,
    is_edited: bool,
}

impl Mending {
    pub fn new(text: &str, result: Result<Reading, ReadError>, source: Option<Source>) -> Self {
        let (faults, bad_line) = match &result {
            Err(error) => (vec![error.to_string()], error.line()),
            Ok(reading) => (
                reading.bad_levels.iter().map(ToString::to_string).collect(),
                reading.bad_levels.first().and_then(|bad| bad.error.line()),
            ),
        };
        let text = format::tidy(text.into());
        let skipped = bad_line.unwrap_or(1).saturating_sub(LINES_AROUND);
        let bytes_of =
            |lines: usize| -> usize { text.split_inclusive('\n').take(lines).map(str::len).sum() };
        let (start, end) = (bytes_of(skipped), bytes_of(skipped + 2 * LINES_AROUND));
        let end = if end - start > MOST_BYTES_SHOWN { start } else { end };
        Self {
            before: text[..start].to_owned(),
            excerpt: text[start..end].to_owned(),
            after: text[end..].to_owned(),
            first_line: skipped + 1,
            bad_line,
            faults,
            readable: result.ok().filter(|reading| !reading.collection.levels.is_empty()),
            source,
            is_edited: false,
        }
    }

    pub fn mark_edited(&mut self) {
        self.is_edited = true;
    }

    /// `Yes` reads the text again, and anything else takes the levels that are good already.
    pub fn answer(mut self: Box<Self>, choice: Choice) -> Mended {
        let (reading, is_edited) = if choice == Choice::Yes {
            let text = [&self.before[..], &self.excerpt, &self.after].concat();
            match format::read_text(&text) {
                Ok(reading) if reading.bad_levels.is_empty() => (reading, true),
                result => {
                    let again =
                        Self { is_edited: self.is_edited, ..Self::new(&text, result, self.source) };
                    return Mended::Not(Box::new(again));
                }
            }
        } else if let Some(reading) = self.readable.take() {
            (reading, self.is_edited)
        } else {
            return Mended::Not(self);
        };
        let (format, is_whole) = (reading.format, reading.bad_levels.is_empty());
        let source = self.source.map(|source| Source { format, is_whole, ..source });
        Mended::Read { reading, source, is_edited }
    }
}

pub enum Mended {
    Read { reading: Reading, source: Option<Source>, is_edited: bool },
    Not(Box<Mending>),
}
