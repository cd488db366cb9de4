//! The second row of tools, for colours, floors and spare pieces.

use egui::{Align, Layout, Ui};

use super::tool_button::ToolButton;
use crate::editor::{EditCommand, Tool};
use crate::gui::actions::{Action, View};
use crate::gui::atlas::Atlas;
use crate::gui::widgets::drop_down;
use crate::level::{FLOOR_KINDS, Win};

/// Each way to win, with its short name and its words in the list.
const WINS: [(Win, &str, &str); 3] = [
    (Win::All, "No spares", "No spares: every box has its target"),
    (Win::Targets, "Spare boxes", "Spare boxes: fill every target"),
    (Win::Boxes, "Spare targets", "Spare targets: place every box"),
];

pub fn rule_tools(ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas) {
    let (shows_name, held) = (ui.available_width() >= 1040.0, view.editor.tools().tool());
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.y = 34.0;
        ui.spacing_mut().button_padding.x = if shows_name { 7.0 } else { 4.0 };
        let floors = FLOOR_KINDS.iter().map(|kind| Tool::Special(kind.forms[0].0));
        for first in [Tool::Colour(1)].into_iter().chain(floors) {
            let (action, is_on) =
                (Action::from(EditCommand::CycleTool(first)), first.forms().contains(&held));
            let tool = view.editor.tools().last_form(first);
            ToolButton { tool, name: action.name(), shows_name, is_on }
                .show(ui, view, atlas, action);
        }
        ui.spacing_mut().button_padding.x = 4.0;
        if held.forms().len() > 1 {
            ui.separator();
            for tool in held.forms() {
                let button =
                    ToolButton { tool, name: &tool.noun(), shows_name: false, is_on: tool == held };
                button.show(ui, view, atlas, EditCommand::UseTool(tool).into());
            }
        }
        ui.spacing_mut().button_padding.x = 7.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let own = view.tab.board().win();
            drop_down(ui, "What it takes to win", WINS[own as usize].1, |ui| {
                for (win, _, words) in WINS {
                    view.named_menu_item(ui, words, EditCommand::SetWin(win), win == own);
                }
            });
        });
    });
}
