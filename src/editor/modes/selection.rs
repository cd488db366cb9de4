//! A selected region: moving, turning, clearing and pasting it.

use crate::editor::document::{Document, Gesture, Revision};
use crate::level::{Board, Cell, Floor, Position, Region, Symmetry};

pub struct Selection {
    region: Region,
    /// Kept from one move to the next, so that passing over cells does not wipe them.
    lifted: Option<Lifted>,
}

#[derive(Clone)]
struct Lifted {
    content: Board,
    under: Board,
    /// Any other edit sets the content down for good.
    revision: Revision,
}

impl Selection {
    pub fn of(region: Region) -> Self {
        Self { region, lifted: None }
    }

    /// Lays `content` on the board, and selects it.
    pub fn pasted(document: &mut Document, content: Board, first: Position) -> Self {
        Self::set_down(document, None, content, document.board().clone(), first)
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn move_to(&mut self, document: &mut Document, first: Position) {
        let Lifted { content, under, .. } = self.lift(document);
        *self = Self::set_down(document, Some(Gesture::Stroke), content, under, first);
    }

    pub fn turn(&mut self, document: &mut Document, symmetry: Symmetry) {
        let Lifted { content, under, .. } = self.lift(document);
        *self = Self::set_down(document, None, symmetry.board(&content), under, self.region.first);
    }

    pub fn clear(&self, document: &mut Document) {
        document.edit_board(None, |board| clear(board, self.region));
    }

    fn lift(&self, document: &Document) -> Lifted {
        let revision = document.revision();
        self.lifted.clone().filter(|lifted| lifted.revision == revision).unwrap_or_else(|| {
            let mut under = document.board().clone();
            clear(&mut under, self.region);
            Lifted { content: document.board().cropped(self.region), under, revision }
        })
    }

    /// Lays `content` over `under` as near to `first` as it fits.
    fn set_down(
        document: &mut Document,
        gesture: Option<Gesture>,
        content: Board,
        under: Board,
        first: Position,
    ) -> Self {
        let (rows, columns) =
            (under.rows().max(content.rows()), under.columns().max(content.columns()));
        let first = Position::new(
            first.row.min(rows - content.rows()),
            first.column.min(columns - content.columns()),
        );
        let mut board = under.reframed(rows, columns, 0, 0);
        board.stamp(&content, first.row as isize, first.column as isize);
        document.set_board(gesture, board);
        let last =
            Position::new(first.row + content.rows() - 1, first.column + content.columns() - 1);
        let lifted = Lifted { content, under, revision: document.revision() };
        Self { region: Region::spanning(first, last), lifted: Some(lifted) }
    }
}

fn clear(board: &mut Board, region: Region) {
    for at in region.positions() {
        board.set(at, Cell::Floor);
        board.set_floor(at, Floor::Plain);
    }
    if board.player().is_some_and(|player| region.contains(player)) {
        board.remove_player();
    }
}
