//! The offer of a remix. It is in the side panel, so that the board does not move under the pen.

use egui::{Button, Frame, Ui};

use crate::editor::RemixCommand;
use crate::gui::actions::View;
use crate::gui::style::palette;
use crate::gui::widgets::{one_line, primary_button, start_of};
use crate::level::UNKNOWN_AUTHOR;

pub fn remix_offer(ui: &mut Ui, view: &mut View<'_>) {
    let offer = view.tab.remix_offer(&view.editor.user);
    let Some(author) = offer.filter(|_| !view.tab.mode().is_playing()) else { return };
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
