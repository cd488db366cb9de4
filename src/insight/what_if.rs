//! What an edit at each cell would do to the fewest moves or pushes.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::cancel::Cancel;
use crate::level::{Board, Measure, Position, Puzzle, Solution};
use crate::solver::{self, Budget, Outcome, Precedent, Progress, threads};

/// Every cell gets a short search first. Those still unproved get longer ones.
const SEARCH_TIMES: [Duration; 3] =
    [Duration::from_millis(20), Duration::from_millis(300), Duration::from_secs(3)];

/// The verdict on the board as an edit would leave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    Fewest(usize),
    /// The best that is known.
    Solvable(usize),
    Unsolvable,
    Unknown,
    /// The edit would leave a draft.
    Incomplete,
}

impl Forecast {
    pub fn of(outcome: &Outcome, measure: Measure) -> Self {
        match outcome {
            Outcome::Optimal(solution) => Self::Fewest(solution.count(measure)),
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Solvable { solution, .. } => Self::Solvable(solution.count(measure)),
            Outcome::Unknown { .. } => Self::Unknown,
        }
    }
}

/// The forecasts for one board, filled in by [`Survey::run`] while other threads read them.
pub struct Survey {
    board: Board,
    state: Mutex<State>,
}

struct State {
    /// By cell; `None` where the edit changes nothing, or has not been tried yet.
    forecasts: Vec<Option<Forecast>>,
    /// Cells to try, the next one last.
    waiting: Vec<Position>,
    focus: Position,
    is_sorted: bool,
}

impl Survey {
    pub fn new(board: Board) -> Self {
        let focus = Position::new(board.rows() / 2, board.columns() / 2);
        let forecasts = vec![None; board.cells().len()];
        Self {
            board,
            state: Mutex::new(State { forecasts, waiting: Vec::new(), focus, is_sorted: false }),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// By the board's own numbering of its cells.
    pub fn forecasts(&self) -> Vec<Option<Forecast>> {
        self.state().forecasts.clone()
    }

    /// Has the cells nearest to `focus` tried next.
    pub fn focus_on(&self, focus: Position) {
        let mut state = self.state();
        state.is_sorted &= state.focus == focus;
        state.focus = focus;
    }

    /// Tries `edit` at every cell. `known` solves the unedited board, and often the edited one too.
    pub fn run(
        &self,
        edit: &(dyn Fn(&mut Board, Position) + Sync),
        known: Option<&Solution>,
        budget: &Budget,
        cancel: &Cancel,
    ) {
        let precedent =
            known.map(|it| Precedent { board: self.board.clone(), solution: it.clone() });
        let mut cells: Vec<Position> = self.board.positions().collect();
        for time in SEARCH_TIMES {
            let workers = budget.threads.get().min(cells.len());
            let mut state = self.state();
            (state.waiting, state.is_sorted) = (cells, false);
            drop(state);
            let next = std::iter::from_fn(|| self.next_cell().filter(|_| !cancel.is_cancelled()));
            threads::share(&mut vec![(); workers], next, |(), at| {
                let mut edited = self.board.clone();
                edit(&mut edited, at);
                if edited != self.board {
                    let forecast =
                        forecast(&edited, precedent.as_ref(), &budget.share(time), cancel);
                    let slot = &mut self.state().forecasts[self.board.index(at)];
                    *slot = Some(match (*slot, forecast) {
                        (Some(Forecast::Solvable(old)), Forecast::Solvable(new)) => {
                            Forecast::Solvable(old.min(new))
                        }
                        (Some(old), Forecast::Unknown) => old,
                        _ => forecast,
                    });
                }
            });
            let is_open = |forecast: Option<Forecast>| {
                matches!(forecast, Some(Forecast::Solvable(_) | Forecast::Unknown))
            };
            let forecasts = self.board.positions().zip(self.forecasts());
            cells =
                forecasts.filter(|&(_, forecast)| is_open(forecast)).map(|(at, _)| at).collect();
        }
    }

    fn next_cell(&self) -> Option<Position> {
        let mut state = self.state();
        if !std::mem::replace(&mut state.is_sorted, true) {
            let focus = state.focus;
            state.waiting.sort_unstable_by_key(|&at| Reverse(at.distance(focus)));
        }
        state.waiting.pop()
    }
}

fn forecast(
    board: &Board,
    precedent: Option<&Precedent>,
    budget: &Budget,
    cancel: &Cancel,
) -> Forecast {
    let Ok(puzzle) = Puzzle::new(board) else { return Forecast::Incomplete };
    let progress = Progress::new(cancel);
    if let Some(still) =
        precedent.and_then(|it| Solution::replay(board, it.solution.directions()).ok())
    {
        progress.offer(still);
    }
    Forecast::of(&solver::search_after(puzzle, precedent, budget, &progress), budget.goal.measure())
}
