//! Buttons that take their names, keys and availability from the table of actions.

use std::time::SystemTime;

use egui::{
    Button, Color32, ComboBox, DragValue, Rect, Response, RichText, Role, Sense, TextStyle, Ui,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::actions::{Action, View};
use super::style::palette;
use crate::editor::{Lookalike, Occasion, Version};
use crate::level::{counted, limits};

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).size(16.0)
}

impl View<'_> {
    /// Adds `button`, gives it the action's name and tooltip, and sends the action on a click.
    pub fn button(
        &mut self,
        ui: &mut Ui,
        action: impl Into<Action>,
        button: Button<'_>,
    ) -> Response {
        let action = action.into();
        self.named_button(ui, (action.name(), action.name()), action, button)
    }

    /// Like [`Self::button`], with the name for screen readers and the tooltip given.
    pub fn named_button(
        &mut self,
        ui: &mut Ui,
        (name, tip): (&str, &str),
        action: impl Into<Action>,
        button: Button<'_>,
    ) -> Response {
        let action = action.into();
        let (is_enabled, key) = (self.allows(&action), action.key_text(ui.ctx()));
        let response = ui.add_enabled(is_enabled, button);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
        let tip = if key.is_empty() { tip.to_owned() } else { format!("{tip}  ({key})") };
        if response.clicked() {
            self.send(action);
        }
        response.on_hover_text(tip)
    }

    pub fn icon_button(&mut self, ui: &mut Ui, action: impl Into<Action>, glyph: Icon) -> Response {
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            self.button(
                ui,
                action,
                Button::new(icon(glyph)).frame_when_inactive(false).min_size(vec2(28.0, 28.0)),
            )
        })
        .inner
    }

    pub fn labelled_button(
        &mut self,
        ui: &mut Ui,
        action: impl Into<Action>,
        glyph: Icon,
    ) -> Response {
        let action = action.into();
        let button = Button::new((icon(glyph), action.name()));
        self.button(ui, action, button)
    }

    pub fn menu_item(&mut self, ui: &mut Ui, action: impl Into<Action>) {
        let action = action.into();
        self.named_menu_item(ui, action.name(), action, false);
    }

    pub fn named_menu_item(
        &mut self,
        ui: &mut Ui,
        name: &str,
        action: impl Into<Action>,
        is_on: bool,
    ) {
        let action = action.into();
        let button = Button::selectable(is_on, name).shortcut_text(action.key_text(ui.ctx()));
        let response = ui.add_enabled(self.allows(&action), button);
        response
            .widget_info(|| WidgetInfo::selected(Role::MenuItem, response.enabled(), is_on, name));
        if response.clicked() {
            self.send(action);
            ui.close();
        }
    }
}

/// The button that a dialog or card proposes.
pub fn primary_button(text: &str) -> Button<'_> {
    Button::new(text).selected(true)
}

pub fn drop_down(
    ui: &mut Ui,
    name: &str,
    shown: impl Into<egui::WidgetText>,
    items: impl FnOnce(&mut Ui),
) {
    let list = ComboBox::from_id_salt(name).width(0.0).height(400.0).selected_text(shown);
    let list = list.show_ui(ui, |ui| {
        ui.set_min_width(170.0);
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (26.0, 1.0);
        items(ui);
    });
    list.response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, name));
    list.response.on_hover_text(name);
}

/// The first field of a dialog has the keyboard whenever nothing else in it does. Says whether it has just got it.
pub fn first_field(field: &Response) -> bool {
    let is_free = field.ctx.memory(|memory| memory.focused().is_none()) && !field.lost_focus();
    is_free.then(|| field.request_focus()).is_some()
}

/// The ground of an item that can be chosen, to be drawn on.
pub fn item(ui: &Ui, index: usize, rect: Rect, sense: Sense, is_chosen: bool) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(index), sense);
    if is_chosen || response.hovered() || response.has_focus() {
        let fill = if is_chosen { palette(ui).selected } else { palette(ui).control };
        ui.painter().rect_filled(rect.shrink2(vec2(0.0, 1.0)), 6.0, fill);
    }
    response
}

