//! Boards inside JSON or source code, and boards in other people's signs.
//!
//! It knows no language. It sees quoted rows, and cells that are quoted or stand alone, and ends a
//! board at anything that is not between the rows of a list.

use super::legend::Legend;
use super::lines::LineCounter;
use super::reading::check_cells;
use super::rows::{RowLine, Sketch};
use super::{Format, ReadError, Reading};
use crate::level::{Level, limits};

/// A few more than a board may have, so that one which is too large is refused and not cut.
const MOST_KEPT: usize = limits::SIDE + 8;

struct Scanner<'a> {
    legend: Option<&'a Legend>,
    cells: String,
    rows: Vec<RowLine<'static>>,
    line: usize,
    /// Whether the last word was a key such as `name`, and the text that followed such a key.
    is_naming: bool,
    name: String,
    reading: Reading,
    total_cells: usize,
}

pub fn read(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    let mut scanner = Scanner {
        legend,
        cells: String::new(),
        rows: Vec::new(),
        line: 1,
        is_naming: false,
        name: String::new(),
        reading: Reading::new(Format::Xsb),
        total_cells: 0,
    };
    let (mut rest, mut lines) = (text, LineCounter::new(text));
    let mut is_line_start = true;
    while !rest.is_empty() {
        scanner.line = lines.at(text.len() - rest.len());
        let bare = is_line_start.then(|| scanner.take_bare_line(rest)).flatten();
        let length = bare.unwrap_or_else(|| scanner.take_token(rest));
        is_line_start = rest[..length].ends_with('\n');
        rest = &rest[length..];
        check_cells([scanner.total_cells].into_iter())?;
    }
    scanner.end_row();
    scanner.end_board();
    Ok(scanner.reading)
}

/// The content of the string that `text` starts with, and the length of it all.
fn literal(text: &str) -> Option<(String, usize)> {
    let pairs = [
        ("\"\"\"", "\"\"\""),
        ("'''", "'''"),
        ("r#\"", "\"#"),
        ("R\"(", ")\""),
        ("`", "`"),
        ("\"", "\""),
        ("'", "'"),
    ];
    let (open, close) = pairs.into_iter().find(|(open, _)| text.starts_with(open))?;
    let mut content = String::new();
    let mut signs = text[open.len()..].char_indices();
    while let Some((at, sign)) = signs.next() {
        match sign {
            _ if text[open.len() + at..].starts_with(close) => {
                return Some((content, open.len() + at + close.len()));
            }
            // An apostrophe, or a quote in prose.
            '\n' if open == "'"
                || open == "\""
                    && !content.is_empty()
                    && !content.starts_with('\n')
                    && !content.contains('#') =>
            {
                return None;
            }
            '\\' => match signs.next()?.1 {
                'n' => content.push('\n'),
                'r' | '\n' => {}
                other => content.push(other),
            },
            _ => content.push(sign),
        }
    }
    // It takes the rest, so that no later quote searches to the end again.
    Some((content, text.len()))
}

