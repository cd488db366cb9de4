//! Putting other people's games among a level's own.

use std::collections::HashSet;

use super::{Attempt, Players, Sender, SentGame, which_count};
use crate::format::lurd;
use crate::level::{Ending, Level, Place};

/// The games that other people have played, of those that are saved in a level.
pub fn saved_in(level: &Level) -> impl Iterator<Item = (Place, SentGame)> {
    let records = level.records().filter(|it| it.player().is_some());
    records.map(|it| (it.place, SentGame::of(&it, level, &Sender::default())))
}

/// Saves each attempt that replays and counts beside the games that are there, and says how many
/// that is. A game that one of them goes on from makes way, unless the author has written on it.
pub fn save_into(level: &mut Level, attempts: &[Attempt], players: &Players) -> usize {
    let plain = |moves: &str| lurd::spelled_out(&moves.replace('*', "")).to_ascii_lowercase();
    // A file that names no player may be a copy of the pack, or have been saved before without an id.
    let unmarked = level.records().filter(|it| it.player_id().is_none());
    let there: HashSet<(String, Option<&str>)> =
        unmarked.map(|it| (plain(it.moves), it.player())).collect();
    let is_there = |game: &SentGame| {
        game.id.as_ref().is_some_and(|it| it.naming == 0)
            && [None, Some(&*game.player)]
                .iter()
                .any(|&it| there.contains(&(plain(&game.moves), it)))
    };
    let new = attempts.iter().filter(|Attempt { game, trace, .. }| {
        matches!(trace.ending, Ending::Solved | Ending::Unfinished) && !is_there(game)
    });
    let (places, mut all): (Vec<Place>, Vec<Attempt>) =
        saved_in(level).map(|(place, game)| (place, Attempt::on(&level.board, game))).unzip();
    let counted_before = which_count(&all);
    all.extend(new.cloned());
    let counts = which_count(&all);

    for (at, &place) in places.iter().enumerate().rev() {
        let Place::SavedGame(index) = place else { continue };
        let (saved, game) = (&mut level.saved_games[index], &all[at].game);
        let renamed = players.renamed(game.clone());
        if counted_before[at] && !counts[at] && saved.notes == game.to_saved_game().notes {
            level.remove_record(place);
        } else if renamed != *game {
            saved.sign(&renamed.player, renamed.id.as_ref());
        }
    }
    let before = level.saved_games.len();
    let new = all.into_iter().zip(counts).skip(places.len()).filter(|&(_, counts)| counts);
    level.saved_games.extend(new.map(|(it, _)| players.renamed(it.game).to_saved_game()));
    level.saved_games.len() - before
}
