//! The fields for what is written about a level or a collection.

use egui::{Align, Button, Label, Layout, Response, RichText, TextEdit, Ui, vec2};

use crate::editor::{DialogCommand, Field, Input, LevelsCommand, Subject};
use crate::gui::actions::View;
use crate::gui::widgets::{self, one_line};
use crate::level::Data;

/// Laying out a text costs over a hundred times its size in memory, so a longer one is only cut.
pub const LONGEST_EDITED: usize = 50_000;
const CAPTION_WIDTH: f32 = 48.0;

/// A control with its caption at the left, tied together for screen readers.
pub fn with_caption(
    ui: &mut Ui,
    caption: &str,
    control: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let row = ui.horizontal_top(|ui| {
        let layout = Layout::left_to_right(Align::Center);
        let label = ui.allocate_ui_with_layout(vec2(CAPTION_WIDTH, 24.0), layout, |ui| {
            ui.set_min_width(CAPTION_WIDTH);
            ui.weak(caption)
        });
        control(ui).labelled_by(label.inner.id)
    });
    row.inner
}

/// `hint` shows while the text is empty.
pub fn text_field(
    ui: &mut Ui,
    view: &mut View<'_>,
    field: Field,
    (whole, hint): (&str, &str),
    write: impl Fn(String) -> LevelsCommand,
) {
    let caption = field.pick(["Title", "Author", "Notes", "Private"]);
    let mut text = widgets::start_of(whole, LONGEST_EDITED).to_owned();
    if text.len() < whole.len() {
        with_caption(ui, caption, |ui| {
            let column = ui.vertical(|ui| {
                ui.add(Label::new(widgets::one_line(whole)).truncate());
                ui.label(RichText::new("Too long to edit here. It is saved whole.").small().weak());
                if ui.small_button("Cut it short").clicked() {
                    view.send(write(widgets::start_of(whole, 1000).to_owned()));
                }
            });
            column.response
        });
        return;
    }
    let response = with_caption(ui, caption, |ui| {
        let editor = match field {
            Field::Title | Field::Author => TextEdit::singleline(&mut text).hint_text(hint),
            Field::Notes => TextEdit::multiline(&mut text).desired_rows(3),
            Field::PrivateNotes => TextEdit::multiline(&mut text)
                .desired_rows(2)
                .hint_text("Notes that stay in your file"),
        };
        ui.add(editor.char_limit(LONGEST_EDITED).desired_width(f32::INFINITY).margin(4.0))
    });
    if response.changed() {
        view.send(write(text));
    }
    if response.gained_focus() && response.rect.top() > ui.clip_rect().bottom() - 24.0 {
        response.scroll_to_me(None);
    }
    if response.lost_focus() {
        view.send(Input::Release);
    }
}

/// Opens the form for a game's own values, beside the first few of them.
pub fn data_button(ui: &mut Ui, view: &mut View<'_>, owner: Subject, data: &Data) {
    let pairs =
        data.iter().take(4).map(|(key, value)| format!("{}: {}", one_line(key), one_line(value)));
    let pairs = RichText::new(pairs.collect::<Vec<String>>().join(", "));
    ui.horizontal(|ui| {
        let words = ("Game data…", "Values that your own game reads");
        view.named_button(ui, words, DialogCommand::EditData(owner), Button::new(words.0));
        ui.add(Label::new(pairs.small().weak()).truncate());
    });
}
