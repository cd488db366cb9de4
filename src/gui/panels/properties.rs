//! Under the verdict: overlays, the board's size, and what is written about level and collection.

use egui::{
    Align, Button, CollapsingHeader, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui, vec2,
};
use lucide_icons::Icon;

use crate::editor::{Brush, Command, Field, Frame, Overlay, Tool};
use crate::gui::actions::{Action, View};
use crate::gui::board::marks;
use crate::gui::widgets::{self, Typing, icon, primary_button};

pub fn properties(ui: &mut Ui, view: &mut View<'_>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let document = view.editor.document();
        let (level, about) = (document.level(), &document.content().about);
        if view.editor.play().is_some() {
            ui.add_space(4.0);
            ui.heading(widgets::one_line(&level.title));
            ui.weak(widgets::one_line(about.author_of(level)));
            ui.label(&level.notes);
            return;
        }
        make_harder(ui, view);
        ui.add_space(6.0);
        ui.strong("Show on the board");
        overlays(ui, view);
        ui.horizontal(|ui| {
            ui.strong(format!("Level {} of {}", document.current() + 1, document.levels().len()));
            // The list, which has this button too, is hidden.
            if document.levels().len() == 1 {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    view.button(ui, Command::AddLevel, Button::new("Add a level").small())
                });
            }
        });
        size(ui, view);
        ui.push_id(document.current(), |ui| {
            texts(
                ui,
                view,
                ["Title", "Author", "Notes"],
                [&level.title, &level.author, &level.notes],
                Command::WriteLevelText,
            );
        });
        ui.add_space(4.0);
        CollapsingHeader::new("The collection").show_unindented(ui, |ui| {
            let captions = ["Name", "Made by", "About"];
            texts(
                ui,
                view,
                captions,
                [&about.title, &about.author, &about.notes],
                Command::WriteCollectionText,
            );
        });
    });
}

fn make_harder(ui: &mut Ui, view: &mut View<'_>) {
    ui.horizontal(|ui| {
        if let Some(task) = view.editor.task() {
            if ui.add(primary_button("Stop")).clicked() {
                view.send(Command::Stop);
            }
            ui.add(Label::new(task).truncate());
            return;
        }
        ui.spacing_mut().button_padding.x = 7.0;
        view.labelled_button(ui, Command::MakeHarder, Icon::TrendingUp).on_hover_text(
            view.editor
                .why_not_harder()
                .as_deref()
                .unwrap_or("Reshapes the level, or only the selection, until you stop it."),
        );
        view.button(ui, Command::Generate, Button::new((icon(Icon::Sparkles), "Generate")));
    });
}

fn overlays(ui: &mut Ui, view: &mut View<'_>) {
    let shown = view.editor.overlay();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = if ui.available_width() < 230.0 { 5.0 } else { 9.0 };
        for overlay in [Overlay::Route, Overlay::DeadSquares, Overlay::WhatIf] {
            let action = Action::from(Command::ToggleOverlay(overlay));
            let button = Button::new(action.name()).selected(shown == overlay);
            view.button(ui, action, button);
        }
    });
    let pen = view.editor.pen();
    if shown == Overlay::WhatIf && view.editor.brush() == Brush::Select {
        ui.small("Choose a tool to see what it would do.");
    } else if shown == Overlay::WhatIf
        && matches!(pen.tool, Tool::Box | Tool::Target)
        && !pen.single_box
    {
        ui.small(format!("Drag a {} to see where it could go.", pen.tool.noun()));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 17.0;
        for &(colour, sign, meaning) in marks::legend(shown) {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(26.0, 16.0), Sense::hover());
                marks::badge(
                    ui.painter(),
                    if sign.is_empty() { rect.shrink2(vec2(0.0, 5.0)) } else { rect },
                    colour,
                    sign,
                );
                ui.label(RichText::new(meaning).small().weak());
            });
        }
    });
}

fn size(ui: &mut Ui, view: &mut View<'_>) {
    let board = view.editor.board();
    let (mut rows, mut columns) = (board.rows(), board.columns());
    let fields = widgets::board_size(ui, &mut rows, &mut columns, Typing::Confirmed);
    if (rows, columns) != (board.rows(), board.columns()) {
        view.send(Command::Resize(Frame { rows, columns, down: 0, right: 0 }));
    }
    if fields.iter().any(|field| {
        field.drag_stopped()
            || field.lost_focus()
            || field.changed() && !field.dragged() && !field.has_focus()
    }) {
        view.send(Command::Release);
    }
}

fn texts(
    ui: &mut Ui,
    view: &mut View<'_>,
    captions: [&str; 3],
    texts: [&String; 3],
    write: fn(Field, String) -> Command,
) {
    for field in [Field::Title, Field::Author, Field::Notes] {
        let mut text = field.pick(texts).clone();
        ui.horizontal_top(|ui| {
            let caption = Label::new(RichText::new(field.pick(captions)).weak());
            let label = ui.allocate_ui_with_layout(
                vec2(56.0, 24.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(56.0);
                    ui.add(caption)
                },
            );
            let editor = if field == Field::Notes {
                TextEdit::multiline(&mut text).desired_rows(3)
            } else {
                TextEdit::singleline(&mut text)
            };
            let response =
                ui.add(editor.desired_width(f32::INFINITY).margin(4.0)).labelled_by(label.inner.id);
            if response.changed() {
                view.send(write(field, text));
            }
            if response.lost_focus() {
                view.send(Command::Release);
            }
        });
    }
}
