//! One layer of breadth-first search on the board.

use egui::{Align2, Color32, Stroke, Ui, Vec2};

use crate::gui::atlas::Atlas;
use crate::gui::canvas::camera::Placement;
use crate::gui::canvas::marks::{self, MIN_TILE_FOR_TEXT, PUSH, WALK};
use crate::insight::layers::Layers;
use crate::level::{Position, pushes_along};
use crate::picture::Sprite;

/// For the number on a cell of the box.
pub const COUNT: Color32 = Color32::from_rgb(0xB8, 0x5C, 0x00);

/// The cell of the box whose players are shown: that under the pointer, or else the one on the way to the end.
fn box_in_focus(layers: &Layers, moves: usize, pointer: Option<Position>) -> Option<Position> {
    let board = layers.board();
    let on_path = layers.solution().and_then(|path| {
        let pushes = pushes_along(board.player()?, path.moves().get(..moves)?);
        pushes.last().map(|(_, push)| push.to()).or(board.boxes().next())
    });
    pointer
        .filter(|&at| {
            layers
                .earlier_than(moves)
                .chain(layers.new_after(moves))
                .any(|(the_box, _)| the_box == at)
        })
        .or(on_path)
        .or(layers.new_after(moves).next().map(|(the_box, _)| the_box))
        .or(board.boxes().next())
}

pub fn paint(
    ui: &Ui,
    atlas: &mut Atlas,
    placement: &Placement,
    (layers, moves): (&Layers, usize),
    pointer: Option<Position>,
) {
    let (board, focus) = (layers.board(), box_in_focus(layers, moves, pointer));
    let (mut had_box, mut had_player) =
        (vec![false; board.cells().len()], vec![false; board.cells().len()]);
    for (the_box, player) in layers.earlier_than(moves) {
        had_box[board.index(the_box)] = true;
        had_player[board.index(player)] |= Some(the_box) == focus;
    }
    marks::tint(
        ui,
        placement,
        board
            .positions()
            .filter(|&at| had_box[board.index(at)])
            .map(|at| (at, PUSH.gamma_multiply(0.18))),
    );

    let mut counts = vec![0_usize; board.cells().len()];
    layers.new_after(moves).for_each(|(the_box, _)| counts[board.index(the_box)] += 1);
    let boxes = || board.positions().filter(|&at| counts[board.index(at)] > 0);
    let mut stamps = atlas.sheet(ui.ctx(), placement.tile_pixels, false).stamps();
    for at in boxes() {
        let sprite = if board.is_target(at) { Sprite::BoxOnTarget } else { Sprite::Box };
        stamps.add(sprite, placement.cell(at), if Some(at) == focus { 1.0 } else { 0.35 });
    }
    // The empty layer is the proof: these are all the cells that the box ever gets to.
    for at in board
        .positions()
        .filter(|&at| had_box[board.index(at)] && layers.new_after(moves).len() == 0)
    {
        stamps.add(Sprite::Box, placement.cell(at), 0.35);
    }
    for (_, player) in layers.new_after(moves).filter(|&(the_box, _)| Some(the_box) == focus) {
        stamps.add(Sprite::PlayerDown, placement.cell(player).shrink(placement.tile * 0.14), 1.0);
    }
    ui.painter().add(stamps.mesh);

    for at in board.positions().filter(|&at| had_player[board.index(at)]) {
        ui.painter().circle(
            placement.cell(at).center(),
            placement.tile * 0.08,
            WALK,
            Stroke::new(1.0, Color32::WHITE),
        );
    }
    for at in boxes().filter(|_| placement.tile >= MIN_TILE_FOR_TEXT) {
        let size = Vec2::splat((placement.tile * 0.32).clamp(13.0, 26.0));
        marks::badge(
            ui.painter(),
            Align2::RIGHT_TOP.align_size_within_rect(size, placement.cell(at)),
            COUNT,
            &counts[board.index(at)].to_string(),
        );
    }
    if let Some(at) = focus {
        marks::outline(ui, placement.cell(at).shrink(1.0), COUNT, 2.5);
    }
}
