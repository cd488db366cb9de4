//! How people did on one level.

use super::{Attempt, Standing};
use crate::level::{Measure, PushAt, counted};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub players: usize,
    /// The index of each player's best win, the best first.
    pub winners: Vec<usize>,
    /// The indices of the attempts that won, the best first.
    pub wins: Vec<usize>,
}

impl Summary {
    pub fn of(attempts: &[Attempt]) -> Self {
        let mut wins: Vec<usize> =
            (0..attempts.len()).filter(|&it| attempts[it].trace.is_solved()).collect();
        wins.sort_by_key(|&index| attempts[index].score.rank(Measure::Moves));
        let (mut players, mut winners) = (std::collections::HashSet::new(), wins.clone());
        winners.retain(|&index| players.insert(attempts[index].game.identity()));
        players.extend(attempts.iter().map(|attempt| attempt.game.identity()));
        Self { players: players.len(), winners, wins }
    }

    /// "2 of 4 players won"
    pub fn in_full(&self) -> String {
        format!("{} of {} won", self.winners.len(), counted(self.players, "player"))
    }

    /// "2 of 4 won"
    pub fn in_brief(&self) -> String {
        format!("{} of {} won", self.winners.len(), self.players)
    }
}

/// Each push that lost the level, with the indices of the attempts that it lost. The commonest is first.
pub fn losing_pushes(standings: impl Iterator<Item = Standing>) -> Vec<(PushAt, Vec<usize>)> {
    let mut all: Vec<(PushAt, Vec<usize>)> = Vec::new();
    for (index, standing) in standings.enumerate() {
        let Standing::Lost(Some(loss)) = standing else { continue };
        match all.iter_mut().find(|(push, _)| *push == loss.push) {
            Some((_, attempts)) => attempts.push(index),
            None => all.push((loss.push, vec![index])),
        }
    }
    all.sort_by_key(|(_, attempts)| std::cmp::Reverse(attempts.len()));
    all
}
