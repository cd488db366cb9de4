//! The levels of the collection. Only the rows in view cost anything.

use egui::{
    Align2, Color32, FontId, Frame, Label, Panel, Rect, Response, RichText, Role, ScrollArea,
    Sense, Stroke, TextStyle, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::curve;
use super::level_search::LevelSearch;
use super::properties::unpublished_item;
use super::tab_bar::{self, DraggedLevel};
use crate::editor::{
    AfterSolving, AnalysisCommand, ClipboardCommand, Command, Entry, Export, FileCommand,
    LevelsCommand, RemixCommand,
};
use crate::format::Format;
use crate::gui::actions::View;
use crate::gui::atlas::Atlas;
use crate::gui::canvas::marks;
use crate::gui::figures;
use crate::gui::style::{MARKS, palette};
use crate::gui::thumbnails::Thumbnails;
use crate::gui::widgets::{icon, without_middle};
use crate::level::counted;

/// How the rows are laid out, which depends on the list's width.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rows {
    /// Only a picture, with its number on it and its verdict under it.
    Strip,
    Narrow,
    Usual,
    /// With a line on the size and the boxes.
    Wide,
}

impl Rows {
    fn for_width(width: f32) -> Self {
        match width {
            ..120.0 => Self::Strip,
            ..170.0 => Self::Narrow,
            ..250.0 => Self::Usual,
            _ => Self::Wide,
        }
    }

    /// The height of a row, and the side of its picture.
    fn sizes(self) -> (f32, f32) {
        match self {
            Self::Strip => (66.0, 42.0),
            Self::Narrow => (56.0, 34.0),
            Self::Usual => (56.0, 46.0),
            Self::Wide => (82.0, 72.0),
        }
    }
}

#[derive(Default)]
pub struct LevelList {
    search: LevelSearch,
    thumbnails: Thumbnails<Entry>,
    /// The level that the list last scrolled to, and where it is scrolled to now.
    revealed: Option<usize>,
    offset: f32,
}

impl LevelList {
    /// Returns the levels that are in view.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas) -> Vec<usize> {
        let layout = Rows::for_width(ui.available_width());
        let (row_height, _) = layout.sizes();
        Panel::bottom("list buttons")
            .frame(Frame::new())
            .show_separator_line(false)
            .exact_size(32.0)
            .show(ui, |ui| {
                ui.horizontal_centered(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    view.icon_button(ui, LevelsCommand::Add, Icon::Plus);
                    // These are in each row's menu too.
                    if layout != Rows::Strip {
                        view.icon_button(ui, LevelsCommand::Duplicate, Icon::CopyPlus);
                        view.icon_button(ui, LevelsCommand::Delete, Icon::Trash2);
                    }
                    sort_button(ui, view);
                });
            });
        curve::show(ui, view);
        let document = &view.tab.document;
        let is_searching = self.search.is_searching();
        let found = self.search.show(ui, view);
        if found.is_some_and(<[usize]>::is_empty) {
            ui.weak("No level fits.");
        }
        let mut area = ScrollArea::vertical().auto_shrink(false);
        let current = document.current();
        let wanted = (!is_searching)
            .then(|| found.map_or(current, |it| it.partition_point(|&it| it < current)));
        if std::mem::replace(&mut self.revealed, wanted) != wanted {
            let top = wanted.unwrap_or(0) as f32 * row_height;
            area = area.vertical_scroll_offset(
                self.offset.max(top + row_height - ui.available_height()).min(top),
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        self.thumbnails.begin_frame();
        let count = found.map_or(document.entries().len(), <[usize]>::len);
        let output = area.show_rows(ui, row_height, count, |ui, rows| {
            let rows: Vec<usize> = rows.map(|row| found.map_or(row, |found| found[row])).collect();
            for (index, entry) in rows.iter().map(|&index| (index, &document.entries()[index])) {
                let response = row(ui, view, index, layout, |ui, room| {
                    self.thumbnails.paint(ui, atlas, (entry, entry.board()), room)
                });
                respond(ui, view, index, &response);
            }
            rows
        });
        self.offset = output.state.clamped_offset().y;
        output.inner
    }
}

