//! Saving a file that was opened: only what has changed is written, and the rest is copied.
//!
//! A line can mean something else among other neighbours. So the result is always read back, and
//! is used only if it gives exactly the collection that was to be saved.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;

use encoding_rs::Encoding;

use super::coding::Coding;
use super::dialect::{Dialect, Frame, Version, has_same_about};
use super::lines::{LineCounter, indent_at, line_start, offset_in};
use super::patch::{Piece, Span};
use super::read::decode_and_read;
use super::write::check_limits;
use super::{Fault, Format, ReadError, ReadOptions, Reading, WriteError, read_with};
use crate::level::{Board, Collection, Level, OtherGame, limits};

/// A file as it was read.
pub struct Original<'a> {
    bytes: &'a [u8],
    pub(super) text: Cow<'a, str>,
    pub(crate) reading: Reading,
    /// The game that the file's extension stands for.
    game: Option<OtherGame>,
}

/// A file's bytes after a change.
pub enum Rewrite {
    Done(Vec<u8>),
    /// Its encoding cannot hold the new text, so these are the whole file as UTF-8.
    AsUtf8(Vec<u8>),
    /// Its layout cannot hold the change.
    DoesNotFit,
}

type Key<'a> = (&'a Board, [&'a str; 4]);

fn key(level: &Level) -> Key<'_> {
    (&level.board, [&level.title, &level.author, &level.notes, &level.solution])
}

impl<'a> Original<'a> {
    pub fn read(bytes: &'a [u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let (text, reading) = decode_and_read(bytes, options)?;
        Ok(Self { bytes, text, reading, game: options.game })
    }

    /// The parts of the file that belong to no level, and that writing it afresh would drop.
    pub fn comments(&self) -> Vec<&str> {
        (self.format().spec().comments)(&self.text)
    }

    /// The number of the line on which a `part` of the text starts.
    pub fn line_of(&self, part: &str) -> usize {
        LineCounter::new(&self.text).at(offset_in(&self.text, part))
    }

    /// Whether it has bytes that mean nothing in its encoding.
    pub fn is_malformed(&self) -> bool {
        self.text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(self.bytes).is_err()
    }

    pub fn format(&self) -> Format {
        self.reading.format
    }

    fn version(&self, index: usize) -> Version<'_> {
        Version {
            level: &self.reading.collection.levels[index],
            is_solvers: self.reading.solvers_answers.contains(&index),
        }
    }

    /// For each of `levels`, the index of one in the file that is just the same. None is used twice.
    pub fn find<'b>(&self, levels: impl Iterator<Item = Version<'b>>) -> Vec<Option<usize>> {
        let mut unused: HashMap<Key<'_>, VecDeque<usize>> = HashMap::new();
        for (index, level) in self.reading.collection.levels.iter().enumerate() {
            unused.entry(key(level)).or_default().push_back(index);
        }
        let levels: Vec<Version<'b>> = levels.collect();
        let mut next = 0;
        let found = levels.iter().map(|new| {
            let alike = unused.get_mut(&key(new.level))?;
            // Among identical levels, prefer the one that keeps the file's order.
            let onwards = alike.partition_point(|&index| index < next);
            let place = (onwards..alike.len())
                .chain(0..onwards)
                .find(|&at| self.version(alike[at]) == *new)?;
            alike.remove(place).inspect(|index| next = index + 1)
        });
        found.collect()
    }

    /// Like [`Self::find`], but also pairs each changed level with the one that it most likely was.
    fn pair(&self, levels: &[Version<'_>]) -> Vec<Option<usize>> {
        let old = &self.reading.collection.levels;
        let mut pairs = self.find(levels.iter().copied());
        let used: BTreeSet<usize> = pairs.iter().flatten().copied().collect();
        let mut unused: BTreeSet<usize> = (0..old.len()).filter(|it| !used.contains(it)).collect();
        let mut titled: HashMap<&str, usize> =
            unused.iter().rev().map(|&index| (&*old[index].title, index)).collect();
        let mut drawn: HashMap<&Board, usize> =
            unused.iter().rev().map(|&index| (&old[index].board, index)).collect();
        titled.remove("");
        for (pair, new) in pairs.iter_mut().zip(levels).filter(|(pair, _)| pair.is_none()) {
            let alike = [drawn.remove(&new.level.board), titled.remove(&*new.level.title)];
            *pair = alike.into_iter().flatten().find(|index| unused.remove(index));
        }
        let mut next = 0;
        for pair in &mut pairs {
            *pair = pair.or_else(|| unused.take(&next));
            next = pair.map_or(next, |index| index + 1);
        }
        pairs
    }

    /// The file's bytes for `collection`.
    pub fn rewrite(
        &self,
        collection: &Collection,
        solvers_answers: &BTreeSet<usize>,
    ) -> Result<Rewrite, WriteError> {
        let patcher = self.format().spec().patch.filter(|_| self.reading.can_be_rewritten());
        let Some(patcher) = patcher else { return Ok(Rewrite::DoesNotFit) };
        if *collection == self.reading.collection
            && *solvers_answers == self.reading.solvers_answers
        {
            return Ok(Rewrite::Done(self.bytes.to_vec()));
        }
        check_limits(collection, self.format())?;
        let is_marked =
            |index: usize| self.format() == Format::Ron && solvers_answers.contains(&index);
        let levels: Vec<Version<'_>> = collection
            .levels
            .iter()
            .enumerate()
            .map(|(index, level)| Version { level, is_solvers: is_marked(index) })
            .collect();
        let dialect = patcher(&self.text, &self.reading);
        let mut plan = RewritePlan {
            original: self,
            dialect: &*dialect,
            collection,
            pairs: self.pair(&levels),
            levels,
            doubts: BTreeSet::new(),
            rewrites_header: false,
        };
        let charset = self.reading.charset;
        let coding = Coding { bytes: self.bytes, text: &self.text, encoding: charset.encoding };
        // New text can change which encoding is guessed, so a guessed one is guessed again to read
        // back.
        let encoding = (!charset.is_guess).then_some(charset.encoding);
        let read_back = |bytes: &[u8], encoding: Option<&'static Encoding>| {
            let reading = read_with(
                bytes,
                &ReadOptions { encoding, game: self.game, ..ReadOptions::default() },
            )
            .ok();
            reading.filter(|it| it.is_whole() && it.format == self.format()).map(|it| it.collection)
        };
        for _ in 0..3 {
            let Some(pieces) = plan.pieces() else { break };
            let text: String = pieces.iter().map(|piece| piece.text(&self.text)).collect();
            if text.len() > limits::FILE_BYTES {
                return Err(Fault::TooManyBytes.into());
            }
            if let Some(bytes) = coding.render(&pieces)
                && read_back(&bytes, encoding).as_ref() == Some(collection)
            {
                return Ok(Rewrite::Done(bytes));
            }
            let bytes = text.replace('\n', coding.line_end()).into_bytes();
            let read = read_back(&bytes, None);
            if read.as_ref() == Some(collection) {
                return Ok(Rewrite::AsUtf8(bytes));
            } else if !plan.take_precautions(read.as_ref()) {
                break;
            }
        }
        Ok(Rewrite::DoesNotFit)
    }
}

