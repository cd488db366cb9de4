//! A level that starts with every box on a target, and is won when they all are again.
//!
//! There are as many targets as boxes, so the first push takes a box off them. What follows it is
//! an ordinary level. The fewest moves are the least, over all first pushes, of the shortest walk
//! to that push, the push, and the fewest moves of the level that it leaves.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::outcome::ENDLESS;
use super::{Budget, Limit, Meter, Outcome};
use crate::level::{
    Board, ClassicPuzzle, Direction, Move, Position, Puzzle, Solution, pushes_along,
};

/// Each round gives every first push this many times as long as the last, and starts afresh.
const GROWTH: u32 = 4;
const FIRST_TURN: Duration = Duration::from_millis(2);

/// The search of an ordinary level.
type Search<'a> = &'a dyn Fn(Puzzle<'_>, &Meter<'_>) -> Outcome;

struct FirstPush {
    stand: Position,
    direction: Direction,
    /// A lower bound on the whole solution, if it begins with this push.
    at_least: usize,
    /// Whether its search has ended by itself, so that more time would add nothing.
    is_finished: bool,
}

impl FirstPush {
    fn all(board: &Board) -> Vec<Self> {
        let region = board.flood(board.player(), |at| board.cell(at).is_free());
        let pushes = board.boxes().flat_map(|at| Direction::ALL.map(|direction| (at, direction)));
        let pushes = pushes.filter_map(|(at, direction)| {
            let stand = at.neighbour(direction.opposite());
            let can_stand = board.contains(stand) && region[board.index(stand)];
            (can_stand && board.cell(at.neighbour(direction)).is_free()).then_some(Self {
                stand,
                direction,
                at_least: 0,
                is_finished: false,
            })
        });
        pushes.collect()
    }

    /// Searches on from the push for a solution that beats the best so far.
    fn search(
        &mut self,
        search: Search<'_>,
        start: &Board,
        time: Duration,
        meter: &Meter<'_>,
    ) -> Option<()> {
        let (mut board, measure) = (start.clone(), meter.measure());
        let steps = start.walk_to(self.stand)?.into_iter().chain([self.direction]);
        let opening: Vec<Move> = steps.map(|step| board.step(step)).collect::<Option<_>>()?;
        let spent = measure.count(&opening);
        let to_beat =
            meter.progress.at_most(measure).map_or(ENDLESS, |it| it.saturating_sub(spent));
        let progress = meter.progress.for_a_part(to_beat);
        // Starting threads takes longer than the first turns.
        let threads =
            if time <= FIRST_TURN * GROWTH { NonZeroUsize::MIN } else { meter.budget.threads };
        let own = Meter::start(&Budget { time, threads, ..meter.budget }, &progress);
        let outcome = search(Puzzle::new(&board).ok()?, &own);
        meter.charge(&own);
        if let Some(rest) = outcome.solution() {
            let steps = opening.iter().map(|made| made.direction).chain(rest.directions());
            meter.progress.offer(Solution::replay(start, steps).ok()?);
        }
        self.at_least = self.at_least.max(outcome.at_least(measure).saturating_add(spent));
        self.is_finished = !own.is_spent();
        if progress.limit() == Some(Limit::Memory) {
            meter.progress.note_limit(Limit::Memory);
        }
        Some(())
    }
}

pub(super) fn search(puzzle: ClassicPuzzle<'_>, meter: &Meter<'_>, search: Search<'_>) {
    let (board, progress, measure) = (puzzle.board(), meter.progress, meter.measure());
    let (mut pushes, mut turn) = (FirstPush::all(board), FIRST_TURN);
    loop {
        let is_open =
            |push: &FirstPush| push.at_least < progress.at_most(measure).unwrap_or(ENDLESS);
        for push in pushes.iter_mut().filter(|push| is_open(push) && !push.is_finished) {
            if !meter.is_over() {
                push.search(search, board, turn.min(meter.time_left()), meter);
            }
        }
        match pushes.iter().map(|push| push.at_least).min().unwrap_or(ENDLESS) {
            ENDLESS => progress.prove_unsolvable(),
            least => progress.prove_at_least(measure, least),
        }
        let is_finished = pushes.iter().filter(|push| is_open(push)).all(|push| push.is_finished);
        if is_finished || meter.is_over() && !meter.wait_for_more_time() {
            return;
        }
        turn = turn.saturating_mul(GROWTH);
    }
}

/// Shortens the walk to the first push, and what follows that push. Cutting out the detours of the
/// whole would leave nothing.
pub(super) fn shorten(
    puzzle: ClassicPuzzle<'_>,
    solution: &Solution,
    shorten_rest: impl FnOnce(Puzzle<'_>, Solution) -> Solution,
) -> Option<Solution> {
    let start = puzzle.board();
    let (walked, push) = pushes_along(start.player()?, solution.moves()).next()?;
    let walk = start.walk_to(push.from.neighbour(push.direction.opposite()))?;
    let (opening, mut board) = (|| walk.iter().copied().chain([push.direction]), start.clone());
    opening().try_for_each(|step| board.step(step).map(drop))?;
    let rest = Solution::replay(&board, solution.directions().skip(walked + 1)).ok()?;
    let rest = shorten_rest(Puzzle::new(&board).ok()?, rest);
    Solution::replay(start, opening().chain(rest.directions())).ok()
}
