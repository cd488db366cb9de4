//! The board in the middle of the window: pointer input first, then its layers from the ground up.

mod edges;
pub mod layers;
pub mod losses;
pub mod notice;
pub mod pushes;
pub mod tiles;

use egui::{
    Event, EventFilter, Id, PointerButton, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind,
    Ui, WidgetInfo,
};

use super::actions::View;
use super::atlas::Atlas;
use super::canvas::camera::{Camera, Placement};
use super::canvas::marks;
use super::overlays::{self, Canvas, Layer};
use super::style::palette;
use crate::editor::{Editor, Input, Mirroring, Overlay, Tab, Timeline, Tool};
use crate::level::Position;
use edges::EdgeDrag;
use tiles::Tiles;

#[derive(Default)]
pub struct BoardView {
    pub camera: Camera,
    placement: Placement,
    tiles: Option<Tiles>,
    edge_drag: Option<EdgeDrag>,
    /// The cell that a drag on the board was last in.
    dragged_to: Option<Position>,
    /// The level that the camera was set for, and the cell that it last kept in view.
    level: usize,
    followed: Option<Position>,
    is_on_trackpad: bool,
}

impl BoardView {
    pub fn id() -> Id {
        Id::unique("board")
    }

    pub fn cell_rect(&self, at: Position) -> Rect {
        self.placement.cell(at)
    }

