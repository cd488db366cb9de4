//! The menu bar.

use egui::{MenuBar, Response, ThemePreference, Ui};

use super::{encodings, tab_bar};
use crate::editor::{
    AfterSolving, AnalysisCommand, ClipboardCommand, Command, DialogCommand, EditCommand,
    FileCommand, ImproveCommand, Input, LevelsCommand, LibraryCommand, ModeCommand, OpenCommand,
    Order, Overlay, RemixCommand, TabsCommand, examples,
};
use crate::gui::actions::{Action, View};
use crate::gui::settings::{SIZES, Settings};
use crate::gui::widgets::{one_line, start_of};
use crate::level::{Axis, Measure, Symmetry, counted};
use crate::storage::disk::file_name;

pub fn menu(ui: &mut Ui, view: &mut View<'_>, settings: &Settings) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        let first = drop_down(ui, "File", |ui| file(ui, view));
        if view.actions.contains(&Action::FocusMenu) {
            first.request_focus();
        }
        drop_down(ui, "Edit", |ui| {
            let turns = [
                Symmetry::CLOCKWISE,
                Symmetry::ANTICLOCKWISE,
                Symmetry::MIRROR_LEFT_RIGHT,
                Symmetry::MIRROR_TOP_BOTTOM,
            ];
            let clipboard = [
                ClipboardCommand::Cut.into(),
                ClipboardCommand::Copy.into(),
                ClipboardCommand::CopyAsGrid.into(),
                ClipboardCommand::CopyMoves.into(),
                ClipboardCommand::AskForPaste.into(),
                EditCommand::SelectAll.into(),
            ];
            groups(
                ui,
                view,
                &[
                    &[Input::Undo.into(), Input::Redo.into()],
                    &clipboard,
                    &turns.map(|it| EditCommand::Turn(it).into()),
                    &[EditCommand::Trim.into(), EditCommand::TidyWalls.into()],
                ],
            );
            drop_down(ui, "Rows and columns", |ui| {
                let [inserts, deletes] = [Input::InsertLine, Input::DeleteLine]
                    .map(|input| Axis::BOTH.map(|it| input(it).into()));
                groups(ui, view, &[&inserts, &deletes]);
                ui.weak("At the selection or the pointer. Or right-click beside the board.");
            });
        });
        drop_down(ui, "Level", |ui| {
            groups(
                ui,
                view,
                &[
                    &[
                        ModeCommand::TogglePlay.into(),
                        ModeCommand::ToggleBackwards.into(),
                        ModeCommand::EditFromHere.into(),
                        ModeCommand::WatchSearch.into(),
                    ],
                    &[
                        ImproveCommand::Start(Order::Variations).into(),
                        ImproveCommand::Start(Order::NewLevels).into(),
                    ],
                    &[
                        LevelsCommand::Add.into(),
                        LevelsCommand::Duplicate.into(),
                        RemixCommand::Start.into(),
                        LevelsCommand::Delete.into(),
                    ],
                ],
            );
            view.menu_item(ui, DialogCommand::ShowVersions);
            tab_bar::send_menus(ui, view);
            drop_down(ui, "Order of levels", |ui| {
                let moves = [
                    LevelsCommand::MoveUp.into(),
                    LevelsCommand::MoveDown.into(),
                    LevelsCommand::PickAll.into(),
                ];
                groups(
                    ui,
                    view,
                    &[
                        &[LevelsCommand::Previous.into(), LevelsCommand::Next.into()],
                        &moves,
                        &[
                            AnalysisCommand::SolveAll(AfterSolving::SortByDifficulty).into(),
                            AnalysisCommand::SolveAll(AfterSolving::SortByLength).into(),
                        ],
                    ],
                );
            });
            ui.separator();
            groups(
                ui,
                view,
                &[&[
                    AnalysisCommand::SolveAll(AfterSolving::Report).into(),
                    AnalysisCommand::SolveAll(AfterSolving::KeepSolutions).into(),
                ]],
            );
            let counts_pushes = view.tab.measure() == Measure::Pushes;
            view.named_menu_item(
                ui,
                if counts_pushes { "Count moves" } else { "Count pushes" },
                AnalysisCommand::ToggleMeasure,
                false,
            );
        });
        drop_down(ui, "View", |ui| appearance(ui, view, settings));
        drop_down(ui, "Help", |ui| {
            view.menu_item(ui, DialogCommand::ShowRules);
            view.menu_item(ui, DialogCommand::ShowShortcuts);
            ui.separator();
            ui.weak(concat!("Boxwright ", env!("CARGO_PKG_VERSION")));
        });
        tab_bar::show(ui, view);
    });
}

fn drop_down(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui)) -> Response {
    let menu = ui.menu_button(name, |ui| {
        ui.set_min_width(220.0);
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        items(ui);
    });
    menu.response
}

