//! The ways in which searchers differ.
//!
//! One style tends to solve a level soon or not at all, and which suits which level can hardly be
//! told beforehand. So several run side by side.

use super::heuristic::{Classes, Heuristic};
use super::stepper::Aim;
use crate::solver::grid::Way::{self, Pull, Push};
use crate::solver::many::packing::Sinks;

/// One style, or two that are of use only together. They have one share of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    OldPath,
    Forgiving,
    Strict,
    Supplying,
    PullingCarries,
    Packing,
    PullingHalfway,
    PushingHalfway,
    Sweep,
}

impl Team {
    pub const ALL: [Self; 9] = [
        Self::OldPath,
        Self::Forgiving,
        Self::Strict,
        Self::Supplying,
        Self::PullingCarries,
        Self::Packing,
        Self::PullingHalfway,
        Self::PushingHalfway,
        Self::Sweep,
    ];

    /// Its styles, as the bits of `Sharing::styles`.
    pub fn styles(self) -> u32 {
        (0..).zip(STYLES).filter(|(_, style)| style.team == self).map(|(bit, _)| 1 << bit).sum()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Method {
    Mends,
    Carries(&'static [Heuristic]),
    Steps(Aim),
    Sweeps,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub name: &'static str,
    pub way: Way,
    pub method: Method,
    pub team: Team,
}

const PLAIN: Heuristic = Heuristic {
    classes: Classes::Shortfall,
    sinks: Sinks::Single,
    keeps_class: true,
    forgives: true,
    likes_novelty: false,
    explores: false,
    distance: 0,
};
const STRICT: Heuristic = Heuristic { forgives: false, explores: true, ..PLAIN };

const FORGIVING: [Heuristic; 4] = [
    Heuristic { classes: Classes::NetPacking, ..PLAIN },
    Heuristic { classes: Classes::Sum, explores: true, ..PLAIN },
    Heuristic { distance: -1, ..PLAIN },
    Heuristic { classes: Classes::Sum, likes_novelty: true, ..PLAIN },
];
const STRICT_HEURISTICS: [Heuristic; 4] = [
    Heuristic { classes: Classes::ShortfallFirst, keeps_class: false, ..STRICT },
    Heuristic { classes: Classes::Doors, likes_novelty: true, ..STRICT },
    Heuristic { classes: Classes::Sum, distance: 1, ..STRICT },
    Heuristic { keeps_class: false, likes_novelty: true, ..STRICT },
];
const ENDLESS: Heuristic = Heuristic { sinks: Sinks::Endless, explores: true, ..PLAIN };
const SUPPLYING: [Heuristic; 2] = [
    Heuristic { classes: Classes::ShortfallFirst, ..ENDLESS },
    Heuristic { classes: Classes::NetPacking, keeps_class: false, likes_novelty: true, ..ENDLESS },
];
const PULLING: [Heuristic; 2] = [
    Heuristic { classes: Classes::Doors, distance: 1, ..STRICT },
    Heuristic { classes: Classes::Sum, distance: 1, explores: true, ..PLAIN },
];

const fn style(name: &'static str, way: Way, method: Method, team: Team) -> Style {
    Style { name, way, method, team }
}

pub(super) const STYLES: [Style; 12] = [
    style("old path, pushing", Push, Method::Mends, Team::OldPath),
    style("old path, pulling", Pull, Method::Mends, Team::OldPath),
    style("forgiving", Push, Method::Carries(&FORGIVING), Team::Forgiving),
    style("strict", Push, Method::Carries(&STRICT_HEURISTICS), Team::Strict),
    style("supplying", Push, Method::Carries(&SUPPLYING), Team::Supplying),
    style("carries, pulling", Pull, Method::Carries(&PULLING), Team::PullingCarries),
    style("packing pushes", Push, Method::Steps(Aim::Packing), Team::Packing),
    style("opening pushes", Push, Method::Steps(Aim::Openness), Team::PullingHalfway),
    style("pulls to halfway", Pull, Method::Steps(Aim::Halfway), Team::PullingHalfway),
    style("opening pulls", Pull, Method::Steps(Aim::Openness), Team::PushingHalfway),
    style("pushes to halfway", Push, Method::Steps(Aim::Halfway), Team::PushingHalfway),
    style("sweep", Pull, Method::Sweeps, Team::Sweep),
];

/// The name of each style, in the order of the bits of `Sharing::styles`.
pub fn style_names() -> impl Iterator<Item = &'static str> {
    STYLES.iter().map(|style| style.name)
}
