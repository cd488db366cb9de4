//! Help's list of every key, and of what the mouse does.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use crate::gui::actions::{BINDINGS, Scope};

const MOUSE_AND_CURSOR: [(&str, &str); 11] = [
    ("Draw with the tool", "Click or drag"),
    ("Erase", "Right button"),
    ("Move a piece", "Drag it"),
    ("In play: take a box somewhere", "Drag it"),
    ("Resize the board", "Drag an edge"),
    (
        "Select several levels",
        if cfg!(target_os = "macos") { "Cmd or Shift+click" } else { "Ctrl or Shift+click" },
    ),
    ("Zoom", "Wheel, or pinch"),
    ("Pan", "Middle or Shift drag"),
    ("Move the cursor", "Arrows"),
    ("Drag from the cursor", "Shift+arrows"),
    ("Backwards: walk, not pull", "Shift+arrows"),
];

pub fn content(ui: &mut Ui) {
    ui.heading("Keys and mouse");
    let height = ui.ctx().content_rect().height() - 190.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(28.0, 2.0);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.columns_const(|[left, right]| {
            heading(left, "On the board");
            MOUSE_AND_CURSOR.into_iter().for_each(|(effect, how)| line(left, effect, how));
            section(left, "Editing", Scope::Editing);
            section(left, "The replay", Scope::Replay);
            section(left, "All levels", Scope::Grid);
            section(right, "Playing", Scope::Playing);
            section(right, "Anywhere", Scope::Anywhere);
            section(right, "Files", Scope::Files);
        });
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).color(ui.visuals().selection.stroke.color));
}

fn section(ui: &mut Ui, title: &str, scope: Scope) {
    heading(ui, title);
    for binding in
        BINDINGS.iter().filter(|binding| binding.scope == scope && !binding.keys.is_empty())
    {
        let keys: Vec<String> =
            binding.keys.iter().map(|key| ui.ctx().format_shortcut(key)).collect();
        line(ui, binding.name.trim_end_matches('…'), &keys.join(", "));
    }
}

fn line(ui: &mut Ui, effect: &str, how: &str) {
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 18.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.add_space(12.0);
            ui.weak(how);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(effect).truncate())
            });
        },
    );
}
