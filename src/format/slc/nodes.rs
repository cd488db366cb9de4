//! Where the elements and attributes of an SLC file are in its text.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::INSTRUCTION;
use crate::format::ring;

/// The node name given to any comment or instruction that is not ours.
const FOREIGN: &str = "";
const ELEMENTS: [&str; 8] =
    ["SokobanLevels", "Title", "Description", "Email", "Url", "LevelCollection", "Level", "L"];
const ATTRIBUTES: [&str; 7] =
    ["Id", "Copyright", "Width", "Height", "MaxWidth", "MaxHeight", "schemaLocation"];

/// An element, an instruction or a comment.
pub struct Node {
    pub name: String,
    pub whole: Range<usize>,
    /// Its start tag.
    pub tag: Range<usize>,
    /// The number of elements round it.
    pub depth: usize,
}

/// The nodes of a text that may lack its last end tags, in order.
pub fn nodes(text: &str) -> Vec<Node> {
    let (mut reader, mut nodes, mut open) =
        (Reader::from_str(text), Vec::<Node>::new(), Vec::<usize>::new());
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let tag = start..reader.buffer_position() as usize;
        let name = match &event {
            Ok(Event::Start(element) | Event::Empty(element)) => element.local_name().into_inner(),
            Ok(Event::PI(instruction)) if instruction.target() == INSTRUCTION => INSTRUCTION,
            Ok(Event::Comment(comment)) if comment.trim() == ring::MARK => ring::MARK,
            Ok(Event::PI(_) | Event::Comment(_)) => FOREIGN,
            Ok(Event::End(_)) if let Some(index) = open.pop() => {
                nodes[index].whole.end = tag.end;
                continue;
            }
            Ok(Event::Eof) | Err(_) => return nodes,
            Ok(_) => continue,
        };
        nodes.push(Node { name: name.to_owned(), whole: tag.clone(), tag, depth: open.len() });
        open.extend(matches!(event, Ok(Event::Start(_))).then_some(nodes.len() - 1));
    }
}

impl Node {
    /// The name of each attribute, and the range of its value with the quotes.
    fn attributes<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, Range<usize>)> {
        let (mut at, text) = (self.tag.start, &text[..self.tag.end]);
        std::iter::from_fn(move || {
            let equals = at + text[at..].find('=')?;
            let start = equals + text[equals..].find(['"', '\''])?;
            let end = start + 2 + text[start + 1..].find(&text[start..=start])?;
            let name = text[std::mem::replace(&mut at, end)..equals].split_whitespace().next_back();
            Some((name?, start..end))
        })
    }

    /// The range of an attribute's value, with its quotes.
    pub fn attribute(&self, text: &str, name: &str) -> Option<Range<usize>> {
        self.attributes(text).find_map(|(own, value)| (own == name).then_some(value))
    }

    /// What is between its tags.
    pub fn content<'a>(&self, text: &'a str) -> &'a str {
        text[self.tag.end..self.whole.end].rsplit_once("</").map_or("", |(content, _)| content)
    }

    /// Whether it is an element that SLC itself does not have.
    pub fn is_unknown(&self) -> bool {
        ![FOREIGN, INSTRUCTION, ring::MARK].contains(&&*self.name)
            && !ELEMENTS.contains(&&*self.name)
    }
}

/// Comments, text after the end, and tags with an element or an attribute that SLC does not have.
pub fn comments(text: &str) -> Vec<&str> {
    let is_known = |name: &str| {
        name.starts_with("xmlns") || ATTRIBUTES.contains(&name.trim_start_matches("xsi:"))
    };
    let is_foreign = |node: &Node| match &*node.name {
        INSTRUCTION | ring::MARK => false,
        name => !ELEMENTS.contains(&name) || node.attributes(text).any(|(it, _)| !is_known(it)),
    };
    let after =
        text.rsplit_once("SokobanLevels>").map(|(_, rest)| rest.trim()).filter(|it| !it.is_empty());
    nodes(text).into_iter().filter(is_foreign).map(|node| &text[node.tag]).chain(after).collect()
}
