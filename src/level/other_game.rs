//! Games that share Sokoban's notation and have other rules. Their levels are kept, but never
//! played or solved.
//!
//! A line in the notes says which game a level is of, so every format carries that. The board repeats
//! it, because all that gives an answer sees only the board.

use std::fmt;
use std::path::Path;

use super::credits::Notes;
use super::{Collection, Level};

const CLASSIC: &str = "Sokoban";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OtherGame {
    Hexoban,
    Trioban,
    Octoban,
    Multiban,
    NumberedBoxes,
}

impl fmt::Display for OtherGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl OtherGame {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hexoban => "Hexoban",
            Self::Trioban => "Trioban",
            Self::Octoban => "Octoban",
            Self::Multiban => "Multiban",
            Self::NumberedBoxes => "Sokoban+ with numbered boxes",
        }
    }

    /// The game that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "hsb" => Some(Self::Hexoban),
            "tsb" => Some(Self::Trioban),
            _ => None,
        }
    }

    /// The game that a key and its value name, if they name one. `Some(None)` is Sokoban itself.
    pub fn named_by(key: &str, value: &str) -> Option<Option<Self>> {
        let is_key = |keys: [&str; 2]| keys.iter().any(|it| it.eq_ignore_ascii_case(key.trim()));
        if is_key(["boxorder", "goalorder"]) {
            return value
                .contains(|it: char| it.is_ascii_digit())
                .then_some(Some(Self::NumberedBoxes));
        }
        let name = value.split(|it: char| !it.is_alphanumeric()).find(|it| !it.is_empty())?;
        let others = [Self::Hexoban, Self::Trioban, Self::Octoban, Self::Multiban];
        let game = others.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        let is_known = game.is_some() || value.trim().eq_ignore_ascii_case(CLASSIC);
        (is_known && is_key(["game", "variant"])).then_some(game)
    }

    /// Like [`Self::named_by`], for a line such as `Game: Hexoban`.
    pub fn named_in_line(line: &str) -> Option<Option<Self>> {
        let (key, value) = line.split_once([':', '='])?;
        Self::named_by(key.trim_start().trim_start_matches(';'), value)
    }

    /// The same for all the lines of some notes. Another game outranks Sokoban.
    fn named_in(notes: &str) -> Option<Option<Self>> {
        notes.lines().filter_map(Self::named_in_line).reduce(Option::or)
    }

    /// The game of a level with these `notes`, in a collection whose levels are of the `usual` one.
    pub fn of_level(notes: &str, usual: Option<Self>) -> Option<Self> {
        Self::named_in(notes).unwrap_or(usual)
    }
}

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
            Some(_) => prepend(old_lines, &mut self.notes),
            None if usual.is_some() => prepend(&line_for(None), &mut self.notes),
            None => {}
        }
    }
}
