//! Two boards side by side, with their differences marked.

use egui::{Align2, Id, Image, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use crate::gui::atlas::Atlas;
use crate::gui::canvas::marks;
use crate::gui::style::MARKS;
use crate::insight::similar::Comparison;
use crate::level::{Board, counted};
use crate::picture::scene;

/// Draws the board on this `side` of a comparison, at the same scale as the other.
pub fn picture(ui: &mut Ui, atlas: &mut Atlas, comparison: &Comparison, side: usize, height: f32) {
    let size_of = |board: &Board| vec2(board.columns() as f32, board.rows() as f32);
    let (boards, board) = (&comparison.boards, &comparison.boards[side]);
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let tile = (room.size() / size_of(&boards[0]).max(size_of(&boards[1]))).min_elem().min(56.0);
    let rect = Align2::CENTER_CENTER.align_size_within_rect(size_of(board) * tile, room);
    let pixels = (tile * ui.pixels_per_point()).ceil() as usize;
    let (slot, look) =
        (Id::unique(("compared", side)), (board.clone(), pixels, atlas.look().clone()));
    let kept = ui.data(|data| data.get_temp::<(_, TextureHandle)>(slot)).filter(|it| look == it.0);
    let texture = kept.map(|(_, texture)| texture).unwrap_or_else(|| {
        let sheet = atlas.sheet(ui.ctx(), pixels, !board.is_classic());
        sheet.picture(ui.ctx(), board, &scene::background(board), TextureOptions::LINEAR)
    });
    Image::new((texture.id(), rect.size())).paint_at(ui, rect);
    ui.data_mut(|data| data.insert_temp(slot, (look, texture)));
    for at in &comparison.differences[side] {
        let corner = rect.min + vec2(at.column as f32, at.row as f32) * tile;
        let cell = Rect::from_min_size(corner, Vec2::splat(tile));
        marks::outline(ui, cell, MARKS.bad, (tile / 10.0).clamp(1.5, 3.0));
    }
}

/// `other` is what the second board is called.
pub fn words(comparison: &Comparison, other: &str) -> String {
    let marked = match comparison.count() {
        0 => "The floor, the boxes and the targets are the same.".to_owned(),
        count => format!("They differ in {}, marked in red.", counted(count, "cell")),
    };
    let [own, others] = comparison.boards.each_ref().map(Board::win);
    let spares = if own == others { "" } else { " They allow different spares." };
    let turned = format!(" The {other} is shown turned or mirrored to match.");
    marked + spares + if comparison.is_turned { &turned } else { "" }
}