fn sort_button(ui: &mut Ui, view: &mut View<'_>) {
    ui.spacing_mut().button_padding.x = 6.0;
    let button = ui.add(
        egui::Button::new(icon(Icon::ArrowDown01))
            .frame_when_inactive(false)
            .min_size(vec2(28.0, 28.0)),
    );
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Sort levels"));
    egui::Popup::menu(&button).show(|ui| {
        view.menu_item(ui, AnalysisCommand::SolveAll(AfterSolving::SortByDifficulty));
        view.menu_item(ui, AnalysisCommand::SolveAll(AfterSolving::SortByLength));
    });
    button.on_hover_text("Sort levels");
}

fn row(
    ui: &mut Ui,
    view: &View<'_>,
    index: usize,
    layout: Rows,
    paint_thumbnail: impl FnOnce(&Ui, Rect),
) -> Response {
    let (editor, entry) = (view.editor, &view.tab.document.entries()[index]);
    let (colours, level) = (palette(ui), &entry.level);
    let (height, side) = layout.sizes();
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::click_and_drag());
    let is_current = editor.tab().document.is_selected(index);
    if is_current || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(
            rect.shrink2(vec2(0.0, 1.0)),
            6.0,
            if is_current { colours.selected } else { colours.control },
        );
    }
    let centre = match layout {
        Rows::Strip => rect.center_top() + vec2(0.0, 4.0 + side / 2.0),
        _ => rect.left_center() + vec2(5.0 + side / 2.0, 0.0),
    };
    let picture = Rect::from_center_size(centre, Vec2::splat(side));
    paint_thumbnail(ui, picture);
    if level.unpublished {
        ui.painter().rect_filled(picture, 2.0, colours.panel.gamma_multiply(0.65));
        ui.painter().text(
            picture.center(),
            Align2::CENTER_CENTER,
            Icon::EyeOff.unicode(),
            FontId::proportional(18.0),
            colours.text,
        );
    }
    let is_wanted = level.board.box_count() > 1 || curve::is_wanted(editor.tab());
    let difficulty =
        editor.tab().analysis.findings.difficulty_of(&level.board).filter(|_| is_wanted);
    if let Some(difficulty) = difficulty {
        let corner =
            Align2::RIGHT_BOTTOM.anchor_size(picture.max + vec2(4.0, 2.0), vec2(23.0, 13.0));
        figures::paint_band(ui, corner, difficulty.band());
    }
    let difficulty = difficulty.map(|it| format!("Looks {}", it.band()));
    let title = level.label(index + 1);
    let warnings = editor.tab().analysis.warnings.of(entry);
    let (verdict, colour) = match view.tab.analysis.attempts.of(entry) {
        Some(played) if view.shows_attempts => {
            (played.summary.in_brief(), figures::colour_of_friends(ui, &played.summary))
        }
        _ => {
            let (measure, known) =
                (view.tab.measure(), view.tab.analysis.findings.of(&level.board));
            figures::verdict(ui, (&level.board, known), |it| {
                counted(it.count(measure), measure.noun())
            })
        }
    };
    if layout == Rows::Strip {
        ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, colours.line));
        let number = (index + 1).to_string();
        let badge = Rect::from_min_size(
            rect.min + vec2(2.0, 3.0),
            vec2(9.0 + 6.0 * number.len() as f32, 15.0),
        );
        marks::badge(ui.painter(), badge, marks::NEUTRAL, &number);
        let short = verdict
            .trim_end_matches(|it: char| verdict.contains(char::is_numeric) && !it.is_numeric());
        ui.painter().text(
            rect.center_bottom() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            short,
            FontId::proportional(11.0),
            colour,
        );
    } else {
        let top = if layout == Rows::Wide { 13.0 } else { 11.0 };
        let text =
            Rect::from_min_max(rect.min + vec2(side + 13.0, top), rect.max - Vec2::splat(4.0));
        let style = if layout == Rows::Narrow { TextStyle::Small } else { TextStyle::Body };
        let mut lines = ui.new_child(UiBuilder::new().max_rect(text));
        lines.spacing_mut().item_spacing.y = 2.0;
        lines.add(
            Label::new(
                RichText::new(without_middle(ui, &title, &style, text.width())).text_style(style),
            )
            .truncate(),
        );
        lines.add(Label::new(RichText::new(&verdict).small().color(colour)).truncate());
        if layout == Rows::Wide {
            let board = &level.board;
            let size = format!(
                "{}×{}, {}",
                board.columns(),
                board.rows(),
                counted(board.box_count(), "box")
            );
            lines.add(Label::new(RichText::new(size).small().weak()).truncate());
        }
    }
    if !warnings.is_empty() {
        let corner = picture.right_top() + vec2(-4.0, 6.0);
        ui.painter().circle_filled(corner, 7.0, MARKS.doubt);
        ui.painter().text(
            corner,
            Align2::CENTER_CENTER,
            "!",
            FontId::proportional(12.0),
            Color32::WHITE,
        );
    }
    let summary =
        format!("{title}: {verdict}{}", if level.unpublished { ", unpublished" } else { "" });
    let unshown = (layout == Rows::Strip || level.unpublished).then_some(&summary);
    let tips: Vec<&str> =
        unshown.into_iter().chain(&difficulty).chain(warnings).map(String::as_str).collect();
    let response = if tips.is_empty() { response } else { response.on_hover_text(tips.join("\n")) };
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_current, &summary));
    response
}

