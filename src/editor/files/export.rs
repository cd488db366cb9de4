//! Everything that can be exported. The Export dialog and the file dialog go by this file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::pending_write::{PendingWrite, Snapshot, WriteResult};
use crate::bundle::{Bundle, Lack, Par};
use crate::editor::document::Found;
use crate::format::Format;
use crate::level::{PublicCopy, Scope, TooManyToTest};
use crate::page::Page;
use crate::picture::{self, Look, Sheet, Skin, Theme};
use crate::storage::{self, Levels, Source, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Levels(Format),
    Page,
    Sheet,
    Png,
    Gif,
    Bundle,
}

/// What of the collection is exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    pub only_selected: bool,
    pub solutions: Included,
    /// Whether private notes and unpublished levels go out too.
    pub with_private: bool,
    pub is_dark: bool,
    pub with_skin: bool,
}

impl ExportOptions {
    /// The `skin` that the window shows goes out only if that was chosen.
    pub fn look(self, skin: Option<&Arc<Skin>>) -> Look {
        let theme = if self.is_dark { Theme::Dark } else { Theme::Light };
        Look { theme, skin: skin.filter(|_| self.with_skin).cloned() }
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
    pub fn kinds(format: Format) -> [Self; 6] {
        [Self::Page, Self::Levels(format), Self::Bundle, Self::Sheet, Self::Png, Self::Gif]
    }

    pub fn spec(self) -> ExportSpec {
        let (name, title, kind, extensions): (_, _, _, &[&str]) = match self {
            Self::Levels(it) => {
                ("Level file", "Export levels", it.spec().familiar_name, it.spec().extensions)
            }
            Self::Page => ("Page to play", "Export a page", "Web page", &["html", "htm"]),
            Self::Sheet => ("Picture of all", "Export a sheet", "PNG picture", &["png"]),
            Self::Png => ("Picture of this level", "Export the level", "PNG picture", &["png"]),
            Self::Gif => ("Animated solution", "Export the solution", "Animated GIF", &["gif"]),
            Self::Bundle => ("Bundle for a game", "Export a bundle", "Folder", &[]),
        };
        let has_solutions = matches!(self, Self::Page | Self::Bundle)
            || matches!(self, Self::Levels(it) if it.holds_everything());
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
        source: Option<&Source>,
    ) -> WriteResult {
        let look = options.look(pending.skin.as_ref());
        let bytes = match self {
            Self::Levels(format) => {
                let (collection, solvers_answers) = (&copy.collection, &BTreeSet::new());
                let levels = Levels { collection, solvers_answers, format };
                return pending.write(storage::Content::Copy(levels));
            }
            Self::Page => {
                return pending.write(storage::Content::Page(&Page::of(copy)?.html(look.skin)?));
            }
            Self::Bundle => {
                let bundle = Bundle::of(copy, None, &look)?;
                let par =
                    |&index: &usize| pending.snapshot.par(index).unwrap_or(Err(Lack::Unknown));
                let pars: Vec<Par> = copy.indices.iter().map(par).collect::<Result<_, _>>()?;
                let files = bundle.files(&pars, options.solutions != Included::None)?;
                let warnings =
                    Vec::from_iter(bundle.leftovers_in(&pending.path).map(|it| it + "."));
                let written = pending.write_folder(&bundle.names(), &files, source)?;
                return Ok(written.map(|stored| Stored { warnings, ..stored }));
            }
            Self::Sheet => Sheet::of(copy, |index| index + 1).png(None, &look)?,
            Self::Png => picture::png(copy, None, &look)?,
            Self::Gif => {
                let solution = pending.snapshot.solution.as_ref();
                picture::gif(copy, solution.ok_or("there is no solution to show")?, None, &look)?
            }
        };
        pending.write(storage::Content::Picture(&bytes))
    }
}
