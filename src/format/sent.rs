//! Games as people send them: the text that a page gives, among whatever else a message says, and
//! moves with no board.

use super::{Format, ReadError, Reading, Sent, lurd};
use crate::level::{Board, Level, SavedGame};

/// The first and the last line of the text that a page gives. Pages from before players had ids
/// write no last line.
pub const PAGE_FIRST_LINE: &str = "Played on: a Boxwright page";
pub const PAGE_LAST_LINE: &str = "End of the attempts from a Boxwright page";

/// The lines of a message that a page wrote. All the others are empty, so that line numbers stay.
pub struct PageText {
    pub lines: String,
    has_end: bool,
}

impl PageText {
    pub fn within(text: &str) -> Option<Self> {
        if !text.contains(PAGE_FIRST_LINE) {
            return None;
        }
        let (mut lines, mut is_inside, mut has_begun) = (String::new(), false, false);
        for line in text.lines() {
            // A chat may put a name or a fence before the first line, and a reply quotes every line.
            if !is_inside {
                is_inside = line.trim_end().ends_with(PAGE_FIRST_LINE);
                has_begun |= is_inside;
            } else if line.trim_start_matches(['>', ' ', '\t']).starts_with(PAGE_LAST_LINE) {
                is_inside = false;
            } else {
                lines.push_str(line);
            }
            lines.push('\n');
        }
        has_begun.then_some(Self { lines, has_end: !is_inside })
    }

    /// A page names the player of every game. So where the last line is missing, moves with no
    /// player among those are a sign-off such as "Lulu", or a game that was cut off.
    pub fn with_its_games(&self, mut reading: Reading) -> Reading {
        let levels = &mut reading.collection.levels;
        if levels.iter().flat_map(Level::records).any(|it| it.player().is_some()) {
            for level in levels.iter_mut() {
                level.solution.clear();
                level.saved_games.retain(SavedGame::names_a_player);
            }
        }
        let has_ids = levels.iter().flat_map(Level::records).any(|it| it.player_id().is_some());
        reading.sent = if has_ids && !self.has_end { Sent::CutShort } else { Sent::Page };
        reading.is_excerpt = true;
        reading
    }
}

/// The moves of a text that has nothing else, however it is wrapped.
pub fn bare_moves(text: &str) -> Option<String> {
    Some(text.split_whitespace().collect::<String>()).filter(|moves| lurd::is_moves(moves))
}

pub fn game_on(board: &Board, moves: String) -> Result<Reading, ReadError> {
    let mut reading = Reading::new(Format::Xsb);
    (reading.sent, reading.is_excerpt) = (Sent::Moves, true);
    let saved_games = vec![SavedGame::new(String::new(), moves)];
    reading.add(Level { saved_games, ..board.clone().into() }, 1)?;
    Ok(reading)
}
