//! The one way to write a user's file.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::turn::Turn;
use super::{Consent, Risk, Risks, Source, disk, fingerprint, loss};
use crate::format::{self, Format, Original, ReadOptions, Reading, Rewrite, WriteError};
use crate::level::Collection;

/// How often to start again because another program has changed the file meanwhile.
const MAX_ATTEMPTS: usize = 20;

#[derive(Clone, Copy)]
pub struct Levels<'a> {
    pub collection: &'a Collection,
    /// The indices of the levels whose solution is the solver's.
    pub solvers_answers: &'a BTreeSet<usize>,
    pub format: Format,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Picture(&'a [u8]),
    /// The HTML of a playable page.
    Page(&'a str),
    /// Written afresh, as a copy of levels that live elsewhere.
    Copy(Levels<'a>),
    /// An open document, with the file that it came from and what saving starts from.
    Document(Levels<'a>, Option<&'a Source>, Option<&'a Original<'a>>),
    /// A change to whatever levels the file has when its turn comes. The function returns `false`
    /// if the change no longer applies. A file that is new or empty gets the given format.
    Change(&'a dyn Fn(&mut Reading) -> bool, Format),
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub path: &'a Path,
    pub content: Content<'a>,
    /// The files that a command has read.
    pub inputs: &'a [PathBuf],
    /// How the inputs were read.
    pub options: &'a ReadOptions,
}

#[derive(Default)]
pub struct Stored {
    /// For a document, the file as it was just written, which the next save starts from.
    pub source: Option<Source>,
    pub fingerprint: u64,
    /// A sentence on each thing that the format had no place for.
    pub warnings: Vec<String>,
}

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The write has these risks. It can be tried again with [`Consent::To`] once the user agrees.
    #[error("that would lose {0}")]
    Risky(Risks),
    /// The file was read only in part, so replacing it would lose the rest. No consent overrides
    /// this.
    #[error("it was read only in part, and that would lose {0}")]
    PartlyRead(Box<Risk>),
    #[error("the level has been changed on disk meanwhile")]
    NoLongerApplies,
    #[error("another program keeps changing it")]
    KeepsChanging,
    #[error(transparent)]
    Format(#[from] WriteError),
    #[error(transparent)]
    Disk(#[from] io::Error),
}

/// Writes, unless that has a risk that `consent` does not cover.
pub fn write(request: Request<'_>, consent: &Consent) -> Result<Stored, Error> {
    if disk::is_stream(request.path) {
        let plan = request.plan(None, consent)?;
        disk::write_stream(request.path, &plan.bytes)?;
        return Ok(request.stored(plan));
    }
    for _ in 0..MAX_ATTEMPTS {
        let turn = Turn::wait_for(request.path)?;
        let plan = request.plan(turn.old_bytes(), consent)?;
        if turn.replace(&plan.bytes)? {
            return Ok(request.stored(plan));
        }
    }
    Err(Error::KeepsChanging)
}

/// Fails as [`write`] would just now, but writes nothing.
pub fn check(request: Request<'_>, consent: &Consent) -> Result<(), Error> {
    if !disk::is_stream(request.path) {
        request.plan(Turn::wait_for(request.path)?.old_bytes(), consent)?;
    }
    Ok(())
}

#[derive(Default)]
struct WritePlan {
    bytes: Vec<u8>,
    risks: Vec<Risk>,
    warnings: Vec<String>,
    /// Whether the bytes are the original's, changed in place.
    is_patched: bool,
}

impl WritePlan {
    /// Plans the bytes for `levels`. If there is an `original`, as little of it as possible is
    /// changed.
    fn of(levels: Levels<'_>, original: Option<&Original<'_>>) -> Result<Self, WriteError> {
        let Levels { collection, solvers_answers, format } = levels;
        let mut risks = Vec::new();
        if let Some(original) = original.filter(|_| format.holds_everything()) {
            let encoding = original.reading.charset.encoding.name();
            match original.rewrite(collection, solvers_answers)? {
                Rewrite::Done(bytes) => {
                    return Ok(Self { bytes, is_patched: true, ..Self::default() });
                }
                Rewrite::AsUtf8(bytes) => {
                    risks.push(Risk::Encoding(encoding));
                    risks.extend(original.is_malformed().then_some(Risk::Misread { encoding }));
                    return Ok(Self { bytes, risks, ..Self::default() });
                }
                Rewrite::DoesNotFit => risks.push(Risk::Layout),
            }
        }
        let written = format::write_marking(collection, format, solvers_answers)?;
        Ok(Self {
            bytes: written.text.into_bytes(),
            risks,
            warnings: written.warnings,
            is_patched: false,
        })
    }
}

impl Request<'_> {
    /// Works out the bytes to write, and fails unless `consent` covers the risks. `on_disk` is what
    /// the file holds now, if it exists.
    fn plan(&self, on_disk: Option<&[u8]>, consent: &Consent) -> Result<WritePlan, Error> {
        let old = on_disk.filter(|bytes| !format::decode(bytes, None).0.trim().is_empty());
        let mut plan = match self.content {
            Content::Picture(bytes) => {
                // Pictures are made again and again, so only a file of levels is worth a question.
                let old = old.and_then(|bytes| format::read(bytes).ok());
                let risks = old.iter().flat_map(|it| [loss::unread(it), loss::work(it, &[])]);
                WritePlan {
                    bytes: bytes.to_vec(),
                    risks: risks.flatten().collect(),
                    ..WritePlan::default()
                }
            }
            Content::Page(html) => {
                // Only a page of ours can be made again.
                const OURS: &str = r#"<meta name="generator" content="Boxwright">"#;
                let is_foreign =
                    old.is_some_and(|bytes| !String::from_utf8_lossy(bytes).contains(OURS));
                let risks = Vec::from_iter(is_foreign.then_some(Risk::OtherPage));
                WritePlan { bytes: html.into(), risks, ..WritePlan::default() }
            }
            Content::Copy(levels) => self.replacing(old, WritePlan::of(levels, None)?)?,
            Content::Document(levels, source, original) => {
                let mut plan = WritePlan::of(levels, original)?;
                plan.risks.extend(plan.warnings.drain(..).map(Risk::LeftOut));
                match source.filter(|source| disk::is_same_file(&source.path, self.path)) {
                    Some(source) => over_its_source(source, old, original.is_some(), plan),
                    None => self.replacing(old, plan)?,
                }
            }
            Content::Change(change, format) => self.changing(old, change, format)?,
        };
        let mut list = std::mem::take(&mut plan.risks);
        list.extend((list.is_empty() && on_disk.is_some()).then_some(Risk::Exists));
        let risks = Risks { list, fingerprint: on_disk.map(fingerprint) };
        if consent.covers(&risks) { Ok(plan) } else { Err(Error::Risky(risks)) }
    }

    fn stored(&self, plan: WritePlan) -> Stored {
        let source = if let Content::Document(levels, source, _) = self.content {
            let chosen = source.filter(|_| plan.is_patched).and_then(|source| source.chosen);
            Some(Source::written(self.path, levels.format, &plan.bytes, chosen))
        } else {
            None
        };
        Stored { source, fingerprint: fingerprint(&plan.bytes), warnings: plan.warnings }
    }

    fn is_an_input(&self) -> bool {
        self.inputs.iter().any(|file| disk::is_same_file(file, self.path))
    }

    fn changing(
        &self,
        old: Option<&[u8]>,
        change: &dyn Fn(&mut Reading) -> bool,
        format: Format,
    ) -> Result<WritePlan, Error> {
        let legend = self.options.legend.clone().filter(|_| self.is_an_input());
        let options = ReadOptions { legend, ..self.options.clone() };
        let original = old.map(|bytes| read_whole(self.path, bytes, &options)).transpose()?;
        let mut reading = original.as_ref().map_or(Reading::new(format), |it| it.reading.clone());
        if !change(&mut reading) {
            return Err(Error::NoLongerApplies);
        }
        let Reading { collection, solvers_answers, format, .. } = &reading;
        let plan = WritePlan::of(
            Levels { collection, solvers_answers, format: *format },
            original.as_ref(),
        )?;
        Ok(WritePlan { warnings: Vec::new(), ..plan })
    }

    /// Adds the risks of replacing the file's `old` bytes with the plan's, which were not made from
    /// them.
    fn replacing(&self, old: Option<&[u8]>, mut plan: WritePlan) -> Result<WritePlan, Error> {
        let Some(bytes) = old.filter(|&old| old != plan.bytes) else { return Ok(plan) };
        let (is_an_input, usual) = (self.is_an_input(), ReadOptions::default().for_file(self.path));
        let old = match Original::read(bytes, &usual) {
            _ if is_an_input => read_whole(self.path, bytes, self.options)?,
            Ok(old) => old,
            Err(error) => {
                plan.risks.push(Risk::NotALevelFile(error));
                return Ok(plan);
            }
        };
        // What an input holds is not lost, unless that is a pipe or the very file that is replaced.
        let lasts = |file: &&PathBuf| {
            file.is_file() && file.canonicalize().is_ok() && !disk::is_same_file(file, self.path)
        };
        let read =
            |file: &PathBuf| Some((disk::read_file(file).ok()?, self.options.for_file(file)));
        let lost_beside = |others: &[Original<'_>]| -> (Vec<Risk>, Option<Risk>) {
            (loss::work(&old.reading, others), loss::comments(&old, others))
        };
        let inputs: Vec<(Vec<u8>, ReadOptions)>;
        let mut others = Vec::from_iter(Original::read(&plan.bytes, &usual));
        let (mut work, mut comments) = lost_beside(&others);
        // Reading the inputs again is slow, and mostly the new file has all that the old one had.
        if !work.is_empty() || comments.is_some() {
            inputs = self.inputs.iter().filter(lasts).filter_map(read).collect();
            others.extend(inputs.iter().flat_map(|(bytes, it)| Original::read(bytes, it)));
            (work, comments) = lost_beside(&others);
        }
        let risks = &mut plan.risks;
        risks.extend(work.into_iter().chain(loss::unread(&old.reading)).chain(comments));
        risks.extend(loss::is_prose(self.path, &old.reading).then_some(Risk::OtherText));
        let charset = old.reading.charset;
        // The window has no inputs, and may be exporting what it read from this very file.
        if (is_an_input || self.inputs.is_empty()) && (charset.is_guess || old.is_malformed()) {
            risks.push(Risk::Misread { encoding: charset.encoding.name() });
        }
        Ok(plan)
    }
}

/// Reads a file that a command may change or replace only if it has read all of it.
fn read_whole<'a>(
    path: &Path,
    bytes: &'a [u8],
    options: &ReadOptions,
) -> Result<Original<'a>, Error> {
    let original = Original::read(bytes, &options.for_file(path))
        .map_err(|error| Error::PartlyRead(Risk::NotALevelFile(error).into()))?;
    let prose = loss::is_prose(path, &original.reading).then_some(Risk::OtherText);
    let unread = loss::unread(&original.reading).into_iter().chain(prose).next();
    unread.map_or(Ok(original), |it| Err(Error::PartlyRead(it.into())))
}

/// Adds the risks of saving a document to its own file. What the user has deleted is no loss.
fn over_its_source(
    source: &Source,
    old: Option<&[u8]>,
    has_original: bool,
    mut plan: WritePlan,
) -> WritePlan {
    let Some(bytes) = old else { return plan };
    plan.risks.extend((fingerprint(bytes) != source.fingerprint).then_some(Risk::ChangedOnDisk));
    if !has_original {
        match Original::read(bytes, &source.options()) {
            Ok(old) => {
                plan.risks
                    .extend(loss::unread(&old.reading).into_iter().filter(|_| !source.is_whole));
                plan.risks.extend(loss::comments(&old, &[]));
            }
            Err(error) => plan.risks.push(Risk::NotALevelFile(error)),
        }
    }
    plan
}
