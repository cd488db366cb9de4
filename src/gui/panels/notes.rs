//! What comes and goes at the foot of the side panel, where it moves nothing: warnings, a level that
//! this one is like, and the offer of a remix.

use egui::{Button, Frame, Link, RichText, Ui};

use crate::editor::{DialogCommand, RemixCommand};
use crate::gui::actions::View;
use crate::gui::style::palette;
use crate::gui::widgets::{name_of_lookalike, one_line, primary_button, start_of};
use crate::insight::similar::per_cent;
use crate::level::UNKNOWN_AUTHOR;

const MAX_WARNINGS: usize = 3;

pub fn notes(ui: &mut Ui, view: &mut View<'_>) {
    if view.tab.mode().is_playing() {
        return;
    }
    for warning in
        view.tab.analysis.warnings.of(view.tab.document.entry()).iter().take(MAX_WARNINGS)
    {
        ui.label(RichText::new(warning).small().color(palette(ui).doubt));
    }
    if let Some(other) = view.editor.lookalikes.found().first() {
        let words = format!("{}% like {}", per_cent(other.similarity), name_of_lookalike(other));
        if ui.add(Link::new(RichText::new(words).small())).clicked() {
            view.send(DialogCommand::ShowLookalikes);
        }
    }
    remix_offer(ui, view);
}

fn remix_offer(ui: &mut Ui, view: &mut View<'_>) {
    let Some(author) = view.tab.remix_offer(&view.editor.user) else { return };
    Frame::new().stroke((1.0, palette(ui).accent)).corner_radius(8).inner_margin(8).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            let is_named = author != UNKNOWN_AUTHOR;
            let author =
                if is_named { one_line(start_of(author, 60)) } else { "somebody else".to_owned() };
            ui.label(format!("You are changing a level by {author}. Make it a remix of your own?"));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (button, command) in [
                    (primary_button("Remix…"), RemixCommand::Start),
                    (Button::new("No"), RemixCommand::Decline),
                    (Button::new("That's me"), RemixCommand::Claim),
                ] {
                    if (is_named || command != RemixCommand::Claim)
                        && ui.add(button.small()).clicked()
                    {
                        view.send(command);
                    }
                }
            });
        },
    );
}
