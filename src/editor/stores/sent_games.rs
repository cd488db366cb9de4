//! The games that other people have sent. They are kept by shape, outside any file, so they serve
//! a level wherever it is and however it is turned, and never count for a board that has changed.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::WorkStore;
use crate::editor::runtime::{DelayedWriter, Scheduler, Topic};
use crate::insight::Shape;
use crate::insight::attempts::{Address, Attempt, Players, SentGame, which_count};
use crate::level::Board;
use crate::solver::threads::locked;

/// The games on the shapes that have changed in this run, and the number of those changes.
#[derive(Default)]
struct Changes {
    games: HashMap<Shape, Vec<SentGame>>,
    count: u64,
}

/// A handle: all clones share the same games. It holds no writer, since background work has
/// clones, and quitting has to drop the writer for that to finish.
#[derive(Clone)]
pub struct SentGames {
    changes: Arc<Mutex<Changes>>,
    store: Option<WorkStore>,
}

/// Adds the `new` games, and says how many of them count. A player who sends again has often gone
/// on with a game, which then takes the place of its beginning.
fn merge(board: &Board, games: &mut Vec<SentGame>, new: &[SentGame]) -> usize {
    let players = Players::of(games.iter().chain(new));
    let mut by_address: BTreeMap<Address, (Vec<Attempt>, usize)> = BTreeMap::new();
    let old = std::mem::take(games).into_iter().map(|game| (game, true));
    for (game, is_old) in old.chain(new.iter().map(|game| (game.clone(), false))) {
        let (attempts, old_count) = by_address.entry(game.address.clone()).or_default();
        attempts.push(Attempt::on(board, players.renamed(game)));
        *old_count += usize::from(is_old);
    }
    let mut added = 0;
    for (attempts, old_count) in by_address.into_values() {
        let counts = which_count(&attempts);
        added += counts[old_count..].iter().filter(|&&counts| counts).count();
        games.extend(attempts.into_iter().zip(counts).filter(|it| it.1).map(|it| it.0.game));
    }
    added
}

impl SentGames {
    pub fn new(data_folder: Option<&Path>, scheduler: &Scheduler) -> Self {
        let store =
            data_folder.map(|it| WorkStore::new(it.join("attempts"), "attempts", scheduler));
        Self { changes: Arc::default(), store }
    }

    pub fn store(&self) -> Option<&WorkStore> {
        self.store.as_ref()
    }

    /// It is another number after every change.
    pub fn changes(&self) -> u64 {
        locked(&self.changes).count
    }

    /// Most people are never sent a game, and their levels need not be looked up.
    pub fn is_unused(&self) -> bool {
        self.changes() == 0 && self.store.as_ref().is_none_or(WorkStore::is_unused)
    }

    fn on_shape(&self, shape: &Shape) -> Vec<SentGame> {
        let changed = locked(&self.changes).games.get(shape).cloned();
        changed.or_else(|| self.store.as_ref()?.get(shape.board())).unwrap_or_default()
    }

    pub fn on(&self, board: &Board) -> Vec<SentGame> {
        let (shape, symmetry) = Shape::with_symmetry(board);
        self.on_shape(&shape).into_iter().map(|game| game.turned(symmetry.inverse())).collect()
    }

    /// Adds games that were played on `board`, and says how many were new.
    pub fn add(
        &self,
        board: &Board,
        games: impl Iterator<Item = SentGame>,
        writer: &DelayedWriter,
    ) -> usize {
        let (shape, symmetry) = Shape::with_symmetry(board);
        let new: Vec<SentGame> = games.map(|game| game.turned(symmetry)).collect();
        let mut all = self.on_shape(&shape);
        let count = merge(shape.board(), &mut all, &new);
        // Another window may have stored games meanwhile, so they are merged again on disk.
        self.set(shape, all, writer, move |store, board| {
            store.change(board, |all| _ = merge(board, all, &new))
        });
        count
    }

    /// Drops the games on `board` but those that were sent to `others`, which are its twins' addresses.
    pub fn forget(&self, board: &Board, others: Vec<Address>, writer: &DelayedWriter) {
        let (shape, is_alone) = (Shape::of(board), others.is_empty());
        let drop_own = move |all: &mut Vec<SentGame>| all.retain(|it| others.contains(&it.address));
        let mut all = self.on_shape(&shape);
        drop_own(&mut all);
        self.set(shape, all, writer, move |store, board| match is_alone {
            true => store.delete(board),
            false => store.change(board, drop_own),
        });
    }

    pub fn delete_all(&self) -> io::Result<()> {
        let mut changes = locked(&self.changes);
        changes.games.clear();
        changes.count += 1;
        self.store.iter().try_for_each(WorkStore::delete_all)
    }

    /// Makes a change in memory now, and has `write` make it on disk a moment later.
    fn set(
        &self,
        shape: Shape,
        games: Vec<SentGame>,
        writer: &DelayedWriter,
        write: impl FnOnce(&WorkStore, &Board) -> io::Result<()> + Send + 'static,
    ) {
        let mut changes = locked(&self.changes);
        changes.count += 1;
        if let Some(store) = self.store.clone() {
            let board = shape.board().clone();
            // With a topic of its own, each change is written, and in order.
            writer.write(Topic::Attempts(changes.count), move || write(&store, &board));
        }
        changes.games.insert(shape, games);
    }
}