    /// Returns the cell under the pointer. A click that closes a menu must not also draw.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        atlas: &mut Atlas,
        menu_was_open: bool,
    ) -> Option<Position> {
        let (area, editor, tab) = (ui.max_rect(), view.editor, view.tab);
        ui.set_clip_rect(area);
        let response = ui.interact(area, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let arrows = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..EventFilter::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(Self::id(), arrows));
        self.steer_camera(ui, &response, tab);
        let arrows = pushes::arrows(tab, &self.placement);
        let losses = losses::arrows(view, &self.placement);
        let rects = || arrows.iter().map(|it| it.2).chain(losses.iter().map(|it| it.2));
        let is_on_arrow = |point: Pos2| rects().any(|rect| rect.contains(point));
        self.read_pointer(ui, view, |point| menu_was_open || is_on_arrow(point));

        let pointer = response
            .hover_pos()
            .filter(|&point| !is_on_arrow(point))
            .and_then(|point| self.placement.cell_at(point));
        self.paint(ui, editor, atlas, pointer);
        pushes::respond(ui, view, &arrows);
        losses::show(ui, view, &losses);
        if !tab.mode().is_playing() {
            edges::show(ui, view, &self.placement, &mut self.edge_drag);
        } else {
            self.edge_drag = None;
        }
        if response.has_focus() {
            ui.painter().rect_stroke(area, 0.0, ui.visuals().selection.stroke, StrokeKind::Inside);
        }
        pointer
    }

    fn steer_camera(&mut self, ui: &Ui, response: &Response, tab: &Tab) {
        let (area, board) = (response.rect, tab.board());
        let is_other_size =
            (board.rows(), board.columns()) != (self.placement.rows, self.placement.columns);
        if std::mem::replace(&mut self.level, tab.document.current()) != self.level || is_other_size
        {
            self.camera.fit();
        }
        let is_dragged = response.dragged_by(PointerButton::Middle)
            || response.dragged()
                && self.dragged_to.is_none()
                && ui.input(|input| input.modifiers.shift);
        if is_dragged {
            self.camera.pan(response.drag_delta());
        }
        if response.contains_pointer() {
            self.scroll(ui, response.hover_pos());
        }
        let followed =
            tab.mode().timeline().map_or(tab.mode().cursor(), |timeline| timeline.board().player());
        if let Some(at) = followed.filter(|_| followed != self.followed) {
            self.camera.reveal(self.placement.cell(at).expand(self.placement.tile), area);
        }
        self.followed = followed;
        let held_still =
            self.edge_drag.map(|drag| drag.holding_still(board.rows(), board.columns()));
        let fitted = self.camera.place(board, area, ui.pixels_per_point());
        self.placement =
            held_still.filter(|held| area.contains_rect(held.rect())).unwrap_or(fitted);
    }

    /// A wheel turns in lines, and zooms. A trackpad scrolls by points or sideways, and pans; pinching it zooms.
    fn scroll(&mut self, ui: &Ui, pointer: Option<Pos2>) {
        let (pinch, scroll) = ui.input(|input| {
            for event in &input.events {
                if let Event::MouseWheel { unit, delta, .. } = event {
                    self.is_on_trackpad = *unit == egui::MouseWheelUnit::Point || delta.x != 0.0;
                }
            }
            (input.zoom_delta(), input.smooth_scroll_delta)
        });
        let zoom = if self.is_on_trackpad { pinch } else { pinch * (scroll.y / 250.0).exp() };
        if zoom != 1.0 {
            self.camera.zoom(zoom, pointer);
        } else if self.is_on_trackpad && !self.camera.is_fitted() {
            self.camera.pan(scroll);
        }
    }

    /// Reads the events one by one, since a quick click or flick can fit within a frame.
    fn read_pointer(&mut self, ui: &Ui, view: &mut View<'_>, is_taken: impl Fn(Pos2) -> bool) {
        let is_drawing_button = |button: PointerButton| {
            matches!(button, PointerButton::Primary | PointerButton::Secondary)
        };
        let is_uncovered = |point| {
            ui.clip_rect().contains(point)
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_drawing_button(button)
                        && !modifiers.shift
                        && !is_taken(pos)
                        && is_uncovered(pos) =>
                {
                    self.dragged_to = self.placement.cell_at(pos);
                    if let Some(at) = self.dragged_to {
                        view.send(Input::Press { at, erases: button == PointerButton::Secondary });
                    }
                }
                Event::PointerMoved(point) if let Some(last) = &mut self.dragged_to => {
                    let at = self.placement.nearest_cell(point);
                    if std::mem::replace(last, at) != at {
                        view.send(Input::DragTo(at));
                    }
                }
                Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false)
                    if self.dragged_to.is_some() =>
                {
                    self.dragged_to = None;
                    view.send(Input::Release);
                }
                _ => {}
            }
        }
    }

    fn paint(&mut self, ui: &Ui, editor: &Editor, atlas: &mut Atlas, pointer: Option<Position>) {
        let tab = editor.tab();
        let (placement, colours, timeline) = (&self.placement, palette(ui), tab.mode().timeline());
        let board = timeline.map_or(tab.board(), Timeline::board);
        let tiles = Tiles::of(&mut self.tiles, board);
        let frame = Stroke::new(4.0, colours.faint.gamma_multiply(0.55));
        ui.painter().rect_stroke(placement.rect().expand(1.0), 3.0, frame, StrokeKind::Outside);
        tiles.paint_ground(ui, atlas, placement, !tab.mode().is_playing());

        if let Some(search) = tab.mode().search() {
            tiles.veil_skin(ui, atlas, placement);
            let path = tab.route();
            if let Some(player) = board.player() {
                marks::route(ui, placement, player, path);
            }
            return layers::paint(ui, atlas, placement, search, pointer);
        }

        let canvas =
            Canvas { ui, placement, tab, board, is_inside: &|at| !tiles.is_background(at) };
        let chosen = tab.analysis.overlays.chosen;
        let paint_overlay = |layer: Layer| {
            overlays::shown_in(tab)
                .filter(|it| it.layer == layer)
                .inspect(|it| (it.paint)(&canvas));
        };
        let reason = tab.verdict().reason().filter(|_| timeline.is_none());
        let held = tab.mode().held();
        let box_range = reason
            .filter(|_| tab.analysis.overlays.chosen.is_none())
            .map(|reason| &reason.box_range)
            .or(held.map(|held| &held.range));
        let has_overlay = overlays::shown_in(tab).is_some() && chosen != Some(Overlay::Route);
        if has_overlay || box_range.is_some_and(|it| !it.is_empty()) {
            tiles.veil_skin(ui, atlas, placement);
        }
        let range_colour = marks::WALK.gamma_multiply(0.35);
        marks::tint(ui, placement, box_range.into_iter().flatten().map(|&at| (at, range_colour)));
        paint_overlay(Layer::UnderPieces);
        for at in tab.mode().backwards().iter().flat_map(|game| game.level().boxes()) {
            marks::starting_square(ui, placement.cell(at));
        }
        if timeline.is_some()
            && chosen != Some(Overlay::Route)
            && losses::watched_loss(tab).is_none()
        {
            overlays::route::paint(&canvas);
        }

        let aim = tab
            .mode()
            .cursor()
            .or(pointer)
            .filter(|&at| board.contains(at) && timeline.is_none() && !tab.mode().is_drawing());
        let preview = aim
            .map(|at| {
                editor.tools().effect(board, at, None).preview(board, at, editor.tools().mirroring)
            })
            .unwrap_or_default();
        let dragged = held.and_then(|held| held.over.filter(|at| held.range.contains(at)));
        let preview = dragged.as_ref().map_or((editor.tools().tool(), &preview[..]), |at| {
            let colour = held.and_then(|held| board.box_colour(held.at));
            (Tool::Colour(colour.unwrap_or_default()), std::slice::from_ref(at))
        });
        tiles.paint_pieces(ui, atlas, placement, timeline, preview);
        marks::locators(ui, placement, board);

        if timeline.is_none() {
            paint_mirrors(ui, placement, editor.tools().mirroring);
        }
        paint_overlay(Layer::OverPieces);
        if let Some(pitfall) = pushes::pitfall_on_show(tab) {
            pushes::paint_pitfall(ui, placement, pitfall);
        }
        losses::paint_watched(ui, tab, placement);
        if let Some(play) = tab.mode().play() {
            let is_in_place =
                |&at: &Position| board.has_box(at) || !board.is_classic() && board.is_target(at);
            marks::lost_boxes(
                ui,
                placement,
                play.lost_pieces().iter().copied().filter(is_in_place),
            );
        }
        for &at in tab
            .analysis
            .warnings
            .leaks(tab.document.entry())
            .iter()
            .filter(|_| timeline.is_none())
            .take(500)
        {
            marks::tint(ui, placement, [(at, colours.doubt.gamma_multiply(0.3))].into_iter());
            marks::outline(ui, placement.cell(at), colours.doubt, 3.5);
        }
        let report = tab.analysis.reworked.iter().filter(|it| it.holds_for(&tab.document));
        for &at in report.flat_map(|it| &it.changed_cells) {
            marks::outline(ui, placement.cell(at).shrink(1.0), colours.accent, 3.5);
        }
        let at_fault = reason.map_or(&[][..], |reason| reason.cells_at_fault());
        if at_fault.len() > 500 {
            marks::tint(
                ui,
                placement,
                at_fault.iter().map(|&at| (at, colours.bad.gamma_multiply(0.5))),
            );
        } else {
            at_fault
                .iter()
                .for_each(|&at| marks::outline(ui, placement.cell(at), colours.bad, 3.5));
        }
        paint_aim(ui, tab, placement, pointer);
    }
}

