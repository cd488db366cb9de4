//! The author's pushes, the shortcuts that have been found so far, and the search for one more.

use super::trail::trail;
use crate::cancel::Cancel;
use crate::level::{Board, Position, PushAt, Puzzle, Rewalk, Solution, pushes_along};
use crate::solver::Engines;
use crate::solver::{self, Budget, Goal, Meter, Progress};

/// With more boxes than this, the exact search alone is not the quickest.
const FEW_BOXES: usize = 4;

/// What the solver says to "is there a solution with still fewer pushes?"
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    /// There is, and it has been added to the list.
    Yes,
    No,
    Undecided,
}

pub(super) struct Shortcuts<'a> {
    own: Vec<PushAt>,
    /// Each solves the level on some board that has been tried: in fewer pushes, or else it was given.
    pub all: Vec<Vec<PushAt>>,
    /// For each cell, whether it is bare floor on which the author's pushes put no box and no player.
    pub spare: Vec<bool>,
    pub meter: &'a Meter<'a>,
    cancel: &'a Cancel,
}

pub(super) fn pushes_of(board: &Board, solution: &Solution) -> Vec<PushAt> {
    pushes_along(board.player().unwrap_or_default(), solution.moves())
        .map(|(_, push)| push)
        .collect()
}

/// The solution that joins these pushes by shortest walks.
pub(super) fn walked(board: &Board, pushes: &[PushAt]) -> Option<Solution> {
    let mut rewalk = Rewalk::on(board);
    pushes.iter().try_for_each(|&push| rewalk.push(push))?;
    Solution::replay(board, rewalk.moves.iter().map(|made| made.direction)).ok()
}

impl<'a> Shortcuts<'a> {
    pub fn new(board: &Board, own: &Solution, meter: &'a Meter<'a>, cancel: &'a Cancel) -> Self {
        let (own, mut spare): (_, Vec<bool>) =
            (pushes_of(board, own), board.positions().map(|at| board.is_bare(at)).collect());
        own.iter()
            .flat_map(|push| [push.behind(), push.to()])
            .for_each(|at| spare[board.index(at)] = false);
        Self { own, all: Vec::new(), spare, meter, cancel }
    }

    /// The position in which the author's pushes stop, if they cannot all be made.
    pub fn own_stop(&self, board: &Board) -> Option<Board> {
        trail(board, &self.own, &self.spare).err()
    }

    /// The cells where a wall may hinder this shortcut, or `None` if it is closed.
    pub fn trail_of(&self, shortcut: usize, board: &Board) -> Option<Vec<Position>> {
        trail(board, &self.all[shortcut], &self.spare).ok()
    }

    /// The number of the shortest known shortcut that is open.
    pub fn shortest_open(&self, board: &Board) -> Option<usize> {
        let mut numbers: Vec<usize> = (0..self.all.len()).collect();
        numbers.sort_by_key(|&number| self.all[number].len());
        numbers.into_iter().find(|&number| self.trail_of(number, board).is_some())
    }

    pub fn shortest_on(&self, board: &Board) -> Option<&[PushAt]> {
        self.shortest_open(board).map(|number| &self.all[number][..])
    }

    /// Searches for a solution with fewer pushes than the author's and every known shortcut that is
    /// open, for one part in `parts` of the time that is left.
    pub fn search(&mut self, board: &Board, parts: u32) -> Answer {
        let shorter = self.shortest_on(board).filter(|it| it.len() < self.own.len());
        let best = walked(board, shorter.unwrap_or(&self.own));
        let (Ok(puzzle), Some(best)) = (Puzzle::new(board), best) else { return Answer::Undecided };
        let (to_beat, progress) = (best.pushes(), Progress::to_beat(best, self.cancel));
        let budget = Budget {
            time: self.meter.time_left() / parts,
            goal: Goal::Pushes,
            ..self.meter.budget
        };
        let engines = if puzzle.box_count() <= FEW_BOXES { Engines::Exact } else { Engines::All };
        let meter = Meter::start(&budget, &progress);
        let outcome = solver::search_by(engines, puzzle, &meter);
        self.meter.charge(&meter);
        match outcome.solution().filter(|it| it.pushes() < to_beat) {
            Some(shorter) => {
                self.all.push(pushes_of(board, shorter));
                Answer::Yes
            }
            None if outcome.is_proved() => Answer::No,
            None => Answer::Undecided,
        }
    }
}
