//! The level on show beside one that it is like, with the differences marked.

use egui::{
    Align2, ComboBox, Image, Label, Rect, RichText, Role, Sense, TextureOptions, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::editor::Lookalike;
use crate::gui::atlas::Atlas;
use crate::gui::canvas::marks;
use crate::gui::style::MARKS;
use crate::gui::widgets::name_of_lookalike;
use crate::insight::similar::{Comparison, per_cent};
use crate::level::{Board, Position, counted};
use crate::picture::scene;

pub fn content(ui: &mut Ui, all: &[Lookalike], chosen: &mut usize, atlas: &mut Atlas) {
    let Some(other) = all.get(*chosen) else {
        return drop(ui.label("It is like no level in the library."));
    };
    let Comparison { boards, differences, is_turned } = &other.comparison;
    ui.heading(format!("{}% alike", per_cent(other.similarity)));
    let height = (ui.ctx().content_rect().height() - 260.0).clamp(120.0, 330.0);
    ui.columns(2, |columns| {
        let caption = |ui: &mut Ui, text: &str| {
            drop(ui.add_sized([ui.available_width(), 26.0], Label::new(text).truncate()))
        };
        caption(&mut columns[0], "This level");
        if all.len() == 1 {
            caption(&mut columns[1], &name_of_lookalike(other));
        } else {
            let list =
                ComboBox::from_id_salt("lookalike").width(columns[1].available_width()).truncate();
            let list = list.show_index(&mut columns[1], chosen, all.len(), |index| {
                name_of_lookalike(&all[index])
            });
            list.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "The other level"));
        }
        let top = columns.iter().map(|ui| ui.cursor().top()).fold(0.0, f32::max);
        for (ui, (board, marked)) in columns.iter_mut().zip(boards.iter().zip(differences)) {
            ui.add_space(top - ui.cursor().top());
            let (room, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let longest = |side: fn(&Board) -> usize| side(&boards[0]).max(side(&boards[1])) as f32;
            let tile = (room.size() / vec2(longest(Board::columns), longest(Board::rows)))
                .min_elem()
                .min(48.0);
            picture(ui, atlas, (board, marked), room, tile);
        }
    });
    let marked = match differences[0].len().max(differences[1].len()) {
        0 => "The floor, the boxes and the targets are the same.".to_owned(),
        count => format!("They differ in {}, marked in red.", counted(count, "cell")),
    };
    let turned =
        if *is_turned { " The other level is shown turned or mirrored to match." } else { "" };
    ui.label(RichText::new(marked + turned).weak());
}

fn picture(
    ui: &Ui,
    atlas: &mut Atlas,
    (board, marked): (&Board, &[Position]),
    room: Rect,
    tile: f32,
) {
    let size = vec2(board.columns() as f32, board.rows() as f32) * tile;
    let (rect, pixels) = (
        Align2::CENTER_CENTER.align_size_within_rect(size, room),
        (tile * ui.pixels_per_point()).ceil() as usize,
    );
    let texture = atlas.sheet(ui.ctx(), pixels).picture(
        ui.ctx(),
        board,
        &scene::background(board),
        TextureOptions::LINEAR,
    );
    Image::new((texture.id(), size)).paint_at(ui, rect);
    // The texture has to outlive this frame's painting. The next frame's takes its place.
    ui.data_mut(|data| data.insert_temp(ui.scope_id().with(room.left() as i32), texture));
    for at in marked {
        let cell = Rect::from_min_size(
            rect.min + vec2(at.column as f32, at.row as f32) * tile,
            Vec2::splat(tile),
        );
        ui.painter().rect_filled(cell, 0.0, MARKS.bad.gamma_multiply(0.3));
        marks::outline(ui, cell, MARKS.bad, (tile / 10.0).clamp(1.0, 2.5));
    }
}
