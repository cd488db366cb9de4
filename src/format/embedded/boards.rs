//! From the rows that were found in a text, some of them with unknown signs, to boards.

use crate::format::reading::check_cells;
use crate::format::rows::{self, CheckedRows, RowLine};
use crate::format::{Fault, Legend, ReadError};
use crate::level::{Board, Position, limits};

/// A few more than a board may have, so that one which is too large is refused and not cut.
const MAX_ROWS: usize = limits::SIDE + 8;
/// Rows with more lines than this between them are not of one board.
const MAX_LINES_APART: usize = 4;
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

/// A possible row of a board, in the text's own signs.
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
    /// The last line, and the last list item, that were not rows. Either may yet be a board's first
    /// row.
    stray_line: Option<Row>,
    stray_item: Option<Row>,
    /// Whether something other than a comma has come since the last row.
    is_parted: bool,
    /// The indices of the rows that follow such a break. A new board may start at any of them.
    breaks: Vec<usize>,
    /// The index of the last row that has a player.
    player_row: Option<usize>,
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
            breaks: Vec::new(),
            player_row: None,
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

    /// Translates a row to XSB signs. A space that the legend lacks stays a space, since it is
    /// outside the board or between cells.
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
            || line.contains('#')
                && line.chars().all(rows::is_row_sign)
                && rows::are_near(rows::width(&line), known.len())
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

    /// Whether a `row` goes on with the board although a comment, a blank line or the rest of a
    /// statement stands before it.
    fn is_continued_by(&self, row: &Row) -> bool {
        let Some(last) = self.rows.last().filter(|_| row.form != Form::Bare) else { return false };
        let is_open = [last, row].iter().any(|it| rows::is_open(&self.in_our_signs(&it.signs)));
        row.line.saturating_sub(last.line)
            <= if is_open { MAX_LINES_APART } else { usize::from(self.has_lone_row()) }
    }

    /// Whether there has been one row since the last break, as in `add("#@$.#");`.
    fn has_lone_row(&self) -> bool {
        self.rows.len() == self.breaks.last().unwrap_or(&0) + 1
    }

    pub fn add(&mut self, row: Row) {
        let is_parted = std::mem::take(&mut self.is_parted);
        let is_bare = row.form == Form::Bare;
        let stray = if is_bare { self.stray_line.take() } else { self.stray_item.take() };
        let is_row = self.is_row(&row.signs, row.form) && row.long_cell.is_none();
        if !is_row && !self.rows.last().is_some_and(|last| self.goes_with(&row, last)) {
            // After a break it may be a word in a comment, and the board may go on.
            if is_parted {
                self.part()
            } else {
                self.end()
            }
            self.stray_item = Some(row);
            return;
        }
        let is_other_form =
            self.rows.last().is_some_and(|last| (last.form == Form::Bare) != is_bare);
        if is_other_form || is_parted && !self.is_continued_by(&row) {
            self.end();
        } else if is_parted {
            self.breaks.push(self.rows.len());
        }
        let touches = |stray: &Row| stray.line + 1 == row.line || !is_parted && !is_bare;
        self.rows.extend(
            stray.filter(|it| self.rows.is_empty() && touches(it) && self.goes_with(it, &row)),
        );
        if self.in_our_signs(&row.signs).contains(['@', '+']) {
            self.start_another_board();
            self.player_row = Some(self.rows.len());
        }
        self.rows.extend((self.rows.len() < MAX_ROWS).then_some(row));
    }

    /// Before a second player, ends the first board at a break between them, if there is one.
    fn start_another_board(&mut self) {
        let breaks =
            self.breaks.iter().filter(|&&at| self.player_row.is_some_and(|player| at > player));
        let is_open = |at: usize| {
            self.rows.get(at).is_none_or(|it| rows::is_open(&self.in_our_signs(&it.signs)))
        };
        if let Some(&at) =
            breaks.min_by_key(|&&at| usize::from(is_open(at - 1)) + usize::from(is_open(at)))
        {
            let (rest, breaks) = (self.rows.split_off(at), std::mem::take(&mut self.breaks));
            self.end();
            self.rows = rest;
            self.breaks = breaks.into_iter().filter(|&it| it > at).map(|it| it - at).collect();
        }
    }

    pub fn close_bracket(&mut self) {
        if self.has_lone_row() || self.is_parted { self.part() } else { self.end() }
    }

    /// Notes a break: something other than a comma has come after the last row.
    pub fn part(&mut self) {
        self.is_parted = true;
    }

    /// Ends the current board, and keeps it if it has at least three of player, box, target and
    /// wall.
    pub fn end(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        (self.breaks, self.player_row) = (Vec::new(), None);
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
        let board = CheckedRows::measure(rows[0].line, rows.iter().map(line).collect(), false)?
            .build(None)?;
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
