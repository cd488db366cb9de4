//! The order in which goals should be filled, so that early boxes do not block later ones.

use super::carry::Carrier;
use crate::solver::Meter;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;

/// Sets of goals, each to be filled before the next.
#[derive(Clone)]
pub(super) struct PackingOrder<const W: usize>(Vec<Bits<W>>);

impl<const W: usize> PackingOrder<W> {
    /// Any goal is as good as another.
    pub fn any(layout: &Layout<'_, W>, way: Way) -> Self {
        Self(vec![layout.course(way).goals])
    }

    /// Unpacks the full goals layer by layer, by moving boxes the other way to where boxes come from.
    pub fn by_unpacking(layout: &Layout<'_, W>, way: Way, meter: &Meter<'_>) -> Self {
        if layout.course(way).distances.is_none() {
            return Self::any(layout, way);
        }
        let sources = layout.origin(way) - layout.course(way).goals;
        let mut carrier = Carrier::new(layout);
        let mut packed = layout.course(way).goals;
        let mut layers = Vec::new();
        while !packed.is_empty() {
            let outside = layout.flood(sources, &(layout.floor - packed));
            let comes_off = |&goal: &Square| -> bool {
                carrier.carry(layout, way.reversed(), &packed, goal, &outside);
                carrier.stops.iter().any(|stop| sources.has(stop.square))
            };
            let layer: Bits<W> = packed.squares().filter(comes_off).collect();
            let layer = if layer.is_empty() || meter.is_over() { packed } else { layer };
            layers.push(layer);
            packed = packed - layer;
        }
        layers.reverse();
        Self(layers)
    }

    /// How many boxes are on goals whose turn has come.
    #[inline]
    pub fn packed(&self, boxes: &Bits<W>) -> usize {
        let mut packed = 0;
        for layer in &self.0 {
            packed += (*layer & *boxes).count();
            if !(*layer - *boxes).is_empty() {
                break;
            }
        }
        packed
    }
}
