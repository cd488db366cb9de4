//! How much of the window the panels take, which depends on how large the window is.

use egui::{Frame, Margin, Panel, Rangef, Ui};

use super::settings::Pane;
use super::style::palette;

/// Widths and heights, in points.
pub struct Room {
    pub list: f32,
    pub side: f32,
    pub toolbar: f32,
    pub moves_bar: f32,
    pub status_line: f32,
    /// Round the contents of the bars and the list, and of the side panel.
    pub bar_margin: Margin,
    pub side_margin: Margin,
}

impl Room {
    /// A small window leaves all that it can to the board, and a large one widens the panels.
    pub fn for_width(width: f32) -> Self {
        let usual = Self {
            list: 212.0,
            side: 296.0,
            toolbar: 46.0,
            moves_bar: 44.0,
            status_line: 28.0,
            bar_margin: Margin::symmetric(8, 6),
            side_margin: Margin::same(12),
        };
        match width {
            ..1000.0 => Self {
                list: 72.0,
                side: 228.0,
                toolbar: 40.0,
                moves_bar: 36.0,
                status_line: 24.0,
                bar_margin: Margin::symmetric(4, 2),
                side_margin: Margin::same(6),
            },
            ..1500.0 => usual,
            _ => Self { list: (width * 0.155).min(340.0), side: (width * 0.2).min(440.0), ..usual },
        }
    }
}

pub fn frame(ui: &Ui, margin: Margin) -> Frame {
    Frame::new().fill(palette(ui).panel).inner_margin(margin)
}

/// Shows a panel that can be dragged and hidden. Until it is dragged it has its `usual` width.
pub fn pane(
    ui: &mut Ui,
    panel: Panel,
    pane: &mut Pane,
    usual: f32,
    widths: Rangef,
    content: impl FnOnce(&mut Ui),
) {
    let width = widths.clamp(pane.width.map_or(usual, f32::from));
    let is_dragging = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    let panel = panel.default_size(width).size_range(if is_dragging {
        widths
    } else {
        Rangef::new(width - 0.5, width + 0.5)
    });
    let mut is_shown = !pane.is_hidden;
    let shown = panel.show_collapsible(ui, &mut is_shown, |ui| {
        let room = ui.max_rect();
        // What is too wide is cut off, and does not widen the panel.
        content(&mut ui.new_child(egui::UiBuilder::new().max_rect(room)));
        ui.advance_cursor_after_rect(room);
    });
    pane.is_hidden = !is_shown;
    let dragged_to =
        shown.map(|shown| shown.response.rect.width()).filter(|_| is_dragging && is_shown);
    if let Some(dragged_to) =
        dragged_to.filter(|&it| (it - width).abs() > 1.0 && widths.contains(it))
    {
        pane.width = Some(dragged_to.round() as u16);
    }
}
