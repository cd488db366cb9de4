//! The lines of a text, each with its place, without ever holding a list of them.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line without its line end.
    pub text: &'a str,
    pub start: usize,
    /// The offset just after its line end.
    pub end: usize,
}

#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a str,
    unread: Range<usize>,
}

impl<'a> Lines<'a> {
    pub fn within(text: &'a str, unread: Range<usize>) -> Self {
        Self { text, unread }
    }

    pub fn of(text: &'a str) -> Self {
        Self::within(text, 0..text.len())
    }

    pub fn offset(&self) -> usize {
        self.unread.start
    }

    pub fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        self.map(|line| line.text)
    }

    /// Consumes the next lines for which `belong` holds, and returns them.
    pub fn take_run(&mut self, belong: impl Fn(&str) -> bool) -> Self {
        let start = self.offset();
        let end = self.clone().take_while(|line| belong(line.text)).last();
        self.unread.start = end.map_or(start, |line| line.end);
        Self::within(self.text, start..self.offset())
    }

    pub fn range(&self) -> Range<usize> {
        self.unread.clone()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let (start, rest) =
            (self.offset(), self.text.get(self.range()).filter(|it| !it.is_empty())?);
        // Most lines are so short that a plain scan beats a vectorised search.
        let length = rest.bytes().position(|byte| byte == b'\n');
        self.unread.start += length.map_or(rest.len(), |length| length + 1);
        Some(Line { text: &rest[..length.unwrap_or(rest.len())], start, end: self.offset() })
    }
}

/// Finds the line numbers of offsets, which have to come in rising order.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    number: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, number: 1 }
    }

    pub fn at(&mut self, offset: usize) -> usize {
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        self.number += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.offset = self.offset.max(offset);
        self.number
    }
}

/// The offset in `text` of its slice `part`. A string from elsewhere gives an offset beyond the
/// text.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// The white space before `offset`, if nothing else is before it on its line.
pub fn indent_at(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..offset])
}
