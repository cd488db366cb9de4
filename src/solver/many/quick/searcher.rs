//! The quick search by steps that carry one box any distance, along a plan.
//!
//! It is a search in feature space, after Shoham and Schaeffer's FESS (2020). A path weighs the more,
//! the more often it has gone against all the advisors. An early mistake can cost such a search any
//! time, so it starts again and again, for longer each time, with another heuristic and another plan.
//!
//! The box that was just carried is not carried again. Wherever it could go, the parent offers it too,
//! sooner or later. That leaves out only its old square, which is a new position if the player can now
//! be on another side. So it is carried again if it had cut the floor in parts.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::advisors::{self, Worth};
use super::children::{Child, Children};
use super::features::Survey;
use super::heuristic::{self, Heuristic};
use super::meeting::NodeId;
use super::scout::{Reached, Scout};
use super::shared::Shared;
use super::terrain::Terrain;
use super::{Search, Work};
use crate::solver::Meter;
use crate::solver::engine::{TurnEnd, prove_unsolvable};
use crate::solver::grid::{Square, Way};
use crate::solver::many::packing::PackingPlan;
use crate::solver::many::position::bits::{Bits, FEW_WORDS, scatter};
use crate::solver::many::position::carry::Step;
use crate::solver::many::position::frontier::{Class, Frontier};
use crate::solver::many::pruning::Pruning;
use crate::solver::table::Arena;

/// How many of a box's stops are filed at first, besides those that an advisor names.
const STOPS_AT_FIRST: usize = 2;
/// The positions in the first run. Each run after it has a quarter more.
const FIRST_RUN: usize = 2000;
/// On a large board, the listing of one position's children stops once there are so many.
const MAX_CHILDREN: usize = 1 << 20;
const CHILDREN_IN_HALF_A_MIB: usize = (1_usize << 19).div_ceil(size_of::<Child>());
/// After the first run, each square gets a pseudo-random tie-breaker below this.
const NOISE: u32 = 8;

const WORK_TO_STEP: Work = 5;
const WORK_TO_EXPAND: Work = 110;

/// A step that waits in the frontier. Among equal ranks, the newest is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    parent: u32,
    /// `None` stands for all the steps that were put off.
    step: Option<Step>,
    /// Whether the box, before this step, cut the floor in parts.
    opens: bool,
}

#[derive(Clone, Copy)]
struct Expanded {
    id: NodeId,
    class: Class,
    weight: u16,
    /// The box that was just carried, if its parent has offered every stop that it has.
    carried: Option<u32>,
}

/// All that is dropped when the searcher starts again.
struct Run<const W: usize> {
    heuristic: Heuristic,
    plan: Arc<PackingPlan<W>>,
    expanded: Arena<Expanded>,
    frontier: Frontier<Entry>,
    /// For each class, the squares that have had a box.
    familiar: FxHashMap<Class, Bits<W>>,
    /// Whether every step of every expanded position has been kept.
    is_complete: bool,
}

impl<const W: usize> Run<W> {
    fn new(shared: &Shared<'_, W>, way: Way, heuristics: &[Heuristic], number: usize) -> Self {
        let heuristic = heuristics[number % heuristics.len()];
        let plan = shared.plan(way, heuristic.sinks, number);
        let frontier = Frontier::thinned(heuristic.regions_at());
        let (expanded, familiar) = (Arena::new(), FxHashMap::default());
        Self { heuristic, plan, expanded, frontier, familiar, is_complete: true }
    }
}

pub(super) struct Searcher<'a, const W: usize> {
    meter: &'a Meter<'a>,
    scout: Scout<'a, W>,
    terrain: Arc<Terrain<W>>,
    children: Children<'a, W>,
    /// The heuristics that successive runs cycle through.
    heuristics: &'static [Heuristic],
    run: Run<W>,
    runs: usize,
    /// How many positions this run may expand before the searcher starts again.
    patience: usize,
    /// Whether the last entry led to no new position, so that its class keeps the turn.
    was_useless: bool,
    /// The least distance of an expanded position, in any run.
    nearest: Option<u32>,
}

