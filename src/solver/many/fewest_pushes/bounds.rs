//! The relaxed levels that bound the pushes, and which of them is searched next.

use std::time::Duration;

use crate::solver::Meter;
use crate::solver::grid::{Push, Way};
use crate::solver::many::bounds::conflicts::Action;
use crate::solver::many::bounds::relaxed::Relaxed;
use crate::solver::many::bounds::split::Split;
use crate::solver::many::bounds::waste::Waste;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

pub struct Bounds<'a, const W: usize> {
    /// By way, with exits on the last goals. These guide the search for solutions too.
    pub ends: [Relaxed<'a, W>; 2],
    /// `None` once the widest zone has been tried.
    split: Option<Split<'a, W>>,
    /// By way, with no exits. These seldom come to an end, but then mostly with a real solution.
    whole: [Relaxed<'a, W>; 2],
    turns: usize,
}

impl<'a, const W: usize> Bounds<'a, W> {
    /// `None` if the level is too large, or its boxes cannot each get to a target of their own.
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Option<Self> {
        let pushes = Waste::of_pushes(layout)?;
        let wastes = [&pushes, &Waste::of_pulls(layout, &pushes)];
        let relaxed =
            |waste: &Waste, exits: Bits<W>| Relaxed::new(layout, waste.clone(), exits, meter);
        Some(Self {
            ends: wastes.map(|waste| relaxed(waste, waste.last_goals(layout))),
            split: Some(Split::new(layout, &pushes, meter)),
            whole: wastes.map(|waste| relaxed(waste, Bits::EMPTY)),
            turns: 0,
        })
    }

    /// Whether a bound is still rising that is likely to come to an end.
    pub fn is_promising(&self) -> bool {
        self.ends.iter().any(|it| !it.has_ended()) || self.split.is_some()
    }

    pub fn has_ended(&self) -> bool {
        !self.is_promising() && self.whole.iter().all(Relaxed::has_ended)
    }

    pub fn bytes(&self) -> usize {
        let levels = self.ends.iter().chain(&self.whole).map(|it| it.conflicts.bytes());
        levels.chain(self.split.as_ref().map(Split::bytes)).sum()
    }

    /// Gives a turn to one of the levels. Returns its bound, which is `None` if there is no solution,
    /// and its pushes if it has no exits and has been cleared.
    pub fn raise(&mut self, end: Duration) -> (Option<u32>, Option<Vec<Push>>) {
        self.turns += 1;
        if let Some(level) = next_of(&mut self.ends, self.turns) {
            level.run(end);
            (level.bound(), None)
        } else if let Some(mut split) = self.split.take() {
            split.run(end);
            let bound = split.bound();
            self.split = if split.has_ended() { split.wider() } else { Some(split) };
            (bound, None)
        } else if let Some(level) = next_of(&mut self.whole, self.turns) {
            level.run(end);
            (level.bound(), pushes_of(level))
        } else {
            (Some(0), None)
        }
    }
}

/// Lets those of `levels` that have not ended take turns.
fn next_of<'a, 'b, const W: usize>(
    levels: &'b mut [Relaxed<'a, W>; 2],
    turn: usize,
) -> Option<&'b mut Relaxed<'a, W>> {
    let next = [turn % 2, (turn + 1) % 2].into_iter().find(|&at| !levels[at].has_ended())?;
    Some(&mut levels[next])
}

fn pushes_of<const W: usize>(level: &mut Relaxed<'_, W>) -> Option<Vec<Push>> {
    let way: Way = level.conflicts.waste.way;
    let steps = level.actions()?.1.into_iter().filter_map(|action| match action {
        Action::Step(step) => Some(step),
        Action::Leave(_) => None,
    });
    Some(way.as_pushes(steps.collect()))
}
