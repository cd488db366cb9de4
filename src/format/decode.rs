//! From the bytes that people save to text with plain line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The most bytes that an encoding is guessed from. More would be slower and no surer.
const SAMPLE_BYTES: usize = 32 << 10;
/// DOS ended its text files with this.
pub const END_OF_FILE: char = '\u{1a}';

/// The encoding that a file was read in, and that new text in it should have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset {
    pub encoding: &'static Encoding,
    pub is_guess: bool,
}

impl Charset {
    pub const fn known(encoding: &'static Encoding) -> Self {
        Self { encoding, is_guess: false }
    }

    pub fn is_unicode(self) -> bool {
        self.encoding.output_encoding() == UTF_8
    }
}

/// Decodes a file. It never fails: a garbled title must not cost a level.
///
/// The `chosen` encoding takes the place of a guess, or of what XML declares.
pub fn decode<'a>(bytes: &'a [u8], chosen: Option<&'static Encoding>) -> (Cow<'a, str>, Charset) {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let stated = match chosen {
        Some(encoding) => (!encoding.is_ascii_compatible()).then_some(encoding),
        None => unmarked_utf16(bytes).or_else(|| declared_by_xml(bytes)),
    };
    let (text, charset) = match (marked.or(stated), str::from_utf8(bytes)) {
        (Some(encoding), _) if encoding != UTF_8 => {
            (encoding.decode_with_bom_removal(bytes).0, Charset::known(encoding))
        }
        (_, Ok(text)) => (text.into(), Charset::known(UTF_8)),
        (_, Err(_)) => {
            // An earlier release wrote single lines of UTF-8 into files of other encodings.
            let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
            let encoding =
                chosen.unwrap_or_else(|| guess(lines().filter(|it| str::from_utf8(it).is_err())));
            let decoded = lines().map(|line| {
                str::from_utf8(line)
                    .map_or_else(|_| encoding.decode_without_bom_handling(line).0, Cow::from)
            });
            (decoded.collect::<String>().into(), Charset { encoding, is_guess: chosen.is_none() })
        }
    };
    (tidy(text), charset)
}

fn guess<'a>(lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&lines.flatten().copied().take(SAMPLE_BYTES).collect::<Vec<u8>>(), false);
    // Without a Western hint, the `©` of most published files is taken for `Š`.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
}

/// The kind of archive that the bytes are, if they are one.
pub fn archive(bytes: &[u8]) -> Option<&'static str> {
    let kinds: [(&[u8], &str); 7] = [
        (b"PK\x03\x04", "ZIP"),
        (b"\x1f\x8b", "gzip"),
        (b"BZh91AY", "bzip2"),
        (b"\xfd7zXZ", "xz"),
        (b"7z\xbc\xaf", "7-Zip"),
        (b"Rar!\x1a", "RAR"),
        (b"\x28\xb5\x2f\xfd", "Zstandard"),
    ];
    kinds.into_iter().find_map(|(magic, name)| bytes.starts_with(magic).then_some(name))
}

/// Makes every line end a line feed, and drops byte-order marks, which joined files have inside.
pub fn tidy(mut text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if !text.is_ascii() && text.contains('\u{feff}') {
        text = text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n").into();
    }
    if text.ends_with(END_OF_FILE) {
        text.to_mut().pop();
    }
    text
}

/// `text` without the marks that mail and forums put before quoted lines, if it has any.
pub fn unquoted(text: &str) -> Option<String> {
    let lines = || text.split_inclusive('\n');
    // A space after the last mark may be floor. If every row has one, it is taken off as an indent.
    let bare = lines().map(|line| {
        let marks = line.len() - line.trim_start_matches(['>', ' ']).len();
        &line[line[..marks].rfind('>').map_or(0, |last| last + 1)..]
    });
    lines().any(|line| line.starts_with('>')).then(|| bare.collect())
}

fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn declared_by_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = rest[..rest.len().min(200)].split(|&byte| byte == b'>').next()?;
    let (_, value) = std::str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let label = value.split(['"', '\'']).nth(1)?;
    // The declaration was just read as ASCII, so one that says UTF-16 is wrong.
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}
