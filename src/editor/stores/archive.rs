//! Findings on disk, for this user and outside their files.
//!
//! They are filed under the board's shape, so they also serve a level that is turned, mirrored or
//! differently walled in. A solution is replayed when it is read. A bound cannot be checked, so it
//! counts only for the build of the program that proved it.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use crate::insight::Shape;
use crate::insight::generate::random_seed;
use crate::level::{Board, Measure, Puzzle, Solution, Symmetry};
use crate::solver::Outcome;
use crate::solver::classic::Classic;

const MAX_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Finding {
    solution: Option<String>,
    at_least: usize,
    proved_by: String,
}

#[derive(Clone)]
pub struct Archive {
    store: Cache,
    build: String,
    measure: Measure,
}

/// Releases can share a version number, so the program's own file tells them apart.
fn this_build() -> String {
    let file = std::env::current_exe().and_then(std::fs::metadata);
    let stamp = file.and_then(|file| Ok((file.len(), file.modified()?)));
    let stamp = stamp.map_or(random_seed().to_string(), |stamp| format!("{stamp:?}"));
    format!("{} {stamp}", env!("CARGO_PKG_VERSION"))
}

impl Archive {
    /// Each measure has its own place in the `data_folder`.
    pub fn new(data_folder: &Path, measure: Measure) -> Self {
        let name = if measure == Measure::Moves { "findings" } else { "findings-by-pushes" };
        Self { store: Cache::new(data_folder.join(name), MAX_BYTES), build: this_build(), measure }
    }

    /// A classic level is solved sooner than a file is opened.
    pub fn recall(&self, board: &Board) -> Option<Outcome> {
        Puzzle::new(board).ok().filter(|it| it.box_count() > 1 || !Classic::fits(board))?;
        let (shape, symmetry) = Shape::with_symmetry(board);
        self.read(&shape, symmetry, board)
    }

    fn read(&self, shape: &Shape, symmetry: Symmetry, board: &Board) -> Option<Outcome> {
        let Finding { solution, at_least, proved_by } = self.store.get(shape.board())?;
        let solution = match solution {
            Some(lurd) => Some(Solution::from_lurd(board, &symmetry.inverse().lurd(&lurd)).ok()?),
            None => None,
        };
        let at_least = if proved_by == self.build { at_least } else { 0 };
        (solution.is_some() || at_least > 0)
            .then(|| Outcome::from_bounds(solution, at_least, self.measure))
    }

    /// Adds to what is there, which another window may have written.
    pub fn store(&self, board: &Board, outcome: &Outcome) -> io::Result<()> {
        let (shape, symmetry) = Shape::with_symmetry(board);
        let stored = self.read(&shape, symmetry, board);
        let all =
            stored.as_ref().map_or(outcome.clone(), |stored| stored.merged(outcome, self.measure));
        if stored.as_ref() == Some(&all) {
            return Ok(());
        }
        let solution = all.solution().map(|solution| symmetry.lurd(&solution.to_string()));
        let finding = Finding {
            solution,
            at_least: all.at_least(self.measure),
            proved_by: self.build.clone(),
        };
        self.store.put(shape.board(), &finding)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_counts_only_for_its_own_build_and_a_solution_in_every_turn() {
        let folder = tempfile::tempdir().unwrap();
        let text = r#"(version: 1, levels: [(rows: ["@$.", "-$.", "--#"])])"#;
        let board = crate::format::read_text(text).unwrap().collection.levels.remove(0).board;
        let archive = Archive::new(folder.path(), Measure::Moves);
        let solution = Solution::from_lurd(&board, "RldR").unwrap();
        archive.store(&board, &Outcome::Optimal(solution.clone())).unwrap();
        for symmetry in Symmetry::all() {
            let recalled = archive.recall(&symmetry.board(&board));
            assert!(matches!(recalled, Some(Outcome::Optimal(it)) if it.len() == 4));
        }
        let later = Archive { build: "another".to_owned(), ..archive };
        assert_eq!(later.recall(&board), Some(Outcome::Solvable { solution, at_least: 0 }));
    }
}
