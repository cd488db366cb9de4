//! What the solver has learnt. It is kept by board, so it cannot go stale, and is no part of any
//! document.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::archive::Archive;
use super::key_of;
use crate::editor::document::Entry;
use crate::editor::runtime::{DelayedWriter, Topic};
use crate::insight::GraphCache;
use crate::insight::difficulty::{Difficulty, Rating, Unrated};
use crate::level::{Board, Measure, Puzzle, Solution};
use crate::solver::Outcome;

/// So many boards that are in the collection no longer are remembered, for undo.
const SPARE_BOARDS: usize = 200;
/// What takes less is found again at once, and would only crowd the archive.
const WORTH_STORING: Duration = Duration::from_millis(20);

pub type Rated = Result<Rating, Unrated>;

enum Report {
    /// What a search established, and how long that took.
    Searched(Measure, Outcome, Duration),
    Rated(Rated),
}

pub struct Findings {
    /// By measure, as are the reporters.
    known: [HashMap<Board, Outcome>; 2],
    reporters: [Reporter; 2],
    /// What the user has chosen to count.
    measure: Measure,
    ratings: HashMap<Board, Rated>,
    reports: Receiver<(Board, Report)>,
    writer: DelayedWriter,
    /// The graph of pushes of the level on show.
    pub graphs: Arc<GraphCache>,
}

/// What a background job needs in order to draw on the findings, and add to them.
#[derive(Clone)]
pub struct Reporter {
    archive: Option<Archive>,
    pub measure: Measure,
    reports: Sender<(Board, Report)>,
}

impl Findings {
    pub fn new(data_folder: Option<&Path>, writer: &DelayedWriter) -> Self {
        let (sender, reports) = mpsc::channel();
        let reporters = Measure::BOTH.map(|measure| Reporter {
            archive: data_folder.map(|it| Archive::new(it, measure)),
            measure,
            reports: sender.clone(),
        });
        Self {
            known: Default::default(),
            reporters,
            measure: Measure::Moves,
            ratings: HashMap::new(),
            reports,
            writer: writer.clone(),
            graphs: Arc::default(),
        }
    }

    pub fn measure(&self) -> Measure {
        self.measure
    }

    pub fn count_by(&mut self, measure: Measure) {
        self.measure = measure;
    }

    pub fn reporter(&self) -> Reporter {
        self.reporters[self.measure as usize].clone()
    }

    pub fn of(&self, board: &Board) -> Option<&Outcome> {
        self.by(self.measure, board)
    }

    pub fn by(&self, measure: Measure, board: &Board) -> Option<&Outcome> {
        self.known[measure as usize].get(board)
    }

    pub fn solution_of(&self, board: &Board) -> Option<&Solution> {
        self.of(board)?.solution()
    }

    /// The rating of a board, if it has one and is known to be solvable.
    pub fn rating_of(&self, board: &Board) -> Option<&Rating> {
        let is_solved = |known: &HashMap<Board, Outcome>| {
            known.get(board).is_some_and(|it| it.solution().is_some())
        };
        self.ratings
            .get(board)?
            .as_ref()
            .ok()
            .filter(|it| it.solution.is_some() || self.known.iter().any(is_solved))
    }

    pub fn difficulty_of(&self, board: &Board) -> Option<Difficulty> {
        self.rating_of(board).map(Rating::difficulty)
    }

    pub fn lacks_rating(&self, board: &Board) -> bool {
        !self.ratings.contains_key(board) && Puzzle::new(board).is_ok()
    }

    /// Whether a board can be searched, and has not been.
    pub fn lacks_verdict(&self, board: &Board) -> bool {
        Puzzle::new(board).is_ok() && self.of(board).is_none()
    }

    /// Adds what a search has established in `time`.
    pub fn learn(&mut self, board: &Board, measure: Measure, outcome: &Outcome, time: Duration) {
        let (known, reporter) =
            (&mut self.known[measure as usize], &self.reporters[measure as usize]);
        let all = known.get(board).map_or(outcome.clone(), |known| known.merged(outcome, measure));
        if let Some(archive) = reporter.archive.clone().filter(|_| time >= WORTH_STORING) {
            let (board, all) = (board.clone(), all.clone());
            self.writer.write(Topic::Finding(key_of(&board) ^ measure as u64), move || {
                archive.store(&board, &all)
            });
        }
        known.insert(board.clone(), all);
    }

    /// Adds a solution that has turned up in a search of another board, if it is the best so far.
    pub fn offer(&mut self, board: &Board, solution: &Solution) {
        let (measure, best) = (self.measure, self.solution_of(board));
        if best.is_none_or(|best| solution.cost_by(measure) < best.cost_by(measure)) {
            let outcome = Outcome::unproved([solution.clone()], measure);
            self.learn(board, measure, &outcome, WORTH_STORING);
        }
    }

    /// Takes in what reporters have reported.
    pub fn poll(&mut self) {
        while let Ok((board, report)) = self.reports.try_recv() {
            match report {
                Report::Searched(measure, outcome, time) => {
                    self.learn(&board, measure, &outcome, time)
                }
                Report::Rated(rated) => {
                    // A rating searches for longer than the list does, and may have solved what that could not.
                    let solution = rated.as_ref().ok().and_then(|it| it.solution.as_ref());
                    solution
                        .filter(|_| matches!(self.of(&board), Some(Outcome::Unknown { .. })))
                        .inspect(|it| self.offer(&board, it));
                    self.ratings.insert(board, rated);
                }
            }
        }
    }

    pub fn forget_all_but(&mut self, entries: &[Arc<Entry>]) {
        self.known.iter_mut().for_each(|known| forget_all_but(known, entries));
        forget_all_but(&mut self.ratings, entries);
    }
}

fn forget_all_but<T>(known: &mut HashMap<Board, T>, entries: &[Arc<Entry>]) {
    if known.len() > entries.len() + SPARE_BOARDS {
        let boards: HashSet<&Board> = entries.iter().map(|entry| entry.board()).collect();
        known.retain(|board, _| boards.contains(board));
    }
}

impl Reporter {
    pub fn recall(&self, board: &Board) -> Option<Outcome> {
        self.archive.as_ref()?.recall(board)
    }

    /// All that is known of a level without a search, given some `solutions` that may fit it.
    pub fn prior(&self, entry: &Entry, solutions: impl Iterator<Item = Solution>) -> Outcome {
        let stored =
            Outcome::unproved(entry.solutions(self.measure).chain(solutions), self.measure);
        self.recall(entry.board())
            .map_or(stored.clone(), |recalled| stored.merged(&recalled, self.measure))
    }

    pub fn report_search(&self, board: &Board, outcome: &Outcome, time: Duration) {
        self.reports
            .send((board.clone(), Report::Searched(self.measure, outcome.clone(), time)))
            .ok();
    }

    pub fn report_rating(&self, board: &Board, rated: Rated) {
        self.reports.send((board.clone(), Report::Rated(rated))).ok();
    }
}

impl Drop for Findings {
    /// The last reports may be worth storing.
    fn drop(&mut self) {
        self.poll();
    }
}
