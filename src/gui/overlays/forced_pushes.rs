//! Each push of the chosen solution as an arrow, coloured by whether it can be avoided.

use egui::{Color32, Key};

use super::look::{Canvas, Layer, Legend, Look};
use crate::editor::Editor;
use crate::gui::canvas::marks;
use crate::gui::style::MARKS;
use crate::insight::forced::Need;

pub const LOOK: Look = Look {
    name: "Forced pushes",
    key: Key::C,
    legend,
    layer: Layer::OverPieces,
    is_shown_in_play: false,
    paint,
};

const FORCED: Color32 = MARKS.good;
const AVOIDABLE: Color32 = MARKS.accent;
const BYPASSED: Color32 = Color32::from_rgb(0x7B, 0x3F, 0xC4);

fn colour_of(need: Option<&Need>) -> Color32 {
    match need {
        Some(Need::Forced) => FORCED,
        Some(Need::Avoidable(_)) => AVOIDABLE,
        None => marks::NEUTRAL,
    }
}

/// During a replay only the push that is being bypassed is shown.
fn paint(&Canvas { ui, placement, tab, .. }: &Canvas<'_>) {
    let (forced, is_replaying) =
        (&tab.analysis.overlays.forced_pushes, tab.mode().timeline().is_some());
    for (push, need) in forced.pushes() {
        let (rect, is_bypassed) =
            (marks::push_rect(placement, push), forced.bypassed == Some(push));
        if is_bypassed {
            ui.painter().circle_filled(rect.center(), rect.width() / 2.0 + 3.0, BYPASSED);
        }
        if (is_bypassed || !is_replaying) && ui.is_rect_visible(rect) {
            marks::push_arrow(ui, rect, push, colour_of(need));
        }
    }
}

fn legend(editor: &Editor) -> Legend {
    let forced = &editor.tab().analysis.overlays.forced_pushes;
    let count =
        |colour: Color32| forced.pushes().filter(|&(_, need)| colour_of(need) == colour).count();
    let kinds = [
        (FORCED, "forced: in every solution"),
        (AVOIDABLE, "avoidable: click to see how"),
        (marks::NEUTRAL, if forced.is_pending() { "not yet known" } else { "not known" }),
    ];
    let present = kinds.into_iter().filter(|&(colour, _)| count(colour) > 0);
    let keys: Vec<(Color32, &str, String)> =
        present.map(|(colour, words)| (colour, "", format!("{} {words}", count(colour)))).collect();
    Legend {
        note: keys.is_empty().then(|| "Forced pushes are shown once there is a solution.".into()),
        keys,
    }
}
