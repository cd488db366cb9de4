//! The marks that must not be lost when only the boards of a text are read.

use super::{Fault, ReadError, xsb};
use crate::level::OtherGame;

/// How other languages write that a field is not set.
const NOTHING: [&str; 9] = ["false", "0", "no", "null", "nil", "none", "\"\"", "''", "[]"];

/// Fails at the first mark of something private or of another game, in any of our formats.
pub fn refuse_any(text: &str) -> Result<(), ReadError> {
    let fault =
        text.lines().zip(1..).find_map(|(line, number)| Some(fault_in(line)?.on_line(number)));
    fault.map_or(Ok(()), Err)
}

fn fault_in(line: &str) -> Option<Fault> {
    if line.match_indices("::").any(|(at, _)| xsb::is_private_mark(&line[at..])) {
        return Some(Fault::PrivateMark);
    }
    line.match_indices([':', '=']).find_map(|(at, _)| {
        let before = line[..at].trim_end_matches([' ', '\t', '"', '\'', ']', '\\']);
        let key = before.rsplit(|sign: char| !sign.is_alphanumeric() && sign != '_').next()?;
        // In a string, a key may follow an escaped line end.
        let key =
            if before[..before.len() - key.len()].ends_with('\\') { key.get(1..)? } else { key };
        let rest = line[at + 1..].trim_start_matches([' ', '\t', '>']);
        let value = rest[..rest.floor_char_boundary(40)].split([',', '}', ')', ';']).next()?.trim();
        let is_private = ["unpublished", "private_notes", "privatenotes"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(key));
        if is_private && !NOTHING.iter().any(|it| it.eq_ignore_ascii_case(value)) {
            return Some(Fault::PrivateMark);
        }
        OtherGame::named_by(key, value).flatten().map(Fault::GameMark)
    })
}
