//! Credits as plain sentences in the public notes, where every format and every other program passes them on.
//!
//! A borrowed level has a line `Source: NAME`, and a remix `After: NAME`. The notes of their collection
//! have each source's notice, between one or more headings that name it and a closing line.

use std::collections::HashSet;

use super::{Collection, Level, Removal};

/// The author of a level that came with none.
pub const UNKNOWN_AUTHOR: &str = "Unknown";
const SOURCE: &str = "Source: ";
const AFTER: &str = "After: ";
const AFTER_UNPUBLISHED: &str = "After: an unpublished level";
const HEADING: [&str; 2] = ["Some levels are borrowed from ", "."];
const CLOSING: &str = "(End of that collection's notice.)";

/// A notice, which may be empty, and the names of the collections that came with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credit {
    pub(super) names: Vec<String>,
    pub(super) notice: String,
}

impl Credit {
    /// Its headings and its notice.
    pub fn words(&self) -> String {
        let headings = self.names.iter().map(|name| [HEADING[0], name, HEADING[1]].concat());
        let notice = Some(self.notice.clone()).filter(|notice| !notice.is_empty());
        headings.chain(notice).collect::<Vec<String>>().join("\n")
    }
}

/// A collection's notes, parted into its own words and its credits.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub own: String,
    pub credits: Vec<Credit>,
}

fn name_in_heading(line: &str) -> Option<&str> {
    line.trim().strip_prefix(HEADING[0])?.strip_suffix(HEADING[1])
}

impl Notes {
    /// Headings with no closing line are a credit only if they make a paragraph by themselves.
    /// Otherwise they are somebody's own words that happen to start alike.
    pub fn of(notes: &str) -> Self {
        let lines: Vec<&str> = notes.lines().collect();
        let (mut own, mut credits, mut rest): (Vec<&str>, _, _) =
            (Vec::new(), Vec::new(), &lines[..]);
        while !rest.is_empty() {
            let names: Vec<&str> = rest.iter().map_while(|line| name_in_heading(line)).collect();
            let after = &rest[names.len()..];
            let is_bare = after.first().is_none_or(|line| line.trim().is_empty());
            let length = match names.len() {
                0 => None,
                _ if is_bare => Some(0),
                _ => after
                    .iter()
                    .take_while(|it| name_in_heading(it).is_none())
                    .position(|it| it.trim() == CLOSING),
            };
            let Some(length) = length else {
                own.extend(rest.split_off(..names.len().max(1)).unwrap_or_default());
                continue;
            };
            let names = names.into_iter().map(str::to_owned).collect();
            credits.push(Credit { names, notice: after[..length].join("\n") });
            rest = &after[length + usize::from(!is_bare)..];
            // The blank line that parted it from the words above goes with it.
            own.pop_if(|line| line.trim().is_empty());
        }
        own.drain(..own.iter().take_while(|line| line.trim().is_empty()).count());
        Self { own: own.join("\n").trim_end().to_owned(), credits }
    }

    pub fn text(&self) -> String {
        let closed = |credit: &Credit| match credit.notice.is_empty() {
            true => credit.words(),
            false => format!("{}\n{CLOSING}", credit.words()),
        };
        let own = Some(self.own.clone()).filter(|own| !own.is_empty());
        own.into_iter().chain(self.credits.iter().map(closed)).collect::<Vec<String>>().join("\n\n")
    }
}

/// Such as "“Cellar” by Bo", on one line. `title` is as it is to be written.
pub(super) fn with_author(title: String, author: &str) -> String {
    let name = if author.trim().is_empty() { title } else { format!("{title} by {author}") };
    name.split_whitespace().collect::<Vec<&str>>().join(" ")
}

fn is_credit_line(line: &str) -> bool {
    line.starts_with(SOURCE) || line.starts_with(AFTER)
}

impl Collection {
    /// The credits in its notes, for the levels that it has borrowed.
    pub(crate) fn credits(&self) -> Vec<Credit> {
        Notes::of(&self.notes).credits
    }

