//! Adding, removing and ordering levels, each in one step of the history.

use std::ops::Range;
use std::sync::Arc;

use super::content::{Content, Entry};
use super::{Document, Gesture};
use crate::level::{Board, Level};

/// The levels that new ones replace: none, after the current level, or that one if it is blank.
pub(super) fn place_for_new(document: &Document) -> Range<usize> {
    let blank = Level::from(Board::blank(document.board().rows(), document.board().columns()));
    let after = document.current() + 1;
    after - usize::from(*document.level() == blank)..after
}

pub fn add(document: &mut Document, gesture: Option<Gesture>, entries: Vec<Arc<Entry>>) {
    let place = place_for_new(document);
    document.splice(gesture, place.clone(), entries, place.start);
}

pub fn insert(document: &mut Document, entry: Entry) {
    let after = document.current() + 1;
    document.splice(None, after..after, vec![Arc::new(entry)], after);
}

/// Replaces the levels from the first selected to the last, or as far as `reach`.
fn rearrange(
    document: &mut Document,
    reach: usize,
    arrange: impl FnOnce(Vec<Arc<Entry>>, Vec<Arc<Entry>>) -> (Vec<Arc<Entry>>, Range<usize>),
) {
    let selected = document.selected();
    let range = selected[0].min(reach)..selected[selected.len() - 1].max(reach) + 1;
    let part = |is_selected: bool| {
        let indices = range.clone().filter(|&index| document.is_selected(index) == is_selected);
        indices.map(|index| Arc::clone(&document.entries()[index])).collect()
    };
    let (entries, chosen) = arrange(part(true), part(false));
    let shown = entries
        .iter()
        .position(|entry| entry.id == document.entry().id)
        .filter(|at| chosen.contains(at));
    document.splice(None, range.clone(), entries, range.start + shown.unwrap_or(chosen.start));
    document.select(chosen.map(|at| range.start + at));
}

/// Puts copies of the selected levels after the last of them, and selects those.
pub fn duplicate(document: &mut Document) {
    let selected = document.selected();
    let after = selected[selected.len() - 1] + 1;
    let copies = selected.iter().map(|&index| Arc::new(document.entries()[index].duplicate()));
    document.splice(None, after..after, copies.collect(), after);
    document.select(after..after + selected.len());
}

/// A blank level is left if there is no other.
pub fn delete(document: &mut Document) {
    let is_all = document.selected_count() == document.entries().len();
    rearrange(document, document.current(), |_, others| {
        (if is_all { Content::blank(8, 8).entries } else { others }, 0..0)
    });
}

/// Brings the selected levels together: before level `to` if that is above the current one, else after it.
pub fn shift(document: &mut Document, to: usize) {
    if to >= document.entries().len() || document.is_selected(to) {
        return;
    }
    let (target, is_up) = (document.entries()[to].id, to < document.current());
    rearrange(document, to, |moved, mut others| {
        let place =
            others.iter().position(|entry| entry.id == target).unwrap_or(0) + usize::from(!is_up);
        let chosen = place..place + moved.len();
        others.splice(place..place, moved);
        (others, chosen)
    });
}

pub fn sort<Key: Ord>(document: &mut Document, key: impl Fn(&Entry) -> Key) {
    let (mut entries, shown) = (document.entries().to_vec(), document.entry().id);
    entries.sort_by_cached_key(|entry| key(entry));
    let current = entries.iter().position(|entry| entry.id == shown).unwrap_or(0);
    document.splice(None, 0..entries.len(), entries, current);
}
