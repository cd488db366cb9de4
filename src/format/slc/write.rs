//! Writing SLC.

use std::collections::HashMap;

use quick_xml::escape::escape;

use super::{Extras, INSTRUCTION};
use crate::format::ring;
use crate::level::{Collection, Level};

pub fn write(collection: &Collection) -> String {
    let Header { title, notes, author, extras } = Header::of(collection);
    let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n".to_owned();
    text.extend([title].iter().chain(&notes).flat_map(|element| ["  ", element, "\n"]));
    let sizes =
        collection.levels.iter().map(|level| size_of_rows(&ring::export(&level.board).rows));
    let [width, height] = largest(sizes);
    text += &format!(
        "  <LevelCollection Copyright=\"{author}\" MaxWidth=\"{width}\" MaxHeight=\"{height}\">\n"
    );
    text.extend(instruction(&extras).map(|instruction| format!("    {instruction}\n")));
    let mut ids = Ids::default();
    for own in &collection.levels {
        text.extend(["    ", &level(own, &mut ids, "\n      ", "\n    "), "\n"]);
    }
    text + "  </LevelCollection>\n</SokobanLevels>\n"
}

/// What is written about a collection, as XML.
pub struct Header {
    pub title: String,
    /// The description, and the elements that were read as its last lines.
    pub notes: Vec<String>,
    pub author: String,
    pub extras: Extras,
}

impl Header {
    pub fn of(about: &Collection) -> Self {
        let (data, private_notes) = (about.data.clone(), about.private_notes.clone());
        let mut extras = Extras { data, private_notes, ..Extras::default() };
        let (mut description, mut notes) = (about.notes.as_str(), Vec::new());
        for name in ["Url", "Email"] {
            let (rest, line) = description.rsplit_once('\n').unwrap_or(("", description));
            let value = line
                .strip_prefix(name)
                .and_then(|line| line.strip_prefix(": "))
                .filter(|it| !it.is_empty());
            if let Some(value) = value
                .filter(|it| plain(it, false) == *it && (rest.is_empty() == (line == description)))
            {
                notes.insert(0, format!("<{name}>{}</{name}>", escape(value)));
                description = rest;
            }
        }
        // Other programs show no notes of a level, so a remix gets its credit here too.
        let remixes: Vec<String> =
            (1..).zip(&about.levels).flat_map(|(number, it)| it.words_on_models(number)).collect();
        let written = plain(&format!("{description}\n\n{}", remixes.join("\n")), true);
        if written != description {
            extras.set_notes(&about.notes);
        }
        notes.insert(0, format!("<Description>{}</Description>", escape(written)));
        let title = format!("<Title>{}</Title>", one_line(&about.title, &mut extras.title));
        let author = one_line(&about.author, &mut extras.author);
        Self { title, notes, author, extras }
    }
}

/// Other programs tell levels apart by their `Id`, so each gets one of its own.
#[derive(Default)]
pub struct Ids {
    /// The ids in use, each with the last number that was added to it to make another one.
    taken: HashMap<String, usize>,
    given: usize,
}

impl Ids {
    /// The ids for adding levels to a file that already uses `ids`.
    pub fn after(ids: impl Iterator<Item = String>) -> Self {
        let taken: HashMap<String, usize> = ids.map(|id| (id, 1)).collect();
        Self { given: taken.len(), taken }
    }

    /// A unique id for a title, as XML. If the id differs from the title, `extras` records the
    /// title.
    pub fn take(&mut self, title: &str, extras: &mut Extras) -> String {
        self.given += 1;
        let stem =
            Some(plain(title, false)).filter(|it| !it.is_empty()).unwrap_or(self.given.to_string());
        let mut id = stem.clone();
        while self.taken.contains_key(&id) {
            id = format!(
                "{stem} ({})",
                self.taken.entry(stem.clone()).and_modify(|last| *last += 1).or_default()
            );
        }
        self.taken.insert(id.clone(), 1);
        (extras.untitled, extras.title) =
            (title.is_empty(), if id == title { "" } else { title }.to_owned());
        escape(id).into_owned()
    }
}

/// The width and the height.
pub fn size_of_rows(rows: &[String]) -> [usize; 2] {
    [rows.iter().map(String::len).max().unwrap_or(0), rows.len()]
}

pub fn largest(sizes: impl Iterator<Item = [usize; 2]>) -> [usize; 2] {
    sizes.fold([0, 0], |most, own| [most[0].max(own[0]), most[1].max(own[1])])
}

pub fn ring_mark() -> String {
    format!("<!-- {} -->", ring::MARK)
}

/// A `<Level>` element. The white space `inner` goes before each child, and `outer` before the end
/// tag.
pub fn level(level: &Level, ids: &mut Ids, inner: &str, outer: &str) -> String {
    let mut extras = Extras { notes: level.notes.clone(), ..Extras::default() };
    let exported = ring::export(&level.board);
    let (id, [width, height]) = (ids.take(&level.title, &mut extras), size_of_rows(&exported.rows));
    let mut text = format!("<Level Id=\"{id}\" Width=\"{width}\" Height=\"{height}\"");
    if !level.author.is_empty() {
        text += &format!(" Copyright=\"{}\"", one_line(&level.author, &mut extras.author));
    }
    text.push('>');
    text.extend(exported.ring_added.then(|| inner.to_owned() + &ring_mark()));
    text.extend(exported.rows.iter().flat_map(|row| [inner, "<L>", row, "</L>"]));
    text.extend(instruction(&extras.with_fields_of(level)).map(|it| format!("{inner}{it}")));
    text + outer + "</Level>"
}

/// `text` trimmed, with a space for each character that would not survive in XML.
fn plain(text: &str, has_lines: bool) -> String {
    let is_safe = |sign: char| {
        let is_layout = has_lines && matches!(sign, '\n' | '\t');
        is_layout || !(sign.is_control() || matches!(sign, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
    };
    text.chars()
        .map(|sign| if is_safe(sign) { sign } else { ' ' })
        .collect::<String>()
        .trim()
        .to_owned()
}

/// A text as XML. If that will not read back the same, the text is put in `exact`.
pub fn one_line(text: &str, exact: &mut String) -> String {
    let plain = plain(text, false);
    *exact = if plain == text { "" } else { text }.to_owned();
    escape(plain).into_owned()
}

pub fn instruction(extras: &Extras) -> Option<String> {
    let record = ron::to_string(extras).ok().filter(|record| record != "()")?;
    // These can only be inside a string. A `>` might end the instruction, and the file's encoding
    // may lack the others.
    let safe = |sign: char| {
        if sign == '>' || !sign.is_ascii() {
            sign.escape_unicode().to_string()
        } else {
            sign.to_string()
        }
    };
    Some(format!("<?{INSTRUCTION} {}?>", record.chars().map(safe).collect::<String>()))
}
