//! What tells the guided search how far the packing has got, and what the rest of it costs.

use rustc_hash::FxHashMap;

use super::route::Route;
use crate::solver::grid::Way;
use crate::solver::many::bounds::matching::Matching;
use crate::solver::many::packing::PackingPlan;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::distances::Distances;
use crate::solver::many::position::layout::Layout;

/// The most memory that tables of distances are kept in.
const MAX_BYTES: usize = 8 << 20;

pub enum Guide<'a, const W: usize> {
    Route(Box<Route<'a, W>>),
    Plan(PackingPlan<W>),
}

impl<const W: usize> Guide<'_, W> {
    /// The steps of the packing that are left, and the boxes that are in place.
    pub fn stage(&mut self, boxes: &Bits<W>) -> (usize, Bits<W>) {
        match self {
            Self::Route(route) => route.stage(boxes),
            Self::Plan(plan) => plan.stage(boxes),
        }
    }
}

/// The cheapest matching if the boxes that are in place never move again. As they may, it is no
/// bound. But it shows at once when an entrance has been closed too soon.
#[derive(Default)]
pub struct Detours<const W: usize> {
    by_placed: FxHashMap<Bits<W>, Option<Distances>>,
    bytes: usize,
}

impl<const W: usize> Detours<W> {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn cost(
        &mut self,
        layout: &Layout<'_, W>,
        way: Way,
        boxes: &Bits<W>,
        placed: &Bits<W>,
    ) -> u32 {
        let goals = layout.course(way).goals;
        let placed = *placed & goals;
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
        let distances = self.by_placed.entry(placed).or_insert_with(|| {
            let (mut sides, goals) =
                (layout.problem.sides.clone(), Vec::from_iter((goals - placed).squares()));
            sides.set_boxes(layout.grid, placed.squares());
            let distances = Distances::among(layout.grid, &sides, &goals, way, None);
            distances.inspect(|it| self.bytes += it.bytes())
        });
        let cost = |it: &Distances| Matching::new(it, (*boxes - placed).squares()).cost();
        distances.as_ref().map_or(0, cost).cast_unsigned()
    }
}
