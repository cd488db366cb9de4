//! What the marks on the board mean. Only those that are there are listed.

use egui::{Color32, Label, RichText, Sense, Ui, vec2};

use crate::editor::{Brush, ForcedPushes, Overlay, Tool, WhatIf};
use crate::gui::actions::View;
use crate::gui::board::what_if::marks_on;
use crate::gui::board::{layers, marks, pushes};
use crate::gui::style::MARKS;
use crate::level::Board;

/// A colour, a sign, and their meaning. With no sign it is a line.
type Key = (Color32, &'static str, String);

pub fn legend(ui: &mut Ui, view: &View<'_>) {
    let (tab, tools) = (view.tab, view.editor.tools());
    let is_one_of_many = matches!(tools.tool(), Tool::Box | Tool::Target) && !tools.is_single_box();
    let keys: Vec<Key> = match tab.overlays().chosen() {
        _ if tab.search().is_some() => vec![
            (layers::COUNT, "3", "new positions of this box".into()),
            (marks::PUSH.gamma_multiply(0.35), "", "the box has been here".into()),
            (marks::WALK, "•", "earlier steps of the player".into()),
        ],
        Overlay::None => return,
        Overlay::Route => vec![
            (marks::WALK, "", "the player walks".into()),
            (marks::PUSH, "", "a box is pushed".into()),
        ],
        Overlay::DeadSquares => vec![(MARKS.bad, "×", "no box gets from here to a target".into())],
        Overlay::ForcedPushes if let Some(forced) = tab.scrutiny().forced() => {
            of_forced_pushes(forced)
        }
        Overlay::ForcedPushes => {
            return drop(ui.small("Forced pushes are shown once there is a solution."));
        }
        Overlay::WhatIf if tools.brush() == Brush::Select => {
            return drop(ui.small("Choose a tool to see what it would do."));
        }
        Overlay::WhatIf => {
            if is_one_of_many {
                ui.small(format!("Drag a {} to see where it could go.", tools.tool().noun()));
            }
            tab.overlays().what_if().map(|it| of_what_if(tab.board(), it)).unwrap_or_default()
        }
    };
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
                ui.add(Label::new(RichText::new(meaning).small().weak()).truncate());
            });
        }
    });
}

fn of_forced_pushes(forced: &ForcedPushes) -> Vec<Key> {
    let count = |colour: Color32| {
        forced.pushes().filter(|&(_, need)| pushes::colour_of(need) == colour).count()
    };
    let kinds = [
        (pushes::FORCED, "forced: in every solution"),
        (pushes::AVOIDABLE, "avoidable: click to see how"),
        (marks::NEUTRAL, if forced.is_busy() { "not yet known" } else { "not known" }),
    ];
    let present = kinds.into_iter().filter(|&(colour, _)| count(colour) > 0);
    let stops = forced.stops().map(|stops| match stops {
        [] => (marks::NEUTRAL, "#", "no single wall stops this bypass".to_owned()),
        _ => (pushes::STOP, "#", "a wall here stops this bypass".to_owned()),
    });
    present
        .map(|(colour, words)| (colour, "", format!("{} {words}", count(colour))))
        .chain(stops)
        .collect()
}

fn of_what_if(board: &Board, what_if: &WhatIf) -> Vec<Key> {
    let mut keys: Vec<(Color32, &str, &str)> = Vec::new();
    for key in marks_on(board, what_if).map(|(.., mark)| mark.key()) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    keys.sort_unstable_by_key(|&(_, sign, _)| sign);
    keys.into_iter().map(|(colour, sign, meaning)| (colour, sign, meaning.to_owned())).collect()
}
