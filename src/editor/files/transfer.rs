//! The reading and writing itself, which is done off the window's thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::mending::Mending;
use super::source::{Source, file_name};
use crate::editor::command::Purpose;
use crate::editor::desk::Desk;
use crate::editor::document::Content;
use crate::editor::findings::Examiner;
use crate::editor::session::Session;
use crate::format::{self, Format, disk};
use crate::level::{Board, Solution};
use crate::picture::{self, Theme};
use crate::solver::Outcome;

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
}

pub fn open(path: &Path) -> Result<Opened, String> {
    let bytes = disk::read_file(path).map_err(|error| error.to_string())?;
    Ok(match format::read(&bytes) {
        Ok(reading) if reading.bad_levels.is_empty() => {
            let source = Source::new(path, reading.format, &bytes);
            Opened::Whole(Arrival::new(reading.into(), Some(source)))
        }
        result => {
            let source = Source::new(path, Format::Ron, &bytes);
            Opened::Faulty(Box::new(Mending::new(&format::decode(&bytes), result, Some(source))))
        }
    })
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
        let content = session.document().content().clone();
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
            board,
        }
    }

    fn risk(&self) -> Option<&'static str> {
        match self.source.as_ref().filter(|source| disk::is_same_file(&source.path, &self.path)) {
            _ if self.consent == Consent::Anything => None,
            Some(source) if !source.is_whole => {
                Some("has levels that could not be read. Replacing it loses them")
            }
            Some(source) if source.has_changed_on_disk() => {
                Some("has changed on disk since it was opened. Replacing it loses those changes")
            }
            _ => (self.consent == Consent::None && self.path.exists()).then_some("already exists"),
        }
    }

    pub fn deliver(&self) -> Result<Delivery, Box<dyn std::error::Error>> {
        if let Some(risk) = self.risk() {
            return Ok(Delivery::Risky(format!("{} {risk}.", file_name(&self.path))));
        }
        let (bytes, warnings) = match (self.purpose, &self.solution) {
            (Purpose::Save(format) | Purpose::Export(format), _) => {
                let recall = |board: &Board| {
                    self.examiner.recall(board).as_ref().and_then(Outcome::solution).cloned()
                };
                let written = self.content.write(format, |board| {
                    self.found.get(board).cloned().or_else(|| recall(board))
                })?;
                (written.text.into_bytes(), written.warnings)
            }
            (Purpose::Png, _) => (picture::png(&self.board, None, self.theme)?, Vec::new()),
            (Purpose::Gif, Some(solution)) => {
                (picture::gif(&self.board, solution, None, self.theme)?, Vec::new())
            }
            (Purpose::Gif | Purpose::Open, _) => return Err("there is no solution to show".into()),
        };
        disk::save(&self.path, &bytes)?;
        let source = match self.purpose {
            Purpose::Save(format) => {
                Some(Source { keeps_format: true, ..Source::new(&self.path, format, &bytes) })
            }
            _ => None,
        };
        Ok(Delivery::Written { source, warnings })
    }
}
