//! The Export dialog: what to make, its options, what deserves a look, and the file itself.

use std::sync::Arc;

use egui::{
    CollapsingHeader, ColorImage, Frame, Image, Label, Link, RichText, ScrollArea, TextStyle,
    TextureHandle, TextureOptions, Ui, vec2,
};

use super::Buttons;
use crate::editor::{Concern, Export, ExportForm, Included, Preview, Remark, Review, Subject};
use crate::format::Format;
use crate::gui::style::palette;
use crate::gui::widgets::{drop_down, one_line, start_of};
use crate::level::counted;
use crate::picture::Canvas;

/// A longer group starts folded. The notes and the credits never do, since they may give something away.
const LONGEST_OPEN: usize = 4;

pub fn content(ui: &mut Ui, form: &mut ExportForm) -> Buttons {
    ui.horizontal(|ui| {
        ui.heading("Export");
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 7.0);
        for kind in Export::kinds(form.usual_format) {
            let is_chosen = kind.spec().name == form.export.spec().name;
            if ui.selectable_label(is_chosen, kind.spec().name).clicked() && !is_chosen {
                // Leave to include solutions or something private is for what it was given for.
                (form.export, form.options.with_private) = (kind, false);
                form.options.solutions = Included::None;
            }
        }
    });
    // The dialog keeps its size, so that nothing moves when the review arrives.
    let height = (ui.ctx().content_rect().height() - 190.0).clamp(200.0, 480.0);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_height(height);
        ui.spacing_mut().item_spacing = vec2(14.0, 4.0);
        ui.columns_const(|[left, right]| {
            left.spacing_mut().item_spacing.x = 6.0;
            options(left, form);
            left.separator();
            let is_searching = form.review.is_pending();
            let review = form.review.value.as_ref();
            let list = ScrollArea::vertical().id_salt("remarks").auto_shrink(false);
            form.goes_to = list.show(left, |ui| remarks(ui, review?, is_searching)).inner;
            preview(right, review);
        });
    });
    let is_refused = match form.review.value {
        Some(Review { preview: Preview::Refusal(_) | Preview::Waiting(_), .. }) => true,
        None => form.export == Export::Bundle,
        Some(_) => false,
    };
    Buttons {
        can_say_yes: !is_refused, is_left: form.goes_to.is_some(), ..Buttons::new("Export…")
    }
}

fn options(ui: &mut Ui, form: &mut ExportForm) {
    let ExportForm { export, options, selected, has_private, is_unpublished, skin_name, .. } = form;
    if let Export::Levels(format) = export {
        let name = |format: Format| format!("Format: {}", format.spec().familiar_name);
        drop_down(ui, "Format", name(*format), |ui| {
            Format::ALL
                .into_iter()
                .for_each(|it| drop(ui.selectable_value(format, it, it.spec().familiar_name)))
        });
    }
    if *selected > 1 && !export.is_of_one() {
        ui.checkbox(&mut options.only_selected, format!("Only the {selected} selected levels"));
    }
    if let Some(name) = skin_name.as_ref().filter(|_| !matches!(export, Export::Levels(_))) {
        ui.checkbox(
            &mut options.with_skin,
            format!("In the skin {}", one_line(start_of(name, 40))),
        );
    }
    if export.spec().has_colours {
        ui.checkbox(&mut options.is_dark, "Dark colours");
    }
    if *export == Export::Bundle {
        let mut is_on = options.solutions != Included::None;
        ui.checkbox(&mut is_on, "With each level's best solution");
        options.solutions = if is_on { Included::All } else { Included::None };
    } else if export.spec().has_solutions {
        for (included, name) in [
            (Included::None, "Leave solutions out"),
            (Included::Stored, "With the solutions and snapshots that are kept"),
            (Included::All, "With those that are kept, and the solver's"),
        ] {
            ui.radio_value(&mut options.solutions, included, name);
        }
    } else if *export != Export::Gif {
        ui.weak("It will hold no solutions.");
    }
    if *is_unpublished && export.is_of_one() {
        ui.checkbox(&mut options.with_private, "Export it, although it is unpublished");
    }
    if *has_private && matches!(export, Export::Levels(_)) {
        ui.add_space(8.0);
        ui.checkbox(&mut options.with_private, "Include private notes and unpublished levels");
    }
}

fn heading_of(concern: Concern) -> &'static str {
    match concern {
        Concern::Unwritable => "This format cannot hold",
        Concern::Private => "Private, and going out",
        Concern::Draft => "Cannot be played",
        Concern::BrokenSolution => "Solutions that do not replay",
        Concern::Unsolvable => "Unsolvable",
        Concern::Unsolved => "No known solution",
        Concern::Repeat => "Repeats",
        Concern::NoAuthor => "No author",
        Concern::NoTitle => "No title",
        Concern::Removed => "Taken out of the texts",
        Concern::Notes => "Notes that go out",
        Concern::Credits => "Credits that go out",
        Concern::Data => "Game data that goes out",
        Concern::Names => "Titles and authors",
    }
}

