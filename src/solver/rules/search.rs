//! Best-first search under any rules, from the start and, where the rules allow it, from the end too.
//!
//! A *visit* is a position just after a push or a pull. While the boxes stand still, where a step leads
//! depends only on the player's square, so the shortest walk to each push is all that has to be tried.
//! A visit is passed over if another with its arrangement can walk to it at no greater cost.
//!
//! From one end it is A*. From both, let `g` be a visit's cost, `h` its bound towards the far end and `k`
//! its bound towards its own. Each side takes the least `2g + h - k` first. Along a solution neither
//! bound changes by more than the cost. Take a solution that has not been found, with `a` its first visit
//! that the pushing side has not expanded, and `b` its last that the pulling side has not. Then `a` comes
//! before `b`. Otherwise the two visits on either side of some push would both be expanded, and the later
//! would have met the earlier one's child. The cost `d` between them is at least `h(a) - k(b)`, and at least
//! `h(b) - k(a)`. So the solution's cost `g(a) + d + g(b)` is at least half the sum of their priorities.
//!
//! For the same reason a child is dropped if its priority and the other side's least make twice the best
//! cost. A solution through it has either a `b` that comes after it, or has just been met by its parent.

use std::collections::BTreeMap;
use std::time::Duration;

use super::pace::{Pacer, joined};
use super::space::Space;
use super::stage::{BoxMove, NONE, Square};
use crate::level::{Direction, Ground, Measure, PushAt, Puzzle};
use crate::solver::Meter;
use crate::solver::engine::{Engine, TurnEnd};
use crate::solver::grid::Way;
use crate::solver::outcome::ENDLESS;
use crate::solver::table::Arena;

/// To a greedy search, a push that is left counts so many times one that is made.
const GREED: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// It proves the least cost.
    Exact,
    /// It ends at its first solution.
    Greedy,
}

#[derive(Clone, Copy)]
struct Visit {
    arrangement: u32,
    player: Square,
    cost: u32,
    parent: u32,
    /// The next visit with this arrangement.
    sibling: u32,
    way: Way,
    /// That of the push that led here, or that the pull took back.
    direction: Direction,
    is_expanded: bool,
}

