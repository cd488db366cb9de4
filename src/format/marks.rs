//! The marks that must not be lost when only the boards of a text are read.

use super::{Fault, ReadError, native, xsb};
use crate::level::OtherGame;

const PRIVATE_KEYS: [&str; 3] = ["unpublished", "private_notes", "privatenotes"];
/// How other languages write that a field is not set, or only declare it.
const NOTHING: &str = r#"false 0 no null nil none "" '' [] bool boolean string str"#;
const LONGEST_VALUE: usize = 80;

/// Fails at the first mark of something private, of other rules or of another game, in any of our formats.
pub fn refuse_any(text: &str) -> Result<(), ReadError> {
    let signs = || text.match_indices([':', '=']).map(|(at, _)| at);
    // Other games keep their boards under `tiles`. Beside `rows`, it is a second layer.
    let has_rows = signs()
        .filter_map(|at| pair_at(text, at))
        .any(|(key, value)| key == "rows" && !value.starts_with(|it: char| it.is_ascii_digit()));
    match signs().find_map(|at| Some((at, fault_at(text, at, has_rows)?))) {
        Some((at, fault)) => Err(fault.on_line(text[..at].matches('\n').count() + 1)),
        None => Ok(()),
    }
}

fn start_of(text: &str) -> &str {
    text[..text.floor_char_boundary(LONGEST_VALUE)].lines().next().unwrap_or("")
}

/// The key and the value that the `:` or `=` at this offset parts.
fn pair_at(text: &str, at: usize) -> Option<(&str, &str)> {
    let before =
        text[..at].trim_end_matches(|sign: char| sign.is_whitespace() || "\"']\\".contains(sign));
    let key = before.rsplit(|sign: char| !sign.is_alphanumeric() && sign != '_').next()?;
    // In a string, a key may follow an escaped line end.
    let key = if before[..before.len() - key.len()].ends_with('\\') { key.get(1..)? } else { key };
    let rest = start_of(text[at + 1..].trim_start_matches('>').trim_start());
    Some((key, rest.split([',', '}', ')', ';']).next()?.trim()))
}

/// The fault, if the `:` or `=` at this offset belongs to such a mark.
fn fault_at(text: &str, at: usize, has_rows: bool) -> Option<Fault> {
    let (key, value) = pair_at(text, at)?;
    let is_set = !NOTHING.split(' ').any(|it| it.eq_ignore_ascii_case(value));
    let is_rule = match key {
        "tiles" => has_rows && is_set,
        "win" => ["targets", "boxes"].contains(&value.trim_matches(['"', '\'', '\\'])),
        _ => is_set && native::COLOUR_FIELDS.contains(&key),
    };
    if xsb::is_private_mark(start_of(&text[at..]))
        || is_set && PRIVATE_KEYS.iter().any(|it| it.eq_ignore_ascii_case(key))
    {
        return Some(Fault::PrivateMark);
    }
    match OtherGame::named_by(key, value).flatten() {
        Some(OtherGame::UnreadRules) => Some(Fault::RuleMark),
        game => game.map(Fault::GameMark).or(is_rule.then_some(Fault::RuleMark)),
    }
}
