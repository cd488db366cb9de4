//! What the searchers have in common. Each part is made when one of them first needs it.

use std::sync::{Arc, OnceLock};

use super::meeting::MeetingTable;
use super::old_path::OldPath;
use super::terrain::Terrain;
use crate::solver::grid::Way;
use crate::solver::many::packing::{Order, PackingPlan, Sinks};
use crate::solver::many::position::layout::Layout;
use crate::solver::{Meter, Precedent};

pub(super) struct Shared<'a, const W: usize> {
    pub layout: &'a Layout<'a, W>,
    pub meter: &'a Meter<'a>,
    pub meeting: Arc<MeetingTable<'a, W>>,
    pub old_path: Option<OldPath<W>>,
    /// Indexed by way and then by order. `terrains` is indexed by way.
    plans: [[OnceLock<Arc<PackingPlan<W>>>; Order::ALL.len()]; 2],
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
            meeting: Arc::new(MeetingTable::new(layout, meter)),
            old_path: precedent.and_then(|precedent| OldPath::new(layout, precedent)),
            plans: Default::default(),
            terrains: Default::default(),
        }
    }

    /// The plan for a searcher's run with this number. With single sinks, three take turns. With
    /// endless ones most orders come to nothing, so each run gets another.
    pub fn plan(&self, way: Way, sinks: Sinks, run: usize) -> Arc<PackingPlan<W>> {
        let (layout, meter, at) = (self.layout, self.meter, run % Order::ALL.len());
        let make = || Arc::new(PackingPlan::new(layout, way, Order::ALL[at], meter));
        match sinks {
            Sinks::Single => Arc::clone(self.plans[way as usize][at].get_or_init(make)),
            Sinks::Endless => Arc::new(PackingPlan::with_endless_sinks(layout, way, run, meter)),
        }
    }

    pub fn terrain(&self, way: Way) -> Arc<Terrain<W>> {
        let make = || Arc::new(Terrain::new(self.layout, way, self.meter));
        Arc::clone(self.terrains[way as usize].get_or_init(make))
    }
}
