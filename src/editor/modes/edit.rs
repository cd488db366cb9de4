//! Editing: clicks and drags on the board. The level follows a drag as it goes.

use super::selection::Selection;
use crate::editor::document::{
    Brush, ClickEffect, Document, Gesture, Mirroring, Tool, Tools, TrialEdit, has_several,
};
use crate::insight::with_tidy_walls;
use crate::level::{Axis, Board, Direction, Position, Region, Symmetry, Win, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditCommand {
    UseTool(Tool),
    /// Takes this tool, or the next of its kind.
    CycleTool(Tool),
    ToggleRuleTools,
    SetWin(Win),
    UseBrush(Brush),
    ToggleSingleBox,
    UseMirroring(Mirroring),
    Press {
        at: Position,
        erases: bool,
    },
    DragTo(Position),
    Release,
    MoveCursor {
        direction: Direction,
        draws: bool,
    },
    ClickAtCursor,
    Erase,
    SelectAll,
    Deselect,
    Resize(Frame),
    /// Before the line with this number, which may be one past the last.
    InsertLine(Axis, usize),
    DeleteLine(Axis, usize),
    Turn(Symmetry),
    Trim,
    TidyWalls,
    Undo,
    Redo,
}

/// A new size, and how far the content moves within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub rows: usize,
    pub columns: usize,
    pub down: isize,
    pub right: isize,
}

impl EditCommand {
    pub fn is_allowed(self, document: &Document, is_playing: bool) -> bool {
        use EditCommand as C;
        match self {
            C::UseTool(_) | C::CycleTool(_) | C::UseBrush(_) => true,
            _ if is_playing => false,
            C::ToggleRuleTools => document.board().is_classic(),
            C::SetWin(_) => true,
            C::ToggleSingleBox => !has_several(document.board()),
            C::UseMirroring(mirroring) => mirroring.suits(document.board()),
            C::InsertLine(axis, line) => {
                (line..limits::SIDE).contains(&axis.count(document.board()))
            }
            C::DeleteLine(axis, line) => axis.count(document.board()) > line.max(1),
            C::TidyWalls => document.board().player().is_some(),
            C::Undo => document.can_undo(),
            C::Redo => document.can_redo(),
            C::Press { .. }
            | C::DragTo(_)
            | C::Release
            | C::MoveCursor { .. }
            | C::ClickAtCursor => true,
            C::Erase | C::SelectAll | C::Deselect | C::Resize(_) | C::Turn(_) | C::Trim => true,
        }
    }

    /// Whether it goes on with a drag, which any other command ends.
    pub fn continues_stroke(self) -> bool {
        matches!(self, Self::DragTo(_) | Self::MoveCursor { .. } | Self::Release)
    }
}

/// A drag that is under way.
#[derive(Clone, Copy)]
struct Stroke {
    effect: ClickEffect,
    mirroring: Mirroring,
    start: Position,
    last: Position,
    /// Until it has, it may still turn out to be a click.
    has_moved: bool,
    /// Where the selection began when the drag did.
    selected: Position,
}

#[derive(Default)]
pub struct Edit {
    stroke: Option<Stroke>,
    selection: Option<Selection>,
    /// The keyboard's, once an arrow has been pressed.
    cursor: Option<Position>,
}

impl Edit {
    pub fn selection(&self) -> Option<Region> {
        self.selection.as_ref().map(Selection::region)
    }

    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    /// What the drag that is under way set about, and where.
    pub fn stroke(&self) -> Option<(ClickEffect, Position)> {
        self.stroke.map(|stroke| (stroke.effect, stroke.start))
    }

