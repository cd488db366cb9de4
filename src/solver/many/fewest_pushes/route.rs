//! How far the packing has got, by the way in which the other end clears its relaxed level.
//!
//! That is one order among many. So boxes that are in place stay, for as long as the others can
//! leave past them without waste.

use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::bounds::conflicts::Action;
use crate::solver::many::bounds::exits::Exits;
use crate::solver::many::bounds::relaxed::Relaxed;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::table::Memo;

/// How many actions lead from the goals to some boxes of a position, and those boxes.
type Stage<const W: usize> = (usize, Bits<W>);

pub struct Route<'a, const W: usize> {
    clearing: Clearing<'a, W>,
    /// The squares that ever have a box.
    squares: Bits<W>,
    stages: Memo<Bits<W>, Stage<W>>,
}

struct Clearing<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    /// The way of the actions, which is against that of the packing.
    way: Way,
    player: Square,
    actions: Vec<Action>,
    exits: Exits<'a, W>,
}

impl<'a, const W: usize> Route<'a, W> {
    /// `None` until `other_end` has been cleared.
    pub fn new(layout: &'a Layout<'a, W>, other_end: &mut Relaxed<'a, W>) -> Option<Self> {
        let (player, actions) = other_end.actions()?;
        let (way, exits) = (other_end.conflicts.waste.way, other_end.conflicts.exits.clone());
        let stops = actions.iter().map(|&action| match action {
            Action::Leave(square) | Action::Step(Push { to: square, .. }) => square,
        });
        let squares = layout.origin(way) | stops.collect();
        let clearing = Clearing { layout, way, player, actions, exits };
        Some(Self { clearing, squares, stages: Memo::default() })
    }

    /// The steps of the packing that are left, and the boxes that are in place.
    pub fn stage(&mut self, boxes: &Bits<W>) -> Stage<W> {
        let boxes = *boxes & self.squares;
        *self.stages.get_or(boxes, || self.clearing.down_to(&boxes))
    }
}

impl<const W: usize> Clearing<'_, W> {
    fn down_to(&mut self, boxes: &Bits<W>) -> Stage<W> {
        let (layout, way) = (self.layout, self.way);
        let mut left = layout.origin(way);
        let mut region = layout.region(&left, self.player);
        // The boxes that have left in the actions so far, and not yet here.
        let mut due: Vec<Square> = Vec::new();
        let mut count = 0;
        for action in self.actions.iter().copied().map(Some).chain([None]) {
            let step = match action {
                Some(Action::Leave(square)) => {
                    due.push(square);
                    continue;
                }
                Some(Action::Step(step)) => Some(step),
                None => None,
            };
            while !(left - *boxes).is_empty() && !due.is_empty() {
                let is_possible =
                    |step: Push| layout.steps(way, &left, &region, left).any(|it| it.0 == step);
                if due.iter().all(|&it| boxes.has(it)) && step.is_some_and(is_possible) {
                    break;
                }
                let mut lacking = (0..due.len()).filter(|&at| !boxes.has(due[at]));
                let can_leave =
                    |&at: &usize| at == 0 || self.exits.leave(&left, due[at], &region).is_some();
                // The first can always leave, as it did in the actions.
                let square = due.remove(lacking.find(can_leave).unwrap_or(0));
                left.toggle(square);
                if layout.around(&region).has(square) {
                    region = layout.flood(region.toggled(square), &(layout.floor - left));
                }
                count += 1;
            }
            let Some(step) = step.filter(|_| !(left - *boxes).is_empty()) else { break };
            left = left.after(step);
            region = layout.region(&left, step.player_after(way));
            count += 1;
        }
        (count, left & *boxes)
    }
}
