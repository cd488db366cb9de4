//! The side panel beside the grid: what is written about the collection, and about the selected levels.

use egui::{ScrollArea, Ui};

use crate::editor::{Field, LevelsCommand, Subject};
use crate::gui::actions::View;
use crate::gui::panels::fields::{data_button, text_field};
use crate::gui::panels::properties::LevelPage;
use crate::level::counted;

pub fn collection_page(ui: &mut Ui, view: &mut View<'_>, level_page: &mut LevelPage) {
    let (document, about) = (&view.tab.document, view.tab.document.about());
    ScrollArea::vertical().id_salt(view.tab.id).auto_shrink(false).show(ui, |ui| {
        ui.heading("The collection");
        ui.weak(counted(document.entries().len(), "level"));
        let texts = [&about.title, &about.author, &about.notes, &about.private_notes];
        for field in [Field::Title, Field::Author, Field::Notes, Field::PrivateNotes] {
            let write = |text: String| LevelsCommand::WriteCollectionText(field, text);
            text_field(ui, view, field, (field.pick(texts).as_str(), ""), write);
        }
        data_button(ui, view, Subject::Collection, &about.data);
        if document.selected_count() > 1 {
            ui.separator();
            level_page.several_levels(ui, view);
        }
    });
}
