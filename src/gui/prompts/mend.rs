//! Text that could not be read, with its bad line marked, to be mended in place.

use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::{Align, FontId, Id, RichText, Role, ScrollArea, TextBuffer, TextEdit, Ui, WidgetInfo};

use super::Buttons;
use crate::editor::Mending;
use crate::gui::style::palette;
use crate::gui::widgets::{first_field, one_line, select};
use crate::level::counted;
use crate::storage::disk::file_name;

pub fn content(ui: &mut Ui, mending: &mut Mending) -> Buttons {
    let what = mending
        .source
        .as_ref()
        .map_or("The pasted text".to_owned(), |source| one_line(&file_name(&source.path)));
    if mending.is_guess_readable {
        ui.heading(format!("{what} needs a legend"));
    } else {
        let state =
            if mending.readable.is_some() { "can be read only in part" } else { "cannot be read" };
        ui.heading(format!("{what} {state}"));
        faults(ui, mending);
    }
    legend(ui, mending);
    let taken = if mending.signs.is_some() { 425.0 } else { 335.0 };
    let height = (ui.ctx().content_rect().height() - taken).clamp(100.0, 340.0);
    if !mending.excerpt.is_empty() {
        ui.label("You can change the text here:");
        let border = egui::Stroke::new(1.5, palette(ui).accent);
        egui::Frame::new()
            .fill(palette(ui).card)
            .stroke(border)
            .corner_radius(5)
            .inner_margin(3)
            .show(ui, |ui| {
                ScrollArea::both()
                    .id_salt("text")
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| text_box(ui, mending));
            });
    }
    let verb = if mending.source.is_some() { "Open" } else { "Paste" };
    let readable = mending.readable.as_ref().map(|reading| reading.collection.levels.len());
    let otherwise = readable.map(|levels| format!("{verb} {}", counted(levels, "good level")));
    Buttons { otherwise, enter_says_yes: false, ..Buttons::new("Read it again") }
}

fn faults(ui: &mut Ui, mending: &Mending) {
    let (bad, line_height) = (palette(ui).bad, ui.text_style_height(&egui::TextStyle::Body));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::both().id_salt("faults").max_height(76.0).min_scrolled_height(0.0).show_rows(
            ui,
            line_height,
            mending.faults.len(),
            |ui, rows| {
                for fault in &mending.faults[rows] {
                    ui.add(
                        egui::Label::new(
                            RichText::new(crate::gui::widgets::start_of(fault, 300)).color(bad),
                        )
                        .extend(),
                    );
                }
            },
        );
    });
}

fn legend(ui: &mut Ui, mending: &mut Mending) {
    let Some(signs) = &mut mending.signs else { return };
    ui.label("It looks like a board in other signs. Which stands for what? These are a guess.");
    let names = ["Wall", "Floor", "Player", "Box", "Target", "Box on target", "Player on target"];
    ui.horizontal_wrapped(|ui| {
        for (name, sign) in names.into_iter().zip(signs) {
            let label = ui.weak(name);
            // An empty floor stands for a space, and can say so.
            let (hint, width) = if name == "Floor" { ("space", 52.0) } else { ("", 18.0) };
            sign.retain(|sign| sign != ' ' || hint.is_empty());
            let field = ui
                .add(
                    TextEdit::singleline(sign)
                        .char_limit(1)
                        .font(FontId::monospace(14.0))
                        .hint_text(hint)
                        .desired_width(width)
                        .margin(4.0),
                )
                .labelled_by(label.id);
            (name == "Wall").then(|| first_field(&field));
        }
    });
    if let Some(Err(fault)) = mending.legend() {
        ui.label(RichText::new(format!("That is no legend: {fault}.")).color(palette(ui).bad));
    }
}

fn text_box(ui: &mut Ui, mending: &mut Mending) {
    let (font, colours) = (FontId::monospace(13.0), palette(ui));
    let bad_line = mending.bad_line.filter(|_| !mending.is_guess_readable);
    let bad_row = bad_line.and_then(|line| line.checked_sub(mending.first_line));
    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        let mut job = LayoutJob::default();
        for (row, line) in text.as_str().split_inclusive('\n').chain([""]).enumerate() {
            let mut format = TextFormat::simple(font.clone(), colours.text);
            if Some(row) == bad_row {
                format.background = colours.bad.gamma_multiply(0.3);
            }
            job.append(line, 0.0, format);
        }
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    ui.horizontal_top(|ui| {
        let numbers: Vec<String> = (mending.first_line..)
            .take(mending.excerpt.lines().count())
            .map(|line| format!("{line:>4}"))
            .collect();
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.add(
                egui::Label::new(RichText::new(numbers.join("\n")).font(font.clone()).weak())
                    .extend(),
            );
        });
        let editor =
            TextEdit::multiline(&mut mending.excerpt).font(font.clone()).layouter(&mut lay_out);
        let output = editor
            .desired_width(ui.available_width())
            .frame(egui::Frame::new().inner_margin(4))
            .show(ui);
        output
            .response
            .widget_info(|| WidgetInfo::labeled(Role::MultilineTextInput, true, "Text to mend"));
        mending.signs.is_none().then(|| first_field(&output.response));
        if output.response.changed() {
            mending.is_edited = true;
        }
        // Once for each fault, as soon as the dialog has found its size.
        let fault = Id::unique(mending.faults.first());
        let shown = ui.data_mut(|data| {
            let (last, frames) = data.get_temp_mut_or(Id::unique("scrolled to"), (fault, 0_u32));
            (*last, *frames) = (fault, if *last == fault { frames.saturating_add(1) } else { 0 });
            *frames
        });
        if let Some(row) = bad_row.filter(|_| shown < 3) {
            let before: usize = mending
                .excerpt
                .split_inclusive('\n')
                .take(row)
                .map(|line| line.chars().count())
                .sum();
            let place = output
                .galley
                .pos_from_cursor(CCursor::new(before))
                .translate(output.galley_pos.to_vec2());
            select(ui.ctx(), output.response.id, before..before);
            ui.scroll_to_rect(place.expand2(egui::vec2(60.0, 0.0)), Some(Align::Center));
        }
    });
}
