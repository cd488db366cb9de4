//! The what-if overlay: a sign in each cell.

use std::cmp::Ordering;

use egui::{Align2, Color32, Key, Vec2};

use super::look::{Canvas, Layer, Legend, Look};
use crate::editor::{Brush, Editor, Tool, TrialEdit, WhatIf};
use crate::gui::canvas::marks::{NEUTRAL, badge, outline, tint};
use crate::gui::style::{MARKS, palette};
use crate::insight::what_if::Forecast;
use crate::level::{Board, Measure, Position, counted};

pub const LOOK: Look = Look {
    name: "What if",
    key: Key::W,
    legend,
    layer: Layer::OverPieces,
    is_shown_in_play: false,
    paint,
};

/// On smaller cells a number could not be read, and each is only tinted.
const MIN_TILE_FOR_SIGNS: f32 = 26.0;

/// What an edit would do. If the level has a solution, that is a change in its length. If not, there
/// is nothing to compare with, and it is the whole length.
#[derive(Clone, Copy)]
pub enum Mark {
    /// It is not exact unless both lengths are proved.
    Changed {
        old: usize,
        new: usize,
        is_exact: bool,
    },
    Solvable {
        new: usize,
        is_exact: bool,
    },
    Unsolvable {
        is_same: bool,
    },
    Unknown,
}

impl Mark {
    /// `None` if it would leave a draft.
    pub fn of(before: Forecast, after: Forecast) -> Option<Self> {
        let is_proved = |forecast: Forecast| matches!(forecast, Forecast::Fewest(_));
        Some(match (before.count(), after.count()) {
            (Some(old), Some(new)) => {
                Self::Changed { old, new, is_exact: is_proved(before) && is_proved(after) }
            }
            (None, Some(new)) => Self::Solvable { new, is_exact: is_proved(after) },
            _ if after == Forecast::Unsolvable => Self::Unsolvable { is_same: before == after },
            _ => (after == Forecast::Unknown).then_some(Self::Unknown)?,
        })
    }

    /// The colour of its kind, how its sign begins, and what the legend says of it.
    pub fn key(self) -> (Color32, &'static str, &'static str) {
        match self {
            Self::Changed { old, new, is_exact } => match (new.cmp(&old), is_exact) {
                (Ordering::Greater, true) => (MARKS.accent, "+", "longer by so much"),
                (Ordering::Greater, false) => {
                    (MARKS.accent, "~+", "longer, by the best found so far")
                }
                (Ordering::Less, true) => (MARKS.doubt, "−", "shorter by so much"),
                (Ordering::Less, false) => (MARKS.doubt, "~−", "shorter, by the best found so far"),
                (Ordering::Equal, true) => (NEUTRAL, "0", "no change"),
                (Ordering::Equal, false) => (NEUTRAL, "~0", "no change found so far"),
            },
            Self::Solvable { is_exact: true, .. } => (MARKS.good, "=", "solvable, in so many"),
            Self::Solvable { is_exact: false, .. } => (MARKS.good, "≤", "the best found so far"),
            Self::Unsolvable { is_same: false } => (MARKS.bad, "×", "unsolvable"),
            Self::Unsolvable { is_same: true } => (NEUTRAL, "×", "still unsolvable"),
            Self::Unknown => (NEUTRAL, "?", "no answer so far"),
        }
    }

    fn sign(self) -> String {
        let number = match self {
            Self::Changed { old, new, .. } if old != new => new.abs_diff(old).to_string(),
            Self::Solvable { new, .. } => new.to_string(),
            _ => String::new(),
        };
        format!("{}{number}", self.key().1)
    }

    /// For the status line.
    pub fn words(self, measure: Measure) -> String {
        let count = |count: usize| counted(count, measure.noun());
        match self {
            Self::Changed { old, new, is_exact } if old != new => {
                format!(
                    "{} instead of {old}{}",
                    count(new),
                    if is_exact { "" } else { ", as far as is known" }
                )
            }
            Self::Solvable { new, is_exact: true } => format!("solvable in {new}"),
            Self::Solvable { new, .. } => format!("solvable in {}, perhaps fewer", count(new)),
            _ => self.key().2.to_owned(),
        }
    }
}

