//! Which boxes a proof of waste rests on.

use super::penalties::{BoxSet, MAX_BOXES, Penalties, members};
use crate::solver::grid::Square;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

pub enum Next {
    /// The number of a box whose steps have yet to be ruled out.
    Examine(usize),
    /// These boxes need no others, and one of them has to move.
    Closed(BoxSet),
}

/// For each box whose steps have all been ruled out, the boxes that it took to do so.
pub struct Needs {
    by_box: Vec<BoxSet>,
    /// The boxes that have been examined, in order.
    examined: Vec<usize>,
    /// The boxes that are off the goals. The first to be examined must be one of them.
    astray: BoxSet,
    /// All the boxes that some box needs.
    pub wanted: BoxSet,
}

impl Needs {
    pub fn new(astray: BoxSet) -> Self {
        Self { by_box: vec![0; MAX_BOXES], examined: Vec::new(), astray, wanted: 0 }
    }

    #[inline]
    pub fn add(&mut self, number: usize, boxes: BoxSet) {
        self.by_box[number] |= boxes;
        self.wanted |= boxes;
    }

    pub fn of(&self, number: usize) -> BoxSet {
        self.by_box[number]
    }

    /// Says what to do now that the box `number` has been examined. The newest needs are followed
    /// first, since a group that closes without the first box is the smaller.
    pub fn after(&mut self, number: usize) -> Next {
        self.examined.push(number);
        let done = self.examined.iter().fold(0, |set: BoxSet, number| set | 1 << number);
        let next = |&first: &usize| -> Option<Next> {
            let (mut group, mut newest): (BoxSet, BoxSet) = (1 << first, 1 << first);
            while newest != 0 {
                newest = members(newest).fold(0, |set, it| set | self.by_box[it]) & !group;
                group |= newest;
                if let Some(number) = members(newest & !done).next() {
                    return Some(Next::Examine(number));
                }
            }
            (group & self.astray != 0).then_some(Next::Closed(group))
        };
        self.examined.iter().rev().find_map(next).unwrap_or(Next::Closed(done))
    }
}

/// Boxes that keep a player in `region` from `square`, with few that are not among `wanted`.
pub fn fence<const W: usize>(
    layout: &Layout<'_, W>,
    position: &Penalties<W>,
    (region, square): (&Bits<W>, Square),
    wanted: BoxSet,
) -> BoxSet {
    // Of the walls round one side, those that also touch the other.
    let cut = |near: Bits<W>, far: Bits<W>, walls: Bits<W>| -> Option<BoxSet> {
        let side = layout.flood(near, &(layout.floor - walls));
        (side & far).is_empty().then(|| {
            let walls = layout.around(&side) & walls;
            position.set_of(&(walls & layout.around(&layout.flood(far, &(layout.floor - walls)))))
        })
    };
    let (square, boxes) = (Bits::only(square), position.boxes());
    cut(square, *region, position.squares_of(wanted)).unwrap_or_else(|| {
        let cuts = [cut(square, *region, boxes), cut(*region, square, boxes)].into_iter().flatten();
        cuts.min_by_key(|cut| (cut & !wanted).count_ones()).unwrap_or(position.set_of(&boxes))
    })
}
