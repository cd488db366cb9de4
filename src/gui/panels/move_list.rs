//! The moves of the replay or the game as letters, in a strip under the board that is otherwise empty.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Button, FontId, Label, Layout, Sense, Ui};
use lucide_icons::Icon;

use crate::editor::{
    ClipboardCommand, GameCommand, Input, LevelsCommand, ModeCommand, ReplayCommand,
};
use crate::gui::actions::View;
use crate::gui::style::palette;
use crate::gui::widgets::primary_button;
use crate::level::Move;

const LETTERS: &str = "l u r d: left, up, right, down; capitals push";

pub fn move_list(ui: &mut Ui, view: &mut View<'_>) {
    let (tab, mode) = (view.tab, view.tab.mode());
    let Some(playhead) = mode.playhead() else { return };
    let line = mode.play().map(|play| play.game().line().moves);
    let moves = line.as_deref().unwrap_or(tab.listed_moves());
    let done = playhead.done().min(moves.len());
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if mode.search().is_some() {
            view.named_button(
                ui,
                ("Back to editing", "Back to editing"),
                Input::Escape,
                Button::new("Back to editing"),
            );
        } else if view.editor.allows(ModeCommand::PlayOn) {
            view.button(ui, ModeCommand::PlayOn, Button::new("Play from here"));
        } else if mode.game().is_some_and(|it| it.is_won())
            && view.editor.allows(LevelsCommand::Next)
        {
            view.button(ui, LevelsCommand::Next, primary_button("Next level"));
        }
        if !moves.is_empty() {
            view.icon_button(ui, ClipboardCommand::CopyMoves, Icon::Copy);
            ui.weak(format!("{done} / {}", moves.len()));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                letters(ui, view, moves, done)
            });
        }
    });
}

/// As many moves as fit around the current one, which is marked. A click goes to a move.
fn letters(ui: &mut Ui, view: &mut View<'_>, moves: &[Move], done: usize) {
    ui.add_space(6.0);
    let (font, colours) = (FontId::monospace(14.0), palette(ui));
    let letter_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, 'l')).max(1.0);
    let room = ((ui.available_width() / letter_width) as usize).saturating_sub(1).max(1);
    let first = done.saturating_sub(room / 2).min(moves.len().saturating_sub(room));
    let mut text = LayoutJob::default();
    for (index, made) in moves.iter().enumerate().skip(first).take(room) {
        let mut format = TextFormat::simple(
            font.clone(),
            if index < done { colours.faint } else { colours.text },
        );
        if index + 1 == done {
            (format.color, format.background) = (colours.panel, colours.accent);
        }
        text.append(&made.to_string(), 0.0, format);
    }
    let list = ui
        .add(Label::new(text).extend().sense(Sense::CLICK))
        .on_hover_text(format!("{LETTERS}. Click one to go there."));
    if ui.available_width() > 245.0 {
        ui.add_space(12.0);
        ui.label(egui::RichText::new(LETTERS).small().weak());
    }
    if let Some(point) = list.interact_pointer_pos().filter(|_| list.clicked()) {
        let done = first + ((point.x - list.rect.left()) / letter_width) as usize + 1;
        if view.tab.mode().is_playing() {
            view.send(GameCommand::Seek(done))
        } else {
            view.send(ReplayCommand::Seek(done))
        }
    }
}
