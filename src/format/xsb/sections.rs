//! Cutting a text into boards and the lines between them.

use std::borrow::Cow;

use super::{board_lines, mark};
use crate::format::rows::{RowLine, Sketch};
use crate::format::{ReadError, lurd, ring};

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Title,
    Author,
    Collection,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solution,
    SavedGame,
}

/// A line between boards, or the several lines of one saved game.
#[derive(PartialEq)]
pub enum Item<'a> {
    Blank,
    /// A note, or the title of what follows.
    Text(Cow<'a, str>),
    /// What follows a `;`.
    Remark(&'a str),
    /// A line of a comment: never anything but a note.
    Note(Cow<'a, str>),
    Field(Field, Cow<'a, str>),
    Moves(Cow<'a, str>),
    /// What the next moves are.
    Role(Role),
}

pub struct Section<'a> {
    pub gap_before: Vec<Item<'a>>,
    pub line: usize,
    pub sketch: Result<Sketch<'a>, ReadError>,
}

#[derive(Default)]
pub struct Sections<'a> {
    pub boards: Vec<Section<'a>>,
    pub last_gap: Vec<Item<'a>>,
    ring_is_marked: bool,
}

/// The key of a `Key: value` line in small letters, and the value.
fn key_and_value(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':')?;
    (key.len() < 40).then(|| (key.trim().to_ascii_lowercase(), value.trim()))
}

/// `Some(true)` for the line that opens a comment, and `Some(false)` for the one that ends it.
pub fn comment_bracket(line: &str) -> Option<bool> {
    let start = line.trim_start();
    if !start.get(..7)?.eq_ignore_ascii_case("comment") {
        return None;
    }
    let (key, _) = start[7..].split_once(':').unwrap_or((&start[7..], ""));
    match key.trim().to_ascii_lowercase().as_str() {
        "" if start.contains(':') => Some(true),
        "-end" | "_end" => Some(false),
        _ => None,
    }
}

/// If `line` opens a comment, the lines before its end. One that never ends must not hide levels.
pub fn comment_length<'a>(line: &str, following: impl Iterator<Item = &'a str>) -> Option<usize> {
    comment_bracket(line).filter(|&opens| opens)?;
    let (length, opens) =
        following.enumerate().find_map(|(at, line)| Some((at, comment_bracket(line)?)))?;
    (!opens).then_some(length)
}

fn directive(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("::").map(str::trim)
}

fn unquoted(text: &str) -> Cow<'_, str> {
    ron::from_str::<String>(text).map_or(text.into(), Cow::Owned)
}

