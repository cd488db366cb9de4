//! Making somebody else's level one's own, and the offer to do so when its board is changed.

use std::collections::HashSet;
use std::sync::Arc;

use super::document::{Document, Entry, LevelId};
use super::files::examples;
use super::runtime::Message;
use crate::level::{Level, UNKNOWN_AUTHOR};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RemixCommand {
    /// Asks for the remix's title and author.
    Start,
    Decline,
    /// Says that the level's author is the user.
    Claim,
}

/// What is asked before a remix is made.
pub struct RemixForm {
    pub title: String,
    pub author: String,
    /// The line that its notes will have.
    pub credit: String,
    /// Whether the level on show has been changed, and will be put back as it was.
    pub restores: bool,
}

#[derive(Default)]
pub struct Remixer {
    /// The level on show, as it last was with the board that it came on show with.
    original: Option<Arc<Entry>>,
    /// Whether that board has been changed.
    is_changed: bool,
    /// The levels for which the offer has had its turn.
    offered: HashSet<LevelId>,
}

impl Remixer {
    pub fn refresh(&mut self, document: &Document) {
        let shown = document.entry();
        let left = self.original.take_if(|original| original.id != shown.id);
        self.offered.extend(left.filter(|_| self.is_changed).map(|left| left.id));
        self.is_changed = self.original.as_ref().is_some_and(|it| it.board() != shown.board());
        if !self.is_changed {
            self.original = Some(Arc::clone(shown));
        }
    }

    /// The author of the level on show, if that is not the `user` and a remix is on offer.
    pub fn offer<'a>(&self, document: &'a Document, user: &str) -> Option<&'a str> {
        let author = document.about().author_of(document.level());
        let is_theirs = self.is_changed
            && !self.offered.contains(&document.entry().id)
            && document.about().author_of(&self.original.as_ref()?.level) == author
            && !["", user.trim()].contains(&author.trim())
            && (author != UNKNOWN_AUTHOR || document.level().sources().next().is_some())
            // The examples are there to be changed.
            && examples().iter().all(|example| example.collection.author != author);
        is_theirs.then_some(author)
    }

    /// Gives the form to show, if there is one.
    pub fn handle(
        &mut self,
        command: RemixCommand,
        document: &Document,
        user: &mut String,
    ) -> Option<RemixForm> {
        let (about, level) = (document.about(), document.level());
        match command {
            RemixCommand::Decline => drop(self.offered.insert(document.entry().id)),
            RemixCommand::Claim => about.author_of(level).clone_into(user),
            RemixCommand::Start => {
                let original = &self.original(level)?.level;
                let is_borrowed = about.author_of(original) != about.author;
                let title = level.title.trim();
                return Some(RemixForm {
                    title: if title.is_empty() || level.unpublished {
                        "Remix".to_owned()
                    } else {
                        format!("{title} (remix)")
                    },
                    author: if user.is_empty() && is_borrowed { &about.author } else { &*user }
                        .clone(),
                    credit: original.public_line_for_remix(about.author_of(original)),
                    restores: self.is_changed,
                });
            }
        }
        None
    }

    /// The original of the level that is `shown`. What has been marked or noted since the change
    /// holds for that too.
    fn original(&self, shown: &Level) -> Option<Arc<Entry>> {
        let mut original = self.original.clone()?;
        let kept = &mut Arc::make_mut(&mut original).level;
        (kept.private_notes, kept.unpublished) = (shown.private_notes.clone(), shown.unpublished);
        Some(original)
    }

    /// Puts the remix after the original, which loses any changes to its board, in one step.
    pub fn make(&mut self, form: &RemixForm, document: &mut Document, message: &mut Message) {
        let Some(original) = self.original(document.level()) else { return };
        let (mut remix, current) = (document.entry().duplicate(), document.current());
        (remix.level.title, remix.level.author) =
            (form.title.clone(), form.author.trim().to_owned());
        remix.level.add_model(&original.level, document.about().author_of(&original.level));
        document.splice(None, current..current + 1, vec![original, Arc::new(remix)], current + 1);
        message.say(format!("Level {} is your remix. The original is as it was.", current + 2));
    }
}
