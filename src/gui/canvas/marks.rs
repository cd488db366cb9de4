//! What is drawn on the board besides its art: the route, dead squares and other tints.

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2,
};

use super::camera::{Placement, outwards};
use crate::gui::style::{MARKS, palette};
use crate::level::{Board, Direction, Move, Position, PushAt};

/// The route is drawn this far ahead. More would only cover itself.
const MAX_ROUTE_MOVES: usize = 3000;
/// Lines lie on a wider one in the colour of the built-in floor, so that they show on any art.
const CASING: f32 = 2.0;
pub const MIN_TILE_FOR_TEXT: f32 = 20.0;

pub const WALK: Color32 = Color32::from_rgb(0x3D, 0x8B, 0xEF);
pub const PUSH: Color32 = Color32::from_rgb(0xE8, 0x8A, 0x1E);
pub const NEUTRAL: Color32 = Color32::from_rgb(0x6E, 0x76, 0x8A);

pub fn badge(painter: &Painter, rect: Rect, colour: Color32, text: &str) {
    painter.rect_filled(rect, rect.height() / 2.0, colour);
    let size = (rect.height() * 0.72).min(rect.width() * 1.6 / text.chars().count().max(1) as f32);
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        FontId::proportional(size.round().max(1.0)),
        Color32::WHITE,
    );
}

pub fn tint(ui: &Ui, placement: &Placement, cells: impl Iterator<Item = (Position, Color32)>) {
    let mut mesh = Mesh::default();
    let visible = placement.visible(ui.clip_rect());
    for (at, colour) in cells.filter(|&(at, _)| visible.contains(at)) {
        mesh.add_colored_rect(placement.cell(at), colour);
    }
    ui.painter().add(mesh);
}

/// Pales the floor of a skin, which may be of any colour, so that a tint can be read on it.
pub fn veil(ui: &Ui, placement: &Placement, is_floor: impl Fn(Position) -> bool) {
    let colour = scene_floor(ui).gamma_multiply(0.72);
    let floor = placement.visible(ui.clip_rect()).positions().filter(|&at| is_floor(at));
    tint(ui, placement, floor.map(|at| (at, colour)));
}

pub fn outline(ui: &Ui, rect: Rect, colour: Color32, width: f32) {
    let radius = (rect.height() * 0.1).min(5.0);
    for stroke in [(width + CASING, scene_floor(ui)), (width, colour)] {
        ui.painter().rect_stroke(rect, radius, stroke, StrokeKind::Middle);
    }
}

/// Where a box has to be pulled to. It is wider than a box, so that it shows round one.
pub fn starting_square(ui: &Ui, cell: Rect) {
    ui.painter().rect_filled(cell.shrink(1.0), cell.height() * 0.1, PUSH.gamma_multiply(0.22));
    outline(ui, cell.shrink(2.0), PUSH, (cell.height() * 0.05).clamp(1.0, 3.0));
}

/// A cross on each box that can no longer get to a target.
pub fn lost_boxes(ui: &Ui, placement: &Placement, boxes: impl Iterator<Item = Position> + Clone) {
    tint(ui, placement, boxes.clone().map(|at| (at, MARKS.bad.gamma_multiply(0.3))));
    let visible = placement.visible(ui.clip_rect());
    for at in boxes.filter(|&at| placement.tile >= 10.0 && visible.contains(at)) {
        let size = Vec2::splat((placement.tile * 0.46).clamp(9.0, 32.0));
        badge(
            ui.painter(),
            Rect::from_center_size(placement.cell(at).center(), size),
            MARKS.bad,
            "×",
        );
    }
}

