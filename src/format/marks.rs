//! The marks that must not be lost when only the boards of a text are read.

use super::{Fault, ReadError, xsb};
use crate::level::OtherGame;

const PRIVATE_KEYS: [&str; 3] = ["unpublished", "private_notes", "privatenotes"];
/// How other languages write that a field is not set, or only declare it.
const NOTHING: &str = r#"false 0 no null nil none "" '' [] bool boolean string str"#;
const LONGEST_VALUE: usize = 80;

/// Fails at the first mark of something private or of another game, in any of our formats.
pub fn refuse_any(text: &str) -> Result<(), ReadError> {
    let mut signs = text.match_indices([':', '=']);
    match signs.find_map(|(at, _)| Some((at, fault_at(text, at)?))) {
        Some((at, fault)) => Err(fault.on_line(text[..at].matches('\n').count() + 1)),
        None => Ok(()),
    }
}

/// The fault, if the `:` or `=` at this offset belongs to such a mark.
fn fault_at(text: &str, at: usize) -> Option<Fault> {
    let before =
        text[..at].trim_end_matches(|sign: char| sign.is_whitespace() || "\"']\\".contains(sign));
    let key = before.rsplit(|sign: char| !sign.is_alphanumeric() && sign != '_').next()?;
    // In a string, a key may follow an escaped line end.
    let key = if before[..before.len() - key.len()].ends_with('\\') { key.get(1..)? } else { key };
    let [line, rest] = [&text[at..], text[at + 1..].trim_start_matches('>').trim_start()]
        .map(|it| it[..it.floor_char_boundary(LONGEST_VALUE)].lines().next().unwrap_or(""));
    let value = rest.split([',', '}', ')', ';']).next()?.trim();
    let is_set = !NOTHING.split(' ').any(|it| it.eq_ignore_ascii_case(value));
    if xsb::is_private_mark(line)
        || is_set && PRIVATE_KEYS.iter().any(|it| it.eq_ignore_ascii_case(key))
    {
        return Some(Fault::PrivateMark);
    }
    OtherGame::named_by(key, value).flatten().map(Fault::GameMark)
}
