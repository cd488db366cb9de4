//! A selected region: moving, turning, clearing and pasting it.

use super::Editor;
use super::document::{Gesture, Revision};
use super::tools::Brush;
use crate::level::{Board, Position, Region, Symmetry};

pub struct Selection {
    pub region: Region,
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
}

impl Editor {
    pub fn selection(&self) -> Option<Region> {
        self.selection.as_ref().map(|selection| selection.region)
    }

    fn lift(&self) -> Option<Lifted> {
        let Selection { region, lifted } = self.selection.as_ref()?;
        let revision = self.document.revision();
        lifted.clone().filter(|lifted| lifted.revision == revision).or_else(|| {
            let mut under = self.board().clone();
            clear(&mut under, *region);
            Some(Lifted { content: self.board().cropped(*region), under, revision })
        })
    }

    /// Lays `content` over `under` as near to `first` as it fits, and selects it.
    fn set_down(
        &mut self,
        gesture: Option<Gesture>,
        content: Board,
        under: Board,
        first: Position,
    ) {
        let (rows, columns) =
            (under.rows().max(content.rows()), under.columns().max(content.columns()));
        let first = Position::new(
            first.row.min(rows - content.rows()),
            first.column.min(columns - content.columns()),
        );
        let mut board = under.reframed(rows, columns, 0, 0);
        board.stamp(&content, first.row as isize, first.column as isize);
        self.document.set_board(gesture, board);
        let last =
            Position::new(first.row + content.rows() - 1, first.column + content.columns() - 1);
        let lifted = Lifted { content, under, revision: self.document.revision() };
        self.selection =
            Some(Selection { region: Region::spanning(first, last), lifted: Some(lifted) });
    }

    pub(super) fn move_selection(&mut self, first: Position) {
        if let Some(Lifted { content, under, .. }) = self.lift() {
            self.set_down(Some(Gesture::Stroke), content, under, first);
        }
    }

    pub(super) fn paste_region(&mut self, content: Board) {
        let first = self.selection().map(|region| region.first).or(self.pointer).or(self.cursor);
        self.set_down(None, content, self.board().clone(), first.unwrap_or(Position::new(0, 0)));
        self.pen.single_box &= self.board().box_count() <= 1;
        self.brush = Brush::Select;
    }

    pub(super) fn clear_selection(&mut self) {
        if let Some(region) = self.selection() {
            self.change_board(|board| clear(board, region));
        }
    }

    /// Turns or mirrors the selection, or else the level with its solutions.
    pub(super) fn turn(&mut self, symmetry: Symmetry) {
        match self.lift().zip(self.selection()) {
            Some((lifted, region)) => {
                self.set_down(None, symmetry.board(&lifted.content), lifted.under, region.first)
            }
            None => {
                self.verdicts.turn(self.document.board(), symmetry);
                self.document.edit_level(None, |level| *level = symmetry.level(level));
            }
        }
    }
}

fn clear(board: &mut Board, region: Region) {
    board.stamp(
        &Board::blank(region.rows(), region.columns()),
        region.first.row as isize,
        region.first.column as isize,
    );
    if board.player().is_some_and(|player| region.contains(player)) {
        board.remove_player();
    }
}
