//! The project's own levels, compiled in.

use std::sync::LazyLock;

use crate::format::{self, Reading};

const FILES: [&str; 4] = [
    include_str!("../../../levels/classic.ron"),
    include_str!("../../../levels/first-steps.ron"),
    include_str!("../../../levels/one-box.ron"),
    include_str!("../../../levels/several-boxes.ron"),
];

pub fn examples() -> &'static [Reading] {
    static READ: LazyLock<Vec<Reading>> =
        LazyLock::new(|| FILES.iter().filter_map(|file| format::read_text(file).ok()).collect());
    &READ
}
