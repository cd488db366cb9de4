//! Reading SLC. Nothing that a `DOCTYPE` names is ever loaded.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::entities::Entities;
use super::{Extras, INSTRUCTION};
use crate::format::patch::spans;
use crate::format::reading::check_cells;
use crate::format::rows::{CheckedRows, RowLine, meaning};
use crate::format::{Fault, Format, ReadError, Reading, ring};
use crate::level::{OtherGame, limits};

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
        let either = |is_empty: bool, exact: String, standard: String| {
            if is_empty || !exact.is_empty() { exact } else { standard }
        };
        Extras {
            title: either(self.exact.untitled, self.exact.title, self.standard.title),
            author: either(false, self.exact.author, self.standard.author),
            notes: either(self.exact.no_notes, self.exact.notes, self.standard.notes),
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
    fault: Option<ReadError>,
}

#[derive(Default)]
struct Parser {
    collection: Texts,
    open: Option<OpenLevel>,
    closed: Vec<(usize, Extras, Result<CheckedRows<'static>, ReadError>)>,
    /// The text of the innermost element so far.
    content: String,
    depth: usize,
    /// The depth of the element whose text is being gathered, markup inside it and all.
    text_depth: Option<usize>,
    entities: Entities,
    line: usize,
    /// The range in the text of the XML event that is being handled.
    place: Range<usize>,
    list_start: usize,
    cores: Vec<Range<usize>>,
}

type XmlError = Box<dyn std::error::Error>;

impl Parser {
    fn texts(&mut self) -> &mut Texts {
        self.open.as_mut().map_or(&mut self.collection, |level| &mut level.texts)
    }

    /// Refuses a level if the text so far, which is in no `<L>`, has a row in it.
    fn check_for_rows(&mut self) {
        let is_row = |line: &str| {
            line.contains('#') && line.len() > 2 && line.chars().all(|it| meaning(it).is_some())
        };
        let lines = self.content.rsplit('\n').map(str::trim).enumerate();
        let Some((lines_back, row)) = lines.filter(|(_, line)| is_row(line)).last() else { return };
        let line = self.line.saturating_sub(lines_back);
        let error = Fault::RowOutsideElement(row.to_owned()).on_line(line);
        match &mut self.open {
            Some(level) => drop(level.fault.get_or_insert(error)),
            None => self.closed.push((line, Extras::default(), Err(error))),
        }
    }

