//! Whether a push that lost attempts on one board still loses after the board has been changed.

use super::{Attempt, Loss, SentGame, Standing, judge};
use crate::cancel::Cancel;
use crate::insight::similar::Comparison;
use crate::level::{Board, Move, Puzzle, Refit, lurd_of};
use crate::solver::Budget;

/// What comes of the same pushes on the changed board. Of several games, the one that is first here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recheck {
    /// The level can be won before the push, and not after it.
    StillLoses,
    Unknown,
    /// The level is lost after the push, but it is not proved that it could be won before.
    LostByThen,
    NoLongerLoses,
    /// The pushes up to it cannot all be made.
    Impossible,
}

/// Each of the `games` was lost on the `old` board by the push of its [`Loss`]. `wins` are known solutions of the new.
pub fn recheck(
    old: &Board,
    new: Puzzle<'_>,
    games: &[(&[Move], Loss)],
    wins: &[&[Move]],
    limits: (&Budget, &Cancel),
) -> Recheck {
    // Once a level has been both moved and changed, pushes that are tried in their old places say nothing.
    let (refit, is_in_place) =
        (Refit::between(old, new.board()), Comparison::are_in_place(old, new.board()));
    let refit = if is_in_place { refit } else { refit.displaced() };
    let replayed = |&(moves, loss): &(&[Move], Loss)| {
        let (moves, _) = refit.moves(moves.get(..loss.at)?, 0)?;
        // A walk that can no longer be made is left out of them.
        (moves.last()?.pushes != loss.is_walk).then_some(())?;
        Some(Attempt::on(new.board(), SentGame { moves: lurd_of(&moves), ..SentGame::default() }))
    };
    let attempts: Vec<Attempt> = games.iter().filter_map(replayed).collect();
    let mut results = vec![Recheck::Unknown; attempts.len()];
    judge(new, &attempts, wins, limits, |index, standing| {
        results[index] = match standing {
            Standing::Lost(Some(loss)) if loss.at == attempts[index].trace.moves.len() => {
                Recheck::StillLoses
            }
            Standing::Lost(_) => Recheck::LostByThen,
            Standing::Open | Standing::Won => Recheck::NoLongerLoses,
            Standing::Unknown | Standing::Broken => Recheck::Unknown,
        }
    });
    results.into_iter().min().unwrap_or(if is_in_place {
        Recheck::Impossible
    } else {
        Recheck::Unknown
    })
}
