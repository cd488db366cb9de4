//! Which rules a format can hold. Another program would play a level without them as a different one.

use super::{Fault, Format, WriteError};
use crate::level::{Board, Collection, listed, rule_lines};

/// The numbers of so many further levels are listed.
const MAX_LISTED: usize = 20;

impl Format {
    /// The rules of a board that this format has no way to say, in words.
    pub(crate) fn lacks_for(self, board: &Board) -> Option<String> {
        let mut names = board.rule_names();
        match self {
            Self::Ron | Self::Json => names.clear(),
            Self::Xsb if rule_lines::order_lines(board).is_none() => names[0] = "colour 99",
            Self::Xsb => names.retain(|&name| name != "colours"),
            Self::Slc | Self::Grid => {}
        }
        (!names.is_empty()).then(|| listed(&names))
    }

    /// Itself, if it can hold the rules of all these boards.
    pub(crate) fn or_ron<'a>(self, mut boards: impl Iterator<Item = &'a Board>) -> Self {
        if boards.all(|it| it.is_classic() || self.lacks_for(it).is_none()) {
            self
        } else {
            Self::Ron
        }
    }
}

/// Fails at the first level that the format cannot hold, and names the others too.
pub fn check_rules(collection: &Collection, format: Format) -> Result<(), WriteError> {
    let levels = collection.levels.iter().enumerate().filter(|(_, it)| !it.board.is_classic());
    let mut unfit =
        levels.filter_map(|(index, it)| Some((index, it, format.lacks_for(&it.board)?)));
    let Some((index, level, rules)) = unfit.next() else { return Ok(()) };
    let labels = unfit.by_ref().take(MAX_LISTED).map(|(index, level, _)| level.label(index + 1));
    let mut others: Vec<String> = labels.collect();
    others.extend(Some(unfit.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    let others = match others.is_empty() {
        true => String::new(),
        false => format!(", nor those of {}", others.join("; ")),
    };
    let name =
        if level.title.is_empty() { "this level".to_owned() } else { level.label(index + 1) };
    let words = format!("{format} cannot hold the rules of {name} ({rules}){others}");
    Err(WriteError::in_level(index, Fault::Rules(words)))
}
