//! The attempts on earlier versions of a level, and what became of the push that lost most of them.

use std::sync::Arc;
use std::time::Duration;

use super::played::{Judgement, Played, PlayedVersion};
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::editor::stores::Findings;
use crate::insight::attempts::{Loss, Recheck, recheck};
use crate::level::{Board, Move, PushAt, Puzzle, Solution};

/// The check starts again with every edit, so it is kept short, and to so many games.
const TIME: Duration = Duration::from_secs(3);
const MAX_GAMES: usize = 20;

/// Of the latest earlier version that was played.
#[derive(Default)]
pub struct EarlierAttempts {
    pub judgement: Derived<Arc<Played>, Judgement>,
    /// The push that lost most, and the indices of those attempts.
    pub worst: Option<(PushAt, Vec<usize>)>,
    /// For today's board and those attempts.
    pub recheck: Derived<(Board, Arc<Played>, Vec<usize>), Option<Recheck>>,
}

impl EarlierAttempts {
    pub fn refresh(
        &mut self,
        version: Option<&PlayedVersion>,
        board: &Board,
        findings: &Findings,
        scheduler: &Scheduler,
    ) {
        let played = version.map(|it| Arc::clone(&it.played));
        Judgement::follow(&mut self.judgement, played.clone(), findings, scheduler);
        self.worst = self.judgement.value.losing_pushes().into_iter().next();
        let lost = self.worst.as_ref().map(|(_, lost)| lost.iter().copied().take(MAX_GAMES));
        let key = played.zip(lost).map(|(played, lost)| (board.clone(), played, lost.collect()));
        if !self.recheck.follow(key) {
            return;
        }
        let (judgement, known) =
            (self.judgement.value.clone(), findings.solution_of(board).cloned());
        self.recheck.start(scheduler, Priority::Requested, move |(board, played, lost), run| {
            let Ok(puzzle) = Puzzle::new(&board) else { return };
            let game =
                |&it: &usize| Some((&played.attempts[it].trace.moves[..], judgement.loss(it)?));
            let games: Vec<(&[Move], Loss)> = lost.iter().filter_map(game).collect();
            let wins: Vec<&[Move]> = known.iter().map(Solution::moves).collect();
            let budget = run.budget.share(TIME.min(run.budget.time));
            run.set(Some(recheck(&played.board, puzzle, &games, &wins, (&budget, run.cancel))));
        });
    }
}
