//! Writing XSB so that other programs can read it and our own reader gets every text back exactly.

use super::sections::{Item, Sections, comment_bracket};
use super::{board_lines, mark};
use crate::format::{WriteError, lurd, ring};
use crate::level::{Collection, Level, Solution};

const MOVES_PER_LINE: usize = 70;

pub fn write(collection: &Collection) -> Result<String, WriteError> {
    let mut page = Page::default();
    page.field("Collection", &collection.title)?;
    page.field("Author", &collection.author)?;
    page.notes(&collection.notes)?;
    for level in &collection.levels {
        if !page.text.is_empty() {
            page.line("");
        }
        page.level(level)?;
    }
    Ok(page.text)
}

/// Whether a text can stand at the end of a line and be read back.
fn fits_a_line(text: &str) -> bool {
    let is_fragile = |sign: char| (sign.is_control() && sign != '\t') || sign == '\u{feff}';
    !text.contains(is_fragile) && text == text.trim_end() && !text.ends_with("[/code]")
}

#[derive(Default)]
struct Page {
    text: String,
}

impl Page {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    fn mark(&mut self, mark: &str) {
        self.text.extend([":: ", mark, "\n"]);
    }

    /// Writes `prefix` and `value`, the value in quotes unless it `is_plain`.
    fn value(&mut self, prefix: &str, value: &str, is_plain: bool) -> Result<(), WriteError> {
        if is_plain && fits_a_line(value) {
            self.text.extend([prefix, value, "\n"]);
        } else {
            self.mark(mark::QUOTED);
            self.text.extend([prefix, &ron::to_string(value).map_err(WriteError::new)?, "\n"]);
        }
        Ok(())
    }

    fn field(&mut self, key: &str, value: &str) -> Result<(), WriteError> {
        if value.is_empty() {
            return Ok(());
        }
        self.value(&format!("{key}: "), value, value == value.trim_start())
    }

    fn notes(&mut self, notes: &str) -> Result<(), WriteError> {
        if notes.is_empty() {
            return Ok(());
        }
        self.line("Comment:");
        for line in notes.split('\n') {
            let is_plain = comment_bracket(line).is_none() && !line.trim_start().starts_with("::");
            self.value("", line, is_plain)?;
        }
        self.line("Comment-End:");
        Ok(())
    }

    fn level(&mut self, level: &Level) -> Result<(), WriteError> {
        let exported = ring::export(&level.board);
        if exported.ring_added {
            self.mark(ring::MARK);
        }
        exported.rows.iter().for_each(|row| self.line(row));
        self.field("Title", &level.title)?;
        self.field("Author", &level.author)?;
        self.notes(&level.notes)?;
        let stored = level.stored_solution().map(|solution| solution.len());
        if !level.solution.is_empty() {
            let is_evident = stored.is_some() && lurd::is_plain(&level.solution);
            self.game((!is_evident).then_some(mark::SOLUTION), "Solution", &level.solution)?;
        }
        for game in &level.saved_games {
            let replayed = Solution::from_lurd(&level.board, &game.moves);
            let would_win = replayed.is_ok_and(|own| stored.is_none_or(|best| own.len() < best));
            self.game(would_win.then_some(mark::SAVED_GAME), &game.title, &game.moves)?;
        }
        Ok(())
    }

    fn game(&mut self, role: Option<&str>, title: &str, moves: &str) -> Result<(), WriteError> {
        self.line("");
        if let Some(role) = role {
            self.mark(role);
        }
        if !title.is_empty() {
            self.value("", title, reads_as_text(title))?;
        }
        if moves.is_empty() || !lurd::is_plain(moves) {
            let is_plain = lurd::is_moves(moves) && moves == moves.trim();
            return self.value(if is_plain { "" } else { "Moves: " }, moves, is_plain);
        }
        for start in (0..moves.len()).step_by(MOVES_PER_LINE) {
            self.line(&moves[start..moves.len().min(start + MOVES_PER_LINE)]);
        }
        Ok(())
    }
}

/// Whether a line alone is text to the reader, and stays so whatever moves follow it.
fn reads_as_text(line: &str) -> bool {
    let could_start_moves = lurd::is_moves_line(line.rsplit(':').next().unwrap_or(line).trim());
    !could_start_moves
        && !board_lines::resembles_row(line)
        && comment_bracket(line).is_none()
        && Sections::of(line).last_gap == [Item::Text(line.into())]
}
