//! The versions of a level: a list, and the chosen one beside today's board.

use egui::{
    Align, Key, Label, Layout, Modifiers, RichText, Role, ScrollArea, TextEdit, Ui, WidgetInfo,
    vec2,
};

use super::{Buttons, comparison};
use crate::editor::{Figures, Version, VersionsForm, VersionsStep};
use crate::gui::atlas::Atlas;
use crate::gui::figures;
use crate::gui::widgets::{age_of, first_field, name_of_version, row};
use crate::level::{Board, Solution, counted};

const NONE_YET: &str = "There is no earlier version yet. When you change this level, Boxwright keeps the board that it had when it was opened, saved or exported.";
const LIST_WIDTH: f32 = 190.0;
const ROW_HEIGHT: f32 = 42.0;
/// Of all that stands above and below a picture.
const TEXT_HEIGHT: f32 = 130.0;

pub fn content(ui: &mut Ui, form: &mut VersionsForm, atlas: &mut Atlas) -> Buttons {
    let name = form.version().map(name_of_version).unwrap_or_default();
    match &mut form.step {
        VersionsStep::Restore => {}
        VersionsStep::Name(name) => {
            ui.heading("Name today's board");
            let label = ui.label("Name of the version");
            let field = TextEdit::singleline(name).char_limit(120).desired_width(f32::INFINITY);
            first_field(&ui.add(field.margin(5.0)).labelled_by(label.id));
            return Buttons { can_say_yes: !name.trim().is_empty(), ..Buttons::new("Keep") };
        }
        VersionsStep::Delete => {
            ui.heading("Delete this version?");
            ui.label(format!("“{name}” is deleted with its solutions. That cannot be undone."));
            if form.figures[1].friends.is_some() {
                let words = "Friends have played it. Their attempts will no longer be shown with this level, nor any more taken in.";
                ui.colored_label(crate::gui::style::palette(ui).doubt, words);
            }
            return Buttons { enter_says_yes: false, ..Buttons::new("Delete") };
        }
    }
    ui.horizontal(|ui| {
        ui.heading("Versions of this level");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Name today's board…").clicked() {
                form.step = VersionsStep::Name(String::new());
            }
            if form.comparison().is_some() && ui.button("Delete…").clicked() {
                form.step = VersionsStep::Delete;
            }
        });
    });
    let Some(all) = form.versions.as_ref().filter(|it| !it.is_empty()) else {
        ui.label(form.versions.as_ref().map_or("Reading them…", |_| NONE_YET));
        return Buttons { enter_says_yes: form.versions.is_some(), ..Buttons::only("Close") };
    };
    let (height, mut chosen) =
        ((ui.ctx().content_rect().height() - 180.0).clamp(250.0, 560.0), form.chosen);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), height),
        Layout::left_to_right(Align::Min),
        |ui| {
            ui.spacing_mut().item_spacing = vec2(14.0, 0.0);
            let (room, column) = (vec2(LIST_WIDTH, height), Layout::top_down(Align::Min));
            ui.allocate_ui_with_layout(room, column, |ui| list(ui, all, &mut chosen));
            ui.vertical(|ui| boards(ui, form, atlas, height - TEXT_HEIGHT));
        },
    );
    form.chosen = chosen;
    Buttons { cancel: Some("Close"), ..Buttons::new("Restore").or("Add as a new level") }
}

/// Only the rows in view cost anything.
fn list(ui: &mut Ui, all: &[Version], chosen: &mut usize) {
    let mut area = ScrollArea::vertical().auto_shrink(false);
    for (key, step) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            *chosen = chosen.saturating_add_signed(step).min(all.len() - 1);
            let middle = (*chosen as f32 + 0.5) * ROW_HEIGHT;
            area = area.vertical_scroll_offset((middle - ui.available_height() / 2.0).max(0.0));
        }
    }
    area.show_rows(ui, ROW_HEIGHT, all.len(), |ui, rows| {
        for (index, version) in rows.clone().zip(&all[rows]) {
            let (name, age) =
                (name_of_version(version), format!("kept {} ago", age_of(version.time)));
            let row = row(ui, index, ROW_HEIGHT, index == *chosen);
            let mut lines =
                ui.new_child(egui::UiBuilder::new().max_rect(row.rect.shrink2(vec2(8.0, 5.0))));
            lines.add(Label::new(&name).truncate());
            lines.add(Label::new(RichText::new(&age).small().weak()).truncate());
            row.widget_info(|| {
                WidgetInfo::selected(
                    Role::ListBoxOption,
                    true,
                    index == *chosen,
                    format!("Version: {name}"),
                )
            });
            if row.clicked() {
                *chosen = index;
            }
        }
    });
}

fn boards(ui: &mut Ui, form: &VersionsForm, atlas: &mut Atlas, height: f32) {
    let (Some(version), Some(compared)) = (form.version(), form.comparison()) else { return };
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.columns_const(|[left, right]| {
        for (ui, side, name) in
            [(left, 1, name_of_version(version)), (right, 0, "Today".to_owned())]
        {
            ui.vertical_centered(|ui| {
                ui.add(Label::new(RichText::new(name).strong()).truncate());
                comparison::picture(ui, atlas, compared, side, height);
                lines(ui, &compared.boards[side], &form.figures[side]);
            });
        }
    });
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(comparison::words(compared, "version")).small().weak())
    });
}

fn lines(ui: &mut Ui, board: &Board, Figures { outcome, difficulty, friends }: &Figures) {
    let length =
        |it: &Solution| format!("{}, {}", counted(it.len(), "move"), counted(it.pushes(), "push"));
    let (verdict, colour) = figures::verdict(ui, (board, outcome.as_ref()), length);
    ui.colored_label(colour, verdict);
    ui.label(difficulty.map_or(" ".to_owned(), |it| format!("looks {}", it.band())));
    match friends {
        Some(summary) => {
            ui.colored_label(figures::colour_of_friends(ui, summary), summary.in_full())
        }
        None => ui.weak("no attempts"),
    };
}
