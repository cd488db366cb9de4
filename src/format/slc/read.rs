//! Reading SLC. Nothing that a `DOCTYPE` names is ever loaded.

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Extras, INSTRUCTION};
use crate::format::reading::check_cells;
use crate::format::rows::{RowLine, Sketch};
use crate::format::{Format, ReadError, Reading, ring};
use crate::level::{Level, SavedGame, limits};

/// The texts of a level or of the collection.
#[derive(Default)]
struct Texts {
    standard: Extras,
    exact: Extras,
}

impl Texts {
    fn add_note(&mut self, note: &str) {
        let notes = &mut self.standard.notes;
        if !notes.is_empty() && !note.is_empty() {
            notes.push('\n');
        }
        notes.push_str(note);
    }

    fn merged(self) -> Extras {
        let either =
            |exact: String, standard: String| if exact.is_empty() { standard } else { exact };
        Extras {
            title: either(self.exact.title, self.standard.title),
            author: either(self.exact.author, self.standard.author),
            notes: either(self.exact.notes, self.standard.notes),
            ..self.exact
        }
    }
}

#[derive(Default)]
struct OpenLevel {
    line: usize,
    texts: Texts,
    rows: Vec<RowLine<'static>>,
    ring_is_marked: bool,
}

#[derive(Default)]
struct Parser {
    collection: Texts,
    open: Option<OpenLevel>,
    closed: Vec<(usize, Extras, Result<Sketch<'static>, ReadError>)>,
    /// The text of the innermost element so far.
    content: String,
    depth: usize,
    line: usize,
}

type Fault = Box<dyn std::error::Error>;

impl Parser {
    fn texts(&mut self) -> &mut Texts {
        self.open.as_mut().map_or(&mut self.collection, |level| &mut level.texts)
    }

    fn start(&mut self, element: &BytesStart<'_>) -> Result<(), Fault> {
        let name = element.local_name().into_inner();
        match name {
            _ if self.depth == 0 && name != "SokobanLevels" => {
                return Err(format!("the XML starts with <{name}>, not <SokobanLevels>").into());
            }
            "Level" if self.open.is_some() => return Err("a <Level> inside another".into()),
            "Level" => self.open = Some(OpenLevel { line: self.line, ..OpenLevel::default() }),
            _ => {}
        }
        self.depth += 1;
        self.content.clear();
        // The check for repeated names takes quadratic time, and the last one may as well win.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
            match (name, attribute.key.into_inner()) {
                ("Level", "Id") => self.texts().standard.title = value,
                ("Level" | "LevelCollection", "Copyright") => self.texts().standard.author = value,
                _ => {}
            }
        }
        Ok(())
    }

    fn end(&mut self, name: &str) {
        self.depth = self.depth.saturating_sub(1);
        let content = std::mem::take(&mut self.content);
        match (name, &mut self.open) {
            ("L", Some(level)) => {
                level.rows.push(RowLine { number: self.line, text: content.into() })
            }
            ("Level", open) => self.closed.extend(open.take().map(|level| {
                let sketch = Sketch::measure(level.line, level.rows, level.ring_is_marked);
                (level.line, level.texts.merged(), sketch)
            })),
            ("Title", None) => self.collection.standard.title = content.trim().to_owned(),
            ("Description", _) => self.texts().add_note(content.trim()),
            _ if content.trim().is_empty() => {}
            _ => self.texts().add_note(&format!("{name}: {}", content.trim())),
        }
    }

    fn take(&mut self, event: Event<'_>) -> Result<(), Fault> {
        match event {
            Event::Start(element) => self.start(&element)?,
            Event::End(element) => self.end(element.local_name().into_inner()),
            Event::Text(text) => self.content.push_str(&text),
            Event::CData(text) => self.content.push_str(&text),
            Event::GeneralRef(reference) => self.content.push(resolve(&reference)?),
            Event::Comment(comment) if comment.trim() == ring::MARK => {
                if let Some(level) = &mut self.open {
                    level.ring_is_marked = true;
                }
            }
            Event::PI(instruction) if instruction.target() == INSTRUCTION => {
                self.texts().exact =
                    ron::from_str(instruction.content()).map_err(|error| error.code)?;
            }
            Event::Eof if self.depth > 0 => return Err("the file ends inside an element".into()),
            _ => {}
        }
        Ok(())
    }
}

fn resolve(reference: &BytesRef<'_>) -> Result<char, Fault> {
    let named = || quick_xml::escape::resolve_xml_entity(reference)?.chars().next();
    let sign = reference.resolve_char_ref()?.or_else(named);
    sign.ok_or_else(|| format!("&{}; is not an entity of XML itself", &**reference).into())
}

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parser = Parser { line: 1, ..Parser::default() };
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| ReadError::at_offset(text, reader.error_position() as usize, error))?;
        let is_last = event == Event::Eof;
        parser.take(event).map_err(|fault| ReadError::at_offset(text, offset, fault))?;
        if parser.depth > limits::NESTING {
            return Err(ReadError::too_deep(text, offset));
        }
        if is_last {
            return finish(parser);
        }
        let consumed = text.as_bytes().get(offset..reader.buffer_position() as usize);
        parser.line += consumed.unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
    }
}

fn finish(parser: Parser) -> Result<Reading, ReadError> {
    check_cells(parser.closed.iter().flat_map(|(_, _, sketch)| sketch).map(Sketch::cells))?;
    let mut reading = Reading::new(Format::Slc);
    let Extras { title, author, notes, .. } = parser.collection.merged();
    let collection = &mut reading.collection;
    (collection.title, collection.author, collection.notes) = (title, author, notes);
    for (line, Extras { title, author, notes, solution, saved_games }, sketch) in parser.closed {
        let saved_games = saved_games.into_iter().map(SavedGame::from).collect();
        match sketch.and_then(|sketch| sketch.build()) {
            Ok(board) => {
                reading.add(Level { title, author, notes, board, solution, saved_games }, line)
            }
            Err(error) => reading.add_bad(title, error),
        }
    }
    Ok(reading)
}
