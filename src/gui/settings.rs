//! What is remembered from one run to the next. The window's size is eframe's to keep.

use std::path::PathBuf;

use egui::ThemePreference;
use serde::{Deserialize, Serialize};

const KEY: &str = "settings";

/// The speed at which a short replay is slow, and a long one fast.
pub const SUITING: u16 = 0;
/// Replay speeds, in moves a second.
pub const SPEEDS: [u16; 7] = [SUITING, 2, 4, 8, 16, 40, 120];

pub const SIZES: [u16; 5] = [100, 115, 130, 150, 200];

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemePreference,
    pub speed: u16,
    /// Of the interface, in per cent.
    pub size: u16,
    pub recent: Vec<PathBuf>,
    /// The index of the level that was showing in the latest file.
    pub last_level: usize,
    /// The name of the encoding that was chosen for that file, if one was.
    pub last_encoding: Option<String>,
    pub counts_pushes: bool,
    pub list: Pane,
    pub side: Pane,
}

/// A panel beside the board.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pane {
    pub is_hidden: bool,
    /// Once it has been dragged. Until then it suits the window.
    pub width: Option<u16>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemePreference::System,
            speed: SUITING,
            size: 100,
            recent: Vec::new(),
            last_level: 0,
            last_encoding: None,
            counts_pushes: false,
            list: Pane::default(),
            side: Pane::default(),
        }
    }
}

impl Settings {
    /// Whatever is missing or damaged gets its default.
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        let stored: Self =
            storage.and_then(|storage| eframe::get_value(storage, KEY)).unwrap_or_default();
        if SPEEDS.contains(&stored.speed) {
            stored
        } else {
            Self { speed: Self::default().speed, ..stored }
        }
    }

    pub fn moves_a_second(&self, length: usize) -> f64 {
        if self.speed == SUITING {
            (length as f64 / 10.0).clamp(2.5, 14.0)
        } else {
            f64::from(self.speed)
        }
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, self);
    }
}
