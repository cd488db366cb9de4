//! The board's frame, whose four sides can be dragged to resize it.

use egui::{
    CursorIcon, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use crate::editor::{EditCommand, Frame, Input};
use crate::gui::actions::View;
use crate::gui::canvas::camera::{Placement, outwards};
use crate::gui::style::palette;
use crate::level::{Axis, Direction, limits};

const GRIP_DEPTH: f32 = 20.0;

/// An edge that is being dragged, with the board as it lay when the drag began.
#[derive(Clone, Copy)]
pub struct EdgeDrag {
    edge: Direction,
    from: Pos2,
    before: Placement,
}

impl EdgeDrag {
    /// Where a board of this size lies if its other edges stay put.
    pub fn holding_still(&self, rows: usize, columns: usize) -> Placement {
        let frame = self.frame(rows, columns);
        let origin =
            self.before.origin - vec2(frame.right as f32, frame.down as f32) * self.before.tile;
        Placement { origin, rows, columns, ..self.before }
    }

    fn frame(&self, rows: usize, columns: usize) -> Frame {
        let gained = |edge: Direction, now: usize, before: usize| {
            if self.edge == edge { now as isize - before as isize } else { 0 }
        };
        let (down, right) = (
            gained(Direction::Up, rows, self.before.rows),
            gained(Direction::Left, columns, self.before.columns),
        );
        Frame { rows, columns, down, right }
    }

    fn frame_at(&self, pointer: Pos2) -> Frame {
        let outwards = outwards(self.edge);
        let gained = ((pointer - self.from).dot(outwards) / self.before.tile).round();
        let side = |before: usize, share: f32| {
            (before as f32 + gained * share.abs()).clamp(1.0, limits::SIDE as f32) as usize
        };
        self.frame(side(self.before.rows, outwards.y), side(self.before.columns, outwards.x))
    }
}

pub fn show(ui: &Ui, view: &mut View<'_>, placement: &Placement, drag: &mut Option<EdgeDrag>) {
    let (board, colours) = (placement.rect(), palette(ui));
    for (edge, name) in
        Direction::ALL.into_iter().zip(["Left edge", "Top edge", "Right edge", "Bottom edge"])
    {
        let (across, along) = (outwards(edge).abs(), outwards(edge).abs().yx());
        let middle =
            board.center() + outwards(edge) * (board.size() + Vec2::splat(GRIP_DEPTH + 2.0)) / 2.0;
        let grip = Rect::from_center_size(middle, across * GRIP_DEPTH + along * board.size());
        let response = ui.interact(grip, ui.scope_id().with(name), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
        if response.drag_started_by(PointerButton::Primary) {
            let from = ui.input(|input| input.pointer.press_origin()).unwrap_or(middle);
            *drag = Some(EdgeDrag { edge, from, before: *placement });
        }
        if let Some((drag, pointer)) = drag.zip(response.interact_pointer_pos()) {
            let frame = drag.frame_at(pointer);
            if (frame.rows, frame.columns) != (placement.rows, placement.columns) {
                view.send(EditCommand::Resize(frame));
            }
        }
        if response.drag_stopped() {
            *drag = None;
            view.send(Input::Release);
        }
        let is_lit = response.hovered() || response.dragged();
        let handle = Rect::from_center_size(
            middle + outwards(edge) * 2.0,
            across * 5.0 + along * if is_lit { 56.0 } else { 36.0 },
        );
        ui.painter().rect_filled(
            handle,
            3.0,
            if is_lit { colours.accent } else { colours.faint.gamma_multiply(0.45) },
        );
        let cursor =
            if across.x > 0.0 { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical };
        line_menu(
            &response,
            view,
            placement,
            if across.x > 0.0 { Axis::Row } else { Axis::Column },
        );
        response
            .on_hover_and_drag_cursor(cursor)
            .on_hover_text("Drag to resize the board. Right-click to insert or delete here.");
    }
}

/// A right click beside a row or a column offers to insert one there, or to delete it.
fn line_menu(grip: &Response, view: &mut View<'_>, placement: &Placement, axis: Axis) {
    if let Some(point) = grip.interact_pointer_pos().filter(|_| grip.secondary_clicked()) {
        grip.ctx.data_mut(|data| data.insert_temp(grip.id, axis.of(placement.nearest_cell(point))));
    }
    grip.context_menu(|ui| {
        let line: usize = ui.data(|data| data.get_temp(grip.id)).unwrap_or(0);
        let (noun, before, after) = if axis == Axis::Row {
            ("row", "above", "below")
        } else {
            ("column", "to the left", "to the right")
        };
        for (name, command) in [
            (format!("Insert a {noun} {before}"), EditCommand::InsertLine(axis, line)),
            (format!("Insert a {noun} {after}"), EditCommand::InsertLine(axis, line + 1)),
            (format!("Delete {noun} {}", line + 1), EditCommand::DeleteLine(axis, line)),
        ] {
            view.named_menu_item(ui, &name, command, false);
        }
    });
}