impl Scanner<'_> {
    fn translate(&self, sign: char) -> Option<char> {
        match self.legend {
            Some(legend) => legend.translate(sign),
            None => "#@+$*.-_ ".contains(sign).then_some(sign),
        }
    }

    fn as_row(&self, text: &str) -> Option<String> {
        let indent = text.len() - text.trim_start_matches(' ').len();
        let signs = text.trim().chars().map(|sign| self.translate(sign));
        let row: Option<String> = std::iter::repeat_n(Some(' '), indent).chain(signs).collect();
        row.filter(|row| !row.trim().is_empty())
    }

    /// A whole line that is blank, or is a row in the legend's signs.
    fn take_bare_line(&mut self, rest: &str) -> Option<usize> {
        let line = rest.split_inclusive('\n').next()?;
        if line.trim().is_empty() {
            self.end_board();
        } else {
            let is_spaced = line.split_whitespace().all(|word| word.chars().count() == 1)
                && self.translate(' ').is_none();
            self.cells = self.legend.filter(|_| !is_spaced).and_then(|_| self.as_row(line))?;
            self.end_row();
        }
        Some(line.len())
    }

    /// Says how many bytes it took.
    fn take_token(&mut self, rest: &str) -> usize {
        if let Some((content, length)) = literal(rest) {
            self.take_literal(&content);
            return length;
        }
        let Some(first) = rest.chars().next() else { return 0 };
        let word = &rest[..rest
            .find(|sign: char| !sign.is_alphanumeric())
            .unwrap_or(rest.len())
            .max(first.len_utf8())];
        match first {
            '\n' => self.end_row(),
            _ if first.is_whitespace() => {}
            _ if word.len() == first.len_utf8()
                && self.legend.is_some()
                && let Some(cell) = self.translate(first) =>
            {
                self.cells.push(cell)
            }
            '/' if rest.starts_with("//") => return rest.find('\n').unwrap_or(rest.len()),
            ',' | '+' | '\\' => {}
            '[' | '{' | '(' => self.cells.clear(),
            ']' | '}' | ')' if !self.cells.is_empty() => self.end_row(),
            ':' | '=' => self.end_board(),
            _ => {
                self.end_board();
                self.name.retain(|_| first != '}');
                self.is_naming = is_name_key(word);
            }
        }
        word.len()
    }

    fn take_literal(&mut self, content: &str) {
        let mut signs = content.chars();
        if let (Some(cell), None) =
            (signs.next().and_then(|sign| self.translate(sign)), signs.next())
        {
            return self.cells.push(cell);
        }
        let was_naming = std::mem::replace(&mut self.is_naming, is_name_key(content));
        let is_several = content.trim_matches('\n').contains('\n');
        if is_several || was_naming {
            self.end_board();
        }
        if was_naming && !is_several {
            return content.clone_into(&mut self.name);
        }
        let first_line = self.line;
        for (index, line) in content.lines().enumerate() {
            self.line = first_line + index;
            match self.as_row(line) {
                Some(row) => self.cells = row,
                None => self.end_board(),
            }
            self.end_row();
        }
        if is_several {
            self.end_board();
        }
    }

    fn end_row(&mut self) {
        let cells = std::mem::take(&mut self.cells);
        if !cells.is_empty() && self.rows.len() < MOST_KEPT {
            self.rows.push(RowLine { number: self.line, text: cells.into() });
        }
    }

    fn end_board(&mut self) {
        self.cells.clear();
        let mut rows = std::mem::take(&mut self.rows);
        // Two numbers above the rows are its size.
        if matches!(&rows[..], [first, second, ..] if first.text.len() == 2 && second.text.len() > 2)
            && self.legend.is_some_and(|it| it.signs().iter().any(char::is_ascii_digit))
        {
            rows.remove(0);
        }
        let has = |signs: &[char]| rows.iter().any(|row| row.text.contains(signs));
        let kinds = [&['@', '+'][..], &['$', '*'], &['.', '*', '+'], &['#']]
            .into_iter()
            .filter(|signs| has(signs))
            .count();
        let Some(line) = rows.first().map(|row| row.number).filter(|_| kinds >= 3) else { return };
        let indent =
            rows.iter().map(|row| row.text.len() - row.text.trim_start().len()).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| drop(row.text.to_mut().drain(..indent)));
        let title = std::mem::take(&mut self.name);
        match Sketch::measure(line, rows, false).and_then(|sketch| sketch.build()) {
            Ok(board) => {
                self.total_cells += board.cells().len();
                self.reading.collection.levels.push(Level { title, ..board.into() });
            }
            Err(error) => self.reading.add_bad(title, error),
        }
    }
}

fn is_name_key(word: &str) -> bool {
    ["name", "title"].iter().any(|key| key.eq_ignore_ascii_case(word))
}
