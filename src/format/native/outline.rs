//! What must be known of a RON or JSON file before it is parsed, or even if it cannot be.

use std::ops::Range;

use crate::format::Format;
use crate::level::limits;

/// The latest version of the file. Version 2 has `data` and the `notes` of a saved game, 3 the private fields,
/// and 4 the rules beyond the classic game.
pub const VERSION: u64 = 4;

#[derive(Default)]
pub struct Outline {
    /// The top-level `version`. If it is too new, that is reported before any other fault.
    pub version: Option<u64>,
    /// The offset of the version's value, if that is anything but digits.
    pub odd_version_at: Option<usize>,
    pub too_deep_at: Option<usize>,
    /// Just after the bracket that opens the list of levels.
    pub list_start: usize,
    pub levels: Vec<Range<usize>>,
    pub has_rows: bool,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let (mut depth, mut is_in_list): (usize, bool) = (0, false);
        let mut before = [(0, ""); 2];
        for (offset, token) in tokens(text) {
            let follows = |key: &str| before[1].1 == ":" && before[0].1.trim_matches('"') == key;
            match token {
                "(" | "[" | "{" => {
                    depth += 1;
                    if depth > limits::NESTING {
                        outline.too_deep_at.get_or_insert(offset);
                    } else if depth == 2 && follows("levels") {
                        (is_in_list, outline.list_start) = (true, offset + 1);
                    } else if depth == 3 && is_in_list {
                        let start = if before[1].1 == "Level" { before[1].0 } else { offset };
                        outline.levels.push(start..text.len());
                    }
                    outline.has_rows |= depth == 4 && is_in_list && follows("rows");
                }
                ")" | "]" | "}" => {
                    if let Some(level) =
                        outline.levels.last_mut().filter(|_| is_in_list && depth == 3)
                    {
                        level.end = offset + 1;
                    }
                    is_in_list &= depth > 2;
                    depth = depth.saturating_sub(1);
                }
                _ if depth == 1 && follows("version") => {
                    let is_digits = token.bytes().all(|byte| byte.is_ascii_digit());
                    if is_digits {
                        outline.version = Some(token.parse().unwrap_or(u64::MAX));
                    }
                    if !is_digits || text[offset + token.len()..].starts_with('.') {
                        outline.odd_version_at = Some(offset);
                    }
                }
                _ => {}
            }
            before = [before[1], (offset, token)];
        }
        outline
    }
}

/// Whether a text is JSON of our own, rather than somebody's that has rows in it.
pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{') && {
        let outline = Outline::of(text);
        let is_newer = outline.version.is_some_and(|it| it > VERSION) && !text.contains('$');
        outline.version.is_some()
            && outline.list_start > 0
            && (outline.has_rows || outline.levels.is_empty() || is_newer)
    }
}

/// Whether a text opens as a RON struct does, and not as prose in parentheses.
pub fn is_ron(text: &str) -> bool {
    let opening: Vec<&str> = tokens(text).map(|(_, token)| token).take(6).collect();
    let fields = match opening.as_slice() {
        ["#", "!", "[", "enable", ..] | ["(", "(", "(", "(", "(", "("] => return true,
        ["(", fields @ ..] | [_, "(", fields @ ..] => fields,
        _ => return false,
    };
    match fields {
        ["version" | "levels", ..] => true,
        [_, ":", value, ..] if opening[0] == "(" && value.starts_with('"') => true,
        [_, ":", ..] => text.contains("version:") || text.contains("levels:"),
        _ => false,
    }
}

/// The format of a text that has our keys, whatever stands around them.
///
/// It does not go by tokens, which one stray quote in a line of prose would put out of step.
pub fn format_by_keys(text: &str) -> Option<Format> {
    let find = |key: &str, opening: &str| {
        text.match_indices(key).map(|(at, _)| at).find(|&at| {
            let rest = text[at + key.len()..].trim_start_matches(['"', '\'']).trim_start();
            !text[..at].ends_with(|sign: char| sign.is_alphanumeric() || sign == '_')
                && rest.strip_prefix(':').is_some_and(|it| it.trim_start().starts_with(opening))
        })
    };
    let rows = find("levels", "[").and(find("version", "")).and_then(|_| find("rows", "["))?;
    let is_json = text[..rows].ends_with(['"', '\'']) || !text[..rows].contains('(');
    Some(if is_json { Format::Json } else { Format::Ron })
}

/// Words, strings and single signs, with their offsets.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    tokens_and_comments(text).filter(|(_, token)| !is_comment(token))
}

pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    tokens_and_comments(text).map(|(_, token)| token).filter(|token| is_comment(token))
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

fn tokens_and_comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let length = match rest.as_bytes() {
            [] => return None,
            [b'/', b'/', ..] => rest.find('\n'),
            [b'/', b'*', ..] => block_comment_length(rest.as_bytes()),
            [b'"', ..] => string_length(rest.as_bytes()),
            [b'r', b'#' | b'"', ..] => raw_string_length(rest),
            [first, ..] if first.is_ascii_punctuation() && *first != b'_' => Some(1),
            _ => rest.find(|sign: char| {
                sign.is_whitespace() || (sign.is_ascii_punctuation() && sign != '_')
            }),
        };
        let offset = text.len() - rest.len();
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after;
        Some((offset, token))
    })
}

fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at): (usize, usize) = (1, 2);
    while depth > 0 {
        (depth, at) = match bytes.get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn raw_string_length(text: &str) -> Option<usize> {
    let hashes = text[1..].bytes().take_while(|&byte| byte == b'#').count();
    let Some(content) = text[1 + hashes..].strip_prefix('"') else { return Some(1 + hashes) };
    let closing = format!("\"{}", "#".repeat(hashes));
    Some(2 + hashes + content.find(&closing)? + closing.len())
}
