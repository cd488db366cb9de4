//! Rows in the XSB legend, which RON, XSB and SLC share. They are measured before they are built,
//! so that no memory is spent on input that is past a limit.

use std::borrow::Cow;

use super::{Fault, ReadError};
use crate::level::rule_lines::{rule_in, with_rules};
use crate::level::{Board, Cell, OtherGame, Position, limits, run_length};

/// The cell that a sign stands for, and whether the player is on it.
pub fn meaning(sign: char) -> Option<(Cell, bool)> {
    Some(match sign {
        '#' | 'W' => (Cell::Wall, false),
        ' ' | '-' | '_' | '\u{a0}' => (Cell::Floor, false),
        '.' => (Cell::Target, false),
        '$' | 'b' => (Cell::Box, false),
        '*' | 'B' => (Cell::BoxOnTarget, false),
        '@' | 'p' => (Cell::Floor, true),
        '+' | 'P' => (Cell::Target, true),
        _ => return None,
    })
}

/// A `new` row, in which each cell that has not changed keeps the sign that it had in the `old`.
pub fn in_old_signs(
    new: impl Iterator<Item = char>,
    mut old: impl Iterator<Item = char>,
) -> String {
    new.map(|sign| old.next().filter(|&old| meaning(old) == meaning(sign)).unwrap_or(sign))
        .collect()
}

/// The XSB signs that are not letters.
pub const SYMBOLS: &str = "#@+$*.-_ ";

/// A row's width in cells, after expanding any run lengths.
pub fn width(row: &str) -> usize {
    run_length::expanded_len(row.trim_end()).unwrap_or(row.trim_end().chars().count())
}

pub fn are_near(width: usize, other: usize) -> bool {
    width.abs_diff(other) <= (other / 3).max(2)
}

pub fn is_row_sign(sign: char) -> bool {
    meaning(sign).is_some() || run_length::is_notation(sign) || sign == '|' || sign == '\t'
}

pub fn is_floor(line: &str) -> bool {
    line.chars().all(|sign| " -_".contains(sign))
}

/// Whether a row is more than one stretch of wall, and so may not be the first or the last.
pub fn is_open(row: &str) -> bool {
    let cells =
        row.trim_matches(|sign: char| sign.is_ascii_digit() || meaning(sign) == meaning(' '));
    cells.contains(|sign: char| meaning(sign) != meaning('#') && !sign.is_ascii_digit())
}

/// Whether a `line` with unknown signs has so much in common with a `row` that it touches that it
/// must be a row too. It takes less where the board `is_open`.
pub fn looks_like(line: &str, row: &str, is_open: bool) -> bool {
    let (line, wanted) = (line.trim_end(), width(row));
    let (own, bare) = (line.chars().count(), line.trim_start());
    let walls = |part: &str| part.matches('#').count();
    let is_walled = walls(line) > 1 && bare.starts_with('#') && bare.ends_with('#');
    let has_row_within = || {
        let mut parts = line.split(|sign: char| !SYMBOLS.contains(sign)).map(str::trim_end);
        parts.any(|part| walls(part) > 3 || walls(part) > 1 && are_near(part.len(), wanted))
    };
    let symbols = line.chars().filter(|&sign| SYMBOLS.contains(sign)).count();
    let has_their_share =
        2 * symbols >= own && (own == wanted || bare.contains(['#', '@', '$', '*', '.']));
    // A line of `=` underlines a title.
    let is_no_word = !bare.contains(['=', '~', ';'])
        && (!bare.contains(char::is_alphanumeric)
            || bare.chars().all(|sign| bare.starts_with(sign)));
    is_walled && (own == wanted || line.contains(['@', '$']))
        || is_open && own > 2 && own == wanted && is_no_word
        || is_open
            && (has_row_within() || are_near(own, wanted) && (walls(line) > 1 || has_their_share))
}

pub fn foreign_sign(line: usize, sign: char) -> ReadError {
    match sign {
        '\t' => Fault::Tab.on_line(line),
        _ => Fault::ForeignSign { sign, known: "# - @ $ . * +".to_owned() }.on_line(line),
    }
}

/// One row, or several that `|` parts, perhaps run-length encoded.
pub struct RowLine<'a> {
    pub number: usize,
    pub text: Cow<'a, str>,
}

/// Rows that are known to make a board of an allowed size.
pub struct CheckedRows<'a> {
    lines: Vec<RowLine<'a>>,
    rows: usize,
    columns: usize,
    /// 1 if a ring of wall is to be taken off, else 0.
    margin: usize,
}

