//! The part of the Attempts page on the versions of a level that were played before it changed.

use egui::{Button, Frame, RichText, Ui};

use crate::editor::{DialogCommand, PlayedVersion};
use crate::gui::actions::View;
use crate::gui::figures::{self, colour_of_friends};
use crate::gui::style::palette;
use crate::gui::widgets::{age_of, name_of_version, one_line};
use crate::insight::attempts::Loss;
use crate::insight::attempts::Recheck;
use crate::level::{Puzzle, counted};

const MAX_LISTED: usize = 30;

/// `all` has the newest first, and that is the one which is told of.
pub fn earlier_attempts(ui: &mut Ui, view: &mut View<'_>, all: &[PlayedVersion]) {
    let Some(PlayedVersion { version, played, .. }) = all.first() else { return };
    let (colours, earlier) = (palette(ui), &view.tab.analysis.attempts.earlier);
    let frame = Frame::new().fill(colours.card).stroke((1.0, colours.line));
    frame.corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label("Played on an earlier version");
        let which = format!("{}, kept {} ago", name_of_version(version), age_of(version.time));
        ui.label(RichText::new(which).small().weak());
        ui.colored_label(colour_of_friends(ui, &played.summary), played.summary.in_full());
        if let Some((push, lost)) = &earlier.worst {
            ui.small(format!(
                "The costliest {}, {push}, lost {}.",
                Loss::noun_on(version.entry.board()),
                counted(lost.len(), "attempt")
            ));
            let is_unsolvable =
                view.tab.verdict().outcome() == Ok(&crate::solver::Outcome::Unsolvable);
            let (words, colour) = match earlier.recheck.value {
                _ if is_unsolvable => ("Today's board has no solution at all.", colours.bad),
                Some(Recheck::StillLoses) => ("On today's board it still loses.", colours.bad),
                Some(Recheck::NoLongerLoses) => {
                    ("On today's board it no longer loses.", colours.good)
                }
                Some(Recheck::LostByThen) => {
                    ("On today's board those games are lost by then.", colours.bad)
                }
                Some(Recheck::Impossible) => {
                    ("On today's board those games are blocked before that.", colours.text)
                }
                _ if Puzzle::new(view.tab.board()).is_err() => {
                    ("Today's board cannot be played.", colours.faint)
                }
                _ if earlier.recheck.is_pending() => ("Trying it on today's board…", colours.faint),
                Some(Recheck::Unknown) | None => {
                    ("Whether it still loses is not known.", colours.faint)
                }
            };
            ui.label(RichText::new(words).small().color(colour));
        }
        for index in played.in_order().take(MAX_LISTED) {
            let (words, _) = figures::attempt(
                ui,
                played,
                index,
                &earlier.judgement.value,
                earlier.judgement.is_pending(),
            );
            let line = format!("{}: {words}", one_line(&played.attempts[index].game.player));
            ui.add(egui::Label::new(RichText::new(line).small().weak()).truncate());
        }
        if all.len() > 1 {
            ui.small(format!(
                "There are attempts on {} too.",
                counted(all.len() - 1, "older version")
            ));
        }
        let words = (
            "Compare versions…",
            "To replay these attempts, restore their version or add it as a new level.",
        );
        view.named_button(ui, words, DialogCommand::ShowVersions, Button::new(words.0));
    });
}
