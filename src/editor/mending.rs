//! Text that could not be read, held so that the user can mend it in place.

use super::source::Source;
use super::{Editor, Prompt};
use crate::format::{self, ReadError, Reading};
use crate::level::Collection;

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
}

impl Editor {
    pub(super) fn read_again(&mut self, mending: Mending) {
        let text = [mending.before, mending.excerpt, mending.after].concat();
        match format::read_text(&text) {
            Ok(reading) if reading.bad_levels.is_empty() => {
                let source = mending.source.map(|source| Source {
                    format: reading.format,
                    is_whole: true,
                    ..source
                });
                self.take_mended(reading.collection, source, true);
            }
            result => {
                let again = Mending {
                    is_edited: mending.is_edited,
                    ..Mending::new(&text, result, mending.source)
                };
                self.prompt = Some(Prompt::Mend(Box::new(again)));
            }
        }
    }

    pub(super) fn take_readable(&mut self, mending: Mending) {
        let Some(reading) = mending.readable else { return };
        let source = mending.source.map(|source| Source {
            format: reading.format,
            is_whole: false,
            ..source
        });
        self.take_mended(reading.collection, source, mending.is_edited);
    }

    fn take_mended(&mut self, collection: Collection, source: Option<Source>, is_edited: bool) {
        if source.is_none() {
            return self.paste_levels(collection);
        }
        self.load(collection, source);
        if is_edited {
            self.document.mark_unsaved();
        }
    }
}
