//! Whose game is whose, and counting each of a player's games once.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Address, Attempt};
use crate::format::lurd;
use crate::level::{PlayerId, Record, SavedGame, Symmetry, lurd_of};
use crate::storage::{disk, stable_hash};

/// Who stands for the player of a game that names none.
#[derive(Clone, Debug, Default)]
pub struct Sender {
    name: String,
    id: String,
    folder: String,
}

impl Sender {
    /// The id is a hash, since the folders above a file are no business of whoever gets the pack.
    pub fn of_file(path: &Path) -> Self {
        let whole = path.canonicalize().unwrap_or(path.to_owned());
        Self {
            name: disk::file_name(path),
            id: stable_hash(whole.as_os_str().as_encoded_bytes()),
            folder: whole.parent().map(disk::file_name).unwrap_or_default(),
        }
    }

    /// Pasting the same message twice must not make a second player.
    pub fn of_message(text: &str) -> Self {
        Self {
            name: "Guest".to_owned(),
            id: stable_hash(text.trim().as_bytes()),
            folder: String::new(),
        }
    }
}

/// A saved game as it was sent, with its moves turned to suit one board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SentGame {
    pub player: String,
    pub id: Option<PlayerId>,
    /// The folder of the file that stands for its player, if one does.
    pub folder: String,
    pub address: Address,
    pub title: String,
    pub moves: String,
}

/// Two games are one player's if this is the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Identity {
    Id(String),
    Name(String),
}

impl SentGame {
    pub fn of(record: &Record<'_>, address: &Address, sender: &Sender) -> Self {
        let (title, moves) = (record.title.to_owned(), record.moves.to_owned());
        let game = Self { title, moves, address: address.clone(), ..Self::default() };
        let Sender { name, id, folder } = sender.clone();
        match record.player() {
            Some(name) => Self { player: name.to_owned(), id: record.player_id(), ..game },
            None => Self { player: name, id: Some(PlayerId { id, naming: 0 }), folder, ..game },
        }
    }

    pub fn turned(self, symmetry: Symmetry) -> Self {
        Self { moves: symmetry.lurd(&self.moves), ..self }
    }

    pub fn to_saved_game(&self) -> SavedGame {
        let mut game = SavedGame::new(self.title.clone(), self.moves.clone());
        game.sign(&self.player, self.id.as_ref());
        game
    }

    pub(super) fn identity(&self) -> Identity {
        match &self.id {
            Some(it) => Identity::Id(it.id.clone()),
            None => Identity::Name(self.player.clone()),
        }
    }

    /// Whether a [`Sender`] stands for its player. Only a page numbers names.
    pub(super) fn is_nameless(&self) -> bool {
        self.id.is_some() && self.naming() == 0
    }

    fn naming(&self) -> u32 {
        self.id.as_ref().map_or(0, |it| it.naming)
    }
}

/// For each attempt on one level, whether it counts. It does not if the same player has another that
/// goes on from it, or an earlier one with the same steps.
pub fn which_count(attempts: &[Attempt]) -> Vec<bool> {
    let mut sorted = Vec::new();
    for (at, attempt @ Attempt { game, trace, .. }) in attempts.iter().enumerate() {
        // A game that does not replay cannot stand for one that does.
        let replays = attempt.replays();
        let steps = if replays { lurd_of(&trace.moves) } else { lurd::spelled_out(&game.moves) };
        let steps = steps.to_ascii_lowercase();
        // Stored games from before there were ids have only their file's name.
        if game.is_nameless() {
            sorted.push((
                (Identity::Name(game.player.clone()), replays),
                steps.clone(),
                Reverse(None),
            ));
        }
        sorted.push(((game.identity(), replays), steps, Reverse(Some(at))));
    }
    // If any text begins with another, the one that is sorted next after that does.
    sorted.sort_unstable();
    let mut counts = vec![true; attempts.len()];
    for [(owner, steps, at), (next_owner, next_steps, _)] in sorted.array_windows() {
        if let Reverse(Some(at)) = *at {
            counts[at] = owner != next_owner || !next_steps.starts_with(steps);
        }
    }
    counts
}

/// The attempts on one level that count.
pub fn counted_once(attempts: Vec<Attempt>) -> Vec<Attempt> {
    let counts = which_count(&attempts);
    attempts.into_iter().zip(counts).filter_map(|(it, counts)| counts.then_some(it)).collect()
}

/// The players of some games.
#[derive(Default)]
pub struct Players {
    /// For each, a game that has their latest name, and a name that no other has.
    all: HashMap<Identity, (SentGame, String)>,
}

impl Players {
    /// A page numbers its player's names. Among equals, the one that comes last here is the latest.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a SentGame>) -> Self {
        let (mut latest, mut places) = (Vec::<&SentGame>::new(), HashMap::new());
        for game in games {
            let place = *places.entry(game.identity()).or_insert(latest.len());
            match latest.get_mut(place) {
                Some(known) if game.naming() >= known.naming() => *known = game,
                Some(_) => {}
                None => latest.push(game),
            }
        }
        let mut namesakes: HashMap<&str, usize> = HashMap::new();
        latest.iter().for_each(|game| *namesakes.entry(&game.player).or_default() += 1);
        let (mut given, mut numbers) = (HashSet::new(), HashMap::<&str, usize>::new());
        let all = latest.iter().map(|&game| {
            let SentGame { player, folder, .. } = game;
            let mut name = match namesakes[player.as_str()] > 1 && !folder.is_empty() {
                true => format!("{folder}/{player}"),
                false => player.clone(),
            };
            while name != *player && namesakes.contains_key(&*name) || !given.insert(name.clone()) {
                let number = numbers.entry(player).and_modify(|it| *it += 1).or_insert(2);
                name = format!("{player} ({number})");
            }
            (game.identity(), (game.clone(), name))
        });
        Self { all: all.collect() }
    }

    /// The game under its player's latest name, as it is to be stored.
    pub fn renamed(&self, game: SentGame) -> SentGame {
        let Some((latest, _)) = self.all.get(&game.identity()) else { return game };
        SentGame { player: latest.player.clone(), id: latest.id.clone(), ..game }
    }

    /// What to call the game's player. It is different for each.
    pub fn name_of<'a>(&'a self, game: &'a SentGame) -> &'a str {
        self.all.get(&game.identity()).map_or(&game.player, |(_, name)| name)
    }
}
