//! What a file is being chosen for, and the name that suits it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::export::{Export, ExportOptions};
use crate::format::Format;
use crate::picture::{Skin, Theme};
use crate::storage::{Consent, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Add,
    Attempts,
    /// A folder, not a file.
    Library,
    /// In this format, unless the name that is typed has the extension of another.
    Save(Format),
    Export(Export, ExportOptions),
    Skin,
    /// For the built-in art, as a skin to start from.
    NewSkin(Theme),
}

/// A file to write, and what the user has agreed may be lost in it.
pub struct Target {
    pub purpose: Purpose,
    pub path: PathBuf,
    pub consent: Consent,
    /// The one that the window shows. An export may be drawn in it, and never replaces it.
    pub skin: Option<Arc<Skin>>,
}

impl Purpose {
    pub fn is_for_folder(self) -> bool {
        matches!(self, Self::Library | Self::Export(Export::Bundle, _))
    }

    /// The file dialog's title, what it calls such files, and their extensions, the usual one first.
    pub fn dialog(self) -> (&'static str, &'static str, Vec<&'static str>) {
        let any =
            || Format::ALL.iter().flat_map(|format| format.spec().extensions).copied().collect();
        match self {
            Self::Open => ("Open levels", "Level files", any()),
            Self::Library => ("Add a folder to the library", "Level files", any()),
            Self::Attempts => ("Add attempts", "Saved games", any()),
            Self::Add => ("Add levels", "Level files", any()),
            Self::Skin => ("Open a skin", "Skins", vec!["png", "bmp"]),
            Self::NewSkin(_) => ("Save a skin", "PNG picture", vec!["png"]),
            Self::Save(format) => {
                ("Save levels", format.spec().familiar_name, format.spec().extensions.to_vec())
            }
            Self::Export(export, _) => {
                (export.spec().title, export.spec().kind, export.spec().extensions.to_vec())
            }
        }
    }

    /// `path` with an extension that tells the truth about what goes into it.
    pub fn complete(self, path: &Path) -> PathBuf {
        let ((.., fitting), own) =
            (self.dialog(), path.extension().map(|own| own.to_ascii_lowercase()));
        if self.is_for_folder()
            || fitting.iter().any(|fitting| own.as_deref() == Some(fitting.as_ref()))
        {
            path.to_owned()
        } else if Format::of_path(path).is_some() {
            path.with_extension(fitting[0])
        } else {
            path.with_added_extension(fitting[0])
        }
    }

    /// For a document of this `name`: beside its `source`, or else beside the `recent` file.
    pub fn suggested_path(
        self,
        name: &str,
        source: Option<&Source>,
        recent: Option<&PathBuf>,
    ) -> PathBuf {
        let beside = source.map(|source| &source.path).or(recent);
        let folder = beside
            .and_then(|path| path.parent())
            .map(Path::to_owned)
            .or(std::env::current_dir().ok());
        if self == Self::Library {
            return folder.unwrap_or_default();
        }
        let name = if matches!(self, Self::Skin | Self::NewSkin(_)) { "skin" } else { name };
        let name =
            name.replace(|sign: char| sign.is_control() || r#"/\:*?"<>|"#.contains(sign), "-");
        let path = self.complete(&folder.unwrap_or_default().join(name));
        // Many disks ignore case.
        let own = source.filter(|source| source.path.as_os_str().eq_ignore_ascii_case(&path));
        let suffix = match self {
            Self::Export(Export::Bundle, _) => return path.with_extension(""),
            Self::Export(Export::Levels(_), options) if options.only_selected => "-selection",
            Self::Export(..) if own.is_some() => "-export",
            // Its other text, or the levels that could not be read, would be lost.
            Self::Save(_) if own.is_some_and(|source| !source.can_be_saved()) => "-levels",
            _ => return path,
        };
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(suffix);
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    }
}
