//! Putting other people's games among a level's own.

use std::collections::HashSet;

use super::{Address, Attempt, Players, Sender, SentGame, which_count};
use crate::format::lurd;
use crate::level::{Level, Place};

/// The games that other people have played, of those that are saved in a level.
pub fn saved_in(level: &Level) -> impl Iterator<Item = (Place, SentGame)> {
    let records = level.records().filter(|it| it.player().is_some());
    records.map(|it| (it.place, SentGame::of(&it, &Address::default(), &Sender::default())))
}

/// Saves each attempt that replays and counts beside the games that are there, and says how many
/// that is. A game that one of them goes on from makes way, unless the author has written on it.
pub fn save_into(level: &mut Level, attempts: &[Attempt], players: &Players) -> usize {
    let plain = |moves: &str| lurd::spelled_out(&moves.replace('*', "")).to_ascii_lowercase();
    let (places, mut all): (Vec<Place>, Vec<Attempt>) =
        saved_in(level).map(|(place, game)| (place, Attempt::on(&level.board, game))).unzip();
    // A file that names no player may be a copy of the pack, with the author's own games in it.
    let own: HashSet<String> = level.own_records().map(|it| plain(it.moves)).collect();
    let is_authors = |Attempt { game, trace, .. }: &Attempt| {
        let is_begun = |saved: &Attempt| {
            saved.game.id == game.id && trace.moves.starts_with(&saved.trace.moves)
        };
        game.is_nameless() && own.contains(&plain(&game.moves)) && !all.iter().any(is_begun)
    };
    let new = Vec::from_iter(attempts.iter().filter(|it| it.replays() && !is_authors(it)).cloned());
    let counted_before = which_count(&all);
    all.extend(new);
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
