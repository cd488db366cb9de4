//! The attempts on one board, and how each of them stands.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::editor::stores::Findings;
use crate::insight::attempts::{
    Attempt, Loss, Players, SentGame, Shortcut, Standing, Summary, counted_once, judge,
    losing_pushes,
};
use crate::level::{Board, Level, Move, Place, PushAt, Puzzle, Solution};

/// The attempts on one level, of which there is at least one.
#[derive(PartialEq, Eq)]
pub struct Played {
    pub(super) board: Board,
    /// Each player is under a name that no other in the pack has.
    pub attempts: Vec<Attempt>,
    pub summary: Summary,
    /// The author's solution, and for each attempt how it is a shortcut of that.
    pub own: Option<(Place, Solution)>,
    pub shortcuts: Vec<Option<Shortcut>>,
}

impl Played {
    pub(super) fn of(level: &Level, games: &[SentGame]) -> Option<Self> {
        let puzzle = (!games.is_empty()).then(|| Puzzle::new(&level.board))?.ok()?;
        let attempts =
            counted_once(games.iter().map(|it| Attempt::on(&level.board, it.clone())).collect());
        let own = level.authors_solution();
        let shortcuts =
            attempts.iter().map(|it| Shortcut::of(puzzle, &own.as_ref()?.1, it)).collect();
        let summary = Summary::of(&attempts);
        Some(Self { board: level.board.clone(), attempts, summary, own, shortcuts })
    }

    /// The indices of the wins, the best first, and then of the others.
    pub fn in_order(&self) -> impl Iterator<Item = usize> {
        let others = (0..self.attempts.len()).filter(|&it| !self.attempts[it].trace.is_solved());
        self.summary.wins.iter().copied().chain(others)
    }

    /// The index of the win that undercuts the author's solution most, and how.
    pub fn gravest_shortcut(&self) -> Option<(usize, Shortcut)> {
        let all = self.shortcuts.iter().enumerate().rev();
        all.filter_map(|(index, it)| Some((index, (*it)?))).max_by_key(|&(_, shortcut)| shortcut)
    }

    /// The index of an attempt with these moves.
    pub fn index_of(&self, moves: &[Move]) -> Option<usize> {
        self.attempts.iter().position(|attempt| attempt.trace.moves == moves)
    }
}

pub(super) fn named(games: Vec<SentGame>, players: &Players) -> Arc<[SentGame]> {
    let named = |game: SentGame| SentGame { player: players.name_of(&game).to_owned(), ..game };
    games.into_iter().map(named).collect()
}

/// How the attempts on one board stand, by their index. One that is missing has not been judged yet.
#[derive(Clone, Default)]
pub struct Judgement(BTreeMap<usize, Standing>);

impl Judgement {
    /// Has `judgement` follow these attempts.
    pub fn follow(
        judgement: &mut Derived<Arc<Played>, Self>,
        played: Option<Arc<Played>>,
        findings: &Findings,
        scheduler: &Scheduler,
    ) {
        if !judgement.follow(played.clone()) {
            return;
        }
        let known = played.and_then(|it| findings.solution_of(&it.board).cloned());
        judgement.start(scheduler, Priority::Requested, move |played, run| {
            let Ok(puzzle) = Puzzle::new(&played.board) else { return };
            let own = played.own.as_ref().map(|(_, solution)| solution);
            let wins: Vec<&[Move]> = own.into_iter().chain(&known).map(Solution::moves).collect();
            judge(puzzle, &played.attempts, &wins, (run.budget, run.cancel), |index, standing| {
                run.update(move |judgement| _ = judgement.0.insert(index, standing))
            });
        });
    }

    pub fn standing(&self, index: usize) -> Option<Standing> {
        self.0.get(&index).copied()
    }

    pub fn loss(&self, index: usize) -> Option<Loss> {
        if let Standing::Lost(loss) = self.standing(index)? { loss } else { None }
    }

    /// Each with the indices of the attempts that it lost. The commonest is first.
    pub fn losing_pushes(&self) -> Vec<(PushAt, Vec<usize>)> {
        let count = self.0.last_key_value().map_or(0, |(last, _)| last + 1);
        losing_pushes((0..count).map(|index| self.standing(index).unwrap_or(Standing::Unknown)))
    }
}
