//! The open collection and its history. Every change to it is made here.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::level::{Board, Collection, Level};

/// What is written about a collection or a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Title,
    Author,
    Notes,
}

impl Field {
    /// Its own from a title, an author and notes.
    pub fn pick<T>(self, [title, author, notes]: [T; 3]) -> T {
        match self {
            Self::Title => title,
            Self::Author => author,
            Self::Notes => notes,
        }
    }
}

/// Changes made in one gesture, with nothing between them, are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Stroke,
    Resize,
    Generate,
    LevelText(Field),
    CollectionText(Field),
}

/// Names one state of one document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// The content of a document, cheap to copy for another thread. It has at least one level.
#[derive(Clone)]
pub struct Content {
    /// The collection without its levels.
    pub about: Collection,
    pub levels: Vec<Arc<Level>>,
}

impl Content {
    pub fn to_collection(&self) -> Collection {
        let levels = self.levels.iter().map(|level| Level::clone(level)).collect();
        Collection { levels, ..self.about.clone() }
    }
}

enum Change {
    Levels { range: Range<usize>, levels: Vec<Arc<Level>> },
    About(Collection),
}

/// A change, and the level and revision that it leads to.
struct Step {
    change: Change,
    current: usize,
    revision: Revision,
}

pub struct Document {
    content: Content,
    current: usize,
    revision: Revision,
    saved: Option<Revision>,
    /// Each with the level that was showing just after the change that it undoes.
    undo: Vec<(Step, usize)>,
    redo: Vec<Step>,
    /// The gesture that made the last step, while it can still add to it.
    gesture: Option<Gesture>,
}

impl Document {
    pub fn new(mut collection: Collection) -> Self {
        let mut levels: Vec<Arc<Level>> =
            std::mem::take(&mut collection.levels).into_iter().map(Arc::new).collect();
        if levels.is_empty() {
            levels.push(Arc::new(Board::blank(8, 8).into()));
        }
        let revision = Revision::new();
        Self {
            content: Content { about: collection, levels },
            current: 0,
            revision,
            saved: Some(revision),
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
        }
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn levels(&self) -> &[Arc<Level>] {
        &self.content.levels
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.content.levels[self.current]
    }

    pub fn board(&self) -> &Board {
        &self.level().board
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn is_dirty(&self) -> bool {
        self.saved != Some(self.revision)
    }

    /// `levels` are what was written: these, with the solutions found since. That is no edit.
    pub fn mark_saved(&mut self, levels: Vec<Level>) {
        for (own, saved) in self.content.levels.iter_mut().zip(levels) {
            if **own != saved {
                *own = Arc::new(saved);
            }
        }
        self.saved = Some(self.revision);
        self.end_gesture();
    }

    /// For content that is in no file yet.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    pub fn show(&mut self, index: usize) {
        self.current = index.min(self.levels().len() - 1);
        self.end_gesture();
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// The board as it was before `gesture` began.
    pub fn board_before(&self, gesture: Gesture) -> &Board {
        match self.undo.last().filter(|_| self.gesture == Some(gesture)) {
            Some((Step { change: Change::Levels { levels, .. }, .. }, _)) => {
                levels.first().map_or(self.board(), |level| &level.board)
            }
            _ => self.board(),
        }
    }

    pub fn edit_level(&mut self, gesture: Option<Gesture>, edit: impl FnOnce(&mut Level)) {
        let mut level = Level::clone(self.level());
        edit(&mut level);
        self.splice(gesture, self.current..self.current + 1, vec![Arc::new(level)], self.current);
    }

    pub fn set_board(&mut self, gesture: Option<Gesture>, board: Board) {
        self.edit_level(gesture, |level| level.board = board);
    }

    pub fn edit_about(&mut self, gesture: Gesture, edit: impl FnOnce(&mut Collection)) {
        let mut about = self.content.about.clone();
        edit(&mut about);
        self.record(Some(gesture), Change::About(about), self.current);
    }

    /// Puts `levels` in the place of those in `range`, and then shows level `current`.
    pub fn splice(
        &mut self,
        gesture: Option<Gesture>,
        range: Range<usize>,
        levels: Vec<Arc<Level>>,
        current: usize,
    ) {
        if self.levels().len() + levels.len() > range.len() {
            self.record(gesture, Change::Levels { range, levels }, current);
        }
    }

    fn changes_nothing(&self, change: &Change) -> bool {
        match change {
            Change::Levels { range, levels } => self.levels()[range.clone()] == levels[..],
            Change::About(about) => self.content.about == *about,
        }
    }

    fn record(&mut self, gesture: Option<Gesture>, change: Change, current: usize) {
        if self.changes_nothing(&change) {
            return;
        }
        let inverse = self.take(Step { change, current, revision: Revision::new() });
        self.redo.clear();
        if gesture.is_none() || gesture != self.gesture {
            self.undo.push((inverse, self.current));
            self.gesture = gesture;
        } else if self.undo.last().is_some_and(|(step, _)| self.changes_nothing(&step.change)) {
            // The gesture has come back to where it began, and leaves no step.
            self.revision = self.undo.pop().map_or(self.revision, |(step, _)| step.revision);
            self.end_gesture();
        }
    }

    /// Takes a step, and returns the one that leads back.
    fn take(&mut self, step: Step) -> Step {
        let change = match step.change {
            Change::Levels { range, levels } => {
                let inserted = range.start..range.start + levels.len();
                Change::Levels {
                    range: inserted,
                    levels: self.content.levels.splice(range, levels).collect(),
                }
            }
            Change::About(about) => {
                Change::About(std::mem::replace(&mut self.content.about, about))
            }
        };
        let current = step.current.min(self.levels().len() - 1);
        Step {
            change,
            current: std::mem::replace(&mut self.current, current),
            revision: std::mem::replace(&mut self.revision, step.revision),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some((step, current)) = self.undo.pop() {
            let inverse = self.take(step);
            self.redo.push(Step { current, ..inverse });
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(step) = self.redo.pop() {
            let changed = match &step.change {
                Change::Levels { range, .. } if !range.contains(&self.current) => range.start,
                _ => self.current,
            };
            let inverse = self.take(step);
            self.undo.push((Step { current: changed, ..inverse }, self.current));
        }
    }
}
