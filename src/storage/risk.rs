//! What a write would lose, and how much of that the user has agreed to.

use std::fmt;
use std::mem::discriminant;

use crate::format::{BadLevel, ReadError};
use crate::level::counted;

/// One thing that a write would lose. It displays as a phrase that names the thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Risk {
    /// Nothing would be lost, but the user may not know that the name is taken.
    Exists,
    ChangedOnDisk,
    NotALevelFile(ReadError),
    /// The file's levels stand inside prose or code, which would be lost.
    OtherText,
    /// A web page that Boxwright did not make.
    OtherPage,
    /// Those in a folder that have the names of the new ones.
    Files {
        count: usize,
        last: String,
    },
    UnreadLevels {
        count: usize,
        first: BadLevel,
    },
    OtherLevels {
        count: usize,
        first: String,
    },
    /// Solutions or saved games of levels whose boards are kept.
    Solutions {
        count: usize,
        first: String,
    },
    /// Private notes or the unpublished mark, of the collection or of levels that stay.
    PrivateFields {
        count: usize,
        first: String,
    },
    /// A title, author, notes or data, of the collection or of levels that stay.
    Texts {
        count: usize,
        first: String,
    },
    Comments {
        count: usize,
        line: usize,
        first: String,
    },
    /// Its text would be written as it was read, which may be garbled.
    Misread {
        encoding: &'static str,
    },
    /// The new text does not fit its encoding, so all of it would become UTF-8.
    Encoding(&'static str),
    /// The change does not fit its layout, so it would be written afresh.
    Layout,
    /// Something that the format has no place for, described in a sentence.
    LeftOut(String),
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let and_more = |count: usize| match count {
            0 | 1 => String::new(),
            _ => format!(", and {} more", count - 1),
        };
        match self {
            Self::Exists => write!(f, "the file that has this name now"),
            Self::ChangedOnDisk => write!(f, "the changes made on disk since it was read"),
            Self::NotALevelFile(error) => {
                write!(f, "all that is in it, which cannot be read as levels ({error})")
            }
            Self::OtherPage => write!(f, "all that is in it, which is no page of Boxwright's"),
            Self::Files { count, last } => {
                write!(f, "{} in it ({last}{})", counted(*count, "file"), and_more(*count))
            }
            Self::OtherText => write!(f, "the text around its levels"),
            Self::UnreadLevels { count, first } => {
                write!(f, "{} that could not be read ({first})", counted(*count, "level"))
            }
            Self::OtherLevels { count, first } => {
                write!(f, "{} ({first}{})", counted(*count, "level"), and_more(*count))
            }
            Self::Solutions { count, first } => {
                write!(
                    f,
                    "solutions or saved games of {} ({first}{})",
                    counted(*count, "level"),
                    and_more(*count)
                )
            }
            Self::Texts { count, first } | Self::PrivateFields { count, first } => {
                write!(f, "{first}{}", and_more(*count))
            }
            Self::Comments { count, line, first } => {
                write!(f, "the comment or markup on line {line} ({first}){}", and_more(*count))
            }
            Self::Misread { encoding } => write!(f, "any letters that were misread as {encoding}"),
            Self::Encoding(name) => {
                write!(
                    f,
                    "its encoding, {name}, which cannot hold the new text: the whole file becomes UTF-8"
                )
            }
            Self::Layout => {
                write!(f, "its layout and comments, since the change does not fit them")
            }
            Self::LeftOut(sentence) => write!(f, "what the format has no place for ({sentence})"),
        }
    }
}

/// All the risks of one write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Risks {
    pub list: Vec<Risk>,
    /// The fingerprint of the file when the risks were found, or `None` if there was no file.
    pub(super) fingerprint: Option<u64>,
}

impl fmt::Display for Risks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.list.iter().map(Risk::to_string).collect::<Vec<String>>().join("; "))
    }
}

/// What the user has agreed to.
#[derive(Clone, Debug)]
pub enum Consent {
    None,
    /// The user agrees to replace a file, but not to lose anything.
    ToReplace,
    /// The user agrees to replace the copy that was written with this fingerprint. For any other
    /// file it acts as `ToReplace`.
    ToReplaceCopy(u64),
    /// The user agrees to risks of these kinds, as long as the file is as it was when they were
    /// found.
    To(Risks),
    ToAnything,
}

impl Consent {
    pub(super) fn covers(&self, risks: &Risks) -> bool {
        match self {
            Self::None => risks.list.is_empty(),
            Self::ToReplaceCopy(written) if risks.fingerprint == Some(*written) => true,
            Self::ToReplace | Self::ToReplaceCopy(_) => {
                risks.list.iter().all(|risk| *risk == Risk::Exists)
            }
            Self::To(agreed) => {
                let is_agreed = |risk: &Risk| {
                    agreed.fingerprint == risks.fingerprint
                        && agreed.list.iter().any(|it| discriminant(it) == discriminant(risk))
                };
                risks.list.iter().all(|risk| *risk == Risk::Exists || is_agreed(risk))
            }
            Self::ToAnything => true,
        }
    }
}
