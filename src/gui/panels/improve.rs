//! The Improve page: what the generator is asked for, and the gallery of what it has found. Each of its
//! places is there from the start of the search, so nothing moves when a candidate arrives.

use egui::{
    Align, Button, ComboBox, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, StrokeKind,
    Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::editor::{ImproveCommand, ImproveOptions, Order};
use crate::gui::actions::View;
use crate::gui::atlas::Atlas;
use crate::gui::canvas::marks;
use crate::gui::figures::paint_band;
use crate::gui::style::palette;
use crate::gui::thumbnails::Thumbnails;
use crate::gui::widgets::{icon, item};
use crate::insight::difficulty::{Band, Difficulty};
use crate::insight::generate::Candidate;
use crate::insight::generate::ImproveAim;
use crate::level::{Board, Measure, Position, Score};

const CAPTION_HEIGHT: f32 = 22.0;
const LARGEST_PICTURE: f32 = 200.0;

#[derive(Default)]
pub struct ImprovePage {
    thumbnails: Thumbnails<Candidate>,
}

impl ImprovePage {
    /// Gives the gallery's place on screen.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas) -> Rect {
        let improver = &view.tab.analysis.improver;
        self.thumbnails.begin_frame();
        ui.horizontal(|ui| {
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (6.0, 4.0);
            view.button(ui, ImproveCommand::Start(Order::Variations), Button::new("Improve it"));
            view.button(ui, ImproveCommand::Start(Order::NewLevels), Button::new("Make new"));
            if improver.working_on().is_some() {
                view.button(ui, ImproveCommand::Stop, Button::new("Stop").selected(true));
            }
        });
        // It leaves room for a scroll bar, so that one which appears changes nothing.
        let width = ((ui.available_width() - 10.0) / 2.0).min(LARGEST_PICTURE);
        let area = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut options = improver.options;
            aim_field(ui, &mut options.aim);
            let size = vec2(width, width + CAPTION_HEIGHT);
            let (_, gallery) =
                ui.allocate_space(if improver.task.is_some() { 2.0 * size } else { Vec2::ZERO });
            for place in (0..improver.gallery.places.len()).filter(|_| improver.task.is_some()) {
                let corner = gallery.min + vec2((place % 2) as f32, (place / 2) as f32) * size;
                self.card(ui, view, atlas, place, Rect::from_min_size(corner, size));
            }
            improver.task.as_ref().map(|_| ui.add(Label::new(status(ui, view).small()).truncate()));
            keep_fields(ui, &mut options, view);
            if options != improver.options {
                view.send(ImproveCommand::SetOptions(options));
                improver
                    .working_on()
                    .into_iter()
                    .for_each(|it| view.send(ImproveCommand::Start(it)));
            }
            gallery
        });
        area.inner
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        atlas: &mut Atlas,
        place: usize,
        rect: Rect,
    ) {
        let Some(exhibit) = &view.tab.analysis.improver.gallery.places[place] else {
            let stroke = (1.0, palette(ui).line);
            ui.painter().rect_stroke(rect.shrink(4.0), 6.0, stroke, StrokeKind::Inside);
            return;
        };
        let (candidate, name) = (&exhibit.candidate, format!("Candidate {}", place + 1));
        let is_tried = candidate.board == *view.tab.board();
        let response = item(ui, place, rect, Sense::click(), is_tried);
        let picture = Rect::from_min_size(rect.min, Vec2::splat(rect.width())).shrink(5.0);
        self.thumbnails.paint(ui, atlas, (candidate, &candidate.board), picture);
        if exhibit.task.subject.is_some() {
            mark_changes(ui, [&exhibit.task.model.board, &candidate.board], picture);
        }
        let band = candidate.difficulty.map(Difficulty::band);
        let corner =
            egui::Align2::RIGHT_BOTTOM.anchor_size(picture.max + vec2(2.0, 2.0), vec2(23.0, 13.0));
        band.inspect(|&band| paint_band(ui, corner, band));
        let (score, is_shortest) = as_known_now(view, candidate);
        let line = rect.with_min_y(picture.bottom() + 2.0).shrink2(vec2(4.0, 0.0));
        let mut line = ui.new_child(
            UiBuilder::new()
                .id_salt(place)
                .max_rect(line)
                .layout(Layout::right_to_left(Align::Center)),
        );
        let spacing = line.spacing_mut();
        (spacing.button_padding, spacing.item_spacing, spacing.interact_size) =
            (vec2(3.0, 1.0), Vec2::ZERO, Vec2::ZERO);
        for (command, glyph, is_on, verb, tip) in [
            (ImproveCommand::Add(place), Icon::Plus, false, "Add", "Add it as a new level"),
            (
                ImproveCommand::TogglePin(place),
                Icon::Pin,
                exhibit.is_pinned,
                "Pin",
                "Pin it, so that no other takes its place",
            ),
        ] {
            let button = Button::selectable(is_on, icon(glyph).size(14.0));
            view.named_button(
                &mut line,
                (&format!("{verb} candidate {}", place + 1), tip),
                command,
                button,
            );
        }
        line.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let caption = format!("{}{score}", if is_shortest { "" } else { "≤" });
            ui.add(Label::new(RichText::new(caption).small()).truncate())
        });
        response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_tried, &name));
        let difficulty = band.map(|band| format!(" It looks {band}.")).unwrap_or_default();
        let doubt = if is_shortest { "" } else { " There may be a shorter solution." };
        let tip = format!(
            "{} moves, {} pushes.{doubt}{difficulty}\nClick to try it.",
            score.moves, score.pushes
        );
        if response.on_hover_text(tip).clicked() {
            view.send(ImproveCommand::Try(place));
        }
    }
}

