//! Text that could not be read, held so that the user can mend it in place.

use crate::format::{self, Fault, Legend, ReadError, ReadOptions, Reading};
use crate::storage::Source;

/// Only the lines near the fault are offered, since a text box cannot hold a large file.
const LINES_AROUND: usize = 150;
const MAX_BYTES_SHOWN: usize = 60_000;

/// Levels that have been read.
pub struct Opened {
    pub reading: Reading,
    /// `None` if they were pasted.
    pub source: Option<Source>,
    /// Whether they differ from what the file holds.
    pub is_edited: bool,
}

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
    /// If the text looks like a board in other signs: one for each thing that a legend names.
    pub signs: Option<[String; 7]>,
    /// Whether the first guess at them reads every level, so that the faults are beside the point.
    pub is_guess_readable: bool,
    /// Whether the user has changed the text.
    pub is_edited: bool,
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
        let end = if end - start > MAX_BYTES_SHOWN { start } else { end };
        let has_levels = result.as_ref().is_ok_and(|reading| !reading.collection.levels.is_empty());
        let guess = (!has_levels).then(|| Legend::guess(&text)).flatten();
        let is_guess_readable = guess.as_ref().is_some_and(|guess| {
            let options = ReadOptions { legend: Some(guess.clone()), ..ReadOptions::default() };
            format::read_text_with(&text, &options).is_ok_and(|it| it.bad_levels.is_empty())
        });
        let signs = guess.map(|guess| {
            std::array::from_fn(|index| {
                guess.signs().get(index).map(char::to_string).unwrap_or_default()
            })
        });
        Self {
            signs,
            is_guess_readable,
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

    /// The legend that has been typed, if there is a place for one. An empty floor is a space.
    pub fn legend(&self) -> Option<Result<Legend, Fault>> {
        let signs = self.signs.as_ref()?;
        let given = signs.iter().rposition(|sign| !sign.is_empty()).map_or(0, |last| last + 1);
        let signs = signs[..given].iter().map(|sign| sign.chars().next().unwrap_or(' '));
        (given > 0).then(|| signs.collect::<String>().parse())
    }

    /// Reads the text again, or else takes the levels that are good already. If that fails it is given back.
    pub fn finish(mut self: Box<Self>, reads_again: bool) -> Result<Opened, Box<Self>> {
        let text = [&self.before[..], &self.excerpt, &self.after].concat();
        let Ok(legend) = self.legend().transpose() else { return Err(self) };
        let (reading, is_edited) = if reads_again {
            let of_file = self.source.as_ref().map(Source::options).unwrap_or_default();
            let options = ReadOptions { legend, ..of_file };
            match format::read_text_with(&text, &options) {
                Ok(reading) if reading.bad_levels.is_empty() => {
                    (reading, options.legend.is_none() || self.is_edited)
                }
                result => {
                    let again = Self::new(&text, result, self.source);
                    return Err(Box::new(Self {
                        is_edited: self.is_edited,
                        is_guess_readable: again.is_guess_readable && self.signs.is_none(),
                        signs: self.signs.or(again.signs),
                        ..again
                    }));
                }
            }
        } else if let Some(reading) = self.readable.take() {
            (reading, self.is_edited)
        } else {
            return Err(self);
        };
        let source = self.source.map(|source| source.mended(&reading, &text));
        Ok(Opened { reading, source, is_edited })
    }
}
