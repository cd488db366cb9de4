//! From pieces of a decoded text back to bytes, in the file's own encoding and line ends.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::decode;
use super::patch::Piece;

pub struct Coding<'a> {
    bytes: &'a [u8],
    text: &'a str,
    encoding: &'static Encoding,
    line_end: &'static str,
    /// Whether a character that the encoding lacks can be written as `&#…;`.
    has_references: bool,
}

impl<'a> Coding<'a> {
    /// `text` is what `bytes` decode to.
    pub fn of(bytes: &'a [u8], text: &'a str, has_references: bool) -> Self {
        let mut coding = Self {
            bytes,
            text,
            encoding: decode::encoding_of(bytes),
            line_end: "\n",
            has_references,
        };
        coding.line_end = coding.line_at(0).map_or("\n", |(_, line_end)| line_end);
        coding
    }

    fn unit(&self) -> usize {
        if [UTF_16LE, UTF_16BE].contains(&self.encoding) { 2 } else { 1 }
    }

    fn encode(&self, text: &str, encoding: &'static Encoding) -> Vec<u8> {
        if encoding == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        } else if encoding == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        let lines = text.split_inclusive('\n').flat_map(|line| match encoding.encode(line) {
            // The reader takes a line of UTF-8 among others.
            (_, _, true) if !self.has_references => line.as_bytes().to_vec(),
            (bytes, ..) => bytes.into_owned(),
        });
        lines.collect()
    }

    /// Where the line that goes on at `from` ends in the bytes, and with what.
    fn line_at(&self, from: usize) -> Option<(usize, &'static str)> {
        let (unit, low) = (self.unit(), usize::from(self.encoding == UTF_16BE));
        let sign = |at: usize| {
            let code = self.bytes.get(at..at + unit)?;
            Some(if unit == 1 || code[1 - low] == 0 { code[low] } else { 0 })
        };
        let end = (from..self.bytes.len())
            .step_by(unit)
            .find(|&at| matches!(sign(at), Some(b'\r' | b'\n')))?;
        let fits = |line_end: &&str| {
            line_end.bytes().enumerate().all(|(index, byte)| sign(end + index * unit) == Some(byte))
        };
        Some((end, ["\r\r\n", "\r\n", "\r", "\n"].into_iter().find(fits)?))
    }

    /// The place in the bytes of each offset in the text.
    fn places(&self, mut offsets: Vec<usize>) -> HashMap<usize, usize> {
        offsets.sort_unstable();
        offsets.dedup();
        let (mut offset, mut place) =
            (0, Encoding::for_bom(self.bytes).map_or(0, |(_, length)| length));
        let places = offsets.into_iter().map(|wanted| {
            while let Some(length) = self.text[offset..wanted].find('\n') {
                offset += length + 1;
                place = self
                    .line_at(place)
                    .map_or(self.bytes.len(), |(end, it)| end + it.len() * self.unit());
            }
            let passed = &self.text[std::mem::replace(&mut offset, wanted)..wanted];
            // A line's end is known even where the line is in another encoding than the rest.
            let is_line_end = !passed.is_ascii() && self.text[wanted..].starts_with('\n');
            let line_end = is_line_end.then(|| self.line_at(place)).flatten().map(|(end, _)| end);
            place = line_end
                .unwrap_or(place + self.encode(passed, self.encoding).len())
                .min(self.bytes.len());
            (wanted, place)
        });
        places.collect()
    }

    /// The bytes of `pieces`, the better way first. In an old encoding that has to be guessed, new
    /// text can change the guess, and is then safer as UTF-8.
    pub fn renderings(&self, pieces: &[Piece]) -> impl Iterator<Item = Vec<u8>> {
        let kept = pieces
            .iter()
            .filter_map(|it| if let Piece::Kept(range) = it { Some(range) } else { None });
        let places = self
            .places(kept.flat_map(|it| [it.start, it.end]).chain([0, self.text.len()]).collect());
        let is_guessed = self.unit() == 1 && self.encoding != UTF_8 && !self.has_references;
        [self.encoding].into_iter().chain(is_guessed.then_some(UTF_8)).map(move |encoding| {
            let mut bytes = self.bytes[..places[&0]].to_vec();
            for piece in pieces {
                match piece {
                    Piece::Kept(range) => bytes.extend(
                        self.bytes
                            .get(places[&range.start]..places[&range.end])
                            .unwrap_or_default(),
                    ),
                    Piece::New(text) => {
                        bytes.extend(self.encode(&text.replace('\n', self.line_end), encoding))
                    }
                }
            }
            // A mark of the end of the file.
            bytes.extend(
                self.bytes
                    .last()
                    .filter(|&&last| last == 0x1a && places[&self.text.len()] < self.bytes.len()),
            );
            bytes
        })
    }
}
