//! The whole pack at a glance: a grid of its levels in the place of the board.

mod collection;
mod curve;

use egui::{Align, Button, Label, Layout, Rect, RichText, TextStyle, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use super::level_tiles::{Caption, LevelTiles};
use crate::editor::{AfterSolving, AnalysisCommand, LevelsCommand};
use crate::gui::actions::View;
use crate::gui::atlas::Atlas;
use crate::gui::figures;
use crate::gui::widgets::{drop_down, icon, without_middle};
use crate::level::{Score, Solution};
pub use collection::collection_page;

/// A tile is about this wide, and wider in a large window.
const TILE: f32 = 132.0;
const MAX_COLUMNS: usize = 8;
const MARGIN: f32 = 10.0;
const TITLE_HEIGHT: f32 = 19.0;
const LINE_HEIGHT: f32 = 16.0;

/// Returns the levels that are in view.
pub fn grid(
    ui: &mut Ui,
    view: &mut View<'_>,
    atlas: &mut Atlas,
    tiles: &mut LevelTiles,
) -> Vec<usize> {
    curve::show(ui, view);
    let columns = ((ui.available_width() / TILE) as usize).clamp(1, MAX_COLUMNS);
    let lines = if view.tab.analysis.attempts.are_any() { 2.0 } else { 1.0 };
    let text = TITLE_HEIGHT + lines * LINE_HEIGHT;
    let side = (ui.available_width() / columns as f32 * 0.8).round();
    tiles.show(ui, (view, atlas), (columns, side + text + 2.0 * MARGIN), |ui, view, index, rect| {
        let picture = Rect::from_center_size(
            rect.center_top() + vec2(0.0, MARGIN + side / 2.0),
            Vec2::splat(side),
        );
        let room = rect.with_min_y(picture.bottom() + 4.0).shrink2(vec2(7.0, 0.0));
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Center)));
        Caption { picture, words: caption(&mut ui, view, index) }
    })
}

/// Writes the level's title and figures, and gives the figures.
fn caption(ui: &mut Ui, view: &View<'_>, index: usize) -> String {
    let (analysis, entry) = (&view.tab.analysis, &view.tab.document.entries()[index]);
    let title =
        without_middle(ui, &entry.level.label(index + 1), &TextStyle::Body, ui.available_width());
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add(Label::new(title).truncate());
    let score = |it: &Solution| Score::of(it.moves()).to_string();
    let (mut verdict, colour) =
        figures::verdict(ui, (entry.board(), analysis.findings.of(entry.board())), score);
    verdict.extend(
        analysis.findings.difficulty_of(entry.board()).map(|it| format!(" · {}", it.band())),
    );
    let friends = figures::friends(ui, view.tab, entry);
    let lines = [(verdict, colour)].into_iter().chain(friends).map(|(words, colour)| {
        ui.add(Label::new(RichText::new(&words).small().color(colour)).truncate());
        words
    });
    lines.collect::<Vec<String>>().join(", ")
}

/// What the toolbar has while the grid is showing.
pub fn grid_tools(ui: &mut Ui, view: &mut View<'_>) {
    use AfterSolving::{KeepSolutions, Report, SortByDifficulty, SortByLength};
    ui.spacing_mut().item_spacing.x = 6.0;
    view.button(ui, LevelsCommand::Add, Button::new((icon(Icon::Plus), "Add a level")));
    for (name, purposes) in
        [("Sort", [SortByDifficulty, SortByLength]), ("Solve", [Report, KeepSolutions])]
    {
        drop_down(ui, name, name, |ui| {
            purposes.into_iter().for_each(|it| view.menu_item(ui, AnalysisCommand::SolveAll(it)))
        });
    }
}
