//! All that differs between formats, in one table.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use super::dialect::Dialect;
use super::{Format, ReadError, Reading, WriteError, Written, embedded, grid, native, slc, xsb};
use crate::level::Collection;

type Writer = fn(&Collection, &BTreeSet<usize>) -> Result<Written, WriteError>;

type Patcher = fn(&str, &Reading) -> Box<dyn Dialect>;

/// All that differs between formats.
pub(crate) struct Spec {
    /// What `--to` calls it.
    pub keyword: &'static str,
    /// What messages call it.
    pub name: &'static str,
    /// What the window calls it.
    pub familiar_name: &'static str,
    /// Its file extensions, the usual one first.
    pub extensions: &'static [&'static str],
    /// Whether its boards are bare rows, which a legend can stand in for.
    pub(super) is_plain_text: bool,
    recognises: fn(&str) -> bool,
    pub(super) read: fn(&str) -> Result<Reading, ReadError>,
    /// The parts of a file that belong to no level, and that writing it afresh would drop.
    pub(super) comments: fn(&str) -> Vec<&str>,
    /// Writes a collection, given the indices of the levels whose solution is the solver's.
    pub(super) write: Writer,
    /// Makes the dialect that changes a file in place. `None` if the format holds only boards, and
    /// so loses nothing by being written afresh.
    pub(super) patch: Option<Patcher>,
}

impl Format {
    /// Every format, in the order in which they are tried on a text and offered to the user.
    pub(crate) const ALL: [Self; 5] = [Self::Xsb, Self::Slc, Self::Json, Self::Ron, Self::Grid];

    pub(crate) fn spec(self) -> &'static Spec {
        match self {
            Self::Xsb => &Spec {
                keyword: "xsb",
                name: "XSB",
                familiar_name: "XSB or SOK",
                extensions: &["xsb", "sok", "txt", "hsb", "tsb"],
                is_plain_text: true,
                // XSB has no signature, and is the fallback when no other format is recognised.
                recognises: |_| false,
                read: xsb_or_code,
                comments: xsb::comments,
                write: |collection, _| Ok(Written::whole(xsb::write(collection))),
                patch: Some(|_, reading| Box::new(xsb::Dialect(reading.layout))),
            },
            Self::Slc => &Spec {
                keyword: "slc",
                name: "SLC",
                familiar_name: "SLC",
                extensions: &["slc"],
                is_plain_text: false,
                recognises: slc::is_slc,
                read: slc::read,
                comments: slc::comments,
                write: |collection, _| Ok(Written::whole(slc::write(collection))),
                patch: Some(|text, reading| Box::new(slc::Dialect::new(text, reading))),
            },
            Self::Json => &Spec {
                keyword: "json",
                name: "JSON",
                familiar_name: "JSON",
                extensions: &["json"],
                is_plain_text: false,
                recognises: native::is_json,
                read: |text| native::read(text, Self::Json),
                comments: |_| Vec::new(),
                write: |collection, _| native::write_json(collection).map(Written::whole),
                patch: Some(|_, _| Box::new(native::Dialect { is_json: true })),
            },
            Self::Ron => &Spec {
                keyword: "ron",
                name: "RON",
                familiar_name: "RON",
                extensions: &["ron"],
                is_plain_text: false,
                recognises: native::is_ron,
                read: |text| native::read(text, Self::Ron),
                comments: native::comments,
                write: |collection, marks| native::write_ron(collection, marks).map(Written::whole),
                patch: Some(|_, _| Box::new(native::Dialect { is_json: false })),
            },
            Self::Grid => &Spec {
                keyword: "grid",
                name: "grid notation",
                familiar_name: "the exercise's notation",
                extensions: &["grid"],
                is_plain_text: true,
                recognises: grid::is_grid,
                read: grid::read,
                comments: |_| Vec::new(),
                write: |collection, _| grid::write(collection),
                patch: None,
            },
        }
    }

    pub(super) fn of_text(text: &str) -> Self {
        Self::ALL.into_iter().find(|format| (format.spec().recognises)(text)).unwrap_or(Self::Xsb)
    }

    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| format.spec().extensions.contains(&extension.as_str()))
    }

    /// Whether it is the kind of file in which people pass their levels round.
    pub(crate) fn is_for_exchange(self) -> bool {
        matches!(self, Self::Xsb | Self::Slc)
    }

    /// Whether it has a place for titles, notes and solutions.
    pub(crate) fn holds_everything(self) -> bool {
        self.spec().patch.is_some()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spec().name)
    }
}

/// Boards in code are looked for only where the text has none of its own.
fn xsb_or_code(text: &str) -> Result<Reading, ReadError> {
    let plain = xsb::read(text)?;
    if !plain.collection.levels.is_empty() && !xsb::follows_open_quote(text, &plain.spans) {
        return Ok(plain);
    }
    // Taking only the rows of a file of our own would drop its authors, notes and solutions.
    if let Some(format) = native::format_by_keys(text) {
        return native::read(text, format);
    }
    let quoted = embedded::read(text, None)?;
    let is_better = quoted.collection.levels.len() >= plain.collection.levels.len();
    Ok(if is_better && quoted.count() > 0 { quoted } else { plain })
}
