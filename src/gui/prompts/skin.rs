//! Choosing the art that levels are shown in.

use egui::{Button, Label, RichText, Ui};

use crate::editor::SkinCommand;
use crate::gui::actions::View;
use crate::gui::atlas::theme_of;
use crate::gui::style::palette;
use crate::gui::widgets::one_line;
use crate::storage::disk::file_name;

pub fn content(ui: &mut Ui, view: &mut View<'_>) {
    let file = &view.editor.skin;
    ui.heading("Skin");
    let name = file.path().map_or("the built-in art".to_owned(), |it| one_line(&file_name(it)));
    let shown = ui.add(Label::new(format!("In use: {name}")).truncate());
    file.path().map(|it| shown.on_hover_text(it.display().to_string()));
    file.fault.as_ref().map(|it| ui.label(RichText::new(one_line(it)).color(palette(ui).bad)));
    ui.weak("A skin is your own art: a PNG or BMP in the layout that Sokoban programs share. You can also drop one on the window, which then follows it as you paint.");
    let mut button = |ui: &mut Ui, command: SkinCommand, name: &str| {
        if ui.add_enabled(view.editor.allows(command.clone()), Button::new(name)).clicked() {
            view.send(command);
        }
    };
    ui.horizontal(|ui| {
        button(ui, SkinCommand::Choose, "Choose a skin…");
        button(ui, SkinCommand::UseBuiltIn, "Use the built-in art");
    });
    button(
        ui,
        SkinCommand::SaveBuiltIn(theme_of(ui.ctx())),
        "Save the built-in art to start from…",
    );
}
