//! The Improve tab: what the generator is asked for, and the gallery of what it has found.

use std::sync::Arc;

use egui::{
    Align2, Button, ComboBox, FontId, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::editor::{ImproveCommand, ImproveOptions, Order};
use crate::gui::actions::View;
use crate::gui::atlas::Atlas;
use crate::gui::canvas::marks;
use crate::gui::figures::paint_band;
use crate::gui::style::palette;
use crate::gui::thumbnails::Thumbnails;
use crate::gui::widgets::{icon, primary_button};
use crate::insight::difficulty::{Band, Difficulty};
use crate::insight::generate::Candidate;
use crate::level::{Board, Measure, Position, Score};

const CAPTION_HEIGHT: f32 = 20.0;
const LARGEST_PICTURE: f32 = 200.0;

#[derive(Default)]
pub struct ImprovePage {
    thumbnails: Thumbnails<Candidate>,
    /// Whether the options are shown although there is a gallery, which otherwise takes their place.
    shows_options: bool,
}

impl ImprovePage {
    /// Says whether the pointer is over the gallery.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas) -> bool {
        let improver = &view.tab.analysis.improver;
        let is_empty = improver.candidates().is_empty();
        self.thumbnails.begin_frame();
        ui.horizontal(|ui| {
            buttons(ui, view);
            if !is_empty {
                let toggle =
                    ui.toggle_value(&mut self.shows_options, icon(Icon::SlidersHorizontal));
                toggle.widget_info(|| {
                    WidgetInfo::selected(
                        Role::Button,
                        true,
                        self.shows_options,
                        "Aim, and what to keep",
                    )
                });
                toggle.on_hover_text("Aim, and what to keep");
            }
        });
        let area = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut options = view.tab.analysis.improver.options;
            if is_empty || self.shows_options {
                ui.scope(|ui| option_fields(ui, &mut options, view));
            }
            if options != view.tab.analysis.improver.options {
                self.shows_options = !is_empty;
                view.send(ImproveCommand::SetOptions(options));
                improver
                    .working_on()
                    .into_iter()
                    .for_each(|order| view.send(ImproveCommand::Start(order)));
            }
            if improver.has_found_nothing() {
                ui.label(
                    RichText::new(
                        "Nothing better was found. Let more change, or choose another aim.",
                    )
                    .color(palette(ui).doubt),
                );
            } else if is_empty {
                ui.label(
                    RichText::new(
                        "Candidates appear here. Your level stays as it is until you click one.",
                    )
                    .small()
                    .weak(),
                );
            }
            !is_empty && self.gallery(ui, view, atlas)
        });
        area.inner
    }

    fn gallery(&mut self, ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas) -> bool {
        let (improver, document) = (&view.tab.analysis.improver, &view.tab.document);
        let candidates = improver.candidates();
        if let Some(index) = improver.subject(document).filter(|&index| index != document.current())
        {
            ui.label(format!("Variations of level {}", index + 1));
        }
        let width = ((ui.available_width() - 10.0) / 2.0).min(LARGEST_PICTURE);
        let size = vec2(width, width + CAPTION_HEIGHT);
        let (_, area) =
            ui.allocate_space(vec2(2.0 * width, candidates.len().div_ceil(2) as f32 * size.y));
        for (place, candidate) in candidates.iter().enumerate() {
            let rect = Rect::from_min_size(
                area.min + vec2((place % 2) as f32, (place / 2) as f32) * size,
                size,
            );
            self.card(ui, view, atlas, (place, candidate), rect);
        }
        if candidates.iter().any(|it| !as_known_now(view, it).1) {
            ui.label(
                RichText::new("≤ marks the best solution known. There may be a shorter one.")
                    .small()
                    .weak(),
            );
        }
        ui.rect_contains_pointer(area)
    }

    fn card(
        &mut self,
        ui: &Ui,
        view: &mut View<'_>,
        atlas: &mut Atlas,
        (place, candidate): (usize, &Arc<Candidate>),
        rect: Rect,
    ) {
        let (colours, is_tried) = (palette(ui), candidate.board == *view.tab.board());
        let response = ui.interact(rect, ui.scope_id().with(place), Sense::click());
        if is_tried || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(
                rect,
                6.0,
                if is_tried { colours.selected } else { colours.control },
            );
        }
        let picture = Rect::from_min_size(rect.min, Vec2::splat(rect.width())).shrink(5.0);
        self.thumbnails.paint(ui, atlas, (candidate, &candidate.board), picture);
        if let Some(original) = view.tab.analysis.improver.original() {
            mark_changes(ui, [original, &candidate.board], picture);
        }
        let (score, is_shortest) = as_known_now(view, candidate);
        let caption = format!("{}{score}", if is_shortest { "" } else { "≤" });
        let line = rect.with_min_y(picture.bottom()).shrink2(vec2(5.0, 0.0));
        ui.painter().text(
            line.left_center(),
            Align2::LEFT_CENTER,
            &caption,
            FontId::proportional(12.0),
            colours.text,
        );
        let band = candidate.difficulty.map(Difficulty::band);
        if let Some(band) = band {
            paint_band(
                ui,
                Align2::RIGHT_CENTER.align_size_within_rect(vec2(23.0, 13.0), line),
                band,
            );
        }
        let difficulty = band.map(|band| format!(" It looks {band}.")).unwrap_or_default();
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::ListBoxOption,
                true,
                is_tried,
                format!("Candidate {}", place + 1),
            )
        });
        if response
            .on_hover_text(format!(
                "{} moves, {} pushes.{difficulty}\nClick to try it.",
                score.moves, score.pushes
            ))
            .clicked()
        {
            view.send(ImproveCommand::Try(place));
        }
    }
}

