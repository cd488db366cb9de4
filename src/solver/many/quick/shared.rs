//! What the searchers have in common. Each part is made when one of them first needs it.

use std::sync::{Arc, OnceLock};

use super::features::Terrain;
use super::meeting::Meeting;
use super::plan::Plan;
use super::precedent::OldPath;
use super::style::Style;
use crate::solver::many::layout::Layout;
use crate::solver::{Meter, Precedent};

pub(super) struct Shared<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    pub meeting: Arc<Meeting<'a, W>>,
    pub old_path: Option<Arc<OldPath<W>>>,
    /// By way, as are the terrains.
    plans: [OnceLock<Arc<Plan<W>>>; 2],
    terrains: [OnceLock<Arc<Terrain<W>>>; 2],
}

impl<'a, const W: usize> Shared<'a, W> {
    pub fn new(
        layout: &'a Layout<'a, W>,
        precedent: Option<&Precedent>,
        meter: &'a Meter<'a>,
    ) -> Self {
        Self {
            layout,
            meter,
            meeting: Arc::new(Meeting::new(layout, meter)),
            old_path: precedent.and_then(|it| OldPath::new(layout, it)).map(Arc::new),
            plans: Default::default(),
            terrains: Default::default(),
        }
    }

    pub fn plan(&self, style: Style) -> Arc<Plan<W>> {
        if !style.has_plan {
            return Arc::new(Plan::in_any_order(self.layout, style.way));
        }
        let make = || Arc::new(Plan::new(self.layout, style.way, self.meter));
        Arc::clone(self.plans[style.way as usize].get_or_init(make))
    }

    pub fn terrain(&self, style: Style) -> Arc<Terrain<W>> {
        if !style.has_advisors() {
            return Arc::default();
        }
        let make = || Arc::new(Terrain::new(self.layout, style.way, &self.plan(style), self.meter));
        Arc::clone(self.terrains[style.way as usize].get_or_init(make))
    }
}
