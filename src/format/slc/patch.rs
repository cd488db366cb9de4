//! Changing single elements and attributes of an SLC file, and leaving all else.

use std::cell::RefCell;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::write::{self, Ids};
use super::{INSTRUCTION, read};
use crate::format::lines::indent_at;
use crate::format::patch::Patch;
use crate::format::rewrite::{self, Version};
use crate::format::ring;
use crate::level::Collection;

pub struct Dialect(RefCell<Ids>);

/// An element, our instruction, or our comment.
struct Node {
    name: String,
    whole: Range<usize>,
    /// Its start tag.
    tag: Range<usize>,
}

/// The nodes at most `depth` elements down, in order.
fn nodes(text: &str, depth: usize) -> Vec<Node> {
    let (mut reader, mut nodes, mut open) =
        (Reader::from_str(text), Vec::<Node>::new(), Vec::new());
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let tag = start..reader.buffer_position() as usize;
        let name = match &event {
            Ok(Event::Start(element) | Event::Empty(element)) => element.local_name().into_inner(),
            Ok(Event::PI(instruction)) if instruction.target() == INSTRUCTION => INSTRUCTION,
            Ok(Event::Comment(comment)) if comment.trim() == ring::MARK => ring::MARK,
            Ok(Event::End(_)) => {
                if let Some(node) =
                    open.pop().flatten().and_then(|index: usize| nodes.get_mut(index))
                {
                    node.whole.end = tag.end;
                }
                continue;
            }
            Ok(Event::Eof) | Err(_) => return nodes,
            Ok(_) => continue,
        };
        let is_kept = open.len() <= depth;
        if matches!(event, Ok(Event::Start(_))) {
            open.push(is_kept.then_some(nodes.len()));
        }
        nodes.extend(is_kept.then(|| Node { name: name.to_owned(), whole: tag.clone(), tag }));
    }
}

/// The range of an attribute's value in a start tag, with its quotes.
fn attribute(text: &str, tag: &Range<usize>, name: &str) -> Option<Range<usize>> {
    let mut at = tag.start;
    loop {
        let equals = at + text[at..tag.end].find('=')?;
        let start = equals + text[equals..tag.end].find(['"', '\''])?;
        let end = start + 2 + text[start + 1..tag.end].find(&text[start..=start])?;
        if text[at..equals].split_whitespace().next_back() == Some(name) {
            return Some(start..end);
        }
        at = end;
    }
}

fn set_attribute(patch: &mut Patch, text: &str, tag: &Range<usize>, name: &str, markup: &str) {
    match attribute(text, tag, name) {
        Some(value) => patch.replace(value, format!("\"{markup}\"")),
        None if markup.is_empty() => {}
        None => patch.insert(tag.end - 1, format!(" {name}=\"{markup}\"")),
    }
}

/// The white space before a node.
fn spacing(text: &str, node: &Node) -> String {
    indent_at(text, node.whole.start).map_or(String::new(), |indent| format!("\n{indent}"))
}

fn remove(patch: &mut Patch, text: &str, node: &Node) {
    patch.remove(text[..node.whole.start].trim_end().len()..node.whole.end);
}

impl Dialect {
    pub fn new(collection: &Collection) -> Self {
        Self(RefCell::new(Ids::avoiding(collection)))
    }
}

impl rewrite::Dialect for Dialect {
    fn about(&self, text: &str, header: Range<usize>, old: &Collection, new: &Collection) -> Patch {
        let mut patch = Patch::default();
        let nodes = nodes(&text[header], 2);
        let Some(list) = nodes.iter().find(|node| node.name == "LevelCollection") else {
            return patch;
        };
        let (fresh, was, spacing) =
            (write::Header::of(new), write::Header::of(old), spacing(text, list));
        let own: Vec<&Node> = nodes
            .iter()
            .skip(1)
            .filter(|node| node.whole.start < list.tag.start && node.name != INSTRUCTION)
            .collect();
        let mut set = |is_meant: &dyn Fn(&str) -> bool, elements: &[String]| {
            let outermost = |node: &&&Node| {
                own.iter().all(|other| {
                    other.whole == node.whole || !other.whole.contains(&node.whole.start)
                })
            };
            let meant: Vec<&&Node> =
                own.iter().filter(outermost).filter(|node| is_meant(&node.name)).collect();
            let place = text[..meant.first().map_or(list.tag.start, |node| node.whole.start)]
                .trim_end()
                .len();
            patch.insert(
                place,
                elements.iter().map(|element| format!("{spacing}{element}")).collect::<String>(),
            );
            meant.into_iter().for_each(|node| remove(&mut patch, text, node));
        };
        if old.title != new.title {
            set(&|name| name == "Title", std::slice::from_ref(&fresh.title));
        }
        if old.notes != new.notes {
            set(&|name| name != "Title", &fresh.notes);
        }
        if old.author != new.author {
            set_attribute(&mut patch, text, &list.tag, "Copyright", &fresh.author);
        }
        if was.instruction != fresh.instruction {
            nodes
                .iter()
                .filter(|node| node.name == INSTRUCTION)
                .for_each(|node| remove(&mut patch, text, node));
            patch.insert(
                list.tag.end,
                fresh.instruction.map(|it| format!("{spacing}  {it}")).unwrap_or_default(),
            );
        }
        patch
    }

