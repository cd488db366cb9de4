//! Changes to parts of a text, which leave the rest of it alone.

use std::ops::Range;

/// Where a level is in its file. The spans of all the levels follow each other with no gap.
#[derive(Clone, Debug)]
pub struct Span {
    /// The level's text with the comments and white space on either side. `core` is without them.
    pub whole: Range<usize>,
    pub core: Range<usize>,
}

#[derive(Clone)]
pub enum Piece {
    Kept(Range<usize>),
    New(String),
}

impl Piece {
    pub fn text<'a>(&'a self, original: &'a str) -> &'a str {
        match self {
            Self::Kept(range) => &original[range.clone()],
            Self::New(text) => text,
        }
    }
}

/// Replacements of ranges that do not overlap.
#[derive(Clone, Default)]
pub struct Patch(Vec<(Range<usize>, String)>);

impl Patch {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// Inserts `text` at `at`. Several insertions at one place keep their order.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn remove(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    /// Changes `range` of `text` to `new`, but keeps the lines at the start and end that they
    /// share.
    pub fn change(&mut self, text: &str, range: Range<usize>, new: &str) {
        fn alike<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum()
        }
        let old = &text[range.clone()];
        let start = alike(old.split_inclusive('\n').zip(new.split_inclusive('\n')));
        let [old_rest, new_rest] = [old, new].map(|it| it[start..].split_inclusive('\n').rev());
        let end = alike(old_rest.zip(new_rest));
        self.replace(range.start + start..range.end - end, &new[start..new.len() - end]);
    }

    pub fn map_new_text(self, map: impl Fn(String) -> String) -> Self {
        Self(self.0.into_iter().map(|(range, text)| (range, map(text))).collect())
    }

    /// The kept and new pieces that `range` of the original turns into.
    pub fn pieces(&self, range: Range<usize>) -> Vec<Piece> {
        let is_inside = |part: &Range<usize>| range.start <= part.start && part.end <= range.end;
        let mut edits: Vec<&(Range<usize>, String)> =
            self.0.iter().filter(|it| is_inside(&it.0)).collect();
        edits.sort_by_key(|(part, _)| (part.start, part.end));
        let (mut pieces, mut done) = (Vec::new(), range.start);
        for (part, text) in edits {
            pieces.extend([Piece::Kept(done..part.start.max(done)), Piece::New(text.clone())]);
            done = done.max(part.end);
        }
        pieces.push(Piece::Kept(done..range.end));
        pieces
    }

    pub fn apply(&self, text: &str, range: Range<usize>) -> String {
        self.pieces(range).iter().map(|piece| piece.text(text)).collect()
    }
}

/// Spans for levels in RON, JSON or XML. Each takes the rest of its line if `is_idle` holds for
/// that, and else only a comma. What stands above a level goes with it. The list opens at `start`.
pub fn spans(
    text: &str,
    start: usize,
    cores: &[Range<usize>],
    is_idle: impl Fn(&str) -> bool,
) -> Vec<Span> {
    let end_of = |from: usize, limit: usize| {
        let between = &text[from..limit.max(from)];
        let is_comma_first = between.trim_start().starts_with(',');
        let comma = between.find(',').filter(|_| is_comma_first).map_or(0, |at| at + 1);
        let line =
            between[comma..].find('\n').filter(|&end| is_idle(between[comma..][..end].trim()));
        from + comma + line.map_or(0, |end| end + 1)
    };
    let mut start = cores.first().map_or(start, |first| end_of(start, first.start));
    let spans = cores.iter().enumerate().map(|(index, core)| {
        let end = end_of(core.end, cores.get(index + 1).map_or(text.len(), |next| next.start));
        Span { whole: std::mem::replace(&mut start, end)..end, core: core.clone() }
    });
    spans.collect()
}
