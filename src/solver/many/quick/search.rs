//! What the searches of all styles have in common.

use std::ops::ControlFlow;

use super::shared::Shared;
use crate::solver::many::TurnEnd;
use crate::solver::many::pruning::Pruning;

/// Roughly in tenths of a microsecond.
pub(super) type Work = usize;

/// A search in one style.
pub(super) trait Search<'a, const W: usize>: Send {
    /// Does a little more, and says how much.
    fn advance(
        &mut self,
        shared: &Shared<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, Work>;

    /// Besides its nodes in the meeting table.
    fn bytes(&self) -> usize;
}
