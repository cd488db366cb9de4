//! The level on show beside one that it is like.

use egui::{ComboBox, Label, Role, Ui, WidgetInfo};

use super::comparison;
use crate::editor::Lookalike;
use crate::gui::atlas::Atlas;
use crate::gui::widgets::name_of_lookalike;
use crate::insight::similar::per_cent;

pub fn content(ui: &mut Ui, all: &[Lookalike], chosen: &mut usize, atlas: &mut Atlas) {
    let Some(other) = all.get(*chosen) else {
        return drop(ui.label("It is like no level in the library."));
    };
    ui.heading(format!("{}% alike", per_cent(other.similarity)));
    ui.columns_const(|[left, right]| {
        let size = [left.available_width(), 26.0];
        left.add_sized(size, Label::new("This level"));
        if all.len() == 1 {
            right.add_sized(size, Label::new(name_of_lookalike(other)).truncate());
        } else {
            let list = ComboBox::from_id_salt("lookalike").width(size[0]).truncate();
            list.show_index(right, chosen, all.len(), |index| name_of_lookalike(&all[index]))
                .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "The other level"));
        }
    });
    let height = (ui.ctx().content_rect().height() - 260.0).clamp(120.0, 330.0);
    ui.columns(2, |columns| {
        for (side, ui) in columns.iter_mut().enumerate() {
            comparison::picture(ui, atlas, &other.comparison, side, height);
        }
    });
    ui.weak(comparison::words(&other.comparison, "other level"));
}
