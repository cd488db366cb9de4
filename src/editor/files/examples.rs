//! The project's own levels, compiled in.

use std::sync::{Arc, LazyLock};

use crate::editor::document::Content;
use crate::format::{self, Reading};

const FILES: [&str; 5] = [
    include_str!("../../../levels/classic.ron"),
    include_str!("../../../levels/first-steps.ron"),
    include_str!("../../../levels/one-box.ron"),
    include_str!("../../../levels/several-boxes.ron"),
    include_str!("../../../levels/rules.ron"),
];

/// What a newcomer sees first: the exercise's longer sample, alone and in no collection.
pub fn first_example() -> Option<Content> {
    let mut content = Content::from(examples().first()?.clone());
    Some(Content { about: Arc::default(), entries: vec![content.entries.pop()?] })
}

pub fn examples() -> &'static [Reading] {
    static READ: LazyLock<Vec<Reading>> =
        LazyLock::new(|| FILES.iter().filter_map(|file| format::read_text(file).ok()).collect());
    &READ
}
