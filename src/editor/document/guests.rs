//! Levels that come into a document from elsewhere, with the credit that is due to them.

use std::sync::Arc;

use super::content::{Content, Entry};
use super::{Document, arrange};
use crate::format::Reading;
use crate::level::{Host, Origin, counted};

/// Some levels of one collection.
#[derive(Clone)]
pub struct Guests {
    /// Each with its index in that collection.
    pub entries: Vec<(usize, Entry)>,
    /// `None` if they are copies of the document's own.
    pub origin: Option<Origin>,
}

impl Guests {
    /// All the levels that were read, from a `file` of this name if there was one.
    pub fn of(reading: Reading, file: Option<&str>) -> Self {
        let count = reading.collection.levels.len();
        let origin = Origin::new(
            &reading.collection,
            reading.collection.levels.iter(),
            file,
            reading.format.is_for_exchange(),
        );
        let entries = Content::from(reading).entries.into_iter().take(count);
        Self {
            entries: entries.map(|entry| entry.duplicate()).enumerate().collect(),
            origin: Some(origin),
        }
    }
}

/// What has been added.
pub struct Welcome {
    count: usize,
    remark: Option<String>,
}

impl Welcome {
    /// Such as "Pasted 3 levels to pack.ron.", and what became of their credits.
    pub fn words(&self, verb: &str, ending: &str) -> String {
        let remark = self.remark.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
        format!("{verb} {}{ending}.{remark}", counted(self.count, "level"))
    }
}

/// Adds the levels after the current one, and their credits to the collection's notes, in one step.
/// `user` is the name of whoever is at work, if that is known.
pub fn add_guests(document: &mut Document, all: Vec<Guests>, user: &str) -> Welcome {
    let mut about = document.about().clone();
    let (mut host, mut entries) = (Host::new(document.about(), user), Vec::new());
    for Guests { entries: mut own, origin } in all {
        if let Some(origin) = &origin {
            host.admit(own.iter_mut().map(|(index, entry)| (*index, &mut entry.level)), origin);
        }
        entries.extend(own.into_iter().map(|(_, entry)| Arc::new(entry)));
    }
    about.notes = host.notes();
    let credited =
        (about != *document.about()).then(|| "The collection's notes have the credit.".to_owned());
    let welcome = Welcome { count: entries.len(), remark: host.words_on_unknown().or(credited) };
    if !entries.is_empty() {
        let place = arrange::place_for_new(document);
        document.splice_with_about(place.clone(), entries, about, place.start);
    }
    welcome
}
