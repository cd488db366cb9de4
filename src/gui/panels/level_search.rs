//! Finding levels by number, title, author or note.

use egui::{Id, Key, Role, TextEdit, Ui, WidgetInfo};

use crate::editor::{Document, LevelsCommand, Revision};
use crate::gui::actions::{Action, View};
use crate::gui::widgets::start_of;
use crate::level::Level;

/// A shorter list can be taken in at a glance, and gets the box only on request.
const MIN_LEVELS: usize = 16;
/// Of each text, so that typing stays quick.
const LONGEST_SEARCHED: usize = 50_000;

#[derive(Default)]
pub struct LevelSearch {
    words: String,
    /// The indices that fit, and what they were found for.
    found: Option<(Query, Vec<usize>)>,
}

#[derive(PartialEq)]
struct Query {
    /// In lower case.
    words: String,
    revision: Revision,
    /// In play, the level on show. Other unpublished ones are then hidden, as are private notes.
    playing: Option<usize>,
}

impl Query {
    /// First the level with that number, then those with the words in their title, and then the rest.
    fn answer(&self, document: &Document) -> Vec<usize> {
        let has_words =
            |text: &str| start_of(text, LONGEST_SEARCHED).to_lowercase().contains(&self.words);
        let number = self.words.parse::<usize>().ok();
        let rank = |index: usize, level: &Level| match self.playing {
            Some(shown) if level.unpublished && index != shown => None,
            _ if number == Some(index + 1) => Some(0),
            _ if has_words(&level.title) => Some(1),
            _ if has_words(document.about().author_of(level)) || has_words(&level.notes) => Some(2),
            playing => (playing.is_none() && has_words(&level.private_notes)).then_some(2),
        };
        let entries = document.entries().iter().enumerate();
        let mut found: Vec<(u8, usize)> = entries
            .filter_map(|(index, entry)| Some((rank(index, &entry.level)?, index)))
            .collect();
        found.sort_unstable();
        found.into_iter().map(|(_, index)| index).collect()
    }
}

impl LevelSearch {
    /// Gives the levels to list, unless that is all of them.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<&[usize]> {
        let is_entered = self.field(ui, view);
        let document = &view.tab.document;
        let playing = view.tab.mode().is_playing().then(|| document.current());
        let words = self.words.trim().to_lowercase();
        if words.is_empty() && playing.is_none() {
            return None;
        }
        let query = Query { words, revision: document.revision(), playing };
        self.found.take_if(|(old, _)| *old != query);
        let (query, found) = self.found.get_or_insert_with(|| {
            let found = query.answer(document);
            (query, found)
        });
        if is_entered && !query.words.is_empty() {
            found.first().into_iter().for_each(|&first| view.send(LevelsCommand::Show(first)));
            self.words.clear();
        }
        Some(found)
    }

    pub fn is_searching(&self) -> bool {
        !self.words.trim().is_empty()
    }

    /// Shows the text box if it is wanted, and says whether Enter was pressed in it.
    fn field(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let (id, document) = (Id::unique("find a level"), &view.tab.document);
        let is_asked_for = view.actions.contains(&Action::FindLevel);
        let is_in_use = is_asked_for
            || !self.words.is_empty()
            || ui.memory(|it| it.had_focus_last_frame(id) || it.has_focus(id));
        if document.entries().len() < MIN_LEVELS && !is_in_use {
            return false;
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
        let was_pressed = |key: Key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        if was_pressed(Key::Escape) {
            self.words.clear();
        }
        let is_entered = was_pressed(Key::Enter);
        field.on_hover_text("By number, title, author or note");
        is_entered
    }
}