    fn start(&mut self, element: &BytesStart<'_>) -> Result<(), XmlError> {
        let name = element.local_name().into_inner();
        if self.text_depth.is_some() {
            self.depth += 1;
            self.content.extend(name.eq_ignore_ascii_case("br").then_some('\n'));
            return Ok(());
        }
        self.check_for_rows();
        match name {
            _ if self.depth == 0 && name != "SokobanLevels" => {
                return Err(format!("the XML starts with <{name}>, not <SokobanLevels>").into());
            }
            "Level" if self.open.is_some() => return Err("a <Level> inside another".into()),
            "Level" => {
                self.open = Some(OpenLevel { line: self.line, ..OpenLevel::default() });
                self.cores.push(self.place.clone());
            }
            "LevelCollection" if self.cores.is_empty() => self.list_start = self.place.end,
            "Title" | "Description" | "L" => self.text_depth = Some(self.depth),
            _ => {}
        }
        self.depth += 1;
        self.content.clear();
        // The check for repeated names takes quadratic time, and the last one may as well win.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = self.entities.expand(&attribute.value.replace(['\t', '\n'], " "))?;
            match (name, attribute.key.into_inner()) {
                ("Level", "Id") => self.texts().standard.title = value,
                ("Level" | "LevelCollection", "Copyright") => self.texts().standard.author = value,
                (_, key) if OtherGame::named_by(key, &value).is_some() => {
                    self.texts().add_note(&format!("{key}: {value}"))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn end(&mut self, name: &str) {
        self.depth = self.depth.saturating_sub(1);
        if self.text_depth.take_if(|depth| *depth == self.depth).is_none()
            && self.text_depth.is_some()
        {
            return;
        }
        if let Some(core) = self.cores.last_mut().filter(|_| name == "Level") {
            core.end = self.place.end;
        }
        if !["L", "Title", "Description", "Email", "Url"].contains(&name) {
            self.check_for_rows();
        }
        let content = std::mem::take(&mut self.content);
        match (name, &mut self.open) {
            ("L", Some(level)) => {
                level.rows.push(RowLine { number: self.line, text: content.into() })
            }
            ("Level", open) => self.closed.extend(open.take().map(|level| {
                let checked = CheckedRows::measure(level.line, level.rows, level.ring_is_marked);
                (level.line, level.texts.merged(), level.fault.map_or(checked, Err))
            })),
            ("Title", None) => self.collection.standard.title = content.trim().to_owned(),
            ("Description", _) => self.texts().add_note(content.trim()),
            _ if content.trim().is_empty() => {}
            _ => self.texts().add_note(&format!("{name}: {}", content.trim())),
        }
    }

    fn take(&mut self, event: Event<'_>) -> Result<(), XmlError> {
        match event {
            Event::Start(element) => self.start(&element)?,
            Event::End(element) => self.end(element.local_name().into_inner()),
            Event::Text(text) => self.content.push_str(&text),
            Event::CData(text) => self.content.push_str(&text),
            Event::GeneralRef(reference) => {
                self.content.push_str(&self.entities.expand(&format!("&{};", &*reference))?)
            }
            Event::DocType(doctype) => self.entities.declare(&doctype)?,
            Event::Comment(comment) if comment.split_whitespace().eq(ring::MARK.split(' ')) => {
                if let Some(level) = &mut self.open {
                    level.ring_is_marked = true;
                }
            }
            Event::PI(ref instruction) if let Some(record) = record_in(instruction) => {
                if self.cores.is_empty() {
                    self.list_start = self.place.end;
                }
                self.texts().exact = ron::from_str(record).map_err(|error| error.code)?;
            }
            Event::Eof if self.depth > 0 => return Err("the file ends inside an element".into()),
            Event::Eof => self.check_for_rows(),
            _ => {}
        }
        Ok(())
    }
}

/// What follows the target of an instruction of ours. Text from a web page may have other kinds of space.
fn record_in(instruction: &str) -> Option<&str> {
    let (target, record) = instruction.split_once(char::is_whitespace)?;
    (target == INSTRUCTION).then_some(record)
}

/// The extras in a `<?boxwright …?>` instruction, or none if it is missing or malformed.
pub fn extras_of(instruction: Option<&str>) -> Extras {
    let record = instruction.and_then(|it| record_in(it.strip_prefix("<?")?.strip_suffix("?>")?));
    record.and_then(|record| ron::from_str(record).ok()).unwrap_or_default()
}

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parser = Parser { line: 1, ..Parser::default() };
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            Fault::syntax(error).at_offset(text, reader.error_position() as usize)
        })?;
        let is_last = event == Event::Eof;
        parser.place = offset..reader.buffer_position() as usize;
        parser.take(event).map_err(|error| Fault::syntax(error).at_offset(text, offset))?;
        if parser.depth > limits::NESTING {
            return Err(Fault::TooDeep.at_offset(text, offset));
        }
        if is_last {
            return finish(text, parser);
        }
        let consumed = text.as_bytes().get(offset..reader.buffer_position() as usize);
        parser.line += consumed.unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
    }
}

fn finish(text: &str, parser: Parser) -> Result<Reading, ReadError> {
    check_cells(parser.closed.iter().flat_map(|(_, _, checked)| checked).map(CheckedRows::cells))?;
    let mut reading = Reading::new(Format::Slc);
    let Extras { title, author, notes, private_notes, data, .. } = parser.collection.merged();
    let collection = &mut reading.collection;
    (collection.title, collection.author, collection.notes) = (title, author, notes);
    (collection.private_notes, collection.data) = (private_notes, data);
    reading.spans = spans(text, parser.list_start, &parser.cores, |rest| {
        rest.is_empty() || rest.starts_with("<!--") && rest.ends_with("-->")
    });
    let usual = reading.collection.other_game();
    for (line, extras, checked) in parser.closed {
        match checked.and_then(|it| it.build(OtherGame::of_level(&extras.notes, usual))) {
            Ok(board) => reading.add(extras.into_level(board), line)?,
            Err(error) => reading.add_bad(extras.title, error),
        }
    }
    Ok(reading)
}