impl<'a, const W: usize> Searcher<'a, W> {
    pub fn new(shared: &Shared<'a, W>, way: Way, heuristics: &'static [Heuristic]) -> Self {
        let mut searcher = Self {
            meter: shared.meter,
            scout: Scout::new(shared, way),
            terrain: shared.terrain(way),
            children: Children::new(shared.layout, way),
            heuristics,
            run: Run::new(shared, way, heuristics, 0),
            runs: 0,
            patience: FIRST_RUN,
            was_useless: false,
            nearest: None,
        };
        searcher.choose_ties();
        searcher
    }

    fn start_again(&mut self, shared: &Shared<'a, W>) {
        self.runs += 1;
        self.patience += self.patience / 4;
        self.run = Run::new(shared, self.scout.way, self.heuristics, self.runs);
        self.scout.start_again();
        self.choose_ties();
    }

    fn choose_ties(&mut self) {
        let to_goals = self.scout.layout.problem.to_goals(self.scout.way);
        for (square, dislike) in self.children.dislikes.iter_mut().enumerate() {
            let noise = if self.runs > 0 { scatter(square, self.runs) % NOISE } else { 0 };
            *dislike = self.run.heuristic.distance * to_goals.steps(square).min(1 << 16) as i32
                + noise as i32;
        }
    }

    /// Files the best steps of a position the first time, and all of them the second.
    fn expand(&mut self, parent: u32, is_first: bool, pruning: &mut Pruning<'a, W>) -> Work {
        let (way, meter) = (self.scout.way, self.meter);
        let Expanded { id, class, weight, carried } = self.run.expanded[parent];
        let (boxes, region) = self.scout.meeting.position(id);
        let carried: Bits<W> = carried.into_iter().map(|square| square as Square).collect();
        let movable = pruning.boxes_to_move(way, &boxes, &region) - carried;
        // The list is charged to the budget only once it is made, so it stops at half of what is
        // spare. A search that has not used half its memory is then the same with any budget.
        let spare_mib = meter.spare_mib().saturating_add(1);
        let most = spare_mib.saturating_mul(CHILDREN_IN_HALF_A_MIB).min(MAX_CHILDREN);
        // Only on a large board is it worth reading the clock.
        let must_hurry = |count: usize| W > FEW_WORDS && (meter.is_over() || count > most);
        self.run.is_complete &= self.children.list(
            (&boxes, &region),
            (&movable, &pruning.live_squares(way, &boxes)),
            &Survey::new(&self.terrain, &self.run.plan, &boxes),
            must_hurry,
        );
        let (mut children, now) = (std::mem::take(&mut self.children.list), self.children.now);
        if !children.is_empty() {
            self.nearest = Some(self.nearest.map_or(now.distance(), |it| it.min(now.distance())));
        }
        if is_first && !must_hurry(0) {
            let worth = |child: &Child| self.worth(&boxes, child.step, pruning);
            advisors::advise(&mut children, now, self.run.heuristic.explores, worth);
        }
        let class = self.run.heuristic.class(now, class);
        if self.run.heuristic.likes_novelty {
            let familiar = self.run.familiar.entry(class).or_default();
            *familiar = *familiar | boxes;
            for child in &mut children {
                child.weight += u8::from(child.weight > 0 && familiar.has(child.step.to()));
            }
        }
        let Run { heuristic, frontier, .. } = &mut self.run;
        let mut file = |child: &Child, step: Option<Step>, extra: u16| {
            let next_class = heuristic.class(child.features, class);
            let weight = if heuristic.forgives && next_class < class { 0 } else { weight };
            let entry = Entry { parent, step, opens: child.opens };
            frontier.push(next_class, heuristic.rank(child, now, weight + extra), entry);
        };
        if is_first {
            let mut put_off: Option<Child> = None;
            for stops in children.chunk_by_mut(|a, b| a.step.from() == b.step.from()) {
                let next = take_best(stops, |child| {
                    let is_worth_it =
                        child.weight == 0 || !self.scout.loses(&boxes, child.step, pruning);
                    is_worth_it.then(|| file(child, Some(child.step), 0)).is_some()
                });
                put_off = put_off.into_iter().chain(next).min_by_key(Child::key);
            }
            put_off.inspect(|best| file(best, None, 1));
        } else {
            children.iter().for_each(|child| file(child, Some(child.step), 1));
        }
        self.was_useless = !is_first || children.is_empty();
        self.children.list = children;
        (WORK_TO_EXPAND + self.children.list.len() / 2) * W.div_ceil(FEW_WORDS)
    }

