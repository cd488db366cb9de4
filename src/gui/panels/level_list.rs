//! The list of levels beside the board.

use egui::{
    Align2, Button, FontId, Frame, Label, Panel, Rect, RichText, TextStyle, Ui, UiBuilder, Vec2,
    vec2,
};
use lucide_icons::Icon;

use super::level_tiles::{Caption, LevelTiles};
use crate::editor::LevelsCommand;
use crate::gui::actions::View;
use crate::gui::atlas::Atlas;
use crate::gui::canvas::marks;
use crate::gui::figures;
use crate::gui::style::palette;
use crate::gui::widgets::{icon, without_middle};
use crate::level::{Solution, counted};

/// A narrower list has only pictures, with their numbers on them and their verdicts under them.
const MIN_WIDTH_FOR_TITLES: f32 = 120.0;
/// From this width the rows are taller, and have a line on the size and the boxes.
const WIDE: f32 = 250.0;

/// Returns the levels that are in view.
pub fn level_list(
    ui: &mut Ui,
    view: &mut View<'_>,
    atlas: &mut Atlas,
    tiles: &mut LevelTiles,
) -> Vec<usize> {
    let width = ui.available_width();
    let foot = Panel::bottom("add a level").frame(Frame::new()).show_separator_line(false);
    foot.exact_size(32.0).show(ui, |ui| {
        let name = if width < MIN_WIDTH_FOR_TITLES { "Add" } else { "Add a level" };
        let button = Button::new((icon(Icon::Plus), name)).frame_when_inactive(false);
        ui.horizontal_centered(|ui| view.button(ui, LevelsCommand::Add, button));
    });
    let height = match width {
        ..MIN_WIDTH_FOR_TITLES => 66.0,
        ..WIDE => 56.0,
        _ => 82.0,
    };
    tiles.show(ui, (view, atlas), (1, height), |ui, view, index, rect| {
        row(ui, view, index, rect, width)
    })
}

fn row(ui: &mut Ui, view: &View<'_>, index: usize, rect: Rect, width: f32) -> Caption {
    let (tab, entry) = (view.tab, &view.tab.document.entries()[index]);
    let (board, measure) = (entry.board(), tab.measure());
    let length = |it: &Solution| counted(it.count(measure), measure.noun());
    let friends = figures::friends(ui, tab, entry).filter(|_| view.shows_attempts);
    let (words, colour) = friends
        .unwrap_or_else(|| figures::verdict(ui, (board, tab.analysis.findings.of(board)), length));
    if width < MIN_WIDTH_FOR_TITLES {
        ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, palette(ui).line));
        let number = (index + 1).to_string();
        let size = vec2(9.0 + 6.0 * number.len() as f32, 15.0);
        let badge = Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + vec2(1.0, -4.0), size);
        marks::badge(ui.painter(), badge, marks::NEUTRAL, &number);
        let short = match words.as_str() {
            figures::UNSOLVABLE => "no way",
            _ => words
                .trim_end_matches(|it: char| words.contains(char::is_numeric) && !it.is_numeric()),
        };
        let (place, font) = (rect.right_bottom() - vec2(3.0, 5.0), FontId::proportional(11.0));
        let painter = ui.painter_at(rect.with_min_x(badge.right()));
        painter.text(place, Align2::RIGHT_BOTTOM, short, font, colour);
        let picture =
            Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 4.0), Vec2::splat(42.0));
        return Caption { picture, words };
    }
    let picture =
        Rect::from_min_size(rect.min + Vec2::splat(5.0), Vec2::splat(rect.height() - 10.0));
    let text =
        Rect::from_min_max(picture.right_top() + vec2(8.0, 6.0), rect.max - Vec2::splat(4.0));
    let mut lines = ui.new_child(UiBuilder::new().max_rect(text));
    lines.spacing_mut().item_spacing.y = 2.0;
    let title = without_middle(ui, &entry.level.label(index + 1), &TextStyle::Body, text.width());
    lines.add(Label::new(title).truncate());
    lines.add(Label::new(RichText::new(&words).small().color(colour)).truncate());
    if width >= WIDE {
        let size =
            format!("{}×{}, {}", board.rows(), board.columns(), counted(board.box_count(), "box"));
        lines.add(Label::new(RichText::new(size).small().weak()).truncate());
    }
    Caption { picture, words }
}
