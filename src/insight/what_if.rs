//! What an edit at each cell would do to the fewest moves or pushes.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::walls::only_adds_walls;
use crate::cancel::Cancel;
use crate::level::{Board, Measure, Position, Puzzle, Solution};
use crate::solver::{self, Budget, Outcome, Precedent, Progress, threads};

/// Every cell gets a short search first. Those still unproved get longer ones.
const SEARCH_TIMES: [Duration; 3] =
    [Duration::from_millis(20), Duration::from_millis(300), Duration::from_secs(3)];

/// No more outcomes are stored once their boards' cells and solutions' moves add up to this.
const MAX_KEPT: usize = 16 << 20;

/// The verdict on the board as an edit would leave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Forecast {
    Fewest(usize),
    /// The moves or pushes of the best solution found, which is not proved the shortest.
    Solvable(usize),
    Unsolvable,
    #[default]
    Unknown,
    /// The edit would leave a draft.
    Incomplete,
}

impl Forecast {
    /// The moves or pushes of the best solution, proved or not.
    pub fn count(self) -> Option<usize> {
        if let Self::Fewest(count) | Self::Solvable(count) = self { Some(count) } else { None }
    }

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
    measure: Measure,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By cell; `None` where the edit changes nothing, or has not been tried yet.
    forecasts: Vec<Option<Forecast>>,
    /// By cell, whether the edit there only adds walls.
    adds_walls: Vec<bool>,
    /// What is proved of the unedited board. A solution among more walls would solve that too, so
    /// the bound holds wherever an edit only adds walls.
    at_least: usize,
    /// Cells to try, the next one last.
    waiting: Vec<Position>,
    focus: Position,
    is_sorted: bool,
    /// The best solution of the unedited board, which often fits an edited one or nearly does.
    precedent: Option<Arc<Precedent>>,
    /// The outcome and the search time so far for each edited board, for its next search to go on
    /// from.
    outcomes: HashMap<Board, (Outcome, Duration)>,
    kept: usize,
}

