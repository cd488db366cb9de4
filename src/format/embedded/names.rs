//! Whose title or author is this? A name belongs to the boards in the brackets, or the section,
//! that it stands in: to the level if there is one, and to the collection if there are several.

use super::boards::Found;
use crate::level::{Collection, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Title,
    Id,
    Author,
    Copyright,
}

impl Key {
    pub fn named(word: &str) -> Option<Self> {
        let names = [
            ("name", Self::Title),
            ("title", Self::Title),
            ("id", Self::Id),
            ("author", Self::Author),
            ("copyright", Self::Copyright),
        ];
        names.into_iter().find_map(|(name, key)| word.eq_ignore_ascii_case(name).then_some(key))
    }
}

#[derive(Default)]
struct Scope {
    /// The offset in the text at which it opens.
    start: usize,
    /// The names found in it, indexed by [`Key`].
    values: [String; 4],
    /// Whether it has the key `levels`, and so is a collection even if there is only one.
    has_levels: bool,
    /// Whether it is the value of `author`, so that a name in it is no title.
    is_author: bool,
}

#[derive(Default)]
pub struct Names {
    outermost: Scope,
    inner: Vec<Scope>,
    about: Collection,
}

fn fill(slot: &mut String, value: String) {
    if slot.is_empty() {
        *slot = value;
    }
}

impl Names {
    fn scope(&mut self) -> &mut Scope {
        self.inner.last_mut().unwrap_or(&mut self.outermost)
    }

    /// Whether closing the innermost scope would give a name to something.
    pub fn has_any(&mut self) -> bool {
        self.scope().values.iter().any(|value| !value.is_empty())
    }

    pub fn note_levels_key(&mut self) {
        self.scope().has_levels = true;
    }

    /// Opens a scope at the offset `start`. `key` is the key whose value it is, if any.
    pub fn open(&mut self, start: usize, key: Option<Key>) {
        if self.inner.len() < limits::NESTING {
            self.inner.push(Scope {
                start,
                is_author: key == Some(Key::Author),
                ..Scope::default()
            });
        }
    }

    pub fn close(&mut self, boards: &mut [Found]) {
        let Some(scope) = self.inner.pop() else { return };
        if boards.last().is_some_and(|last| last.offset >= scope.start) {
            return self.apply(scope, boards);
        }
        // Brackets with no board in them only group the names.
        self.scope()
            .values
            .iter_mut()
            .zip(scope.values)
            .for_each(|(slot, value)| fill(slot, value));
    }

    pub fn set(&mut self, key: Key, value: String, offset: usize, boards: &mut [Found]) {
        let key = if key == Key::Title && self.scope().is_author { Key::Author } else { key };
        // Where no brackets part the levels, a key that comes again starts the next.
        if !self.scope().values[key as usize].is_empty() {
            let ended =
                std::mem::replace(self.scope(), Scope { start: offset, ..Scope::default() });
            self.apply(ended, boards);
        }
        self.scope().values[key as usize] = value;
    }

    fn apply(&mut self, scope: Scope, boards: &mut [Found]) {
        let [mut title, id, mut author, copyright] = scope.values;
        fill(&mut author, copyright);
        let first = boards.partition_point(|board| board.offset < scope.start);
        match &mut boards[first..] {
            [level] if !scope.has_levels && level.title.is_empty() => {
                fill(&mut title, id);
                level.title = title;
                fill(&mut level.author, author);
            }
            [] if first > 0 => {}
            levels => {
                fill(&mut self.about.title, title);
                fill(&mut self.about.author, author.clone());
                if author != self.about.author {
                    levels.iter_mut().for_each(|level| fill(&mut level.author, author.clone()));
                }
            }
        }
    }

    /// Closes every scope, and returns the collection's title and author, with no levels.
    pub fn finish(mut self, boards: &mut [Found]) -> Collection {
        while !self.inner.is_empty() {
            self.close(boards);
        }
        let outermost = std::mem::take(&mut self.outermost);
        self.apply(outermost, boards);
        self.about
    }
}
