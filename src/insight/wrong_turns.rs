//! Short searches that tell whether the pushes that leave a solution lose the level.

use std::time::Duration;

use crate::cancel::Cancel;
use crate::level::{Board, ClassicBoard, PushAt, Puzzle, Solution, pushes_along};
use crate::solver::Engines;
use crate::solver::{self, Budget, Goal, Meter, Outcome, Precedent, Progress};

/// The work for one push. Most are decided far sooner, by a way back onto the solution.
const SEARCH: Duration = Duration::from_millis(2);
const SEARCH_MIB: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Wins,
    Loses,
    Undecided,
}

/// A position on a solution, just before one of its pushes.
pub(super) struct Junction {
    /// The moves of the solution that come before that push.
    pub done: usize,
    /// The likely pushes besides it.
    pub others: Vec<PushAt>,
    /// The position, and the rest of the solution.
    onwards: Precedent,
}

/// The junctions at those pushes of `solution` that are `wanted`, by their number from 0.
/// `likely_pushes` gives those of a position on the way.
pub(super) fn junctions<'a>(
    start: &Board,
    likely_pushes: impl Fn(&Board) -> Vec<PushAt> + 'a,
    solution: &'a Solution,
    wanted: impl Fn(usize) -> bool + 'a,
) -> impl Iterator<Item = Junction> + 'a {
    let (mut board, mut played) = (start.clone(), 0);
    let pushes = pushes_along(board.player().unwrap_or_default(), solution.moves()).enumerate();
    pushes.filter(move |&(number, _)| wanted(number)).filter_map(move |(_, (done, own))| {
        let (before, rest) = solution.moves().split_at(done);
        board.follow(&before[std::mem::replace(&mut played, done)..]);
        let solution = Solution::replay(&board, rest.iter().map(|it| it.direction)).ok()?;
        let mut others = likely_pushes(&board);
        others.retain(|&push| push != own);
        Some(Junction { done, others, onwards: Precedent { board: board.clone(), solution } })
    })
}

impl Junction {
    /// What comes of one of the other pushes. Every run that is not cancelled agrees.
    pub fn fate_of(&self, push: PushAt, cancel: &Cancel) -> Fate {
        let mut after: Board = self.onwards.board.clone();
        after.place_player(push.behind());
        after.step(push.direction);
        if after.is_solved() || after.classic().is_some_and(|it| can_be_taken_back(it, push)) {
            return Fate::Wins;
        }
        // A box that was needed has fallen.
        let Ok(puzzle) = Puzzle::new(&after) else { return Fate::Loses };
        let progress = Progress::new(cancel);
        let meter = Meter::start(&Budget::of_work(SEARCH, Goal::Any, SEARCH_MIB), &progress);
        match solver::search_with(Engines::Quick, puzzle, Some(&self.onwards), &meter) {
            Outcome::Unsolvable => Fate::Loses,
            Outcome::Unknown { .. } => Fate::Undecided,
            Outcome::Optimal(_) | Outcome::Solvable { .. } => Fate::Wins,
        }
    }
}

/// Whether the player can push the box straight back, and then return to where it was pushed from.
fn can_be_taken_back(after: ClassicBoard<'_>, push: PushAt) -> bool {
    let (back, mut board) =
        (PushAt { from: push.to(), direction: push.direction.opposite() }, after.board().clone());
    board.walk_to(back.behind()).is_some() && {
        board.place_player(back.behind());
        board.step(back.direction).is_some() && board.walk_to(push.behind()).is_some()
    }
}
