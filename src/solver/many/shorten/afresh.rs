//! Solving a level again, in another style.
//!
//! Shortening keeps the outline of a solution, such as which entrance its boxes use. Another style
//! often comes up with another outline.

use std::time::Duration;

use super::Shortener;
use crate::solver::engine::{Engine, Sharing, TurnEnd};
use crate::solver::many::position::layout::Layout;
use crate::solver::many::quick::{Quick, Team};
use crate::solver::outcome::ENDLESS;
use crate::solver::{Budget, Meter};

const TEAMS: [Team; 4] =
    [Team::Strict, Team::PullingHalfway, Team::PushingHalfway, Team::Forgiving];

pub struct Afresh<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    /// The styles that are yet to find a solution. Each would only find the same one again.
    styles: Vec<u32>,
}

impl<'a, const W: usize> Afresh<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        Self { layout, meter, styles: TEAMS.map(Team::styles).into() }
    }
}

impl<const W: usize> Engine for Afresh<'_, W> {
    /// Each turn is a whole search and the shortening of its solution.
    fn run(&mut self, end: Duration) -> TurnEnd {
        let (layout, meter) = (self.layout, self.meter);
        if self.styles.is_empty() {
            return TurnEnd::Exhausted;
        }
        let styles = self.styles.remove(0);
        let time = end.saturating_sub(meter.elapsed()).min(meter.time_left());
        let budget = Budget { time, memory_mib: meter.spare_mib(), ..meter.budget };
        let progress = meter.progress.for_a_part(ENDLESS);
        let part = Meter::start(&budget, &progress);
        let ending = Quick::new(layout, Sharing::among(styles), None, &part).run(time * 3 / 4);
        if ending == TurnEnd::Solved {
            Shortener::new(layout, &part).run(part.elapsed() + time / 4);
        }
        self.styles.extend((ending == TurnEnd::Paused).then_some(styles));
        meter.charge(&part);
        progress.best(meter.measure()).into_iter().for_each(|best| meter.progress.offer(best));
        TurnEnd::Paused
    }
}
