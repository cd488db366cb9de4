//! What the solver has learnt. It is kept by board, so it cannot go stale, and is no part of any
//! document.

mod analysis;
mod archive;
mod sweep;
mod verdict;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub use analysis::{Analysis, Detail, Halt};
use archive::Archive;
pub use sweep::{Glances, Sequel, Sweep};
pub use verdict::Verdict;

use super::document::Entry;
use super::scribe::{Scribe, Topic};
use super::shelf::key_of;
use crate::cancel::Cancel;
use crate::level::{Board, Puzzle, Solution};
use crate::solver::{self, Budget, Outcome, Progress};

/// So many boards that are in the collection no longer are remembered, for undo.
const SPARE_BOARDS: usize = 200;
/// What takes less is found again at once, and would only crowd the archive.
const WORTH_STORING: Duration = Duration::from_millis(20);

/// What a search of a board established, and how long that took.
type Report = (Board, Outcome, Duration);

pub struct Findings {
    known: HashMap<Board, Outcome>,
    examiner: Examiner,
    reports: Receiver<Report>,
}

/// What a background job needs in order to draw on the findings, and add to them.
#[derive(Clone)]
pub struct Examiner {
    archive: Option<Archive>,
    reports: Sender<Report>,
}

impl Findings {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let (sender, reports) = mpsc::channel();
        let examiner = Examiner { archive: folder.map(Archive::new), reports: sender };
        Self { known: HashMap::new(), examiner, reports }
    }

    pub fn examiner(&self) -> Examiner {
        self.examiner.clone()
    }

    pub fn of(&self, board: &Board) -> Option<&Outcome> {
        self.known.get(board)
    }

    /// Whether a board can be searched, and has not been.
    pub fn lacks(&self, board: &Board) -> bool {
        Puzzle::new(board).is_ok() && self.of(board).is_none()
    }

    /// Adds what a search has established in `time`.
    pub fn learn(&mut self, board: &Board, outcome: &Outcome, time: Duration, scribe: &Scribe) {
        let all = self.of(board).map_or(outcome.clone(), |known| known.merged(outcome));
        if let Some(archive) = self.examiner.archive.clone().filter(|_| time >= WORTH_STORING) {
            let (board, all) = (board.clone(), all.clone());
            scribe.write(Topic::Finding(key_of(&board)), move || archive.store(&board, &all));
        }
        self.known.insert(board.clone(), all);
    }

    /// Takes in what examiners have reported.
    pub fn poll(&mut self, scribe: &Scribe) {
        while let Ok((board, outcome, time)) = self.reports.try_recv() {
            self.learn(&board, &outcome, time, scribe);
        }
    }

    pub fn forget_all_but(&mut self, entries: &[Arc<Entry>]) {
        if self.known.len() > entries.len() + SPARE_BOARDS {
            let boards: HashSet<&Board> = entries.iter().map(|entry| entry.board()).collect();
            self.known.retain(|board, _| boards.contains(board));
        }
    }
}

impl Examiner {
    pub fn recall(&self, board: &Board) -> Option<Outcome> {
        self.archive.as_ref()?.recall(board)
    }

    /// All that is known of a level without a search, given some `solutions` that may fit it.
    pub fn prior(&self, entry: &Entry, solutions: impl Iterator<Item = Solution>) -> Outcome {
        let best = entry.best_solution().into_iter().chain(solutions).min_by_key(Solution::cost);
        let stored = Outcome::from_bounds(best, 0);
        self.recall(entry.board()).map_or(stored.clone(), |recalled| stored.merged(&recalled))
    }

    /// Searches a level that is not proved yet, and reports what is then known.
    fn examine(&self, entry: &Entry, budget: &Budget, cancel: &Cancel) -> Option<Outcome> {
        let puzzle = Puzzle::new(entry.board()).ok()?;
        let (mut outcome, mut time) = (self.prior(entry, std::iter::empty()), Duration::ZERO);
        if !outcome.is_proved() {
            let (progress, started) = (Progress::new(cancel), Instant::now());
            progress.resume(&outcome);
            outcome = solver::search(puzzle, None, budget, &progress);
            time = started.elapsed();
        }
        // A search that was cut short has to be made again, unless it has something to show.
        if !cancel.is_cancelled() || outcome.solution().is_some() {
            self.reports.send((entry.board().clone(), outcome.clone(), time)).ok();
        }
        Some(outcome)
    }
}
