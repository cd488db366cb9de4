//! Levels on their way from one tab to another, whole and with the games that are being played on them.

use super::document::{Entry, Guests, Revision, Welcome, add_guests};
use super::files::examples;
use super::tab::{Start, Tab};
use crate::level::{Board, Collection, Data, Origin};
use crate::solver::grid::Way;
use crate::storage::disk::file_name;

type Log = Option<(Board, String)>;

pub struct TravellingLevels {
    /// Each with the index that it had.
    levels: Vec<(usize, Entry, [Log; 2])>,
    /// The tab that they are from, and its collection.
    home: Revision,
    origin: Origin,
}

impl TravellingLevels {
    pub fn selected_in(tab: &Tab) -> Self {
        let Tab { document, active, file, .. } = tab;
        let pack = |index: usize| {
            let logs = Way::BOTH.map(|way| active.games.log_of(way, document, index));
            (index, Entry::clone(&document.entries()[index]), logs)
        };
        let name = file.source().map(|source| file_name(&source.path));
        let is_foreign = file.source().is_some_and(|source| source.format.is_for_exchange());
        let levels: Vec<(usize, Entry, [Log; 2])> =
            document.selected().into_iter().map(pack).collect();
        // What has been drawn over an example does not have the example's author.
        let is_example = |board: &Board| {
            examples().iter().flat_map(|it| &it.collection.levels).any(|it| it.board == *board)
        };
        let is_drawn =
            tab.start == Start::Example && !levels.iter().any(|it| is_example(it.1.board()));
        let about = if is_drawn { &Collection::default() } else { document.about() };
        let all = document.entries().iter().map(|entry| &entry.level);
        let mut origin = Origin::new(about, all, name.as_deref(), is_foreign);
        origin.is_users = is_drawn || tab.start == Start::Blank;
        Self { levels, home: tab.id, origin }
    }

    pub fn count(&self) -> usize {
        self.levels.len()
    }

    /// Adds copies after the tab's current level.
    pub fn add_to(&self, tab: &mut Tab, user: &str) -> Welcome {
        let mut copy = |(index, entry, logs): &(usize, Entry, [Log; 2])| {
            let entry = entry.duplicate();
            for (way, log) in Way::BOTH.into_iter().zip(logs.clone()) {
                log.into_iter().for_each(|log| tab.active.games.adopt(entry.id, way, log));
            }
            (*index, entry)
        };
        let entries = self.levels.iter().map(&mut copy).collect();
        let origin = (tab.id != self.home).then(|| self.origin.clone());
        let welcome =
            add_guests(tab.edit(), vec![Guests { entries, origin, data: Data::default() }], user);
        // The next ones then come after these.
        tab.document.show(tab.document.current() + self.count() - 1);
        tab.update_stores();
        welcome
    }
}
