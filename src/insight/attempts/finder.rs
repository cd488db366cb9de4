//! Which of a pack's levels a board is, in any turn or mirror image and whatever its outer walls.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::format::{Reading, Sent};
use crate::insight::Shape;
use crate::level::{Board, Ending, Level, Puzzle, Record, Symmetry, Trace, counted};

/// The number that each level has on a page of all of them, if it is there.
pub fn page_numbers<'a>(
    levels: impl IntoIterator<Item = &'a Level>,
) -> impl Iterator<Item = Option<usize>> {
    let mut numbers = 1..;
    let goes_out = |level: &Level| !level.unpublished && Puzzle::new(&level.board).is_ok();
    levels.into_iter().map(move |level| goes_out(level).then(|| numbers.next())?)
}

/// Which of the levels with its board a game was sent for.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address {
    /// The title that it was sent under, if that is known.
    title: Option<String>,
    /// The place of its level among those that suit that equally well.
    twin: usize,
}

impl Address {
    /// The places of the published ones among `twins`, and of those the ones with the title.
    fn likeliest(&self, twins: &[&Level]) -> Vec<usize> {
        // A page puts a title on one line, and keeps it from closing a chat's code block.
        fn words(title: &str) -> impl Iterator<Item = &str> {
            title.split(|it: char| it.is_whitespace() || it == '`').filter(|it| !it.is_empty())
        }
        let rank = |level: &Level| {
            (
                level.unpublished,
                self.title.as_ref().is_some_and(|it| !words(it).eq(words(&level.title))),
            )
        };
        let best = twins.iter().map(|it| rank(it)).min();
        (0..twins.len()).filter(|&place| Some(rank(twins[place])) == best).collect()
    }

    /// The place of its level among `twins`, which are in the pack's order.
    pub fn among(&self, twins: &[&Level]) -> Option<usize> {
        let likeliest = self.likeliest(twins);
        likeliest.get(self.twin).or(likeliest.first()).copied()
    }
}

/// A level of the pack.
struct Known<'a> {
    index: usize,
    level: &'a Level,
    page_number: Option<usize>,
    to_shape: Symmetry,
}

/// The level that a board was taken for.
pub struct Found {
    pub index: usize,
    pub address: Address,
    turns: [Symmetry; 2],
}

impl Found {
    /// Turns moves on that board to suit the level.
    pub fn suited(&self, moves: &str) -> String {
        self.turns[1].lurd(&self.turns[0].lurd(moves))
    }
}

/// How many games of a text are no attempts on the pack.
#[derive(Default)]
pub struct LeftOut {
    pub on_other_boards: usize,
    pub backwards: usize,
}

impl LeftOut {
    /// A sentence, after a space, on each kind.
    pub fn words(&self) -> String {
        let kinds =
            [(self.on_other_boards, "on other boards"), (self.backwards, "played backwards")];
        let kinds = kinds.into_iter().filter(|&(count, _)| count > 0);
        kinds.map(|(count, kind)| format!(" Left out {} {kind}.", counted(count, "game"))).collect()
    }
}

/// Whether a record is a game that was played backwards and is not finished, so that it says nothing
/// of how people lose.
fn is_no_attempt(record: &Record<'_>, board: &Board) -> bool {
    record.moves.trim_start().starts_with(['[', '<'])
        && Trace::of_lurd(board, record.moves).ending == Ending::Backwards
}

pub struct Finder<'a>(HashMap<Shape, Vec<Known<'a>>>);

impl<'a> Finder<'a> {
    pub fn new(pack: impl Iterator<Item = &'a Level>) -> Self {
        let (levels, mut shapes) = (Vec::from_iter(pack), HashMap::<Shape, Vec<Known<'a>>>::new());
        for (index, (&level, page_number)) in
            levels.iter().zip(page_numbers(levels.iter().copied())).enumerate()
        {
            if Puzzle::new(&level.board).is_ok() {
                let (shape, to_shape) = Shape::with_symmetry(&level.board);
                shapes.entry(shape).or_default().push(Known {
                    index,
                    level,
                    page_number,
                    to_shape,
                });
            }
        }
        Self(shapes)
    }

    /// For each level of `reading` that has attempts on the pack: its index, what it was taken for,
    /// and those attempts.
    pub fn attempts_in<'r>(
        &self,
        reading: &'r Reading,
    ) -> (Vec<(usize, Found, Vec<Record<'r>>)>, LeftOut) {
        let (mut all, mut left_out) = (Vec::new(), LeftOut::default());
        for (index, level) in reading.collection.levels.iter().enumerate() {
            let mut records = reading.records_in_order(index);
            left_out.backwards +=
                records.extract_if(.., |it| is_no_attempt(it, &level.board)).count();
            match self.find(level).filter(|_| !records.is_empty()) {
                Some(found) => all.push((index, found, records)),
                None => left_out.on_other_boards += records.len(),
            }
        }
        (all, left_out)
    }

    /// Among the likeliest levels of one shape it is the one with the same turn, and then the one with
    /// the number that a page gives in the place of a title.
    fn find(&self, other: &Level) -> Option<Found> {
        let (shape, to_shape) = Shape::with_symmetry(&other.board);
        let (twins, title) = (self.0.get(&shape)?, Some(other.title.clone()));
        let address = Address { title, twin: 0 };
        let likeliest = address.likeliest(&Vec::from_iter(twins.iter().map(|it| it.level)));
        let (twin, own) = likeliest.into_iter().map(|place| &twins[place]).enumerate().min_by_key(
            |(_, it)| (it.to_shape != to_shape, it.page_number != other.title.parse().ok()),
        )?;
        let turns = [to_shape, own.to_shape.inverse()];
        Some(Found { index: own.index, address: Address { twin, ..address }, turns })
    }
}

/// Whether a text that was dropped or pasted is meant as games on the pack, and not as more levels.
/// It is if a page saved it, or if all its levels have games and most are the pack's.
pub fn are_attempts<'a>(reading: &Reading, pack: impl Iterator<Item = &'a Level>) -> bool {
    let levels = &reading.collection.levels;
    let have_games = || levels.iter().all(|level| level.records().next().is_some());
    let are_known = || {
        let finder = Finder::new(pack);
        2 * levels.iter().filter(|level| finder.find(level).is_some()).count() > levels.len()
    };
    reading.sent != Sent::Levels || reading.format.is_for_exchange() && have_games() && are_known()
}
