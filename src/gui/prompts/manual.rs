//! The manual: a list of its pages, and the one that is open.

use egui::{Align, Button, Frame, Label, Layout, Link, Panel, RichText, ScrollArea, Ui, vec2};

use crate::gui::style::palette;
use crate::manual::{Block, Place, Span, pages};

/// The anchor of the `place` is cleared once its heading has been scrolled to.
pub fn content(ui: &mut Ui, place: &mut Place) {
    let (size, mut next) =
        (vec2(ui.available_width(), ui.ctx().content_rect().height() - 140.0), None);
    ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        Panel::left("pages").frame(Frame::new()).resizable(false).exact_size(190.0).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (page, about) in pages().iter().enumerate() {
                    if ui
                        .add(Button::selectable(page == place.page, &about.title).truncate())
                        .clicked()
                    {
                        next = Some(Place { page, ..Place::default() });
                    }
                }
            },
        );
        ScrollArea::vertical().id_salt(place.page).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(egui::Margin::symmetric(14, 0)).show(ui, |ui| {
                pages()[place.page]
                    .blocks
                    .iter()
                    .for_each(|it| block(ui, it, &place.anchor, &mut next));
            })
        });
    });
    *place = next.unwrap_or(Place { page: place.page, ..Place::default() });
}

fn block(ui: &mut Ui, block: &Block, wanted: &str, next: &mut Option<Place>) {
    match block {
        Block::Heading { depth, text, anchor } => {
            let heading = ui.label(RichText::new(text).size(27.0 - 4.0 * (*depth).min(3) as f32));
            (anchor == wanted).then(|| heading.scroll_to_me(Some(Align::Min)));
        }
        Block::Text { marker, spans } => {
            drop(ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                (!marker.is_empty()).then(|| ui.add_sized([18.0, 18.0], Label::new(marker)));
                text(ui, spans, next)
            }))
        }
        Block::Code(code) => drop(ui.monospace(code)),
        Block::Row(cells) => {
            ui.columns(cells.len(), |all| {
                all.iter_mut().zip(cells).for_each(|(ui, it)| text(ui, it, next))
            });
            ui.add(egui::Separator::default().spacing(0.0));
        }
    }
}

fn text(ui: &mut Ui, spans: &[Span], next: &mut Option<Place>) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        for Span { text, is_stressed, is_code, link } in spans {
            let text = if *is_code { RichText::new(text).monospace() } else { RichText::new(text) };
            if link.is_none() {
                ui.label(if *is_stressed { text.color(palette(ui).doubt) } else { text });
            } else if ui.add(Link::new(text)).clicked() {
                next.clone_from(link);
            }
        }
    });
}
