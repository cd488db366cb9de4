//! The ways in which searchers differ.
//!
//! One style tends to solve a level soon or not at all, and which suits which level cannot be told
//! beforehand. So several run side by side.

use std::time::Duration;

use crate::solver::grid::Way;

/// What a searcher's steps are ranked by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guide {
    /// How often the path has gone against all the advisors.
    Advisors,
    /// The same since its last progress, and with no advice to explore.
    Forgiving,
    /// As for `Advisors`, and how often it has put a box where its class has had one before.
    Novelty,
    /// The cheapest matching of boxes to goals.
    Distance,
    /// The same, with a reward for leaving the player many moves.
    Mobility,

    /// How near it keeps to the solution of the board before an edit.
    OldPath,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub way: Way,
    pub guide: Guide,
    /// Without a plan, any goal is as good as another.
    pub has_plan: bool,
    /// Its part of the time.
    share: u32,
}

/// The old path is followed by itself for this long, since that mostly succeeds at once.
const OLD_PATH_FIRST: Duration = Duration::from_millis(12);

impl Style {
    pub fn all(has_old_path: bool) -> Vec<Self> {
        let styles = [
            (Way::Push, Guide::OldPath, false, 2),
            (Way::Pull, Guide::OldPath, false, 2),
            (Way::Push, Guide::Advisors, true, 5),
            (Way::Pull, Guide::Distance, true, 3),
            (Way::Push, Guide::Forgiving, true, 3),
            (Way::Push, Guide::Novelty, true, 2),
            (Way::Push, Guide::Mobility, true, 2),
            (Way::Pull, Guide::Mobility, false, 1),
            (Way::Push, Guide::Distance, false, 1),
        ];
        let styles =
            styles.map(|(way, guide, has_plan, share)| Self { way, guide, has_plan, share });
        styles.into_iter().filter(|style| has_old_path || style.guide != Guide::OldPath).collect()
    }

    pub fn has_advisors(self) -> bool {
        matches!(self.guide, Guide::Advisors | Guide::Forgiving | Guide::Novelty)
    }

    /// When its next slice is due, given the time that it has had.
    pub fn due(self, time: Duration) -> Duration {
        time / self.share
            + if self.guide == Guide::OldPath { Duration::ZERO } else { OLD_PATH_FIRST / 2 }
    }
}