fn marks_on(board: &Board, what_if: &WhatIf) -> impl Iterator<Item = (Position, Forecast, Mark)> {
    // Hardly anyone wants a piece on a wall.
    let spares_walls =
        !matches!(what_if.edit(), Some(TrialEdit::Click(tools)) if tools.tool() == Tool::Floor);
    let cells = board
        .positions()
        .zip(&what_if.forecasts)
        .filter(move |&(at, _)| !(spares_walls && board.is_wall(at)));
    cells.filter_map(|(at, &after)| Some((at, after?, Mark::of(what_if.before, after?)?)))
}

fn legend(editor: &Editor) -> Legend {
    let (tab, tools) = (editor.tab(), editor.tools());
    if tools.brush() == Brush::Select {
        return Legend {
            note: Some("Choose a tool to see what it would do.".into()),
            keys: Vec::new(),
        };
    }
    let mut keys: Vec<(Color32, &str, &str)> = Vec::new();
    for key in marks_on(tab.board(), &tab.analysis.overlays.what_if).map(|(.., mark)| mark.key()) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    keys.sort_unstable_by_key(|&(_, sign, _)| sign);
    let is_one_of_many = matches!(tools.tool(), Tool::Box | Tool::Target) && !tools.is_single_box();
    Legend {
        note: is_one_of_many
            .then(|| format!("Drag a {} to see where it could go.", tools.tool().noun())),
        keys: keys
            .into_iter()
            .map(|(colour, sign, meaning)| (colour, sign, meaning.to_owned()))
            .collect(),
    }
}

fn paint(&Canvas { ui, placement, tab, board, is_inside }: &Canvas<'_>) {
    let what_if = &tab.analysis.overlays.what_if;
    let before = what_if.before;
    if tab.mode().timeline().is_some() {
        return;
    }
    let visible = placement.visible(ui.clip_rect());
    let known = marks_on(board, what_if).filter(|&(at, ..)| visible.contains(at) && is_inside(at));
    let moves = |forecast: Forecast| forecast.count().unwrap_or(0);
    let longest = marks_on(board, what_if)
        .map(|(_, after, _)| moves(after))
        .max()
        .filter(|&most| most > moves(before));
    if placement.tile < MIN_TILE_FOR_SIGNS {
        // The more it adds, the stronger the tint.
        let strength = |after: Forecast| match (longest, moves(after).checked_sub(moves(before))) {
            (Some(most), Some(added @ 1..)) => {
                0.4 + 0.55 * added as f32 / (most - moves(before)) as f32
            }
            _ => 0.55,
        };
        let changes = known.filter(|&(_, after, _)| after != before);
        return tint(
            ui,
            placement,
            changes.map(|(at, after, mark)| (at, mark.key().0.gamma_multiply(strength(after)))),
        );
    }
    let size = Vec2::new(
        (placement.tile * 0.8).clamp(24.0, 46.0),
        (placement.tile * 0.42).clamp(15.0, 26.0),
    );
    for (at, after, mark) in known {
        let (colour, sign) = (mark.key().0, mark.sign());
        let size = if sign.chars().count() == 1 { Vec2::splat(size.y) } else { size };
        // A piece stays in sight.
        let anchor = if board.is_wall(at) || board.is_bare(at) {
            Align2::CENTER_CENTER
        } else {
            Align2::RIGHT_BOTTOM
        };
        let rect = anchor.align_size_within_rect(size, placement.cell(at));
        badge(
            ui.painter(),
            rect,
            if colour == NEUTRAL { colour.gamma_multiply(0.55) } else { colour },
            &sign,
        );
        if Some(moves(after)) == longest {
            outline(ui, placement.cell(at).shrink(2.0), palette(ui).accent, 2.5);
        }
    }
}
