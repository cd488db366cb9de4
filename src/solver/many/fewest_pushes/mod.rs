//! The fewest pushes. Relaxed levels raise the lower bound, and a search that they guide lowers the
//! upper one. Where they say little, [`AStar`] does both.

mod a_star;
mod attempts;
mod bounds;
mod guide;
mod guided;
mod route;

use std::time::Duration;

use crate::level::Measure;
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::engine::{Engine, TurnEnd, prove_unsolvable};
use crate::solver::grid::Push;
use crate::solver::many::packing::{Order, PackingPlan};
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::Pruning;
pub use a_star::AStar;
use attempts::{Attempt, Packing, attempts};
use bounds::Bounds;
use guide::Guide;
use guided::Guided;
use route::Route;

/// The bounds and the guided search take turns of this length.
const SLICE: Duration = Duration::from_millis(3);
/// So many of every eight turns go to the bounds: while one is promising, and after that.
const PROMISING_SHARE: usize = 5;
const LATE_SHARE: usize = 1;

pub struct FewestPushes<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    lease: Lease<'a>,
    bounds: Bounds<'a, W>,
    pruning: Pruning<'a, W>,
    /// `None` once an attempt from scratch has run out of positions, as all later ones would.
    attempts: Option<Box<dyn Iterator<Item = Attempt>>>,
    /// The attempt that is under way, with the time that it has left.
    search: Option<(Guided<'a, W>, Duration)>,
    turns: usize,
}

impl<'a, const W: usize> FewestPushes<'a, W> {
    /// `None` where there are no [`Bounds`].
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Option<Self> {
        Some(Self {
            bounds: Bounds::new(layout, meter)?,
            layout,
            meter,
            lease: meter.lease(),
            pruning: Pruning::new(layout),
            attempts: Some(Box::new(attempts())),
            search: None,
            turns: 0,
        })
    }

    /// `None` if what the attempt goes by has not been found yet.
    fn begin(
        &mut self,
        Attempt { way, percent_kept, packing, taste, .. }: Attempt,
    ) -> Option<Guided<'a, W>> {
        let (layout, meter) = (self.layout, self.meter);
        let best = || -> Option<Vec<Push>> {
            Some(way.as_pushes(layout.problem.pushes(&meter.progress.best(Measure::Pushes)?)))
        };
        let mut lead = if percent_kept > 0 { best()? } else { Vec::new() };
        lead.truncate(lead.len() * percent_kept / 100);
        let guide = match packing {
            Packing::Relaxed => Guide::Route(Box::new(Route::new(
                layout,
                &mut self.bounds.ends[way.reversed() as usize],
            )?)),
            Packing::Best => {
                Guide::Plan(PackingPlan::of_solution(layout.course(way).goals, &best()?))
            }
            Packing::Planned => Guide::Plan(PackingPlan::new(layout, way, Order::Nearest, meter)),
        };
        Guided::new(
            layout,
            &self.bounds.ends[way as usize].conflicts.waste,
            (guide, taste),
            lead,
            meter,
        )
    }

    fn search(&mut self, end: Duration) -> Option<()> {
        let (mut search, time) = match self.search.take() {
            Some(under_way) => under_way,
            None => {
                self.attempts.as_mut()?.next().and_then(|it| Some((self.begin(it)?, it.time)))?
            }
        };
        let (started, conflicts) =
            (self.meter.elapsed(), &mut self.bounds.ends[search.way as usize].conflicts);
        let ending = search.run(end, conflicts, &mut self.pruning);
        self.attempts.take_if(|_| ending == TurnEnd::Exhausted && search.is_from_scratch());
        let time = time.checked_sub(self.meter.elapsed().saturating_sub(started))?;
        self.search = (ending == TurnEnd::Paused).then_some((search, time));
        Some(())
    }
}

impl<const W: usize> Engine for FewestPushes<'_, W> {
    fn run(&mut self, end: Duration) -> TurnEnd {
        let (problem, meter) = (self.layout.problem, self.meter);
        while !meter.is_past(end) {
            let slice = end.min(meter.elapsed() + SLICE);
            let share = if self.bounds.is_promising() { PROMISING_SHARE } else { LATE_SHARE };
            if !self.bounds.has_ended() && (self.turns % 8 < share || self.attempts.is_none()) {
                let (bound, pushes) = self.bounds.raise(slice);
                let solution = pushes.and_then(|it| problem.solution(&it, meter));
                solution.into_iter().for_each(|solution| meter.progress.offer(solution));
                let Some(bound) = bound else { return prove_unsolvable(meter) };
                meter
                    .progress
                    .prove_at_least(Measure::Pushes, problem.possible_pushes(bound as usize));
            } else if self.attempts.is_some() {
                self.search(slice);
            } else {
                return TurnEnd::Exhausted;
            }
            self.turns += 1;
            let bytes = self.search.as_ref().map_or(0, |(search, _)| search.bytes());
            if !self.lease.resize(self.bounds.bytes() + bytes) && self.search.take().is_none() {
                return TurnEnd::OutOfMemory;
            }
        }
        TurnEnd::Paused
    }
}