pub(super) struct Search<'a> {
    puzzle: Puzzle<'a>,
    measure: Measure,
    order: Order,
    space: Space,
    visits: Arena<Visit>,
    /// For each way, the visits that wait, by priority, and how many have been taken from there.
    queues: [BTreeMap<u32, Vec<u32>>; 2],
    taken: [usize; 2],
    moves: Vec<BoxMove>,
    needless: Vec<u32>,
    meter: &'a Meter<'a>,
    pacer: Pacer<'a>,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: Puzzle<'a>, measure: Measure, order: Order, meter: &'a Meter<'a>) -> Self {
        // On a level that starts solved, the two ends would meet before any push.
        let space = Space::new(puzzle.board(), !puzzle.board().is_solved());
        let (visits, pacer) = (Arena::new(), Pacer::new(meter));
        let (queues, taken, moves, needless) = Default::default();
        let mut search = Self {
            puzzle,
            measure,
            order,
            space,
            visits,
            queues,
            taken,
            moves,
            needless,
            meter,
            pacer,
        };
        let stage = &search.space.stage;
        let start = Visit {
            arrangement: 0,
            player: stage.square(puzzle.player()),
            cost: 0,
            parent: NONE,
            sibling: NONE,
            way: Way::Push,
            direction: Direction::Left,
            is_expanded: false,
        };
        let solved: Vec<Square> = stage.groups.iter().flat_map(|it| &it.targets).copied().collect();
        search.add(start);
        if search.space.pulls() {
            let arrangement = search.space.number(&solved);
            search.space.set_out(arrangement);
            let stage = &search.space.stage;
            let beside = solved.iter().flat_map(|&at| stage.next[at as usize]);
            let mut ends: Vec<Square> =
                beside.filter(|&at| at != NONE && !stage.has_box_at(at)).collect();
            ends.sort_unstable();
            ends.dedup();
            for player in ends {
                search.link(Visit { arrangement, player, way: Way::Pull, ..start });
            }
        }
        search
    }

    /// The cost that a solution has to be under, to be of interest.
    fn limit(&self) -> u32 {
        let best = self.meter.progress.at_most(self.measure);
        best.map_or(NONE, |best| best.try_into().unwrap_or(NONE))
    }

    fn cost_of_walk(&self, moves: u32) -> u32 {
        if self.measure == Measure::Moves { moves } else { 0 }
    }

    fn siblings(&self, first: u32) -> impl Iterator<Item = (u32, Visit)> {
        let visit = |number: u32| (number != NONE).then(|| (number, self.visits[number]));
        std::iter::successors(visit(first), move |(_, it)| visit(it.sibling))
    }

    /// Queues a visit, unless its position has been reached as cheaply.
    #[inline]
    fn add(&mut self, new: Visit) {
        let first = *self.space.note(new.arrangement);
        let same =
            self.siblings(first).find(|(_, it)| (it.player, it.way) == (new.player, new.way));
        match same {
            None => self.link(new),
            Some((number, old)) if new.cost < old.cost && self.order == Order::Exact => {
                self.visits[number] = Visit { sibling: old.sibling, ..new };
                self.queue(number);
            }
            Some(_) => {}
        }
    }

    #[inline]
    fn link(&mut self, new: Visit) {
        let first = self.space.note(new.arrangement);
        *first = self.visits.push(Visit { sibling: *first, ..new });
        let number = *first;
        self.queue(number);
    }

    #[inline]
    fn queue(&mut self, number: u32) {
        let visit = self.visits[number];
        if let Some(priority) = self.priority(visit) {
            self.queues[visit.way as usize].entry(priority).or_default().push(number);
        }
    }

    #[inline]
    fn priority(&self, Visit { arrangement, cost, way, .. }: Visit) -> Option<u32> {
        let ahead = self.space.bound(arrangement, way)?;
        Some(match self.order {
            Order::Exact if self.space.pulls() => {
                2 * cost + ahead - self.space.bound(arrangement, way.reversed())?
            }
            Order::Exact => cost + ahead,
            Order::Greedy => ahead.saturating_mul(GREED).saturating_add(cost),
        })
    }

    /// By how much the priority of a visit's child may exceed its own, if there is a limit to that.
    fn slack(&self, visit: Visit) -> Option<i64> {
        (self.order == Order::Exact && self.space.pulls()).then_some(())?;
        let other = *self.queues[visit.way.reversed() as usize].keys().next()?;
        Some(
            2 * (i64::from(self.limit()) - 1) - i64::from(other) - i64::from(self.priority(visit)?),
        )
    }

    /// What an exact search has shown of the solutions that it has not found. `None` if there are none.
    fn least_cost(&self) -> Option<u32> {
        let least = |way: Way| self.queues[way as usize].keys().next().copied();
        match self.space.pulls() {
            true => Some((least(Way::Push)? + least(Way::Pull)?).div_ceil(2)),
            false => least(Way::Push),
        }
    }

    /// The pushes of the chain that ends at a visit, from that visit back.
    fn chain(&self, last: Visit) -> impl Iterator<Item = PushAt> {
        let parent = |it: &Visit| (it.parent != NONE).then(|| self.visits[it.parent]);
        let stage = &self.space.stage;
        let made = std::iter::successors(Some(last), parent).filter(|it| it.parent != NONE);
        made.map(|Visit { way, player, direction, .. }| match way {
            Way::Push => stage.push_at(player, direction),
            Way::Pull => stage.push_at(stage.next[player as usize][direction as usize], direction),
        })
    }

    /// Offers the solution through these visits. The search ends if there was no time to put it together.
    fn offer(&self, pushed: Visit, pulled: Option<Visit>) -> Result<(), TurnEnd> {
        let mut pushes: Vec<PushAt> = self.chain(pushed).collect();
        pushes.reverse();
        pushes.extend(pulled.into_iter().flat_map(|it| self.chain(it)));
        self.meter
            .progress
            .offer(joined(self.puzzle, &pushes, self.meter).ok_or(TurnEnd::Exhausted)?);
        if self.order == Order::Exact { Ok(()) } else { Err(TurnEnd::Solved) }
    }

    /// The other visits of its arrangement that the last walk from this one has reached, with the cost of that.
    fn reached_from(&self, number: u32, first: u32) -> impl Iterator<Item = (u32, Visit, u32)> {
        self.siblings(first).filter(move |&(other, _)| other != number).filter_map(
            |(other, visit)| {
                Some((other, visit, self.cost_of_walk(self.space.stage.moves_to(visit.player)?)))
            },
        )
    }

    /// Joins a visit that is set out to those from the other end. Says whether one of its own end makes it needless.
    fn meet(&self, number: u32, first: u32) -> Result<bool, TurnEnd> {
        let own = self.visits[number];
        for (_, other, walk) in self.reached_from(number, first) {
            if other.way != own.way {
                if own.cost + walk + other.cost < self.limit() {
                    let (pushed, pulled) =
                        if own.way == Way::Push { (own, other) } else { (other, own) };
                    self.offer(pushed, Some(pulled))?;
                }
            // With no floors, the walk from the other is this one backwards.
            } else if other.is_expanded
                && !self.space.stage.has_floors
                && other.cost + walk <= own.cost
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Marks a visit as expanded, and those that it makes needless.
    fn finish(&mut self, number: u32, first: u32) {
        let own = self.visits[number];
        let mut needless = std::mem::take(&mut self.needless);
        let reached = self.reached_from(number, first).filter(|&(_, other, walk)| {
            other.way == own.way && (own.cost + walk <= other.cost || self.order != Order::Exact)
        });
        needless.extend(reached.map(|(other, ..)| other).chain([number]));
        needless.drain(..).for_each(|it| self.visits[it].is_expanded = true);
        self.needless = needless;
    }

    fn expand(&mut self, number: u32) -> Result<(), TurnEnd> {
        let own @ Visit { arrangement, player, way, .. } = self.visits[number];
        let is_promising = |search: &Self, it: &Visit| {
            search
                .space
                .bound(it.arrangement, way)
                .is_some_and(|left| it.cost + left < search.limit())
        };
        if own.is_expanded || !is_promising(self, &own) {
            return Ok(());
        }
        self.space.moves((arrangement, player), way, &mut self.moves);
        let first = *self.space.note(arrangement);
        let count = if self.meet(number, first)? { 0 } else { self.moves.len() };
        let slack = self.slack(own);
        for index in 0..count {
            let made @ BoxMove { player, direction, .. } = self.moves[index];
            let more = self.cost_of_walk(made.walk) + 1;
            if slack.is_some_and(|it| 2 * i64::from(more) + self.space.least_change(made, way) > it)
            {
                continue;
            }
            let Some(arrangement) = self.space.after(made, way) else { continue };
            let cost = own.cost + more;
            let new = Visit { arrangement, player, cost, parent: number, direction, ..own };
            match is_promising(self, &new) {
                true if way == Way::Push && self.space.is_solved(arrangement) => {
                    self.offer(new, None)?
                }
                true => self.add(new),
                false => {}
            }
            // With thousands of boxes, one visit alone can use up the budget.
            if index % 64 == 63 {
                self.check(Duration::MAX).inspect_err(|_| self.queue(number))?;
            }
        }
        self.finish(number, first);
        Ok(())
    }

    fn check(&mut self, end: Duration) -> Result<(), TurnEnd> {
        let own = self.visits.bytes() + 12 * self.visits.len();
        if self.visits.is_full() {
            Err(TurnEnd::OutOfMemory)
        } else {
            self.pacer.check(&self.space, own, end)
        }
    }

    fn next(&mut self) -> Option<u32> {
        let pulls = self.space.pulls() && self.taken[1] < self.taken[0];
        self.taken[usize::from(pulls)] += 1;
        let mut first = self.queues[usize::from(pulls)].first_entry()?;
        let number = first.get_mut().pop();
        first.get().is_empty().then(|| first.remove());
        number
    }
}

impl Engine for Search<'_> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        let is_exact = self.order == Order::Exact;
        let ending = loop {
            let is_open = self.least_cost().is_some_and(|least| !is_exact || least < self.limit());
            let Some(number) = is_open.then(|| self.next()).flatten() else { break None };
            match self.expand(number).and_then(|()| self.check(end)) {
                Ok(()) => {}
                // The visit that was under way is in no queue, so these prove nothing.
                Err(ending @ (TurnEnd::Solved | TurnEnd::Exhausted)) => return ending,
                Err(ending) => break Some(ending),
            }
        };
        let progress = self.meter.progress;
        let best = progress.at_most(self.measure).unwrap_or(ENDLESS);
        match self.least_cost() {
            None if best == ENDLESS => progress.prove_unsolvable(),
            least if is_exact => progress
                .prove_at_least(self.measure, least.map_or(best, |it| best.min(it as usize))),
            _ => {}
        }
        ending.unwrap_or(TurnEnd::Exhausted)
    }
}