fn groups(ui: &mut Ui, view: &mut View<'_>, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| view.menu_item(ui, command.clone()));
    }
}

fn file(ui: &mut Ui, view: &mut View<'_>) {
    let editor = view.editor;
    groups(
        ui,
        view,
        &[&[OpenCommand::New.into(), OpenCommand::Choose.into(), FileCommand::AddFromFiles.into()]],
    );
    ui.add_enabled_ui(!editor.recent.is_empty(), |ui| {
        drop_down(ui, "Open recent", |ui| {
            for path in &editor.recent {
                let folder = path.parent().map(file_name).unwrap_or_default();
                view.named_menu_item(
                    ui,
                    &one_line(&format!("{}  ({folder})", file_name(path))),
                    OpenCommand::File(path.clone()),
                    false,
                );
            }
        });
    });
    drop_down(ui, "Examples", |ui| {
        for (collection, example) in examples().iter().map(|it| &it.collection).enumerate() {
            let mut list = |ui: &mut Ui| {
                for (level, about) in example.levels.iter().enumerate() {
                    view.named_menu_item(
                        ui,
                        &about.title,
                        TabsCommand::OpenExample { collection, level },
                        false,
                    );
                }
            };
            if collection == 0 {
                list(ui);
            } else {
                drop_down(ui, &example.title, list);
            }
        }
    });
    drop_down(ui, "Library", |ui| library(ui, view));
    ui.separator();
    groups(
        ui,
        view,
        &[&[FileCommand::Save.into(), FileCommand::SaveAs.into(), FileCommand::Revert.into()]],
    );
    if encodings::in_use(editor).is_some() {
        drop_down(ui, "Reopen in an encoding", |ui| encodings::list(ui, view));
    }
    view.menu_item(ui, FileCommand::ChooseExport);
    view.menu_item(ui, OpenCommand::ChooseAttempts);
    view.menu_item(ui, DialogCommand::DeleteKeptWork);
    ui.separator();
    view.menu_item(ui, TabsCommand::Close);
    view.menu_item(ui, TabsCommand::Quit);
}

fn library(ui: &mut Ui, view: &mut View<'_>) {
    const MAX_FAULTS: usize = 12;
    let lookalikes = &view.editor.lookalikes;
    view.menu_item(ui, OpenCommand::ChooseLibraryFolder);
    for folder in &lookalikes.folders {
        let name = format!("Forget “{}”", one_line(&file_name(folder)));
        view.named_menu_item(ui, &name, LibraryCommand::RemoveFolder(folder.clone()), false);
    }
    if lookalikes.folders.is_empty() {
        ui.weak("Name the folders that your levels are in, and you are told when you draw one like them.");
        return;
    }
    view.menu_item(ui, LibraryCommand::ReadAgain);
    ui.separator();
    let Some(library) = &lookalikes.library else { return drop(ui.weak("Reading…")) };
    let more = if library.is_cut_short { ", the limit" } else { "" };
    ui.weak(format!(
        "{} in {}{more}",
        counted(library.levels.len(), "level"),
        counted(library.files.len(), "file")
    ));
    if !library.faults.is_empty() {
        let faults: Vec<String> =
            library.faults.iter().take(MAX_FAULTS).map(|it| start_of(it, 300).to_owned()).collect();
        ui.weak(format!("{} could not be read", library.faults.len()))
            .on_hover_text(faults.join("\n"));
    }
}

fn appearance(ui: &mut Ui, view: &mut View<'_>, settings: &Settings) {
    for overlay in Overlay::all_for(view.tab.board()) {
        let action = Action::from(AnalysisCommand::ToggleOverlay(overlay));
        view.named_menu_item(
            ui,
            action.name(),
            action,
            view.editor.tab().analysis.overlays.chosen == Some(overlay),
        );
    }
    ui.separator();
    view.named_menu_item(ui, "All levels", Action::ToggleGrid, view.shows_grid);
    view.menu_item(ui, Action::FindLevel);
    for (action, pane) in
        [(Action::ToggleList, settings.list), (Action::ToggleSidePanel, settings.side)]
    {
        view.named_menu_item(ui, action.name(), action, !pane.is_hidden);
    }
    ui.separator();
    for action in [Action::ZoomIn, Action::ZoomOut, Action::ZoomToFit] {
        view.menu_item(ui, action);
    }
    ui.separator();
    drop_down(ui, "Size of the interface", |ui| {
        for size in SIZES {
            view.named_menu_item(
                ui,
                &format!("{size}%"),
                Action::SetSize(size),
                settings.size == size,
            );
        }
        ui.weak("As far as the window has room.");
    });
    let themes = [
        ("Light theme", ThemePreference::Light),
        ("Dark theme", ThemePreference::Dark),
        ("The system's theme", ThemePreference::System),
    ];
    for (name, theme) in themes {
        view.named_menu_item(ui, name, Action::SetTheme(theme), settings.theme == theme);
    }
}
