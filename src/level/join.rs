//! What a collection says about itself when it is joined from several.

use std::ops::Range;

use super::{Collection, Host, Level, Origin, Scope, UNKNOWN_AUTHOR};

/// One of the collections that are joined.
#[derive(Clone)]
pub struct Part {
    /// It has no levels.
    pub about: Collection,
    /// The indices of its levels among all.
    pub indices: Range<usize>,
    pub file_name: Option<String>,
    /// Whether it is in a format in which people pass their levels round.
    pub is_for_exchange: bool,
}

impl Part {
    fn published<'a>(&self, levels: &'a [Level]) -> impl Iterator<Item = &'a Level> + use<'a> {
        levels[self.indices.clone()].iter().filter(|level| !level.unpublished)
    }

    /// The one author that it names. That is empty for an unsigned working file.
    fn author<'a>(&'a self, levels: &'a [Level]) -> Option<&'a str> {
        let author = match &*self.about.author {
            "" => the_same(self.published(levels).map(|level| &*level.author))?,
            author => author,
        };
        (author != UNKNOWN_AUTHOR && !(author.is_empty() && self.is_for_exchange)).then_some(author)
    }
}

fn the_same<T: PartialEq>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|first| all.all(|it| it == *first))
}

/// Credits each part that has a level in the `scope`, unless they are all one author's. If one is the
/// `host`, the others are its guests, and it keeps its own texts.
///
/// Gives the collection without its levels, and sentences on what the user should know.
pub fn join(
    parts: &[Part],
    host: Option<usize>,
    levels: &mut [Level],
    scope: Scope<'_>,
) -> (Collection, Vec<String>) {
    let is_public = |part: &&Part| part.published(levels).next().is_some();
    let public = || parts.iter().filter(is_public);
    let author = the_same(public().map(|part| part.author(levels))).flatten().map(str::to_owned);
    let about = match (host, &author) {
        (Some(host), _) => parts[host].about.clone(),
        (None, Some(author)) => {
            let title = the_same(public().map(|part| part.about.title.clone())).unwrap_or_default();
            Collection { title, author: author.clone(), ..Collection::default() }
        }
        (None, None) => Collection::default(),
    };
    let is_signed = host.is_some() && !about.author.is_empty();
    let (mut joined, mut remarks) = (about.clone(), Vec::new());
    let mut taker = Host::new(&about, "");
    for (number, part) in parts.iter().enumerate() {
        // A build script's own loose files are not to be marked. Those hold one level, or name no authors.
        let is_foreign = part.is_for_exchange
            && part.published(levels).nth(1).is_some()
            && part.published(levels).any(|level| !level.author.is_empty());
        let own = &mut levels[part.indices.clone()];
        let goes_out = |at: usize, level: &Level| scope.has(part.indices.start + at, level);
        let going = || own.iter().enumerate().filter(|(at, it)| goes_out(*at, it));
        let is_public = going().any(|(_, level)| !level.unpublished);
        let is_users = author.is_some() && is_public;
        if host != Some(number) && going().next().is_some() {
            let mut origin =
                Origin::new(&part.about, own.iter(), part.file_name.as_deref(), is_foreign);
            origin.is_users = is_users;
            if is_users && !is_signed {
                taker.keep_notes_of(&origin, part.about.title != about.title);
            }
            let file = part.file_name.as_deref().unwrap_or("standard input");
            taker.admit(own.iter_mut().enumerate().filter(|(at, it)| goes_out(*at, it)), &origin);
            if !taker.has_notes_of(&origin) {
                remarks.push(format!(
                    "The notes of {file} are not kept, since its levels need no credit."
                ));
            }
            if !joined.private_notes.contains(&part.about.private_notes) {
                let gap = if joined.private_notes.is_empty() { "" } else { "\n\n" };
                joined.private_notes.extend([gap, &part.about.private_notes]);
            }
            for (key, value) in part.about.data.iter() {
                if !is_public || !joined.data.add(key, value) {
                    let why = if is_public {
                        "another pack has that key"
                    } else {
                        "nothing of it is published"
                    };
                    remarks.push(format!(
                        "The data {key:?}: {value:?} of {file} is not kept, since {why}."
                    ));
                }
            }
        }
        if host == Some(number) || host.is_none() && is_users {
            own.iter_mut().filter(|it| it.author == about.author).for_each(|it| it.author.clear());
        }
    }
    joined.notes = taker.notes();
    (joined, [taker.remarks(), remarks].concat())
}