fn status(ui: &Ui, view: &View<'_>) -> RichText {
    let (improver, document) = (&view.tab.analysis.improver, &view.tab.document);
    let subject = improver.task.as_ref().and_then(|task| task.subject);
    let other = document
        .entries()
        .iter()
        .position(|it| Some(it.id) == subject)
        .filter(|&it| it != document.current());
    RichText::new(match other {
        _ if improver.has_found_nothing() => {
            return RichText::new("Nothing better was found. Keep less.").color(palette(ui).doubt);
        }
        Some(index) => format!("Variations of level {}", index + 1),
        None if improver.candidates().is_empty() => {
            improver.working_on().map_or("Stopped.", |_| "Looking…").to_owned()
        }
        None if improver.working_on().is_some() => "Still looking. Click one to try it.".to_owned(),
        None => "Nothing changes until you click one.".to_owned(),
    })
    .weak()
}

/// Outlines the cells of a variation that differ from its original, if they are few enough to be overlooked.
fn mark_changes(ui: &Ui, [original, board]: [&Board; 2], picture: Rect) {
    let changed: Vec<Position> =
        board.positions().filter(|&at| board.content(at) != original.content(at)).collect();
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

fn aim_field(ui: &mut Ui, aim: &mut ImproveAim) {
    use ImproveAim::{Hardest, Longest, OneBandHarder};
    let name = |aim: ImproveAim| match aim {
        OneBandHarder => "one step harder",
        Hardest => "the hardest",
        Longest => "the longest way",
        ImproveAim::Band(band) => band.name(),
    };
    ui.horizontal(|ui| {
        ui.weak("Aim at");
        let list = ComboBox::from_id_salt("aim").height(400.0).selected_text(name(*aim));
        let list = list.show_ui(ui, |ui| {
            for option in
                [OneBandHarder, Hardest, Longest].into_iter().chain(Band::ALL.map(ImproveAim::Band))
            {
                ui.selectable_value(aim, option, name(option));
            }
        });
        list.response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Aim"));
    });
}

fn keep_fields(ui: &mut Ui, options: &mut ImproveOptions, view: &View<'_>) {
    if view.tab.analysis.improver.working_on() == Some(Order::NewLevels) {
        ui.disable();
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
    if view.tab.board().has_floors() {
        ui.checkbox(&mut keep.floors, "special floors");
    }
    ui.checkbox(&mut keep.solution, "the chosen solution")
        .on_hover_text("Every variation can still be solved with its pushes. Only walls and the player's start change.");
}
