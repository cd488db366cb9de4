//! Clicks and drags on the board while editing. The level follows a drag as it goes.

use super::Editor;
use super::document::Gesture;
use super::selection::Selection;
use super::tools::{Brush, Pen, Tool};
use crate::level::{Board, Direction, Position, Region, limits};

/// A drag that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Paint {
        tool: Tool,
        last: Position,
    },
    /// Placing the only piece of its kind, which follows the pointer.
    Place,
    /// Until it has moved, this may still turn out to be a click.
    Carry {
        from: Position,
        has_moved: bool,
    },
    Rectangle {
        tool: Tool,
        corner: Position,
    },
    Select {
        corner: Position,
    },
    MoveSelection {
        grip: Position,
        first: Position,
    },
}

/// A new size, and how far the content moves within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub rows: usize,
    pub columns: usize,
    pub down: isize,
    pub right: isize,
}

impl Editor {
    pub(super) fn press(&mut self, at: Position, erases: bool) {
        self.release();
        if self.replay.take().is_some_and(|replay| replay.has_left_start())
            || !self.board().contains(at)
        {
            return;
        }
        let pen = if erases { Pen { tool: Tool::Floor, ..self.pen } } else { self.pen };
        let (tool, held) = (pen.tool, self.selection().filter(|region| region.contains(at)));
        self.stroke = match (self.brush, held) {
            (Brush::Select, Some(region)) if !erases => {
                Some(Stroke::MoveSelection { grip: at, first: region.first })
            }
            (Brush::Select, _) if !erases => Some(Stroke::Select { corner: at }),
            (Brush::Rectangle, _) if !pen.is_unique() => {
                Some(Stroke::Rectangle { tool, corner: at })
            }
            (Brush::Fill, _) if !pen.is_unique() => {
                return self.change_board(|board| tool.fill(board, at));
            }
            _ if tool.has_piece(self.board(), at) => {
                Some(Stroke::Carry { from: at, has_moved: false })
            }
            _ if pen.is_unique() => Some(Stroke::Place),
            _ => {
                self.paint(|board| tool.put(board, at));
                Some(Stroke::Paint { tool, last: at })
            }
        };
        if let Some(Stroke::Select { .. }) = self.stroke {
            self.selection = None;
        }
        self.drag_to(at);
    }

    pub(super) fn drag_to(&mut self, at: Position) {
        let last_cell = self.board().region().last;
        let at = Position::new(at.row.min(last_cell.row), at.column.min(last_cell.column));
        let pen = self.pen;
        match self.stroke {
            None => {}
            Some(Stroke::Paint { tool, last }) => {
                self.paint(|board| line(last, at).for_each(|at| tool.put(board, at)));
                self.stroke = Some(Stroke::Paint { tool, last: at });
            }
            Some(Stroke::Place) => self.repaint(|board| pen.place(board, at)),
            Some(Stroke::Carry { from, has_moved }) => {
                self.repaint(|board| pen.tool.carry(board, from, at));
                self.stroke = Some(Stroke::Carry { from, has_moved: has_moved || at != from });
            }
            Some(Stroke::Rectangle { tool, corner }) => {
                self.repaint(|board| tool.draw_rectangle(board, Region::spanning(corner, at)));
            }
            Some(Stroke::Select { corner }) if corner == at && self.selection.is_none() => {}
            Some(Stroke::Select { corner }) => {
                self.selection = Some(Selection::of(Region::spanning(corner, at)))
            }
            Some(Stroke::MoveSelection { grip, first }) => {
                let row = (first.row + at.row).saturating_sub(grip.row);
                self.move_selection(Position::new(
                    row,
                    (first.column + at.column).saturating_sub(grip.column),
                ));
            }
        }
    }

    pub(super) fn release(&mut self) {
        if let Some(Stroke::Carry { from, has_moved: false }) = self.stroke.take() {
            let pen = self.pen;
            self.paint(|board| pen.click(Brush::Pen, board, from));
        }
        self.document.end_gesture();
    }

    /// Moves the keyboard's cursor. The first press only shows it.
    pub(super) fn move_cursor(&mut self, direction: Direction, draws: bool) {
        let middle = Position::new(self.board().rows() / 2, self.board().columns() / 2);
        let Some(from) = self.cursor else {
            self.cursor = Some(self.board().player().unwrap_or(middle));
            return;
        };
        let to =
            Some(from.neighbour(direction)).filter(|&to| self.board().contains(to)).unwrap_or(from);
        self.cursor = Some(to);
        match (draws, self.stroke) {
            (false, _) => return self.release(),
            (true, None) => self.press(from, false),
            (true, Some(_)) => {}
        }
        self.drag_to(to);
    }

    pub(super) fn resize(&mut self, frame: Frame) {
        let [rows, columns] = [frame.rows, frame.columns].map(|side| side.clamp(1, limits::SIDE));
        let board = self.document.board_before(Gesture::Resize).reframed(
            rows,
            columns,
            frame.down,
            frame.right,
        );
        self.document.set_board(Some(Gesture::Resize), board);
        self.selection = None;
    }

    /// Changes the board in a step of its own.
    pub(super) fn change_board(&mut self, change: impl FnOnce(&mut Board)) {
        self.document.edit_level(None, |level| change(&mut level.board));
    }

    /// Adds to what the stroke has done so far.
    fn paint(&mut self, change: impl FnOnce(&mut Board)) {
        self.document.edit_level(Some(Gesture::Stroke), |level| change(&mut level.board));
    }

    /// Replaces what the stroke has done so far.
    fn repaint(&mut self, change: impl FnOnce(&mut Board)) {
        let mut board = self.document.board_before(Gesture::Stroke).clone();
        change(&mut board);
        self.document.set_board(Some(Gesture::Stroke), board);
    }
}

/// The cells after `from` on a straight line to `to`, which a fast drag would skip.
fn line(from: Position, to: Position) -> impl Iterator<Item = Position> {
    let steps = from.row.abs_diff(to.row).max(from.column.abs_diff(to.column));
    (1..=steps).map(move |step| {
        let between =
            |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
        Position::new(between(from.row, to.row), between(from.column, to.column))
    })
}
