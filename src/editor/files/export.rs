//! Everything that can be exported. The menu, the question and the file dialog all go by this file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::pending_write::{PendingWrite, WriteResult};
use crate::editor::analysis::Solutions;
use crate::editor::document::{Content, Found};
use crate::format::Format;
use crate::level::Level;
use crate::picture::{self, Theme};
use crate::storage::{self, Levels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Levels(Format),
    Sheet,
    Png,
    Gif,
}

/// What of the collection is exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    pub only_selected: bool,
    pub solutions: Included,
    pub is_dark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Included {
    #[default]
    None,
    Stored,
    /// With the solver's, where they are better.
    All,
}

pub struct ExportSpec {
    /// In the menu. "{}" stands for the levels: all of them, or those that are selected.
    pub name: String,
    /// Of its file dialog.
    pub title: &'static str,
    /// What the file dialog calls such files.
    pub kind: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    /// Whether the user is asked about the solutions, and about the colours.
    pub has_solutions: bool,
    pub has_colours: bool,
}

impl Export {
    pub fn all() -> impl Iterator<Item = Self> {
        Format::ALL.map(Self::Levels).into_iter().chain([Self::Sheet, Self::Png, Self::Gif])
    }

    pub fn spec(self) -> ExportSpec {
        let plain = |name: &str,
                     title: &'static str,
                     kind: &'static str,
                     extensions: &'static [&'static str]| {
            ExportSpec {
                name: name.into(),
                title,
                kind,
                extensions,
                has_solutions: false,
                has_colours: false,
            }
        };
        match self {
            Self::Levels(format) => {
                let (kind, extensions) = (format.spec().familiar_name, format.spec().extensions);
                let spec = plain(&format!("{{}} in {kind}…"), "Export levels", kind, extensions);
                ExportSpec { has_solutions: format.holds_everything(), ..spec }
            }
            Self::Sheet => ExportSpec {
                has_colours: true,
                ..plain("{} on one picture…", "Export a sheet", "PNG picture", &["png"])
            },
            Self::Png => plain("Level as PNG…", "Export the level", "PNG picture", &["png"]),
            Self::Gif => {
                plain("Solution as animated GIF…", "Export the solution", "Animated GIF", &["gif"])
            }
        }
    }

    /// Whether it holds several levels, so that the user is first asked which, and how.
    pub fn has_options(self) -> bool {
        matches!(self, Self::Levels(_) | Self::Sheet)
    }

    pub fn is_allowed(self, solutions: &Solutions) -> bool {
        self != Self::Gif || solutions.shown().is_some_and(|it| it.trace.is_solved())
    }

    /// This runs in the background.
    pub fn write(self, options: ExportOptions, pending: &PendingWrite) -> WriteResult {
        let PendingWrite { content, selected, board, solution, .. } = pending;
        let all: Vec<usize> = (0..content.entries.len()).collect();
        let indices = if options.only_selected { selected } else { &all };
        let theme = if options.is_dark { Theme::Dark } else { Theme::Light };
        let bytes = match self {
            Self::Levels(format) => {
                let entries =
                    indices.iter().map(|&index| Arc::clone(&content.entries[index])).collect();
                let found: Found<'_> = &|board| pending.solvers_solution(board);
                let (mut collection, _) = Content { entries, ..content.clone() }
                    .to_write(None, (options.solutions == Included::All).then_some(found));
                if options.solutions == Included::None {
                    collection.remove_solutions(&content.boards());
                }
                let levels =
                    Levels { collection: &collection, solvers_answers: &BTreeSet::new(), format };
                return pending.write(storage::Content::Copy(levels));
            }
            Self::Sheet => {
                let levels = indices.iter().map(|&index| (index, &content.entries[index].level));
                let levels: Vec<(String, &Level)> =
                    levels.map(|(index, it)| (it.label(index + 1), it)).collect();
                picture::sheet(&levels, None, theme)?
            }
            Self::Png => picture::png(board, None, theme)?,
            Self::Gif => picture::gif(
                board,
                solution.as_ref().ok_or("there is no solution to show")?,
                None,
                theme,
            )?,
        };
        pending.write(storage::Content::Picture(&bytes))
    }
}
