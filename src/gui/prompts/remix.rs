//! The title and the author of a remix.

use egui::{Grid, TextEdit, Ui};

use super::Buttons;
use crate::editor::RemixForm;
use crate::gui::widgets::{first_field, start_of};

pub fn content(ui: &mut Ui, form: &mut RemixForm) -> Buttons {
    ui.heading("Remix this level");
    let copy = if form.restores {
        "Your changes go into a copy, and the original is put back as it was."
    } else {
        "You get a copy to change, and the original stays as it is."
    };
    ui.label(copy);
    let lacks_name = form.author.trim().is_empty();
    Grid::new("remix").num_columns(2).spacing([10.0, 6.0]).show(ui, |ui| {
        for (caption, text) in [("Title", &mut form.title), ("Your name", &mut form.author)] {
            let label = ui.weak(caption);
            let field = TextEdit::singleline(text).desired_width(f32::INFINITY).margin(4.0);
            let field = ui.add(field).labelled_by(label.id);
            (caption == "Title").then(|| first_field(&field));
            ui.end_row();
        }
        ui.weak("Notes");
        ui.add(egui::Label::new(start_of(&form.credit, 300)).wrap());
    });
    ui.weak("The remix is signed with your name, so it needs one.");
    Buttons { can_say_yes: !lacks_name, ..Buttons::new("Make the remix") }
}
