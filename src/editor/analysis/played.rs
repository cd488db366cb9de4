//! Which of the games that were sent count on which level, and under which names.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::cancel::Cancel;
use crate::editor::document::{Entry, LevelId, VersionId};
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::editor::stores::{Findings, SentGames, Version, Versions};
use crate::insight::Shape;
use crate::insight::attempts::{
    Address, Attempt, Loss, Players, SentGame, Shortcut, Standing, Summary, counted_once, judge,
    losing_pushes, page_numbers, saved_in,
};
use crate::level::{Board, Level, Move, Place, PushAt, Puzzle, Solution};
use crate::solver::threads::locked;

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
    fn of(level: &Level, games: &[SentGame]) -> Option<Self> {
        let puzzle = (!games.is_empty()).then(|| Puzzle::new(&level.board))?.ok()?;
        let attempts =
            counted_once(games.iter().map(|it| Attempt::on(&level.board, it.clone())).collect());
        let own = level.authors_solution();
        let shortcuts =
            attempts.iter().map(|it| Shortcut::of(puzzle, &own.as_ref()?.1, it)).collect();
        let summary = Summary::of(&attempts);
        Some(Self { board: level.board.clone(), attempts, summary, own, shortcuts })
    }

    /// The attempts on the board of a level that is in no pack, such as an earlier version.
    pub fn on(level: &Level, store: &SentGames) -> Option<Self> {
        let saved = saved_in(level).map(|(_, game)| game);
        let games: Vec<SentGame> = saved.chain(store.on(&level.board)).collect();
        Self::of(level, &named(games.clone(), &Players::of(games.iter())))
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

fn named(games: Vec<SentGame>, players: &Players) -> Arc<[SentGame]> {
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

#[derive(Clone)]
pub struct PlayedVersion {
    pub version: Version,
    pub played: Arc<Played>,
    shape: Shape,
}

/// The versions of a level that have attempts, the newest first. Of those with one shape it is the newest.
fn played_versions(history: Vec<Version>, store: &SentGames) -> Vec<PlayedVersion> {
    let mut shapes = HashSet::new();
    let played = |version: Version| {
        let shape =
            Shape::of_puzzle(version.entry.board()).filter(|it| shapes.insert(it.clone()))?;
        // Games that are saved in the level have gone on with it, and are listed with today's.
        let is_sent = !store.on(version.entry.board()).is_empty();
        let played = is_sent.then(|| Played::on(&version.entry.level, store))??.into();
        Some(PlayedVersion { version, played, shape })
    };
    history.into_iter().filter_map(played).collect()
}

/// A level as it was looked at.
#[derive(Clone)]
struct Seen {
    entry: Arc<Entry>,
    /// The games that were sent for its shape, if there are any.
    sent: Option<Arc<(Shape, Vec<SentGame>)>>,
    /// Those that `attempts --save` has put into the level, and then the sent ones that are for it.
    games: Arc<[SentGame]>,
    played: Option<Arc<Played>>,
    /// The versions that it came from, and those of its history that have attempts.
    parents: Option<Vec<VersionId>>,
    versions: Vec<PlayedVersion>,
}

/// The attempts on a whole pack.
#[derive(Default)]
pub struct Gathered {
    levels: HashMap<LevelId, Seen>,
    /// Of the levels that have another number on the pack's page.
    pub page_numbers: HashMap<LevelId, usize>,
    /// Of the levels that have attempts on boards which no level of the pack has now.
    pub earlier: HashMap<LevelId, Vec<PlayedVersion>>,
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
        let look_at = |entry: &Arc<Entry>| {
            let (seen, parents) =
                (before.levels.get(&entry.id), locked(&entry.lineage).parents.clone());
            let versions = match seen {
                Some(seen) if Arc::ptr_eq(&seen.entry, entry) => return seen.clone(),
                Some(seen) if seen.parents == parents => seen.versions.clone(),
                _ if is_unused => Vec::new(),
                _ => played_versions(versions.history(entry, cancel), store),
            };
            let games = if is_unused { Vec::new() } else { store.on(entry.board()) };
            let sent = (!games.is_empty()).then(|| Arc::new((Shape::of(entry.board()), games)));
            Seen {
                entry: Arc::clone(entry),
                sent,
                games: Arc::default(),
                played: None,
                parents,
                versions,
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
        let todays: HashSet<&Shape> = all.iter().flat_map(|it| &it.sent).map(|it| &it.0).collect();
        let mut earlier: HashMap<LevelId, Vec<PlayedVersion>> = HashMap::new();
        for Seen { entry, versions, .. } in &all {
            let is_past = |it: &&PlayedVersion| {
                !todays.contains(&it.shape) && it.played.board != *entry.board()
            };
            versions
                .iter()
                .filter(is_past)
                .for_each(|it| earlier.entry(entry.id).or_default().push(it.clone()));
        }
        let has_any = !earlier.is_empty() || all.iter().any(|it| it.played.is_some());
        let levels = all.into_iter().map(|it| (it.entry.id, it)).collect();
        Self { levels, page_numbers, earlier, has_any }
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
