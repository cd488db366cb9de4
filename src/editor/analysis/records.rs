//! The commands that change which solutions and snapshots a level has.

use super::Analysis;
use super::solutions::{Owner, keep};
use crate::editor::document::Document;
use crate::editor::runtime::Message;
use crate::level::Place;

#[derive(Clone, Debug, PartialEq)]
pub enum SolutionCommand {
    Keep(Owner),
    Rename(Place, String),
    Delete(Place),
    ForgetAttempts,
}

impl SolutionCommand {
    pub fn apply(self, analysis: &Analysis, document: &mut Document, message: &mut Message) {
        match self {
            Self::Keep(owner) => {
                let Some(listed) = analysis.solutions.get(owner) else { return };
                keep(document, listed.title_when_kept(), &listed.trace);
                message.say("It is kept with the level.");
            }
            Self::Rename(place, title) => {
                document.edit_level(None, |level| level.rename_record(place, title))
            }
            Self::Delete(place) => {
                document.edit_level(None, |level| level.remove_record(place));
                message.say("Deleted it. Undo brings it back.");
            }
            Self::ForgetAttempts => analysis.attempts.forget(document, message),
        }
    }
}
