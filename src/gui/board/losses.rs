//! The pushes that lost other people's attempts.

use egui::{Rect, Role, Sense, Ui, Vec2, WidgetInfo};

use crate::editor::{ModeCommand, Tab};
use crate::gui::actions::View;
use crate::gui::canvas::camera::Placement;
use crate::gui::canvas::marks;
use crate::gui::style::{MARKS, palette};
use crate::insight::attempts::Loss;
use crate::level::{PushAt, counted};

/// A losing push, the indices of the attempts that it lost, and its place on screen.
pub type Arrow = (PushAt, Vec<usize>, Rect);

/// The arrows on the level's start, each larger for more attempts. The commonest is first.
pub fn arrows(view: &View<'_>, placement: &Placement) -> Vec<Arrow> {
    let (attempts, mode) = (&view.tab.analysis.attempts, view.tab.mode());
    if !view.shows_attempts || mode.playhead().is_some() {
        return Vec::new();
    }
    let all = attempts.judgement.value.losing_pushes();
    let most = all.first().map_or(1, |(_, lost)| lost.len()) as f32;
    let arrow = |(push, lost): (PushAt, Vec<usize>)| {
        let rect = marks::push_rect(placement, push)
            .scale_from_center(1.0 + 0.5 * lost.len() as f32 / most);
        (push, lost, rect)
    };
    all.into_iter().map(arrow).collect()
}

/// Draws them. A click on one replays an attempt that it lost.
pub fn show(ui: &Ui, view: &mut View<'_>, arrows: &[Arrow]) {
    for (push, lost, rect) in arrows.iter().rev().filter(|(.., rect)| ui.is_rect_visible(*rect)) {
        marks::push_arrow(ui, *rect, *push, MARKS.bad);
        let badge =
            Rect::from_center_size(rect.right_top(), Vec2::splat(rect.width().clamp(14.0, 18.0)));
        marks::badge(ui.painter(), badge, MARKS.text, &lost.len().to_string());
        let words = format!(
            "The {} {push} lost {}",
            Loss::noun_on(view.tab.board()),
            counted(lost.len(), "attempt")
        );
        let response = ui.interact(*rect, ui.scope_id().with(("loss", push)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &words));
        if response.on_hover_text(format!("{words}. Click to watch.")).clicked() {
            view.send(ModeCommand::WatchAttempt(lost[0]));
        }
    }
}

/// The loss of the attempt that is being replayed.
pub fn watched_loss(tab: &Tab) -> Option<Loss> {
    let (attempts, replay) =
        (&tab.analysis.attempts, tab.mode().timeline().filter(|_| !tab.mode().is_playing())?);
    attempts.judgement.value.loss(attempts.of(tab.document.entry())?.index_of(replay.moves())?)
}

/// Just before and after the losing push: that one, a push that would have won, and the boxes at fault.
pub fn paint_watched(ui: &Ui, tab: &Tab, placement: &Placement) {
    let done = tab.mode().timeline().map_or(0, |replay| replay.applied());
    let Some(loss) = watched_loss(tab).filter(|loss| (loss.at - 1..=loss.at).contains(&done))
    else {
        return;
    };
    let reason = tab.analysis.attempts.reason.value.iter().filter(|_| done == loss.at);
    for &at in reason.flat_map(|reason| reason.cells_at_fault()) {
        marks::outline(ui, placement.cell(at), palette(ui).bad, 3.5);
    }
    for (push, colour) in [(loss.push, MARKS.bad), (loss.instead, MARKS.good)] {
        marks::push_arrow(
            ui,
            marks::push_rect(placement, push).scale_from_center(1.3),
            push,
            colour,
        );
    }
}
