//! The reading and writing itself, which is done off the window's thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::mending::Mending;
use super::source::{Source, file_name};
use crate::editor::command::{Extract, Included, Purpose};
use crate::editor::desk::Desk;
use crate::editor::document::{Content, Found};
use crate::editor::findings::Examiner;
use crate::editor::session::Session;
use crate::format::{self, Format, Original, Reading, disk};
use crate::level::{Board, Level, Solution};
use crate::picture::{self, Theme};
use crate::solver::Outcome;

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

pub fn open(path: &Path) -> Result<Opened, String> {
    let bytes = disk::read_file(path).map_err(|error| error.to_string())?;
    Ok(match format::read(&bytes) {
        Ok(reading) if reading.bad_levels.is_empty() => {
            let source = Source::unread(path, &bytes).read_as(&reading, &bytes);
            Opened::Whole(Arrival::new(reading.into(), Some(source)))
        }
        result => {
            let source = Source::unread(path, &bytes);
            Opened::Faulty(Box::new(Mending::new(&format::decode(&bytes), result, Some(source))))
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

/// How far the user has agreed to replace what is at a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    None,
    /// To replacing a file, but not to losing anything that the document lacks.
    Replace,
    Anything,
}

pub enum Delivery {
    /// Nothing was written, since this would be lost.
    Risky(String),
    Written {
        source: Option<Source>,
        warnings: Vec<String>,
    },
}

/// Everything that a file is written from, as it was when that was asked for.
pub struct Parcel {
    purpose: Purpose,
    path: PathBuf,
    consent: Consent,
    source: Option<Source>,
    content: Content,
    /// The index that each of its levels has in the document.
    indices: Vec<usize>,
    found: HashMap<Board, Solution>,
    examiner: Examiner,
    board: Board,
    solution: Option<Solution>,
    theme: Theme,
}

impl Parcel {
    pub fn new(
        purpose: Purpose,
        path: PathBuf,
        consent: Consent,
        source: Option<&Source>,
        session: &Session,
        desk: &Desk,
    ) -> Self {
        let (document, mut content) = (session.document(), session.document().content().clone());
        let numbers: Vec<usize> = match purpose {
            Purpose::Export(_, extract) | Purpose::Sheet(extract) if extract.only_selected => {
                document.selected()
            }
            _ => (0..content.entries.len()).collect(),
        };
        content.entries = numbers.iter().map(|&index| content.entries[index].clone()).collect();
        let found = content.entries.iter().filter_map(|entry| {
            Some((entry.board().clone(), desk.findings.of(entry.board())?.solution()?.clone()))
        });
        let board = session.board().clone();
        Self {
            purpose,
            path,
            consent,
            source: source.cloned(),
            found: found.collect(),
            examiner: desk.findings.examiner(),
            solution: session.solutions().shown().and_then(|it| it.trace.solution(&board)),
            theme: desk.facts.theme,
            content,
            indices: numbers,
            board,
        }
    }

    fn risk(&self) -> Option<&'static str> {
        match self.source.as_ref().filter(|source| disk::is_same_file(&source.path, &self.path)) {
            _ if self.consent == Consent::Anything => None,
            Some(source) if !source.is_whole => {
                Some("has text that could not be read as levels. Replacing it loses that")
            }
            Some(source) if source.has_changed_on_disk() => {
                Some("has changed on disk since it was opened. Replacing it loses those changes")
            }
            _ => (self.consent == Consent::None && self.path.exists()).then_some("already exists"),
        }
    }

    fn solvers_solution(&self, board: &Board) -> Option<Solution> {
        let recall = || self.examiner.recall(board).as_ref().and_then(Outcome::solution).cloned();
        self.found.get(board).cloned().or_else(recall)
    }

    /// The file's bytes, and a sentence on each thing that they lack.
    fn save(&self, format: Format) -> Result<(Vec<u8>, Vec<String>), Fault> {
        let source = self.source.as_ref().filter(|source| source.format == format);
        let original = source.and_then(|source| Original::read(source.original.as_ref()?));
        // Only RON can mark a solution as the solver's, and so replace it later.
        let found: Found<'_> = &|board| self.solvers_solution(board);
        let (collection, marked) =
            self.content.to_write(original.as_ref(), (format == Format::Ron).then_some(found));
        if let Some(bytes) =
            original.as_ref().map(|it| it.rewrite(&collection, &marked)).transpose()?.flatten()
        {
            return Ok((bytes, Vec::new()));
        }
        let mut written = format::write_marking(&collection, format, &marked)?;
        let loss = "this change does not fit the file's layout, so it has to be written afresh, without its comments";
        written.warnings.extend(original.map(|_| loss.to_owned()));
        Ok((written.text.into_bytes(), written.warnings))
    }

    fn export(&self, format: Format, extract: Extract) -> Result<(Vec<u8>, Vec<String>), Fault> {
        let found: Found<'_> = &|board| self.solvers_solution(board);
        let (mut collection, _) =
            self.content.to_write(None, (extract.solutions == Included::All).then_some(found));
        if extract.solutions == Included::None {
            collection.levels.iter_mut().for_each(Level::remove_records);
        }
        let written = format::write(&collection, format)?;
        Ok((written.text.into_bytes(), written.warnings))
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
        let name = file_name(&self.path);
        if let Some(risk) = self.risk() {
            return Ok(Delivery::Risky(format!("{name} {risk}.")));
        }
        let (bytes, mut warnings) = match self.purpose {
            Purpose::Save(format) => self.save(format)?,
            Purpose::Export(format, extract) => self.export(format, extract)?,
            _ => (self.picture()?, Vec::new()),
        };
        let source = match self.purpose {
            Purpose::Save(_) if !warnings.is_empty() && self.consent != Consent::Anything => {
                return Ok(Delivery::Risky(format!(
                    "Saving {name} loses something: {}.",
                    warnings.join("; ")
                )));
            }
            Purpose::Save(format) => Some(Source::written(&self.path, format, &bytes)),
            _ => None,
        };
        disk::save(&self.path, &bytes)?;
        warnings.retain(|_| source.is_none());
        Ok(Delivery::Written { source, warnings })
    }
}
