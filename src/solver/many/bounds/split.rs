//! A bound that adds what is wasted in setting out to what is wasted in packing.
//!
//! Take a zone that holds the targets. Each box's route has a first part, until it is first in the
//! zone. It has a last part, from when it is last outside the zone or on a starting square, less the
//! push by which it enters. No push is in both. Pushing, with the zone as exits, bounds the waste of
//! all the first parts. Pulling, with the rest as exits, bounds that of all the last parts.

use std::time::Duration;

use super::relaxed::Relaxed;
use super::waste::Waste;
use crate::solver::Meter;
use crate::solver::grid::Way;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// Tries ever wider zones, beginning with the targets alone.
pub struct Split<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    zone: Bits<W>,
    first_parts: Relaxed<'a, W>,
    last_parts: Relaxed<'a, W>,
    /// The most that the last parts wasted in a narrower zone. If they waste no more in this one,
    /// the sum is no higher either.
    to_beat: u32,
}

impl<'a, const W: usize> Split<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, pushes: &Waste, meter: &'a Meter<'a>) -> Self {
        Self::at(layout.course(Way::Push).goals, layout, pushes, meter)
    }

    fn at(zone: Bits<W>, layout: &'a Layout<'a, W>, pushes: &Waste, meter: &'a Meter<'a>) -> Self {
        let exits = (layout.floor - zone) | layout.origin(Way::Push);
        let pulls = Waste::of_pulls_within(layout.problem, pushes, &zone, &exits);
        let first_parts = Relaxed::new(layout, pushes.clone(), zone, meter);
        let last_parts = Relaxed::new(layout, pulls, exits, meter);
        Self { layout, meter, zone, first_parts, last_parts, to_beat: 0 }
    }

    /// No solution has fewer pushes. `None` if there is no solution.
    pub fn bound(&self) -> Option<u32> {
        Some(self.first_parts.bound()? + self.last_parts.bound()?)
    }

    pub fn bytes(&self) -> usize {
        self.first_parts.conflicts.bytes() + self.last_parts.conflicts.bytes()
    }

    /// Whether the bound for this zone is worth no more time.
    pub fn has_ended(&self) -> bool {
        let is_useless = self.last_parts.bound() <= Some(self.to_beat);
        self.last_parts.has_ended() && (is_useless || self.first_parts.has_ended())
    }

    pub fn run(&mut self, end: Duration) {
        self.last_parts.run(end);
        if self.last_parts.has_ended() && !self.has_ended() {
            self.first_parts.run(end);
        }
    }

    /// The same for a zone that is a square wider, but takes in no more boxes.
    pub fn wider(&self) -> Option<Self> {
        let layout = self.layout;
        let more =
            (layout.around(&self.zone) & layout.floor) - layout.origin(Way::Push) - self.zone;
        let to_beat = self.to_beat.max(self.last_parts.bound()?);
        let pushes = &self.first_parts.conflicts.waste;
        (!more.is_empty())
            .then(|| Self { to_beat, ..Self::at(self.zone | more, layout, pushes, self.meter) })
    }
}
