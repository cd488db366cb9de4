//! What the marks on the board mean. Only those that are there are listed.

use egui::{Label, RichText, Sense, Ui, vec2};

use super::rework::{close_shortcuts, rework_status};
use crate::gui::actions::View;
use crate::gui::board::layers;
use crate::gui::canvas::marks;
use crate::gui::overlays::{Legend, shown_in};

pub fn legend(ui: &mut Ui, view: &mut View<'_>) {
    let (editor, forced) = (view.editor, &view.tab.analysis.overlays.forced_pushes);
    let Legend { note, keys } = match shown_in(editor.tab()) {
        _ if editor.tab().mode().search().is_some() => Legend {
            note: None,
            keys: vec![
                (layers::COUNT, "3", "new positions of this box".into()),
                (marks::PUSH.gamma_multiply(0.35), "", "the box has been here".into()),
                (marks::WALK, "•", "earlier steps of the player".into()),
            ],
        },
        None => return,
        Some(look) => (look.legend)(editor),
    };
    note.map(|note| ui.small(note));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 17.0;
        for (colour, sign, meaning) in keys {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(24.0, 16.0), Sense::hover());
                marks::badge(
                    ui.painter(),
                    if sign.is_empty() { rect.shrink2(vec2(0.0, 5.0)) } else { rect },
                    colour,
                    sign,
                );
                ui.add(Label::new(RichText::new(meaning).small().weak()).wrap());
            });
        }
    });
    if let Some(bypass) = forced.bypassed.and_then(|push| forced.bypass(push))
        && let Some(own) = view.tab.solutions().shown()
    {
        close_shortcuts(ui, view, own.owner, Some(bypass));
        rework_status(ui, view);
    }
}
