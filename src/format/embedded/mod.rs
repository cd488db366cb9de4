//! Boards inside JSON or source code, and boards in other people's signs.
//!
//! It knows no language. It sees quoted rows, and cells that are quoted or stand alone, and ends a
//! board at anything that is not between the rows of a list.

mod boards;
mod names;

use boards::{Boards, Form, Row};
use names::{Key, Names};

use super::lines::LineCounter;
use super::{Format, Legend, ReadError, Reading};
use crate::level::Level;

/// What may stand after the last row of a string that has bare rows.
const CLOSERS: &str = "]}),;";

struct Scanner<'a> {
    has_legend: bool,
    boards: Boards<'a>,
    names: Names,
    /// The offset of the token that is being read. `line` is its line number.
    offset: usize,
    line: usize,
    /// The row so far, where each cell is a token.
    cells: String,
    long_cell: Option<String>,
    /// The key that the last word named, if any. The next string may be its value.
    key: Option<Key>,
    follows_bracket: bool,
    is_in_section: bool,
}

pub fn read(text: &str, legend: Option<&Legend>) -> Result<Reading, ReadError> {
    let mut scanner = Scanner {
        has_legend: legend.is_some(),
        boards: Boards::new(legend),
        names: Names::default(),
        offset: 0,
        line: 1,
        cells: String::new(),
        long_cell: None,
        key: None,
        follows_bracket: false,
        is_in_section: false,
    };
    let mut lines = LineCounter::new(text);
    while let Some(rest) = text.get(scanner.offset..).filter(|rest| !rest.is_empty()) {
        scanner.line = lines.at(scanner.offset);
        let is_line_start = scanner.offset == 0 || text[..scanner.offset].ends_with('\n');
        let line = is_line_start.then(|| scanner.take_line(rest)).flatten();
        scanner.offset += line.unwrap_or_else(|| scanner.take_token(rest));
        scanner.boards.check_limit()?;
    }
    scanner.end_row();
    scanner.boards.end();
    let mut reading = Reading::new(Format::Xsb);
    reading.is_excerpt = true;
    reading.collection = scanner.names.finish(&mut scanner.boards.found);
    for found in scanner.boards.found {
        match found.board {
            Ok(board) => reading.collection.levels.push(Level {
                title: found.title,
                author: found.author,
                ..board.into()
            }),
            Err(error) => reading.add_bad(found.title, error),
        }
    }
    Ok(reading)
}

/// The content of the string literal that starts `text`, and the literal's length with its quotes.
fn literal(text: &str) -> Option<(String, usize)> {
    // Most languages write a string as JSON does, whose reader knows every escape.
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    if text.starts_with('"')
        && !text.starts_with("\"\"\"")
        && let Some(Ok(content)) = strings.next()
    {
        return Some((content.replace('\r', ""), strings.byte_offset()));
    }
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
            // The line ended before the quote closed, so it was an apostrophe or a quote in prose.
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
    // An unclosed string takes the rest of the text, so that no later quote scans to the end again.
    Some((content, text.len()))
}

/// The name in a line such as `[levels]` or `[[levels]]`.
fn section_name(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?.trim_matches(['[', ']']);
    let is_name = name.chars().all(|sign| sign.is_alphanumeric() || "._- ".contains(sign));
    (is_name && name.starts_with(char::is_alphabetic)).then_some(name)
}

