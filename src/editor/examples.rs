//! The project's own levels, compiled in.

use std::sync::LazyLock;

use crate::format;
use crate::level::Collection;

const FILES: [&str; 4] = [
    include_str!("../../levels/classic.ron"),
    include_str!("../../levels/first-steps.ron"),
    include_str!("../../levels/one-box.ron"),
    include_str!("../../levels/several-boxes.ron"),
];

pub fn examples() -> &'static [Collection] {
    static READ: LazyLock<Vec<Collection>> = LazyLock::new(|| {
        FILES
            .iter()
            .filter_map(|file| format::read_text(file).ok())
            .map(|reading| reading.collection)
            .collect()
    });
    &READ
}
