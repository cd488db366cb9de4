//! Things that are allowed in a level, and probably not meant.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::reason::places;
use crate::level::{Board, Cell, Level, Position, Puzzle, Region, Symmetry};

/// What is left of a level when turning, mirroring and all that the player cannot reach are ignored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Board);

impl Shape {
    pub fn of(board: &Board) -> Self {
        Self::with_symmetry(board).0
    }

    pub fn board(&self) -> &Board {
        &self.0
    }

    /// Also gives the symmetry that turns moves on `board` into moves on the shape.
    pub fn with_symmetry(board: &Board) -> (Self, Symmetry) {
        let area = board.player_area();
        let matters =
            |at: Position| area[board.index(at)] || board.has_box(at) != board.is_target(at);
        let mut essence = board.clone();
        for at in board.positions().filter(|&at| !matters(at)) {
            essence.set(at, Cell::Wall);
        }
        let region = Region::around(board.positions().filter(|&at| matters(at)));
        let essence = essence.cropped(region.unwrap_or(board.region()));
        let bytes =
            |board: &Board| -> Vec<u8> { board.cells().iter().map(|&cell| cell as u8).collect() };
        let images = Symmetry::all().map(|symmetry| (Self(symmetry.board(&essence)), symmetry));
        let least =
            images.min_by_key(|(Self(image), _)| (image.rows(), image.player(), bytes(image)));
        least.unwrap_or((Self(essence), Symmetry::IDENTITY))
    }
}

/// Finds the warnings for the levels of one file.
#[derive(Default)]
pub struct Linter {
    first_with_shape: HashMap<Shape, usize>,
}

impl Linter {
    /// Notes a level that later ones may repeat, and gives the number of one that it repeats itself.
    pub fn remember(&mut self, number: usize, level: &Level) -> Option<usize> {
        Puzzle::new(&level.board).ok()?;
        match self.first_with_shape.entry(Shape::of(&level.board)) {
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(place) => {
                place.insert(number);
                None
            }
        }
    }

    /// A sentence for each thing amiss. Levels have to come in the file's order.
    pub fn warnings(&mut self, number: usize, level: &Level) -> Vec<String> {
        let board = &level.board;
        let mut warnings = Vec::new();
        if Puzzle::new(board).is_ok() && board.is_solved() {
            warnings.push("The level starts solved.".to_owned());
        }
        if board.player().is_some() {
            let area = board.player_area();
            let is_cut_off = |&at: &Position| {
                !area[board.index(at)] && (board.has_box(at) || board.is_target(at))
            };
            let cut_off: Vec<Position> = board.positions().filter(is_cut_off).collect();
            if !cut_off.is_empty() {
                let pieces = if cut_off.len() == 1 { "piece" } else { "pieces" };
                warnings
                    .push(format!("The player cannot reach the {pieces} at {}.", places(&cut_off)));
            }
        }
        if let Some(fault) = level.stored_solution_fault() {
            warnings.push(format!("The stored solution does not replay: {fault}."));
        }
        if let Some(first) = self.remember(number, level) {
            warnings.push(format!("The level repeats level {first}, perhaps turned or mirrored."));
        }
        warnings
    }
}
