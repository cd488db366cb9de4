//! What a document holds, and what of it goes into a file.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::format::{self, Format, Reading, WriteError, Written};
use crate::level::{Board, Collection, Level, Solution};

/// Names a level through all its edits and moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelId(u64);

/// A level in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: LevelId,
    /// Its solution and saved games are people's, and only a person removes one.
    pub level: Level,
    /// The LURD that its file had marked as the solver's, or empty.
    pub solvers_answer: String,
}

impl Entry {
    pub fn new(level: Level) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { id: LevelId(NEXT.fetch_add(1, Relaxed)), level, solvers_answer: String::new() }
    }

    pub fn board(&self) -> &Board {
        &self.level.board
    }

    /// Another level just like it.
    pub fn duplicate(&self) -> Self {
        Self { solvers_answer: self.solvers_answer.clone(), ..Self::new(self.level.clone()) }
    }

    fn answer(&self) -> Option<Solution> {
        Solution::from_lurd(self.board(), &self.solvers_answer).ok()
    }

    /// The shortest of all that it stores.
    pub fn best_solution(&self) -> Option<Solution> {
        self.level.best_record().into_iter().chain(self.answer()).min_by_key(Solution::cost)
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let Level { title, author, notes, board, solution, saved_games } = &self.level;
        let games = saved_games.iter().flat_map(|game| [&game.title, &game.moves]);
        let texts = [title, author, notes, solution, &self.solvers_answer].into_iter().chain(games);
        size_of::<Self>() + board.cells().len() + texts.map(String::len).sum::<usize>()
    }

    /// The level with the best solution known, and whether that is the solver's.
    fn with_best(&self, found: Option<Solution>) -> (Level, bool) {
        let mut level = self.level.clone();
        let record = level.best_record();
        let answer = self.answer().into_iter().chain(found).min_by_key(Solution::cost);
        let beats_record = |answer: &Solution| {
            answer.len() > 0 && record.as_ref().is_none_or(|record| answer.cost() < record.cost())
        };
        let answer = answer.filter(beats_record);
        if let Some(best) = answer.as_ref().or(record.as_ref()) {
            level.keep_solution(best);
        }
        let is_solvers = answer.is_some() && level.solution != self.level.solution;
        (level, is_solvers)
    }
}

/// The content of a document, cheap to copy for another thread. It has at least one level.
#[derive(Clone, PartialEq, Eq)]
pub struct Content {
    /// The collection without its levels.
    pub about: Arc<Collection>,
    pub entries: Vec<Arc<Entry>>,
}

impl From<Reading> for Content {
    fn from(mut reading: Reading) -> Self {
        let levels = std::mem::take(&mut reading.collection.levels).into_iter().enumerate();
        let entries = levels.map(|(index, level)| {
            let mut entry = Entry::new(level);
            if reading.solvers_answers.contains(&index) {
                entry.solvers_answer = std::mem::take(&mut entry.level.solution);
            }
            Arc::new(entry)
        });
        let entries: Vec<Arc<Entry>> = entries.collect();
        let about = Arc::new(reading.collection);
        if entries.is_empty() {
            Self { about, ..Self::blank(8, 8) }
        } else {
            Self { about, entries }
        }
    }
}

impl Content {
    pub fn blank(rows: usize, columns: usize) -> Self {
        let entry = Entry::new(Board::blank(rows, columns).into());
        Self { about: Arc::default(), entries: vec![Arc::new(entry)] }
    }

    /// Only what people put in it.
    pub fn to_collection(&self) -> Collection {
        let levels = self.entries.iter().map(|entry| entry.level.clone()).collect();
        Collection { levels, ..Collection::clone(&self.about) }
    }

    /// Only RON gains what the solver has `found`, since only there is it marked as the solver's.
    pub fn write(
        &self,
        format: Format,
        found: impl Fn(&Board) -> Option<Solution>,
    ) -> Result<Written, WriteError> {
        let (mut collection, mut marked) = (Collection::clone(&self.about), BTreeSet::new());
        for (index, entry) in self.entries.iter().enumerate() {
            let (level, is_solvers) = match format {
                Format::Ron => entry.with_best(found(entry.board())),
                _ => (entry.level.clone(), false),
            };
            marked.extend(is_solvers.then_some(index));
            collection.levels.push(level);
        }
        format::write_marking(&collection, format, &marked)
    }
}
