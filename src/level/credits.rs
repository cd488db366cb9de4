//! The credit that travels with a level from one collection to another.
//!
//! It is kept as plain sentences in the public notes, so that every format and every other program
//! passes it on. A borrowed level has a line `Source: NAME`. The notes of its collection end with
//! a paragraph for each notice, under one or more lines `Includes levels from NAME.`

use std::collections::{HashMap, HashSet};

use super::{Collection, Level, counted};

/// The author of a level that came with none.
pub const UNKNOWN_AUTHOR: &str = "Unknown";
const SOURCE: &str = "Source: ";
const AFTER: &str = "After: ";
const HEADING: [&str; 2] = ["Includes levels from ", "."];

/// A notice, and the names of the collections that came with it.
#[derive(Clone, Debug, Default)]
pub struct Credit {
    names: Vec<String>,
    notice: String,
}

impl Credit {
    pub fn text(&self) -> String {
        let headings = self.names.iter().map(|name| [HEADING[0], name, HEADING[1]].concat());
        let notice = Some(self.notice.clone()).filter(|notice| !notice.is_empty());
        headings.chain(notice).collect::<Vec<String>>().join("\n")
    }
}

/// A collection's notes, parted into its own words and the credits that follow them.
fn parted(notes: &str) -> (&str, Vec<Credit>) {
    let (mut own_length, mut credits) = (0, Vec::<Credit>::new());
    for line in notes.split_inclusive('\n') {
        let name =
            line.trim_end().strip_prefix(HEADING[0]).and_then(|it| it.strip_suffix(HEADING[1]));
        match (name, credits.last_mut()) {
            (Some(name), Some(last)) if last.notice.is_empty() => last.names.push(name.to_owned()),
            (Some(name), _) => {
                credits.push(Credit { names: vec![name.to_owned()], notice: String::new() })
            }
            (None, Some(last)) => last.notice += line,
            (None, None) => own_length += line.len(),
        }
    }
    credits.iter_mut().for_each(|it| it.notice.truncate(it.notice.trim_end().len()));
    (notes[..own_length].trim_end(), credits)
}

/// Such as "“Cellar” by Bo". `title` is as it is to be written.
fn with_author(title: String, author: &str) -> String {
    let name = if author.trim().is_empty() { title } else { format!("{title} by {author}") };
    name.split_whitespace().collect::<Vec<&str>>().join(" ")
}

fn is_credit_line(line: &str) -> bool {
    line.starts_with(SOURCE) || line.starts_with(AFTER)
}

impl Collection {
    /// The credits in its notes, for the levels that it has borrowed.
    pub(crate) fn credits(&self) -> Vec<Credit> {
        parted(&self.notes).1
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

    /// Whose level it is after, if it is a remix.
    pub(crate) fn models(&self) -> impl Iterator<Item = &str> {
        self.notes.lines().filter_map(|line| line.strip_prefix(AFTER))
    }

    pub(crate) fn add_credit_line(&mut self, line: &str) {
        let gap = match self.notes.lines().next_back() {
            _ if self.notes.lines().any(|own| own == line) => return,
            None => "",
            Some(last) if is_credit_line(last) => "\n",
            Some(_) => "\n\n",
        };
        self.notes = [self.notes.trim_end_matches('\n'), gap, line].concat();
    }

    /// The line that says, in the notes of a remix, that it is after this level by `author`.
    pub(crate) fn line_for_remix(&self, author: &str) -> String {
        let title = match self.title.trim() {
            "" => "an untitled level".to_owned(),
            title => format!("“{title}”"),
        };
        let is_known = !["", UNKNOWN_AUTHOR].contains(&author);
        [AFTER, &with_author(title, if is_known { author } else { "an unknown author" })].concat()
    }
}

/// The collection that some levels are taken from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// `None` if there is nothing to call it by, or nothing to credit.
    name: Option<String>,
    author: String,
    notice: String,
    /// The notices of the collections that it has borrowed from itself, by their names.
    borrowed: HashMap<String, Vec<String>>,
    is_foreign: bool,
}

impl Origin {
    /// `about` had `count` levels in a `file` of this name. If it names nothing and nobody, it is
    /// taken for the user's own loose levels, unless something else shows that it `is_foreign`.
    pub fn new(about: &Collection, count: usize, file: Option<&str>, is_foreign: bool) -> Self {
        let (notice, credits) = parted(&about.notes);
        let has_header = !about.author.is_empty() || !notice.is_empty();
        let title = match (about.title.trim(), file) {
            ("", Some(file)) if has_header || is_foreign && count > 1 => Some(file.to_owned()),
            ("", _) => has_header.then(|| "an untitled collection".to_owned()),
            (title, _) => Some(format!("“{title}”")),
        };
        let mut borrowed: HashMap<String, Vec<String>> = HashMap::new();
        for Credit { names, notice } in credits {
            names.into_iter().for_each(|it| borrowed.entry(it).or_default().push(notice.clone()));
        }
        Self {
            name: title.map(|title| with_author(title, &about.author)),
            author: about.author.clone(),
            notice: notice.trim_start_matches('\n').to_owned(),
            borrowed,
            is_foreign,
        }
    }
}

