//! Which credit is due when a level goes from one collection to another.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::credits::{Credit, Notes, UNKNOWN_AUTHOR, with_author};
use super::{Collection, Level, OtherGame, counted};

const SEE_ABOVE: &str = "Its notice is among the notes above.";

/// The collection that some levels are taken from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// `None` if there is nothing to call it by, or nothing to credit.
    name: Option<String>,
    author: String,
    notes: Notes,
    /// The notices that stand between its levels, each with the index of the first level below it.
    sections: Vec<(usize, String)>,
    /// The credits that only its unpublished levels cite.
    private_sources: HashSet<String>,
    /// The lines that name the game of its levels. They go with each level, and not with the notice.
    game_lines: String,
    is_foreign: bool,
    /// Whether it is known to be the user's own, whatever it is signed with.
    pub is_users: bool,
}

/// In a file that joins several collections, the notice of each is read as notes of the level above it.
fn notice_of_a_section(level: &Level) -> Option<String> {
    let has_any =
        |text: &str, words: [&str; 2]| words.iter().any(|it| text.to_lowercase().contains(it));
    (level.sources().next().is_none() && has_any(&level.notes, ["collection", "levels"]))
        .then_some(())?;
    let paragraphs = level.notes.split("\n\n").filter(|it| has_any(it, ["copyright", "©"]));
    Some(paragraphs.collect::<Vec<&str>>().join("\n\n")).filter(|notice| !notice.is_empty())
}

impl Origin {
    /// `about` had these `levels` in a `file` of this name. If it names nothing and nobody, it is
    /// taken for the user's own loose levels, unless something else shows that it `is_foreign`.
    pub fn new<'a>(
        about: &Collection,
        levels: impl Iterator<Item = &'a Level>,
        file: Option<&str>,
        is_foreign: bool,
    ) -> Self {
        let mut notes = Notes::of(&about.notes);
        let (game_lines, others): (Vec<&str>, Vec<&str>) =
            notes.own.lines().partition(|line| OtherGame::named_in_line(line).is_some());
        let game_lines = game_lines.join("\n");
        notes.own = others.join("\n");
        let has_header = !about.author.is_empty() || !notes.own.is_empty();
        let title = match (about.title.trim(), file) {
            ("", Some(file)) if has_header || is_foreign => Some(file.to_owned()),
            ("", _) => has_header.then(|| "an untitled collection".to_owned()),
            (title, _) => Some(format!("“{title}”")),
        };
        // Nothing that an unpublished level says may get into a public credit.
        let (private, public): (Vec<(usize, &Level)>, Vec<_>) =
            (1..).zip(levels).partition(|(_, level)| level.unpublished);
        let mut private_sources: HashSet<String> =
            private.iter().flat_map(|(_, level)| level.sources()).map(str::to_owned).collect();
        public
            .iter()
            .flat_map(|(_, it)| it.sources())
            .for_each(|it| _ = private_sources.remove(it));
        let sections =
            public.iter().filter_map(|&(next, it)| Some((next, notice_of_a_section(it)?)));
        let mut sections: Vec<(usize, String)> = sections.collect();
        // Where many levels have one, each is the level's own.
        if 4 * sections.len() > public.len() {
            sections.clear();
        }
        let name = title.map(|title| with_author(title, &about.author));
        let author = about.author.clone();
        Self {
            name,
            author,
            notes,
            sections,
            private_sources,
            game_lines,
            is_foreign,
            is_users: false,
        }
    }
}

/// A collection while it takes in levels from others.
pub struct Host<'a> {
    about: &'a Collection,
    /// Its own name as an origin, and who it belongs to.
    name: Option<String>,
    owner: &'a str,
    notes: Notes,
    /// The index of the credit with each notice, and each name with the index of a credit that has it.
    places: HashMap<String, usize>,
    named: HashSet<(String, usize)>,
    has_new_notes: bool,
    /// The notices that have been taken from between the levels of a file.
    sections: Vec<String>,
    /// How many of the levels have been given [`UNKNOWN_AUTHOR`].
    unknown: usize,
}

impl<'a> Host<'a> {
    /// If `about` names no author, it is taken to belong to `user`, who may be nameless too.
    pub fn new(about: &'a Collection, user: &'a str) -> Self {
        let (name, notes) =
            (Origin::new(about, [].into_iter(), None, false).name, Notes::of(&about.notes));
        let numbered = || notes.credits.iter().enumerate();
        let named = numbered().flat_map(|(at, it)| it.names.iter().map(move |it| (it.clone(), at)));
        Self {
            name: name.filter(|_| !about.title.is_empty()),
            owner: if about.author.is_empty() { user } else { &about.author },
            places: numbered().map(|(at, it)| (it.notice.clone(), at)).collect(),
            named: named.collect(),
            about,
            notes,
            has_new_notes: false,
            sections: Vec::new(),
            unknown: 0,
        }
    }

