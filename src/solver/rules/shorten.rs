//! Shortening a solution: list the arrangements that are a few pushes from it, and then take the best way through those.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::pace::{Pacer, joined};
use super::space::Space;
use super::stage::{BoxMove, Square};
use crate::level::{Direction, Measure, PushAt, Puzzle, Solution, pushes_along};
use crate::solver::Meter;
use crate::solver::engine::{Engine, TurnEnd};
use crate::solver::grid::Way;

/// The first round lists so many arrangements. One that gains nothing is followed by a larger one.
const FIRST_ROUND: usize = 1000;
const GROWTH: usize = 3;
/// Tidying the moves of a solution with the fewest pushes ends with a round of this size.
const LAST_POLISH: usize = 30_000;

/// An arrangement's number and the player's square.
type Place = (u32, Square);

pub(super) struct Shortener<'a> {
    puzzle: Puzzle<'a>,
    meter: &'a Meter<'a>,
    size: usize,
    /// A round cannot pause, so the time by which it overran its turn is taken from the next turns.
    debt: Duration,
}

impl<'a> Shortener<'a> {
    pub fn new(puzzle: Puzzle<'a>, meter: &'a Meter<'a>) -> Self {
        Self { puzzle, meter, size: FIRST_ROUND, debt: Duration::ZERO }
    }

    /// Goes on for a moment, although the search has its answer.
    pub fn polish(mut self) {
        while self.size <= LAST_POLISH && self.round().is_ok() {}
    }

    fn round(&mut self) -> Result<(), TurnEnd> {
        let (measure, progress) = (self.meter.measure(), self.meter.progress);
        let best = progress.best(measure).ok_or(TurnEnd::Exhausted)?;
        let (mut space, mut pacer) =
            (Space::new(self.puzzle.board(), false), Pacer::new(self.meter));
        let is_whole = self.list_near(&best, &mut space, &mut pacer)?;
        let pushes = self.best_way(&mut space, &mut pacer)?;
        let found = joined(self.puzzle, &pushes, self.meter).ok_or(TurnEnd::Exhausted)?;
        self.size *= if found.cost_by(measure) < best.cost_by(measure) { 1 } else { GROWTH };
        progress.offer(found);
        if is_whole { Err(TurnEnd::Exhausted) } else { Ok(()) }
    }

    fn start(&self, space: &Space) -> Place {
        (0, space.stage.square(self.puzzle.player()))
    }

    /// Says whether there were no more to list.
    fn list_near(
        &self,
        best: &Solution,
        space: &mut Space,
        pacer: &mut Pacer<'_>,
    ) -> Result<bool, TurnEnd> {
        let (mut place, mut moves) = (self.start(space), Vec::new());
        let mut pending = VecDeque::from([place]);
        for (done, PushAt { from, direction }) in pushes_along(self.puzzle.player(), best.moves()) {
            let made = best.moves()[done];
            let [from, to] =
                [from, from.towards(direction, made.distance)].map(|it| space.stage.square(it));
            space.set_out(place.0);
            let made = BoxMove { from, to, falls: made.falls, direction, player: from, walk: 0 };
            // A game that has gone on after its win may have no use for the rest.
            let Some(next) = space.after(made, Way::Push) else { break };
            place = (next, from);
            pending.push_back(place);
            pacer.check_spent(space, 0)?;
        }
        let size = self.size + space.len();
        while let Some(place) = pending.pop_front() {
            space.moves(place, Way::Push, &mut moves);
            for &made in &moves {
                let new = space.len() as u32;
                pending.extend(
                    space
                        .after(made, Way::Push)
                        .filter(|&it| it == new)
                        .map(|it| (it, made.player)),
                );
                pacer.check_spent(space, 16 * pending.len())?;
            }
            if space.len() >= size {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Dijkstra's search through the arrangements that are listed.
    fn best_way(&self, space: &mut Space, pacer: &mut Pacer<'_>) -> Result<Vec<PushAt>, TurnEnd> {
        let (start, measure, mut moves) = (self.start(space), self.meter.measure(), Vec::new());
        let mut reached: FxHashMap<Place, ([u32; 2], Place, Direction)> = FxHashMap::default();
        let mut queue = BinaryHeap::from([Reverse(([0, 0], start))]);
        while let Some(Reverse((cost, place))) = queue.pop() {
            if cost > [0, 0] && space.is_solved(place.0) {
                let (mut at, mut pushes) = (place, Vec::new());
                for _ in 0..cost[usize::from(measure == Measure::Moves)] {
                    let (_, before, direction) = reached[&at];
                    pushes.push(space.stage.push_at(at.1, direction));
                    at = before;
                }
                pushes.reverse();
                return Ok(pushes);
            } else if cost > [0, 0] && reached[&place].0 < cost {
                continue;
            }
            space.moves(place, Way::Push, &mut moves);
            for &made in &moves {
                pacer.check_spent(space, 64 * reached.len())?;
                let Some(next) = space.known_after(made).map(|it| (it, made.player)) else {
                    continue;
                };
                let more =
                    if measure == Measure::Moves { [made.walk + 1, 1] } else { [1, made.walk + 1] };
                let cost = [cost[0] + more[0], cost[1] + more[1]];
                if reached.get(&next).is_none_or(|known| cost < known.0) {
                    reached.insert(next, (cost, place, made.direction));
                    queue.push(Reverse((cost, next)));
                }
            }
        }
        Err(TurnEnd::Exhausted)
    }
}

impl Engine for Shortener<'_> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        let (turn, debt) = (end.saturating_sub(self.meter.elapsed()), self.debt);
        self.debt = debt.saturating_sub(turn);
        let end = end.saturating_sub(debt);
        while debt < turn && !self.meter.is_past(end) {
            if let Err(ending) = self.round() {
                return ending;
            }
            self.debt = self.meter.elapsed().saturating_sub(end);
        }
        TurnEnd::Paused
    }
}
