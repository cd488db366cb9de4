//! Shortens the best solution, by ever dearer means. It proves nothing.

pub mod afresh;
mod reroute;

use std::collections::HashMap;
use std::time::Duration;

use crate::level::Measure;
use crate::solver::Meter;
use crate::solver::engine::{Engine, TurnEnd};
use crate::solver::grid::{Push, Way};
use crate::solver::many::exact::Exact;
use crate::solver::many::exact::vicinity::Vicinity;
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::layout::Layout;
use crate::solver::problem::Problem;
use reroute::Rerouter;

/// The longest path to shorten, in pushes times words in a set. A longer one is too slow to follow.
const MAX_PATH_WORDS: usize = 200_000;
/// The most time spent on saving moves after a search for the fewest pushes.
const LONGEST_POLISH: Duration = Duration::from_millis(300);

pub(super) struct Shortener<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    /// The moves and pushes of the solution that it last started from or made.
    cost: Option<(usize, usize)>,
    rerouter: Option<Rerouter<'a, W>>,
    search: Option<Exact<'a, W>>,
    /// How many ever wider vicinities have held nothing shorter.
    width: usize,
}

impl<'a, const W: usize> Shortener<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        Self { layout, meter, cost: None, rerouter: None, search: None, width: 0 }
    }

    fn best_cost(&self) -> Option<(usize, usize)> {
        let measure = self.meter.measure();
        self.meter.progress.best(measure).map(|best| best.cost_by(measure))
    }

    fn best_pushes(&self) -> Option<Vec<Push>> {
        Some(self.layout.problem.pushes(&self.meter.progress.best(self.meter.measure())?))
    }

    /// Starts again from the cheapest means, with a solution that has come from elsewhere.
    fn restart(&mut self) -> Option<()> {
        let pushes = without_detours(self.layout, &self.best_pushes()?, self.meter);
        self.meter.progress.offer(self.layout.problem.solution(&pushes, self.meter)?);
        let pushes = self.best_pushes()?;
        let is_small = W <= FEW_WORDS && pushes.len() * W <= MAX_PATH_WORDS;
        self.rerouter = is_small.then(|| Rerouter::new(self.layout, pushes, self.meter));
        (self.search, self.width) = (None, 0);
        Some(())
    }

    /// The vicinity to search next. As `width` grows it allows one stray box on squares that the
    /// path uses, then one anywhere, then two on those squares, and so on.
    fn vicinity(&self) -> Option<Vicinity<W>> {
        let (pushes, strays) = (self.best_pushes()?, 1 + self.width / 2);
        if strays > self.layout.problem.boxes.len() || pushes.len() * W > MAX_PATH_WORDS {
            return None;
        }
        let mut path = vec![self.layout.origin(Way::Push)];
        for push in pushes {
            path.push(path.last()?.after(push));
        }
        let used = path.iter().fold(Bits::EMPTY, |used, boxes| used | *boxes);
        Some(Vicinity {
            path,
            strays,
            squares: if self.width.is_multiple_of(2) { used } else { self.layout.floor },
        })
    }
}

impl<const W: usize> Engine for Shortener<'_, W> {
    fn run(&mut self, mut end: Duration) -> TurnEnd {
        while !self.meter.is_past(end) {
            if self.cost != self.best_cost() {
                self.restart();
            } else if let Some(rerouter) = &mut self.rerouter {
                if rerouter.run(end) != TurnEnd::Paused {
                    self.rerouter = None;
                }
            } else {
                let under_way = self.search.take();
                let fresh = || {
                    Some(Exact::new(
                        self.layout,
                        self.meter.measure(),
                        Some(self.vicinity()?),
                        self.meter,
                    ))
                };

                let Some(mut search) = under_way.or_else(fresh) else { return TurnEnd::Exhausted };
                if self.width >= 3 {
                    // Wide vicinities rarely pay, so they get ever less of the time.
                    let now = self.meter.elapsed();
                    end = end.min(now + end.saturating_sub(now) / self.width as u32);
                }
                match search.run(end) {
                    TurnEnd::Paused => self.search = Some(search),
                    TurnEnd::OutOfMemory if self.cost == self.best_cost() => {
                        return TurnEnd::OutOfMemory;
                    }
                    _ => self.width += 1,
                }
                continue;
            }
            self.cost = self.best_cost();
        }
        TurnEnd::Paused
    }
}

/// Saves moves in the solution with the fewest pushes, if there is time left.
pub(super) fn polish<const W: usize>(layout: &Layout<'_, W>, meter: &Meter<'_>) {
    let Some(best) = meter.progress.best(Measure::Pushes).filter(|_| W <= FEW_WORDS) else {
        return;
    };
    let mut rerouter = Rerouter::new(layout, layout.problem.pushes(&best), meter);
    let end = meter.elapsed() + LONGEST_POLISH;
    while !meter.is_spent() && meter.elapsed() < end && rerouter.step() {}
}

/// The pushes of a solution that is near `solution` and lacks `banned`.
pub(super) fn sidestep<const W: usize>(
    problem: &Problem<'_>,
    solution: &[Push],
    banned: Push,
    meter: &Meter<'_>,
) -> Option<Vec<Push>> {
    let layout = (W <= FEW_WORDS).then(|| Layout::<W>::boxed(problem))?;
    Rerouter::new(&layout, solution.to_vec(), meter).without(banned)
}

/// `pushes` without those that only lead back to an earlier arrangement of the boxes.
fn without_detours<const W: usize>(
    layout: &Layout<'_, W>,
    pushes: &[Push],
    meter: &Meter<'_>,
) -> Vec<Push> {
    // Hashes are enough here: a chance match only gives moves that fail to replay.
    let key = |square: usize| Bits::<1>::EMPTY.hash(square as u64);
    let hashes: Vec<u64> = [0]
        .into_iter()
        .chain(pushes.iter().scan(0, |hash, push| {
            *hash ^= key(push.from) ^ key(push.to);
            Some(*hash)
        }))
        .collect();
    let last: HashMap<u64, usize> = hashes.iter().copied().zip(0..).collect();
    let (mut boxes, mut player) = (layout.origin(Way::Push), layout.problem.player);
    let (mut kept, mut done) = (Vec::new(), 0);
    while done < pushes.len() {
        let again = last[&hashes[done]];
        if again > done
            && !meter.is_spent()
            && (again == pushes.len() || layout.region(&boxes, player).has(pushes[again - 1].from))
        {
            done = again;
            continue;
        }
        let push = *kept.push_mut(pushes[done]);
        (boxes, player, done) = (boxes.after(push), push.from, done + 1);
    }
    kept
}
