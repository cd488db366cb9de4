//! The menu bar.

use egui::{MenuBar, Response, Ui};

use super::tab_bar;
use crate::editor::{
    AnalysisCommand, ClipboardCommand, DialogCommand, EditCommand, FileCommand, Input,
    LevelsCommand, ModeCommand, OpenCommand, RemixCommand, TabsCommand, examples,
};
use crate::gui::actions::{Action, View, WindowDialog};
use crate::gui::widgets::one_line;
use crate::level::{Measure, Symmetry};
use crate::storage::disk::file_name;

/// Adds an entry for each action, and a line between the groups.
macro_rules! entries {
    ($ui:ident, $view:ident; $($first:expr),* $(; $($action:expr),*)*) => {{
        $(entry($ui, $view, $first.into());)*
        $($ui.separator(); $(entry($ui, $view, $action.into());)*)*
    }};
}

#[rustfmt::skip]
pub fn menu(ui: &mut Ui, view: &mut View<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        let first = sub_menu(ui, "File", |ui| {
            entries!(ui, view; OpenCommand::New, OpenCommand::Choose);
            ui.add_enabled_ui(!view.editor.recent.is_empty(), |ui| sub_menu(ui, "Open recent", |ui| recent(ui, view)));
            sub_menu(ui, "Examples", |ui| example_packs(ui, view));
            entries!(ui, view; FileCommand::AddFromFiles, OpenCommand::ChooseAttempts;
                FileCommand::Save, FileCommand::SaveAs, FileCommand::Revert, FileCommand::ChooseExport;
                Action::Show(WindowDialog::Settings), TabsCommand::Close, TabsCommand::Quit);
        });
        if view.actions.contains(&Action::FocusMenu) {
            first.request_focus();
        }
        sub_menu(ui, "Edit", |ui| entries!(ui, view; Input::Undo, Input::Redo;
            ClipboardCommand::Cut, ClipboardCommand::Copy, ClipboardCommand::CopyAsGrid, ClipboardCommand::AskForPaste;
            EditCommand::Turn(Symmetry::CLOCKWISE), EditCommand::Turn(Symmetry::MIRROR_LEFT_RIGHT),
            EditCommand::Turn(Symmetry::MIRROR_TOP_BOTTOM), EditCommand::Trim, EditCommand::TidyWalls));
        sub_menu(ui, "Level", |ui| entries!(ui, view;
            LevelsCommand::Add, LevelsCommand::Duplicate, RemixCommand::Start, LevelsCommand::Delete;
            DialogCommand::ShowVersions, ModeCommand::ToggleBackwards, AnalysisCommand::ToggleMeasure, EditCommand::ToggleRuleTools));
        sub_menu(ui, "View", |ui| entries!(ui, view; Action::ToggleGrid,
            Action::ToggleList, Action::ToggleSidePanel; Action::ZoomToFit, Action::Show(WindowDialog::Skin)));
        sub_menu(ui, "Help", |ui| {
            entries!(ui, view; Action::Show(WindowDialog::Manual), Action::Show(WindowDialog::Rules), Action::Show(WindowDialog::Keys));
            ui.separator();
            ui.weak(concat!("Boxwright ", env!("CARGO_PKG_VERSION")));
        });
        tab_bar::show(ui, view);
    });
}

/// One that switches something is marked while that is on.
fn entry(ui: &mut Ui, view: &mut View<'_>, action: Action) {
    let is_on = match action {
        _ if action == ModeCommand::ToggleBackwards.into() && !view.tab.board().is_classic() => {
            return;
        }
        _ if action == EditCommand::ToggleRuleTools.into() => view.editor.tools().shows_rules(),
        Action::ToggleGrid => view.shows_grid,
        Action::ToggleList => !view.settings.list.is_hidden && view.allows(&action),
        Action::ToggleSidePanel => !view.settings.side.is_hidden,
        _ => {
            action == AnalysisCommand::ToggleMeasure.into() && view.tab.measure() == Measure::Pushes
        }
    };
    view.named_menu_item(ui, action.name(), action, is_on);
}

fn sub_menu(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui)) -> Response {
    let menu = ui.menu_button(name, |ui| {
        ui.set_min_width(220.0);
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        items(ui);
    });
    menu.response
}

fn recent(ui: &mut Ui, view: &mut View<'_>) {
    for path in &view.editor.recent {
        let folder = path.parent().map(file_name).unwrap_or_default();
        let name = one_line(&format!("{}  ({folder})", file_name(path)));
        view.named_menu_item(ui, &name, OpenCommand::File(path.clone()), false);
    }
}

fn example_packs(ui: &mut Ui, view: &mut View<'_>) {
    for (index, example) in examples().iter().enumerate() {
        view.named_menu_item(ui, &example.collection.title, TabsCommand::OpenExample(index), false);
    }
}
