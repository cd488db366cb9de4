//! What is drawn on the board besides its art: the route, the overlays and their legends.

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2,
};

use super::camera::Placement;
use super::edges::outwards;
use crate::editor::{Overlay, WhatIf};
use crate::gui::style::{MARKS, palette};
use crate::insight::what_if::Forecast;
use crate::level::{Board, Direction, Move, Position, counted};

/// The route is drawn this far ahead. More would only cover itself.
const MOST_ROUTE_MOVES: usize = 3000;
const LEAST_TILE_FOR_TEXT: f32 = 20.0;

pub const WALK: Color32 = Color32::from_rgb(0x3D, 0x8B, 0xEF);
const PUSH: Color32 = Color32::from_rgb(0xE8, 0x8A, 0x1E);
const NEUTRAL: Color32 = Color32::from_rgb(0x6E, 0x76, 0x8A);

/// For each kind of mark in an overlay: its colour, its sign and what it means.
pub fn legend(overlay: Overlay) -> &'static [(Color32, &'static str, &'static str)] {
    match overlay {
        Overlay::None => &[],
        Overlay::Route => &[(WALK, "", "the player walks"), (PUSH, "", "a box is pushed")],
        Overlay::DeadSquares => const { &[(MARKS.bad, "×", "no box gets from here to a target")] },
        Overlay::WhatIf => {
            const {
                &[
                    (MARKS.accent, "+6", "a click here makes it longer"),
                    (MARKS.doubt, "−2", "makes it shorter"),
                    (NEUTRAL, "0", "changes nothing"),
                    (MARKS.bad, "×", "makes it unsolvable"),
                    (MARKS.good, "=9", "makes it solvable, in 9"),
                    (MARKS.good, "≤9", "9 is the best found so far"),
                    (NEUTRAL, "?", "no answer so far"),
                ]
            }
        }
    }
}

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

pub fn outline(ui: &Ui, rect: Rect, colour: Color32, width: f32) {
    ui.painter().rect_stroke(
        rect,
        (rect.height() * 0.1).min(5.0),
        Stroke::new(width, colour),
        StrokeKind::Middle,
    );
}

pub fn dead_squares(ui: &Ui, placement: &Placement, cells: impl Iterator<Item = Position> + Clone) {
    let colour = palette(ui).bad;
    tint(ui, placement, cells.clone().map(|at| (at, colour.gamma_multiply(0.22))));
    let visible = placement.visible(ui.clip_rect());
    for at in cells.filter(|&at| placement.tile >= LEAST_TILE_FOR_TEXT && visible.contains(at)) {
        let cross = placement.cell(at).shrink(placement.tile * 0.39);
        let stroke = Stroke::new((placement.tile * 0.035).max(1.0), colour.gamma_multiply(0.8));
        ui.painter().line_segment([cross.left_top(), cross.right_bottom()], stroke);
        ui.painter().line_segment([cross.right_top(), cross.left_bottom()], stroke);
    }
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
    let mut shapes: Vec<Shape> = Vec::new();
    let shown = &moves[..moves.len().min(MOST_ROUTE_MOVES)];
    let mut done = 0;
    for run in shown.chunk_by(|a, b| a == b) {
        let Move { direction, pushes } = run[0];
        let from =
            placement.cell(if pushes { player.neighbour(direction) } else { player }).center();
        let to = from + outwards(direction) * placement.tile * run.len() as f32;
        let strength =
            1.0 - (done as f32 / 24.0).min(1.0) * if placement.tile >= 12.0 { 0.6 } else { 0.0 };
        let (colour, width) = if pushes { (PUSH, 0.11) } else { (WALK, 0.06) };
        let colour = scene_floor(ui).lerp_to_gamma(colour, strength);
        let width = (placement.tile * width).max(2.0);
        let head = if placement.tile >= 12.0 { width * 1.3 + placement.tile * 0.03 } else { 0.0 };
        let back = if pushes { to } else { to - outwards(direction) * placement.tile * 0.4 };
        shapes.push(Shape::line_segment(
            [from, to - outwards(direction) * if pushes { head } else { 0.0 }],
            Stroke::new(width, colour),
        ));
        shapes.push(Shape::circle_filled(from, width / 2.0, colour));
        shapes.push(arrowhead(back, direction, head, colour));
        player = run.iter().fold(player, |player, _| player.neighbour(direction));
        done += run.len();
    }
    ui.painter().extend(shapes.into_iter().rev());
}

