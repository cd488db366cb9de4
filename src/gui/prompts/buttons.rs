//! The row of buttons at the foot of a dialog.

use egui::{Align, Layout, Ui};

use crate::editor::Choice;
use crate::gui::widgets::primary_button;

/// The words on a dialog's buttons.
pub struct Buttons {
    pub yes: String,
    pub otherwise: Option<String>,
    pub cancel: Option<&'static str>,
    /// Off where saying yes destroys something, or Enter belongs to a text box.
    pub enter_says_yes: bool,
    pub can_say_yes: bool,
    /// Whether something else in the dialog has been clicked, which answers it with `Otherwise`.
    pub is_left: bool,
}

impl Buttons {
    pub fn new(yes: &str) -> Self {
        Self {
            yes: yes.to_owned(),
            otherwise: None,
            cancel: Some("Cancel"),
            enter_says_yes: true,
            can_say_yes: true,
            is_left: false,
        }
    }

    pub fn or(self, otherwise: &str) -> Self {
        Self { otherwise: Some(otherwise.to_owned()), ..self }
    }

    pub fn only(yes: &str) -> Self {
        Self { cancel: None, ..Self::new(yes) }
    }
}

pub fn buttons(ui: &mut Ui, choices: &Buttons) -> Option<Choice> {
    let size = egui::vec2(ui.available_width(), 30.0);
    let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().button_padding = egui::vec2(14.0, 6.0);
        let clicks = [
            (
                ui.add_enabled(choices.can_say_yes, primary_button(&choices.yes)).clicked(),
                Choice::Yes,
            ),
            (
                choices.otherwise.as_ref().is_some_and(|words| ui.button(words).clicked()),
                Choice::Otherwise,
            ),
            (choices.cancel.is_some_and(|words| ui.button(words).clicked()), Choice::Cancel),
        ];
        clicks.into_iter().find_map(|(is_clicked, answer)| is_clicked.then_some(answer))
    });
    row.inner.or(choices.is_left.then_some(Choice::Otherwise))
}
