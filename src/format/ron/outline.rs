//! What must be known of a RON file before it is parsed, or even if it cannot be.

use crate::level::limits;

#[derive(Default)]
pub struct Outline {
    /// The top-level `version`, which outranks any other fault.
    pub version: Option<u64>,
    pub too_deep_at: Option<usize>,
    /// The offset and line of each level.
    pub level_starts: Vec<(usize, usize)>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let (mut depth, mut line, mut counted_to): (usize, usize, usize) = (0, 1, 0);
        let mut before = ["", ""];
        for (offset, token) in tokens(text) {
            match token {
                "(" | "[" | "{" => {
                    depth += 1;
                    if depth > limits::NESTING {
                        outline.too_deep_at.get_or_insert(offset);
                    } else if depth == 3
                        && outline.version.is_none_or(|version| version <= super::VERSION)
                    {
                        line +=
                            text[counted_to..offset].bytes().filter(|&byte| byte == b'\n').count();
                        counted_to = offset;
                        // An attribute before the file, `#![enable(…)]`, is never this deep.
                        outline.level_starts.push((offset, line));
                    }
                }
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                _ if depth == 1
                    && before == ["version", ":"]
                    && token.bytes().all(|byte| byte.is_ascii_digit()) =>
                {
                    outline.version = Some(token.parse().unwrap_or(u64::MAX));
                }
                _ => {}
            }
            before = [before[1], token];
        }
        outline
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

/// Words, strings and single signs, with their offsets. Comments and white space are skipped.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let (length, is_comment) = match rest.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => (rest.find('\n'), true),
                [b'/', b'*', ..] => (block_comment_length(rest.as_bytes()), true),
                [b'"', ..] => (string_length(rest.as_bytes()), false),
                [b'r', b'#' | b'"', ..] => (raw_string_length(rest), false),
                [first, ..] if first.is_ascii_punctuation() && *first != b'_' => (Some(1), false),
                _ => (
                    rest.find(|sign: char| {
                        sign.is_whitespace() || (sign.is_ascii_punctuation() && sign != '_')
                    }),
                    false,
                ),
            };
            let offset = text.len() - rest.len();
            let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
            rest = after;
            if !is_comment {
                return Some((offset, token));
            }
        }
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
