//! The card beside the board that gives the answer. Only a click on it changes its size.

use egui::{
    Align2, Color32, FontId, Label, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::verdict_words::{quiet_share, words_on};
use crate::gui::actions::{Action, View};
use crate::gui::style::palette;

const HEIGHT: f32 = 88.0;
const HEIGHT_OF_DETAILS: f32 = 92.0;
/// About the width of a letter of the line under the headline.
const LETTER_WIDTH: f32 = 6.4;

#[derive(Default)]
pub struct VerdictCard {
    /// The last headline, which fades out while the next is awaited.
    last: (String, Color32),
}

impl VerdictCard {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let (colours, is_open) = (palette(ui), view.settings.shows_details);
        let size =
            vec2(ui.available_width(), HEIGHT + if is_open { HEIGHT_OF_DETAILS } else { 0.0 });
        let (card, response) = ui.allocate_exact_size(size, Sense::click());
        let is_lit = response.hovered() || response.has_focus();
        let outline = (1.0, if is_lit { colours.accent } else { colours.line });
        ui.painter().rect(card, 8.0, colours.card, outline, StrokeKind::Inside);
        let inside = card.shrink2(vec2(10.0, 7.0));
        let chevron = if is_open { Icon::ChevronUp } else { Icon::ChevronDown }.unicode();
        let corner = inside.right_top() + vec2(2.0, 8.0);
        ui.painter().text(
            corner,
            Align2::RIGHT_TOP,
            chevron,
            FontId::proportional(16.0),
            colours.faint,
        );
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, "Details"));
        if response
            .on_hover_text(if is_open { "Hide the details" } else { "Show the details" })
            .clicked()
        {
            view.send(Action::ToggleDetails);
        }
        let font = |headline: &str| {
            let room = 2.0 * (inside.width() - 14.0) / headline.chars().count().max(13) as f32;
            FontId::proportional(room.floor().min(30.0))
        };
        if let Some(share) = quiet_share(view.tab) {
            let (headline, colour) = &self.last;
            let colour = colour.gamma_multiply(0.6 * (1.0 - share));
            ui.painter_at(inside).text(
                inside.min,
                Align2::LEFT_TOP,
                headline,
                font(headline),
                colour,
            );
            return ui.request_repaint();
        }
        let words = words_on(view.editor, colours);
        let (top, details) = card.split_top_bottom_at_y(card.top() + HEIGHT);
        let mut lines = ui.new_child(UiBuilder::new().max_rect(inside));
        lines.shrink_clip_rect(top);
        lines.spacing_mut().item_spacing.y = 2.0;
        lines.add(
            Label::new(
                RichText::new(&words.headline).font(font(&words.headline)).color(words.colour),
            )
            .truncate(),
        );
        let is_long = words.line.len() as f32 * LETTER_WIDTH > 1.8 * inside.width();
        lines.label(RichText::new(&words.line).size(if is_long { 11.5 } else { 14.0 }));
        if is_open {
            ui.painter().hline(inside.x_range(), details.top(), (1.0, colours.line));
            let mut lines =
                ui.new_child(UiBuilder::new().max_rect(details.shrink2(vec2(10.0, 6.0))));
            lines.spacing_mut().item_spacing.y = 2.0;
            ScrollArea::vertical().id_salt("details").show(&mut lines, |ui| {
                words.details.iter().filter(|it| !it.is_empty()).for_each(|it| drop(ui.small(it)))
            });
        }
        self.last = (words.headline, words.colour);
    }
}
