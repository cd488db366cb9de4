//! The reading and writing itself, which is done off the window's thread.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::mending::Mending;
use crate::editor::command::{Extract, Included, Purpose};
use crate::editor::desk::Desk;
use crate::editor::document::{Content, Found};
use crate::editor::stores::Reporter;
use crate::editor::tab::Tab;
use crate::format::{self, Format, ReadOptions, Reading};
use crate::level::{Board, Level, Solution};
use crate::picture::{self, Theme};
use crate::solver::Outcome;
use crate::storage::disk::{self, file_name};
use crate::storage::{self, Consent, Levels, Request, Risks, Source, Stored};

type Fault = Box<dyn std::error::Error>;

/// A document, ready to be shown.
pub struct Arrival {
    pub content: Content,
    pub source: Option<Source>,
    pub level: usize,
    /// Whether it differs from what its file holds.
    pub is_unsaved: bool,
}

impl Arrival {
    pub fn new(content: Content, source: Option<Source>) -> Self {
        Self { content, source, level: 0, is_unsaved: false }
    }
}

pub enum Opened {
    Whole(Arrival),
    Faulty(Box<Mending>),
    /// Levels to add, and a line on each file or level that could not be read.
    Guests(Box<Reading>, Vec<String>),
}

pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Opened, String> {
    let bytes = disk::read_file(path).map_err(|error| error.to_string())?;
    let source = Source::unread(path, &bytes, encoding);
    Ok(match format::read_with(&bytes, &source.options()) {
        Ok(reading) if reading.bad_levels.is_empty() => {
            let source = source.read_as(&reading);
            Opened::Whole(Arrival::new(reading.into(), Some(source)))
        }
        result => {
            let (text, _) = format::decode(&bytes, encoding);
            Opened::Faulty(Box::new(Mending::new(&text, result, Some(source))))
        }
    })
}

pub fn gather(mut paths: Vec<PathBuf>) -> Opened {
    disk::sort_naturally(&mut paths);
    let (mut all, mut faults) = (Reading::new(Format::Ron), Vec::new());
    for path in &paths {
        let bytes = disk::read_file(path).map_err(|error| error.to_string());
        match bytes.and_then(|bytes| format::read(&bytes).map_err(|error| error.to_string())) {
            Ok(reading) => {
                faults.extend(
                    reading.bad_levels.iter().map(|bad| format!("{}: {bad}", file_name(path))),
                );
                all.append(reading, Some(path));
            }
            Err(cause) => faults.push(format!("{}: {cause}", file_name(path))),
        }
    }
    Opened::Guests(Box::new(all), faults)
}

pub enum Delivery {
    /// Nothing was written, since this would be lost.
    Risky(Risks),
    Written(Stored),
}

/// Everything that a file is written from, as it was when that was asked for.
pub struct PendingWrite {
    purpose: Purpose,
    path: PathBuf,
    consent: Consent,
    source: Option<Source>,
    /// All of the document, and the part of it that is written.
    whole: Content,
    content: Content,
    /// The index that each of its levels has in the document.
    indices: Vec<usize>,
    found: HashMap<Board, Solution>,
    reporter: Reporter,
    board: Board,
    solution: Option<Solution>,
    theme: Theme,
}

impl PendingWrite {
    pub fn new(
        purpose: Purpose,
        path: PathBuf,
        consent: Consent,
        source: Option<Source>,
        tab: &Tab,
        desk: &Desk,
    ) -> Self {
        let (document, mut content) = (tab.document(), tab.document().content().clone());
        let numbers: Vec<usize> = match purpose {
            Purpose::Export(_, extract) | Purpose::Sheet(extract) if extract.only_selected => {
                document.selected()
            }
            _ => (0..content.entries.len()).collect(),
        };
        content.entries = numbers.iter().map(|&index| content.entries[index].clone()).collect();
        let found = content.entries.iter().filter_map(|entry| {
            Some((
                entry.board().clone(),
                tab.analysis.findings.of(entry.board())?.solution()?.clone(),
            ))
        });
        let board = tab.board().clone();
        Self {
            purpose,
            path,
            consent,
            source,
            found: found.collect(),
            reporter: tab.analysis.findings.reporter(),
            solution: tab.solutions().shown().and_then(|it| it.trace.solution(&board)),
            theme: desk.facts.theme,
            whole: document.content().clone(),
            content,
            indices: numbers,
            board,
        }
    }

    fn solvers_solution(&self, board: &Board) -> Option<Solution> {
        let recall = || self.reporter.recall(board).as_ref().and_then(Outcome::solution).cloned();
        self.found.get(board).cloned().or_else(recall)
    }

    fn write(&self, content: storage::Content<'_>) -> Result<Delivery, Fault> {
        let options = ReadOptions::default();
        let request = Request { path: &self.path, content, inputs: &[], options: &options };
        match storage::write(request, &self.consent) {
            Err(storage::Error::Risky(risks)) => Ok(Delivery::Risky(risks)),
            result => Ok(Delivery::Written(result?)),
        }
    }

    fn save(&self, format: Format) -> Result<Delivery, Fault> {
        let source = self.source.as_ref();
        let original = source.and_then(|source| source.original(format));
        // Only RON can mark a solution as the solver's, and so replace it later.
        let found: Found<'_> = &|board| self.solvers_solution(board);
        let (collection, marked) =
            self.content.to_write(original.as_ref(), (format == Format::Ron).then_some(found));
        let levels = Levels { collection: &collection, solvers_answers: &marked, format };
        self.write(storage::Content::Document(levels, source, original.as_ref()))
    }

    fn export(&self, format: Format, extract: Extract) -> Result<Delivery, Fault> {
        let found: Found<'_> = &|board| self.solvers_solution(board);
        let (mut collection, _) =
            self.content.to_write(None, (extract.solutions == Included::All).then_some(found));
        if extract.solutions == Included::None {
            collection.remove_solutions(&self.whole.boards());
        }
        let solvers_answers = &BTreeSet::new();
        self.write(storage::Content::Copy(Levels {
            collection: &collection,
            solvers_answers,
            format,
        }))
    }

    fn picture(&self) -> Result<Vec<u8>, Fault> {
        Ok(match (self.purpose, &self.solution) {
            (Purpose::Sheet(Extract { is_dark, .. }), _) => {
                let levels = self.indices.iter().zip(&self.content.entries);
                let levels: Vec<(String, &Level)> =
                    levels.map(|(index, it)| (it.level.label(index + 1), &it.level)).collect();
                picture::sheet(&levels, None, if is_dark { Theme::Dark } else { Theme::Light })?
            }
            (Purpose::Gif, Some(solution)) => {
                picture::gif(&self.board, solution, None, self.theme)?
            }
            (Purpose::Gif, None) => return Err("there is no solution to show".into()),
            _ => picture::png(&self.board, None, self.theme)?,
        })
    }

    pub fn deliver(&self) -> Result<Delivery, Fault> {
        match self.purpose {
            Purpose::Save(format) => self.save(format),
            Purpose::Export(format, extract) => self.export(format, extract),
            _ => self.write(storage::Content::Picture(&self.picture()?)),
        }
    }
}
