//! The Level page: the board's size, and what is written about level and collection.

use egui::{
    Align, Button, Checkbox, CollapsingHeader, Label, Layout, Response, RichText, ScrollArea,
    TextEdit, Ui, vec2,
};

use crate::editor::{DialogCommand, EditCommand, Field, Frame, Input, LevelsCommand, Numbering};
use crate::gui::actions::{Action, View};
use crate::gui::widgets::{self, Typing};

/// Laying out a text costs over a hundred times its size in memory, so a longer one is only cut.
const LONGEST_EDITED: usize = 50_000;
const CAPTION_WIDTH: f32 = 56.0;

#[derive(Default)]
pub struct LevelPage {
    /// The private fields keep out of sight until a level has one, or the user sets about writing notes.
    shows_private: bool,
    focuses_private: bool,
    pub opens_collection: bool,
    pattern: String,
}

impl LevelPage {
    pub fn go_to_private_notes(&mut self) {
        (self.shows_private, self.focuses_private) = (true, true);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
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
            if document.selected_count() > 1 && self.focuses_private {
                view.send(LevelsCommand::Show(document.current()));
            } else if document.selected_count() > 1 {
                self.several_levels(ui, view);
            } else {
                self.one_level(ui, view);
            }
            ui.add_space(4.0);
            let opens = std::mem::take(&mut self.opens_collection);
            if opens {
                ui.scroll_to_cursor(Some(Align::Min));
            }
            CollapsingHeader::new("The collection")
                .open(opens.then_some(true))
                .id_salt(view.tab.id)
                .show_unindented(ui, |ui| {
                    let texts = [&about.title, &about.author, &about.notes, &about.private_notes];
                    for field in [Field::Title, Field::Author, Field::PrivateNotes, Field::Notes] {
                        let write = |text: String| LevelsCommand::WriteCollectionText(field, text);
                        text_field(ui, view, field, (field.pick(texts).as_str(), ""), write);
                    }
                });
        });
    }

    fn one_level(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let document = &view.tab.document;
        let (level, about) = (document.level(), document.about());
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
            let texts = [&level.title, &level.author, &level.notes, &level.private_notes];
            let mut show = |ui: &mut Ui, field: Field, hint: &str| {
                let write = |text: String| LevelsCommand::WriteLevelText(field, text);
                text_field(ui, view, field, (field.pick(texts).as_str(), hint), write)
            };
            show(ui, Field::Title, "");
            show(ui, Field::Author, &widgets::one_line(&about.author));
            self.shows_private |= show(ui, Field::Notes, "").is_some_and(|it| it.has_focus())
                || level.unpublished
                || !level.private_notes.is_empty();
            if self.shows_private {
                let field = show(ui, Field::PrivateNotes, "");
                if let (true, Some(field)) = (std::mem::take(&mut self.focuses_private), field) {
                    field.request_focus();
                    field.scroll_to_me(None);
                }
                unpublished_box(ui, view);
            }
        });
        if !level.data.is_empty() || !about.data.is_empty() {
            let pairs = level.data.iter().take(4).map(|(key, value)| {
                format!("{}: {}", widgets::one_line(key), widgets::one_line(value))
            });
            let pairs = RichText::new(pairs.collect::<Vec<String>>().join(", "));
            ui.horizontal(|ui| {
                view.button(ui, DialogCommand::EditData, Button::new("Game data…").small());
                ui.add(Label::new(pairs.small().weak()).truncate());
            });
        }
    }

    fn several_levels(&mut self, ui: &mut Ui, view: &mut View<'_>) {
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

/// Whether all the selected levels are unpublished, and whether any is.
fn unpublished(view: &View<'_>) -> (bool, bool) {
    let marked = view.tab.document.selected_unpublished();
    (marked == view.tab.document.selected_count(), marked > 0)
}

fn unpublished_box(ui: &mut Ui, view: &mut View<'_>) {
    let (mut are_all, is_any) = unpublished(view);
    let is_mixed = is_any && !are_all;
    ui.horizontal(|ui| {
        ui.add_space(CAPTION_WIDTH + ui.spacing().item_spacing.x);
        let tick = ui.add(Checkbox::new(&mut are_all, "Unpublished").indeterminate(is_mixed));
        if tick.on_hover_text("Keeps the level out of exports, copies and pictures.").changed() {
            view.send(LevelsCommand::ToggleUnpublished);
        }
    });
}

pub fn unpublished_item(ui: &mut Ui, view: &mut View<'_>) {
    let (action, (are_all, _)) =
        (Action::from(LevelsCommand::ToggleUnpublished), unpublished(view));
    view.named_menu_item(ui, action.name(), action, are_all);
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

/// A control with its caption at the left, tied together for screen readers.
fn with_caption(ui: &mut Ui, caption: &str, control: impl FnOnce(&mut Ui) -> Response) -> Response {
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

/// Gives the text box, unless the text is too long for one. `hint` shows while it is empty.
fn text_field(
    ui: &mut Ui,
    view: &mut View<'_>,
    field: Field,
    (whole, hint): (&str, &str),
    write: impl Fn(String) -> LevelsCommand,
) -> Option<Response> {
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
        return None;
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
    Some(response)
}
