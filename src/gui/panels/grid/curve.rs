//! The difficulty of a whole pack, as a row of bars under its grid. A dot is the share of players who did not win.

use egui::{Frame, Margin, Panel, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2};

use crate::editor::LevelsCommand;
use crate::gui::actions::View;
use crate::gui::figures::colour_of_friends;
use crate::gui::style::palette;

pub fn show(ui: &mut Ui, view: &mut View<'_>) {
    let (tab, colours) = (view.tab, palette(ui));
    let (attempts, entries, curve) =
        (&tab.analysis.attempts, tab.document.entries(), &tab.analysis.pack.curve);
    let summary_of = |index: usize| Some(&attempts.of(entries.get(index)?)?.summary);
    if curve.len() < 2 {
        return;
    }
    let frame = Frame::new().inner_margin(Margin { top: 6, bottom: 4, ..Margin::symmetric(4, 0) });
    Panel::bottom("curve").frame(frame).exact_size(84.0).show(ui, |ui| {
        let dots =
            if attempts.are_any() { ". Dots: the share of friends who did not win" } else { "" };
        ui.label(RichText::new(format!("Difficulty, level by level{dots}")).small().weak());
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Difficulty curve"));
        let width = area.width() / curve.len() as f32;
        let place_of = |index: usize| curve.partition_point(|it| it.0 <= index).saturating_sub(1);
        let middle = |place: usize| area.left() + (place as f32 + 0.5) * width;
        // The hardest level fills the height, so that a gentle rise shows too.
        let top =
            curve.iter().filter_map(|it| it.1).max().map_or(0.0, |it| it.points()).max(4.0) as f32;
        for (place, &(_, difficulty)) in curve.iter().enumerate() {
            let height = difficulty.map_or(2.0, |it| it.points() as f32 / top * area.height());
            let half = if width >= 4.0 { (width * 0.4).min(24.0) } else { width / 2.0 };
            let bar = Rect::from_x_y_ranges(
                middle(place) - half..=middle(place) + half,
                area.bottom() - height..=area.bottom(),
            );
            let is_shown = place == place_of(tab.document.current());
            ui.painter().rect_filled(
                bar,
                1.0,
                if is_shown { colours.accent } else { colours.faint.gamma_multiply(0.4) },
            );
        }
        let tried = (0..entries.len()).take_while(|_| attempts.are_any());
        for (index, summary) in tried.filter_map(|index| Some((index, summary_of(index)?))) {
            let won = summary.winners.len() as f32 / summary.players as f32;
            let dot = pos2(middle(place_of(index)), egui::lerp(area.y_range().shrink(3.0), won));
            ui.painter().circle(dot, 4.0, colour_of_friends(ui, summary), (1.0, colours.panel));
        }
        let pointed =
            response.hover_pos().and_then(|it| curve.get(((it.x - area.left()) / width) as usize));
        let Some(&(index, difficulty)) = pointed else { return };
        if response.clicked() {
            view.send(LevelsCommand::Show(index));
        }
        let words = difficulty.map_or("not rated".to_owned(), |it| format!("looks {}", it.band()));
        let people = summary_of(index).map(|it| format!("; {}", it.in_full())).unwrap_or_default();
        response.on_hover_text_at_pointer(format!("Level {}: {words}{people}", index + 1));
    });
}
