//! The result of reading a file: its good levels and its bad ones.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use super::heading_style::HeadingStyle;
use super::patch::Span;
use super::{Charset, Fault, Format, ReadError, lurd};
use crate::level::{Board, Collection, Level, Place, Record, limits};

/// What a file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The format that was found.
    pub format: Format,
    /// Every level that could be read.
    pub collection: Collection,
    /// The levels that could not, in the file's order.
    pub bad_levels: Vec<BadLevel>,
    /// The indices of the levels whose `solution` is marked as the solver's own.
    pub(crate) solvers_answers: BTreeSet<usize>,
    /// For the index of a level whose untitled solution was not its first game, how many came before
    /// it. `None` if the file has it only as a saved game, which the reader has copied.
    pub(super) solution_places: BTreeMap<usize, Option<usize>>,
    pub(crate) charset: Charset,
    /// Whether the levels were taken out of a text that is no level file: prose, code or a mail.
    pub(crate) is_excerpt: bool,
    pub(crate) sent: Sent,
    /// Where each level is in the decoded text.
    pub(super) spans: Vec<Span>,
    pub(super) layout: HeadingStyle,
    /// How many moves the solutions and saved games read so far have in all.
    moves: usize,
}

/// What a text that was read for its games turned out to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sent {
    /// Levels with saved games, as any program writes them.
    #[default]
    Levels,
    Page,
    /// A page's text that has lost its end.
    CutShort,
    Moves,
}

/// A level that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadLevel {
    /// Its place among all the levels of the file, counted from 1.
    pub number: usize,
    /// Its title, or empty.
    pub title: String,
    /// The cause and the line.
    pub error: ReadError,
}

impl fmt::Display for BadLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {}: {}", self.number, self.error)
    }
}

