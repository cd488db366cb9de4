//! Words over the board that must not be overlooked: a refusal, or that the game is lost.

use egui::{Align, Color32, Frame, Label, Layout, Margin, RichText, Ui, UiBuilder};

use crate::editor::Editor;
use crate::gui::style::MARKS;
use crate::gui::widgets::start_of;

pub fn show(ui: &mut Ui, editor: &Editor, room: egui::Rect) {
    let (colour, words) = if editor.has_refused() {
        (MARKS.doubt, start_of(editor.message(), 300))
    } else if let Some(play) = editor.tab().mode().play().filter(|play| play.is_lost()) {
        let has_pushed = play.game().moves().iter().any(|made| made.pushes);
        (
            MARKS.bad,
            if has_pushed {
                "You are stuck. Z undoes a move, and R starts again."
            } else {
                "This level cannot be solved."
            },
        )
    } else {
        return;
    };
    let room = room.shrink2(egui::vec2(24.0, 4.0));
    let text = RichText::new(words).color(Color32::WHITE);
    let galley = egui::WidgetText::from(text).into_galley(
        ui,
        Some(egui::TextWrapMode::Wrap),
        room.width() - 24.0,
        egui::TextStyle::Body,
    );
    let room = room.shrink2(egui::vec2((room.width() - galley.size().x - 24.0) / 2.0, 0.0));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)));
    Frame::new()
        .fill(colour)
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 5))
        .show(&mut ui, |ui| ui.add(Label::new(galley)));
}
