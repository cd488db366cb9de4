//! Moves as text: `l u r d` walk, and capitals push.

use super::Fault;
use crate::level::run_length::{self, RunLengthError};
use crate::level::{Direction, Level, limits};

fn is_letter(sign: char) -> bool {
    Direction::from_letter(sign).is_some()
}

/// Whether a line could be part of a solution or a snapshot, with the SOK format's extra signs.
pub fn is_moves_line(line: &str) -> bool {
    let allowed =
        |sign: char| is_letter(sign) || run_length::is_notation(sign) || "[]{}* ".contains(sign);
    // Older files have `<rr>LL` for `[rr]LL`. A tag such as `<ul>` has no pull after it.
    let old_jump = line.strip_prefix('<').and_then(|rest| rest.split_once('>'));
    let (jump, line) =
        old_jump.filter(|(_, rest)| rest.contains(char::is_uppercase)).unwrap_or(("", line));
    jump.chars().chain(line.chars()).all(allowed) && line.contains(is_letter)
}

/// Whether a whole text is moves. Text nested too deeply counts, so that it is refused and not
/// ignored.
pub fn is_moves(text: &str) -> bool {
    is_moves_line(text) && matches!(run_length::measure(text), Ok(_) | Err(RunLengthError::TooDeep))
}

/// Whether moves are letters alone.
pub fn is_plain(moves: &str) -> bool {
    moves.chars().all(is_letter)
}

/// The letters of run-length encoded moves, unless they would dwarf the text that they came from.
pub fn spelled_out(moves: &str) -> String {
    let compact: String = moves.split_whitespace().collect();
    match run_length::expanded_len(&compact) {
        Ok(length) if length <= 1000 + 64 * compact.len() => run_length::expand(&compact).collect(),
        _ => compact,
    }
}

/// The moves in pasted text: its longest run of lines that are LURD, after any `Label:`.
pub fn find_in(text: &str) -> Option<String> {
    let lines: Vec<&str> =
        text.lines().map(|line| line.rsplit(':').next().unwrap_or(line).trim()).collect();
    let runs = lines.split(|line| !is_moves_line(line)).map(<[&str]>::concat);
    runs.filter(|run| is_moves(run)).max_by_key(String::len)
}

/// The moves of a level's saved games, and of its solution unless that repeats one as written.
pub fn games_of(level: &Level) -> impl Iterator<Item = &str> {
    let games = || level.saved_games.iter().map(|game| game.moves.as_str());
    let is_repeated = games().any(|moves| spelled_out(moves) == level.solution);
    games().chain((!is_repeated).then_some(level.solution.as_str()))
}

/// The number of moves in all of `games`. It fails if one is too long or nested too deeply.
pub fn count<'a>(games: impl Iterator<Item = &'a str>) -> Result<usize, Fault> {
    let counts = games.filter(|moves| is_moves_line(moves)).map(|moves| {
        match run_length::expanded_len(&moves.replace([' ', '*'], "")) {
            Ok(length) if length > limits::MOVES => Err(Fault::SolutionTooLong),
            Err(RunLengthError::TooDeep) => Err(Fault::TooDeep),
            length => Ok(length.unwrap_or(0)),
        }
    });
    counts.sum()
}

pub fn check_total(moves: usize) -> Result<(), Fault> {
    if moves <= limits::FILE_MOVES { Ok(()) } else { Err(Fault::TooManyMoves) }
}
