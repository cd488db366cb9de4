//! Which pushes of the chosen solution are forced, and the ways round the others.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::insight::GraphCache;
use crate::insight::forced::{Need, find_needs};
use crate::level::{Board, ClassicPuzzle, PushAt, Solution, pushes_along};

#[derive(Default)]
pub struct ForcedPushes {
    needs: Derived<(Board, Arc<Solution>), HashMap<PushAt, Need>>,
    /// The push that was last asked about.
    pub bypassed: Option<PushAt>,
}

impl ForcedPushes {
    /// `subject` is a board and one of its solutions.
    pub fn refresh(
        &mut self,
        subject: Option<(Board, Arc<Solution>)>,
        graphs: &Arc<GraphCache>,
        scheduler: &Scheduler,
    ) {
        self.bypassed.take_if(|_| self.needs.key() != subject.as_ref());
        if self.needs.follow(subject) {
            let graphs = Arc::clone(graphs);
            self.needs.start(scheduler, Priority::Requested, move |(board, solution), run| {
                let Some(puzzle) = ClassicPuzzle::new(&board) else { return };
                let mut report = |push: PushAt, need: Need| {
                    run.update(move |needs| drop(needs.insert(push, need)))
                };
                find_needs(puzzle, &solution, &graphs, run.budget, run.cancel, &mut report);
            });
        }
    }

    /// Each push once, in the solution's order, with what is known of it.
    pub fn pushes(&self) -> impl Iterator<Item = (PushAt, Option<&Need>)> {
        let subject = self.needs.key().and_then(|(board, it)| Some((board.player()?, it.moves())));
        let all = subject.into_iter().flat_map(|(player, moves)| pushes_along(player, moves));
        let mut seen = HashSet::new();
        all.filter(move |&(_, push)| seen.insert(push))
            .map(|(_, push)| (push, self.needs.value.get(&push)))
    }

    /// A solution without `push`, if one is known.
    pub fn bypass(&self, push: PushAt) -> Option<Arc<Solution>> {
        let Need::Avoidable(bypass) = self.needs.value.get(&push)? else { return None };
        Some(Arc::clone(bypass))
    }

    pub fn is_pending(&self) -> bool {
        self.needs.is_pending()
    }
}
