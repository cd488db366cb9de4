//! Close shortcuts, which is the same button wherever a shortcut shows, and how such work is going.

use std::sync::Arc;

use egui::{Button, Ui};
use lucide_icons::Icon;

use crate::editor::{AnalysisCommand, Owner, Rework};
use crate::gui::actions::View;
use crate::gui::widgets::icon;
use crate::level::Solution;

/// `own` is the solution that has to stay, and `bypass` one that has to go.
pub fn close_shortcuts(
    ui: &mut Ui,
    view: &mut View<'_>,
    own: Owner,
    bypass: Option<Arc<Solution>>,
) {
    const NAME: &str = "Close shortcuts";
    let tip =
        "Changes the fewest walls after which your pushes still work, and the shortcuts do not.";
    let command = AnalysisCommand::Rework(Rework::CloseShortcuts(bypass), own);
    view.named_button(ui, (NAME, tip), command, Button::new((icon(Icon::BrickWall), NAME)));
}

pub fn rework_status(ui: &mut Ui, view: &mut View<'_>) {
    let analysis = &view.tab.analysis;
    if let Some(reworking) = &analysis.reworking {
        ui.horizontal(|ui| {
            view.button(ui, AnalysisCommand::StopReworking, Button::new("Stop").small());
            ui.small(reworking.description());
        });
    }
    analysis.reworked.iter().for_each(|report| drop(ui.small(&report.words)));
}
