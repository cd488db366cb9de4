//! Takes one box out of a solution, and puts it back in the cheapest way.
//!
//! The other boxes make their pushes in the same order as before. Between any two of those, the
//! player may go and push this box anywhere. That mends its route, its stops and its timing at once.
//! Two boxes may also trade their last moves, and so their goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use crate::level::{Direction, Measure};
use crate::solver::Meter;
use crate::solver::engine::{Engine, TurnEnd};
use crate::solver::grid::{Push, Square, Way};
use crate::solver::lone_box::{NEVER, steps_with_jumps};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// A box that has more ways than this to try is left alone, to keep to the memory budget.
const MAX_LINKS: usize = 400_000;

/// Moves and pushes packed into one number, with the search's measure in the high bits.
type Cost = u64;

/// An entry of the queue: a cost, the box's square, the player's side, and the box's last link.
type Waiting = (Cost, Square, usize, Option<u32>);

/// A push of the rerouted box, with how many of the other boxes' pushes come before it.
#[derive(Clone, Copy)]
struct Link {
    push: Push,
    others_done: usize,
    before: Option<u32>,
}

/// The least cost of having the box on a square, that square, and the last link on the way there.
type State = (Cost, Square, Option<u32>);

pub(super) struct Rerouter<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    pushes: Vec<Push>,
    cost: Cost,
    /// A push that new routes have to do without, whatever they cost.
    banned: Option<Push>,
    step_cost: Cost,
    push_cost: Cost,
    links: Vec<Link>,
    /// For each square and side of the box, the last excursion in which it was settled.
    settled: Vec<[u32; 5]>,
    excursion: u32,
    /// How many boxes have been tried in all. `idle_tries` counts those since the last gain.
    tries: usize,
    idle_tries: usize,
}

