//! Long work that changes the document: generating, making harder, and sorting by moves.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::document::{Gesture, Revision};
use super::job::Job;
use super::{Editor, verdicts};
use crate::insight::generate::{self, Best, Effort, Origin, Refusal, Request};
use crate::level::{Level, counted};
use crate::solver::{Outcome, threads};

/// The generator starts afresh this often, each time for twice as long: four minutes in all.
const FIRST_RUN: Duration = Duration::from_millis(500);
const RUNS: u32 = 9;

type Glances = Mutex<Vec<(Arc<Level>, Outcome)>>;

enum Work {
    Generate {
        job: Job<Result<(), Refusal>>,
        best: Arc<Best>,
        /// The moves of the level that it began with; `None` if it adds a new one.
        moves_before: Option<usize>,
        moves_shown: usize,
        least_moves: usize,
    },
    Sort {
        job: Job<()>,
        found: Arc<Glances>,
        total: usize,
        done: usize,
    },
}

/// It ends when anything else changes the document, or shows another level.
pub struct Task {
    work: Work,
    revision: Revision,
    level: usize,
}

impl Task {
    pub fn description(&self) -> String {
        match self.work {
            Work::Generate { moves_before: None, .. } => "Generating…".to_owned(),
            Work::Generate { moves_before: Some(0), .. } => {
                "Making it solvable, and hard…".to_owned()
            }
            Work::Generate { moves_before: Some(moves), .. } => {
                format!("Making it harder than {moves}…")
            }
            Work::Sort { total, done, .. } => format!("Solving to sort: {done} of {total}"),
        }
    }
}

impl Editor {
    /// Why the level cannot be made harder just now, if it cannot.
    pub fn why_not_harder(&self) -> Option<String> {
        match self.analysis.outcome() {
            Err(draft) => Some(format!("Make harder needs a complete level; this one has {draft}.")),
            Ok(outcome) if outcome.is_proved() => None,
            Ok(_) => Some("Make harder needs the fewest moves proved, and this level is too large for that so far.".to_owned()),
        }
    }

    pub(super) fn make_harder(&mut self) {
        if let Some(why_not) = self.why_not_harder() {
            return self.message = why_not;
        }
        let (board, moves) =
            (self.board().clone(), self.analysis.solution().map_or(0, |it| it.len()));
        let region = self.selection().unwrap_or(board.region());
        self.generate(Origin::Board { board, region }, 1..=usize::MAX, Some(moves));
    }

    pub(super) fn generate(
        &mut self,
        origin: Origin,
        moves: RangeInclusive<usize>,
        moves_before: Option<usize>,
    ) {
        let best = Arc::new(Best::default());
        let (shared, least_moves, threads) =
            (Arc::clone(&best), *moves.start(), self.side_budget.threads.get());
        let job = Job::start(&self.waker, move |cancel| {
            let mut request =
                Request { origin, moves, seed: 0, effort: Effort::Time(FIRST_RUN), threads };
            for run in 0..RUNS {
                (request.seed, request.effort) =
                    (generate::random_seed(), Effort::Time(FIRST_RUN * (1 << run)));
                generate::generate(&request, &HashSet::new(), &shared, cancel)?;
                if cancel.is_cancelled() || shared.moves() >= *request.moves.end() {
                    break;
                }
                if let (Origin::Board { board, .. }, Some(best)) =
                    (&mut request.origin, shared.get())
                {
                    *board = best.board;
                }
            }
            Ok(())
        });
        self.document.end_gesture();
        let moves_shown = moves_before.unwrap_or(0);
        self.begin(Work::Generate { job, best, moves_before, moves_shown, least_moves });
    }

    pub(super) fn sort_by_moves(&mut self) {
        let levels = self.document.levels().iter();
        let unknown: Vec<Arc<Level>> =
            levels.filter(|level| self.verdicts.lacks(level)).cloned().collect();
        let found = Arc::new(Glances::default());
        let (shared, total, threads) =
            (Arc::clone(&found), unknown.len(), self.side_budget.threads.get());
        let job = Job::start(&self.waker, move |cancel| {
            threads::for_each(threads, unknown.into_iter(), |level| {
                if !cancel.is_cancelled()
                    && let Some(outcome) = verdicts::glance(&level, &cancel.child())
                {
                    shared.lock().unwrap_or_else(PoisonError::into_inner).push((level, outcome));
                }
            });
        });
        self.begin(Work::Sort { job, found, total, done: 0 });
    }

    fn begin(&mut self, work: Work) {
        self.play = None;
        self.task =
            Some(Task { work, revision: self.document.revision(), level: self.document.current() });
    }

    pub(super) fn stop_task(&mut self) {
        let Some(Work::Generate { moves_before, moves_shown, least_moves, .. }) =
            self.task.take().map(|task| task.work)
        else {
            return;
        };
        self.document.end_gesture();
        let moves = counted(moves_shown, "move");
        self.message = match moves_before {
            Some(before) if before == moves_shown => "Nothing harder was found.".to_owned(),
            Some(_) => format!("It now takes {moves}. Undo brings back the level as it was."),
            None if moves_shown == 0 => "No solvable level was found.".to_owned(),
            None if moves_shown < least_moves => {
                format!("It reached {moves}, short of {least_moves}.")
            }
            None => format!("Generated a level of {moves}."),
        };
    }

    pub(super) fn poll_task(&mut self) {
        let now = (self.document.revision(), self.document.current());
        let Some(mut task) = self.task.take().filter(|task| (task.revision, task.level) == now)
        else {
            return;
        };
        let ending = match &mut task.work {
            Work::Generate { job, best, moves_before, moves_shown, .. } => {
                let ending = job.take();
                if let Some(found) = (best.moves() > *moves_shown).then(|| best.get()).flatten() {
                    if moves_before.is_none() && *moves_shown == 0 {
                        self.add_levels(Some(Gesture::Generate), vec![found.board.into()]);
                    } else {
                        self.document.set_board(Some(Gesture::Generate), found.board);
                    }
                    *moves_shown = found.moves;
                }
                ending
            }
            Work::Sort { job, found, done, .. } => {
                let ending = job.take();
                for (level, outcome) in
                    found.lock().unwrap_or_else(PoisonError::into_inner).drain(..)
                {
                    self.verdicts.learn(&level.board, outcome);
                    *done += 1;
                }
                ending.inspect(|()| self.sort_levels()).map(Ok)
            }
        };
        self.task = Some(Task {
            revision: self.document.revision(),
            level: self.document.current(),
            ..task
        });
        if let Some(ending) = ending {
            self.stop_task();
            if let Err(refusal) = ending {
                self.message = format!("That is not possible: {refusal}.");
            }
        }
    }
}
