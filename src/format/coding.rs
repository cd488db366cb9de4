//! From pieces of a decoded text back to bytes, in the file's own encoding and line ends.
//!
//! A line that is kept whole is copied byte for byte, whatever it is encoded in. Any other line is
//! encoded anew.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::decode::{END_OF_FILE, decode};
use super::patch::{Patch, Piece};

pub struct Coding<'a> {
    pub bytes: &'a [u8],
    /// What the bytes decode to.
    pub text: &'a str,
    pub encoding: &'static Encoding,
}

/// A file's `bytes`, changed so that they decode to `new`. `None` if the encoding lacks a character.
pub fn with_text(bytes: &[u8], chosen: Option<&'static Encoding>, new: &str) -> Option<Vec<u8>> {
    let (text, charset) = decode(bytes, chosen);
    let mut patch = Patch::default();
    patch.change(&text, 0..text.len(), new);
    Coding { bytes, text: &text, encoding: charset.encoding }.render(&patch.pieces(0..text.len()))
}

impl Coding<'_> {
    fn unit(&self) -> usize {
        if [UTF_16LE, UTF_16BE].contains(&self.encoding) { 2 } else { 1 }
    }

    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        if self.unit() == 2 {
            let order = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(order).collect());
        }
        let (bytes, _, lacks_one) = self.encoding.encode(text);
        (!lacks_one).then(|| bytes.into_owned())
    }

    /// The offset in the bytes at which the line that contains `from` ends, and its line ending.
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

    pub fn line_end(&self) -> &'static str {
        self.line_at(0).map_or("\n", |(_, line_end)| line_end)
    }

    /// Maps offsets in the text to offsets in the bytes. Each must start a line or end the text.
    fn places(&self, mut offsets: Vec<usize>, end: usize) -> HashMap<usize, usize> {
        offsets.sort_unstable();
        let (mut offset, mut place) =
            (0, Encoding::for_bom(self.bytes).map_or(0, |(_, length)| length));
        let places = offsets.into_iter().map(|wanted| {
            let passed = &self.text[std::mem::replace(&mut offset, wanted)..wanted];
            for _ in passed.split_inclusive('\n') {
                place = self.line_at(place).map_or(end, |(at, it)| at + it.len() * self.unit());
            }
            (wanted, place)
        });
        places.collect()
    }

    /// Regroups `pieces` so that every kept piece is whole lines. The text that they spell is
    /// unchanged.
    fn in_whole_lines(&self, pieces: &[Piece]) -> Vec<Piece> {
        let mut joined: Vec<Piece> = Vec::new();
        for piece in pieces.iter().filter(|piece| !piece.text(self.text).is_empty()) {
            match (joined.last_mut(), piece) {
                (Some(Piece::Kept(last)), Piece::Kept(next)) if last.end == next.start => {
                    last.end = next.end
                }
                _ => joined.push(piece.clone()),
            }
        }
        let (mut lines, mut new) = (Vec::new(), String::new());
        for (index, piece) in joined.iter().enumerate() {
            let own = piece.text(self.text);
            let Piece::Kept(range) = piece else {
                new += own;
                continue;
            };
            let ends_line = |text: &str| text.is_empty() || text.ends_with('\n');
            let start = if ends_line(&new) && ends_line(&self.text[..range.start]) {
                0
            } else {
                own.find('\n').map_or(own.len(), |at| at + 1)
            };
            let end = if index + 1 == joined.len() && range.end == self.text.len() {
                own.len()
            } else {
                own.rfind('\n').map_or(0, |at| at + 1).max(start)
            };
            new += &own[..start];
            if start < end {
                lines.push(Piece::New(std::mem::take(&mut new)));
                lines.push(Piece::Kept(range.start + start..range.start + end));
            }
            new += &own[end..];
        }
        lines.push(Piece::New(new));
        lines
    }

    /// The file's bytes for `pieces`, or `None` if the encoding lacks a character of the new text.
    pub fn render(&self, pieces: &[Piece]) -> Option<Vec<u8>> {
        let (pieces, line_end) = (self.in_whole_lines(pieces), self.line_end());
        let mark = self.encode(END_OF_FILE.encode_utf8(&mut [0; 4]))?;
        let end = self.bytes.strip_suffix(&*mark).unwrap_or(self.bytes).len();
        let offsets = pieces.iter().flat_map(|piece| match piece {
            Piece::Kept(range) => [range.start, range.end],
            Piece::New(_) => [0, 0],
        });
        let places = self.places(offsets.collect(), end);
        let mut bytes = self.bytes[..places[&0]].to_vec();
        for piece in pieces {
            match piece {
                Piece::Kept(it) => {
                    bytes.extend(self.bytes.get(places[&it.start]..places[&it.end])?)
                }
                Piece::New(text) => bytes.extend(self.encode(&text.replace('\n', line_end))?),
            }
        }
        bytes.extend(&self.bytes[end..]);
        Some(bytes)
    }
}
