//! Levels that come into a document from elsewhere, with the credit that is due to them.

use std::sync::Arc;

use super::content::{Content, Entry};
use super::{Document, arrange};
use crate::format::Reading;
use crate::level::{Data, Host, Origin, counted};

/// Some levels of one collection.
#[derive(Clone)]
pub struct Guests {
    /// Each with its index in that collection.
    pub entries: Vec<(usize, Entry)>,
    /// `None` if they are copies of the document's own.
    pub origin: Option<Origin>,
    /// The collection's own data, where all of its levels come.
    pub data: Data,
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
        let data = reading.collection.data.clone();
        let entries = Content::from(reading).entries.into_iter().take(count);
        Self {
            entries: entries.map(|entry| entry.duplicate()).enumerate().collect(),
            origin: Some(origin),
            data,
        }
    }
}

/// What has been added.
pub struct Welcome {
    count: usize,
    remarks: Vec<String>,
}

impl Welcome {
    /// Such as "Pasted 3 levels to pack.ron.", and what became of their credits.
    pub fn words(&self, verb: &str, ending: &str) -> String {
        let remark: String = self.remarks.iter().flat_map(|it| [" ", it]).collect();
        format!("{verb} {}{ending}.{remark}", counted(self.count, "level"))
    }
}

/// Adds the levels after the current one, and their credits to the collection's notes, in one step.
/// `user` is the name of whoever is at work, if that is known.
pub fn add_guests(document: &mut Document, all: Vec<Guests>, user: &str) -> Welcome {
    let mut about = document.about().clone();
    let (mut host, mut entries) = (Host::new(document.about(), user), Vec::new());
    let mut loses_data = false;
    for Guests { entries: mut own, origin, data } in all {
        loses_data |= data.iter().any(|(key, value)| about.data.get(key) != Some(value));
        if let Some(origin) = &origin {
            host.admit(own.iter_mut().map(|(index, entry)| (*index, &mut entry.level)), origin);
        }
        entries.extend(own.into_iter().map(|(_, entry)| Arc::new(entry)));
    }
    about.notes = host.notes();
    let mut remarks = host.remarks();
    if remarks.is_empty() && about != *document.about() {
        remarks.push("The collection's notes have the credit.".to_owned());
    }
    remarks
        .extend(loses_data.then(|| "The other collection's own game data is not kept.".to_owned()));
    let welcome = Welcome { count: entries.len(), remarks };
    if !entries.is_empty() {
        let place = arrange::place_for_new(document);
        document.splice_with_about(place.clone(), entries, about, place.start);
    }
    welcome
}
