//! Games that share Sokoban's notation and have other rules. Their levels are kept, but never
//! played or solved.

use std::fmt;
use std::path::Path;

pub const CLASSIC: &str = "Sokoban";

/// The keys of the lines that `rule_lines.rs` reads.
pub const OWN_KEY: &str = "boxwright_rules";
pub const ORDER_KEYS: [&str; 2] = ["boxorder", "goalorder"];

/// One of those as it is spelt here, if this key and value give a level other rules.
pub fn rule_key(key: &str, value: &str) -> Option<&'static str> {
    let mut keys = ORDER_KEYS.into_iter().chain([OWN_KEY]);
    let key = keys.find(|it| it.eq_ignore_ascii_case(key.trim()))?;
    (key == OWN_KEY || value.contains(|it: char| it.is_ascii_digit())).then_some(key)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OtherGame {
    Hexoban,
    Trioban,
    Octoban,
    Multiban,
    /// Notes have a line with rules that was not taken into a board.
    UnreadRules,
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
            Self::UnreadRules => {
                "Sokoban+ with a line of colours or rules that does not fit its board, or is not below it"
            }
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
        if rule_key(key, value).is_some() {
            return Some(Some(Self::UnreadRules));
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
        Self::named_by(key.trim_start_matches(|it: char| !it.is_alphanumeric()), value)
    }

    /// The same for all the lines of some notes. Another game outranks Sokoban.
    pub(super) fn named_in(notes: &str) -> Option<Option<Self>> {
        notes.lines().filter_map(Self::named_in_line).reduce(Option::or)
    }

    /// The game of a level with these `notes`, in a collection whose levels are of the `usual` one.
    pub fn of_level(notes: &str, usual: Option<Self>) -> Option<Self> {
        Self::named_in(notes).unwrap_or(usual)
    }
}
