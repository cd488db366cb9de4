//! Pushes as arrows on the borders between cells: the forced ones, and those that lose.

use egui::{CursorIcon, Rect, Role, Sense, Ui, WidgetInfo};

use crate::editor::{ModeCommand, Tab};
use crate::gui::actions::View;
use crate::gui::canvas::camera::Placement;
use crate::gui::canvas::marks;
use crate::gui::style::MARKS;
use crate::insight::forced::Need;
use crate::insight::pitfalls::Pitfall;
use crate::level::PushAt;

/// The arrows that take the pointer just now, so that a click on one never draws.
pub fn arrows<'a>(tab: &'a Tab, placement: &Placement) -> Vec<(PushAt, Option<&'a Need>, Rect)> {
    let all = tab
        .analysis
        .overlays
        .forced_pushes
        .pushes()
        .filter(|_| tab.mode().playhead().is_none() && !tab.mode().is_drawing());
    all.map(|(push, need)| (push, need, marks::push_rect(placement, push))).collect()
}

pub fn respond(ui: &Ui, view: &mut View<'_>, arrows: &[(PushAt, Option<&Need>, Rect)]) {
    for &(push, need, rect) in arrows.iter().filter(|(.., rect)| ui.is_rect_visible(*rect)) {
        let (kind, sense, tip) = match need {
            Some(Need::Avoidable(_)) => {
                ("Avoidable", Sense::click(), "Click for a solution without this push")
            }
            Some(Need::Forced) => ("Forced", Sense::hover(), "Every solution makes this push"),
            None => {
                ("Undecided", Sense::hover(), "It is not known whether this push can be avoided")
            }
        };
        let mut response = ui.interact(rect, ui.scope_id().with(push), sense);
        let name = || {
            format!(
                "{kind} push {} from {}",
                push.direction.letter().to_ascii_uppercase(),
                push.from
            )
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Button, sense.senses_click(), name()));
        if sense.senses_click() && (response.hovered() || response.has_focus()) {
            marks::push_arrow(ui, rect.expand(3.0), push, MARKS.accent);
            response = response.on_hover_cursor(CursorIcon::PointingHand);
        }
        if response.on_hover_text(tip).clicked() {
            view.send(ModeCommand::Bypass(push));
        }
    }
}

/// The pitfall that the replay has come to, if it is at one.
pub fn pitfall_on_show(tab: &Tab) -> Option<&Pitfall> {
    let done = tab.mode().timeline().filter(|_| !tab.mode().is_playing())?.applied();
    tab.analysis.pitfalls.value.iter().find(|pitfall| pitfall.moves.contains(&done))
}

pub fn paint_pitfall(ui: &Ui, placement: &Placement, pitfall: &Pitfall) {
    for &push in &pitfall.losing {
        marks::push_arrow(ui, marks::push_rect(placement, push), push, MARKS.bad);
    }
}
