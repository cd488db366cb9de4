//! Pushes as arrows on the borders between cells: the forced ones, and those that lose.

use egui::{Color32, CursorIcon, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use super::camera::Placement;
use super::edges::outwards;
use super::marks::{self, NEUTRAL, arrowhead};
use crate::editor::{Command, ForcedPushes, Tab};
use crate::gui::actions::View;
use crate::gui::style::MARKS;
use crate::insight::forced::Need;
use crate::insight::pitfalls::Pitfall;
use crate::level::PushAt;

pub const FORCED: Color32 = MARKS.good;
pub const AVOIDABLE: Color32 = MARKS.accent;
pub const STOP: Color32 = Color32::from_rgb(0x7B, 0x3F, 0xC4);

pub fn colour_of(need: Option<&Need>) -> Color32 {
    match need {
        Some(Need::Forced) => FORCED,
        Some(Need::Avoidable(_)) => AVOIDABLE,
        None => NEUTRAL,
    }
}

/// Each keeps to its right, so that two across one border do not meet.
fn place(placement: &Placement, push: PushAt) -> Rect {
    let ahead = outwards(push.direction) * placement.tile;
    let centre = placement.cell(push.from).center() + ahead * 0.5 - ahead.rot90() * 0.19;
    Rect::from_center_size(centre, Vec2::splat((placement.tile * 0.36).clamp(5.0, 30.0)))
}

fn arrow(ui: &Ui, rect: Rect, push: PushAt, colour: Color32) {
    let radius = rect.width() / 2.0;
    ui.painter().circle(
        rect.center(),
        radius,
        colour,
        Stroke::new((radius * 0.12).min(1.5), Color32::WHITE),
    );
    let tip = rect.center() + outwards(push.direction) * radius * 0.6;
    ui.painter().add(arrowhead(tip, push.direction, radius * 0.6, Color32::WHITE));
}

/// The arrows that take the pointer just now, so that a click on one never draws.
pub fn arrows<'a>(tab: &'a Tab, placement: &Placement) -> Vec<(PushAt, Option<&'a Need>, Rect)> {
    let forced = tab.scrutiny().forced().filter(|_| tab.playhead().is_none() && !tab.is_drawing());
    forced
        .into_iter()
        .flat_map(ForcedPushes::pushes)
        .map(|(push, need)| (push, need, place(placement, push)))
        .collect()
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
            arrow(ui, rect.expand(3.0), push, AVOIDABLE);
            response = response.on_hover_cursor(CursorIcon::PointingHand);
        }
        if response.on_hover_text(tip).clicked() {
            view.send(Command::Bypass(push));
        }
    }
}

/// During a replay only the push that is being bypassed is shown.
pub fn paint_forced(ui: &Ui, placement: &Placement, forced: &ForcedPushes, is_replaying: bool) {
    let stops = forced.stops().unwrap_or_default();
    marks::tint(ui, placement, stops.iter().map(|&at| (at, STOP.gamma_multiply(0.25))));
    for &at in stops.iter().filter(|_| placement.tile >= marks::MIN_TILE_FOR_TEXT) {
        let size = Vec2::splat((placement.tile * 0.4).min(30.0));
        marks::badge(
            ui.painter(),
            Rect::from_center_size(placement.cell(at).center(), size),
            STOP,
            "#",
        );
    }
    for (push, need) in forced.pushes() {
        let (rect, is_bypassed) = (place(placement, push), forced.bypassed() == Some(push));
        if is_bypassed {
            ui.painter().circle_filled(rect.center(), rect.width() / 2.0 + 3.0, STOP);
        }
        if (is_bypassed || !is_replaying) && ui.is_rect_visible(rect) {
            arrow(ui, rect, push, colour_of(need));
        }
    }
}

/// The one that the replay has come to.
pub fn pitfall_on_show(tab: &Tab) -> Option<&Pitfall> {
    let done = tab.timeline().filter(|_| !tab.is_playing())?.applied();
    tab.scrutiny().pitfalls()?.iter().find(|pitfall| pitfall.moves.contains(&done))
}

pub fn paint_pitfall(ui: &Ui, placement: &Placement, pitfall: &Pitfall) {
    for &push in &pitfall.losing {
        arrow(ui, place(placement, push), push, MARKS.bad);
    }
}
