//! What is seldom changed: the theme, the size of the interface, the library and the kept work.

use egui::{Button, Label, ThemePreference, Ui};

use crate::editor::{DialogCommand, LibraryCommand, OpenCommand};
use crate::gui::actions::{Action, View};
use crate::gui::settings::SIZES;
use crate::gui::widgets::{one_line, start_of};
use crate::level::counted;
use crate::storage::disk::file_name;

const MAX_FAULTS: usize = 12;

pub fn content(ui: &mut Ui, view: &mut View<'_>) {
    use ThemePreference::{Dark, Light, System};
    ui.heading("Settings");
    let themes = [("Light", Light), ("Dark", Dark), ("As the system", System)];
    let themes =
        themes.map(|(name, it)| (name.to_owned(), Action::SetTheme(it), view.settings.theme == it));
    let sizes = SIZES.map(|it| (format!("{it}%"), Action::SetSize(it), view.settings.size == it));
    for (caption, choices) in [("Theme", &themes[..]), ("Size", &sizes[..])] {
        ui.horizontal(|ui| {
            ui.weak(caption);
            for (name, action, is_on) in choices {
                ui.selectable_label(*is_on, name).clicked().then(|| view.send(action.clone()));
            }
        });
    }
    ui.separator();
    library(ui, view);
    ui.separator();
    ui.weak("Apart from your files, Boxwright keeps your games, friends' attempts and earlier versions.");
    view.button(ui, DialogCommand::DeleteKeptWork, Button::new("Delete kept work…"));
}

fn library(ui: &mut Ui, view: &mut View<'_>) {
    let lookalikes = &view.editor.lookalikes;
    ui.weak("Library: name the folders that your levels are in, and you are told when you draw one like them.");
    for folder in &lookalikes.folders {
        let name = format!("Forget “{}”", one_line(&file_name(folder)));
        let (tip, command) =
            (folder.display().to_string(), LibraryCommand::RemoveFolder(folder.clone()));
        view.named_button(ui, (&name, &tip), command, Button::new(&name).truncate());
    }
    ui.horizontal(|ui| {
        view.button(ui, OpenCommand::ChooseLibraryFolder, Button::new("Add a folder…"));
        let Some(library) = &lookalikes.library else { return };
        view.button(ui, LibraryCommand::ReadAgain, Button::new("Read again"));
        let (levels, files) =
            (counted(library.levels.len(), "level"), counted(library.files.len(), "file"));
        let more = if library.is_cut_short { ", the limit" } else { "" };
        ui.add(Label::new(format!("{levels} in {files}{more}")).truncate());
    });
    if let Some(faults) =
        lookalikes.library.as_ref().map(|it| &it.faults).filter(|it| !it.is_empty())
    {
        let first: Vec<&str> = faults.iter().take(MAX_FAULTS).map(|it| start_of(it, 300)).collect();
        ui.weak(format!("{} could not be read", faults.len())).on_hover_text(first.join("\n"));
    }
}