    /// Writes on each level who made it and where it came from, and takes over the notices that go
    /// with them. Each comes with its index in the `origin`.
    pub fn admit<'b>(
        &mut self,
        levels: impl Iterator<Item = (usize, &'b mut Level)>,
        origin: &Origin,
    ) {
        let Origin { name, notes: Notes { own: notice, credits }, sections, .. } = origin;
        let is_owners = |author: &str| {
            !author.is_empty() && author == self.owner || origin.is_users && author == origin.author
        };
        let usual_game = self.about.other_game();
        let is_same_pack = name.is_some() && *name == self.name && self.notes.own.contains(notice);
        let borrowed: HashSet<&str> =
            credits.iter().flat_map(|it| &it.names).map(String::as_str).collect();
        let (mut cited, mut due_sections): (HashSet<&str>, BTreeSet<usize>) = Default::default();
        let (mut is_credited, mut has_uncited) = (false, false);
        for (index, level) in levels {
            level.keep_game(&origin.game_lines, usual_game);
            let sources: Vec<&str> =
                level.sources().filter_map(|it| borrowed.get(it).copied()).collect();
            if level.author.is_empty() {
                level.author.clone_from(&origin.author);
            }
            let (is_remix, is_own) = (level.models().next().is_some(), is_owners(&level.author));
            // The owner's other files need no credit, unless their notes are all that a borrowed level has.
            let needs_credit = match is_owners(&origin.author) {
                true => !is_own && !notice.is_empty() && sources.is_empty(),
                false => !is_own || is_remix,
            };
            if let Some(name) = name.as_ref().filter(|_| needs_credit && !is_same_pack) {
                is_credited = true;
                due_sections.extend(sections.partition_point(|it| it.0 <= index).checked_sub(1));
                // An export tells by this line that the credit is only for what stays in.
                if sources.is_empty() || is_remix || level.unpublished {
                    level.add_source(name);
                }
            }
            // A borrowed level that has lost its line may belong to any of the credits.
            has_uncited |= sources.is_empty() && !is_own && level.author != origin.author;
            cited.extend(sources);
            let may_be_others =
                name.is_some() || origin.is_foreign || !self.about.author.is_empty();
            if level.author.is_empty() && !is_own && !is_same_pack && may_be_others {
                UNKNOWN_AUTHOR.clone_into(&mut level.author);
                self.unknown += 1;
            }
        }
        if let Some(name) = name.as_ref().filter(|_| is_credited) {
            self.add_credit(name, notice);
            for (_, notice) in due_sections.into_iter().map(|section| &sections[section]) {
                self.sections.extend((!self.places.contains_key(notice)).then(|| notice.clone()));
                self.add_credit(name, notice);
            }
        }
        let may_be_due = |name: &String| has_uncited && !origin.private_sources.contains(name);
        for Credit { names, notice } in credits {
            let due = names.iter().filter(|name| may_be_due(name) || cited.contains(name.as_str()));
            let notice = if notice == SEE_ABOVE { &origin.notes.own } else { notice };
            due.for_each(|name| self.add_credit(name, notice));
        }
    }

    /// Adds the notes of another of the owner's collections to the own ones, perhaps under its name.
    pub(super) fn keep_notes_of(&mut self, origin: &Origin, with_name: bool) {
        let heading =
            origin.name.as_ref().filter(|_| with_name).map(|name| format!("From {name}."));
        let notes = Some(origin.notes.own.clone()).filter(|notes| !self.notes.own.contains(notes));
        let paragraph = heading.into_iter().chain(notes).collect::<Vec<String>>().join("\n");
        if !self.notes.own.contains(&paragraph) {
            let gap = if self.notes.own.is_empty() { "" } else { "\n\n" };
            self.notes.own.extend([gap, &paragraph]);
            self.has_new_notes = true;
        }
    }

    pub(super) fn has_notes_of(&self, origin: &Origin) -> bool {
        self.notes.own.contains(&origin.notes.own) || self.places.contains_key(&origin.notes.own)
    }

    fn add_credit(&mut self, name: &str, notice: &str) {
        let (is_own, credits) = (self.notes.own.contains(notice), &mut self.notes.credits);
        if is_own && self.name.as_deref() == Some(name) {
            return;
        }
        // Where the collection's own words have the notice, they are pointed to and not repeated.
        let notice = if is_own && !notice.is_empty() && !self.places.contains_key(notice) {
            SEE_ABOVE
        } else {
            notice
        };
        let place = *self.places.entry(notice.to_owned()).or_insert(credits.len());
        if place == credits.len() {
            credits.push(Credit { names: Vec::new(), notice: notice.to_owned() });
        }
        if self.named.insert((name.to_owned(), place)) {
            credits[place].names.push(name.to_owned());
            self.has_new_notes = true;
        }
    }

    /// A sentence on the levels that came with no author, and on each notice that was told by its words.
    pub fn remarks(&self) -> Vec<String> {
        let levels = counted(self.unknown, "level");
        let unknown = (self.unknown > 0)
            .then(|| format!("{levels} came with no author, and got “{UNKNOWN_AUTHOR}”."));
        let sections = self.sections.iter().map(|notice| {
            let words = notice.split_whitespace().collect::<Vec<&str>>().join(" ");
            format!("This stood between the levels, and is now in the collection's notes as a notice: {words}")
        });
        unknown.into_iter().chain(sections).collect()
    }

    /// The collection's notes, with the credits of all that it has admitted.
    pub fn notes(&self) -> String {
        if self.has_new_notes { self.notes.text() } else { self.about.notes.clone() }
    }
}
