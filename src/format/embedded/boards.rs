//! From the rows that were found in a text, some of them with unknown signs, to boards.

use crate::format::reading::check_cells;
use crate::format::rows::{self, RowLine, Sketch};
use crate::format::{Fault, Legend, ReadError};
use crate::level::{Board, Position, limits};

/// A few more than a board may have, so that one which is too large is refused and not cut.
const MAX_ROWS: usize = limits::SIDE + 8;
const UNKNOWN: char = '?';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A line of the text.
    Bare,
    /// A string of its own.
    Quoted,
    /// A line of a longer string, or a list of cells.
    Other,
}

/// In the text's own signs.
pub struct Row {
    pub offset: usize,
    pub line: usize,
    pub form: Form,
    pub signs: String,
    /// A cell that was more than one sign.
    pub long_cell: Option<String>,
}

pub struct Found {
    pub offset: usize,
    pub board: Result<Board, ReadError>,
    pub title: String,
    pub author: String,
}

pub struct Boards<'a> {
    legend: Option<&'a Legend>,
    rows: Vec<Row>,
    /// The last line, and the last item of a list, that were no rows. Each may yet start a board.
    stray_line: Option<Row>,
    stray_item: Option<Row>,
    /// Whether something other than a comma has come since the last row, and before every other.
    is_parted: bool,
    were_all_parted: bool,
    pub found: Vec<Found>,
    cells: usize,
}

impl<'a> Boards<'a> {
    pub fn new(legend: Option<&'a Legend>) -> Self {
        let (rows, found) = (Vec::new(), Vec::new());
        Self {
            legend,
            rows,
            stray_line: None,
            stray_item: None,
            is_parted: false,
            were_all_parted: true,
            found,
            cells: 0,
        }
    }

    pub fn translate(&self, sign: char) -> Option<char> {
        match self.legend {
            Some(legend) => legend.translate(sign),
            None => rows::SYMBOLS.contains(sign).then_some(sign),
        }
    }

    /// A space that the legend lacks is outside the board, or between its cells.
    fn in_our_signs(&self, signs: &str) -> String {
        let other = |sign: char| match sign {
            _ if sign.is_whitespace() => ' ',
            _ if rows::SYMBOLS.contains(sign) => UNKNOWN,
            _ => sign,
        };
        signs.chars().map(|sign| self.translate(sign).unwrap_or(other(sign))).collect()
    }

