//! The open files as tabs beside the menus, and the ways of sending levels to another tab.

use egui::{
    Align, Button, Label, Layout, PointerButton, Rect, RichText, Role, ScrollArea, Sense, Stroke,
    StrokeKind, TextStyle, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::editor::{LevelsCommand, TabsCommand};
use crate::gui::actions::View;
use crate::gui::style::palette;
use crate::gui::widgets::{one_line, without_middle};

const MIN_WIDTH: f32 = 60.0;
const MAX_WIDTH: f32 = 190.0;
/// In a narrower tab the name needs the room of the close button. A middle click still closes it.
const MIN_WIDTH_TO_CLOSE: f32 = 120.0;
const TAB_HEIGHT: f32 = 24.0;
const CLOSE_WIDTH: f32 = 22.0;

/// The index of a level that is being dragged out of the list.
pub struct DraggedLevel(pub usize);

/// With one file there is nothing to show.
pub fn show(ui: &mut Ui, view: &mut View<'_>) {
    let count = view.editor.tabs().all.len();
    if count < 2 {
        return;
    }
    ui.add_space(12.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.style_mut().always_scroll_the_only_direction = true;
    let width = (ui.available_width() / count as f32 - 3.0).clamp(MIN_WIDTH, MAX_WIDTH);
    let area = ScrollArea::horizontal()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
    area.show(ui, |ui| (0..count).for_each(|index| tab(ui, view, index, width)));
}

fn tab(ui: &mut Ui, view: &mut View<'_>, index: usize, width: f32) {
    let (tab, colours) = (&view.editor.tabs().all[index], palette(ui));
    let (name, is_shown) = (one_line(&tab.name()), index == view.editor.tabs().shown_index());
    let (rect, response) = ui.allocate_exact_size(vec2(width, TAB_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_shown, format!("{name} tab")));
    let fill = if is_shown { colours.selected } else { colours.control };
    ui.painter().rect_filled(
        rect,
        6.0,
        fill.gamma_multiply(if is_shown || response.hovered() { 1.0 } else { 0.55 }),
    );
    // It is scrolled into view once, when it comes to the front.
    if is_shown
        && ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or(ui.scope_id(), usize::MAX), index)
        }) != index
    {
        response.scroll_to_me(None);
    }

    let has_cross = width >= MIN_WIDTH_TO_CLOSE;
    let (words, cross) =
        rect.split_left_right_at_x(rect.right() - if has_cross { CLOSE_WIDTH } else { 3.0 });
    let words = words.with_min_x(words.left() + if has_cross { 9.0 } else { 5.0 });
    let within =
        |room: Rect| UiBuilder::new().max_rect(room).layout(Layout::left_to_right(Align::Center));
    // Files of a series differ just before the extension, which a narrow tab therefore leaves out.
    let stem = name
        .rsplit_once('.')
        .filter(|_| !has_cross && tab.file.source().is_some())
        .map_or(&name[..], |(stem, _)| stem);
    let style = if has_cross { TextStyle::Body } else { TextStyle::Small };
    let text = format!("{}{stem}", if tab.is_unsaved() { "*" } else { "" });
    let text = RichText::new(without_middle(ui, &text, &style, words.width())).text_style(style);
    ui.new_child(within(words)).add(Label::new(text).extend().selectable(false));
    let mut closes = response.clicked_by(PointerButton::Middle);
    if has_cross {
        let mut corner = ui.new_child(within(cross));
        corner.spacing_mut().button_padding.x = 5.0;
        let close = corner.add(Button::new("×").frame_when_inactive(false));
        close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {name}")));
        closes |= close.clicked();
    }
    if closes || response.clicked() {
        view.send(TabsCommand::Show(index));
    }
    if closes {
        view.send(TabsCommand::Close);
    }

    let copies = ui.input(|input| input.modifiers.command);
    if !is_shown && response.dnd_hover_payload::<DraggedLevel>().is_some() {
        ui.painter().rect_stroke(rect, 6.0, Stroke::new(2.0, colours.accent), StrokeKind::Inside);
        let key = ui.ctx().format_modifiers(egui::Modifiers::COMMAND);
        let tip = format!("Move it here. With {key} it is copied.");
        response.show_tooltip_text(if copies { "Copy it here" } else { &tip });
    }
    if let Some(dragged) = response.dnd_release_payload::<DraggedLevel>().filter(|_| !is_shown) {
        if !view.tab.document.is_selected(dragged.0) {
            view.send(LevelsCommand::Show(dragged.0));
        }
        view.send(if copies {
            TabsCommand::CopyLevelsTo(index)
        } else {
            TabsCommand::MoveLevelsTo(index)
        });
    }
    response
        .on_hover_text(tab.file.source().map_or(name, |source| source.path.display().to_string()));
}

/// Submenus with the other tabs, if there are any.
pub fn send_menus(ui: &mut Ui, view: &mut View<'_>) {
    let tabs = view.editor.tabs();
    if tabs.all.len() < 2 {
        return;
    }
    let commands: [fn(usize) -> TabsCommand; 2] =
        [TabsCommand::MoveLevelsTo, TabsCommand::CopyLevelsTo];
    for (name, command) in ["Move to", "Copy to"].into_iter().zip(commands) {
        ui.menu_button(name, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (index, tab) in
                tabs.all.iter().enumerate().filter(|&(index, _)| index != tabs.shown_index())
            {
                view.named_menu_item(ui, &one_line(&tab.name()), command(index), false);
            }
        });
    }
}
