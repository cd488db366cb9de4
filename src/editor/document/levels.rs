//! The commands on the collection's levels and texts, which work in any mode.

use super::content::Entry;
use super::{Document, Field, Gesture, Numbering, arrange};
use crate::editor::runtime::Message;
use crate::level::{Board, counted};

#[derive(Clone, Debug, PartialEq)]
pub enum LevelsCommand {
    Show(usize),
    Previous,
    Next,
    /// Adds a level to those selected in the list, or takes it out.
    Pick(usize),
    /// Selects from the current level to this one.
    PickUpTo(usize),
    PickAll,
    Add,
    Duplicate,
    Delete,
    Move {
        from: usize,
        to: usize,
    },
    MoveUp,
    MoveDown,
    WriteLevelText(Field, String),
    WriteCollectionText(Field, String),
    /// These three act on every selected level.
    WriteAuthors(String),
    NumberTitles(String),
    /// Marks them all, unless they all have the mark, which they then lose.
    ToggleUnpublished,
}

/// The first of these levels that can be gone to. Play passes over the unpublished ones.
fn first_of(
    mut indices: impl Iterator<Item = usize>,
    document: &Document,
    is_playing: bool,
) -> Option<usize> {
    indices.find(|&index| !is_playing || !document.entries()[index].level.unpublished)
}

impl LevelsCommand {
    pub fn is_allowed(&self, document: &Document, is_playing: bool) -> bool {
        let (current, count) = (document.current(), document.entries().len());
        match *self {
            Self::Previous => first_of((0..current).rev(), document, is_playing).is_some(),
            Self::Next => first_of(current + 1..count, document, is_playing).is_some(),
            Self::Delete => count > 1,
            Self::Move { from, .. } => from < count,
            Self::MoveUp => !document.is_selected(0),
            Self::MoveDown => !document.is_selected(count - 1),
            Self::Show(_) | Self::Pick(_) | Self::PickUpTo(_) | Self::PickAll => true,
            Self::Add
            | Self::Duplicate
            | Self::WriteLevelText(..)
            | Self::WriteCollectionText(..)
            | Self::WriteAuthors(_)
            | Self::NumberTitles(_)
            | Self::ToggleUnpublished => true,
        }
    }

    /// Whether it only chooses levels, and leaves the document as it is.
    pub fn only_selects(&self) -> bool {
        use LevelsCommand::{Next, Pick, PickAll, PickUpTo, Previous, Show};
        matches!(self, Show(_) | Previous | Next | Pick(_) | PickUpTo(_) | PickAll)
    }

    /// `user` is the name of whoever is at work, if that is known.
    pub fn apply(
        self,
        document: &mut Document,
        is_playing: bool,
        user: &str,
        message: &mut Message,
    ) {
        let (current, count, mut selected) =
            (document.current(), document.entries().len(), document.selected());
        match self {
            Self::Show(index) => document.show(index),
            Self::Previous => {
                document.show(first_of((0..current).rev(), document, is_playing).unwrap_or(current))
            }
            Self::Next => {
                document.show(first_of(current + 1..count, document, is_playing).unwrap_or(current))
            }
            Self::Pick(index) if document.is_selected(index) => {
                selected.retain(|&it| it != index);
                document.select(selected);
            }
            Self::Pick(index) => document.select(selected.into_iter().chain([index])),
            Self::PickUpTo(index) => {
                document.select(index.min(current)..=index.clamp(current, count - 1))
            }
            Self::PickAll => document.select(0..count),
            Self::Add => {
                let blank = Board::blank(document.board().rows(), document.board().columns());
                arrange::insert(document, Entry::new(document.new_level(blank, user)));
            }
            Self::Duplicate => arrange::duplicate(document),
            Self::Delete => {
                message.say(match selected.len() {
                    1 => format!("Deleted level {}. Undo brings it back.", current + 1),
                    count => format!("Deleted {count} levels. Undo brings them back."),
                });
                arrange::delete(document);
            }
            Self::Move { from, to } => {
                if !document.is_selected(from) {
                    document.show(from);
                }
                arrange::shift(document, to);
            }
            Self::MoveUp => arrange::shift(document, selected[0] - 1),
            Self::MoveDown => arrange::shift(document, selected[selected.len() - 1] + 1),
            Self::WriteLevelText(field, text) => {
                document.edit_level(Some(Gesture::LevelText(field)), |level| {
                    *field.pick([
                        &mut level.title,
                        &mut level.author,
                        &mut level.notes,
                        &mut level.private_notes,
                    ]) = text;
                })
            }
            Self::WriteCollectionText(field, text) => {
                document.edit_about(Some(Gesture::CollectionText(field)), |about, _| {
                    *field.pick([
                        &mut about.title,
                        &mut about.author,
                        &mut about.notes,
                        &mut about.private_notes,
                    ]) = text;
                })
            }
            Self::WriteAuthors(name) => {
                document.edit_selected(Some(Gesture::AuthorOfSelected), |level| {
                    level.author.clone_from(&name)
                });
                message.say(format!(
                    "All {} get this author. Undo brings back the old names.",
                    counted(selected.len(), "level")
                ));
            }
            Self::NumberTitles(pattern) => {
                // The published titles must have no gap.
                let skips = document.selected_unpublished() < selected.len();
                let (numbering, mut count) = (Numbering::of(&pattern), 0);
                document.edit_selected(None, |level| {
                    if !(skips && level.unpublished) {
                        level.title = numbering.title(count);
                        count += 1;
                    }
                });
                let rest =
                    if count < selected.len() { ", and passed over the unpublished" } else { "" };
                message.say(format!("Numbered {}{rest}.", counted(count, "title")));
            }
            Self::ToggleUnpublished => {
                let marks = document.selected_unpublished() < selected.len();
                document.edit_selected(None, |level| level.unpublished = marks);
                let verb = if marks { "stay out of" } else { "go into" };
                message.say(format!(
                    "{} will {verb} what you export.",
                    counted(selected.len(), "level")
                ));
            }
        }
    }
}
