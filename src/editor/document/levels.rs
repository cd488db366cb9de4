//! The commands on the collection's levels and texts, which work in any mode.

use super::content::Entry;
use super::{Document, Field, Gesture, arrange};
use crate::editor::runtime::Message;
use crate::level::Board;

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
}

impl LevelsCommand {
    pub fn is_allowed(&self, document: &Document) -> bool {
        let (current, count) = (document.current(), document.entries().len());
        match *self {
            Self::Previous => current > 0,
            Self::Next => current + 1 < count,
            Self::Delete => count > document.selected_count(),
            Self::Move { from, .. } => from < count,
            Self::MoveUp => !document.is_selected(0),
            Self::MoveDown => !document.is_selected(count - 1),
            Self::Show(_) | Self::Pick(_) | Self::PickUpTo(_) | Self::PickAll => true,
            Self::Add
            | Self::Duplicate
            | Self::WriteLevelText(..)
            | Self::WriteCollectionText(..) => true,
        }
    }

    /// Whether it only chooses levels, and leaves the document as it is.
    pub fn only_selects(&self) -> bool {
        use LevelsCommand::{Next, Pick, PickAll, PickUpTo, Previous, Show};
        matches!(self, Show(_) | Previous | Next | Pick(_) | PickUpTo(_) | PickAll)
    }

    pub fn apply(self, document: &mut Document, message: &mut Message) {
        let (current, count, mut selected) =
            (document.current(), document.entries().len(), document.selected());
        match self {
            Self::Show(index) => document.show(index),
            Self::Previous => document.show(current - 1),
            Self::Next => document.show(current + 1),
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
                arrange::insert(document, Entry::new(blank.into()));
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
                    *field.pick([&mut level.title, &mut level.author, &mut level.notes]) = text;
                })
            }
            Self::WriteCollectionText(field, text) => {
                document.edit_about(Some(Gesture::CollectionText(field)), |about, _| {
                    *field.pick([&mut about.title, &mut about.author, &mut about.notes]) = text;
                })
            }
        }
    }
}