    /// What stands before a row in a comment, such as `//`.
    fn margin<'b>(&self, signs: &'b str) -> &'b str {
        let is_mark = |sign: char| sign.is_ascii_punctuation() && self.translate(sign).is_none();
        &signs[..signs.len() - signs.trim_start().trim_start_matches(is_mark).len()]
    }

    pub fn is_row(&self, signs: &str, form: Form) -> bool {
        let start = if form == Form::Bare { self.margin(signs).len() } else { 0 };
        let is_known = |sign: char| sign.is_whitespace() || self.translate(sign).is_some();
        !signs[start..].trim().is_empty() && signs[start..].chars().all(is_known)
    }

    /// Whether `other`, which is not plainly a row, belongs with the `row` that it touches.
    fn goes_with(&self, other: &Row, row: &Row) -> bool {
        let [line, known] = [other, row].map(|it| self.in_our_signs(&it.signs));
        let is_listed = other.form == Form::Quoted && row.form == Form::Quoted;
        rows::looks_like(&line, &known, true)
            || is_listed && line.chars().count() == known.chars().count() && rows::is_open(&known)
    }

    /// Takes a line that is no row if it belongs to the bare row above it, and says whether it did.
    pub fn offer_line(&mut self, line: Row) -> bool {
        let last =
            self.rows.last().filter(|last| last.form == Form::Bare && last.line + 1 == line.line);
        let is_taken = last.is_some_and(|last| self.goes_with(&line, last));
        if is_taken {
            self.rows.extend((self.rows.len() < MAX_ROWS).then_some(line));
        } else {
            self.stray_line = Some(line);
        }
        is_taken
    }

    pub fn ends_with_bare_row(&self) -> bool {
        !self.is_parted && self.rows.last().is_some_and(|last| last.form == Form::Bare)
    }

    pub fn add(&mut self, row: Row) {
        // Statements such as `add("#@$.#");` have a row each, and a line each.
        let is_next_statement = self.were_all_parted
            && self.rows.last().is_some_and(|last| {
                let are_levels = self.rows.len() == 1
                    && [last, &row]
                        .iter()
                        .all(|it| self.in_our_signs(&it.signs).contains(['@', '+']));
                row.form != Form::Bare && last.line + 1 == row.line && !are_levels
            });
        let is_parted = std::mem::take(&mut self.is_parted);
        let stray =
            if row.form == Form::Bare { self.stray_line.take() } else { self.stray_item.take() };
        let is_other_form = self
            .rows
            .last()
            .is_some_and(|last| (last.form == Form::Bare) != (row.form == Form::Bare));
        if is_parted && !is_next_statement || is_other_form {
            self.end();
        }
        self.were_all_parted &= is_parted || self.rows.is_empty();
        let is_row = self.is_row(&row.signs, row.form) && row.long_cell.is_none();
        if !is_row && !self.rows.last().is_some_and(|last| self.goes_with(&row, last)) {
            self.end();
            self.stray_item = Some(row);
        } else if self.rows.len() < MAX_ROWS {
            let touches =
                |stray: &Row| stray.line + 1 == row.line || !is_parted && row.form != Form::Bare;
            let first =
                stray.filter(|it| self.rows.is_empty() && touches(it) && self.goes_with(it, &row));
            self.rows.extend(first.into_iter().chain([row]));
        }
    }

    /// Something has come that is not between the rows of a list.
    pub fn part(&mut self) {
        self.is_parted = true;
    }

    /// No later row belongs with the earlier ones.
    pub fn end(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        self.were_all_parted = true;
        self.strip(&mut rows);
        let signs: String = rows.iter().map(|row| self.in_our_signs(&row.signs)).collect();
        let kinds = [&['@', '+'][..], &['$', '*'], &['.', '*', '+'], &['#']];
        if kinds.into_iter().filter(|&kind| signs.contains(kind)).count() >= 3 {
            let board = self.build(&rows);
            self.cells += board.as_ref().map_or(0, |board| board.cells().len());
            let (title, author) = Default::default();
            self.found.push(Found { offset: rows[0].offset, board, title, author });
        }
    }

    pub fn check_limit(&self) -> Result<(), Fault> {
        check_cells([self.cells].into_iter())
    }

    /// Takes off what is no cell: a line of sizes, a margin, an indent, and spaces between cells.
    fn strip(&self, rows: &mut Vec<Row>) {
        if let [first, second, ..] = &rows[..] {
            let words: Vec<&str> = first.signs.split(' ').collect();
            let is_size =
                first.signs.len() == 2 || words.len() == 2 && words.iter().all(|it| it.len() <= 2);
            let is_digits = words.concat().parse::<u32>().is_ok();
            rows.drain(..usize::from(is_size && is_digits && second.signs.len() > 2));
        }
        let margin = rows.first().map_or("", |first| self.margin(&first.signs)).to_owned();
        let has_margin =
            rows.iter().all(|row| row.form == Form::Bare && row.signs.starts_with(&margin));

        rows.iter_mut()
            .for_each(|row| drop(row.signs.drain(..if has_margin { margin.len() } else { 0 })));
        let is_spaced = self.translate(' ').is_none()
            && rows
                .iter()
                .flat_map(|row| row.signs.split_whitespace())
                .all(|it| it.chars().count() == 1);
        let indent_of =
            |row: &Row| row.signs.len() - row.signs.trim_start_matches([' ', '\t']).len();
        let indent = rows.iter().map(indent_of).min().unwrap_or(0);
        for row in rows {
            let (margin, signs) = (" ".repeat((indent_of(row) - indent) / 2), &row.signs[indent..]);
            row.signs = match row.form {
                _ if is_spaced => margin + &signs.split_whitespace().collect::<String>(),
                Form::Quoted => signs.to_owned(),
                _ => signs.trim_end().to_owned(),
            };
        }
    }

    fn build(&self, rows: &[Row]) -> Result<Board, ReadError> {
        let refuse = |row: &Row, sign: char| match self.legend {
            Some(legend) if sign != '\t' => {
                let known: Vec<String> =
                    legend.signs().iter().map(|it| format!("{it:?}")).collect();
                Fault::ForeignSign { sign, known: known.join(" ") }.on_line(row.line)
            }
            _ => rows::foreign_sign(row.line, sign),
        };
        for row in rows {
            let is_unknown = |&sign: &char| sign != ' ' && self.translate(sign).is_none();
            if let Some(cell) = &row.long_cell {
                return Err(Fault::LongCell(cell.clone()).on_line(row.line));
            } else if let Some(sign) = row.signs.chars().find(is_unknown) {
                return Err(refuse(row, sign));
            }
        }
        let line =
            |row: &Row| RowLine { number: row.line, text: self.in_our_signs(&row.signs).into() };
        let board =
            Sketch::measure(rows[0].line, rows.iter().map(line).collect(), false)?.build()?;
        if self.translate(' ').is_none() {
            // Where the player could step on a space, the answer would depend on what it means.
            let area = board.player_area();
            for (index, row) in rows.iter().enumerate() {
                let mut cells = row.signs.chars().enumerate().skip_while(|&(_, sign)| sign == ' ');
                if cells
                    .any(|(at, sign)| sign == ' ' && area[board.index(Position::new(index, at))])
                {
                    return Err(refuse(row, ' '));
                }
            }
        }
        Ok(board)
    }
}
