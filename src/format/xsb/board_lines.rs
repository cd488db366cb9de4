//! Telling the rows of a board from the text around them.

use std::borrow::Cow;
use std::ops::Range;

use super::edge::{Edge, is_markup};
use super::items::{comment_length, directive, unwrapped};
use super::mark;
use crate::format::lines::{Line, Lines};
use crate::format::rows::{CheckedRows, RowLine, is_floor, is_row_sign};
use crate::format::{Fault, ReadError};
use crate::level::limits;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Only XSB signs, at least one of them a wall.
    Walled,
    /// Only XSB signs, with pieces and no wall.
    Pieces,
    /// A row with a wrong sign or two. It stays in its board, and makes that level bad.
    Damaged,
    /// Text, unless it has rows above and below, or is much like one beside it: `-`, `5-`, `b`.
    InnerOnly,
    Text,
}

/// Whether a line that starts with `#` is a heading, such as `# Level 1`, `### Notes` or `#12`.
fn is_heading(line: &str) -> bool {
    let words = line.trim_start_matches('#').trim_start();
    let is_prose = words.chars().filter(|&sign| !is_row_sign(sign)).count() > 2;
    let is_numbered = words.chars().all(|sign| sign.is_ascii_digit() || "-. ".contains(sign));
    let is_open =
        !words.contains(['#', '$', '@', '|']) && (is_numbered || !words.chars().all(is_row_sign));
    line.starts_with('#') && words.starts_with(char::is_alphanumeric) && (is_prose || is_open)
}

fn look(line: &str) -> Look {
    // Nearly every line of a file is such a row, and needs none of the slower tests.
    let is_symbol = |byte: u8| matches!(byte, b'#' | b' ' | b'-' | b'$' | b'.' | b'*' | b'@');
    if line.bytes().all(is_symbol) && line.bytes().any(|byte| byte == b'#') {
        return Look::Walled;
    }
    let line = unwrapped(line).trim();
    let foreign = line.chars().filter(|&sign| !is_row_sign(sign)).count();
    let has_wall = line.contains('#');
    if line.is_empty() || line.starts_with(';') || is_heading(line) {
        Look::Text
    } else if foreign == 0 && has_wall && !line.ends_with(|sign: char| sign.is_ascii_digit()) {
        Look::Walled
    } else if foreign == 0
        && !is_floor(line)
        && (!line.contains(char::is_alphanumeric) && !line.contains(['(', ')', '|'])
            || line.contains('|') && is_playable(line))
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

fn has_player(line: &str) -> bool {
    line.contains(['@', '+', 'p', 'P'])
}

/// Whether it has one player, a box and a target.
fn is_playable(rows: &str) -> bool {
    rows.matches(['@', '+', 'p', 'P']).count() == 1
        && rows.contains(['$', '*', 'b', 'B'])
        && rows.contains(['.', '*', '+', 'B', 'P'])
}

fn is_row(line: &&str) -> bool {
    !matches!(look(line), Look::Text | Look::InnerOnly)
}

/// Whether a line of text is a row with unknown signs, given the rows that touch it.
fn is_stray_row(line: &str, above: &Edge<'_>, has_player_above: bool, below: &str) -> bool {
    let top = Edge::top(below);
    let parts_one_board =
        || has_player_above != has_player(below) && above.is_joined_by(line, &top);
    above.takes(line) || top.takes(line) || parts_one_board()
}

/// The lines of a board.
#[derive(Debug)]
pub struct Found(pub Range<usize>);

impl Found {
    fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        Lines::within(text, self.0.clone()).texts().map(unwrapped)
    }

    /// How many signs of white space all its rows start with.
    pub fn indent(&self, text: &str) -> usize {
        let indents = self.rows(text).map(|row| &row[..row.len() - row.trim_start().len()]);
        let shared = indents.reduce(|shared, indent| {
            let alike = |(a, b): &(char, char)| (*a == '\t') == (*b == '\t');
            let pairs = shared.chars().zip(indent.chars()).take_while(alike);
            &shared[..pairs.map(|(a, _)| a.len_utf8()).sum()]
        });
        shared.unwrap_or("").chars().count()
    }

    /// Measures the board, whose first line has this number.
    pub fn checked<'a>(
        &self,
        text: &'a str,
        line: usize,
        ring_is_marked: bool,
    ) -> Result<CheckedRows<'a>, ReadError> {
        let rows = || self.rows(text);
        if rows().nth(2 * limits::SIDE).is_some() {
            let columns = rows().map(str::len).max().unwrap_or(0);
            return Err(Fault::Oversized { rows: rows().count(), columns }.on_line(line));
        }
        let indent = self.indent(text);
        let lines = rows().zip(line..).map(|(row, number)| {
            let start = row.char_indices().nth(indent).map_or(row.len(), |(at, _)| at);
            RowLine { number, text: row[start..].into() }
        });
        CheckedRows::measure(line, lines.collect(), ring_is_marked)
    }
}

/// `text` with `#` for the walls of boards that have them as `W`. A title can look like one such row,
/// so it takes three of them, in a paragraph that has no other wall.
fn with_usual_walls(text: &str) -> Cow<'_, str> {
    let is_lettered = |line: &str| {
        let cells =
            line.trim_matches(|sign: char| sign.is_ascii_digit() || "-_ |\n".contains(sign));
        cells.starts_with('W')
            && cells.ends_with('W')
            && line.trim().len() > 1
            && line.trim().chars().all(is_row_sign)
    };
    if !text.contains('W') {
        return text.into();
    }
    let mut usual = String::with_capacity(text.len());
    for paragraph in text.split_inclusive("\n\n") {
        let lines = || paragraph.split_inclusive('\n');
        let rows = lines().filter(|line| is_lettered(line)).flat_map(|line| line.split('|'));
        let is_board = !paragraph.contains("##") && rows.count() > 2;
        for line in lines() {
            usual += &if is_board && is_lettered(line) {
                line.replace('W', "#").into()
            } else {
                Cow::from(line)
            };
        }
    }
    usual.into()
}

