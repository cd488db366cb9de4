//! The attempts on earlier versions of a level, and what became of the push that lost most of them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::played::{Judgement, Played, named};
use crate::cancel::Cancel;
use crate::editor::document::{Entry, VersionId};
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::editor::stores::{Findings, SentGames, Version, Versions};
use crate::insight::Shape;
use crate::insight::attempts::{Loss, Players, Recheck, SentGame, recheck, saved_in};
use crate::level::{Board, Level, Move, PushAt, Puzzle, Solution};
use crate::solver::threads::locked;

/// The check starts again with every edit, so it is kept short, and to so many games.
const TIME: Duration = Duration::from_secs(3);
const MAX_GAMES: usize = 20;

/// The attempts on the board of a level that is in no pack, such as an earlier version.
pub fn played_on(level: &Level, store: &SentGames) -> Option<Played> {
    let saved = saved_in(level).map(|(_, game)| game);
    let games: Vec<SentGame> = saved.chain(store.on(&level.board)).collect();
    Played::of(level, &named(games.clone(), &Players::of(&games)))
}

#[derive(Clone)]
pub struct PlayedVersion {
    pub version: Version,
    pub played: Arc<Played>,
    shape: Shape,
}

/// The versions of a level for which games were sent, the newest first. Of those with one shape it is the newest.
#[derive(Clone, Default)]
pub struct PlayedVersions {
    /// The versions that the level came from when its history was read.
    parents: Option<Vec<VersionId>>,
    all: Vec<PlayedVersion>,
    /// Those that have another shape than the level has now.
    pub earlier: Vec<PlayedVersion>,
}

impl PlayedVersions {
    /// The history is read again only if a version has been kept since `before`.
    pub fn of(
        entry: &Entry,
        before: Option<&Self>,
        (store, versions): (&SentGames, &Versions),
        cancel: &Cancel,
    ) -> Self {
        let (parents, mut shapes) = (locked(&entry.lineage).parents.clone(), HashSet::new());
        let played = |version: Version| {
            let shape =
                Shape::of_puzzle(version.entry.board()).filter(|it| shapes.insert(it.clone()))?;
            // Games that are only saved in the level have gone on with it, and are listed with today's.
            store.on(version.entry.board()).first()?;
            let played = played_on(&version.entry.level, store)?.into();
            Some(PlayedVersion { version, played, shape })
        };
        let all: Vec<PlayedVersion> = match before.filter(|it| it.parents == parents) {
            Some(before) => before.all.clone(),
            None if store.is_unused() => Vec::new(),
            None => versions.history(entry, cancel).into_iter().filter_map(played).collect(),
        };
        let earlier =
            all.iter().filter(|it| it.shape != Shape::of(entry.board())).cloned().collect();
        Self { parents, all, earlier }
    }
}

/// The earlier versions of all these levels that a game can be for, each with its level's index.
pub fn other_shapes(entries: &[Arc<Entry>], versions: &Versions) -> Vec<(usize, Arc<Entry>)> {
    let mut shapes: HashSet<Shape> = entries.iter().map(|it| Shape::of(it.board())).collect();
    let mut all = versions.of_all(entries);
    all.retain(|(_, version)| shapes.insert(Shape::of(version.board())));
    all
}

/// The sentence that says how many of the attempts that have come in are late.
pub fn of_earlier_versions(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => " One was played on an earlier version.".to_owned(),
        _ => format!(" {count} were played on earlier versions."),
    }
}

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