/// A collection while it takes in levels from others.
pub struct Host<'a> {
    about: &'a Collection,
    /// Its own name as an origin, and who it belongs to.
    name: Option<String>,
    owner: &'a str,
    own_notes: &'a str,
    credits: Vec<Credit>,
    /// The index of the credit with each notice, and each name with the index of a credit that has it.
    places: HashMap<String, usize>,
    named: HashSet<(String, usize)>,
    has_new_credits: bool,
    /// How many of the levels have been given [`UNKNOWN_AUTHOR`].
    unknown: usize,
}

impl<'a> Host<'a> {
    /// If `about` names no author, it is taken to belong to `user`, who may be nameless too.
    pub fn new(about: &'a Collection, user: &'a str) -> Self {
        let (own_notes, credits) = parted(&about.notes);
        let numbered = || credits.iter().enumerate();
        let named = numbered().flat_map(|(at, it)| it.names.iter().map(move |it| (it.clone(), at)));
        Self {
            name: Origin::new(about, 0, None, false).name.filter(|_| !about.title.is_empty()),
            owner: if about.author.is_empty() { user } else { &about.author },
            places: numbered().map(|(at, it)| (it.notice.clone(), at)).collect(),
            named: named.collect(),
            about,
            own_notes,
            credits,
            has_new_credits: false,
            unknown: 0,
        }
    }

    /// Writes on `level` who made it and where it came from, and takes over the notices that go with it.
    pub fn admit(&mut self, level: &mut Level, origin: &Origin) {
        let mut has_notice = false;
        for name in level.notes.lines().filter_map(|line| line.strip_prefix(SOURCE)) {
            for notice in origin.borrowed.get(name).into_iter().flatten() {
                has_notice |= !notice.is_empty();
                self.add_credit(name, notice);
            }
        }
        if level.author.is_empty() {
            level.author.clone_from(&origin.author);
        }
        let is_owners = |author: &str| !author.is_empty() && author == self.owner;
        let is_same_pack = origin.name.is_some()
            && origin.name == self.name
            && self.own_notes.contains(&origin.notice);
        // The owner's other files need no credit, unless their notes are all that a borrowed level has.
        let needs_none = is_same_pack
            || is_owners(&level.author) && level.models().next().is_none()
            || is_owners(&origin.author) && (has_notice || origin.notice.is_empty());
        if let Some(name) = origin.name.as_ref().filter(|_| !needs_none) {
            self.add_credit(name, &origin.notice);
            level.add_credit_line(&[SOURCE, name].concat());
        }
        let may_be_others = origin.name.is_some() || origin.is_foreign;
        if level.author.is_empty()
            && !is_same_pack
            && (may_be_others || !self.about.author.is_empty())
        {
            UNKNOWN_AUTHOR.clone_into(&mut level.author);
            self.unknown += 1;
        }
    }

    fn add_credit(&mut self, name: &str, notice: &str) {
        let is_own = self.own_notes.contains(notice);
        if is_own && self.name.as_deref() == Some(name) {
            return;
        }
        let notice = if is_own && !self.places.contains_key(notice) { "" } else { notice };
        let place = *self.places.entry(notice.to_owned()).or_insert(self.credits.len());
        if place == self.credits.len() {
            self.credits.push(Credit { names: Vec::new(), notice: notice.to_owned() });
        }
        if self.named.insert((name.to_owned(), place)) {
            self.credits[place].names.push(name.to_owned());
            self.has_new_credits = true;
        }
    }

    /// A sentence on the levels that came with no author, if any did.
    pub fn words_on_unknown(&self) -> Option<String> {
        let levels = counted(self.unknown, "level");
        (self.unknown > 0)
            .then(|| format!("{levels} came with no author, and got “{UNKNOWN_AUTHOR}”."))
    }

    /// The collection's notes, with the credits of all that it has admitted.
    pub fn notes(&self) -> String {
        if !self.has_new_credits {
            return self.about.notes.clone();
        }
        let own = Some(self.own_notes.to_owned()).filter(|notes| !notes.is_empty());
        own.into_iter()
            .chain(self.credits.iter().map(Credit::text))
            .collect::<Vec<String>>()
            .join("\n\n")
    }
}
