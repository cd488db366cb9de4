//! What the searches have in common: keeping to the budget, and turning pushes into a solution.

use std::time::Duration;

use super::space::Space;
use crate::level::{PushAt, Puzzle, Rewalk, Solution};
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::engine::TurnEnd;

/// The work between two looks at the meter, which is about one of its ticks.
const WORK_IN_A_TICK: usize = 4000;

pub(super) struct Pacer<'a> {
    meter: &'a Meter<'a>,
    lease: Lease<'a>,
    checked: usize,
}

impl<'a> Pacer<'a> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, lease: meter.lease(), checked: 0 }
    }

    /// For an engine whose turn lasts until `end`, and that holds so many `bytes` besides the space.
    #[inline]
    pub fn check(&mut self, space: &Space, bytes: usize, end: Duration) -> Result<(), TurnEnd> {
        self.check_by(space, bytes, |meter| meter.is_past(end))
    }

    /// The same for work that goes on until the budget is spent, whatever has been found.
    #[inline]
    pub fn check_spent(&mut self, space: &Space, bytes: usize) -> Result<(), TurnEnd> {
        self.check_by(space, bytes, Meter::is_spent)
    }

    #[inline]
    fn check_by(
        &mut self,
        space: &Space,
        bytes: usize,
        has_to_stop: impl Fn(&Meter<'a>) -> bool,
    ) -> Result<(), TurnEnd> {
        while space.work >= self.checked + WORK_IN_A_TICK {
            self.checked += WORK_IN_A_TICK;
            if !self.lease.resize(space.bytes().saturating_add(bytes)) {
                return Err(TurnEnd::OutOfMemory);
            } else if has_to_stop(self.meter) {
                return Err(TurnEnd::Paused);
            }
        }
        Ok(())
    }
}

/// Joins `pushes` by shortest walks. `None` if that solves nothing, or `meter` runs out first.
pub(super) fn joined(puzzle: Puzzle<'_>, pushes: &[PushAt], meter: &Meter<'_>) -> Option<Solution> {
    let mut rewalk = Rewalk::on(puzzle.board());
    for some in pushes.chunks(8) {
        (rewalk.moves.is_empty() || !meter.is_long_over()).then_some(())?;
        some.iter().try_for_each(|&push| rewalk.push(push))?;
    }
    Solution::replay(puzzle.board(), rewalk.moves.iter().map(|made| made.direction)).ok()
}
