//! The least cost of a level with exits, found by raising a lower bound until it is met.

use std::time::Duration;

use super::conflicts::{Action, Conflicts, Verdict};
use super::penalties::LOST;
use super::waste::Waste;
use crate::solver::Meter;
use crate::solver::grid::Square;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// A region in which the search can begin, and what it costs from there at the least.
#[derive(Clone, Copy)]
struct Root {
    player: Square,
    without_waste: u32,
    waste: u32,
}

impl Root {
    fn bound(&self) -> u32 {
        self.without_waste + self.waste
    }
}

pub struct Relaxed<'a, const W: usize> {
    pub conflicts: Conflicts<'a, W>,
    boxes: Bits<W>,
    roots: Vec<Root>,
    is_cleared: bool,
    is_too_deep: bool,
}

impl<'a, const W: usize> Relaxed<'a, W> {
    pub fn new(
        layout: &'a Layout<'a, W>,
        waste: Waste,
        exits: Bits<W>,
        meter: &'a Meter<'a>,
    ) -> Self {
        let boxes = layout.origin(waste.way);
        let root = |player: Square| {
            Some(Root {
                player,
                without_waste: waste.least(layout, (&boxes, player), 0)?,
                waste: 0,
            })
        };
        let roots = layout.first_players(waste.way).into_iter().filter_map(root).collect();
        let conflicts = Conflicts::new(layout, waste, exits, meter);
        Self { conflicts, boxes, roots, is_cleared: false, is_too_deep: false }
    }

    /// No solution costs less. `None` if there is no solution.
    pub fn bound(&self) -> Option<u32> {
        self.roots.iter().map(Root::bound).min()
    }

    /// Whether the bound will rise no more.
    pub fn has_ended(&self) -> bool {
        self.is_cleared || self.is_too_deep || self.roots.is_empty()
    }

    pub fn run(&mut self, end: Duration) {
        while !self.has_ended()
            && let Some(root) = self.roots.iter_mut().min_by_key(|root| root.bound())
        {
            match self.conflicts.judge((&self.boxes, root.player), root.waste, usize::MAX, end) {
                // Any more, and sums of penalties could be taken for a lost position.
                Verdict::Wastes(waste) if (LOST >> 8..LOST).contains(&waste) => {
                    self.is_too_deep = true
                }
                Verdict::Wastes(waste) => root.waste = waste,
                Verdict::Clears(_) => self.is_cleared = true,
                Verdict::TooDeep => self.is_too_deep = true,
                Verdict::Unknown => return,
            }
            self.roots.retain(|root| root.waste < LOST);
        }
    }

    /// Where the player begins, and how the level is then cleared, once that has been found.
    pub fn actions(&mut self) -> Option<(Square, Vec<Action>)> {
        let root = self.roots.iter().min_by_key(|root| root.bound()).filter(|_| self.is_cleared)?;
        Some((root.player, self.conflicts.actions(root.player)))
    }
}
