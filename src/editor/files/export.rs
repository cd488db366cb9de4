//! Everything that can be exported. The Export dialog and the file dialog go by this file.

use std::collections::BTreeSet;

use super::pending_write::{PendingWrite, Snapshot, WriteResult};
use crate::editor::document::Found;
use crate::format::Format;
use crate::level::{PublicCopy, Scope, TooManyToTest};
use crate::page::Page;
use crate::picture::{self, Sheet, Theme};
use crate::storage::{self, Levels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Levels(Format),
    Page,
    Sheet,
    Png,
    Gif,
}

/// What of the collection is exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    pub only_selected: bool,
    pub solutions: Included,
    /// Whether private notes and unpublished levels go out too.
    pub with_private: bool,
    pub is_dark: bool,
}

impl ExportOptions {
    pub fn theme(self) -> Theme {
        if self.is_dark { Theme::Dark } else { Theme::Light }
    }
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
    /// In the Export dialog.
    pub name: &'static str,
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
    /// The choices of what to make. A level file then has a choice of formats.
    pub const KINDS: [Self; 5] =
        [Self::Page, Self::Levels(Format::Xsb), Self::Sheet, Self::Png, Self::Gif];

    pub fn spec(self) -> ExportSpec {
        let (name, title, kind, extensions): (_, _, _, &[&str]) = match self {
            Self::Levels(it) => {
                ("Level file", "Export levels", it.spec().familiar_name, it.spec().extensions)
            }
            Self::Page => ("Page to play", "Export a page", "Web page", &["html", "htm"]),
            Self::Sheet => ("Picture of all", "Export a sheet", "PNG picture", &["png"]),
            Self::Png => ("Picture of this level", "Export the level", "PNG picture", &["png"]),
            Self::Gif => ("Animated solution", "Export the solution", "Animated GIF", &["gif"]),
        };
        let has_solutions =
            self == Self::Page || matches!(self, Self::Levels(it) if it.holds_everything());
        let has_colours = matches!(self, Self::Sheet | Self::Png | Self::Gif);
        ExportSpec { name, title, kind, extensions, has_solutions, has_colours }
    }

    /// Whether it is of the level on show alone.
    pub fn is_of_one(self) -> bool {
        matches!(self, Self::Png | Self::Gif)
    }

    /// What of the document goes into it.
    pub fn public_copy(
        self,
        options: ExportOptions,
        snapshot: &Snapshot,
    ) -> Result<PublicCopy, TooManyToTest> {
        let Snapshot { content, selected, current, .. } = snapshot;
        let only = match self.is_of_one() {
            false => Some(&selected[..]).filter(|_| options.only_selected),
            true => Some(std::slice::from_ref(current)),
        };
        let is_of_levels = matches!(self, Self::Levels(_));
        let scope = Scope {
            only,
            with_solutions: self.spec().has_solutions && options.solutions != Included::None,
            with_unpublished: options.with_private && (is_of_levels || self.is_of_one()),
            with_private_notes: options.with_private && is_of_levels,
        };
        if !scope.with_solutions {
            return content.public_copy(scope);
        }
        let found: Found<'_> = &|board| snapshot.solvers_solution(board);
        let found = (options.solutions == Included::All).then_some(found);
        content.to_write(None, found).0.public_copy(scope)
    }

    /// This runs in the background.
    pub fn write(
        self,
        copy: &PublicCopy,
        options: ExportOptions,
        pending: &PendingWrite,
    ) -> WriteResult {
        let theme = options.theme();
        let bytes = match self {
            Self::Levels(format) => {
                let (collection, solvers_answers) = (&copy.collection, &BTreeSet::new());
                let levels = Levels { collection, solvers_answers, format };
                return pending.write(storage::Content::Copy(levels));
            }
            Self::Page => return pending.write(storage::Content::Page(&Page::of(copy)?.html())),
            Self::Sheet => Sheet::of(copy, |index| index + 1).png(None, theme)?,
            Self::Png => picture::png(copy, None, theme)?,
            Self::Gif => {
                let solution = pending.snapshot.solution.as_ref();
                picture::gif(copy, solution.ok_or("there is no solution to show")?, None, theme)?
            }
        };
        pending.write(storage::Content::Picture(&bytes))
    }
}