    fn worth(&self, boxes: &Bits<W>, step: Step, pruning: &mut Pruning<'a, W>) -> Worth {
        let (scout, moved) = (&self.scout, step.applied_to(boxes));
        if scout.loses(boxes, step, pruning) {
            Worth::PlainlyLost
        } else if scout.has_visited(&moved, step.player())
            || pruning.is_lost(scout.way, &moved, &scout.layout.region(&moved, step.player()))
        {
            Worth::Useless
        } else {
            Worth::Useful
        }
    }
}

/// Offers a box's `stops` to `take`, best first, until it has taken the advised ones and
/// `STOPS_AT_FIRST` more. Returns the best of the rest.
fn take_best(mut stops: &mut [Child], mut take: impl FnMut(&Child) -> bool) -> Option<Child> {
    let mut taken = 0;
    loop {
        let (_, best) = stops.iter().map(Child::key).zip(0..).min()?;
        stops.swap(0, best);
        let (best, rest) = stops.split_first_mut()?;
        if taken == STOPS_AT_FIRST {
            return Some(*best);
        }
        taken += usize::from(take(best) && best.weight > 0);
        stops = rest;
    }
}

impl<'a, const W: usize> Search<'a, W> for Searcher<'a, W> {
    fn advance(
        &mut self,
        shared: &Shared<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, Work> {
        if self.run.expanded.len() > self.patience {
            self.start_again(shared);
        }
        let (arrival, class, weight, carried) = if let Some(arrival) = self.scout.next_root() {
            (arrival, [u16::MAX; 3], 0, None)
        } else {
            let frontier = &mut self.run.frontier;
            let next = if self.was_useless { frontier.pop_again() } else { frontier.pop() };
            let (class, rank, Entry { parent, step, opens }) = match next {
                Some(next) => next,
                None if self.run.is_complete => return Break(prove_unsolvable(self.meter)),
                None => return Break(TurnEnd::Exhausted),
            };
            let Some(step) = step else { return Continue(self.expand(parent, false, pruning)) };
            let id = self.run.expanded[parent].id;
            let arrival = self.scout.take((id, &self.scout.meeting.position(id).0), step, pruning);
            let carried = (!opens && W <= FEW_WORDS).then_some(step.to() as u32);
            (arrival, class, heuristic::weight_in(rank), carried)
        };
        let way = self.scout.way;
        match arrival?.filter(|it| !pruning.is_lost(way, &it.boxes, &it.region)) {
            Some(Reached { id, .. }) => {
                let number = self.run.expanded.push(Expanded { id, class, weight, carried });
                Continue(self.expand(number, true, pruning))
            }
            None => {
                self.was_useless = true;
                Continue(WORK_TO_STEP * W.div_ceil(FEW_WORDS))
            }
        }
    }

    fn distance(&self) -> Option<u32> {
        self.nearest
    }

    fn bytes(&self) -> usize {
        let Run { expanded, frontier, familiar, .. } = &self.run;
        let familiar = familiar.capacity() * size_of::<(Class, Bits<W>)>();
        let children = self.children.list.capacity() * size_of::<Child>();
        self.scout.bytes() + children + expanded.bytes() + frontier.bytes() + familiar
    }
}
