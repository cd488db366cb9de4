//! The last line of the window: the latest message, and what a click would do.

use std::time::Duration;

use egui::{Align, Label, Layout, RichText, Ui};

use super::{encodings, verdict_words};
use crate::editor::Editor;
use crate::gui::actions::View;
use crate::gui::board::pushes::pitfall_on_show;
use crate::gui::overlays::what_if::Mark;
use crate::gui::style::palette;
use crate::level::{Board, Position, Win, counted};

/// Most files are read or written within this, and announcing it would only flicker.
const QUIET_START: Duration = Duration::from_millis(150);

const ON_GRID: &str =
    "Double-click a level to open it, or drag it to another place. Scores are moves/pushes.";

pub fn status_line(ui: &mut Ui, view: &mut View<'_>) {
    let editor = view.editor;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        encodings::button(ui, view);
        (!view.shows_grid).then(|| piece_counts(ui, view.tab.board()));
        if view.settings.side.is_hidden {
            let words = verdict_words::words_on(editor, palette(ui));
            ui.colored_label(words.colour, words.headline);
            ui.separator();
        }
        match editor.file_activity().filter(|&(_, age)| age >= QUIET_START) {
            Some((words, _)) => {
                ui.add(Label::new(words).truncate());
                ui.spinner();
            }
            None if editor.has_refused() => {}
            None => drop(ui.add(Label::new(editor.message()).truncate())),
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let words = if view.shows_grid { ON_GRID.to_owned() } else { guidance(editor) };
            ui.add(Label::new(RichText::new(words).weak()).truncate());
        });
    });
}

/// With several boxes they can no longer be counted at a glance.
fn piece_counts(ui: &mut Ui, board: &Board) {
    let (boxes, targets) = (board.box_count(), board.target_count());
    if boxes.max(targets) > 1 {
        let aim = match board.win() {
            Win::All => "",
            Win::Targets => ": fill every target",
            Win::Boxes => ": place every box",
        };
        let (all_boxes, all_targets) = (counted(boxes, "box"), counted(targets, "target"));
        let text = RichText::new(format!("{all_boxes}, {all_targets}{aim}"));
        ui.label(if board.win().allows(boxes, targets) {
            text.weak()
        } else {
            text.color(palette(ui).doubt)
        });
        ui.separator();
    }
}

fn guidance(editor: &Editor) -> String {
    let tab = editor.tab();
    let aim = tab.mode().cursor().or(editor.facts.pointer).filter(|&at| tab.board().contains(at));
    let words = match (tab.mode().play().map(|play| play.game()), aim) {
        _ if let Some(reverse) = tab.mode().backwards() => match reverse.held {
            Some(_) => "The box can be pulled to any tinted cell.",
            None => "Arrows pull, and with Shift only walk. Or drag a box to where it should go.",
        },
        _ if tab.mode().search().is_some() => {
            "Point at a box to see where the player can then stand. A click goes back to editing."
        }
        _ if let Some(pitfall) = pitfall_on_show(tab) => {
            let (losing, all) = (pitfall.losing.len(), pitfall.losing.len() + pitfall.others);
            return format!("Here {losing} of {all} likely pushes lose: those marked in red.");
        }
        (Some(game), _) if game.is_won() => "R plays it again, and P goes back to editing.",
        (Some(game), _) if game.held.is_some() => "The box can be pushed to any tinted cell.",
        (Some(_), _) => {
            "Arrows or WASD move. Click floor to walk there, or drag a box to where it should go."
        }
        _ if tab.mode().timeline().is_some() => {
            "Showing the replay. Left and Right step through it. Click the board to go back to editing."
        }
        (None, Some(at)) => {
            return format!(
                "Row {}, column {}{}",
                at.row + 1,
                at.column + 1,
                words_on_click(editor, at)
            );
        }
        (None, None) => {
            "Click to draw, and right-click to erase. Space replays the solution. F1 lists the keys."
        }
    };
    words.to_owned()
}

fn words_on_click(editor: &Editor, at: Position) -> String {
    let (tab, board) = (editor.tab(), editor.tab().board());
    let effect = editor.tools().effect(board, at, tab.mode().selection()).words(board, at);
    let effect = effect.filter(|_| !tab.mode().is_drawing()).map(|effect| format!(": {effect}"));
    let what_if = &tab.analysis.overlays.what_if;
    let forecast = what_if.forecasts.get(board.index(at)).copied().flatten().map(|after| {
        Mark::of(what_if.before, after)
            .map_or("a draft".to_owned(), |mark| mark.words(tab.measure()))
    });
    effect.into_iter().chain(forecast.map(|words| format!(" ({words})"))).collect()
}