/// Every board outside comments.
pub fn find(text: &str) -> Vec<Found> {
    let text = &*with_usual_walls(text);
    let (mut lines, mut boards) = (Lines::of(text), Vec::new());
    let (mut start, mut above, mut player_seen) = (0, Edge::bottom(""), false);
    let plain_rows = |lines: &mut Lines<'_>| &text[lines.take_run(|line| is_row(&line)).range()];
    loop {
        let rows = plain_rows(&mut lines);
        if !rows.is_empty() {
            (above, player_seen) = (Edge::bottom(rows), player_seen || has_player(rows));
        }
        let Some(line) = lines.next() else { break };
        if resembles_row(line.text)
            || !is_markup(line.text)
                && is_stray_row(line.text, &above, player_seen, plain_rows(&mut lines.clone()))
        {
            continue;
        }
        add_boards(text, Lines::within(text, start..line.start), &mut boards);
        let quoted = (directive(line.text) == Some(mark::QUOTED)).then_some(0);
        if let Some(length) = comment_length(line.text, lines.clone().texts()).or(quoted) {
            lines.nth(length);
        }
        (start, above, player_seen) = (lines.offset(), Edge::bottom(""), false);
    }
    add_boards(text, Lines::within(text, start..text.len()), &mut boards);
    boards
}

/// Whether the first board is inside a string of a program, which opens just above it.
pub fn follows_open_quote(text: &str, spans: &[crate::format::patch::Span]) -> bool {
    let Some(first) = spans
        .first()
        .and_then(|span| Some(span.core.start + find(&text[span.core.clone()]).first()?.0.start))
    else {
        return false;
    };
    let above = text[..first].rsplit('\n').nth(1).unwrap_or("").trim_end().trim_end_matches('\\');
    let is_unclosed = |quote: char| above.matches(quote).count() % 2 == 1;
    let opens_string = is_unclosed('"') && above.contains(['=', '(', ',', '['])
        || above.ends_with("\"\"\"")
        || above.ends_with("'''")
        || above.ends_with(['[', '{'])
            && (above.contains('=') || !above.contains(char::is_alphanumeric));
    !above.starts_with([';', ':']) && (opens_string || is_unclosed('`') && !above.contains("```"))
}

/// Adds the boards in a run of lines that all resemble rows.
fn add_boards(text: &str, run: Lines<'_>, boards: &mut Vec<Found>) {
    let (mut start, mut player_seen) = (run.offset(), false);
    let last_player =
        run.clone().filter(|line| has_player(line.text)).last().map(|line| line.start);
    for line in run.clone() {
        // A rule or a number between two boards that each have a player is no empty row.
        let is_number = line.text.trim().trim_end_matches('.').parse::<u32>().is_ok();
        if is_number
            || (player_seen && last_player > Some(line.start) && is_floor(unwrapped(line.text)))
        {
            boards.extend(board_within(text, start..line.start));
            (start, player_seen) = (line.end, false);
        }
        player_seen |= has_player(line.text);
    }
    boards.extend(board_within(text, start..run.range().end));
}

fn board_within(text: &str, run: Range<usize>) -> Option<Found> {
    let lines = Lines::within(text, run.clone());
    let mut edges = lines.clone().filter(|line| look(line.text) != Look::InnerOnly);
    let Some(first) = edges.next() else {
        // A board in letters needs no wall.
        let is_plain = text[run.clone()].chars().all(|sign| is_row_sign(sign) || sign == '\n');
        return (is_plain && lines.count() > 2 && is_playable(&text[run.clone()]))
            .then_some(Found(run));
    };
    let last: Line<'_> = edges.last().unwrap_or(first);
    let (top, bottom) =
        (Edge::top(&text[first.start..last.end]), Edge::bottom(&text[first.start..last.end]));
    let above = text[run.start..first.start].split_inclusive('\n').rev();
    let above: usize = above.take_while(|line| top.takes(line)).map(str::len).sum();
    let below = text[last.end..run.end].split_inclusive('\n');
    let below: usize = below.take_while(|line| bottom.takes(line)).map(str::len).sum();
    let range = first.start - above..last.end + below;
    let looks = || Lines::within(text, range.clone()).texts().map(look);
    let any = |signs: &[char]| text[range.clone()].contains(signs);
    let has_pieces = || any(&['@', '+']) && any(&['$', '*']);
    let is_board = match looks().filter(|&look| look == Look::Walled).take(3).count() {
        0 => {
            has_pieces()
                && looks().all(|look| look != Look::Damaged)
                && looks().any(|it| it == Look::Pieces)
        }
        // Words in a frame of `#` are a banner.
        _ if looks().any(|look| look == Look::Text) => {
            let mut rows = Lines::within(text, range.clone()).texts().filter(is_row);
            has_pieces() || rows.any(|row| row.contains(['@', '+', '$', '*', '.']))
        }
        // A row or two of `#` alone are a rule.
        1 | 2 => any(&['@', '+', '$', '*', '.', '|', 'p', 'P', 'b', 'B']),
        _ => true,
    };
    is_board.then_some(Found(range))
}