/// A click shows or selects the level, a drag moves it, and the right button has a menu for it.
fn respond(ui: &Ui, view: &mut View<'_>, index: usize, response: &Response) {
    let (keys, document) = (ui.input(|input| input.modifiers), &view.tab.document);
    if response.clicked() && (keys.shift || keys.command) {
        view.send(if keys.shift {
            LevelsCommand::PickUpTo(index)
        } else {
            LevelsCommand::Pick(index)
        });
    } else if response.clicked() || response.secondary_clicked() && !document.is_selected(index) {
        view.send(LevelsCommand::Show(index));
    }
    response.context_menu(|ui| {
        let what = match document.selected_count() {
            1 => "level".to_owned(),
            count => format!("{count} levels"),
        };
        for (command, name) in [
            (Command::from(ClipboardCommand::Cut), format!("Cut {what}")),
            (ClipboardCommand::Copy.into(), format!("Copy {what}")),
            (LevelsCommand::Duplicate.into(), format!("Duplicate {what}")),
            (LevelsCommand::Delete.into(), format!("Delete {what}")),
            (LevelsCommand::MoveUp.into(), "Move up".to_owned()),
            (LevelsCommand::MoveDown.into(), "Move down".to_owned()),
            (FileCommand::Export(Export::Levels(Format::Xsb)).into(), "Export…".to_owned()),
        ] {
            view.named_menu_item(ui, &name, command, false);
        }
        view.menu_item(ui, RemixCommand::Start);
        unpublished_item(ui, view);
        tab_bar::send_menus(ui, view);
    });
    response.dnd_set_drag_payload(DraggedLevel(index));
    if let Some(dragged) =
        response.dnd_hover_payload::<DraggedLevel>().filter(|dragged| dragged.0 != index)
    {
        let edge = if dragged.0 < index { response.rect.bottom() } else { response.rect.top() };
        ui.painter().hline(response.rect.x_range(), edge, Stroke::new(3.0, palette(ui).accent));
    }
    if let Some(dragged) = response.dnd_release_payload::<DraggedLevel>() {
        view.send(LevelsCommand::Move { from: dragged.0, to: index });
    }
}
