//! The questions that the editor can ask, and what each answer does.

use std::path::PathBuf;

use super::files::Purpose;
use super::mending::Mending;
use super::recovery::Orphan;
use super::{Command, Editor};
use crate::format::Format;
use crate::insight::generate::Origin;
use crate::level::{Board, Collection, limits};

/// The window may edit a prompt's fields while it is showing.
pub enum Prompt {
    /// Save before `Command` drops the work?
    Unsaved(Command),
    Replace {
        text: String,
        purpose: Purpose,
        path: PathBuf,
    },
    /// Save in the format that the file has, which is not RON?
    KeepFormat(Format),
    NewSize {
        rows: usize,
        columns: usize,
    },
    Generate(Recipe),
    Mend(Box<Mending>),
    /// In the place of a file dialog, where the system has none.
    TypePath {
        purpose: Purpose,
        path: String,
    },
    Recover(Box<Orphan>),
    Notice {
        title: String,
        text: String,
    },
    Shortcuts,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub rows: usize,
    pub columns: usize,
    pub boxes: usize,
    pub has_range: bool,
    pub least_moves: usize,
    pub most_moves: usize,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { rows: 8, columns: 8, boxes: 1, has_range: false, least_moves: 30, most_moves: 50 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// What the prompt proposes.
    Yes,
    /// Its second way forward, if it has one.
    Otherwise,
    Cancel,
}

impl Editor {
    pub(super) fn answer(&mut self, answer: Answer) {
        let Some(prompt) = self.prompt.take() else { return };
        match (prompt, answer) {
            (_, Answer::Cancel) | (Prompt::Notice { .. } | Prompt::Shortcuts, _) => {
                self.after_saving = None
            }
            (Prompt::Unsaved(command), Answer::Yes) => {
                self.after_saving = Some(command);
                self.save();
            }
            (Prompt::Unsaved(command), Answer::Otherwise) => self.carry_out(command),
            (Prompt::Replace { purpose, path, .. }, Answer::Yes) => self.write(purpose, &path),
            (
                Prompt::Replace { purpose: Purpose::Save(_), .. } | Prompt::KeepFormat(_),
                Answer::Otherwise,
            ) => {
                self.choose_file(Purpose::Save(Format::Ron));
            }
            (Prompt::Replace { purpose, .. }, Answer::Otherwise) => self.choose_file(purpose),
            (Prompt::KeepFormat(_), Answer::Yes) => {
                self.source.iter_mut().for_each(|source| source.keeps_format = true);
                self.save();
            }
            (Prompt::NewSize { rows, columns }, _) => {
                let board =
                    Board::blank(rows.clamp(1, limits::SIDE), columns.clamp(1, limits::SIDE));
                self.load(Collection::from(vec![board.into()]), None);
            }
            (Prompt::Generate(recipe), _) => {
                let Recipe { rows, columns, boxes, has_range, least_moves, most_moves } = recipe;
                let moves = if has_range {
                    least_moves..=most_moves.max(least_moves)
                } else {
                    1..=usize::MAX
                };
                self.recipe = recipe;
                self.generate(Origin::Nothing { rows, columns, boxes }, moves, None);
            }
            (Prompt::Mend(mending), Answer::Yes) => self.read_again(*mending),
            (Prompt::Mend(mending), Answer::Otherwise) => self.take_readable(*mending),
            (Prompt::TypePath { purpose, path }, _) => {
                self.file_chosen(purpose, path.trim().into(), false)
            }
            (Prompt::Recover(orphan), Answer::Yes) => self.recover(*orphan),
            (Prompt::Recover(orphan), Answer::Otherwise) => orphan.discard(),
        }
    }

    fn recover(&mut self, orphan: Orphan) {
        let source = orphan.source();
        let Some(collection) = self.recovery.as_ref().map(|recovery| recovery.adopt(orphan)) else {
            return;
        };
        self.load(collection, source);
        self.document.mark_unsaved();
        self.message = "Recovered the unsaved work.".to_owned();
        // This window is taken. The others are offered by the next one that starts.
        self.orphans.clear();
    }
}