/// Outlines the cells of a variation that differ from its original, if they are few enough to be overlooked.
fn mark_changes(ui: &Ui, [original, board]: [&Board; 2], picture: Rect) {
    let changed: Vec<Position> =
        board.positions().filter(|&at| board.cell(at) != original.cell(at)).collect();
    let size = vec2(board.columns() as f32, board.rows() as f32);
    let tile = picture.width() / size.max_elem();
    for at in changed.iter().filter(|_| 8 * changed.len() < board.cells().len()) {
        let corner = picture.center() + (vec2(at.column as f32, at.row as f32) - size / 2.0) * tile;
        marks::outline(ui, Rect::from_min_size(corner, Vec2::splat(tile)), palette(ui).accent, 1.5);
    }
}

/// The score of a candidate's best solution, and whether that is the shortest. Once it has been tried,
/// the solver may know more than the generator did.
fn as_known_now(view: &View<'_>, candidate: &Candidate) -> (Score, bool) {
    let known = view.tab.analysis.findings.by(Measure::Moves, &candidate.board);
    let later =
        known.and_then(|it| it.solution()).filter(|it| it.len() <= candidate.solution.len());
    let is_shortest =
        candidate.is_shortest || later.is_some() && known.is_some_and(|it| it.is_proved());
    (Score::of(later.unwrap_or(&candidate.solution).moves()), is_shortest)
}

fn buttons(ui: &mut Ui, view: &mut View<'_>) {
    ui.spacing_mut().button_padding.x = 6.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    if view.tab.analysis.improver.working_on().is_some() {
        view.button(ui, ImproveCommand::Stop, primary_button("Stop"));
        ui.weak("Still looking…");
        return;
    }
    for (order, glyph, name) in [
        (Order::Variations, Icon::TrendingUp, "This level"),
        (Order::NewLevels, Icon::Sparkles, "New ones"),
    ] {
        let has_room = ui.max_rect().width() > 240.0;
        view.button(
            ui,
            ImproveCommand::Start(order),
            if has_room { Button::new((icon(glyph), name)) } else { Button::new(name) },
        );
    }
}

fn option_fields(ui: &mut Ui, options: &mut ImproveOptions, view: &View<'_>) {
    let aims =
        [(false, None), (true, None)].into_iter().chain(Band::ALL.map(|it| (false, Some(it))));
    let name = |aim: (bool, Option<Band>)| match aim {
        (true, _) => "the longest way".to_owned(),
        (false, None) => "a harder puzzle".to_owned(),
        (false, Some(band)) => band.to_string(),
    };
    let mut aim = (options.aims_at_length, options.band);
    ui.horizontal(|ui| {
        ui.weak("Aim at");
        let list = ComboBox::from_id_salt("aim").height(400.0).selected_text(name(aim)).show_ui(
            ui,
            |ui| {
                aims.for_each(|option| drop(ui.selectable_value(&mut aim, option, name(option))));
            },
        );
        list.response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Aim"));
    });
    (options.aims_at_length, options.band) = aim;

    if view.tab.analysis.improver.working_on() == Some(Order::NewLevels) {
        return;
    }
    let has_selection = view.tab.mode().selection().is_some();
    ui.weak(if has_selection { "Keep all outside the selection, and" } else { "Keep the outline, and" })
        .on_hover_text("Select a region to have only that change. New levels keep the size, the number of boxes and any ring of wall.");
    let keep = &mut options.keep;
    ui.spacing_mut().item_spacing.y = 0.0;
    for pair in [
        [(&mut keep.targets, "targets"), (&mut keep.walls, "walls")],
        [(&mut keep.boxes, "boxes"), (&mut keep.symmetry, "symmetry")],
    ] {
        ui.columns(2, |columns| {
            for (ui, (is_kept, name)) in columns.iter_mut().zip(pair) {
                ui.checkbox(is_kept, name);
            }
        });
    }
    ui.checkbox(&mut keep.solution, "the chosen solution")
        .on_hover_text("Every variation can still be solved with its pushes. Only walls and the player's start change.");
}