fn scene_floor(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        Color32::from_rgb(0x35, 0x3A, 0x4C)
    } else {
        Color32::from_rgb(0xF0, 0xE8, 0xD6)
    }
}

fn arrowhead(tip: Pos2, direction: Direction, size: f32, colour: Color32) -> Shape {
    let (ahead, aside) = (outwards(direction) * size, outwards(direction).rot90() * size);
    Shape::convex_polygon(
        vec![tip, tip - ahead * 1.5 - aside, tip - ahead * 1.5 + aside],
        colour,
        Stroke::NONE,
    )
}

/// Rings round the pieces of a board so large that they are specks, if they are few.
pub fn locators(ui: &Ui, placement: &Placement, board: &Board) {
    const MOST_BOXES: usize = 20;
    if placement.tile >= 8.0 || board.box_count().max(board.target_count()) > MOST_BOXES {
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

/// The colour and sign of a forecast, and the words for it in the status line.
pub fn forecast(what_if: &WhatIf, after: Forecast) -> (Color32, String, String) {
    let plain =
        |colour: Color32, sign: &str, words: &str| (colour, sign.to_owned(), words.to_owned());
    let count = |count: usize| counted(count, what_if.measure.noun());
    match (what_if.before, after) {
        (Forecast::Fewest(old), Forecast::Fewest(new)) if new == old => {
            plain(NEUTRAL, "0", "no change")
        }
        (Forecast::Fewest(old), Forecast::Fewest(new)) => {
            let (colour, sign) = if new > old { (MARKS.accent, '+') } else { (MARKS.doubt, '−') };
            (
                colour,
                format!("{sign}{}", new.abs_diff(old)),
                format!("{} instead of {old}", count(new)),
            )
        }
        (_, Forecast::Fewest(new)) => (MARKS.good, format!("={new}"), format!("solvable in {new}")),
        (before, Forecast::Solvable(new)) => {
            let colour = if before == after { NEUTRAL } else { MARKS.good };
            (colour, format!("≤{new}"), format!("solvable in {}, perhaps fewer", count(new)))
        }
        (Forecast::Unsolvable, Forecast::Unsolvable) => plain(NEUTRAL, "×", "still unsolvable"),
        (_, Forecast::Unsolvable) => plain(MARKS.bad, "×", "unsolvable"),
        (_, Forecast::Unknown) => plain(NEUTRAL, "?", "unknown"),
        (_, Forecast::Incomplete) => plain(NEUTRAL, "", "a draft"),
    }
}

pub fn what_if(
    ui: &Ui,
    placement: &Placement,
    board: &Board,
    what_if: &WhatIf,
    is_shown: impl Fn(Position) -> bool,
) {
    let cells = placement.visible(ui.clip_rect()).positions().filter(|&at| is_shown(at));
    let known = cells.filter_map(|at| Some((at, (*what_if.forecasts.get(board.index(at))?)?)));
    let known = known.filter(|&(_, after)| after != Forecast::Incomplete);
    if placement.tile < LEAST_TILE_FOR_TEXT {
        let changes = known.filter(|&(_, after)| after != what_if.before);
        return tint(
            ui,
            placement,
            changes.map(|(at, after)| (at, forecast(what_if, after).0.gamma_multiply(0.7))),
        );
    }
    let moves = |forecast: Forecast| if let Forecast::Fewest(moves) = forecast { moves } else { 0 };
    let longest = what_if
        .forecasts
        .iter()
        .flatten()
        .map(|&after| moves(after))
        .max()
        .filter(|&most| most > moves(what_if.before));
    let size = Vec2::new(
        (placement.tile * 0.72).clamp(19.0, 46.0),
        (placement.tile * 0.42).clamp(13.0, 26.0),
    );
    for (at, after) in known {
        let (colour, sign, _) = forecast(what_if, after);
        let is_minor = sign.chars().count() == 1;
        let size = if is_minor { Vec2::splat(size.y) } else { size };
        // A piece stays in sight.
        let anchor = if board.is_wall(at) || board.is_bare(at) {
            Align2::CENTER_CENTER
        } else {
            Align2::RIGHT_BOTTOM
        };
        let rect = anchor.align_size_within_rect(size, placement.cell(at));
        badge(
            ui.painter(),
            rect,
            if colour == NEUTRAL { colour.gamma_multiply(0.55) } else { colour },
            &sign,
        );
        if Some(moves(after)) == longest {
            outline(ui, placement.cell(at).shrink(2.0), palette(ui).accent, 2.5);
        }
    }
}
