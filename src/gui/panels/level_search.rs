//! Finding levels by number or title.

use egui::{Id, Key, Role, TextEdit, Ui, WidgetInfo};

use crate::editor::{LevelsCommand, Revision};
use crate::gui::actions::{Action, View};
use crate::gui::widgets::start_of;

/// A shorter list can be taken in at a glance, and gets the box only on request.
const MIN_LEVELS: usize = 16;

#[derive(Default)]
pub struct LevelSearch {
    words: String,
    /// The indices that fit, and what they were found for.
    found: Option<(String, Revision, Vec<usize>)>,
}

impl LevelSearch {
    /// Gives the levels that fit, if anything is being looked for.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<&[usize]> {
        let (id, document) = (Id::unique("find a level"), &view.tab.document);
        let is_asked_for = view.actions.contains(&Action::FindLevel);
        let is_in_use = is_asked_for
            || !self.words.is_empty()
            || ui.memory(|it| it.had_focus_last_frame(id) || it.has_focus(id));
        if document.entries().len() < MIN_LEVELS && !is_in_use {
            return None;
        }
        let field = ui.add(
            TextEdit::singleline(&mut self.words)
                .id(id)
                .char_limit(100)
                .hint_text(if ui.available_width() < 120.0 { "Find" } else { "Find a level" })
                .desired_width(f32::INFINITY)
                .margin(4.0),
        );
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Find a level"));
        if is_asked_for {
            field.request_focus();
        }
        let words = self.words.trim().to_lowercase();
        self.found.take_if(|(old, revision, _)| *old != words || *revision != document.revision());
        let (_, _, found) = self.found.get_or_insert_with(|| {
            let numbered = words
                .parse::<usize>()
                .ok()
                .and_then(|it| it.checked_sub(1))
                .filter(|&it| it < document.entries().len());
            let titles = document
                .entries()
                .iter()
                .map(|entry| start_of(&entry.level.title, 1000))
                .enumerate();
            let titled = titles.filter(|&(index, title)| {
                Some(index) != numbered && title.to_lowercase().contains(&words)
            });
            let found = if words.is_empty() {
                Vec::new()
            } else {
                numbered.into_iter().chain(titled.map(|it| it.0)).collect()
            };
            (words.clone(), document.revision(), found)
        });
        let was_pressed = |key: Key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        if let Some(&first) = found.first().filter(|_| was_pressed(Key::Enter)) {
            view.send(LevelsCommand::Show(first));
        }
        if was_pressed(Key::Enter) || was_pressed(Key::Escape) {
            self.words.clear();
        }
        (!self.words.trim().is_empty()).then_some(found)
    }
}