impl<'a, const W: usize> Rerouter<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, pushes: Vec<Push>, meter: &'a Meter<'a>) -> Self {
        let (step_cost, push_cost) = match meter.measure() {
            Measure::Moves => (1 << 24, (1 << 24) + 1),
            Measure::Pushes => (1, (1 << 24) + 1),
        };
        let settled = vec![[0; 5]; layout.grid.size()];
        let mut rerouter = Self {
            layout,
            meter,
            pushes,
            cost: 0,
            banned: None,
            step_cost,
            push_cost,
            links: Vec::new(),
            settled,
            excursion: 0,
            tries: 0,
            idle_tries: 0,
        };
        rerouter.cost = rerouter.cost_of(&rerouter.pushes).unwrap_or(Cost::MAX);
        rerouter
    }

    /// Tries to improve the route of the next box. Returns whether another call could still help.
    pub fn step(&mut self) -> bool {
        let boxes = &self.layout.problem.boxes;
        let start = boxes[self.tries % boxes.len()];
        (self.tries, self.idle_tries) = (self.tries + 1, self.idle_tries + 1);
        let before = self.cost;
        if let Some(pushes) = self.rerouted(start) {
            self.adopt(pushes);
        }
        self.trade_goals(start);
        if self.cost < before {
            self.idle_tries = 0;
            if let Some(solution) = self.layout.problem.solution(&self.pushes, self.meter) {
                self.meter.progress.offer(solution);
            }
        }
        // Changes that cost the same can open the way to a gain, so each box gets a second try.
        self.idle_tries < 2 * boxes.len()
    }

    /// Gives each box that makes the push `banned` another route. Failing proves nothing.
    pub fn without(mut self, banned: Push) -> Option<Vec<Push>> {
        self.banned = Some(banned);
        for &start in &self.layout.problem.boxes {
            if self
                .pushes
                .iter()
                .zip(self.trace(start).0)
                .any(|(&it, is_own)| is_own && it == banned)
            {
                self.pushes = self.rerouted(start)?;
            }
        }
        Some(self.pushes)
    }

    fn adopt(&mut self, pushes: Vec<Push>) {
        if let Some(cost) = self.cost_of(&pushes).filter(|&cost| cost <= self.cost) {
            (self.pushes, self.cost) = (pushes, cost);
        }
    }

    fn stand(&self, push: Push) -> Square {
        push.player_before(Way::Push)
    }

    /// Calls `found` with each of `wanted` that the player can walk to, and its distance.
    #[inline]
    fn walk(
        &self,
        boxes: &Bits<W>,
        player: Square,
        mut wanted: Bits<W>,
        most: Cost,
        mut found: impl FnMut(Square, Cost),
    ) {
        let (mut wave, mut open, mut cost) = (Bits::only(player), self.layout.floor - *boxes, 0);
        wanted = wanted & open;
        while !wanted.is_empty() && !wave.is_empty() && cost <= most {
            if !(wave & wanted).is_empty() {
                (wave & wanted).squares().for_each(|square| found(square, cost));
                wanted = wanted - wave;
            }
            open = open - wave;
            (wave, cost) = (self.layout.around(&wave) & open, cost + self.step_cost);
        }
    }

    /// What each of `pushes` costs with its walk, as far as they are possible.
    fn costs(&self, mut boxes: Bits<W>, pushes: &[Push]) -> impl Iterator<Item = Cost> {
        let mut player = self.layout.problem.player;
        pushes.iter().map_while(move |&push| {
            let mut cost = (player == self.stand(push)).then_some(0);
            if cost.is_none() {
                self.walk(&boxes, player, Bits::only(self.stand(push)), Cost::MAX, |_, walk| {
                    cost = Some(walk)
                });
            }
            let is_possible = boxes.has(push.from) && !boxes.has(push.to);
            (boxes, player) = (boxes.after(push), push.from);
            cost.filter(|_| is_possible).map(|walk| walk + self.push_cost)
        })
    }

    fn cost_of(&self, pushes: &[Push]) -> Option<Cost> {
        let (count, cost) = self
            .costs(self.layout.origin(Way::Push), pushes)
            .fold((0, 0), |(count, sum), cost| (count + 1, sum + cost));
        (count == pushes.len()).then_some(cost)
    }

    /// For each push, whether it is of the box that starts on `square`; and where that box ends.
    fn trace(&self, mut square: Square) -> (Vec<bool>, Square) {
        let own = self
            .pushes
            .iter()
            .map(|push| (push.from == square).then(|| square = push.to).is_some());
        (own.collect(), square)
    }

    fn rerouted(&mut self, start: Square) -> Option<Vec<Push>> {
        let (is_own, goal) = self.trace(start);
        let others: Vec<Push> = self
            .pushes
            .iter()
            .zip(&is_own)
            .filter(|(_, own)| !**own)
            .map(|(push, _)| *push)
            .collect();
        let mut boxes = self.layout.origin(Way::Push).toggled(start);
        let ahead = steps_with_jumps(self.layout.grid, Way::Pull, [(goal, 0)].into_iter());
        // Without the box, the others' pushes can only be cheaper.
        let costs: Vec<Cost> = self.costs(boxes, &others).collect();
        let allowed = if self.banned.is_some() { Cost::MAX / 2 } else { self.cost };
        let mut most = allowed.checked_sub(costs.iter().sum())?;
        let (mut states, mut player): (Vec<State>, Square) =
            (vec![(0, start, None)], self.layout.problem.player);
        self.links.clear();
        for (done, (&push, own_cost)) in others.iter().zip(costs).enumerate() {
            if self.meter.is_spent() || self.links.len() > MAX_LINKS {
                return None;
            }
            most += own_cost;
            if player == self.stand(push)
                && done > 0
                && others[done - 1].to == push.from
                && states.len() > 1
            {
                // No excursion is tried in the middle of another box's straight run.
                states.iter_mut().for_each(|state| state.0 += self.push_cost);
            } else {
                states = self.excursions(&boxes, player, &states, Some(push), done, most, &ahead);
            }
            states.retain(|&(_, square, _)| square != push.to);
            (boxes, player) = (boxes.after(push), push.from);
        }
        let ends = self.excursions(&boxes, player, &states, None, others.len(), most, &ahead);
        let &(_, _, last) = ends.iter().find(|&&(_, square, _)| square == goal)?;
        Some(self.merged(others, last))
    }

    fn merged(&self, mut others: Vec<Push>, last: Option<u32>) -> Vec<Push> {
        let link = |number: Option<u32>| number.map(|number| self.links[number as usize]);
        for link in std::iter::successors(link(last), |later| link(later.before)) {
            others.insert(link.others_done, link.push);
        }
        others
    }

    /// Dijkstra's search for where the box can be after `next`, if it is pushed about before that.
    ///
    /// `ahead` has the pushes that it needs from each square, and nothing may cost more than `most`.
    #[expect(clippy::too_many_arguments, reason = "they are the inputs of one search")]
    fn excursions(
        &mut self,
        others: &Bits<W>,
        player: Square,
        states: &[State],
        next: Option<Push>,
        others_done: usize,
        most: Cost,
        ahead: &[u32],
    ) -> Vec<State> {
        const ELSEWHERE: usize = 4;
        let (layout, grid) = (self.layout, self.layout.grid);
        self.excursion += 1;
        let mut queue: BinaryHeap<Reverse<Waiting>> = states
            .iter()
            .map(|&(cost, square, last)| Reverse((cost, square, ELSEWHERE, last)))
            .collect();
        let mut reached: Vec<State> = Vec::new();
        let stand = next.map(|push| self.stand(push));
        while let Some(Reverse((cost, square, side, last))) = queue.pop() {
            let spare = most.checked_sub(cost + Cost::from(ahead[square]) * self.push_cost);
            let is_new = std::mem::replace(&mut self.settled[square][side], self.excursion)
                != self.excursion;
            let Some(spare) = spare.filter(|_| is_new) else { continue };
            // On a wide floor this one search can take a tenth of a second.
            if self.meter.progress.is_cancelled() {
                return Vec::new();
            }
            let player = Direction::ALL.get(side).map_or(player, |&side| grid.next(square, side));
            let can_go = |direction: Direction| {
                let to = grid.next(square, direction);
                layout.floor.has(to)
                    && !others.has(to)
                    && ahead[to] != NEVER
                    && self.banned != Some(Push { from: square, to })
                    && self.settled[to][direction.opposite() as usize] != self.excursion
            };
            let sides = Direction::ALL
                .into_iter()
                .filter(|&direction| can_go(direction))
                .map(|it| grid.next(square, it.opposite()));
            let mut walks: [Option<Cost>; 5] = [None; 5];
            self.walk(
                &others.toggled(square),
                player,
                sides.chain(stand).collect(),
                spare + 2 * self.push_cost.min(self.step_cost),
                |at, walk| {
                    for direction in Direction::ALL
                        .into_iter()
                        .filter(|&it| grid.next(square, it.opposite()) == at && can_go(it))
                    {
                        walks[direction as usize] = Some(walk);
                    }
                    if Some(at) == stand {
                        walks[ELSEWHERE] = Some(walk + self.push_cost);
                    }
                },
            );
            reached.extend(
                walks[ELSEWHERE]
                    .or(stand.is_none().then_some(0))
                    .map(|walk| (cost + walk, square, last)),
            );
            for (direction, walk) in Direction::ALL.into_iter().zip(walks) {
                let Some(walk) = walk else { continue };
                let push = Push { from: square, to: grid.next(square, direction) };
                queue.push(Reverse((
                    cost + walk + self.push_cost,
                    push.to,
                    direction.opposite() as usize,
                    Some(self.links.len() as u32),
                )));
                self.links.push(Link { push, others_done, before: last });
            }
        }
        // Ties go to the earlier pushes in one round and the later in the next, so that routes keep
        // changing.
        let prefers_later = (self.tries / self.layout.problem.boxes.len()).is_multiple_of(2);
        reached.sort_unstable_by_key(|&(cost, square, last)| {
            (square, cost, last.map_or(0, i64::from) * if prefers_later { -1 } else { 1 })
        });
        reached.dedup_by_key(|state| state.1);
        reached
    }

    /// The last unbroken run of pushes of the box that starts on `start`.
    fn last_run(&self, start: Square) -> Option<std::ops::Range<usize>> {
        let (is_own, _) = self.trace(start);
        let end = is_own.iter().rposition(|&own| own)? + 1;
        Some(is_own[..end].iter().rposition(|&own| !own).map_or(0, |other| other + 1)..end)
    }

    /// Tries swapping goals between the box on `start` and each box whose last run comes later.
    fn trade_goals(&mut self, start: Square) {
        for &other in &self.layout.problem.boxes {
            let Some((own, theirs)) = self.last_run(start).zip(self.last_run(other)) else {
                continue;
            };
            if own.end > theirs.start || self.meter.is_spent() {
                continue;
            }
            let [from, other_from] = [&own, &theirs].map(|run| self.pushes[run.start].from);
            let [to, other_to] = [&own, &theirs].map(|run| self.pushes[run.end - 1].to);
            let mut pushes = self.pushes[..own.start].to_vec();
            let between = self.pushes[own.end..theirs.start].to_vec();
            let after = self.pushes[theirs.end..].to_vec();
            let is_done = between
                .iter()
                .all(|push| ![push.from, push.to].contains(&from) && push.to != other_from)
                && self.carry(&mut pushes, other_from, to, &between)
                && self.carry(&mut pushes, from, other_to, &after);
            if is_done {
                self.adopt(pushes);
            }
        }
    }

    /// Appends the cheapest pushes that take a box from `from` to `to`, and then `following`.
    /// Returns `false` if it finds no route.
    fn carry(
        &mut self,
        pushes: &mut Vec<Push>,
        from: Square,
        to: Square,
        following: &[Push],
    ) -> bool {
        let boxes =
            pushes.iter().fold(self.layout.origin(Way::Push), |boxes, &push| boxes.after(push));
        let player = pushes.last().map_or(self.layout.problem.player, |push| push.from);
        let ahead = steps_with_jumps(self.layout.grid, Way::Pull, [(to, 0)].into_iter());
        let most = Cost::from(ahead[from]) * 4 * self.push_cost + 80 * self.step_cost;
        self.links.clear();
        let ends = self.excursions(
            &boxes.toggled(from),
            player,
            &[(0, from, None)],
            following.first().copied(),
            0,
            most,
            &ahead,
        );
        let Some(&(_, _, last)) = ends.iter().find(|state| state.1 == to && boxes.has(from)) else {
            return false;
        };
        pushes.extend(self.merged(following.to_vec(), last));
        true
    }
}

impl<const W: usize> Engine for Rerouter<'_, W> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        while !self.meter.is_past(end) {
            if !self.step() {
                return TurnEnd::Exhausted;
            }
        }
        TurnEnd::Paused
    }
}
