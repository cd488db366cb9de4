//! What the user is asked on the way to opening, saving or closing.

use std::path::{Path, PathBuf};

use super::mending::Mending;
use super::purpose::Purpose;
use super::review::ExportForm;
use crate::editor::stores::Orphan;
use crate::storage::Risks;
use crate::storage::disk::file_name;

/// The window may edit a question's fields while it is showing.
pub enum Question {
    /// For the system's file dialog.
    ChooseFile(Purpose),
    /// In the place of a file dialog, where the system has none.
    TypePath {
        purpose: Purpose,
        path: String,
    },
    /// Save before the tab is closed?
    Unsaved {
        is_deleted: bool,
    },
    Replace {
        risks: Risks,
        purpose: Purpose,
        path: PathBuf,
    },
    Export(Box<ExportForm>),
    NewSize {
        rows: usize,
        columns: usize,
    },
    /// Text from a file or the clipboard that could not be read.
    Mend(Box<Mending>),
    Recover(Box<Orphan>),
    Notice {
        title: String,
        text: String,
    },
}

impl Question {
    pub fn failure(verb: &str, path: &Path, cause: &str) -> Self {
        let title = format!("Cannot {verb} {}", file_name(path));
        Self::Notice { title, text: format!("{}: {cause}", path.display()) }
    }
}