/// A line without the wrapping of a forum post.
fn unwrapped(line: &str) -> &str {
    let line = line.trim_end();
    let line = line.strip_prefix("[code]").unwrap_or(line);
    line.strip_suffix("[/code]").unwrap_or(line)
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Self {
        let lines: Vec<&str> = text.lines().collect();
        let mut sections = Self::default();
        let mut at = 0;
        while at < lines.len() {
            at += sections.take(&lines[at..], at + 1);
        }
        sections
    }

    /// Takes what starts `lines`, whose first has this `number`, and says how many lines that was.
    fn take(&mut self, lines: &[&'a str], number: usize) -> usize {
        if let Some(length) = comment_length(lines[0], lines[1..].iter().copied()) {
            self.take_comment(lines[0], &lines[1..=length]);
            return length + 2;
        }
        match (directive(lines[0]), lines.get(1)) {
            (Some(mark::QUOTED), Some(next)) => {
                self.take_quoted(next);
                return 2;
            }
            (Some(mark::SOLUTION), _) => self.last_gap.push(Item::Role(Role::Solution)),
            (Some(mark::SAVED_GAME), _) => self.last_gap.push(Item::Role(Role::SavedGame)),
            (Some(other), _) => self.ring_is_marked |= other == ring::MARK,
            (None, _) => return self.take_plain(lines, number),
        }
        1
    }

    fn take_plain(&mut self, lines: &[&'a str], number: usize) -> usize {
        let run_of = |belongs: fn(&str) -> bool| -> Vec<&'a str> {
            lines.iter().map(|line| unwrapped(line)).take_while(|line| belongs(line)).collect()
        };
        let rows = run_of(board_lines::resembles_row);
        if !rows.is_empty() {
            let mut taken = 0;
            for board in board_lines::boards_in(&rows) {
                rows[taken..board.start].iter().for_each(|line| self.take_line(line));
                self.take_board(&rows[board.clone()], number + board.start);
                taken = board.end;
            }
            rows[taken..].iter().for_each(|line| self.take_line(line));
            return rows.len();
        }
        let moves = run_of(|line| lurd::is_moves_line(line.trim_start()));
        if moves.is_empty() {
            return self.take_labelled(lines);
        }
        let joined: String = moves.iter().map(|line| line.trim_start()).collect();
        if lurd::is_moves(&joined) {
            self.last_gap.push(Item::Moves(joined.into()));
        } else {
            moves.iter().for_each(|line| self.take_line(line));
        }
        moves.len()
    }

    /// Takes one line of text, or a `Solution: …` line with the moves that run on below it.
    fn take_labelled(&mut self, lines: &[&'a str]) -> usize {
        let line = unwrapped(lines[0]);
        if let Some((label, first)) = line.split_once(':')
            && label.to_ascii_lowercase().contains("solution")
            && lurd::is_moves_line(first.trim())
        {
            let below = lines[1..]
                .iter()
                .map(|line| line.trim())
                .take_while(|line| lurd::is_moves_line(line));
            let parts: Vec<&str> = std::iter::once(first.trim()).chain(below).collect();
            let moves = parts.concat();
            if lurd::is_moves(&moves) {
                let title = label.trim_start_matches(';').trim();
                self.last_gap.extend([
                    Item::Blank,
                    Item::Text(title.into()),
                    Item::Moves(moves.into()),
                ]);
                return parts.len();
            }
        }
        self.take_line(line);
        1
    }

    fn take_line(&mut self, line: &'a str) {
        let line = line.trim();
        let remark = line.starts_with(';').then(|| line.trim_start_matches(';').trim_start());
        let is_fence = line.starts_with("```") || line.starts_with("~~~");
        let is_rule = line.len() > 2 && line.chars().all(|sign| "-=_#*~ ".contains(sign));
        let item = match key_and_value(remark.unwrap_or(line)) {
            _ if is_fence => return,
            _ if line.is_empty() || is_rule => Item::Blank,
            Some((key, value)) if key == "comment" => Item::Note(value.into()),
            Some((key, value)) if let Some(field) = field_named(&key) => {
                Item::Field(field, value.into())
            }
            _ => remark.map_or(Item::Text(line.into()), Item::Remark),
        };
        if item != Item::Blank || self.last_gap.last() != Some(&Item::Blank) {
            self.last_gap.push(item);
        }
    }

    fn take_quoted(&mut self, line: &'a str) {
        let item = match key_and_value(line).filter(|_| !line.starts_with('"')) {
            Some((key, value)) => match field_named(&key) {
                Some(field) => Item::Field(field, unquoted(value)),
                None => Item::Moves(unquoted(value)),
            },
            None => Item::Text(unquoted(line)),
        };
        self.last_gap.push(item);
    }

    fn take_comment(&mut self, opening: &'a str, body: &[&'a str]) {
        let first = opening.split_once(':').map_or("", |(_, rest)| rest.trim());
        self.last_gap.extend((!first.is_empty()).then(|| Item::Note(first.into())));
        let mut is_quoted = false;
        for &line in body {
            let directive = directive(line);
            if directive.is_none() {
                self.last_gap.push(Item::Note(if is_quoted {
                    unquoted(line)
                } else {
                    line.trim_end().into()
                }));
            }
            is_quoted = directive == Some(mark::QUOTED);
        }
    }

    fn take_board(&mut self, rows: &[&'a str], line: usize) {
        let indent_of = |row: &'a str| &row[..row.len() - row.trim_start().len()];
        let shared = rows.iter().map(|row| indent_of(row)).reduce(|shared, indent| {
            let alike = |(a, b): &(char, char)| (*a == '\t') == (*b == '\t');
            let length: usize = shared
                .chars()
                .zip(indent.chars())
                .take_while(alike)
                .map(|(a, _)| a.len_utf8())
                .sum();
            &shared[..length]
        });
        let indent = shared.unwrap_or("").chars().count();
        let lines = rows.iter().zip(line..).map(|(row, number)| {
            let start = row.char_indices().nth(indent).map_or(row.len(), |(at, _)| at);
            RowLine { number, text: row[start..].into() }
        });
        let sketch =
            Sketch::measure(line, lines.collect(), std::mem::take(&mut self.ring_is_marked));
        let mut gap_before = std::mem::take(&mut self.last_gap);
        gap_before.shrink_to_fit();
        self.boards.push(Section { gap_before, line, sketch });
    }
}

fn field_named(key: &str) -> Option<Field> {
    match key {
        "title" => Some(Field::Title),
        "author" => Some(Field::Author),
        "collection" | "set" => Some(Field::Collection),
        _ => None,
    }
}
