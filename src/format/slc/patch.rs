//! Changing single elements and attributes of an SLC file, and leaving all else.

use std::cell::RefCell;

use quick_xml::escape::unescape;

use super::nodes::{Node, nodes};
use super::write::{self, Ids};
use super::{Extras, INSTRUCTION, read};
use crate::format::dialect::{self, Frame, Version};
use crate::format::lines::indent_at;
use crate::format::patch::Patch;
use crate::format::{Reading, ring};
use crate::level::{Collection, run_length};

pub struct Dialect {
    ids: RefCell<Ids>,
    is_unicode: bool,
}

/// Changes to the text of a level or of the header.
struct Editor<'a> {
    text: &'a str,
    patch: Patch,
}

impl Editor<'_> {
    fn set_attribute(&mut self, node: &Node, name: &str, markup: &str) {
        match node.attribute(self.text, name) {
            Some(old) if self.text[old.start + 1..old.end - 1] == *markup => {}
            Some(old) => self.patch.replace(old, format!("\"{markup}\"")),
            None if markup.is_empty() => {}
            None => self.patch.insert(node.tag.end - 1, format!(" {name}=\"{markup}\"")),
        }
    }

    /// Updates the width and height attributes in `names`, but only those that the element already
    /// has.
    fn set_size(&mut self, node: &Node, names: [&str; 2], sizes: [usize; 2]) {
        for (name, size) in names.into_iter().zip(sizes) {
            if node.attribute(self.text, name).is_some() {
                self.set_attribute(node, name, &size.to_string());
            }
        }
    }

    /// The white space before a node.
    fn spacing(&self, node: &Node) -> String {
        indent_at(self.text, node.whole.start).map_or(String::new(), |indent| format!("\n{indent}"))
    }

    fn start_of(&self, node: &Node) -> usize {
        self.text[..node.whole.start].trim_end().len()
    }

    /// Puts `new` nodes in the place of the `old`, one for one. Any more go after the last old one,
    /// or else at `place`, each after `spacing`.
    fn replace(&mut self, old: &[&Node], new: &[String], place: usize, spacing: &str) {
        for (index, node) in old.iter().enumerate() {
            match new.get(index) {
                Some(new) if self.text[node.whole.clone()] == *new => {}
                Some(new) => self.patch.replace(node.whole.clone(), new),
                None => self.patch.remove(self.start_of(node)..node.whole.end),
            }
        }
        let more: String = new.iter().skip(old.len()).flat_map(|it| [spacing, it]).collect();
        self.patch.insert(old.last().map_or(place, |last| last.whole.end), more);
    }
}

fn named<'a>(nodes: &'a [Node], depth: usize, names: &[&str]) -> Vec<&'a Node> {
    nodes.iter().filter(|node| node.depth == depth && names.contains(&&*node.name)).collect()
}

/// The width of the widest of the levels in `text`, and the height of the highest.
fn largest_size(text: &str) -> [usize; 2] {
    let nodes = nodes(text);
    let sizes = nodes.split(|node| node.name == "Level").map(|children| {
        let rows = children.iter().filter(|node| node.name == "L");
        let widths = rows.map(|row| run_length::expanded_len(row.content(text)).unwrap_or(0));
        [widths.clone().max().unwrap_or(0), widths.count()]
    });
    write::largest(sizes)
}

impl Dialect {
    pub fn new(text: &str, reading: &Reading) -> Self {
        let ids = nodes(text).into_iter().filter(|node| node.name == "Level").filter_map(|level| {
            let id = level.attribute(text, "Id")?;
            Some(unescape(&text[id.start + 1..id.end - 1]).ok()?.into_owned())
        });
        let is_unicode = reading.charset.is_unicode();
        Self { ids: RefCell::new(Ids::after(ids)), is_unicode }
    }

    /// Escapes non-ASCII signs unless the file is Unicode. A character reference is valid in any
    /// encoding.
    fn encodable(&self, markup: String) -> String {
        let spell = |sign: char| {
            if sign.is_ascii() { sign.to_string() } else { format!("&#{};", u32::from(sign)) }
        };
        if self.is_unicode { markup } else { markup.chars().map(spell).collect() }
    }
}

