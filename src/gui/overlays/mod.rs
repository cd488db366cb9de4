//! How each overlay looks. `editor/analysis/overlays.rs` works out what they show.

mod dead_squares;
mod forced_pushes;
mod look;
pub mod route;
pub mod what_if;

pub use look::{Canvas, Layer, Legend, Look};

use crate::editor::{Overlay, Tab};

/// The menus, the keys, Help, the legend and the board all go by this table.
pub fn look_of(overlay: Overlay) -> Look {
    match overlay {
        Overlay::Route => route::LOOK,
        Overlay::ForcedPushes => forced_pushes::LOOK,
        Overlay::DeadSquares => dead_squares::LOOK,
        Overlay::WhatIf => what_if::LOOK,
    }
}

/// The chosen overlay, unless the mode hides it.
pub fn shown_in(tab: &Tab) -> Option<Look> {
    tab.analysis
        .overlays
        .chosen
        .map(look_of)
        .filter(|it| it.is_shown_in_play || !tab.mode().is_playing())
}
