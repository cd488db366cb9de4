//! The order in which squares should be filled, so that early boxes do not block later ones.
//!
//! Some of the squares are not goals: a box parks there, and later moves on.

use super::unpacking::{Order, Sinks, Unpacking};
use crate::solver::Meter;
use crate::solver::grid::{Push, Way};
use crate::solver::lone_box::{LoneBox, Stop};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// What the rest of the plan needs at some stage.
pub struct Supply<const W: usize> {
    /// The squares from which a box can still be brought in.
    pub squares: Bits<W>,
    /// How many boxes are yet to come.
    pub needed: i32,
}

pub struct PackingPlan<const W: usize> {
    /// The squares that hold boxes after each step. The first stage's may be filled in any order.
    stages: Vec<Bits<W>>,
    /// What is still needed after each stage but the last.
    pub supplies: Vec<Supply<W>>,
}

impl<const W: usize> PackingPlan<W> {
    pub fn new(layout: &Layout<'_, W>, way: Way, order: Order, meter: &Meter<'_>) -> Self {
        Self::by_unpacking(layout, way, order, Sinks::Single, meter)
    }

    /// A plan that does not say where boxes have to wait, only how many each stage needs. `seed`
    /// picks its order.
    pub fn with_endless_sinks(
        layout: &Layout<'_, W>,
        way: Way,
        seed: usize,
        meter: &Meter<'_>,
    ) -> Self {
        let mut plan =
            Self::by_unpacking(layout, way, Order::Scattered(seed), Sinks::Endless, meter);
        // A box that waits on a goal would mostly be in the way of those that have yet to pass.
        for supply in &mut plan.supplies {
            supply.squares = supply.squares - layout.course(way).goals;
        }
        plan
    }

    fn by_unpacking(
        layout: &Layout<'_, W>,
        way: Way,
        order: Order,
        sinks: Sinks,
        meter: &Meter<'_>,
    ) -> Self {
        if !layout.is_small() {
            return Self { stages: vec![layout.course(way).goals], supplies: Vec::new() };
        }
        let mut stages = Unpacking::new(layout, way.reversed(), order, sinks).best_path(meter);
        // A box that already stands on a goal is left out of the stages until it first moves.
        let mut at_home = stages[0] & layout.origin(way);
        for stage in &mut stages {
            at_home = at_home & *stage;
            *stage = *stage - at_home;
        }
        for goal in at_home.squares() {
            stages.push(stages[stages.len() - 1].toggled(goal));
        }
        Self { supplies: supplies(layout, way, &stages), stages }
    }

    /// The order in which `steps` fill the `goals` for the last time.
    pub fn of_solution(goals: Bits<W>, steps: &[Push]) -> Self {
        let mut stages = vec![goals];
        for step in steps.iter().rev() {
            let last = stages[stages.len() - 1];
            stages.extend(last.has(step.to).then(|| last.toggled(step.to)));
        }
        stages.reverse();
        Self { stages, supplies: Vec::new() }
    }

    /// How many steps are still to do, where each square of the first stage is a step.
    #[inline]
    pub fn steps_left(&self, boxes: &Bits<W>) -> usize {
        let done = self.stages.iter().rev().position(|stage| (*stage - *boxes).is_empty());
        done.unwrap_or_else(|| self.stages.len() - 1 + (self.stages[0] - *boxes).count())
    }

    /// Returns [`Self::steps_left`], and the boxes of the last stage that has been reached.
    pub fn stage(&self, boxes: &Bits<W>) -> (usize, Bits<W>) {
        let left = self.steps_left(boxes);
        (left, self.stages[(self.stages.len() - 1).saturating_sub(left)] & *boxes)
    }

    /// Returns [`Self::steps_left`], and the squares on which one more box would leave fewer steps.
    #[inline]
    pub fn steps_left_and_gains(&self, boxes: &Bits<W>) -> (usize, Bits<W>) {
        let mut gains = Bits::EMPTY;
        for (left, squares) in self.stages.iter().rev().enumerate() {
            let lacking = *squares - *boxes;
            if lacking.is_empty() {
                return (left, gains);
            } else if lacking.has_at_most_one() {
                gains = gains | lacking;
            }
        }
        let lacking = self.stages[0] - *boxes;
        (self.stages.len() - 1 + lacking.count(), gains | lacking)
    }
}

fn supplies<const W: usize>(
    layout: &Layout<'_, W>,
    way: Way,
    stages: &[Bits<W>],
) -> Vec<Supply<W>> {
    let (grid, mut sides) = (layout.grid, layout.problem.sides.clone());
    let (mut lone, mut later) = (LoneBox::new(grid), Bits::EMPTY);
    let supply = |pair: &[Bits<W>]| {
        let (placed, next) = (pair[0], pair[1]);
        // A step that only moves a parked box takes no new one.
        if let Some(square) = (next - placed).first().filter(|_| (placed - next).is_empty()) {
            sides.set_boxes(grid, placed.squares());
            lone.spread_from(grid, &sides, way.reversed(), &[square], None);
            later = later | lone.stops().iter().map(Stop::square).collect();
        }
        Supply {
            squares: later - placed,
            needed: (layout.problem.boxes.len() - placed.count()) as i32,
        }
    };
    let mut supplies: Vec<Supply<W>> = stages.windows(2).rev().map(supply).collect();
    supplies.reverse();
    supplies
}
