//! Telling the rows of a board from the text around them.

use std::ops::Range;

use crate::format::rows::meaning;
use crate::level::run_length;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Only the legend, with a wall.
    Walled,
    /// Only the legend, with pieces and no wall.
    Pieces,
    /// A row with a wrong sign or two. It stays in its board, and makes that level bad.
    Damaged,
    /// Text, unless it has rows above and below: `-`, `5-`, `b`.
    InnerOnly,
    Text,
}

fn is_row_sign(sign: char) -> bool {
    meaning(sign).is_some() || run_length::is_notation(sign) || sign == '|' || sign == '\t'
}

fn is_floor(line: &str) -> bool {
    line.chars().all(|sign| " -_".contains(sign))
}

/// `# Level 1`, `### Notes`, `#12`.
fn is_heading(line: &str) -> bool {
    let words = line.trim_start_matches('#').trim_start();
    let is_prose = words.chars().filter(|&sign| !is_row_sign(sign)).count() > 2;
    let is_numbered = words.chars().all(|sign| sign.is_ascii_digit() || "-. ".contains(sign));
    let is_open =
        !words.contains(['#', '$', '@', '|']) && (is_numbered || !words.chars().all(is_row_sign));
    line.starts_with('#') && words.starts_with(char::is_alphanumeric) && (is_prose || is_open)
}

fn look(line: &str) -> Look {
    let line = line.trim();
    let foreign = line.chars().filter(|&sign| !is_row_sign(sign)).count();
    let has_wall = line.contains('#');
    if line.is_empty() || line.starts_with(';') || is_heading(line) {
        Look::Text
    } else if foreign == 0 && has_wall && !line.ends_with(|sign: char| sign.is_ascii_digit()) {
        Look::Walled
    } else if foreign == 0
        && !is_floor(line)
        && !line.contains(char::is_alphanumeric)
        && !line.contains(['(', ')', '|'])
    {
        Look::Pieces
    } else if foreign <= 2
        && (line.starts_with('#') || line.matches('#').count() >= 3)
        && line.chars().count() > 2
    {
        Look::Damaged
    } else if foreign == 0 || line.starts_with('#') {
        Look::InnerOnly
    } else {
        Look::Text
    }
}

/// Whether a line is a row that grid notation could not have.
pub fn is_telltale_row(line: &str) -> bool {
    line.contains(['$', '+']) && look(line) == Look::Walled
}

/// Whether a line might be read as part of a board.
pub fn resembles_row(line: &str) -> bool {
    look(line) != Look::Text
}

fn has_player(lines: &[&str]) -> bool {
    lines.iter().any(|line| line.contains(['@', '+', 'p', 'P']))
}

/// The boards in a run of lines that all resemble rows.
pub fn boards_in(run: &[&str]) -> Vec<Range<usize>> {
    let mut boards = Vec::new();
    let (mut start, mut player_seen) = (0, false);
    let last_player = run.iter().rposition(|&line| has_player(&[line]));
    for (index, &line) in run.iter().enumerate() {
        // A rule or a number between two boards that each have a player is no empty row.
        let is_number = line.trim().trim_end_matches('.').parse::<u32>().is_ok();
        if is_number || (player_seen && last_player > Some(index) && is_floor(line)) {
            boards.extend(board_within(run, start..index));
            (start, player_seen) = (index + 1, false);
        }
        player_seen |= has_player(&[line]);
    }
    boards.extend(board_within(run, start..run.len()));
    boards
}

fn board_within(run: &[&str], range: Range<usize>) -> Option<Range<usize>> {
    let is_edge = |&index: &usize| look(run[index]) != Look::InnerOnly;
    let range = range.clone().find(is_edge)?..range.rev().find(is_edge)? + 1;
    let lines = &run[range.clone()];
    let any = |signs: &[char]| lines.iter().any(|line| line.contains(signs));
    let walled = lines.iter().filter(|line| look(line) == Look::Walled).take(3).count();
    let is_board = match walled {
        0 => {
            any(&['@', '+'])
                && any(&['$', '*'])
                && lines.iter().all(|line| look(line) != Look::Damaged)
        }
        // A row or two of `#` alone are a rule.
        1 | 2 => any(&['@', '+', '$', '*', '.', '|', 'p', 'P', 'b', 'B']),
        _ => true,
    };
    is_board.then_some(range)
}
