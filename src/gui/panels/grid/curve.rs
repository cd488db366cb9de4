//! The difficulty of a whole pack, as a row of bars under its list. A dot is the share of players who did not win.

use egui::{Frame, Margin, Panel, Rect, Role, Sense, Ui, WidgetInfo, pos2};

use crate::editor::{LevelsCommand, Tab};
use crate::gui::actions::View;
use crate::gui::style::palette;

/// Fewer levels make no curve.
const MIN_LEVELS: usize = 4;

pub fn is_wanted(tab: &Tab) -> bool {
    tab.document.entries().len() >= MIN_LEVELS
}

pub fn show(ui: &mut Ui, view: &mut View<'_>) {
    let (tab, current) = (view.tab, view.tab.document.current());
    let (attempts, entries) = (&tab.analysis.attempts, tab.document.entries());
    let summary_of = |index: usize| Some(&attempts.of(entries.get(index)?)?.summary);
    let tried: Vec<usize> = (0..entries.len())
        .take_while(|_| attempts.are_any())
        .filter(|&it| summary_of(it).is_some())
        .collect();
    let mut curve = &tab.analysis.pack.curve[..];
    let is_rated = is_wanted(tab) && curve.iter().any(|(_, difficulty)| difficulty.is_some());
    if !is_rated && !attempts.are_any() {
        return;
    }
    // Friends seldom get through a long pack, so beside their attempts it shows the part that they have tried.
    if let (Some(&first), Some(&last), true) = (tried.first(), tried.last(), view.shows_attempts) {
        let place = |index: usize| curve.partition_point(|it| it.0 <= index);
        curve = &curve[place(first).saturating_sub(2)..curve.len().min(place(last) + 1)];
    }
    let frame = Frame::new().inner_margin(Margin { top: 8, bottom: 4, ..Margin::symmetric(4, 0) });
    Panel::bottom("curve").frame(frame).exact_size(48.0).show(ui, |ui| {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Difficulty curve"));
        let width = area.width() / curve.len() as f32;
        let place_of = |index: usize| curve.partition_point(|it| it.0 <= index).checked_sub(1);
        let shown = place_of(current)
            .filter(|_| !view.shows_attempts || curve.iter().any(|it| it.0 == current));
        for (place, &(_, difficulty)) in curve.iter().enumerate() {
            let (left, gap) =
                (area.left() + place as f32 * width, if width >= 4.0 { 1.0 } else { 0.0 });
            let height = difficulty.map_or(2.0, |it| it.points() as f32 / 10.0 * area.height());
            let bar = Rect::from_min_max(
                pos2(left, area.bottom() - height),
                pos2(left + width - gap, area.bottom()),
            );
            ui.painter().rect_filled(bar, 0.0, palette(ui).faint.gamma_multiply(0.4));
            if Some(place) == shown {
                ui.painter().rect_filled(
                    bar.with_max_x(bar.right().max(left + 2.0)),
                    0.0,
                    palette(ui).accent,
                );
            }
        }
        for (place, summary) in tried.iter().filter_map(|&it| place_of(it).zip(summary_of(it))) {
            let won = summary.winners.len() as f32 / summary.players as f32;
            let x = area.left() + (place as f32 + 0.5) * width;
            let dot = pos2(x, egui::lerp(area.top() + 1.0..=area.bottom() - 1.0, won));
            ui.painter().circle(dot, 3.0, palette(ui).doubt, (1.0, palette(ui).panel));
        }
        let Some(&(index, difficulty)) = response
            .hover_pos()
            .and_then(|point| curve.get(((point.x - area.left()) / width) as usize))
        else {
            return;
        };
        if response.clicked() {
            view.send(LevelsCommand::Show(index));
        }
        let words = difficulty.map_or("not rated".to_owned(), |it| format!("looks {}", it.band()));
        let people = summary_of(index).map(|it| format!("; {}", it.in_full()));
        response.on_hover_text_at_pointer(format!(
            "Level {}: {words}{}",
            index + 1,
            people.unwrap_or_default()
        ));
    });
}
