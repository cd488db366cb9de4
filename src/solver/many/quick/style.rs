//! The ways in which searchers differ, and their shares of the time.
//!
//! One style tends to solve a level soon or not at all, and which suits which level can hardly be
//! told beforehand. So several run side by side.

use super::heuristic::{Classes, Heuristic};
use super::stepper::Aim;
use crate::solver::grid::Way::{self, Pull, Push};
use crate::solver::problem::Problem;

/// From this many pushes for each box, carrying boxes pays more than single steps.
pub const FAR: usize = 4;
/// A level with at most this many floor squares is cramped: few positions can be pulled to.
const CRAMPED_FLOOR: usize = 64;

/// The kind of a level, which decides each style's share of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Cramped,
    NearGoals,
    FarGoals,
}

impl Kind {
    pub(crate) fn of(problem: &Problem<'_>) -> Self {
        if problem.grid.floor().count() <= CRAMPED_FLOOR {
            Self::Cramped
        } else if problem.pushes_per_box() < FAR {
            Self::NearGoals
        } else {
            Self::FarGoals
        }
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
    /// Its part of the time, by [`Kind`].
    pub shares: [u32; 3],
}

const PLAIN: Heuristic = Heuristic {
    classes: Classes::Shortfall,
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
const PULLING: [Heuristic; 2] = [
    Heuristic { classes: Classes::Doors, distance: 1, ..STRICT },
    Heuristic { classes: Classes::Sum, distance: 1, explores: true, ..PLAIN },
];

const fn style(name: &'static str, way: Way, method: Method, shares: [u32; 3]) -> Style {
    Style { name, way, method, shares }
}

/// `cargo bench -- styles` records what each is worth. The shares follow that, but give each a little,
/// since other collections will differ.
#[rustfmt::skip]
pub(super) const STYLES: [Style; 11] = [
    style("old path, pushing", Push, Method::Mends, [12, 12, 12]),
    style("old path, pulling", Pull, Method::Mends, [12, 12, 12]),
    style("forgiving", Push, Method::Carries(&FORGIVING), [3, 10, 34]),
    style("strict", Push, Method::Carries(&STRICT_HEURISTICS), [1, 2, 18]),
    style("carries, pulling", Pull, Method::Carries(&PULLING), [1, 2, 4]),
    style("packing pushes", Push, Method::Steps(Aim::Packing), [5, 12, 4]),
    style("opening pushes", Push, Method::Steps(Aim::Openness), [2, 8, 2]),
    style("pulls to halfway", Pull, Method::Steps(Aim::Halfway), [2, 8, 2]),
    style("opening pulls", Pull, Method::Steps(Aim::Openness), [7, 12, 6]),
    style("pushes to halfway", Push, Method::Steps(Aim::Halfway), [7, 12, 6]),
    style("sweep", Pull, Method::Sweeps, [52, 14, 4]),
];

/// The styles that solve a level afresh, alone or in teams, as bits.
pub fn fresh_styles() -> Vec<u32> {
    let teams: [&[&str]; 4] = [
        &["strict"],
        &["opening pushes", "pulls to halfway"],
        &["opening pulls", "pushes to halfway"],
        &["forgiving"],
    ];
    let bits = |team: &[&str]| {
        (0..)
            .zip(style_names())
            .filter(|(_, name)| team.contains(name))
            .map(|(bit, _)| 1 << bit)
            .sum()
    };
    teams.map(bits).into()
}

/// The name of each style, in the order of the bits of `Engines::Styles`.
pub fn style_names() -> impl Iterator<Item = &'static str> {
    STYLES.iter().map(|style| style.name)
}