    fn change(&self, core: &str, old: Version<'_>, new: Version<'_>) -> Option<Patch> {
        let (old, new, mut patch) = (old.level, new.level, Patch::default());
        let nodes = nodes(core, 1);
        let (level, children) = nodes.split_first()?;
        let rows: Vec<&Node> = children.iter().filter(|node| node.name == "L").collect();
        let (first, last) = (rows.first()?, rows.last()?);
        let mut extras = read::extras_of(
            children.iter().find(|node| node.name == INSTRUCTION).map(|it| &core[it.whole.clone()]),
        );
        if old.title != new.title {
            let id = self.0.borrow_mut().take(&new.title, &mut extras);
            set_attribute(&mut patch, core, &level.tag, "Id", &id);
        }
        if old.author != new.author {
            set_attribute(
                &mut patch,
                core,
                &level.tag,
                "Copyright",
                &write::one_line(&new.author, &mut extras.author),
            );
        }
        if old.notes != new.notes {
            let is_note = |node: &&Node| !["L", INSTRUCTION, ring::MARK].contains(&&*node.name);
            children.iter().filter(is_note).for_each(|node| remove(&mut patch, core, node));
            extras.notes.clone_from(&new.notes);
        }
        let spacing = spacing(core, first);
        if old.board != new.board {
            let exported = ring::export(&new.board);
            match children.iter().find(|node| node.name == ring::MARK) {
                Some(mark) if !exported.ring_added => remove(&mut patch, core, mark),
                None if exported.ring_added => {
                    patch.insert(first.whole.start, format!("<!-- {} -->{spacing}", ring::MARK))
                }
                _ => {}
            }
            for (index, node) in rows.iter().enumerate() {
                match exported.rows.get(index) {
                    Some(row)
                        if core[node.tag.end..node.whole.end]
                            .trim_end_matches("</L>")
                            .trim_end()
                            == row => {}
                    Some(row) => patch.replace(node.whole.clone(), format!("<L>{row}</L>")),
                    None => remove(&mut patch, core, node),
                }
            }
            patch.insert(
                last.whole.end,
                exported
                    .rows
                    .iter()
                    .skip(rows.len())
                    .map(|row| format!("{spacing}<L>{row}</L>"))
                    .collect::<String>(),
            );
            let width = exported.rows.iter().map(String::len).max().unwrap_or(0);
            for (name, size) in [("Width", width), ("Height", exported.rows.len())] {
                if attribute(core, &level.tag, name).is_some() {
                    set_attribute(&mut patch, core, &level.tag, name, &size.to_string());
                }
            }
        }
        let instruction = write::instruction(&write::with_games(extras, new));
        match children.iter().find(|node| node.name == INSTRUCTION) {
            Some(own) if instruction.as_deref() == Some(&core[own.whole.clone()]) => {}
            own => {
                own.into_iter().for_each(|own| remove(&mut patch, core, own));
                patch.insert(
                    last.whole.end,
                    instruction.map(|it| format!("{spacing}{it}")).unwrap_or_default(),
                );
            }
        }
        Some(patch)
    }

    fn imitate(&self, core: &str, _: Version<'_>, new: Version<'_>, _: usize) -> Option<String> {
        let inner = spacing(core, nodes(core, 1).get(1)?);
        let outer = core
            .rfind("</")
            .and_then(|end| indent_at(core, end))
            .map_or(String::new(), |it| format!("\n{it}"));
        Some(write::level(new.level, &mut self.0.borrow_mut(), &inner, &outer))
    }

    fn has_comment(&self, between: &str) -> bool {
        between.contains('<')
    }

    fn joint(&self, own: &str) -> String {
        own.to_owned()
    }
}
