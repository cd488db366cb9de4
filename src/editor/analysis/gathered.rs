//! Which of the games that were sent count on which level, and under which names.

use std::collections::HashMap;
use std::sync::Arc;

use super::earlier_attempts::PlayedVersions;
use super::played::{Played, named};
use crate::cancel::Cancel;
use crate::editor::document::{Entry, LevelId};
use crate::editor::stores::{SentGames, Versions};
use crate::insight::Shape;
use crate::insight::attempts::{Address, Players, SentGame, page_numbers, saved_in};
use crate::level::Level;

/// A level as it was looked at.
#[derive(Clone)]
struct Seen {
    entry: Arc<Entry>,
    /// The games that were sent for its shape, if there are any.
    sent: Option<Arc<(Shape, Vec<SentGame>)>>,
    /// Those that `attempts --save` has put into the level, and then the sent ones that are for it.
    games: Arc<[SentGame]>,
    played: Option<Arc<Played>>,
    versions: PlayedVersions,
}

/// The attempts on a whole pack.
#[derive(Default)]
pub struct Gathered {
    levels: HashMap<LevelId, Seen>,
    /// Of the levels that have another number on the pack's page.
    pub page_numbers: HashMap<LevelId, usize>,
    pub has_any: bool,
}

impl Gathered {
    /// What has not changed is taken from `before`, which has to be for the same sent games and versions.
    pub fn of(
        entries: &[Arc<Entry>],
        before: &Self,
        (store, versions): (&SentGames, &Versions),
        cancel: &Cancel,
    ) -> Self {
        let is_unused = store.is_unused();
        let look_at = |entry: &Arc<Entry>| match before.levels.get(&entry.id) {
            Some(seen) if Arc::ptr_eq(&seen.entry, entry) => seen.clone(),
            seen => {
                let games = if is_unused { Vec::new() } else { store.on(entry.board()) };
                let sent = (!games.is_empty()).then(|| Arc::new((Shape::of(entry.board()), games)));
                let before = seen.map(|it| &it.versions);
                let versions = PlayedVersions::of(entry, before, (store, versions), cancel);
                let (entry, games) = (Arc::clone(entry), Arc::default());
                Seen { entry, sent, games, played: None, versions }
            }
        };
        let wanted = entries.iter().filter(|it| !is_unused || !it.level.saved_games.is_empty());
        let mut all: Vec<Seen> =
            wanted.take_while(|_| !cancel.is_cancelled()).map(look_at).collect();
        let games = games_by_level(&all);
        let players = Players::of(games.iter().flatten());
        for (seen, games) in all.iter_mut().zip(games).take_while(|_| !cancel.is_cancelled()) {
            let games = named(games, &players);
            if games != seen.games {
                seen.played = Played::of(&seen.entry.level, &games).map(Arc::new);
                seen.games = games;
            }
        }
        let on_page = entries.iter().zip(1..).zip(page_numbers(entries.iter().map(|it| &it.level)));
        let on_page = on_page
            .take_while(|_| !all.is_empty())
            .filter_map(|((entry, own), number)| Some((entry.id, number.filter(|&it| it != own)?)));
        let page_numbers = on_page.collect();
        let has_any = all.iter().any(|it| it.played.is_some() || !it.versions.earlier.is_empty());
        let levels = all.into_iter().map(|it| (it.entry.id, it)).collect();
        Self { levels, page_numbers, has_any }
    }

    pub fn versions(&self, level: LevelId) -> Option<&PlayedVersions> {
        Some(&self.levels.get(&level)?.versions)
    }

    pub fn played(&self, level: LevelId) -> Option<&Arc<Played>> {
        self.levels.get(&level)?.played.as_ref()
    }

    /// The addresses of the games on the level's shape that are for other levels.
    pub fn twins_addresses(&self, level: LevelId) -> Vec<Address> {
        let Some(Seen { sent: Some(sent), games, .. }) = self.levels.get(&level) else {
            return Vec::new();
        };
        let own = &games[saved_in(&self.levels[&level].entry.level).count()..];
        let is_others = |address: &Address| own.iter().all(|it| it.address != *address);
        sent.1.iter().map(|it| it.address.clone()).filter(is_others).collect()
    }
}

/// Games are kept by shape, so levels that share one have to share them out.
fn games_by_level(all: &[Seen]) -> Vec<Vec<SentGame>> {
    let mut twins: HashMap<&Shape, Vec<&Level>> = HashMap::new();
    for Seen { entry, sent, .. } in all {
        sent.iter().for_each(|sent| twins.entry(&sent.0).or_default().push(&entry.level));
    }
    let games_of = |Seen { entry, sent, .. }: &Seen| {
        let sent = sent.iter().flat_map(|sent| sent.1.iter().map(|game| (&twins[&sent.0], game)));
        let own = sent.filter(|(twins, game)| {
            game.address.among(twins).is_some_and(|place| std::ptr::eq(twins[place], &entry.level))
        });
        saved_in(&entry.level).map(|it| it.1).chain(own.map(|it| it.1.clone())).collect()
    };
    all.iter().map(games_of).collect()
}