/// The lines that drawing is mirrored in, or the point that it is turned about.
fn paint_mirrors(ui: &Ui, placement: &Placement, mirroring: Mirroring) {
    let (board, stroke) = (placement.rect(), Stroke::new(2.0, palette(ui).accent));
    let (upright, level) =
        ([board.center_top(), board.center_bottom()], [board.left_center(), board.right_center()]);
    let lines: &[[Pos2; 2]] = match mirroring {
        Mirroring::None => &[],
        Mirroring::LeftRight => &[upright],
        Mirroring::TopBottom => &[level],
        Mirroring::BothWays => &[upright, level],
        Mirroring::HalfTurn | Mirroring::QuarterTurn => {
            ui.painter().circle_stroke(board.center(), 8.0, stroke);
            ui.painter().circle_filled(board.center(), 2.5, stroke.color);
            &[]
        }
    };
    ui.painter()
        .extend(lines.iter().flat_map(|line| egui::Shape::dashed_line(line, stroke, 7.0, 6.0)));
}

/// What the user is pointing at, has selected, or is being pointed to.
fn paint_aim(ui: &Ui, tab: &Tab, placement: &Placement, pointer: Option<Position>) {
    let accent = palette(ui).accent;
    if let Some(region) = tab.mode().selection() {
        ui.painter().rect_filled(placement.region(region), 0.0, accent.gamma_multiply(0.14));
        marks::outline(ui, placement.region(region), accent, 2.0);
    }
    if let Some(at) = pointer {
        marks::outline(ui, placement.cell(at), accent.gamma_multiply(0.7), 1.5);
    }
    let picked = tab.mode().held().map(|held| held.at).or(tab.mode().cursor());
    if let Some(at) = picked {
        marks::outline(ui, placement.cell(at), accent, 3.5);
    }
    if let Some((hint, player)) =
        tab.mode().play().and_then(|play| play.hint().zip(play.game().board().player()))
    {
        marks::hint(ui, placement, player, hint.direction);
    }
}
