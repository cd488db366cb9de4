//! Which of a pack's levels a board is, in any turn or mirror image and whatever its outer walls.

use std::collections::HashMap;

use super::SentGame;
use crate::format::{Reading, Sent};
use crate::insight::Shape;
use crate::level::{Level, Puzzle, Symmetry};

/// A level of the pack with its number, and the symmetry that turns it into its shape.
type Known<'a> = (usize, &'a Level, Symmetry);

pub struct Finder<'a>(HashMap<Shape, Vec<Known<'a>>>);

impl<'a> Finder<'a> {
    /// Each level comes with the number that it is to be known by.
    pub fn new(levels: impl Iterator<Item = (usize, &'a Level)>) -> Self {
        let mut shapes: HashMap<Shape, Vec<Known<'a>>> = HashMap::new();
        for (number, level) in levels.filter(|(_, it)| Puzzle::new(&it.board).is_ok()) {
            let (shape, symmetry) = Shape::with_symmetry(&level.board);
            shapes.entry(shape).or_default().push((number, level, symmetry));
        }
        Self(shapes)
    }

    /// The number of the level that `other` is, and what turns a game on `other` to suit it. Among
    /// levels of one shape it is the likeliest, and then the one with the same turn.
    pub fn find(&self, other: &Level) -> Option<(usize, impl Fn(SentGame) -> SentGame + use<>)> {
        let (shape, to_shape) = Shape::with_symmetry(&other.board);
        let rank = |(_, level, own): &&Known<'a>| {
            (unlikeliness(level, Some(&other.title)), *own != to_shape)
        };
        let &(number, _, own) = self.0.get(&shape)?.iter().min_by_key(rank)?;
        Some((number, move |game: SentGame| game.turned(to_shape).turned(own.inverse())))
    }
}

/// Of the levels with its board, a game that was sent under `title` belongs to the one for which
/// this is least: a published one, and then one with that title.
pub fn unlikeliness(level: &Level, title: Option<&str>) -> (bool, bool) {
    // A page puts a title on one line, and keeps it from closing a chat's code block.
    fn words(title: &str) -> impl Iterator<Item = &str> {
        title.split(|it: char| it.is_whitespace() || it == '`').filter(|it| !it.is_empty())
    }
    (level.unpublished, title.is_some_and(|title| !words(title).eq(words(&level.title))))
}

/// Whether a text that was dropped or pasted is meant as games on the pack, and not as more levels.
/// It is if a page saved it, or if all its levels have games and most are the pack's.
pub fn are_attempts<'a>(reading: &Reading, pack: impl Iterator<Item = &'a Level>) -> bool {
    let levels = &reading.collection.levels;
    let have_games = || levels.iter().all(|level| level.records().next().is_some());
    let are_known = || {
        let finder = Finder::new(pack.enumerate());
        2 * levels.iter().filter(|level| finder.find(level).is_some()).count() > levels.len()
    };
    reading.sent != Sent::Levels || reading.format.is_for_exchange() && have_games() && are_known()
}
