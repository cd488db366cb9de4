//! What a document holds, and what of it goes into a file.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::lineage::Lineage;
use crate::format::{Original, Reading, Version};
use crate::level::{
    Board, Collection, Extra, Level, Measure, PublicCopy, Refit, Scope, Solution, TooManyToTest,
};
use crate::solver::threads::locked;

/// Gives the solver's best solution of a board.
pub type Found<'a> = &'a dyn Fn(&Board) -> Option<Solution>;

/// Names a level through all its edits and moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelId(u64);

/// A level in a document.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: LevelId,
    /// Its solution and saved games are people's, and only a person removes one.
    pub level: Level,
    /// The LURD that its file had marked as the solver's, or empty.
    pub solvers_answer: String,
    /// Whether it has been made or edited since its file was opened.
    pub(super) is_touched: bool,
    /// The latest refits of its records, the last one last.
    refits: Vec<Arc<Refitted>>,
    /// All the states of one level share it, so undo leaves it alone.
    pub lineage: Arc<Mutex<Lineage>>,
}

/// A record that an edit has changed: the board and its text before, and its text after.
#[derive(Debug, PartialEq, Eq)]
struct Refitted(Board, String, String);

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (self.id, &self.level, &self.solvers_answer)
            == (other.id, &other.level, &other.solvers_answer)
    }
}

impl Eq for Entry {}

impl Entry {
    pub fn new(level: Level) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = LevelId(NEXT.fetch_add(1, Relaxed));
        let (solvers_answer, refits) = Default::default();
        let lineage = Arc::new(Lineage::empty().into());
        Self { id, level, solvers_answer, is_touched: true, refits, lineage }
    }

    pub fn board(&self) -> &Board {
        &self.level.board
    }

    /// Changes the board, and refits the records. One that was refitted from this very board gets its
    /// old moves back, so that trying a wall and erasing it leaves no detour.
    pub(super) fn set_board(&mut self, board: Board) {
        const MAX_REFITS: usize = 64;
        let old = std::mem::replace(&mut self.level.board, board.clone());
        let Self { level: Level { solution, saved_games, .. }, solvers_answer, refits, .. } = self;
        let games = saved_games.iter_mut().map(|game| &mut game.moves);
        let texts = [solution, solvers_answer]
            .into_iter()
            .chain(games)
            .filter(|it| !it.is_empty() && old != board);
        let (refit, mut new) = (LazyCell::new(|| Refit::between(&old, &board)), Vec::new());
        for text in texts {
            let (before, mut earlier) = (text.clone(), text.as_str());
            let original =
                refits.iter().rev().map(|it| &**it).find_map(|Refitted(from, was, became)| {
                    (became == earlier)
                        .then(|| earlier = was)
                        .filter(|()| *from == board)
                        .map(|()| was.clone())
                });
            match original {
                Some(original) => *text = original,
                None => refit.text(text),
            }
            new.extend(
                (*text != before).then(|| Arc::new(Refitted(old.clone(), before, text.clone()))),
            );
        }
        refits.extend(new);
        refits.drain(..refits.len().saturating_sub(MAX_REFITS));
    }

    /// Another level just like it, with the same history so far.
    pub fn duplicate(&self) -> Self {
        let lineage = Arc::new(locked(&self.lineage).branch().into());
        let solvers_answer = self.solvers_answer.clone();
        Self { solvers_answer, lineage, ..Self::new(self.level.clone()) }
    }

    fn answer(&self) -> Option<Solution> {
        Solution::from_lurd(self.board(), &self.solvers_answer).ok()
    }

    /// The best record by `measure`, and the solver's answer.
    pub fn solutions(&self, measure: Measure) -> impl Iterator<Item = Solution> {
        self.level.best_record_by(measure).into_iter().chain(self.answer())
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let Level {
            title, author, notes, private_notes, board, solution, saved_games, data, ..
        } = &self.level;
        let games = saved_games.iter().flat_map(|game| [&game.title, &game.moves, &game.notes]);
        let games = games.chain(data.iter().flat_map(|(key, value)| [key, value]));
        let texts = [title, author, notes, private_notes, solution, &self.solvers_answer]
            .into_iter()
            .chain(games);
        size_of::<Self>()
            + board.cells().len() * if board.is_classic() { 1 } else { 1 + size_of::<Extra>() }
            + texts.map(String::len).sum::<usize>()
    }

    /// The level as its file had it, if it has not been changed since.
    fn as_read(&self) -> Level {
        let mut level = self.level.clone();
        if level.solution.is_empty() {
            level.solution.clone_from(&self.solvers_answer);
        }
        level
    }

    /// The level with the best of its records and the solver's `answer` as its solution, and
    /// whether that is the answer.
    fn with_best(&self, answer: Option<Solution>) -> (Level, bool) {
        let mut level = self.level.clone();
        let record = level.best_own_record();
        let beats_record =
            |answer: &Solution| record.as_ref().is_none_or(|record| answer.cost() < record.cost());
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
            let mut entry = Entry { is_touched: false, ..Entry::new(level) };
            *locked(&entry.lineage) = Lineage::default();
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

    /// The public copy of only what people have put into the levels.
    pub fn public_copy(&self, scope: Scope<'_>) -> Result<PublicCopy, TooManyToTest> {
        let levels: Vec<&Level> = self.entries.iter().map(|entry| &entry.level).collect();
        PublicCopy::of(&self.about, &levels, scope)
    }

    /// The collection to write, and which of its solutions are the solver's.
    ///
    /// An untouched level that the `original` file has stays just as it is there. The others get
    /// their best solution, which may be the solver's if it is given what that has `found`.
    pub fn to_write(
        &self,
        original: Option<&Original<'_>>,
        found: Option<Found<'_>>,
    ) -> (Collection, BTreeSet<usize>) {
        let mut levels: Vec<Level> = self.entries.iter().map(|entry| entry.as_read()).collect();
        let is_solvers = |entry: &Entry| !entry.solvers_answer.is_empty();
        let versions = levels
            .iter()
            .zip(&self.entries)
            .map(|(level, entry)| Version { level, is_solvers: is_solvers(entry) });
        let kept = original.map(|original| original.find(versions)).unwrap_or_default();
        let mut marked = BTreeSet::new();
        for (index, (level, entry)) in levels.iter_mut().zip(&self.entries).enumerate() {
            let mut is_marked = is_solvers(entry);
            if entry.is_touched || kept.get(index).is_none_or(Option::is_none) {
                let answers =
                    found.into_iter().flat_map(|found| [entry.answer(), found(entry.board())]);
                let answer = answers.flatten().min_by_key(Solution::cost);
                (*level, is_marked) = entry.with_best(answer);
            }
            marked.extend(is_marked.then_some(index));
        }
        (Collection { levels, ..Collection::clone(&self.about) }, marked)
    }
}
