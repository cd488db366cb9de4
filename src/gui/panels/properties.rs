//! The Level tab: the board's size, and what is written about level and collection.

use egui::{
    Align, Button, CollapsingHeader, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2,
};

use crate::editor::{DialogCommand, EditCommand, Field, Frame, Input, LevelsCommand};
use crate::gui::actions::View;
use crate::gui::widgets::{self, Typing};

/// Laying out a text costs over a hundred times its size in memory, so a longer one is only cut.
const LONGEST_EDITED: usize = 50_000;

pub fn properties(ui: &mut Ui, view: &mut View<'_>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let document = &view.tab.document;
        let (level, about) = (document.level(), document.about());
        if view.tab.mode().is_playing() {
            ui.add_space(4.0);
            ui.heading(widgets::one_line(&level.title));
            ui.weak(widgets::one_line(about.author_of(level)));
            ui.label(widgets::start_of(&level.notes, LONGEST_EDITED));
            return;
        }
        ui.horizontal(|ui| {
            ui.strong(format!("Level {} of {}", document.current() + 1, document.entries().len()));
            // The list, which has this button too, is hidden.
            if document.entries().len() == 1 {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    view.button(ui, LevelsCommand::Add, Button::new("Add a level").small())
                });
            }
        });
        size(ui, view);
        ui.push_id((view.tab.id, document.current()), |ui| {
            texts(
                ui,
                view,
                [&level.title, &level.author, &level.notes],
                LevelsCommand::WriteLevelText,
            );
        });
        if !level.data.is_empty() || !about.data.is_empty() {
            let pairs = level.data.iter().take(4).map(|(key, value)| {
                format!("{}: {}", widgets::one_line(key), widgets::one_line(value))
            });
            ui.horizontal(|ui| {
                view.button(ui, DialogCommand::EditData, Button::new("Game data…").small());
                ui.add(
                    Label::new(
                        RichText::new(pairs.collect::<Vec<String>>().join(", ")).small().weak(),
                    )
                    .truncate(),
                );
            });
        }
        ui.add_space(4.0);
        CollapsingHeader::new("The collection").id_salt(view.tab.id).show_unindented(ui, |ui| {
            texts(
                ui,
                view,
                [&about.title, &about.author, &about.notes],
                LevelsCommand::WriteCollectionText,
            );
        });
    });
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

fn texts(
    ui: &mut Ui,
    view: &mut View<'_>,

    texts: [&String; 3],
    write: fn(Field, String) -> LevelsCommand,
) {
    for field in [Field::Title, Field::Author, Field::Notes] {
        let whole = field.pick(texts);
        let mut text = widgets::start_of(whole, LONGEST_EDITED).to_owned();
        ui.horizontal_top(|ui| {
            let caption =
                Label::new(RichText::new(field.pick(["Title", "Author", "Notes"])).weak());
            let label = ui.allocate_ui_with_layout(
                vec2(56.0, 24.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(56.0);
                    ui.add(caption)
                },
            );
            if text.len() < whole.len() {
                ui.vertical(|ui| {
                    ui.add(Label::new(widgets::one_line(whole)).truncate());
                    ui.label(
                        RichText::new("Too long to edit here. It is saved whole.").small().weak(),
                    );
                    if ui.small_button("Cut it short").clicked() {
                        view.send(write(field, widgets::start_of(whole, 1000).to_owned()));
                    }
                });
                return;
            }
            let editor = if field == Field::Notes {
                TextEdit::multiline(&mut text).desired_rows(3)
            } else {
                TextEdit::singleline(&mut text)
            };
            let response = ui
                .add(editor.char_limit(LONGEST_EDITED).desired_width(f32::INFINITY).margin(4.0))
                .labelled_by(label.inner.id);
            if response.changed() {
                view.send(write(field, text));
            }
            if response.lost_focus() {
                view.send(Input::Release);
            }
        });
    }
}