/// Such an item as the next row of a list.
pub fn row(ui: &mut Ui, index: usize, height: f32, is_chosen: bool) -> Response {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    item(ui, index, rect, Sense::click(), is_chosen)
}

/// When a typed number counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    AtOnce,
    /// On Enter or on leaving the field, where the numbers on the way would do harm.
    Confirmed,
}

/// A caption and a number, tied together for screen readers.
fn number(ui: &mut Ui, caption: &str, value: &mut usize, most: usize, typing: Typing) -> Response {
    let label = ui.weak(caption);
    ui.add(
        DragValue::new(value)
            .range(1..=most)
            .speed(0.1)
            .update_while_editing(typing == Typing::AtOnce),
    )
    .labelled_by(label.id)
}

pub fn board_size(
    ui: &mut Ui,
    rows: &mut usize,
    columns: &mut usize,
    typing: Typing,
) -> [Response; 2] {
    let fields = [("Rows", rows), ("Columns", columns)];
    ui.horizontal(|ui| {
        if ui.available_width() < 200.0 {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.x) = (4.0, 32.0);
        }
        fields.map(|(caption, side)| number(ui, caption, side, limits::SIDE, typing))
    })
    .inner
}

/// The first line of a user's text, short enough to lay out in every frame.
pub fn one_line(text: &str) -> String {
    start_of(text, 120)
        .chars()
        .take_while(|&sign| sign != '\n')
        .filter(|sign| !sign.is_control())
        .collect()
}

/// At most so many characters of a text.
pub fn start_of(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

/// Selects these characters of a text box. An empty range only puts the cursor there.
pub fn select(context: &egui::Context, field: egui::Id, range: std::ops::Range<usize>) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(context, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(range.start),
        CCursor::new(range.end),
    )));
    state.store(context, field);
}

/// As much of both ends of a title as fits, since those of a series differ only at the end.
pub fn without_middle(ui: &Ui, title: &str, style: &TextStyle, width: f32) -> String {
    let font = style.resolve(ui.style());
    let fits = |text: String| {
        ui.painter().layout_no_wrap(text, font.clone(), Color32::PLACEHOLDER).size().x <= width
    };
    if fits(title.to_owned()) {
        return title.to_owned();
    }
    let signs: Vec<char> = title.chars().collect();
    let keeping = |count: usize| -> String {
        let (start, end) = (&signs[..count / 2], &signs[signs.len() - count.div_ceil(2)..]);
        start.iter().chain(&['…']).chain(end).collect()
    };
    let counts: Vec<usize> = (1..signs.len()).collect();
    keeping(counts.partition_point(|&count| fits(keeping(count))))
}

pub fn age_of(time: SystemTime) -> String {
    match time.elapsed().map_or(0, |age| age.as_secs() / 60) as usize {
        0 => "less than a minute".to_owned(),
        minutes @ 1..120 => counted(minutes, "minute"),
        minutes @ 120..2880 => counted(minutes / 60, "hour"),
        minutes => counted(minutes / 1440, "day"),
    }
}

pub fn name_of_version(version: &Version) -> String {
    one_line(match &version.occasion {
        Occasion::Named(name) => name,
        Occasion::Opened => "As opened",
        Occasion::Saved => "As saved",
        Occasion::Exported => "As exported",
        Occasion::Copied => "As copied",
        Occasion::Played => "As friends played it",
        Occasion::Edit => "Before a change",
        Occasion::Improve => "Before Improve",
        Occasion::CloseShortcuts => "Before Close shortcuts",
        Occasion::Restore => "Before a restore",
    })
}

/// Such as "level 12 of cellar.xsb, “Twelve”".
pub fn name_of_lookalike(Lookalike { file, number, title, .. }: &Lookalike) -> String {
    let file = file.as_deref().map_or("this file".to_owned(), one_line);
    let is_named = !title.is_empty() && *title != number.to_string();
    format!("level {number} of {file}")
        + &if is_named { format!(", “{}”", one_line(title)) } else { String::new() }
}
