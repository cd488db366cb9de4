//! The way that the solution takes from here.

use egui::Key;

use super::look::{Canvas, Layer, Legend, Look};
use crate::editor::{Editor, Timeline};
use crate::gui::canvas::marks;
use crate::level::{Move, Position, pushes_along};

pub const LOOK: Look = Look {
    name: "Route",
    key: Key::T,
    legend,
    layer: Layer::UnderPieces,
    is_shown_in_play: false,
    paint,
};

fn legend(_: &Editor) -> Legend {
    let keys = vec![
        (marks::WALK, "", "the player walks".into()),
        (marks::PUSH, "", "a box is pushed".into()),
    ];
    Legend { note: None, keys }
}

pub fn paint(&Canvas { ui, placement, tab, board, .. }: &Canvas<'_>) {
    let Some(player) = board.player().filter(|_| !tab.mode().is_playing()) else { return };
    let ahead =
        tab.route().get(tab.mode().timeline().map_or(0, Timeline::applied)..).unwrap_or_default();
    marks::route(
        ui,
        placement,
        player,
        if board.box_count() > 1 { with_one_box(player, ahead) } else { ahead },
    );
}

/// The moves up to the last push of the next box.
fn with_one_box(player: Position, moves: &[Move]) -> &[Move] {
    let mut in_hand: Option<Position> = None;
    let run = pushes_along(player, moves).take_while(|&(done, push)| {
        let end = push.from.towards(push.direction, moves[done].distance);
        in_hand.replace(end).is_none_or(|at| at == push.from)
    });
    &moves[..run.last().map_or(0, |(done, _)| done + 1)]
}
