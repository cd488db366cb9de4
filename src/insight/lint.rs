//! Things that are allowed in a level, and probably not meant.

use std::collections::HashMap;
use std::hash::Hash;

use super::reason::places;
use crate::level::rule_lines::own_lines;
use crate::level::{
    Board, Cell, Level, Position, Puzzle, Region, Solution, Symmetry, UNTITLED, Win,
};
use crate::solver::problem::frozen_boxes;

/// What is left of a level when turning, mirroring and all that the player cannot reach are ignored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Board);

impl Shape {
    pub fn of(board: &Board) -> Self {
        Self::with_symmetry(board).0
    }

    /// The shape of a board, or `None` if it is a draft.
    pub fn of_puzzle(board: &Board) -> Option<Self> {
        Puzzle::new(board).ok().map(|_| Self::of(board))
    }

    pub fn board(&self) -> &Board {
        &self.0
    }

    /// The shape of `board`, and the symmetry that turns moves on `board` into moves on the shape.
    pub fn with_symmetry(board: &Board) -> (Self, Symmetry) {
        let area = board.player_area();
        // Under other rules, even a plate or a placed box that is out of reach can decide the level.
        let matters = |at: Position| {
            let is_kept = !board.is_classic() && !board.is_wall(at) && !board.is_bare(at);
            area[board.index(at)] || board.has_box(at) != board.is_target(at) || is_kept
        };
        let mut essence = board.clone();
        for at in board.positions().filter(|&at| !matters(at)) {
            essence.set(at, Cell::Wall);
        }
        let region = Region::around(board.positions().filter(|&at| matters(at)));
        let essence = essence.cropped(region.unwrap_or(board.region()));
        let bytes =
            |board: &Board| -> Vec<u8> { board.cells().iter().map(|&cell| cell as u8).collect() };
        let images = Symmetry::all().map(|symmetry| (Self(symmetry.board(&essence)), symmetry));
        let least = images.min_by_key(|(Self(image), _)| {
            (image.rows(), image.player(), bytes(image), own_lines(image, 0))
        });
        least.unwrap_or((Self(essence), Symmetry::IDENTITY))
    }
}

/// Finds the warnings for the levels of one file, which have to come in the file's order.
#[derive(Default)]
pub struct Linter {
    first_with_shape: HashMap<Shape, usize>,
    first_with_title: HashMap<String, usize>,
    first_with_id: HashMap<String, usize>,
}

/// Records level `number` under `key`, and returns the number of an earlier level with that key.
fn first_with<Key: Eq + Hash>(
    firsts: &mut HashMap<Key, usize>,
    key: Key,
    number: usize,
) -> Option<usize> {
    Some(*firsts.entry(key).or_insert(number)).filter(|&first| first != number)
}

impl Linter {
    pub fn repeat(&mut self, number: usize, shape: Shape) -> Option<String> {
        let first = first_with(&mut self.first_with_shape, shape, number)?;
        Some(format!("The level repeats level {first}, perhaps turned or mirrored."))
    }

    /// A sentence for each thing amiss.
    pub fn warnings(&mut self, number: usize, level: &Level) -> Vec<String> {
        let repeat = Shape::of_puzzle(&level.board).and_then(|shape| self.repeat(number, shape));
        own_warnings(level).into_iter().chain(repeat).collect()
    }

    /// The further warnings of `check --strict`, given the best solution that was `found`.
    pub fn strict_warnings(
        &mut self,
        number: usize,
        level: &Level,
        found: Option<&Solution>,
    ) -> Vec<String> {
        let (board, mut warnings) = (&level.board, Vec::new());
        if let Some((found, stored)) =
            found.zip(level.best_record()).filter(|(found, stored)| found.len() < stored.len())
        {
            warnings.push(format!(
                "The stored solution takes {} moves, but {} are enough.",
                stored.len(),
                found.len()
            ));
        }
        let (frozen, area) = (frozen_boxes(board), board.player_area());
        let is_fixture = |&at: &Position| {
            let is_stuck = frozen[board.index(at)] && board.other_game.is_none();
            board.is_placed(at) && is_stuck && area[board.index(at)]
        };
        match board.boxes().filter(is_fixture).collect::<Vec<Position>>()[..] {
            [] => {}
            [one] => {
                warnings.push(format!("The box at {one} starts on a target and can never move."))
            }
            ref all => warnings
                .push(format!("The boxes at {} start on targets and can never move.", places(all))),
        }
        let title = Some(level.title.as_str()).filter(|title| !title.is_empty());
        for (firsts, key, name) in [
            (&mut self.first_with_title, title, "title"),
            (&mut self.first_with_id, level.data.get("id"), "id"),
        ] {
            let first = key.and_then(|key| first_with(firsts, key.to_owned(), number));
            warnings.extend(first.map(|first| format!("Level {first} has the same {name}.")));
        }
        warnings
    }
}

/// A warning if the player can walk to the edge of the board.
pub fn open_wall(board: &Board) -> Option<String> {
    let player = board.player().filter(|_| board.other_game.is_none())?;
    let area = board.player_area();
    let exits =
        board.positions().filter(|&at| board.region().is_on_rim(at) && area[board.index(at)]);
    let nearest =
        exits.min_by_key(|at| at.row.abs_diff(player.row) + at.column.abs_diff(player.column))?;
    Some(format!(
        "The wall is open: the player can reach the edge at {nearest}, and in most games walks off the board there."
    ))
}

/// The warnings that do not depend on other levels.
pub fn own_warnings(level: &Level) -> Vec<String> {
    let (board, mut warnings) = (&level.board, Vec::new());
    if Puzzle::new(board).is_ok() && board.is_solved() {
        warnings.push("The level starts solved.".to_owned());
    }
    if board.player().is_some() && board.other_game.is_none() {
        let area = board.player_area();
        // Authors use boxes on targets as decoration, so those may be out of reach.
        let is_amiss = |at: Position| {
            let is_needed = |is_there: bool, spare: Win| is_there && board.win() != spare;
            let has_piece = is_needed(board.has_box(at), Win::Targets)
                || is_needed(board.is_target(at), Win::Boxes);
            has_piece && !board.is_placed(at)
        };
        let cut_off: Vec<Position> =
            board.positions().filter(|&at| !area[board.index(at)] && is_amiss(at)).collect();
        if !cut_off.is_empty() {
            let pieces = if cut_off.len() == 1 { "piece" } else { "pieces" };
            warnings.push(format!("The player cannot reach the {pieces} at {}.", places(&cut_off)));
        }
    }
    warnings.extend(level.broken_solutions().map(|(title, fault)| {
        let name = if title == UNTITLED || title.is_empty() {
            String::new()
        } else {
            format!(" {:?}", title.chars().take(60).collect::<String>())
        };
        format!("The stored solution{name} does not replay: {fault}.")
    }));
    warnings
}
