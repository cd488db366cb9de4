//! What the app keeps of games, attempts and versions, and which of that to delete.

use egui::{RichText, Ui};

use super::Buttons;
use crate::editor::{KeptWork, KeptWorkForm};
use crate::gui::style::palette;
use crate::level::counted;

pub fn content(ui: &mut Ui, form: &mut KeptWorkForm) -> Buttons {
    ui.heading("Delete kept work");
    ui.label("Boxwright keeps them until you delete them, which cannot be undone. Those that are saved in a level's file stay.");
    for (work, name) in [
        (KeptWork::GamesOnThisBoard, "My games on this board".to_owned()),
        (KeptWork::AllGames, format!("All my games ({})", form.games)),
        (
            KeptWork::AllAttempts,
            format!("All attempts that were sent, on {}", counted(form.attempts, "board")),
        ),
        (KeptWork::AllVersions, "All earlier versions, of every level".to_owned()),
    ] {
        ui.radio_value(&mut form.chosen, Some(work), name);
    }
    if form.damaged > 0 {
        let words =
            format!("Set aside, and not deleted here: {}.", counted(form.damaged, "damaged file"));
        ui.label(RichText::new(words).color(palette(ui).doubt));
    }
    form.folder
        .iter()
        .for_each(|folder| drop(ui.weak(format!("They are in {}", folder.display()))));
    Buttons { enter_says_yes: false, can_say_yes: form.chosen.is_some(), ..Buttons::new("Delete") }
}
