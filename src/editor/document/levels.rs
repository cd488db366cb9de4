//! The commands on the collection's levels and texts, which work in any mode.

use super::content::Entry;
use super::{Document, Gesture, arrange};
use crate::editor::command::Command;
use crate::editor::desk::Outbox;
use crate::level::Board;

pub fn change(command: Command, document: &mut Document, outbox: &mut Outbox) {
    use Command as C;
    let current = document.current();
    match command {
        C::ShowLevel(index) => document.show(index),
        C::PreviousLevel => document.show(current - 1),
        C::NextLevel => document.show(current + 1),
        C::AddLevel => {
            let blank = Board::blank(document.board().rows(), document.board().columns());
            arrange::insert(document, Entry::new(blank.into()));
        }
        C::PickLevel(index) => {
            let mut selected = document.selected();
            if document.is_selected(index) {
                selected.retain(|&it| it != index)
            } else {
                selected.push(index)
            }
            document.select(&selected);
        }
        C::PickLevelsUpTo(index) => {
            let last = index.max(current).min(document.entries().len() - 1);
            document.select(&(index.min(current)..=last).collect::<Vec<usize>>());
        }
        C::PickAllLevels => document.select(&(0..document.entries().len()).collect::<Vec<usize>>()),
        C::DuplicateLevel => arrange::duplicate(document),
        C::DeleteLevel => {
            outbox.say(match document.selected_count() {
                1 => format!("Deleted level {}. Undo brings it back.", current + 1),
                count => format!("Deleted {count} levels. Undo brings them back."),
            });
            arrange::delete(document);
        }
        C::MoveLevel { from, to } if from < document.entries().len() => {
            if !document.is_selected(from) {
                document.show(from);
            }
            arrange::shift(document, to);
        }
        C::MoveLevelUp => arrange::shift(document, document.selected()[0] - 1),
        C::MoveLevelDown => {
            arrange::shift(document, document.selected().last().unwrap_or(&current) + 1)
        }
        C::WriteLevelText(field, text) => {
            document.edit_level(Some(Gesture::LevelText(field)), |level| {
                *field.pick([&mut level.title, &mut level.author, &mut level.notes]) = text;
            })
        }
        C::WriteCollectionText(field, text) => {
            document.edit_about(Gesture::CollectionText(field), |about| {
                *field.pick([&mut about.title, &mut about.author, &mut about.notes]) = text;
            })
        }
        _ => {}
    }
}
