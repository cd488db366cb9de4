//! Games as people send them: the text that a page gives, among whatever else a message says, and
//! moves with no board.

use super::{Format, ReadError, Reading, Sent, lurd};
use crate::level::{Board, Level, SavedGame};

/// The first and the last line of the text that a page gives.
pub const PAGE_FIRST_LINE: &str = "Played on: a Boxwright page, version 2";
pub const PAGE_LAST_LINE: &str = "End of the attempts from a Boxwright page";
/// A text of version 1 has this line, and no last one.
const FIRST_LINE_1: &str = "Played on: a Boxwright page";

/// The lines of a message that pages wrote. All the others are empty, so that line numbers stay.
pub struct PageText {
    pub lines: String,
    is_cut_short: bool,
}

impl PageText {
    pub fn within(text: &str) -> Option<Self> {
        if !text.contains(FIRST_LINE_1) && !text.contains(PAGE_LAST_LINE) {
            return None;
        }
        // A reply quotes every line, and a chat may put a name or a fence before the first.
        let lines = text.lines().map(|line| {
            line.strip_prefix('>').map_or(line, |it| it.trim_start_matches(['>', ' ']))
        });
        let mut lines: Vec<&str> = lines.collect();
        // `start` is the line after the last text. A text that has lost its first line begins there.
        let (mut start, mut first_line, mut is_cut_short, mut has_any) = (0, None, false, false);
        for index in 0..lines.len() {
            let line = lines[index].trim();
            if let Some(first) =
                [PAGE_FIRST_LINE, FIRST_LINE_1].into_iter().find(|it| line.ends_with(it))
            {
                is_cut_short |= first_line == Some(PAGE_FIRST_LINE);
                lines[if first_line.is_none() { start } else { index }..=index].fill("");
                (first_line, has_any) = (Some(first), true);
            } else if line.starts_with(PAGE_LAST_LINE) {
                lines[index] = "";
                (start, first_line, has_any) = (index + 1, None, true);
            }
        }
        if first_line.is_none() {
            lines[start..].fill("");
        }
        is_cut_short |= first_line == Some(PAGE_FIRST_LINE);
        has_any.then(|| Self { lines: lines.join("\n"), is_cut_short })
    }

    /// A page names the player of every game. So where the last line is missing, moves with no
    /// player after its games are a sign-off such as "Lulu", or a game that was cut off.
    pub fn with_its_games(&self, mut reading: Reading) -> Reading {
        for level in &mut reading.collection.levels {
            if self.is_cut_short || level.saved_games.iter().any(SavedGame::names_a_player) {
                level.solution.clear();
                level.saved_games.retain(SavedGame::names_a_player);
            }
        }
        reading.sent = if self.is_cut_short { Sent::CutShort } else { Sent::Page };
        reading.is_excerpt = true;
        reading
    }
}

/// The moves of a text that has nothing else, however it is wrapped or fenced.
pub fn bare_moves(text: &str) -> Option<String> {
    let signs = text.chars().filter(|&it| !it.is_whitespace() && it != '`');
    Some(signs.collect::<String>()).filter(|moves| lurd::is_moves(moves))
}

pub fn game_on(board: &Board, moves: String) -> Result<Reading, ReadError> {
    let mut reading = Reading::new(Format::Xsb);
    (reading.sent, reading.is_excerpt) = (Sent::Moves, true);
    let saved_games = vec![SavedGame::new(String::new(), moves)];
    reading.add(Level { saved_games, ..board.clone().into() }, 1)?;
    Ok(reading)
}