impl Reading {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            collection: Collection::default(),
            bad_levels: Vec::new(),
            solvers_answers: BTreeSet::new(),
            solution_places: BTreeMap::new(),
            charset: Charset::known(encoding_rs::UTF_8),
            is_excerpt: false,
            sent: Sent::Levels,
            spans: Vec::new(),
            layout: HeadingStyle::default(),
            moves: 0,
        }
    }

    /// Good and bad levels together.
    pub(crate) fn count(&self) -> usize {
        self.collection.levels.len() + self.bad_levels.len()
    }

    pub(crate) fn add_bad(&mut self, title: String, error: ReadError) {
        self.bad_levels.push(BadLevel { number: self.count() + 1, title, error });
    }

    /// Adds a level's moves to the file's total. The outer error is for a file over the limit, and
    /// the inner one for a level that is.
    pub(super) fn charge<'a>(
        &mut self,
        games: impl Iterator<Item = &'a str>,
    ) -> Result<Result<(), Fault>, ReadError> {
        let moves = lurd::count(games);
        self.moves += moves.as_ref().unwrap_or(&0);
        lurd::check_total(self.moves)?;
        Ok(moves.map(|_| ()))
    }

    /// Adds a level that starts on `line`, or names it as bad if its moves exceed a limit.
    pub(super) fn add(&mut self, level: Level, line: usize) -> Result<(), ReadError> {
        match self.charge(lurd::games_of(&level))? {
            Ok(()) => self.collection.levels.push(level),
            Err(fault) => self.add_bad(level.title, fault.on_line(line)),
        }
        Ok(())
    }

    /// Gives each level that has no title the name of its `file`.
    pub(crate) fn title_after(&mut self, file: &Path) {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let untitled = self.collection.levels.iter_mut().filter(|level| level.title.is_empty());
        untitled.for_each(|level| level.title = name.to_string());
    }

    /// Adds the levels of another file, each with its author's name on it.
    pub(crate) fn append(&mut self, other: Self) {
        let Collection { author, levels, .. } = other.collection;
        let (all, before, own) = (self.count(), self.collection.levels.len(), &mut self.collection);
        self.solvers_answers.extend(other.solvers_answers.iter().map(|index| before + index));
        self.solution_places
            .extend(other.solution_places.iter().map(|(index, &it)| (before + index, it)));
        self.bad_levels.extend(
            other.bad_levels.into_iter().map(|bad| BadLevel { number: all + bad.number, ..bad }),
        );
        own.levels.extend(levels.into_iter().map(|mut level| {
            if level.author.is_empty() {
                level.author.clone_from(&author);
            }
            level
        }));
    }

    /// The records of the level at `index`, in the file's order.
    pub(crate) fn records_in_order(&self, index: usize) -> Vec<Record<'_>> {
        let mut records: Vec<Record<'_>> = self.collection.levels[index].records().collect();
        if records.first().is_some_and(|it| it.place == Place::Solution) {
            match self.solution_places.get(&index) {
                Some(&Some(place)) if place < records.len() => records[..=place].rotate_left(1),
                Some(None) => _ = records.remove(0),
                _ => {}
            }
        }
        records
    }

    /// Whether the `solution` of the level at `index` is only the reader's copy of a friend's game.
    pub(crate) fn has_friends_solution(&self, index: usize) -> bool {
        self.solution_places.get(&index) == Some(&None)
            && self.collection.levels[index].repeated_game().is_none()
    }

    /// If its encoding is a guess: which it is, and a text as it was read, for a reader to judge it by.
    pub(crate) fn words_on_guess(&self) -> Option<String> {
        const LONGEST_SAMPLE: usize = 60;
        let encoding = self.charset.is_guess.then(|| self.charset.encoding.name())?;
        let Collection { title, author, notes, levels, .. } = &self.collection;
        let titles = levels.iter().map(|level| &level.title).chain([title]);
        let others = levels.iter().flat_map(|level| [&level.author, &level.notes]);
        let mut lines = titles.chain([author, notes]).chain(others).flat_map(|text| text.lines());
        let sample = lines.find(|line| !line.is_ascii()).map(|line| {
            let skipped =
                line.chars().take_while(char::is_ascii).count().saturating_sub(LONGEST_SAMPLE / 2);
            format!(
                ", which gives “{}”",
                String::from_iter(line.chars().skip(skipped).take(LONGEST_SAMPLE))
            )
        });
        Some(format!("was read as {encoding}, by a guess{}", sample.unwrap_or_default()))
    }

    /// Whether it is a level file, all of whose levels were read.
    pub(crate) fn is_whole(&self) -> bool {
        self.bad_levels.is_empty() && !self.is_excerpt
    }

    /// Whether saving can leave the rest of the file as it is.
    pub(crate) fn can_be_rewritten(&self) -> bool {
        self.is_whole() && self.spans.len() == self.collection.levels.len()
    }

    /// The index of a level with this board: the `likely` one if that has it, and else the first.
    pub(crate) fn find_board(&self, board: &Board, likely: usize) -> Option<usize> {
        let levels = &self.collection.levels;
        let has_it = |index: &usize| levels.get(*index).is_some_and(|level| level.board == *board);
        [likely].into_iter().chain(0..levels.len()).find(has_it)
    }

    /// The level that has this number in the file, counted from 1.
    pub(crate) fn level(&self, number: usize) -> Option<Result<&Level, &BadLevel>> {
        match self.bad_levels.binary_search_by_key(&number, |bad| bad.number) {
            Ok(index) => self.bad_levels.get(index).map(Err),
            Err(bad_before) => {
                self.collection.levels.get(number.checked_sub(bad_before + 1)?).map(Ok)
            }
        }
    }
}

/// Refuses boards of these sizes if together they exceed the limit on a file.
pub fn check_cells(sizes: impl Iterator<Item = usize>) -> Result<(), Fault> {
    let cells = sizes.fold(0, usize::saturating_add);
    if cells <= limits::FILE_CELLS { Ok(()) } else { Err(Fault::TooManyCells) }
}
