//! The manual, compiled in, as blocks of text for the window to lay out. Its pictures stay out.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

macro_rules! pages {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../docs/", $file)))),*] };
}

const FILES: [(&str, &str); 15] = pages![
    "editor.md",
    "verdict.md",
    "designing.md",
    "playing.md",
    "rules.md",
    "collections.md",
    "versions.md",
    "sharing.md",
    "publishing.md",
    "skins.md",
    "games.md",
    "exercise.md",
    "difficulty.md",
    "formats.md",
    "command-line.md"
];

/// A page by its index, and the anchor of one of its headings or else nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub page: usize,
    pub anchor: String,
}

#[derive(Clone, Default)]
pub struct Span {
    pub text: String,
    pub is_stressed: bool,
    pub is_code: bool,
    /// A link to anything but the manual is only text.
    pub link: Option<Place>,
}

pub enum Block {
    Heading {
        depth: usize,
        text: String,
        anchor: String,
    },
    /// A paragraph, or with a bullet or a number an item of a list.
    Text {
        marker: String,
        spans: Vec<Span>,
    },
    Code(String),
    /// Of a table, with the text of each cell.
    Row(Vec<Vec<Span>>),
}

pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub fn pages() -> &'static [Page] {
    static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| (0..FILES.len()).map(page).collect());
    &PAGES
}

fn place_of(link: &str, own_page: usize) -> Option<Place> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let page =
        FILES.iter().position(|(name, _)| *name == file).or(file.is_empty().then_some(own_page))?;
    Some(Place { page, anchor: anchor.to_owned() })
}

/// As GitHub makes it, since the links are written for that.
fn anchor_of(heading: &str) -> String {
    let kept = heading.chars().filter(|&it| it.is_alphanumeric() || " -".contains(it));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn page(index: usize) -> Page {
    let (mut blocks, mut spans, mut cells) = (Vec::new(), Vec::<Span>::new(), Vec::new());
    let (mut style, mut marker, mut number) = (Span::default(), String::new(), None);
    let plain = |spans: &mut Vec<Span>| -> String { spans.drain(..).map(|it| it.text).collect() };
    for event in Parser::new_ext(FILES[index].1, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) => spans.push(Span { text: text.to_string(), ..style.clone() }),
            Event::Code(text) => {
                spans.push(Span { text: text.to_string(), is_code: true, ..style.clone() })
            }
            Event::SoftBreak => spans.push(Span { text: " ".to_owned(), ..style.clone() }),
            Event::Start(Tag::Strong | Tag::Emphasis | Tag::TableHead) => style.is_stressed = true,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => style.is_stressed = false,
            Event::Start(Tag::Link { dest_url, .. }) => style.link = place_of(&dest_url, index),
            Event::End(TagEnd::Link) => style.link = None,
            Event::End(TagEnd::Image) => spans.clear(),
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                marker = number.map_or("•".to_owned(), |it| format!("{it}."));
                number = number.map(|it| it + 1);
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item) if !spans.is_empty() => {
                let (marker, spans) = (std::mem::take(&mut marker), std::mem::take(&mut spans));
                blocks.push(Block::Text { marker, spans });
            }
            Event::End(TagEnd::Heading(level)) => {
                let text = plain(&mut spans);
                blocks.push(Block::Heading {
                    depth: level as usize,
                    anchor: anchor_of(&text),
                    text,
                });
            }
            Event::End(TagEnd::CodeBlock) => {
                blocks.push(Block::Code(plain(&mut spans).trim_end().to_owned()))
            }
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut spans)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                style.is_stressed = false;
                blocks.push(Block::Row(std::mem::take(&mut cells)));
            }
            _ => {}
        }
    }
    let title = FILES[index].1.lines().next().unwrap_or_default().trim_start_matches("# ");
    Page { title: title.to_owned(), blocks }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_leads_to_a_heading() {
        let mut count = 0;
        for block in pages().iter().flat_map(|page| &page.blocks) {
            let spans = match block {
                Block::Text { spans, .. } => spans.clone(),
                Block::Row(cells) => cells.concat(),
                Block::Heading { .. } | Block::Code(_) => continue,
            };
            for Place { page, anchor } in spans.into_iter().filter_map(|it| it.link) {
                let is_it =
                    |it: &Block| matches!(it, Block::Heading { anchor: own, .. } if *own == anchor);
                assert!(
                    anchor.is_empty() || pages()[page].blocks.iter().any(is_it),
                    "{}#{anchor}",
                    FILES[page].0
                );
                count += 1;
            }
        }
        assert!(count > 40);
    }
}
