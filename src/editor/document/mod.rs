//! The open collection and its history. Every change to it is made here, and saving makes none.

pub mod arrange;
mod content;
mod guests;
mod history;
mod levels;
mod lineage;
mod mirroring;
mod numbering;
mod tool;
mod tools;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use crate::level::{Board, Collection, Level};
pub use content::{Content, Entry, Found, LevelId};
pub use guests::{Guests, Welcome, add_guests};
pub use history::Revision;
use history::{Change, History, Step};
pub use levels::LevelsCommand;
pub use lineage::{Lineage, Occasion, VersionId};
pub use mirroring::Mirroring;
pub use numbering::Numbering;
pub use tool::Tool;
pub use tools::{Brush, ClickEffect, Tools, TrialEdit, has_several};

/// What is written about a collection or a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Title,
    Author,
    Notes,
    PrivateNotes,
}

impl Field {
    /// Picks this field's value out of the four.
    pub fn pick<T>(self, [title, author, notes, private_notes]: [T; 4]) -> T {
        match self {
            Self::Title => title,
            Self::Author => author,
            Self::Notes => notes,
            Self::PrivateNotes => private_notes,
        }
    }
}

/// Changes made in one gesture, with nothing between them, are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Stroke,
    Resize,
    Try,
    LevelText(Field),
    CollectionText(Field),
    AuthorOfSelected,
}

pub struct Document {
    content: Content,
    current: usize,
    /// The levels that are selected in the list besides the current one.
    picked: HashSet<LevelId>,
    revision: Revision,
    saved: Option<Revision>,
    history: History,
    /// The gesture that made the last step, while it can still add to it.
    gesture: Option<Gesture>,
    /// States of its levels that may have to be kept as versions, until the tab takes them.
    pub(super) to_keep: Vec<(Arc<Entry>, Occasion)>,
}

impl Document {
    pub(super) fn new(content: Content) -> Self {
        let (revision, (picked, history, gesture, to_keep)) = (Revision::new(), Default::default());
        let saved = Some(revision);
        Self { content, current: 0, picked, revision, saved, history, gesture, to_keep }
    }

