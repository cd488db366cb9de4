//! A line in the notes says which game a level is of, so every format carries that. The board repeats
//! it, because all that gives an answer sees only the board. This keeps the two in step.

use super::credits::Notes;
use super::other_game::{CLASSIC, OWN_KEY};
use super::{Collection, Level, OtherGame, rule_lines};

/// The line that names a game, or else Sokoban.
fn line_for(game: Option<OtherGame>) -> String {
    format!("Game: {}", game.map_or(CLASSIC, OtherGame::name))
}

fn prepend(lines: &str, notes: &mut String) {
    notes.insert_str(0, &[lines, if notes.is_empty() { "" } else { "\n" }].concat());
}

impl Collection {
    /// The game of its levels that name none. What a borrowed notice says does not count.
    pub(crate) fn other_game(&self) -> Option<OtherGame> {
        OtherGame::named_in(&Notes::of(&self.notes).own).flatten()
    }

    /// Tells each board its game. One that the file's name has `implied` is written into the notes.
    pub(crate) fn mark_games(&mut self, implied: Option<OtherGame>) {
        if implied.is_some() && self.other_game().is_none() {
            prepend(&line_for(implied), &mut self.notes);
        }
        let usual = self.other_game();
        for level in &mut self.levels {
            rule_lines::take_from_notes(&mut level.notes, &mut level.board);
            level.board.other_game = OtherGame::of_level(&level.notes, usual);
        }
    }
}

impl Level {
    /// The level after an edit, if its board no longer has the game that its notes or the
    /// collection's `usual` one give it. Several players make it Multiban, or it could not be read again.
    pub(crate) fn with_game_marked(&self, usual: Option<OtherGame>) -> Option<Self> {
        let game = OtherGame::of_level(&self.notes, usual);
        let lacks_line = game != Some(OtherGame::Multiban) && self.board.has_other_players();
        let mut level = (lacks_line || game != self.board.other_game).then(|| self.clone())?;
        if lacks_line {
            prepend(&line_for(Some(OtherGame::Multiban)), &mut level.notes);
        }
        level.board.other_game = OtherGame::of_level(&level.notes, usual);
        Some(level)
    }

    /// Has it stay of its game in a collection of the `usual` one. `old_lines` are those that named
    /// the game of the collection that it comes from.
    pub(crate) fn keep_game(&mut self, old_lines: &str, usual: Option<OtherGame>) {
        match self.board.other_game {
            _ if OtherGame::named_in(&self.notes).is_some() => {}
            // Among its own notes, the lines of a whole collection could be taken for its rules.
            Some(OtherGame::UnreadRules) => {
                prepend(&format!("{OWN_KEY}: unread"), &mut self.notes);
                prepend(old_lines, &mut self.notes);
            }
            Some(_) => prepend(old_lines, &mut self.notes),
            None if usual.is_some() => prepend(&line_for(None), &mut self.notes),
            None => {}
        }
    }
}
