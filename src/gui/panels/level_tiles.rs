//! The levels as tiles, for the list and the grid. Only the tiles in view cost anything.

use egui::{
    Align2, Color32, DragAndDrop, FontId, Rect, Response, Role, ScrollArea, Sense, Stroke, Ui,
    Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::level_search::LevelSearch;
use super::tab_bar::{self, DraggedLevel};
use crate::editor::{ClipboardCommand, Command, Entry, FileCommand, LevelsCommand, RemixCommand};
use crate::gui::actions::{Action, View};
use crate::gui::atlas::Atlas;
use crate::gui::style::{MARKS, palette};
use crate::gui::thumbnails::Thumbnails;
use crate::gui::widgets::item;

/// A level that is dragged this near to the top or the bottom scrolls the tiles.
const SCROLLING_EDGE: f32 = 36.0;

/// What the list or the grid has drawn on a tile.
pub struct Caption {
    /// Where the picture goes.
    pub picture: Rect,
    /// The figures that it shows, for screen readers.
    pub words: String,
}

#[derive(Default)]
pub struct LevelTiles {
    search: LevelSearch,
    thumbnails: Thumbnails<Entry>,
    /// The row that it last scrolled to, and where it is scrolled to now.
    revealed: Option<usize>,
    offset: f32,
}

impl LevelTiles {
    /// Lays out tiles of this `height`, so many to a row, and returns the levels that are in view.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (view, atlas): (&mut View<'_>, &mut Atlas),
        (columns, height): (usize, f32),
        caption: impl Fn(&mut Ui, &View<'_>, usize, Rect) -> Caption,
    ) -> Vec<usize> {
        let (document, is_searching) = (&view.tab.document, self.search.is_searching());
        let found = self.search.show(ui, view);
        if found.is_some_and(<[usize]>::is_empty) {
            ui.weak("No level fits.");
        }
        let (current, count) =
            (document.current(), found.map_or(document.entries().len(), <[usize]>::len));
        let level_at = |place: usize| found.map_or(place, |found| found[place]);
        let place = found.map_or(Some(current), |all| all.iter().position(|&it| it == current));
        if let Some(&Action::StepInGrid(direction)) = view.actions.last() {
            let (down, right) = direction.offset();
            let next =
                place.map_or(Some(0), |it| it.checked_add_signed(down * columns as isize + right));
            next.filter(|&it| it < count)
                .into_iter()
                .for_each(|it| view.send(LevelsCommand::Show(level_at(it))));
        }
        let mut area = ScrollArea::vertical().auto_shrink(false);
        let wanted = place.filter(|_| !is_searching).map(|place| place / columns);
        if std::mem::replace(&mut self.revealed, wanted) != wanted {
            let top = wanted.unwrap_or(0) as f32 * height;
            area = area.vertical_scroll_offset(
                self.offset.max(top + height - ui.available_height()).min(top),
            );
        } else if let Some(step) = scrolling_for_drag(ui) {
            area = area.vertical_scroll_offset((self.offset + step).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        self.thumbnails.begin_frame();
        let output = area.show_rows(ui, height, count.div_ceil(columns), |ui, rows| {
            let size = vec2(ui.available_width() / columns as f32, height);
            let (_, all) =
                ui.allocate_space(vec2(ui.available_width(), height * rows.len() as f32));
            let levels: Vec<usize> =
                (rows.start * columns..count.min(rows.end * columns)).map(level_at).collect();
            for (place, &index) in levels.iter().enumerate() {
                let corner =
                    all.min + vec2((place % columns) as f32, (place / columns) as f32) * size;
                let (rect, entry) = (Rect::from_min_size(corner, size), &document.entries()[index]);
                let response =
                    item(ui, index, rect, Sense::click_and_drag(), document.is_selected(index));
                let Caption { picture, words } = caption(ui, view, index, rect);
                self.thumbnails.paint(ui, atlas, (entry, entry.board()), picture);
                mark(ui, view, index, picture, (&response, words));
                respond(ui, view, index, &response);
            }
            levels
        });
        // The tiles have had their turn, so it is in the empty room after the last.
        if ui.rect_contains_pointer(output.inner_rect)
            && ui.input(|input| input.pointer.any_released())
            && let Some(dragged) = DragAndDrop::take_payload::<DraggedLevel>(ui.ctx())
        {
            view.send(LevelsCommand::Move { from: dragged.0, to: document.entries().len() - 1 });
        }
        self.offset = output.state.clamped_offset().y;
        output.inner
    }
}

fn scrolling_for_drag(ui: &Ui) -> Option<f32> {
    let (room, pointer) = (ui.available_rect_before_wrap(), ui.pointer_latest_pos()?);
    let depth = pointer.y - room.y_range().shrink(SCROLLING_EDGE).clamp(pointer.y);
    let is_dragging =
        DragAndDrop::has_payload_of_type::<DraggedLevel>(ui.ctx()) && room.contains(pointer);
    (is_dragging && depth != 0.0).then(|| ui.request_repaint())?;
    Some(depth * 25.0 * ui.input(|input| input.stable_dt))
}

/// Marks the picture of a level that is unpublished or has warnings, and gives its tile a name and a tooltip.
fn mark(ui: &Ui, view: &View<'_>, index: usize, picture: Rect, (tile, words): (&Response, String)) {
    let (document, painter) = (&view.tab.document, ui.painter());
    let (entry, colours) = (&document.entries()[index], palette(ui));
    let mut summary = format!("{}: {words}", entry.level.label(index + 1));
    if entry.level.unpublished {
        let font = FontId::proportional((picture.width() / 4.0).max(18.0).round());
        painter.rect_filled(picture, 2.0, colours.panel.gamma_multiply(0.65));
        painter.text(
            picture.center(),
            Align2::CENTER_CENTER,
            Icon::EyeOff.unicode(),
            font,
            colours.text,
        );
        summary += ", unpublished";
    }
    let warnings = view.tab.analysis.warnings.of(entry);
    if !warnings.is_empty() {
        let corner = picture.right_top() + vec2(-4.0, 6.0);
        painter.circle_filled(corner, 7.0, MARKS.doubt);
        painter.text(
            corner,
            Align2::CENTER_CENTER,
            "!",
            FontId::proportional(12.0),
            Color32::WHITE,
        );
    }
    tile.widget_info(|| {
        WidgetInfo::selected(Role::ListBoxOption, true, document.is_selected(index), &summary)
    });
    tile.clone().on_hover_text([&[summary][..], warnings].concat().join("\n"));
}

/// A click shows or selects the level, a drag moves it, and the right button has a menu for it.
fn respond(ui: &Ui, view: &mut View<'_>, index: usize, response: &Response) {
    let (keys, document) = (ui.input(|input| input.modifiers), &view.tab.document);
    if response.clicked() && keys.shift {
        view.send(LevelsCommand::PickUpTo(index));
    } else if response.clicked() && keys.command {
        view.send(LevelsCommand::Pick(index));
    } else if response.double_clicked() && view.shows_grid && index == document.current() {
        view.send(Action::ToggleGrid);
    } else if response.clicked() || response.secondary_clicked() && !document.is_selected(index) {
        view.send(LevelsCommand::Show(index));
    }
    response.context_menu(|ui| {
        let what = match document.selected_count() {
            1 => "level".to_owned(),
            count => format!("{count} levels"),
        };
        for (command, verb) in [
            (Command::from(ClipboardCommand::Cut), "Cut"),
            (ClipboardCommand::Copy.into(), "Copy"),
            (LevelsCommand::Duplicate.into(), "Duplicate"),
            (LevelsCommand::Delete.into(), "Delete"),
        ] {
            view.named_menu_item(ui, &format!("{verb} {what}"), command, false);
        }
        view.menu_item(ui, FileCommand::ChooseExport);
        view.menu_item(ui, RemixCommand::Start);
        let are_unpublished = document.selected_unpublished() == document.selected_count();
        view.named_menu_item(ui, "Unpublished", LevelsCommand::ToggleUnpublished, are_unpublished);
        tab_bar::send_menus(ui, view);
    });
    response.dnd_set_drag_payload(DraggedLevel(index));
    let hovered = response.dnd_hover_payload::<DraggedLevel>().zip(ui.pointer_latest_pos());
    let Some((from, pointer)) = hovered.map(|(dragged, pointer)| (dragged.0, pointer)) else {
        return;
    };
    // It goes beyond this level, unless the pointer has only just come onto it.
    let (rect, across) = (response.rect, if view.shows_grid { Vec2::X } else { Vec2::Y });
    let share = ((pointer - rect.min) / rect.size()).dot(across);
    let is_after = share > if from < index { 0.3 } else { 0.7 };
    let start = rect.min + if is_after { across * rect.size() } else { Vec2::ZERO };
    let gap = index + usize::from(is_after);
    let to = gap - usize::from(gap > from);
    if to != from {
        let stroke = Stroke::new(3.0, palette(ui).accent);
        ui.painter().line_segment([start, start + across.yx() * rect.size()], stroke);
    }
    response
        .dnd_release_payload::<DraggedLevel>()
        .inspect(|_| view.send(LevelsCommand::Move { from, to }));
}
