//! Levels on their way from one tab to another, whole and with the games that are being played on them.

use std::sync::Arc;

use super::document::{Entry, arrange};
use super::tab::Tab;
use crate::level::{Board, counted};
use crate::solver::grid::Way;

type Log = Option<(Board, String)>;

pub struct TravellingLevels(Vec<(Entry, [Log; 2])>);

impl TravellingLevels {
    /// The selected levels, each with its author's name on it.
    pub fn selected_in(tab: &Tab) -> Self {
        let Tab { document, active, .. } = tab;
        let pack = |index: usize| {
            let mut entry = Entry::clone(&document.entries()[index]);
            entry.level.author = document.about().author_of(&entry.level).to_owned();
            let logs = Way::BOTH.map(|way| active.games.log_of(way, document, index));
            (entry, logs)
        };
        Self(document.selected().into_iter().map(pack).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Adds copies after the tab's current level, and says how many.
    pub fn add_to(&self, tab: &mut Tab) -> String {
        let mut copy = |(entry, logs): &(Entry, [Log; 2])| {
            let entry = Arc::new(entry.duplicate());
            for (way, log) in Way::BOTH.into_iter().zip(logs.clone()) {
                log.into_iter().for_each(|log| tab.active.games.adopt(entry.id, way, log));
            }
            entry
        };
        let entries = self.0.iter().map(&mut copy).collect();
        arrange::add(tab.edit(), None, entries);
        // The next ones then come after these.
        tab.document.show(tab.document.current() + self.count() - 1);
        tab.store_games();
        counted(self.count(), "level")
    }
}