/// Gives what was clicked.
fn remarks(ui: &mut Ui, review: &Review, is_searching: bool) -> Option<Subject> {
    let colours = palette(ui);
    let withheld = review.withheld.as_ref().map(|it| format!(" Staying in: {it}."));
    ui.label(format!(
        "Going out: {}.{}",
        counted(review.count, "level"),
        withheld.unwrap_or_default()
    ));
    for warning in &review.warnings {
        ui.label(RichText::new(format!("The {warning}.")).color(colours.doubt));
    }
    if review.remarks.iter().all(|it| it.concern == Concern::Names) && review.count > 0 {
        ui.label(RichText::new("Nothing needs a look.").color(colours.good));
    }
    let mut clicked = None;
    for group in review.remarks.chunk_by(|a, b| a.concern == b.concern) {
        let concern = group[0].concern;
        let colour = match concern {
            _ if concern <= Concern::BrokenSolution => colours.bad,
            _ if concern <= Concern::Removed => colours.doubt,
            _ => colours.text,
        };
        let progress =
            if concern == Concern::Unsolved && is_searching { ", searching…" } else { "" };
        let subjects = group.chunk_by(|a, b| a.subject == b.subject).count();
        let heading = format!("{} ({subjects}){progress}", heading_of(concern));
        let is_open = match concern {
            Concern::Removed | Concern::Notes | Concern::Credits => true,
            Concern::Names => false,
            _ => group.len() <= LONGEST_OPEN,
        };
        CollapsingHeader::new(RichText::new(heading).color(colour))
            .id_salt((heading_of(concern), is_open))
            .default_open(is_open)
            .show(ui, |ui| clicked = clicked.or(rows(ui, group)));
    }
    clicked
}

/// Only the rows in view cost anything.
fn rows(ui: &mut Ui, group: &[Remark]) -> Option<Subject> {
    const HEIGHT: f32 = 20.0;
    let (_, all) = ui.allocate_space(vec2(ui.available_width(), HEIGHT * group.len() as f32));
    let [first, last] = [ui.clip_rect().top(), ui.clip_rect().bottom()]
        .map(|y| ((y - all.top()) / HEIGHT) as usize);
    let mut clicked = None;
    for (place, remark) in group.iter().enumerate().take(last + 1).skip(first) {
        let room = egui::Rect::from_min_size(
            all.min + vec2(0.0, HEIGHT * place as f32),
            vec2(all.width(), HEIGHT),
        );
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let mut row =
            ui.new_child(egui::UiBuilder::new().id_salt(place).max_rect(room).layout(layout));
        row.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if place > 0 && group[place - 1].subject == remark.subject {
            row.add_space(14.0);
        } else if row.add(Link::new(&remark.label)).on_hover_text("Go there").clicked() {
            clicked = Some(remark.subject);
        }
        row.weak(start_of(&remark.detail, 2000));
    }
    clicked
}

fn preview(ui: &mut Ui, review: Option<&Review>) {
    let colours = palette(ui);
    Frame::new().fill(colours.canvas).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        ui.spacing_mut().item_spacing.y = 0.0;
        match review.map(|review| &review.preview) {
            None => drop(ui.spinner()),
            Some(&Preview::Waiting(left)) => {
                ui.horizontal(|ui| {
                    ui.spinner();
                    ui.label(format!("Solving and rating: {} to go.", counted(left, "level")));
                });
            }
            Some(Preview::Refusal(words)) => {
                drop(ui.label(RichText::new(words).color(colours.bad)))
            }
            Some(Preview::Picture(canvas)) => {
                let texture = texture_of(ui, canvas);
                let size = texture.resolution_vec2()
                    * ((ui.available_width() - 8.0) / canvas.width as f32);
                ScrollArea::vertical().id_salt("sheet").auto_shrink(false).show(ui, |ui| {
                    ui.add(Image::new((texture.id(), size)).alt_text("The picture"))
                });
            }
            Some(Preview::Text(lines)) => {
                let height = ui.text_style_height(&TextStyle::Monospace);
                let area = ScrollArea::both().id_salt("text").auto_shrink(false);
                area.show_rows(ui, height, lines.len(), |ui, rows| {
                    for line in &lines[rows] {
                        ui.add(
                            Label::new(RichText::new(start_of(line, 1000)).monospace()).extend(),
                        );
                    }
                });
            }
        }
    });
}

/// The last one is kept, since making it anew in every frame would be slow.
fn texture_of(ui: &Ui, canvas: &Arc<Canvas>) -> TextureHandle {
    let id = egui::Id::unique("the sheet's preview");
    let kept = ui.data(|data| data.get_temp::<(Arc<Canvas>, TextureHandle)>(id));
    if let Some((_, texture)) = kept.filter(|(own, _)| Arc::ptr_eq(own, canvas)) {
        return texture;
    }
    let image = ColorImage::from_rgba_premultiplied([canvas.width, canvas.height], &canvas.pixels);
    let texture = ui.ctx().load_texture("sheet", image, TextureOptions::LINEAR);
    ui.data_mut(|data| data.insert_temp(id, (Arc::clone(canvas), texture.clone())));
    texture
}
