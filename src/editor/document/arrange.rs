//! Adding, removing and ordering levels, each in one step of the history.

use std::sync::Arc;

use super::{Document, Entry, Gesture};
use crate::level::{Board, Level};

/// Adds `entries` after the current level, or in its place if that is blank and untouched.
pub fn add(document: &mut Document, gesture: Option<Gesture>, entries: Vec<Arc<Entry>>) {
    let blank = Level::from(Board::blank(document.board().rows(), document.board().columns()));
    let after = document.current() + 1;
    let first = after - usize::from(*document.level() == blank);
    document.splice(gesture, first..after, entries, first);
}

pub fn insert(document: &mut Document, entry: Entry) {
    let after = document.current() + 1;
    document.splice(None, after..after, vec![Arc::new(entry)], after);
}

pub fn delete(document: &mut Document) {
    let current = document.current();
    document.splice(None, current..current + 1, Vec::new(), current);
}

pub fn shift(document: &mut Document, from: usize, to: usize) {
    let range = from.min(to)..from.max(to).saturating_add(1);
    let Some(mut entries) = document.entries().get(range.clone()).map(<[_]>::to_vec) else {
        return;
    };
    if from < to {
        entries.rotate_left(1)
    } else {
        entries.rotate_right(1)
    }
    document.show(from);
    document.splice(None, range, entries, to);
}

pub fn sort<Key: Ord>(document: &mut Document, key: impl Fn(&Entry) -> Key) {
    let (mut entries, shown) = (document.entries().to_vec(), document.entry().id);
    entries.sort_by_cached_key(|entry| key(entry));
    let current = entries.iter().position(|entry| entry.id == shown).unwrap_or(0);
    document.splice(None, 0..entries.len(), entries, current);
}
