//! Each level's best solution and its difficulty, found so that every run gives the same.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::insight::difficulty::{SAMPLING_MIB, rate};
use crate::insight::{GraphCache, Reason};
use crate::level::{Board, Level, Measure, Puzzle, Solution};
use crate::solver::{self, Budget, Clock, Goal, Outcome, Progress, threads};

/// More work than any budget allows. The search then goes the same way whatever the budget's time is.
const ENDLESS_WORK: Duration = Duration::from_secs(1 << 30);
const MAX_THREADS: usize = 64;

#[derive(Clone, Debug)]
pub struct Par {
    pub solution: Solution,
    pub is_shortest: bool,
    pub difficulty: Option<f64>,
}

/// Why a level has no par.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Lack {
    #[error("the level is {0}")]
    Draft(String),
    #[error("the level is unsolvable. {0}")]
    Unsolvable(String),
    #[error("no solution was found in time")]
    Unknown,
}

/// A board, and the best solution that is stored with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    pub board: Board,
    pub stored: Option<Solution>,
}

impl Task {
    pub fn of(level: &Level) -> Self {
        Self { board: level.board.clone(), stored: level.best_record_by(Measure::Moves) }
    }
}

/// Gives each task's par to `report`, with its index, in any order. Each search has one thread and
/// counts its time in work, since a race would decide between solutions of the same length.
pub fn find_pars(
    tasks: &[Task],
    budget: &Budget,
    cancel: &Cancel,
    report: impl Fn(usize, Result<Par, Lack>) + Sync,
) {
    // A rating that lacked memory would be left out, and the bytes would depend on the threads.
    let most = tasks.len().min(budget.memory_mib / SAMPLING_MIB).clamp(1, MAX_THREADS);
    let workers = budget.threads.get().min(most);
    let memory_mib = (budget.memory_mib / workers).max(1);
    let share = Budget { threads: NonZeroUsize::MIN, memory_mib, goal: Goal::Moves, ..*budget };
    let indices = (0..tasks.len()).take_while(|_| !cancel.is_cancelled());
    threads::share(&mut vec![(); workers], indices, |(), index| {
        let par = par_of(&tasks[index], &share, cancel);
        // What was cut short says nothing of the level.
        if !cancel.is_cancelled() {
            report(index, par);
        }
    });
}

fn par_of(task: &Task, budget: &Budget, cancel: &Cancel) -> Result<Par, Lack> {
    let puzzle = Puzzle::new(&task.board).map_err(|draft| Lack::Draft(draft.words()))?;
    let time = if budget.time.is_zero() { budget.time } else { ENDLESS_WORK };
    let by_work = Clock::Work.measuring(Budget { time, ..*budget });
    let progress = Progress::new(&cancel.after(budget.time));
    let outcome = solver::search(puzzle, task.stored.clone(), &by_work, &progress);
    let solution = match &outcome {
        Outcome::Unsolvable => return Err(Lack::Unsolvable(Reason::of(puzzle).to_string())),
        outcome => outcome.solution().ok_or(Lack::Unknown)?.clone(),
    };
    // A rating is a fixed amount of work, which a busy machine must not cut short.
    let rating = rate(puzzle, &GraphCache::default(), &Budget { time, ..*budget }, cancel).ok();
    let difficulty = rating.map(|it| it.difficulty().points());
    Ok(Par { solution, is_shortest: outcome.is_proved(), difficulty })
}
