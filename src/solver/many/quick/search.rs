//! What the searches of all styles have in common.

use std::ops::ControlFlow;

use super::shared::Shared;
use crate::solver::engine::TurnEnd;
use crate::solver::many::pruning::Pruning;

/// An amount of search work, roughly in tenths of a microsecond.
pub(super) type Work = usize;

/// A search in one style.
pub(super) trait Search<'a, const W: usize>: Send {
    /// Searches a little further and returns the work done, or breaks when the search has ended.
    fn advance(
        &mut self,
        shared: &Shared<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, Work>;

    /// How near to its aim it has come, if that tells its chances.
    fn distance(&self) -> Option<u32> {
        None
    }

    /// The memory that it holds, apart from its nodes in the meeting table.
    fn bytes(&self) -> usize;
}
