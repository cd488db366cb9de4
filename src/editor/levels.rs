//! Adding, removing and ordering the levels of the collection.

use std::sync::Arc;

use super::Editor;
use super::document::{Field, Gesture};
use crate::level::{Board, Level};
use crate::solver::Outcome;

impl Editor {
    /// Adds `levels` after the current one, or in its place if that is blank and untouched.
    pub(super) fn add_levels(&mut self, gesture: Option<Gesture>, levels: Vec<Level>) {
        let blank = Level::from(Board::blank(self.board().rows(), self.board().columns()));
        let after = self.document.current() + 1;
        let first = after - usize::from(**self.document.level() == blank);
        self.document.splice(
            gesture,
            first..after,
            levels.into_iter().map(Arc::new).collect(),
            first,
        );
        self.arrive_at_level();
    }

    pub(super) fn insert_level(&mut self, level: Arc<Level>) {
        let after = self.document.current() + 1;
        self.document.splice(None, after..after, vec![level], after);
        self.arrive_at_level();
    }

    pub(super) fn delete_level(&mut self) {
        let current = self.document.current();
        self.document.splice(None, current..current + 1, Vec::new(), current);
        self.message = format!("Deleted level {}. Undo brings it back.", current + 1);
        self.arrive_at_level();
    }

    pub(super) fn move_level(&mut self, from: usize, to: usize) {
        let range = from.min(to)..from.max(to).saturating_add(1);
        let Some(mut levels) = self.document.levels().get(range.clone()).map(<[_]>::to_vec) else {
            return;
        };
        if from < to {
            levels.rotate_left(1)
        } else {
            levels.rotate_right(1)
        }
        self.document.show(from);
        self.document.splice(None, range, levels, to);
        self.arrive_at_level();
    }

    /// Levels with a solution by its length; then the unknown, the unsolvable and the drafts.
    pub(super) fn sort_levels(&mut self) {
        let levels = self.document.levels();
        let mut order: Vec<usize> = (0..levels.len()).collect();
        order.sort_by_cached_key(|&index| match self.outcome_of(&levels[index].board) {
            Some(Outcome::Optimal(solution) | Outcome::Solvable { solution, .. }) => {
                (0, solution.len())
            }
            Some(Outcome::Unknown { .. }) => (1, 0),
            Some(Outcome::Unsolvable) => (2, 0),
            None => (3, 0),
        });
        let current = order.iter().position(|&index| index == self.document.current()).unwrap_or(0);
        let sorted = order.into_iter().map(|index| Arc::clone(&levels[index])).collect();
        self.document.splice(None, 0..levels.len(), sorted, current);
        self.message = "Sorted by moves, with levels that have no known solution last.".to_owned();
    }

    /// Drops what belonged to the level that was showing before.
    pub(super) fn arrive_at_level(&mut self) {
        (self.selection, self.stroke, self.replay) = (None, None, None);
        self.pen.single_box = self.board().box_count() <= 1 && self.board().target_count() <= 1;
    }

    pub(super) fn write_level_text(&mut self, field: Field, text: String) {
        self.document.edit_level(Some(Gesture::LevelText(field)), |level| {
            *field.pick([&mut level.title, &mut level.author, &mut level.notes]) = text;
        });
    }

    pub(super) fn write_collection_text(&mut self, field: Field, text: String) {
        self.document.edit_about(Gesture::CollectionText(field), |about| {
            *field.pick([&mut about.title, &mut about.author, &mut about.notes]) = text;
        });
    }
}
