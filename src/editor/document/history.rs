//! The steps that lead back and forth through a document's changes.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::content::{Content, Entry};
use crate::level::Collection;

/// Past either bound the oldest steps are forgotten, though never the latest.
const MAX_STEPS: usize = 10_000;
const MAX_BYTES: usize = 256 << 20;

/// Names one state of one document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// Puts `entries` in the place of those in `range`, and `about` in the place of the collection's.
pub struct Change {
    pub range: Range<usize>,
    pub entries: Vec<Arc<Entry>>,
    pub about: Arc<Collection>,
}

impl Change {
    pub fn changes_nothing(&self, content: &Content) -> bool {
        content.entries.get(self.range.clone()) == Some(&self.entries)
            && content.about == self.about
    }

    /// Has each board follow what the notes now say of its game.
    pub fn mark_games(&mut self, content: &Content) {
        let usual = self.about.other_game();
        if self.about != content.about && usual != content.about.other_game() {
            let (before, after) =
                (&content.entries[..self.range.start], &content.entries[self.range.end..]);
            self.entries = [before, &self.entries, after].concat();
            self.range = 0..content.entries.len();
        }
        for entry in &mut self.entries {
            if let Some(level) = entry.level.with_game_marked(usual) {
                Arc::make_mut(entry).level = level;
            }
        }
    }

    /// Returns the change that undoes it.
    pub fn apply(self, content: &mut Content) -> Self {
        let range = self.range.start..self.range.start + self.entries.len();
        let entries = content.entries.splice(self.range, self.entries).collect();
        Self { range, entries, about: std::mem::replace(&mut content.about, self.about) }
    }

    /// The memory that it holds and `content` does not.
    fn bytes_beside(&self, content: &Content) -> usize {
        let present = content.entries.get(self.range.clone()).unwrap_or_default();
        let present: HashSet<*const Entry> = present.iter().map(Arc::as_ptr).collect();
        let own = self.entries.iter().filter(|entry| !present.contains(&Arc::as_ptr(entry)));
        let Collection { title, author, notes, private_notes, .. } = &*self.about;
        let has_own_about = !Arc::ptr_eq(&self.about, &content.about);
        size_of_val(&self.entries[..])
            + own.map(|entry| entry.bytes()).sum::<usize>()
            + usize::from(has_own_about)
                * (title.len() + author.len() + notes.len() + private_notes.len())
    }
}

/// A change, and the level and revision that it leads to.
pub struct Step {
    pub change: Change,
    pub current: usize,
    pub revision: Revision,
}

struct Done {
    way_back: Step,
    /// The level that was showing just after the change.
    shown: usize,
    bytes: usize,
}

#[derive(Default)]
pub struct History {
    done: VecDeque<Done>,
    /// The steps forwards again, the next one last.
    pub undone: Vec<Step>,
    bytes: usize,
}

impl History {
    /// `content` is what the change has led to.
    pub fn push_done(&mut self, way_back: Step, shown: usize, content: &Content) {
        let bytes = way_back.change.bytes_beside(content);
        self.bytes += bytes;
        self.done.push_back(Done { way_back, shown, bytes });
        while self.done.len() > MAX_STEPS || self.done.len() > 1 && self.bytes > MAX_BYTES {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    pub fn last_done(&self) -> Option<&Step> {
        self.done.back().map(|done| &done.way_back)
    }

    /// The step back, and the level that was showing just after the change that it undoes.
    pub fn pop_done(&mut self) -> Option<(Step, usize)> {
        let Done { way_back, shown, bytes } = self.done.pop_back()?;
        self.bytes -= bytes;
        Some((way_back, shown))
    }
}