impl<'a> CheckedRows<'a> {
    /// Measures the rows of a level that starts on `line`. Short rows count as padded.
    pub fn measure(
        line: usize,
        lines: Vec<RowLine<'a>>,
        ring_is_marked: bool,
    ) -> Result<Self, ReadError> {
        if are_numbered(&lines) {
            return Err(Fault::NumberedRows.on_line(line));
        }
        let (mut rows, mut columns): (usize, usize) = (0, 0);
        for row in &lines {
            let extent = run_length::measure(&row.text)
                .map_err(|error| Fault::RunLength(error).on_line(row.number))?;
            // A `|` at the start or the end of a line adds no row.
            let idle =
                [extent.first_row, extent.last_row].iter().filter(|&&length| length == 0).count();
            let own = if extent.breaks == 0 { 1 } else { extent.breaks.saturating_add(1) - idle };
            rows = rows.saturating_add(own);
            columns = columns.max(extent.longest_row);
        }
        let margin = usize::from(ring_is_marked && has_ring(&lines));
        let (rows, columns) = (rows - 2 * margin, columns - 2 * margin);
        if [rows, columns].iter().all(|side| (1..=limits::SIDE).contains(side)) {
            Ok(Self { lines, rows, columns, margin })
        } else {
            Err(Fault::Oversized { rows, columns }.on_line(line))
        }
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// Only a level whose `game` is Multiban may have several players.
    pub fn build(&self, game: Option<OtherGame>) -> Result<Board, ReadError> {
        let mut board = Board::blank(self.rows, self.columns);
        let mut row: usize = 0;
        for line in &self.lines {
            let (mut column, mut last): (usize, Option<char>) = (0, None);
            for sign in run_length::expand(&line.text) {
                if sign == '|' {
                    (row, column) = (row + usize::from(last.is_some()), 0);
                } else {
                    let (cell, is_player) =
                        meaning(sign).ok_or_else(|| foreign_sign(line.number, sign))?;
                    let at = Position::new(
                        row.wrapping_sub(self.margin),
                        column.wrapping_sub(self.margin),
                    );
                    board.set(at, cell);
                    match (is_player, board.player(), game) {
                        (false, ..) => {}
                        (_, None, _) => board.place_player(at),
                        (.., Some(OtherGame::Multiban)) if cell.is_target() => {
                            board.set(at, Cell::OtherPlayerOnTarget)
                        }
                        (.., Some(OtherGame::Multiban)) => board.set(at, Cell::OtherPlayer),
                        _ => return Err(Fault::SecondPlayer.on_line(line.number)),
                    }
                    column += 1;
                }
                last = Some(sign);
            }
            row += usize::from(last != Some('|'));
        }
        Ok(board)
    }
}

/// Whether each line starts with a number, and they count up or down by one.
fn are_numbered(lines: &[RowLine<'_>]) -> bool {
    let numbers =
        || lines.iter().map(|row| run_length::next_run(&mut row.text.trim_start().chars()).0);
    let count_by = |step: isize| {
        numbers()
            .zip(numbers().skip(1))
            .all(|(a, b)| b.is_some() && a.and_then(|a| a.checked_add_signed(step)) == b)
    };
    // `4-#`, above `3-#`, is a slanting wall.
    let is_indent =
        |row: &RowLine<'_>| row.text.trim_start_matches(char::is_numeric).starts_with(['-', '_']);
    lines.len() > 2 && !lines.iter().all(is_indent) && (count_by(1) || count_by(-1))
}

/// Whether the ring is still as it was written. One that has been edited is part of the board.
fn has_ring(lines: &[RowLine<'_>]) -> bool {
    let [top, _, .., bottom] = lines else { return false };
    let width = top.text.len();
    let is_fenced = |row: &RowLine<'_>| {
        let is_plain = row.text.chars().all(|sign| meaning(sign).is_some());
        is_plain
            && row.text.chars().count() == width
            && row.text.starts_with('#')
            && row.text.ends_with('#')
    };
    let is_solid = |row: &RowLine<'_>| row.text.bytes().all(|byte| byte == b'#');
    width >= 3 && is_solid(top) && is_solid(bottom) && lines.iter().all(is_fenced)
}

impl std::str::FromStr for Board {
    type Err = ReadError;

    /// Rows in the XSB legend, and nothing else but the lines of rules that a board displays. Blank
    /// lines before and after them are ignored.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let lines = text.trim_end().lines().zip(1..).skip_while(|(line, _)| line.trim().is_empty());
        let lines = lines.map(|(line, number)| RowLine { number, text: line.into() });
        let (rules, rows): (Vec<RowLine<'_>>, _) =
            lines.partition(|it| rule_in(&it.text).is_some());
        let first = rows.first().ok_or(Fault::Empty)?;
        let board = CheckedRows::measure(first.number, rows, false)?.build(None)?;
        let Some(first) = rules.first() else { return Ok(board) };
        with_rules(&board, rules.iter().filter_map(|it| rule_in(&it.text)))
            .ok_or(Fault::Rule("the rules do not fit the board".to_owned()).on_line(first.number))
    }
}
