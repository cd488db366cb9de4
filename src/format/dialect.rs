//! What a format provides so that a file can be changed in place.

use std::ops::Range;

use super::patch::{Patch, Piece};
use crate::level::{Collection, Level};

/// A level, and whether its solution is marked as the solver's.
#[derive(Clone, Copy, PartialEq)]
pub struct Version<'a> {
    pub level: &'a Level,
    pub is_solvers: bool,
}

/// The text round the levels of a file.
pub struct Frame<'a> {
    pub text: &'a str,
    /// The range of `text` that the levels take up.
    pub levels: Range<usize>,
    /// The pieces that will replace that range.
    pub new_levels: &'a [Piece],
}

impl Frame<'_> {
    pub fn header(&self) -> &str {
        &self.text[..self.levels.start]
    }
}

/// How a format's text is changed.
pub trait Dialect {
    /// Changes to the text before and after the levels, for the collection's own fields.
    fn about(&self, frame: &Frame<'_>, old: &Collection, new: &Collection) -> Patch;
    /// Changes to `core`, the text of one level, with offsets counted from its start.
    fn change(&self, core: &str, old: Version<'_>, new: Version<'_>) -> Option<Patch>;
    /// The text of a new level, in the style of `model`, whose text is `core`.
    fn imitate(
        &self,
        core: &str,
        model: Version<'_>,
        new: Version<'_>,
        number: usize,
    ) -> Option<String>;
    /// The number in a level's heading, if the format has such headings.
    fn number_of(&self, _core: &str) -> Option<usize> {
        None
    }
    /// Whether the text between two levels holds a comment, and not only spacing and separators.
    fn has_comment(&self, between: &str) -> bool;
    /// Adapts `own`, the text after a level, so that another level can follow it.
    fn joint(&self, own: &str) -> String;
    /// Two marker lines, for a format whose text can be ambiguous: one that fixes the file's
    /// layout, and one that shows where a level starts.
    fn boundary_marks(&self) -> Option<[String; 2]> {
        None
    }
}

pub fn has_same_about(a: &Collection, b: &Collection) -> bool {
    (&a.title, &a.author, &a.notes, &a.private_notes, &a.data)
        == (&b.title, &b.author, &b.notes, &b.private_notes, &b.data)
}
