//! A strip above the board, which is there only while it has something to say.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, ProgressBar, Ui};

use crate::editor::{AnalysisCommand, Command, DiskNews, FileCommand};
use crate::gui::actions::View;
use crate::gui::style::palette;
use crate::gui::widgets::one_line;

pub fn banners(ui: &mut Ui, view: &mut View<'_>) {
    let is_dirty = view.tab.document.is_dirty();
    let news = match view.editor.tab().file.news() {
        Some(DiskNews::Changed) if is_dirty => Some((
            "has changed on disk, and you have unsaved changes.",
            Command::from(FileCommand::Revert),
            "Load it",
        )),
        Some(DiskNews::Unreadable) => Some((
            "has changed on disk, and cannot be read whole.",
            FileCommand::Revert.into(),
            "Show why",
        )),
        Some(DiskNews::Gone) => {
            Some(("is no longer on disk.", FileCommand::Save.into(), "Save it again"))
        }
        Some(DiskNews::Changed) | None => None,
    };
    if let Some((words, command, verb)) = news {
        let words = format!("{} {words}", one_line(&view.editor.tab().name()));
        strip(ui, view, "disk", (command, verb), |ui| drop(ui.add(Label::new(words).truncate())));
    }
    if let Some((words, share)) = view.tab.analysis.pack.progress() {
        strip(ui, view, "sweep", (AnalysisCommand::StopSolvingAll.into(), "Stop"), |ui| {
            ui.add(Label::new(words).truncate());
            ui.add(ProgressBar::new(share).desired_height(6.0).fill(palette(ui).accent));
        });
    }
}

fn strip(
    ui: &mut Ui,
    view: &mut View<'_>,
    id: &str,
    (command, verb): (Command, &str),
    content: impl FnOnce(&mut Ui),
) {
    let frame = Frame::new().fill(palette(ui).selected).inner_margin(Margin::symmetric(10, 4));
    Panel::top(id).frame(frame).exact_size(36.0).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            view.button(ui, command, Button::new(verb));
            ui.with_layout(Layout::left_to_right(Align::Center), content);
        });
    });
}