    /// The board that What if starts from, and the edit that it tries.
    pub fn trial<'a>(&self, document: &'a Document, tools: Tools) -> (&'a Board, TrialEdit) {
        let before = document.board_before(Gesture::Stroke);
        match self.stroke() {
            Some((ClickEffect::Grab { piece, .. }, from))
                if document.board() != before || piece == tools.tool() =>
            {
                (before, TrialEdit::Drop(piece, from, tools.mirroring))
            }
            Some((ClickEffect::Place(..), _)) => (before, TrialEdit::Click(tools)),
            _ => (document.board(), TrialEdit::Click(tools)),
        }
    }

    pub fn handle(&mut self, command: EditCommand, document: &mut Document, tools: &mut Tools) {
        use EditCommand as C;
        let erasing_if = |erases: bool| if erases { tools.erasing() } else { *tools };
        if matches!(
            command,
            C::UseBrush(_)
                | C::Resize(_)
                | C::InsertLine(..)
                | C::DeleteLine(..)
                | C::Trim
                | C::TidyWalls
                | C::Undo
                | C::Redo
        ) {
            self.selection = None;
        }
        match command {
            C::Press { at, erases } => {
                self.cursor = None;
                self.press(document, erasing_if(erases), at);
            }
            C::DragTo(at) => self.drag_to(document, at),
            C::Release => self.release(document),
            C::MoveCursor { direction, draws } => {
                self.move_cursor(document, *tools, direction, draws)
            }
            C::Erase if let Some(selection) = &self.selection => selection.clear(document),
            C::ClickAtCursor | C::Erase => {
                let Some(at) = self.cursor else { return };
                self.press(document, erasing_if(command == C::Erase), at);
                self.release(document);
            }
            C::UseTool(tool) | C::CycleTool(tool) => {
                self.selection.take_if(|_| tools.brush() == Brush::Select);
                if command == C::UseTool(tool) { tools.take_tool(tool) } else { tools.cycle(tool) }
            }
            C::ToggleRuleTools => tools.toggle_rules(),
            C::SetWin(win) => document.edit_board(None, |board| board.set_win(win)),
            C::UseBrush(brush) => tools.take_brush(brush),
            C::ToggleSingleBox => tools.toggle_single_box(),
            C::UseMirroring(mirroring) => tools.mirroring = mirroring,
            C::InsertLine(axis, line) => {
                document.set_board(None, axis.insert(document.board(), line))
            }
            C::DeleteLine(axis, line) => {
                document.set_board(None, axis.delete(document.board(), line))
            }
            C::SelectAll => {
                self.selection = Some(Selection::of(document.board().region()));
                tools.take_brush(Brush::Select);
            }
            C::Deselect => *self = Self::default(),
            C::Resize(frame) => resize(document, frame),
            C::Turn(symmetry) => self.turn(document, symmetry),
            C::Trim => document.edit_board(None, |board| *board = board.trimmed()),
            C::TidyWalls => document.edit_board(None, |board| *board = with_tidy_walls(board)),
            C::Undo => document.undo(),
            C::Redo => document.redo(),
        }
    }

    /// Pastes over the selection, or else at `pointer` or the cursor.
    pub fn paste(
        &mut self,
        content: Board,
        pointer: Option<Position>,
        document: &mut Document,
        tools: &mut Tools,
    ) {
        let first = self.selection().map(|region| region.first).or(pointer).or(self.cursor);
        self.selection = Some(Selection::pasted(document, content, first.unwrap_or_default()));
        tools.take_brush(Brush::Select);
    }

    /// Drops whatever lies off a board that has changed.
    pub fn fit(&mut self, board: &Board) {
        self.cursor.take_if(|&mut at| !board.contains(at));
        self.selection.take_if(|selection| !board.contains(selection.region().last));
    }

    fn press(&mut self, document: &mut Document, tools: Tools, at: Position) {
        self.release(document);
        if !document.board().contains(at) {
            return;
        }
        let (effect, mirroring) =
            (tools.effect(document.board(), at, self.selection()), tools.mirroring);
        let selected = self.selection().map_or(at, |region| region.first);
        match effect {
            ClickEffect::Fill(_) => {
                return document.edit_board(None, |board| effect.click(board, at, mirroring));
            }
            ClickEffect::Paint(_) => document
                .edit_board(Some(Gesture::Stroke), |board| effect.click(board, at, mirroring)),
            ClickEffect::Select => self.selection = None,
            _ => {}
        }
        self.stroke =
            Some(Stroke { effect, mirroring, start: at, last: at, has_moved: false, selected });
        self.drag_to(document, at);
    }

    fn drag_to(&mut self, document: &mut Document, at: Position) {
        let Some(stroke) = &mut self.stroke else { return };
        let last_cell = document.board().region().last;
        let at = Position::new(at.row.min(last_cell.row), at.column.min(last_cell.column));
        let (start, last) = (stroke.start, std::mem::replace(&mut stroke.last, at));
        stroke.has_moved |= at != start;
        let mirroring = stroke.mirroring;
        match stroke.effect {
            ClickEffect::Paint(tool) => document.edit_board(Some(Gesture::Stroke), |board| {
                tool.paint(board, line(last, at), mirroring);
            }),
            effect @ ClickEffect::Place(..) => {
                repaint(document, |board| effect.click(board, at, mirroring))
            }
            ClickEffect::Grab { piece, .. } => {
                repaint(document, |board| piece.carry(board, [start, at], mirroring))
            }
            ClickEffect::Rectangle(tool) => {
                repaint(document, |board| {
                    tool.draw_rectangle(board, Region::spanning(start, at), mirroring)
                });
            }
            ClickEffect::Select if stroke.has_moved => {
                self.selection = Some(Selection::of(Region::spanning(start, at)));
            }
            ClickEffect::MoveSelection if let Some(selection) = &mut self.selection => {
                let row = (stroke.selected.row + at.row).saturating_sub(start.row);
                let column = (stroke.selected.column + at.column).saturating_sub(start.column);
                selection.move_to(document, Position::new(row, column));
            }
            ClickEffect::Select | ClickEffect::MoveSelection | ClickEffect::Fill(_) => {}
        }
    }

    pub fn release(&mut self, document: &mut Document) {
        if let Some(Stroke { effect, mirroring, start, has_moved: false, .. }) = self.stroke.take()
            && matches!(effect, ClickEffect::Grab { .. })
        {
            document
                .edit_board(Some(Gesture::Stroke), |board| effect.click(board, start, mirroring));
        }
        document.end_gesture();
    }

    /// The first press only shows the cursor.
    fn move_cursor(
        &mut self,
        document: &mut Document,
        tools: Tools,
        direction: Direction,
        draws: bool,
    ) {
        let board = document.board();
        let Some(from) = self.cursor else {
            let middle = Position::new(board.rows() / 2, board.columns() / 2);
            self.cursor = Some(board.player().unwrap_or(middle));
            return;
        };
        let to = Some(from.neighbour(direction)).filter(|&to| board.contains(to)).unwrap_or(from);
        self.cursor = Some(to);
        match (draws, self.stroke) {
            (false, _) => return self.release(document),
            (true, None) => self.press(document, tools, from),
            (true, Some(_)) => {}
        }
        self.drag_to(document, to);
    }

    /// Turns or mirrors the selection, or else the level with its solutions.
    fn turn(&mut self, document: &mut Document, symmetry: Symmetry) {
        match &mut self.selection {
            Some(selection) => selection.turn(document, symmetry),
            None => document.edit_entry(None, |entry| {
                entry.level = symmetry.level(&entry.level);
                entry.solvers_answer = symmetry.lurd(&entry.solvers_answer);
            }),
        }
    }
}

fn resize(document: &mut Document, frame: Frame) {
    let [rows, columns] = [frame.rows, frame.columns].map(|side| side.clamp(1, limits::SIDE));
    let resized =
        document.board_before(Gesture::Resize).reframed(rows, columns, frame.down, frame.right);
    document.set_board(Some(Gesture::Resize), resized);
}

/// Replaces what the stroke has done so far.
fn repaint(document: &mut Document, change: impl FnOnce(&mut Board)) {
    let mut board = document.board_before(Gesture::Stroke).clone();
    change(&mut board);
    document.set_board(Some(Gesture::Stroke), board);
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
