//! The card beside the board that gives the answer. It keeps its size while a level is drawn.

use std::time::Duration;

use egui::{
    Align, Atom, Color32, CursorIcon, FontId, Label, Layout, RichText, Role, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::verdict_words::{on_difficulty, words_on};
use crate::editor::{DialogCommand, ModeCommand, Playhead, ReplayCommand};
use crate::gui::actions::View;
use crate::gui::style::palette;
use crate::gui::widgets::name_of_lookalike;
use crate::insight::similar::per_cent;

const HEIGHT: f32 = 146.0;
/// With several boxes it also says what makes the level hard.
const HEIGHT_FOR_REASONS: f32 = 30.0;

/// With a library it has a line for a level that this one is like.
const HEIGHT_FOR_LOOKALIKE: f32 = 17.0;

/// Most searches are over within this. Announcing each one would make the card flicker.
const QUIET_START: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct VerdictCard {
    /// The last headline, which fades out while the next is awaited.
    last: (String, Color32),
    /// The last words on the difficulty, which stay until there are new ones.
    difficulty: String,
}

impl VerdictCard {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let (colours, editor) = (palette(ui), view.editor);
        let height = HEIGHT
            + if view.tab.board().box_count() > 1 { HEIGHT_FOR_REASONS } else { 0.0 }
            + if editor.lookalikes.folders.is_empty() { 0.0 } else { HEIGHT_FOR_LOOKALIKE };
        let (card, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect(
            card,
            8.0,
            colours.card,
            Stroke::new(1.0, colours.line),
            StrokeKind::Inside,
        );
        let inside = card.shrink2(vec2(12.0, 9.0));
        let inside = if editor.lookalikes.folders.is_empty() {
            inside
        } else {
            let (rest, line) = inside.split_top_bottom_at_y(inside.bottom() - HEIGHT_FOR_LOOKALIKE);
            lookalike(
                &mut ui.new_child(UiBuilder::new().max_rect(line.translate(vec2(0.0, 4.0)))),
                view,
            );
            rest
        };
        let font = |headline: &str| {
            FontId::proportional(
                (inside.width() * 2.0 / headline.chars().count().max(15) as f32).floor().min(32.0),
            )
        };
        let age = editor
            .tab()
            .verdict()
            .searching_for()
            .filter(|&age| age < QUIET_START && !editor.tab().mode().is_playing());
        if let Some(age) = age {
            let (headline, colour) = &self.last;
            let left = 0.6 * (1.0 - age.div_duration_f32(QUIET_START));
            ui.painter_at(inside).text(
                inside.min,
                egui::Align2::LEFT_TOP,
                headline,
                font(headline),
                colour.gamma_multiply(left),
            );
            return ui.ctx().request_repaint();
        }
        let mut words = words_on(editor, colours);
        if words.button.is_none()
            && !view.tab.mode().is_playing()
            && view.tab.solutions().best(editor.tab().measure()).is_some()
        {
            let is_running = view.tab.mode().playhead().is_some_and(Playhead::is_running);
            let is_best = view.tab.solutions().shown().map(|it| it.owner)
                == view.tab.solutions().best(editor.tab().measure()).map(|it| it.owner);
            let name = if is_running { "Pause" } else { "Watch the solution" };
            let command = if is_running || is_best {
                ReplayCommand::PlayOrPause.into()
            } else {
                ModeCommand::Watch(None).into()
            };
            words.button = Some((name.to_owned(), command));
        }
        let mut ui = ui.new_child(UiBuilder::new().max_rect(inside));
        ui.shrink_clip_rect(card);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add(
            Label::new(
                RichText::new(&words.headline).font(font(&words.headline)).color(words.colour),
            )
            .truncate(),
        );
        ui.label(words.subline);
        ui.label(RichText::new(words.detail).small().weak());
        if !view.tab.mode().is_playing()
            && view.tab.mode().search().is_none()
            && view.tab.verdict().solution().is_some()
        {
            let now = on_difficulty(editor);
            ui.multiply_opacity(if now.is_some() { 1.0 } else { 0.4 });
            self.difficulty = now.unwrap_or(std::mem::take(&mut self.difficulty));
            ui.label(RichText::new(&self.difficulty).small().weak()).on_hover_text(
                "A rough estimate, by a model of how often people solve small levels.",
            );
            ui.set_opacity(1.0);
        }
        if let Some((name, command)) = words.button {
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                // It keeps its width when it becomes Pause, so that it stays under the pointer.
                if ui
                    .add(
                        egui::Button::new((Atom::grow(), name, Atom::grow()))
                            .min_size(vec2(148.0, 0.0)),
                    )
                    .clicked()
                {
                    view.send(command);
                }
            });
        }
        self.last = (words.headline, words.colour);
    }
}

fn lookalike(ui: &mut Ui, view: &mut View<'_>) {
    let Some(other) = view.editor.lookalikes.found().first() else { return };
    let words = format!("{}% like {}", per_cent(other.similarity), name_of_lookalike(other));
    let text = RichText::new(&words).small().underline().color(palette(ui).accent);
    let link = ui.add(Label::new(text).truncate().selectable(false).sense(Sense::click()));
    link.widget_info(|| WidgetInfo::labeled(Role::Link, true, &words));
    if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        view.send(DialogCommand::ShowLookalikes);
    }
}
