//! What a board has beyond the classic game: floors, colours, and another way to win.

use std::hash::{Hash, Hasher};

use super::Floor;

/// What it takes to win a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Win {
    /// There are as many boxes as targets, and every target needs its box.
    #[default]
    All,
    /// Every target needs a box, and boxes may be spare.
    Targets,
    /// Every box that is left has to be on a target, and targets may be spare.
    Boxes,
}

impl Win {
    /// What a level file calls it.
    pub(crate) fn word(self) -> &'static str {
        ["", "targets", "boxes"][self as usize]
    }

    pub(crate) fn of_word(word: &str) -> Option<Self> {
        [Self::All, Self::Targets, Self::Boxes].into_iter().find(|it| it.word() == word)
    }

    /// Whether so many boxes and targets of one colour suit it.
    pub(crate) fn allows(self, boxes: usize, targets: usize) -> bool {
        match self {
            Self::All => boxes == targets,
            Self::Targets => boxes >= targets,
            Self::Boxes => boxes <= targets,
        }
    }
}

/// The floor and the colours of one cell. A piece that is not there has colour 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extra {
    pub floor: Floor,
    pub box_colour: u16,
    pub target_colour: u16,
}

impl Extra {
    pub const NONE: Self = Self { floor: Floor::Plain, box_colour: 0, target_colour: 0 };
}

/// Those of all the cells of a board, by index.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Extras {
    pub win: Win,
    cells: Box<[Extra]>,
    /// How many cells have any.
    used: usize,
    /// The indices of the plates, in order, so that a door need not look at every cell.
    plates: Vec<usize>,
}

/// Most cells have none, and hashing those too would slow the window on a large board.
impl Hash for Extras {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.win, self.used).hash(state);
        let used = self.cells.iter().enumerate().filter(|(_, extra)| **extra != Extra::NONE);
        used.for_each(|cell| cell.hash(state));
    }
}

impl Extras {
    pub fn new(cells: usize) -> Self {
        Self { win: Win::All, cells: vec![Extra::NONE; cells].into(), used: 0, plates: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.used == 0 && self.win == Win::All
    }

    pub fn cells(&self) -> &[Extra] {
        &self.cells
    }

    pub fn plates(&self) -> &[usize] {
        &self.plates
    }

    pub fn set(&mut self, index: usize, new: Extra) {
        let old = std::mem::replace(&mut self.cells[index], new);
        self.used = self.used + usize::from(new != Extra::NONE) - usize::from(old != Extra::NONE);
        match (self.plates.binary_search(&index), matches!(new.floor, Floor::Plate(_))) {
            (Err(place), true) => self.plates.insert(place, index),
            (Ok(place), false) => _ = self.plates.remove(place),
            _ => {}
        }
    }
}