/// The moves still to come, for a player on `player`. It fades with distance, to show their order.
pub fn route(ui: &Ui, placement: &Placement, mut player: Position, moves: &[Move]) {
    let (mut shapes, mut casings): (Vec<Shape>, Vec<Shape>) = Default::default();
    let shown = &moves[..moves.len().min(MAX_ROUTE_MOVES)];
    let mut done = 0;
    for run in shown.chunk_by(|a, b| a == b && a.distance == 1 && !a.falls) {
        let Move { direction, pushes, distance, .. } = run[0];
        let from =
            placement.cell(if pushes { player.neighbour(direction) } else { player }).center();
        let to =
            from + outwards(direction) * placement.tile * run.len() as f32 * f32::from(distance);
        let strength =
            1.0 - (done as f32 / 24.0).min(1.0) * if placement.tile >= 12.0 { 0.6 } else { 0.0 };
        let (colour, width) = if pushes { (PUSH, 0.11) } else { (WALK, 0.06) };
        let colour = scene_floor(ui).lerp_to_gamma(colour, strength);
        let width = (placement.tile * width).max(2.0);
        let head = if placement.tile >= 12.0 { width * 1.3 + placement.tile * 0.03 } else { 0.0 };
        let back = if pushes { to } else { to - outwards(direction) * placement.tile * 0.4 };
        let end = to - outwards(direction) * if pushes { head } else { 0.0 };
        let draw = |colour: Color32, more: f32| {
            [
                Shape::line_segment([from, end], Stroke::new(width + more, colour)),
                Shape::circle_filled(from, (width + more) / 2.0, colour),
                arrowhead(back + outwards(direction) * more, direction, head + more, colour),
            ]
        };
        shapes.extend(draw(colour, 0.0));
        casings.extend((head > 0.0).then(|| draw(scene_floor(ui), CASING)).into_iter().flatten());
        player = run.iter().fold(player, |player, made| made.end(player));
        done += run.len();
    }
    ui.painter().extend(casings.into_iter().chain(shapes.into_iter().rev()));
}

fn scene_floor(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        Color32::from_rgb(0x35, 0x3A, 0x4C)
    } else {
        Color32::from_rgb(0xF0, 0xE8, 0xD6)
    }
}

pub fn arrowhead(tip: Pos2, direction: Direction, size: f32, colour: Color32) -> Shape {
    let (ahead, aside) = (outwards(direction) * size, outwards(direction).rot90() * size);
    Shape::convex_polygon(
        vec![tip, tip - ahead * 1.5 - aside, tip - ahead * 1.5 + aside],
        colour,
        Stroke::NONE,
    )
}

/// Rings round the pieces of a board so large that they are specks, if they are few.
pub fn locators(ui: &Ui, placement: &Placement, board: &Board) {
    const MAX_BOXES: usize = 20;
    if placement.tile >= 8.0 || board.box_count().max(board.target_count()) > MAX_BOXES {
        return;
    }
    let boxes = board.boxes().map(|at| (at, PUSH)).chain(board.player().map(|at| (at, WALK)));
    for (at, colour) in board.targets().map(|at| (at, palette(ui).good)).chain(boxes) {
        ui.painter().circle_stroke(placement.cell(at).center(), 9.0, Stroke::new(2.5, colour));
    }
}

/// An arrow from the player to the next cell.
pub fn hint(ui: &Ui, placement: &Placement, player: Position, direction: Direction) {
    let (ahead, radius) = (outwards(direction), (placement.tile * 0.24).max(7.0));
    let centre = placement.cell(player).center() + ahead * placement.tile * 0.72;
    ui.painter().circle(centre, radius, MARKS.accent, Stroke::new(2.0, Color32::WHITE));
    ui.painter().add(arrowhead(
        centre + ahead * radius * 0.55,
        direction,
        radius * 0.55,
        Color32::WHITE,
    ));
}

/// Where the arrow of a push goes. Each keeps to its right, so that two across one border do not meet.
pub fn push_rect(placement: &Placement, push: PushAt) -> Rect {
    let ahead = outwards(push.direction) * placement.tile;
    let centre = placement.cell(push.from).center() + ahead * 0.5 - ahead.rot90() * 0.19;
    Rect::from_center_size(centre, Vec2::splat((placement.tile * 0.36).clamp(5.0, 30.0)))
}

pub fn push_arrow(ui: &Ui, rect: Rect, push: PushAt, colour: Color32) {
    let radius = rect.width() / 2.0;
    ui.painter().circle(
        rect.center(),
        radius,
        colour,
        Stroke::new((radius * 0.12).min(1.5), Color32::WHITE),
    );
    let tip = rect.center() + outwards(push.direction) * radius * 0.6;
    ui.painter().add(arrowhead(tip, push.direction, radius * 0.6, Color32::WHITE));
}