    /// Has the level on show kept as a version, as it is now.
    pub fn keep_version(&mut self, occasion: Occasion) {
        self.to_keep.push((Arc::clone(self.entry()), occasion));
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn about(&self) -> &Collection {
        &self.content.about
    }

    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.content.entries
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn entry(&self) -> &Arc<Entry> {
        &self.content.entries[self.current]
    }

    pub fn level(&self) -> &Level {
        &self.entry().level
    }

    pub fn board(&self) -> &Board {
        self.entry().board()
    }

    /// A level that the `user` has made. In somebody else's collection it has to say so.
    pub fn new_level(&self, board: Board, user: &str) -> Level {
        let is_guest = !["", user].contains(&&*self.about().author);
        Level { author: if is_guest { user } else { "" }.to_owned(), ..board.into() }
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn is_dirty(&self) -> bool {
        self.saved != Some(self.revision)
    }

    /// Notes which revision the file holds, if any.
    pub fn mark_saved(&mut self, revision: Option<Revision>) {
        self.saved = revision;
    }

    pub fn is_selected(&self, index: usize) -> bool {
        index == self.current
            || self.entries().get(index).is_some_and(|it| self.picked.contains(&it.id))
    }

    /// In order. The current level is always among them.
    pub fn selected(&self) -> Vec<usize> {
        if self.picked.is_empty() {
            return vec![self.current];
        }
        (0..self.entries().len()).filter(|&index| self.is_selected(index)).collect()
    }

    /// How many of the selected levels are unpublished.
    pub fn selected_unpublished(&self) -> usize {
        self.selected().into_iter().filter(|&index| self.entries()[index].level.unpublished).count()
    }

    pub fn selected_count(&self) -> usize {
        1 + self.picked.len()
    }

    /// Selects these levels, and keeps the current one if it is among them.
    pub fn select(&mut self, indices: impl IntoIterator<Item = usize>) {
        let indices: Vec<usize> = indices.into_iter().collect();
        let Some(&first) = indices.first() else { return };
        self.show(if indices.contains(&self.current) { self.current } else { first });
        let others = indices.iter().filter(|&&index| index != self.current);
        self.picked = others.filter_map(|&index| Some(self.entries().get(index)?.id)).collect();
    }

    pub fn show(&mut self, index: usize) {
        self.picked.clear();
        self.current = index.min(self.entries().len() - 1);
        self.end_gesture();
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// The level as it was before `gesture` began.
    fn entry_before(&self, gesture: Option<Gesture>) -> &Arc<Entry> {
        let step =
            self.history.last_done().filter(|_| gesture.is_some() && self.gesture == gesture);
        step.and_then(|step| step.change.entries.first()).unwrap_or(self.entry())
    }

    pub fn board_before(&self, gesture: Gesture) -> &Board {
        self.entry_before(Some(gesture)).board()
    }

    pub fn edit_entry(&mut self, gesture: Option<Gesture>, edit: impl FnOnce(&mut Entry)) {
        let mut entry = Entry::clone(self.entry());
        edit(&mut entry);
        entry.is_touched = true;
        self.splice(gesture, self.current..self.current + 1, vec![Arc::new(entry)], self.current);
    }

    pub fn edit_level(&mut self, gesture: Option<Gesture>, edit: impl FnOnce(&mut Level)) {
        self.edit_entry(gesture, |entry| edit(&mut entry.level));
    }

    /// Edits every selected level in one step, and they stay selected.
    pub fn edit_selected(&mut self, gesture: Option<Gesture>, mut edit: impl FnMut(&mut Level)) {
        let (selected, picked) = (self.selected(), self.picked.clone());
        let range = selected[0]..selected[selected.len() - 1] + 1;
        let mut entries = self.entries()[range.clone()].to_vec();
        for index in selected {
            let entry = Arc::make_mut(&mut entries[index - range.start]);
            edit(&mut entry.level);
            entry.is_touched |= *entry != *self.entries()[index];
        }
        self.splice(gesture, range, entries, self.current);
        self.picked = picked;
    }

    pub fn edit_board(&mut self, gesture: Option<Gesture>, edit: impl FnOnce(&mut Board)) {
        let mut board = self.board().clone();
        edit(&mut board);
        self.set_board(gesture, board);
    }

    /// The level's solutions and snapshots follow, as far as their pushes are still possible. They
    /// follow from where the gesture began, so the boards on its way leave no mark on them.
    pub fn set_board(&mut self, gesture: Option<Gesture>, board: Board) {
        let mut entry = Entry::clone(self.entry_before(gesture));
        entry.set_board(board);
        self.edit_entry(gesture, |own| *own = entry);
    }

    /// Edits the collection's texts and data, and the level on show, in one step.
    pub fn edit_about(
        &mut self,
        gesture: Option<Gesture>,
        edit: impl FnOnce(&mut Collection, &mut Level),
    ) {
        let (mut about, mut entry) = (self.about().clone(), Entry::clone(self.entry()));
        edit(&mut about, &mut entry.level);
        let (range, entries) = (self.current..self.current + 1, vec![Arc::new(entry)]);
        self.record(gesture, Change { range, entries, about: about.into() }, self.current);
    }

    /// Puts `entries` in the place of those in `range`, and then shows level `current`.
    pub fn splice(
        &mut self,
        gesture: Option<Gesture>,
        range: Range<usize>,
        entries: Vec<Arc<Entry>>,
        current: usize,
    ) {
        if self.entries().len() + entries.len() > range.len() {
            let about = Arc::clone(&self.content.about);
            self.record(gesture, Change { range, entries, about }, current);
        }
    }

    /// Like [`Self::splice`], with new texts for the collection in the same step.
    fn splice_with_about(
        &mut self,
        range: Range<usize>,
        entries: Vec<Arc<Entry>>,
        about: Collection,
        current: usize,
    ) {
        self.record(None, Change { range, entries, about: about.into() }, current);
    }

    /// Replaces everything, in a step that can be undone.
    pub fn replace(&mut self, Content { about, entries }: Content) {
        self.record(None, Change { range: 0..self.entries().len(), entries, about }, self.current);
    }

    fn record(&mut self, gesture: Option<Gesture>, mut change: Change, current: usize) {
        change.mark_games(&self.content);
        if change.changes_nothing(&self.content) {
            return;
        }
        let way_back = self.take(Step { change, current, revision: Revision::new() });
        self.history.undone.clear();
        if gesture.is_none() || gesture != self.gesture {
            self.history.push_done(way_back, self.current, &self.content);
            self.gesture = gesture;
        } else if let Some(step) = self.history.last_done()
            && step.change.changes_nothing(&self.content)
        {
            // The gesture has come back to where it began, and leaves no step.
            self.revision = self.history.pop_done().map_or(self.revision, |(it, _)| it.revision);
            self.end_gesture();
        }
    }

    /// Takes a step, and returns the one that leads back.
    fn take(&mut self, step: Step) -> Step {
        self.picked.clear();
        let change = step.change.apply(&mut self.content);
        if let ([old], [new]) = (&change.entries[..], &self.content.entries[change.range.clone()])
            && old.id == new.id
            && old.board() != new.board()
        {
            self.to_keep.push((Arc::clone(old), Occasion::Edit));
        }
        let current = step.current.min(self.entries().len() - 1);
        Step {
            change,
            current: std::mem::replace(&mut self.current, current),
            revision: std::mem::replace(&mut self.revision, step.revision),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.last_done().is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some((step, current)) = self.history.pop_done() {
            let way_forward = self.take(step);
            self.history.undone.push(Step { current, ..way_forward });
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(step) = self.history.undone.pop() {
            let range = &step.change.range;
            let changed = if range.contains(&self.current) { self.current } else { range.start };
            let way_back = Step { current: changed, ..self.take(step) };
            self.history.push_done(way_back, self.current, &self.content);
        }
    }
}
