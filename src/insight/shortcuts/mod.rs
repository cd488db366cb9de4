//! Closing the shortcuts of a solution: changing walls until its pushes still work and no solution has fewer.
//!
//! A greedy pass adds walls against each shortcut that the solver finds. If the solver can prove its
//! answers, a second pass then looks for the fewest changes. `docs/difficulty.md` has the method.

mod fewest;
mod greedy;
mod known;
mod trail;

use crate::cancel::Cancel;
use crate::level::{Board, ClassicPuzzle, Solution, counted};
use crate::solver::{Budget, Meter, Progress};
use known::{Shortcuts, pushes_of, walked};

/// What came of closing the shortcuts.
#[derive(Clone, Debug)]
pub struct Closed {
    pub board: Board,
    /// The author's pushes, on that board.
    pub solution: Solution,
    pub added: usize,
    pub removed: usize,
    pub closure: Closure,
    /// Whether the user has stopped the search.
    is_stopped: bool,
    /// The pushes of the shortest shortcut that was found on the original board.
    pub closed_way: Option<usize>,
    /// The shortest that is still open.
    pub shortcut: Option<Solution>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closure {
    /// It is proved that no solution has fewer pushes, and perhaps that no fewer changes would do.
    Closed { is_fewest: bool },
    /// Every shortcut that was found is closed, but there may be others.
    Unproved,
    /// A solution with so many pushes remains. It may be proved that no change of walls closes them all.
    Open { pushes: usize, is_hopeless: bool },
}

/// The wall round the level stays, and so does every piece. A `bypass` counts as a shortcut however
/// many pushes it has.
pub fn close(
    puzzle: ClassicPuzzle<'_>,
    own: &Solution,
    bypass: Option<&Solution>,
    budget: &Budget,
    cancel: &Cancel,
) -> Closed {
    let (start, progress) = (puzzle.board(), Progress::new(cancel));
    let meter = Meter::start(budget, &progress);
    let mut shortcuts = Shortcuts::new(start, own, &meter, cancel);
    shortcuts.all.extend(bypass.map(|it| pushes_of(start, it)));
    let (mut board, is_proved) = greedy::add_walls(start, &mut shortcuts);
    let changes = |board: &Board, is_wall: bool| {
        start
            .positions()
            .filter(|&at| board.is_wall(at) == is_wall && start.is_wall(at) != is_wall)
            .count()
    };
    let mut closure = match shortcuts.shortest_on(&board) {
        Some(shortcut) => Closure::Open { pushes: shortcut.len(), is_hopeless: false },
        None if is_proved => Closure::Closed { is_fewest: false },
        None => Closure::Unproved,
    };
    if is_proved {
        let to_beat = if matches!(closure, Closure::Closed { .. }) {
            changes(&board, true)
        } else {
            usize::MAX
        };
        match (fewest::fewer_than(to_beat, start, &mut shortcuts), &mut closure) {
            (fewest::Search::Found(fewer), _) => {
                (board, closure) = (fewer, Closure::Closed { is_fewest: true })
            }
            (
                fewest::Search::Exhausted,
                Closure::Closed { is_fewest: it } | Closure::Open { is_hopeless: it, .. },
            ) => *it = true,
            _ => {}
        }
    }
    let (closed_way, shortcut) = (
        shortcuts.shortest_on(start).map(<[_]>::len),
        shortcuts.shortest_on(&board).and_then(|it| walked(&board, it)),
    );
    let solution = own.rewalked(start, &board).unwrap_or_else(|| own.clone());
    Closed {
        added: changes(&board, true),
        removed: changes(&board, false),
        board,
        solution,
        closure,
        is_stopped: cancel.is_cancelled(),
        closed_way,
        shortcut,
    }
}

impl Closed {
    /// What was changed, and what is and is not proved.
    pub fn words(&self) -> String {
        let (walls, own) = (counted(self.added, "wall"), self.solution.pushes());
        let against = self
            .closed_way
            .map(|it| format!(", against a way of {}", counted(it, "push")))
            .unwrap_or_default();
        let changes = match (self.added, self.removed) {
            (0, 0) => "No wall was changed.".to_owned(),
            (_, 0) => format!("Added {walls}{against}."),
            (_, removed) => format!("Added {walls} and removed {removed}{against}."),
        };
        let yours = counted(own, "push");
        let closure = match self.closure {
            Closure::Closed { is_fewest: true } => {
                format!("No solution has fewer than your {yours}.")
            }
            Closure::Closed { .. } if self.is_stopped => format!(
                "No solution has fewer than your {yours}. The search for fewer changes was stopped."
            ),
            Closure::Closed { is_fewest: false } => {
                format!("No solution has fewer than your {yours}. Fewer changes might also do.")
            }
            Closure::Unproved if self.is_stopped => {
                "The search was stopped before it had finished, so shortcuts may remain.".to_owned()
            }
            Closure::Unproved => {
                format!("No solution with fewer than your {yours} was found, but one may exist.")
            }
            Closure::Open { pushes, is_hopeless } => {
                let why = if is_hopeless {
                    "No walls inside the level can close every shortcut"
                } else if self.is_stopped {
                    "The search was stopped before it had finished"
                } else {
                    "No walls were found that close it"
                };
                format!(
                    "A solution of {} remains, and yours has {own}. {why}.",
                    counted(pushes, "push")
                )
            }
        };
        format!("{changes} {closure}")
    }
}
