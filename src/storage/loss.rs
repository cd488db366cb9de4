//! What one file holds that no other does.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::Risk;
use crate::format::{Format, Original, Reading, lurd};
use crate::level::{Board, Collection, Level, UNTITLED};

/// The most characters of a comment that are quoted to the user.
const LONGEST_QUOTE: usize = 40;

/// Something that a file says about a board.
#[derive(PartialEq, Eq, Hash)]
enum Fact<'a> {
    Title(&'a str),
    Author(&'a str),
    Notes(&'a str),
    PrivateNotes(&'a str),
    Unpublished,
    Data(&'a (String, String)),
    Moves(String),
    /// The title or the notes of a saved game.
    Caption(&'a str),
}

fn facts_of<'a>(level: &'a Level, collection: &'a Collection) -> Vec<Fact<'a>> {
    let some = |text: &'a str| Some(text).filter(|text| !text.is_empty());
    let mut facts: Vec<Fact<'a>> = level.data.iter().map(Fact::Data).collect();
    facts.extend(some(&level.title).map(Fact::Title));
    facts.extend(some(collection.author_of(level)).map(Fact::Author));
    facts.extend(some(&level.notes).map(Fact::Notes));
    facts.extend(some(&level.private_notes).map(Fact::PrivateNotes));
    facts.extend(level.unpublished.then_some(Fact::Unpublished));
    for record in level.records() {
        facts.push(Fact::Moves(lurd::spelled_out(record.moves).to_ascii_lowercase()));
        let captions = [record.title, record.notes].into_iter().filter(|&it| it != UNTITLED);
        facts.extend(captions.filter_map(some).map(Fact::Caption));
    }
    facts
}

/// The risks of losing what was not read of a file: its bad levels, and the text around an excerpt.
pub fn unread(reading: &Reading) -> Vec<Risk> {
    let count = reading.bad_levels.len();
    let levels =
        reading.bad_levels.first().map(|it| Risk::UnreadLevels { count, first: it.clone() });
    levels.into_iter().chain(reading.is_excerpt.then_some(Risk::OtherText)).collect()
}

fn has_notes(reading: &Reading) -> bool {
    let Collection { notes, levels, .. } = &reading.collection;
    !notes.is_empty() || levels.iter().any(|level| !level.notes.is_empty())
}

/// Whether a file is a report or a program with rows in it, going by its extension.
pub fn is_prose(path: &Path, reading: &Reading) -> bool {
    let extension = path.extension().map(|it| it.to_string_lossy());
    let is_foreign =
        extension.is_some_and(|it| it.parse::<u32>().is_err()) && Format::of_path(path).is_none();
    // XSB takes any text for notes.
    is_foreign && reading.format == Format::Xsb && has_notes(reading)
}

/// The comments of `old` that none of the `others` has.
pub fn comments(old: &Original<'_>, others: &[Original<'_>]) -> Option<Risk> {
    let mut lost = old.comments();
    if !lost.is_empty() {
        let kept: HashSet<&str> = others.iter().flat_map(Original::comments).collect();
        lost.retain(|comment| !kept.contains(comment));
    }
    let first = lost.iter().find(|it| it.contains(char::is_alphanumeric)).or(lost.first())?;
    let quote = first.lines().next()?.trim().chars().take(LONGEST_QUOTE).collect();
    Some(Risk::Comments { count: lost.len(), line: old.line_of(first), first: quote })
}

/// The levels, solutions and texts of `old` that none of the `others` has.
pub fn work(old: &Reading, others: &[Original<'_>]) -> Vec<Risk> {
    let others = || others.iter().map(|it| &it.reading.collection);
    let mut kept: HashMap<&Board, HashSet<Fact<'_>>> = HashMap::new();
    for collection in others() {
        for level in &collection.levels {
            kept.entry(&level.board).or_default().extend(facts_of(level, collection));
        }
    }
    let Collection { title, notes, private_notes, data, levels, .. } = &old.collection;
    let is_kept = [
        ("title", title.is_empty() || others().any(|it| it.title == *title)),
        ("notes", others().any(|it| it.notes.contains(notes)) || notes.is_empty()),
        (
            "data",
            data.iter().all(|(key, value)| others().any(|it| it.data.get(key) == Some(value))),
        ),
    ];
    let lost_about = is_kept.into_iter().filter(|(_, is_kept)| !is_kept);
    let mut texts: Vec<String> =
        lost_about.map(|(name, _)| format!("the collection's {name}")).collect();
    let (mut boards, mut solutions, mut private) = (Vec::new(), Vec::new(), Vec::new());
    if !private_notes.is_empty() && !others().any(|it| it.private_notes.contains(private_notes)) {
        private.push("the collection's private notes".to_owned());
    }
    for (index, level) in levels.iter().enumerate() {
        let label = || level.label(index + 1);
        let Some(kept) = kept.get(&level.board) else {
            boards.push(label());
            continue;
        };
        // The solver's answer may simply be replaced by another.
        let is_replaced = |fact: &Fact<'_>| {
            old.solvers_answers.contains(&index)
                && *fact == Fact::Moves(level.solution.to_ascii_lowercase())
                && kept.iter().any(|it| matches!(it, Fact::Moves(_)))
        };
        let mut lost = facts_of(level, &old.collection);
        lost.retain(|fact| !kept.contains(fact) && !is_replaced(fact));
        let loses_moves = lost.iter().any(|fact| matches!(fact, Fact::Moves(_)));
        solutions.extend(loses_moves.then(label));
        for fact in lost {
            let (list, name) = match fact {
                Fact::Title(_) => (&mut texts, "title"),
                Fact::Author(_) => (&mut texts, "author"),
                Fact::Notes(_) => (&mut texts, "notes"),
                Fact::Data(_) => (&mut texts, "data"),
                Fact::Caption(_) if !loses_moves => (&mut texts, "text about a saved game"),
                Fact::PrivateNotes(_) => (&mut private, "private notes"),
                Fact::Unpublished => (&mut private, "unpublished mark"),
                Fact::Caption(_) | Fact::Moves(_) => continue,
            };
            list.push(format!("the {name} of level {}", index + 1));
        }
    }
    let counted = |names: Vec<String>| Some((names.len(), names.into_iter().next()?));
    let risks = [
        counted(boards).map(|(count, first)| Risk::OtherLevels { count, first }),
        counted(solutions).map(|(count, first)| Risk::Solutions { count, first }),
        counted(private).map(|(count, first)| Risk::PrivateFields { count, first }),
        counted(texts).map(|(count, first)| Risk::Texts { count, first }),
    ];
    risks.into_iter().flatten().collect()
}