struct RewritePlan<'a> {
    original: &'a Original<'a>,
    dialect: &'a dyn Dialect,
    collection: &'a Collection,
    levels: Vec<Version<'a>>,
    pairs: Vec<Option<usize>>,
    /// The levels whose start has to be marked.
    doubts: BTreeSet<usize>,
    rewrites_header: bool,
}

impl RewritePlan<'_> {
    /// Marks the starts of the levels that were read back wrongly, or of all on a second failure.
    /// Returns whether the format has such marks, and so whether another try could help.
    fn take_precautions(&mut self, read: Option<&Collection>) -> bool {
        let is_second = !self.doubts.is_empty();
        let is_wrong = |index: usize| {
            read.is_none_or(|read| read.levels.get(index) != Some(self.levels[index].level))
        };
        let is_header_wrong = read.is_none_or(|read| !has_same_about(read, self.collection));
        let doubts = (0..self.levels.len()).filter(|&index| {
            is_second || is_wrong(index) || index.checked_sub(1).map_or(is_header_wrong, is_wrong)
        });
        self.doubts = doubts.collect();
        self.rewrites_header = is_second && is_header_wrong;
        self.dialect.boundary_marks().is_some()
    }

    fn pieces(&self) -> Option<Vec<Piece>> {
        let (text, old) = (&*self.original.text, &self.original.reading);
        let (first, last) = (old.spans.first()?, old.spans.last()?);
        let marks = self.dialect.boundary_marks().filter(|_| !self.doubts.is_empty());
        let mut pieces = Vec::new();
        pieces.extend(
            marks
                .iter()
                .filter(|[layout, _]| !text.contains(layout))
                .map(|[layout, _]| Piece::New(layout.clone())),
        );
        let used: BTreeSet<usize> = self.pairs.iter().flatten().copied().collect();
        let mut model = self.pairs.iter().flatten().copied().next().unwrap_or(0);
        let mut numbers = self.numbers_of_new_levels().into_iter();
        for (number, (&pair, &new)) in self.pairs.iter().zip(&self.levels).enumerate() {
            model = pair.unwrap_or(model);
            if let Some(index) = pair {
                pieces.extend(self.comments_of_deleted(
                    used.range(..index).next_back().map_or(0, |it| it + 1)..index,
                ));
            }
            pieces.extend(
                marks
                    .iter()
                    .filter(|_| self.doubts.contains(&number))
                    .map(|[_, boundary]| Piece::New(boundary.clone())),
            );
            let heading = if pair.is_none() { numbers.next() } else { None };
            self.add_level(&mut pieces, number, heading, model, new)?;
        }
        pieces
            .extend(self.comments_of_deleted(used.last().map_or(0, |it| it + 1)..old.spans.len()));
        let frame = Frame { text, levels: first.whole.start..last.whole.end, new_levels: &pieces };
        let blank = Collection::default();
        let before = if self.rewrites_header { &blank } else { &old.collection };
        let about = self.dialect.about(&frame, before, self.collection);
        let [header, footer] = [0..first.whole.start, last.whole.end..text.len()];
        let footer = if footer.is_empty() { Vec::new() } else { about.pieces(footer) };
        Some([about.pieces(header), pieces, footer].concat())
    }

    /// The heading number for each new level: that of its place, or the next free one, since the
    /// other levels keep theirs.
    fn numbers_of_new_levels(&self) -> Vec<usize> {
        if !self.pairs.contains(&None) {
            return Vec::new();
        }
        let (text, spans) = (&*self.original.text, &self.original.reading.spans);
        let cores = self.pairs.iter().flatten().map(|&index| &text[spans[index].core.clone()]);
        let taken: BTreeSet<usize> = cores.filter_map(|it| self.dialect.number_of(it)).collect();
        let mut last = 0;
        let places = (0..self.pairs.len()).filter(|&place| self.pairs[place].is_none());
        let numbers = places.map(|place| {
            last = last.max(place) + 1;
            while taken.contains(&last) {
                last += 1;
            }
            last
        });
        numbers.collect()
    }

    /// The comments that stood round the deleted levels at `indices`, which are kept.
    fn comments_of_deleted(&self, indices: Range<usize>) -> impl Iterator<Item = Piece> {
        let text = &*self.original.text;
        let around =
            self.original.reading.spans[indices].iter().flat_map(|Span { whole, core }| {
                let after = text[core.end..whole.end].trim_start_matches([',', ' ']);
                [
                    whole.start..line_start(text, core.start).max(whole.start),
                    whole.end - after.len()..whole.end,
                ]
            });
        around.filter(|range| self.dialect.has_comment(&text[range.clone()])).map(Piece::Kept)
    }

    /// Adds the pieces for `new`, starting from the file's level at `index`. If `heading` has a
    /// number, `new` is a new level, and the old one only serves as a model of style.
    fn add_level(
        &self,
        pieces: &mut Vec<Piece>,
        number: usize,
        heading: Option<usize>,
        index: usize,
        new: Version<'_>,
    ) -> Option<()> {
        let (text, spans) = (&*self.original.text, &self.original.reading.spans);
        let (Span { whole, core }, old) = (&spans[index], self.original.version(index));
        let (own, is_own) = (&text[core.clone()], heading.is_none());
        if let Some(heading) = heading {
            let indent = indent_at(text, core.start).unwrap_or(if number > 0 { " " } else { "" });
            pieces.push(Piece::New(
                [indent, &self.dialect.imitate(own, old, new, heading)?].concat(),
            ));
        } else if old == new {
            pieces.push(Piece::Kept(whole.start..core.end));
        } else {
            pieces.push(Piece::Kept(whole.start..core.start));
            pieces.extend(
                self.dialect.change(own, old, new)?.pieces(0..own.len()).into_iter().map(|piece| {
                    match piece {
                        Piece::Kept(range) => {
                            Piece::Kept(core.start + range.start..core.start + range.end)
                        }
                        new => new,
                    }
                }),
            );
        }
        let after = |span: &Span| span.core.end..span.whole.end;
        let (is_last, was_last) = (number + 1 == self.levels.len(), index + 1 == spans.len());
        let last_text = pieces.iter().rev().map(|piece| piece.text(text)).find(|it| !it.is_empty());
        if self.dialect.boundary_marks().is_some()
            && !is_last
            && last_text.is_some_and(|it| !it.ends_with('\n'))
        {
            pieces.push(Piece::New("\n".to_owned()));
        }
        let has_comment = |range: Range<usize>| self.dialect.has_comment(&text[range]);
        let usual = if is_last {
            after(spans.last()?)
        } else {
            after(
                spans[..spans.len() - 1]
                    .iter()
                    .take(8)
                    .find(|it| !has_comment(after(it)))
                    .unwrap_or(&spans[0]),
            )
        };
        pieces.push(match after(&spans[index]) {
            own if is_own && (is_last == was_last || has_comment(own.clone()) && is_last) => {
                Piece::Kept(own)
            }
            own if is_own && has_comment(own.clone()) => Piece::New(self.dialect.joint(&text[own])),
            _ if has_comment(usual.clone()) => Piece::New(self.dialect.joint("\n")),
            _ if is_last || spans.len() > 1 => Piece::Kept(usual),
            _ => Piece::New(self.dialect.joint(&text[usual])),
        });
        Some(())
    }
}