    /// For an extract of `all` the levels: drops the credits that belong only to the others.
    pub(super) fn drop_credits_of_others(&mut self, all: &[&Level]) {
        let mut unwanted: HashSet<&str> = all.iter().flat_map(|level| level.sources()).collect();
        self.levels.iter().flat_map(Level::sources).for_each(|name| _ = unwanted.remove(name));
        let mut notes = Notes::of(&self.notes);
        let before = notes.credits.clone();
        notes.credits.retain_mut(|credit| {
            credit.names.retain(|name| !unwanted.contains(name.as_str()));
            !credit.names.is_empty()
        });
        if notes.credits != before {
            self.notes = notes.text();
        }
    }

    /// Its levels are those of `all` with these `indices`. A remix among them no longer names a level
    /// that has been marked as unpublished since.
    pub(super) fn hide_unpublished_models(
        &mut self,
        all: &[&Level],
        indices: &[usize],
    ) -> Vec<Removal> {
        let lines_for = |unpublished: bool| {
            let levels = all.iter().filter(move |level| level.unpublished == unpublished);
            // The level may have been signed since the line was written.
            levels.flat_map(|level| [self.author_of(level), ""].map(|it| level.line_for_remix(it)))
        };
        let mut secrets: HashSet<String> = lines_for(true).collect();
        if !secrets.is_empty() {
            lines_for(false).for_each(|line| _ = secrets.remove(&line));
        }
        let mut removals = Vec::new();
        for (level, &index) in self.levels.iter_mut().zip(indices) {
            if level.credit_lines().any(|line| secrets.contains(line)) {
                let lines = level.notes.split('\n');
                let lines =
                    lines.map(|it| if secrets.contains(it) { AFTER_UNPUBLISHED } else { it });
                level.notes = lines.collect::<Vec<&str>>().join("\n");
                let what = "the name of an unpublished level".to_owned();
                removals.push(Removal { level: Some(index), field: "notes".to_owned(), what });
            }
        }
        removals
    }
}

impl Level {
    /// The lines of its notes that say where it came from, or whose level it is after.
    pub(crate) fn credit_lines(&self) -> impl Iterator<Item = &str> {
        self.notes.lines().filter(|line| is_credit_line(line))
    }

    /// The lines of its notes that are neither those nor blank.
    pub(crate) fn own_note_lines(&self) -> impl Iterator<Item = &str> {
        self.notes.lines().filter(|line| !is_credit_line(line) && !line.trim().is_empty())
    }

    /// The collections that it says it came from.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &str> {
        self.notes.lines().filter_map(|line| line.strip_prefix(SOURCE))
    }

    /// Whose level it is after, if it is a remix.
    pub(crate) fn models(&self) -> impl Iterator<Item = &str> {
        self.notes.lines().filter_map(|line| line.strip_prefix(AFTER))
    }

    /// The same as sentences, for the level with this number.
    pub(crate) fn words_on_models(&self, number: usize) -> impl Iterator<Item = String> {
        self.models().map(move |model| format!("{} is after {model}.", self.label(number)))
    }

    pub(super) fn add_source(&mut self, name: &str) {
        self.add_credit_line(&[SOURCE, name].concat());
    }

    /// Says that it is a remix of `model`, a level by `author`. An unpublished one is named only in
    /// the private notes.
    pub(crate) fn add_model(&mut self, model: &Self, author: &str) {
        self.add_credit_line(&model.public_line_for_remix(author));
        if model.unpublished {
            let gap = if self.private_notes.is_empty() { "" } else { "\n" };
            self.private_notes.extend([gap, &model.line_for_remix(author)]);
        }
    }

    fn add_credit_line(&mut self, line: &str) {
        let gap = match self.notes.lines().next_back() {
            _ if self.notes.lines().any(|own| own == line) => return,
            None => "",
            Some(last) if is_credit_line(last) => "\n",
            Some(_) => "\n\n",
        };
        self.notes = [self.notes.trim_end_matches('\n'), gap, line].concat();
    }

    /// The line that says, in the notes of a remix, that it is after this level by `author`.
    pub(crate) fn public_line_for_remix(&self, author: &str) -> String {
        if self.unpublished { AFTER_UNPUBLISHED.to_owned() } else { self.line_for_remix(author) }
    }

    fn line_for_remix(&self, author: &str) -> String {
        let title = match self.title.trim() {
            "" => "an untitled level".to_owned(),
            title => format!("“{title}”"),
        };
        let is_known = !["", UNKNOWN_AUTHOR].contains(&author);
        [AFTER, &with_author(title, if is_known { author } else { "an unknown author" })].concat()
    }
}
