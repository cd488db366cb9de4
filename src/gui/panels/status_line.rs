//! The last line of the window: the latest message, and what a click would do.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::editor::{Brush, Editor};
use crate::gui::board::marks;
use crate::level::Position;

pub fn status_line(ui: &mut Ui, editor: &Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add(Label::new(editor.message()).truncate());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(guidance(editor)).weak()).truncate());
        });
    });
}

fn guidance(editor: &Editor) -> String {
    let aim = editor.cursor().or(editor.pointer).filter(|&at| editor.board().contains(at));
    match (editor.play(), aim) {
        (Some(play), _) if play.game.board().is_solved() => "R plays it again, and P goes back to editing.".to_owned(),
(Some(play), _) if play.game.held.is_some() => "Click a tinted cell to push the box there.".to_owned(),
        (Some(_), _) => "Arrows or WASD move. Click floor to walk there, or a box and then where it should go.".to_owned(),
        _ if editor.timeline().is_some() => "Showing the replay. Click the board to go back to editing.".to_owned(),
        (None, Some(at)) => format!("Row {}, column {}{}", at.row + 1, at.column + 1, effect(editor, at)),
        (None, None) => "Click to draw, and right-click to erase. Space replays the solution. F1 lists the keys.".to_owned(),
    }
}

fn effect(editor: &Editor, at: Position) -> String {
    let (board, pen) = (editor.board(), editor.pen());
    let deed = match (editor.brush(), editor.selection()) {
        _ if editor.is_drawing() => None,
        (Brush::Select, Some(region)) if region.contains(at) => {
            Some("drag to move the selection".to_owned())
        }
        (Brush::Select, _) => Some("drag to select".to_owned()),
        (Brush::Rectangle, _) if !pen.is_unique() => {
            Some(format!("drag a rectangle of {}", pen.tool.noun()))
        }
        (Brush::Fill, _) if !pen.is_unique() => {
            Some(format!("click to fill with {}", pen.tool.noun()))
        }
        _ => pen.describe(board, at),
    };
    let forecast = editor
        .what_if()
        .and_then(|it| Some(marks::forecast(it.before, (*it.forecasts.get(board.index(at))?)?).2));
    let deed = deed.map(|deed| format!(": {deed}"));
    deed.into_iter().chain(forecast.map(|words| format!(" ({words})"))).collect()
}
