//! The Level page: the board's size, and what is written about the level.

use egui::{Align, Button, Checkbox, Layout, RichText, ScrollArea, TextEdit, Ui};

use super::fields::{LONGEST_EDITED, data_button, text_field, with_caption};
use crate::editor::{EditCommand, Field, Frame, Input, LevelsCommand, Numbering, Subject};
use crate::gui::actions::View;
use crate::gui::widgets::{self, Typing};

#[derive(Default)]
pub struct LevelPage {
    /// All but the title keeps out of sight until it is asked for, or a level has any of it.
    shows_more: bool,
    pattern: String,
}

impl LevelPage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let (document, level) = (&view.tab.document, view.tab.document.level());
            if view.tab.mode().is_playing() {
                ui.heading(level.label(document.current() + 1));
                ui.weak(widgets::one_line(document.about().author_of(level)));
                ui.label(widgets::start_of(&level.notes, LONGEST_EDITED));
            } else if document.selected_count() > 1 {
                self.several_levels(ui, view);
            } else {
                ui.push_id((view.tab.id, document.current()), |ui| self.one_level(ui, view));
            }
        });
    }

    fn one_level(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let (document, level) = (&view.tab.document, view.tab.document.level());
        let texts = [&level.title, &level.author, &level.notes, &level.private_notes];
        let show = |ui: &mut Ui, view: &mut View<'_>, field: Field, hint: &str| {
            let write = |text: String| LevelsCommand::WriteLevelText(field, text);
            text_field(ui, view, field, (field.pick(texts).as_str(), hint), write);
        };
        show(ui, view, Field::Title, "");
        self.shows_more |= texts[1..].iter().any(|it| !it.is_empty())
            || level.unpublished
            || !level.data.is_empty();
        if self.shows_more {
            size(ui, view);
            show(ui, view, Field::Author, &widgets::one_line(&document.about().author));
            show(ui, view, Field::Notes, "");
            show(ui, view, Field::PrivateNotes, "");
            unpublished_box(ui, view);
            data_button(ui, view, Subject::Level(document.current()), &level.data);
        }
        ui.horizontal(|ui| {
            if !self.shows_more {
                self.shows_more = ui
                    .button("Size, notes…")
                    .on_hover_text("Its size, author and notes, and keeping it private")
                    .clicked();
            }
            // The list, which has this button too, is hidden. A newcomer starts with one level.
            let has_begun = document.is_dirty() || view.tab.file.source().is_some();
            if document.entries().len() == 1 && has_begun {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    view.button(ui, LevelsCommand::Add, Button::new("Add a level"))
                });
            }
        });
    }

    pub fn several_levels(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let document = &view.tab.document;
        let (selected, author) = (document.selected(), &document.level().author);
        ui.strong(format!("{} levels selected", selected.len()));
        let is_shared = selected.iter().all(|&it| document.entries()[it].level.author == *author);
        let usual = widgets::one_line(&document.about().author);
        let shown = if is_shared { (author.as_str(), usual.as_str()) } else { ("", "several") };
        text_field(ui, view, Field::Author, shown, LevelsCommand::WriteAuthors);
        unpublished_box(ui, view);
        let field = with_caption(ui, "Titles", |ui| {
            let field =
                TextEdit::singleline(&mut self.pattern).hint_text("Cellar ##").char_limit(200);
            ui.add(field.desired_width(f32::INFINITY).margin(4.0))
        });
        let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        let (numbering, has_pattern) = (Numbering::of(&self.pattern), !self.pattern.is_empty());
        with_caption(ui, "", |ui| {
            let column = ui.vertical(|ui| {
                let [first, second] = [0, 1].map(|place| numbering.title(place));
                let example = if has_pattern {
                    format!("{first}, {second}, …")
                } else {
                    "# stands for the number.".to_owned()
                };
                ui.label(RichText::new(example).small().weak());
                let button = ui.add_enabled(has_pattern, Button::new("Number them").small());
                if button.clicked() || is_entered && has_pattern {
                    view.send(LevelsCommand::NumberTitles(self.pattern.clone()));
                }
            });
            column.response
        });
    }
}

fn unpublished_box(ui: &mut Ui, view: &mut View<'_>) {
    let marked = view.tab.document.selected_unpublished();
    let mut are_all = marked == view.tab.document.selected_count();
    let is_mixed = marked > 0 && !are_all;
    let tick = ui.add(Checkbox::new(&mut are_all, "Unpublished").indeterminate(is_mixed));
    if tick.on_hover_text("Keeps the level out of exports, copies and pictures.").changed() {
        view.send(LevelsCommand::ToggleUnpublished);
    }
}

fn size(ui: &mut Ui, view: &mut View<'_>) {
    let board = view.tab.board();
    let (mut rows, mut columns) = (board.rows(), board.columns());
    let fields = widgets::board_size(ui, &mut rows, &mut columns, Typing::Confirmed);
    if (rows, columns) != (board.rows(), board.columns()) {
        view.send(EditCommand::Resize(Frame { rows, columns, down: 0, right: 0 }));
    }
    if fields.iter().any(|field| {
        field.drag_stopped()
            || field.lost_focus()
            || field.changed() && !field.dragged() && !field.has_focus()
    }) {
        view.send(Input::Release);
    }
}
