//! A game's own values for a level or for the collection.

use egui::{Button, RichText, Role, ScrollArea, TextEdit, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::Buttons;
use crate::editor::{DataForm, Subject};
use crate::gui::style::palette;
use crate::gui::widgets::{first_field, icon, one_line, start_of};

const LONGEST_EDITED: usize = 5000;
const MAX_SHOWN: usize = 200;

pub fn content(ui: &mut Ui, form: &mut DataForm) -> Buttons {
    let owner = if form.owner == Subject::Collection { "collection" } else { "level" };
    ui.heading(format!("Game data of the {owner}"));
    ui.weak("Values of your own, such as an id or a theme. Boxwright only stores them.");
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 260.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        table(ui, &mut form.pairs);
    });
    if let Err(key) = form.checked() {
        ui.label(
            RichText::new(format!("The key “{}” is there twice.", one_line(&key)))
                .color(palette(ui).bad),
        );
    }
    Buttons::new("OK")
}

/// An empty row at the end is always ready to be filled.
fn table(ui: &mut Ui, pairs: &mut Vec<(String, String)>) {
    if pairs.last().is_none_or(|(key, value)| !key.is_empty() || !value.is_empty()) {
        pairs.push(Default::default());
    }
    let (mut removed, count) = (None, pairs.len());
    for (index, (key, value)) in pairs.iter_mut().enumerate().take(MAX_SHOWN) {
        ui.horizontal(|ui| {
            for (text, name, width) in
                [(key, "key", 110.0), (value, "value", ui.available_width() - 175.0)]
            {
                let mut shown = start_of(text, LONGEST_EDITED).to_owned();
                let field = TextEdit::singleline(&mut shown)
                    .id_salt((name, index))
                    .hint_text(name)
                    .desired_width(width)
                    .margin(4.0);
                let response = ui.add_enabled(text.len() <= LONGEST_EDITED, field);
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::TextInput, true, format!("{name} {}", index + 1))
                });
                ((name, index) == ("key", 0)).then(|| first_field(&response));
                if response.changed() {
                    *text = shown;
                }
            }
            if index + 1 < count
                && ui
                    .add(Button::new(icon(Icon::X)).frame_when_inactive(false))
                    .on_hover_text("Remove")
                    .clicked()
            {
                removed = Some(index);
            }
        });
    }
    removed.map(|index| pairs.remove(index));
}
