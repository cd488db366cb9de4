//! The cells from which no box can get to a target.

use egui::{Key, Stroke};

use super::look::{Canvas, Layer, Legend, Look};
use crate::editor::Editor;
use crate::gui::canvas::marks;
use crate::gui::style::{MARKS, palette};

pub const LOOK: Look = Look {
    name: "Dead squares",
    key: Key::D,
    legend,
    layer: Layer::UnderPieces,
    is_shown_in_play: true,
    paint,
};

fn legend(_: &Editor) -> Legend {
    Legend { note: None, keys: vec![(MARKS.bad, "×", "no box gets from here to a target".into())] }
}

fn paint(&Canvas { ui, placement, tab, is_inside, .. }: &Canvas<'_>) {
    let cells =
        tab.analysis.overlays.dead_squares.value.iter().copied().filter(|&at| is_inside(at));
    let colour = palette(ui).bad;
    marks::tint(ui, placement, cells.clone().map(|at| (at, colour.gamma_multiply(0.22))));
    let visible = placement.visible(ui.clip_rect());
    for at in cells.filter(|&at| placement.tile >= marks::MIN_TILE_FOR_TEXT && visible.contains(at))
    {
        let cross = placement.cell(at).shrink(placement.tile * 0.39);
        let stroke = Stroke::new((placement.tile * 0.035).max(1.0), colour.gamma_multiply(0.8));
        ui.painter().line_segment([cross.left_top(), cross.right_bottom()], stroke);
        ui.painter().line_segment([cross.right_top(), cross.left_bottom()], stroke);
    }
}
