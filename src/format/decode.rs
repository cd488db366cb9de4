//! From the bytes that people save to text with plain line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Guessing is slow, and no surer for seeing more than this.
const SAMPLE_BYTES: usize = 32 << 10;
const FEW_BYTES: usize = 6;

/// Decodes a file. It never fails: a garbled title must not cost a level.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    tidy(match (declared(bytes), std::str::from_utf8(bytes)) {
        (Some(encoding), _) if encoding != UTF_8 => encoding.decode_with_bom_removal(bytes).0,
        (_, Ok(text)) => text.into(),
        (_, Err(_)) => decode_by_line(bytes).into(),
    })
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(bytes)).or_else(|| declared_by_xml(bytes))
}

/// The encoding that new text in this file should have.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    declared(bytes).unwrap_or_else(|| {
        if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { Guesses::of(bytes).commonest() }
    })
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
    if text.ends_with('\u{1a}') {
        text.to_mut().pop();
    }
    text
}

/// `text` without the marks that mail and forums put before quoted lines, if it has any.
pub fn unquoted(text: &str) -> Option<String> {
    let lines = || text.split_inclusive('\n');
    let bare = lines().map(|line| line.trim_start_matches("> ").trim_start_matches('>'));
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

/// What a line looks like. Lines of one look share a guess, so that a file may mix encodings.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    Utf8,
    Kana,
    DoubleByte,
    SingleByte,
    /// Plain but for `©` and `®`, which tell nothing about the other lines.
    Signs,
}

fn script_of(line: &[u8]) -> Script {
    let fits = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(line)
    };
    let is_kana = |sign: &char| ('\u{3041}'..='\u{30fe}').contains(sign);
    if std::str::from_utf8(line).is_ok() {
        return Script::Utf8;
    }
    let is_sign = |at: usize| {
        matches!(line[at], 0xA9 | 0xAE)
            && !line.get(at + 1).is_some_and(|next| next.is_ascii_lowercase() || *next >= 0x80)
    };
    if (0..line.len()).filter(|&at| line[at] >= 0x80).all(is_sign) {
        return Script::Signs;
    }
    let japanese = fits(SHIFT_JIS);
    let has_high_pair = line.windows(2).any(|pair| pair[0] >= 0x80 && pair[1] >= 0x80);
    if japanese.as_ref().is_some_and(|text| text.chars().filter(is_kana).count() >= 2) {
        Script::Kana
    } else if has_high_pair && (japanese.is_some() || fits(GBK).is_some()) {
        Script::DoubleByte
    } else {
        Script::SingleByte
    }
}

fn lines_of(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r')
}

/// The script of each line, and the encodings that have been guessed for the scripts.
struct Guesses {
    scripts: Vec<Script>,
    double: &'static Encoding,
    single: &'static Encoding,
}

impl Guesses {
    fn of(bytes: &[u8]) -> Self {
        let lines = || lines_of(bytes);
        let scripts: Vec<Script> = lines().map(script_of).collect();
        let guess = |wanted: &[Script]| {
            let chosen = lines().zip(&scripts).filter(|(_, script)| wanted.contains(script));
            let sample: Vec<u8> =
                chosen.flat_map(|(line, _)| line).copied().take(SAMPLE_BYTES).collect();
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&sample, false);
            detector.guess(None, Utf8Detection::Deny)
        };
        let whole = guess(&[Script::Kana, Script::DoubleByte, Script::SingleByte]);
        let double = match guess(&[Script::DoubleByte]) {
            _ if !whole.is_single_byte() && !scripts.contains(&Script::Kana) => whole,
            // Kanji alone are often too few to tell; beside kana they are Japanese unless clearly not.
            own if own.is_single_byte() && scripts.contains(&Script::Kana) => SHIFT_JIS,
            own if own.is_single_byte() => whole,
            own => own,
        };
        let single = if double.is_single_byte() { whole } else { guess(&[Script::SingleByte]) };
        // A guess from a few lone letters is worth less than the odds.
        let high = bytes.iter().filter(|&&byte| byte >= 0x80).take(FEW_BYTES + 1).count();
        let has_word = bytes.windows(3).any(|part| part.iter().all(|&byte| byte >= 0x80));
        let settle = |guess: &'static Encoding| {
            if high <= FEW_BYTES && !has_word && guess.is_single_byte() {
                WINDOWS_1252
            } else {
                guess
            }
        };
        Self { double: settle(double), single: settle(single), scripts }
    }

    fn encoding(&self, script: Script) -> &'static Encoding {
        match script {
            Script::Utf8 => UTF_8,
            Script::Kana => SHIFT_JIS,
            Script::DoubleByte => self.double,
            Script::SingleByte => self.single,
            Script::Signs => WINDOWS_1252,
        }
    }

    fn commonest(&self) -> &'static Encoding {
        let count = |script: &Script| self.scripts.iter().filter(|&own| own == script).count();
        let old = [Script::Signs, Script::SingleByte, Script::DoubleByte, Script::Kana];
        self.encoding(old.into_iter().max_by_key(count).unwrap_or(Script::Signs))
    }
}

fn decode_by_line(bytes: &[u8]) -> String {
    let guesses = Guesses::of(bytes);
    let lines = lines_of(bytes).zip(&guesses.scripts);
    lines
        .map(|(line, &script)| guesses.encoding(script).decode_without_bom_handling(line).0)
        .collect()
}