impl dialect::Dialect for Dialect {
    fn about(&self, frame: &Frame<'_>, old: &Collection, new: &Collection) -> Patch {
        let mut editor = Editor { text: frame.text, patch: Patch::default() };
        let all = nodes(frame.header());
        let [list] = named(&all, 1, &["LevelCollection"])[..] else { return editor.patch };
        let (place, spacing) = (editor.start_of(list), editor.spacing(list));
        let mut fresh = write::Header::of(new);
        let instructions =
            [named(&all, 1, &[INSTRUCTION]), named(&all, 2, &[INSTRUCTION])].concat();
        if old.title != new.title {
            let first = all.iter().find(|node| node.depth == 1).unwrap_or(list);
            let place = editor.start_of(first);
            editor.replace(&named(&all, 1, &["Title"]), &[fresh.title], place, &spacing);
        }
        if old.notes == new.notes {
            let old = read::extras_of(instructions.last().map(|it| &frame.text[it.whole.clone()]));
            (fresh.extras.notes, fresh.extras.no_notes) = (old.notes, old.no_notes);
        } else {
            let known = named(&all, 1, &["Description", "Email", "Url"]);
            editor.replace(&known, &fresh.notes, place, &spacing);
            let footer =
                nodes(frame.text[frame.levels.end..].split_once('>').map_or("", |it| it.1));
            if all.iter().filter(|it| it.depth == 1).chain(&footer).any(Node::is_unknown) {
                fresh.extras.set_notes(&new.notes);
            }
        }
        if old.author != new.author {
            editor.set_attribute(list, "Copyright", &fresh.author);
        }
        if !dialect::has_same_about(old, new) {
            let instruction = Vec::from_iter(write::instruction(&fresh.extras));
            editor.replace(&instructions, &instruction, list.tag.end, &(spacing + "  "));
        }
        let levels: String = frame.new_levels.iter().map(|piece| piece.text(frame.text)).collect();
        editor.set_size(list, ["MaxWidth", "MaxHeight"], largest_size(&levels));
        editor.patch.map_new_text(|markup| self.encodable(markup))
    }

    fn change(&self, core: &str, old: Version<'_>, new: Version<'_>) -> Option<Patch> {
        let (old, new, all) = (old.level, new.level, nodes(core));
        let mut editor = Editor { text: core, patch: Patch::default() };
        let (level, rows, instructions) =
            (all.first()?, named(&all, 1, &["L"]), named(&all, 1, &[INSTRUCTION]));
        let (first, end) = (*rows.first()?, rows.last()?.whole.end);
        let (start, spacing) = (editor.start_of(first), editor.spacing(first));
        let mut extras: Extras =
            read::extras_of(instructions.last().map(|it| &core[it.whole.clone()]));
        if old.title != new.title {
            editor.set_attribute(level, "Id", &self.ids.borrow_mut().take(&new.title, &mut extras));
        }
        if old.author != new.author {
            let author = write::one_line(&new.author, &mut extras.author);
            editor.set_attribute(level, "Copyright", &author);
        }
        if old.notes != new.notes {
            editor.replace(&named(&all, 1, &["Description"]), &[], end, "");
            extras.set_notes(&new.notes);
            extras.no_notes &=
                all.iter().any(|it| it.depth == 1 && !["L", INSTRUCTION].contains(&&*it.name));
        }
        let mut size = largest_size(core);
        if old.board != new.board {
            let exported = ring::export(&new.board);
            let mark = Vec::from_iter(exported.ring_added.then(write::ring_mark));
            editor.replace(&named(&all, 1, &[ring::MARK]), &mark, start, &spacing);
            // A row that has not changed keeps the spaces at its end.
            let element = |(index, row): (usize, &String)| {
                let old = rows.get(index).map(|it| it.content(core));
                let same = old.filter(|it| it.trim_end() == row && it.len() <= new.board.columns());
                format!("<L>{}</L>", same.unwrap_or(row))
            };
            let elements: Vec<String> = exported.rows.iter().enumerate().map(element).collect();
            editor.replace(&rows, &elements, end, &spacing);
            size = write::size_of_rows(&exported.rows);
        }
        editor.set_size(level, ["Width", "Height"], size);
        let instruction = Vec::from_iter(write::instruction(&extras.with_fields_of(new)));
        editor.replace(&instructions, &instruction, end, &spacing);
        Some(editor.patch.map_new_text(|markup| self.encodable(markup)))
    }

    fn imitate(&self, core: &str, _: Version<'_>, new: Version<'_>, _: usize) -> Option<String> {
        let spacing = |at: usize| indent_at(core, at).map_or(String::new(), |it| format!("\n{it}"));
        let (inner, outer) = (spacing(nodes(core).get(1)?.whole.start), spacing(core.rfind("</")?));
        Some(self.encodable(write::level(new.level, &mut self.ids.borrow_mut(), &inner, &outer)))
    }

    fn has_comment(&self, between: &str) -> bool {
        between.contains('<')
    }

    fn joint(&self, own: &str) -> String {
        own.to_owned()
    }
}