impl Survey {
    pub fn new(board: Board, measure: Measure) -> Self {
        let focus = Position::new(board.rows() / 2, board.columns() / 2);
        let (forecasts, adds_walls) =
            (vec![None; board.cells().len()], vec![false; board.cells().len()]);
        Self {
            board,
            measure,
            state: Mutex::new(State { forecasts, adds_walls, focus, ..State::default() }),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        threads::locked(&self.state)
    }

    /// The forecast for each cell, row by row. `None` where the edit changes nothing or is not yet
    /// tried.
    pub fn forecasts(&self) -> Vec<Option<Forecast>> {
        let State { forecasts, adds_walls, at_least, .. } = &*self.state();
        // The bound may have been proved after the cell was searched.
        let with_bound = |(&forecast, &adds_walls): (&Option<Forecast>, &bool)| match forecast {
            Some(Forecast::Solvable(count)) if adds_walls && count == *at_least => {
                Some(Forecast::Fewest(count))
            }
            Some(Forecast::Unknown) if adds_walls && *at_least == usize::MAX => {
                Some(Forecast::Unsolvable)
            }
            _ => forecast,
        };
        forecasts.iter().zip(adds_walls).map(with_bound).collect()
    }

    /// Takes in what is known of the unedited board. It may be called during a run.
    pub fn learn(&self, outcome: &Outcome) {
        outcome.solution().inspect(|solution| self.offer(solution));
        let at_least = &mut self.state().at_least;
        *at_least = outcome.at_least(self.measure).max(*at_least);
    }

    /// Has the cells nearest to `focus` tried next.
    pub fn focus_on(&self, focus: Position) {
        let mut state = self.state();
        state.is_sorted &= state.focus == focus;
        state.focus = focus;
    }

    /// Keeps a solution of the unedited board if it is the best so far.
    fn offer(&self, solution: &Solution) {
        let (mut state, cost) = (self.state(), solution.cost_by(self.measure));
        if state.precedent.as_ref().is_none_or(|it| cost < it.solution.cost_by(self.measure)) {
            let (board, solution) = (self.board.clone(), solution.clone());
            state.precedent = Some(Arc::new(Precedent { board, solution }));
        }
    }

    /// The best known solution of the unedited board, whether offered or found on an edited one.
    pub fn precedent(&self) -> Option<Arc<Precedent>> {
        self.state().precedent.clone()
    }

    /// Removes and returns the stored outcome for an edited board, with the search time that it
    /// took.
    pub fn take_outcome(&self, edited: &Board) -> Option<(Outcome, Duration)> {
        self.state().outcomes.remove(edited)
    }

    /// Tries `edit` at every cell.
    pub fn run(
        &self,
        edit: &(dyn Fn(&mut Board, Position) + Sync),
        budget: &Budget,
        cancel: &Cancel,
    ) {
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
                    let adds_walls = only_adds_walls(&self.board, &edited);
                    self.state().adds_walls[self.board.index(at)] = adds_walls;
                    let at_least = if adds_walls { self.state().at_least } else { 0 };
                    let forecast = self.forecast(edited, at_least, &budget.share(time), cancel);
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

    fn forecast(
        &self,
        edited: Board,
        at_least: usize,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Forecast {
        let Ok(puzzle) = Puzzle::new(&edited) else { return Forecast::Incomplete };
        let (progress, precedent) = (Progress::new(cancel), self.precedent());
        if solver::is_instant(puzzle, budget) {
            return Forecast::of(&solver::search(puzzle, None, budget, &progress), self.measure);
        }
        let earlier = self.state().outcomes.get(&edited).cloned();
        earlier.as_ref().inspect(|(earlier, _)| progress.resume(earlier, self.measure));
        progress.prove_at_least(self.measure, at_least);
        let started = Instant::now();
        let replayed = |board: &Board, it: &Solution| Solution::replay(board, it.directions()).ok();
        if let Some(still) =
            precedent.as_ref().and_then(|it| it.solution.rewalked(&self.board, &edited))
        {
            progress.offer(still);
        }
        let outcome = solver::search_after(puzzle, precedent.as_deref(), budget, &progress);
        outcome.solution().and_then(|it| replayed(&self.board, it)).inspect(|it| self.offer(it));
        let (forecast, mut state) = (Forecast::of(&outcome, self.measure), self.state());
        if earlier.is_some() || forecast != Forecast::Unknown && state.kept < MAX_KEPT {
            let size = edited.cells().len() + outcome.solution().map_or(0, Solution::len);
            state.kept += if earlier.is_none() { size } else { 0 };
            let time = started.elapsed() + earlier.map_or(Duration::ZERO, |(_, time)| time);
            state.outcomes.insert(edited, (outcome, time));
        }
        forecast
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Cell;

    #[test]
    fn a_wall_that_spares_a_proved_solution_needs_no_search() {
        let text = r#"(version: 1, levels: [(rows: ["@$.-", "-$.-"])])"#;
        let board = crate::format::read_text(text).unwrap().collection.levels.remove(0).board;
        let proof = Outcome::Optimal(Solution::from_lurd(&board, "RldR").unwrap());
        let wall = |board: &mut Board, at: Position| board.set(at, Cell::Wall);
        let survey = Survey::new(board, Measure::Moves);
        survey.learn(&proof);
        survey.run(
            &wall,
            &Budget { time: Duration::ZERO, ..Budget::default() },
            &Cancel::default(),
        );
        assert_eq!(survey.forecasts()[3], Some(Forecast::Fewest(4)));
    }

    #[test]
    fn a_solution_of_an_edited_board_is_kept_if_it_fits_the_unedited_one() {
        let text = r#"(version: 1, levels: [(rows: ["@$.", "-$.", "---"])])"#;
        let board = crate::format::read_text(text).unwrap().collection.levels.remove(0).board;
        let survey = Survey::new(board, Measure::Moves);
        let wall = |board: &mut Board, at: Position| board.set(at, Cell::Wall);
        survey.run(&wall, &Budget::default(), &Cancel::default());
        assert_eq!(survey.precedent().unwrap().solution.to_string(), "RldR");
    }
}