impl Scanner<'_> {
    fn row(&self, signs: &str, form: Form) -> Row {
        Row { offset: self.offset, line: self.line, form, signs: signs.to_owned(), long_cell: None }
    }

    /// Takes a whole line if it is blank, a bare row or the head of a section, and gives its length.
    fn take_line(&mut self, rest: &str) -> Option<usize> {
        let whole = rest.split_inclusive('\n').next()?;
        let line = whole.trim_end();
        let follows_bracket =
            std::mem::replace(&mut self.follows_bracket, line.ends_with(['[', '{']));
        let is_closer =
            |sign: char| CLOSERS.contains(sign) && self.boards.translate(sign).is_none();
        let (row, is_listed) =
            (line.trim_end_matches(is_closer), line.trim_start().starts_with(['[', '{', '(']));
        // Rows in our own signs that stand in no brackets are XSB, and have a reader of their own.
        let may_be_row = self.has_legend || follows_bracket || self.boards.ends_with_bare_row();
        if line.is_empty() || line.starts_with("```") {
            self.boards.part();
        } else if may_be_row
            && !is_listed
            && !row.contains(['"', '\''])
            && self.boards.is_row(row, Form::Bare)
        {
            self.boards.add(self.row(row, Form::Bare));
            if line[row.len()..].contains([']', '}', ')']) {
                self.boards.end();
            }
        } else if let Some(name) =
            section_name(line).filter(|it| !self.boards.is_row(it, Form::Other))
        {
            if std::mem::replace(&mut self.is_in_section, true) {
                self.close_scope();
            }
            self.take_word(name);
            self.names.open(self.offset, self.key.take());
        } else if !self.boards.offer_line(self.row(line, Form::Bare)) {
            return None;
        }
        Some(whole.len())
    }

    /// Reads the token that starts `rest`, and returns its length in bytes.
    fn take_token(&mut self, rest: &str) -> usize {
        if let Some((content, length)) = literal(rest) {
            let is_key = rest[length..].trim_start_matches(' ').starts_with([':', '=']);
            if is_key {
                self.take_word(&content)
            } else {
                self.take_literal(content)
            }
            return length;
        }
        let Some(first) = rest.chars().next() else { return 0 };
        let is_cell = self.has_legend && self.boards.translate(first).is_some();
        let is_minus = first == '-' && !is_cell && rest[1..].starts_with(char::is_numeric);
        let letters = rest[usize::from(is_minus)..].find(|sign: char| !sign.is_alphanumeric());
        let word = &rest
            [..letters.map_or(rest.len(), |end| end + usize::from(is_minus)).max(first.len_utf8())];
        match first {
            '\n' => self.end_loose_row(),
            _ if first.is_whitespace() => {}
            _ if word.len() == first.len_utf8()
                && (is_cell || self.has_legend && first.is_alphanumeric()) =>
            {
                self.cells.push(first)
            }
            _ if self.has_legend && word.parse::<i64>().is_ok() => {
                self.cells.push(char::REPLACEMENT_CHARACTER);
                self.long_cell = Some(word.to_owned());
            }
            '/' if rest.starts_with("//") => return rest.find('\n').unwrap_or(rest.len()),
            ',' => self.key = None,
            '+' | '\\' => {}
            '[' | '{' | '(' => {
                (self.cells, self.long_cell) = Default::default();
                let key = self.key.take();
                if first != '[' {
                    self.names.open(self.offset, key);
                }
            }
            ']' | '}' | ')' => {
                // One cell in brackets is an index.
                if self.cells.chars().count() < 2 {
                    self.cells.clear();
                    self.boards.close_bracket();
                } else {
                    self.end_row();
                }
                if first != ']' {
                    self.close_scope();
                }
            }
            ':' | '=' | '>' => self.part(),
            _ => self.take_word(word),
        }
        word.len()
    }

    /// Ends a row of cells that no bracket closes. One or two cells are a heading or a size, and
    /// dropped.
    fn end_loose_row(&mut self) {
        if self.cells.chars().count() > 2 {
            self.end_row();
        }
        (self.cells, self.long_cell) = Default::default();
    }

    fn part(&mut self) {
        self.end_loose_row();
        self.boards.part();
    }

    fn take_word(&mut self, word: &str) {
        self.part();
        self.key = Key::named(word);
        if word.eq_ignore_ascii_case("levels") {
            self.names.note_levels_key();
        }
    }

    fn close_scope(&mut self) {
        if self.names.has_any() {
            self.boards.end();
        }
        self.names.close(&mut self.boards.found);
    }

    fn take_literal(&mut self, content: String) {
        let (key, first_line) = (self.key.take(), self.line);
        if let Some(key) = key {
            self.boards.end();
            self.names.set(key, content.trim().to_owned(), self.offset, &mut self.boards.found);
        } else if content.trim_matches('\n').contains('\n') {
            self.boards.end();
            for (line, number) in content.lines().zip(first_line..) {
                self.boards.add(Row { line: number, ..self.row(line, Form::Other) });
            }
            self.boards.end();
        } else if content.chars().count() == 1 && content != "\n" {
            self.cells += &content;
        } else {
            self.boards.add(self.row(content.trim_matches('\n'), Form::Quoted));
        }
    }

    fn end_row(&mut self) {
        let (cells, long_cell) = (std::mem::take(&mut self.cells), self.long_cell.take());
        if !cells.is_empty() {
            self.boards.add(Row { long_cell, ..self.row(&cells, Form::Other) });
        }
    }
}
