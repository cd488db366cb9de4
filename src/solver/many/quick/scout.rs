//! One searcher's way through the meeting table: where it begins, and where it has been.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::meeting::{MeetingTable, NodeId, Visit};
use super::shared::Shared;
use crate::solver::engine::TurnEnd;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::carry::Step;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::Pruning;

/// A position that is new to a searcher.
#[derive(Clone, Copy)]
pub(super) struct Reached<const W: usize> {
    pub id: NodeId,
    pub boxes: Bits<W>,
    pub region: Bits<W>,
}

/// `Break` if the two ends have met, and `Continue(None)` for a position that is known or lost.
pub(super) type StepResult<const W: usize> = ControlFlow<TurnEnd, Option<Reached<W>>>;

pub(super) struct Scout<'a, const W: usize> {
    pub layout: &'a Layout<'a, W>,
    pub meeting: Arc<MeetingTable<'a, W>>,
    pub way: Way,
    /// A bit for each node of the table, set once this searcher has been there.
    visited: Vec<u64>,
    /// A square of each region that the player may start in, until it has been reached.
    roots: Vec<Square>,
}

impl<'a, const W: usize> Scout<'a, W> {
    pub fn new(shared: &Shared<'a, W>, way: Way) -> Self {
        let (layout, meeting) = (shared.layout, Arc::clone(&shared.meeting));
        Self { layout, meeting, way, visited: Vec::new(), roots: layout.first_players(way) }
    }

    /// Forgets which nodes this searcher has visited. They stay in the table.
    pub fn start_again(&mut self) {
        self.visited.clear();
        self.roots = self.layout.first_players(self.way);
    }

    /// Goes to the next position in which the search can begin, if any is left.
    pub fn next_root(&mut self) -> Option<StepResult<W>> {
        let (player, boxes) = (self.roots.pop()?, self.layout.origin(self.way));
        let admit = || Some(self.layout.region(&boxes, player));
        Some(self.arrive(boxes, self.meeting.visit(self.way, (boxes, player), None, admit)))
    }

    /// Takes a step from the node `parent`, which has `boxes`.
    #[inline]
    pub fn take(
        &mut self,
        (parent, boxes): (NodeId, &Bits<W>),
        step: Step,
        pruning: &mut Pruning<'a, W>,
    ) -> StepResult<W> {
        let layout = self.layout;
        self.take_to((parent, boxes), step, pruning, |boxes| layout.region(boxes, step.player()))
    }

    /// Like [`Self::take`], for a caller that has a quicker way to find the player's new `region`.
    #[inline]
    pub fn take_to(
        &mut self,
        (parent, boxes): (NodeId, &Bits<W>),
        step: Step,
        pruning: &mut Pruning<'a, W>,
        region: impl FnOnce(&Bits<W>) -> Bits<W>,
    ) -> StepResult<W> {
        let moved = step.applied_to(boxes);
        let admit = || (!self.loses(boxes, step, pruning)).then(|| region(&moved));
        self.arrive(
            moved,
            self.meeting.visit(self.way, (moved, step.player()), Some(parent), admit),
        )
    }

    /// Whether the cheap tests rule out a step from `boxes`.
    #[inline]
    pub fn loses(&self, boxes: &Bits<W>, step: Step, pruning: &mut Pruning<'a, W>) -> bool {
        pruning.is_lost_by_step(self.way, &step.applied_to(boxes), step.push(), step.player())
    }

    pub fn has_visited(&self, boxes: &Bits<W>, player: Square) -> bool {
        self.meeting.find(boxes, player).is_some_and(|id| {
            self.visited.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 != 0)
        })
    }

    pub fn bytes(&self) -> usize {
        self.visited.capacity() * size_of::<u64>()
    }

    #[inline]
    fn arrive(&mut self, boxes: Bits<W>, visit: Visit<W>) -> StepResult<W> {
        let (id, region) = match visit {
            Visit::At(id, region) => (id, region),
            Visit::Lost => return Continue(None),
            Visit::Met(ending) => return Break(ending),
        };
        let (word, bit) = (id as usize / 64, 1 << (id % 64));
        if self.visited.len() <= word {
            self.visited.resize(word + 1, 0);
        }
        let is_new = self.visited[word] & bit == 0;
        self.visited[word] |= bit;
        Continue(is_new.then_some(Reached { id, boxes, region }))
    }
}
