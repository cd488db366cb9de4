//! Whether a line that touches a board, and is not plainly a row, is one all the same.

use std::cell::OnceCell;

use super::items::{comment_bracket, directive, field_named, key_and_value, unwrapped};
use super::layout::number_in;
use crate::format::rows::{self, is_floor, is_row_sign};
use crate::level::{Board, Position, run_length};

/// The top or the bottom of some rows.
pub struct Edge<'a> {
    rows: &'a str,
    is_top: bool,
    is_open: OnceCell<bool>,
}

pub fn is_markup(line: &str) -> bool {
    line.trim().is_empty() || directive(line).is_some() || comment_bracket(line).is_some()
}

impl<'a> Edge<'a> {
    pub fn top(rows: &'a str) -> Self {
        Self { rows, is_top: true, is_open: OnceCell::new() }
    }

    pub fn bottom(rows: &'a str) -> Self {
        Self { is_top: false, ..Self::top(rows) }
    }

    fn row(&self) -> &'a str {
        let mut lines = self.rows.lines();
        unwrapped(if self.is_top { lines.next() } else { lines.next_back() }.unwrap_or(""))
    }

    /// Whether the player or a piece is not fenced in on this side, so that a row may be missing.
    fn is_open(&self) -> bool {
        *self.is_open.get_or_init(|| {
            // Rows with run-length groups are not parsed, since each short line could make a large
            // board.
            let board = Some(self.rows)
                .filter(|it| !it.contains('('))
                .and_then(|it| it.parse::<Board>().ok());
            let Some(board) = board.filter(|it| it.player().is_some()) else {
                return rows::is_open(self.row());
            };
            let (area, row) = (board.player_area(), if self.is_top { 0 } else { board.rows() - 1 });
            let mut cells = (0..board.columns()).map(|column| Position::new(row, column));
            cells.any(|at| area[board.index(at)] || board.has_box(at) != board.is_target(at))
        })
    }

    /// Whether a `line` between this edge and the `next` fits them so well that it joins them.
    pub fn is_joined_by(&self, line: &str, next: &Self) -> bool {
        let (edges, width) = ([self, next], line.chars().count());
        let is_near =
            |edge: &&Self| rows::are_near(width, rows::width(edge.row())) && edge.is_open();
        let is_exact = |edge: &&Self| width == rows::width(edge.row()) && edge.is_open();
        edges.iter().all(|edge| !edge.rows.is_empty())
            && (edges.iter().all(is_near) || edges.iter().any(is_exact))
    }

    pub fn takes(&self, line: &str) -> bool {
        let (line, row) = (unwrapped(line), self.row());
        let (words, is_as_wide) = (line.trim_start(), rows::width(line) == rows::width(row));
        let is_pair =
            key_and_value(words).is_some_and(|(key, _)| !self.is_top || field_named(key).is_some());
        let is_heading = words.starts_with("; ")
            || words.starts_with(';') && !is_as_wide
            || number_in(words).is_some() && !words.contains("####");
        if row.is_empty() || is_pair || is_heading || is_markup(line) {
            false
        } else if !line.chars().all(is_row_sign) {
            rows::looks_like(line, row, false)
                || rows::looks_like(line, row, true) && self.is_open()
        } else if is_floor(line) || line.ends_with(|sign: char| sign.is_ascii_digit()) {
            is_floor(line) && is_as_wide && self.is_open()
        } else {
            let has_cells = words.len() > 2 && !words.contains(run_length::is_notation);
            (is_as_wide || has_cells) && self.is_open()
        }
    }
}
