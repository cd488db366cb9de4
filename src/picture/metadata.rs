//! The credits that a picture file carries beside its pixels.

use std::collections::HashSet;

use crate::level::{Collection, PublicCopy};

/// Everyone who made one of the levels, in the order of their first. The collection's author leads.
pub fn authors(collection: &Collection) -> Vec<&str> {
    let of_levels = collection.levels.iter().map(|level| collection.author_of(level));
    let (mut all, mut seen): (Vec<&str>, HashSet<&str>) = (of_levels.collect(), HashSet::new());
    all.retain(|&name| !name.is_empty() && seen.insert(name));
    all.sort_by_key(|&name| name != collection.author);
    all
}

/// Texts under the keywords that PNG defines, without the empty ones.
pub fn of(PublicCopy { collection, .. }: &PublicCopy) -> Vec<(&'static str, String)> {
    let (title, description) = match &collection.levels[..] {
        [level] => {
            let lines = collection.title.lines().chain(level.credit_lines());
            (&level.title, lines.collect::<Vec<&str>>().join("\n"))
        }
        _ => (&collection.title, String::new()),
    };
    let texts = [
        ("Title", title.clone()),
        ("Author", authors(collection).join(", ")),
        ("Description", description),
        ("Comment", collection.notes.clone()),
    ];
    texts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}
