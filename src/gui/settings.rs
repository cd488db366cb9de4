//! What is remembered from one run to the next. The window's size is eframe's to keep.

use std::path::PathBuf;

use egui::ThemePreference;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use crate::editor::{Editor, FileToOpen};

const KEY: &str = "settings";

/// A speed that stands for automatic: longer replays run faster.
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
    /// The zoom factor that was last applied, which is needed to restore the window's size.
    pub zoom: f32,
    pub recent: Vec<PathBuf>,
    /// The index of the level that was showing in the latest file.
    last_level: usize,
    /// The same for each of `open_files`.
    open_levels: Vec<usize>,
    /// The name of the encoding that was chosen for the latest file, if one was.
    last_encoding: Option<String>,
    /// The files that had tabs, in their order, each with the name of its chosen encoding.
    open_files: Vec<(PathBuf, Option<String>)>,
    pub counts_pushes: bool,
    /// Whether the card is opened.
    pub shows_details: bool,
    /// The name that the user signs levels with.
    pub user: String,
    /// The folders of the levels that the one on show is compared with.
    pub library: Vec<PathBuf>,
    /// The file of the art that levels are shown in.
    pub skin: Option<PathBuf>,
    pub list: Pane,
    pub side: Pane,
}

/// A panel beside the board.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pane {
    pub is_hidden: bool,
    /// The width that the user has dragged it to. With `None` it suits the window.
    pub width: Option<u16>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemePreference::System,
            speed: SUITING,
            size: 100,
            zoom: 1.0,
            recent: Vec::new(),
            last_level: 0,
            open_levels: Vec::new(),
            last_encoding: None,
            open_files: Vec::new(),
            counts_pushes: false,
            shows_details: false,
            user: String::new(),
            library: Vec::new(),
            skin: None,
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

    /// Takes note of the recent files, the open ones, the library and the skin. Says whether they have changed.
    pub fn note_files(&mut self, editor: &Editor) -> bool {
        // At the start the files are not all open yet.
        if editor.is_opening() {
            return false;
        }
        // One path that is not Unicode would keep all the settings from being stored.
        let is_storable = |path: &PathBuf| path.to_str().is_some();
        let sources = editor
            .tabs()
            .all
            .iter()
            .filter_map(|tab| tab.file.source())
            .filter(|it| is_storable(&it.path));
        let open: Vec<(PathBuf, Option<String>)> =
            sources.map(|it| (it.path.clone(), it.chosen.map(|it| it.name().to_owned()))).collect();
        let recent: Vec<PathBuf> =
            editor.recent.iter().filter(|it| is_storable(it)).cloned().collect();
        let tabs = editor
            .tabs()
            .all
            .iter()
            .filter(|tab| tab.file.source().is_some_and(|it| is_storable(&it.path)));
        let levels: Vec<usize> = tabs.map(|tab| tab.document.current()).collect();
        let library: Vec<PathBuf> =
            editor.lookalikes.folders.iter().filter(|it| is_storable(it)).cloned().collect();
        let skin = editor.skin.path().map(PathBuf::from).filter(is_storable);
        let has_changed = (&recent, &open, &levels, &library, &skin)
            != (&self.recent, &self.open_files, &self.open_levels, &self.library, &self.skin);
        (self.library, self.skin) = (library, skin);
        if editor.tab().file.source().is_some() {
            self.last_level = editor.tab().document.current();
        }
        if has_changed {
            self.last_encoding = open
                .iter()
                .find(|(path, _)| Some(path) == recent.first())
                .and_then(|it| it.1.clone());
            (self.recent, self.open_files, self.open_levels) = (recent, open, levels);
        }
        has_changed
    }

    /// The files that were open, or else the latest, as far as they are still there.
    pub fn last_files(&self) -> Vec<FileToOpen> {
        let latest = self
            .recent
            .first()
            .filter(|_| self.open_files.is_empty())
            .map(|path| (path.clone(), self.last_encoding.clone()));
        let files = self
            .open_files
            .iter()
            .chain(&latest)
            .enumerate()
            .filter(|(_, (path, _))| path.is_file());
        let to_open = |(index, (path, encoding)): (usize, &(PathBuf, Option<String>))| {
            let is_shown = Some(path) == self.recent.first();
            let encoding = encoding.as_ref().and_then(|name| Encoding::for_label(name.as_bytes()));
            FileToOpen {
                path: path.clone(),
                level: self.open_levels.get(index).copied().unwrap_or(self.last_level),
                encoding,
                is_shown,
                ..FileToOpen::default()
            }
        };
        files.map(to_open).collect()
    }

    pub fn moves_a_second(&self, length: usize) -> f64 {
        if self.speed == SUITING {
            (length as f64 / 10.0).clamp(3.0, 14.0).round()
        } else {
            f64::from(self.speed)
        }
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, self);
    }
}
