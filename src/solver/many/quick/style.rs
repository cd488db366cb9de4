//! The ways in which searchers differ.
//!
//! One style tends to solve a level soon or not at all, and which suits which level can hardly be
//! told beforehand. So several run side by side.

use std::time::Duration;

use super::meeting::Visitors;
use crate::solver::grid::Way;

/// What the steps of a search that carries boxes are ranked by.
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

/// What a search by single steps makes for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// A board with few regions and many moves.
    Openness,
    /// The most open board that the other end has come to.
    Halfway,
    /// The goals, by way of positions with a box, or two, where none so near has had them.
    Novelty,
    /// The goals, in turn from each number of boxes on them.
    Packing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// A step takes one box any distance.
    Carries(Guide),
    Steps(Aim),
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub name: &'static str,
    pub way: Way,
    pub method: Method,
    /// Its part of the time where the boxes are near their goals, and where they are far.
    shares: [u32; 2],
}

/// The old path is followed by itself for this long, since that mostly succeeds at once.
const OLD_PATH_FIRST: Duration = Duration::from_millis(12);

const fn style(name: &'static str, way: Way, method: Method, shares: [u32; 2]) -> Style {
    Style { name, way, method, shares }
}

/// `cargo bench -- styles` records what each is worth.
#[rustfmt::skip]
pub(super) const STYLES: [Style; 11] = {
    use Method::{Carries, Steps};
    use Way::{Pull, Push};
    [
        style("old path, pushing", Push, Carries(Guide::OldPath), [4, 4]),
        style("old path, pulling", Pull, Carries(Guide::OldPath), [4, 4]),
        style("advisors", Push, Carries(Guide::Advisors), [2, 8]),
        style("forgiving", Push, Carries(Guide::Forgiving), [3, 7]),
        style("novelty", Push, Carries(Guide::Novelty), [1, 3]),
        style("mobility", Push, Carries(Guide::Mobility), [2, 3]),
        style("distance, pulling", Pull, Carries(Guide::Distance), [4, 4]),
        style("packing steps", Push, Steps(Aim::Packing), [4, 1]),
        style("novel pulls", Pull, Steps(Aim::Novelty), [3, 1]),
        style("opening steps", Push, Steps(Aim::Openness), [4, 1]),
        style("pulls to halfway", Pull, Steps(Aim::Halfway), [4, 1]),
    ]
};

// Two styles that shared a bit would skip each other's positions, and could "prove" a level unsolvable.
const _: () = assert!(STYLES.len() <= Visitors::BITS as usize);

impl Guide {
    pub fn has_advisors(self) -> bool {
        matches!(self, Self::Advisors | Self::Forgiving | Self::Novelty)
    }
}

impl Style {
    pub fn follows_old_path(self) -> bool {
        self.method == Method::Carries(Guide::OldPath)
    }

    /// When its next slice is due, given the time that it has had.
    pub fn due(self, time: Duration, is_far: bool) -> Duration {
        time / self.shares[usize::from(is_far)]
            + if self.follows_old_path() { Duration::ZERO } else { OLD_PATH_FIRST / 4 }
    }
}

/// The name of each style, in the order of the bits of `Engines::Styles`.
pub fn style_names() -> impl Iterator<Item = &'static str> {
    STYLES.iter().map(|style| style.name)
}
