//! The games that other people have sent. They are kept by shape, outside any file, so they serve
//! a level wherever it is and however it is turned, and never count for a board that has changed.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::bounded_store::{BoundedStore, key_of};
use crate::editor::runtime::{DelayedWriter, Topic};
use crate::insight::Shape;
use crate::insight::attempts::SentGame;
use crate::level::Board;
use crate::solver::threads::locked;

const MAX_BYTES: u64 = 128 << 20;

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
    store: Option<BoundedStore>,
}

impl SentGames {
    pub fn new(data_folder: Option<&Path>) -> Self {
        let store = data_folder.map(|it| BoundedStore::new(it.join("attempts"), MAX_BYTES));
        Self { changes: Arc::default(), store }
    }

    /// It is another number after every change.
    pub fn version(&self) -> u64 {
        locked(&self.changes).count
    }

    /// Most people are never sent a game, and their levels need not be looked up.
    pub fn is_unused(&self) -> bool {
        self.version() == 0 && self.store.as_ref().is_none_or(BoundedStore::is_unused)
    }

    fn on_shape(&self, shape: &Shape) -> Vec<SentGame> {
        let changed = locked(&self.changes).games.get(shape).cloned();
        changed.or_else(|| self.store.as_ref()?.get(shape.board())).unwrap_or_default()
    }

    pub fn on(&self, board: &Board) -> Vec<SentGame> {
        let (shape, symmetry) = Shape::with_symmetry(board);
        self.on_shape(&shape).into_iter().map(|game| game.turned(symmetry.inverse())).collect()
    }

    /// Adds games that were played on `board`, and says how many were new. A player who sends again
    /// has often gone on with a game, which then takes the place of its beginning.
    pub fn add(
        &self,
        board: &Board,
        games: impl Iterator<Item = SentGame>,
        writer: &DelayedWriter,
    ) -> usize {
        let (shape, symmetry) = Shape::with_symmetry(board);
        let (mut earlier, mut new) = (self.on_shape(&shape), Vec::new());
        let begins =
            |a: &SentGame, b: &SentGame| a.player == b.player && b.moves.starts_with(&a.moves);
        // Another window may have stored games meanwhile. After Forget, what is on disk is out of date.
        let on_disk = self
            .store
            .as_ref()
            .filter(|_| !earlier.is_empty())
            .and_then(|it| it.get(shape.board()));
        let others: Vec<SentGame> = on_disk.unwrap_or_default();
        earlier.extend(Vec::from_iter(
            others.into_iter().filter(|it| !earlier.iter().any(|old| begins(it, old))),
        ));
        for game in games.map(|game| game.turned(symmetry)) {
            if !earlier.iter().any(|old| begins(&game, old)) {
                earlier.retain(|old| !begins(old, &game));
                new.push(game);
            }
        }
        let count = new.len();
        self.set(shape, [earlier, new].concat(), writer);
        count
    }

    pub fn forget(&self, board: &Board, writer: &DelayedWriter) {
        self.set(Shape::of(board), Vec::new(), writer);
    }

    fn set(&self, shape: Shape, games: Vec<SentGame>, writer: &DelayedWriter) {
        if let Some(store) = self.store.clone() {
            let (board, games) = (shape.board().clone(), games.clone());
            writer.write(Topic::Attempts(key_of(&shape)), move || store.put(&board, &games));
        }
        let mut changes = locked(&self.changes);
        changes.games.insert(shape, games);
        changes.count += 1;
    }
}
