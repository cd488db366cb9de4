//! Corrals whose boxes can never be cleared, and what is learnt from them.
//!
//! Each corral gets a short siege. One that the search keeps coming back to is worth more, so it gets
//! ever longer ones, with more of its neighbours. What is found lost is cut down to a pattern.

use super::corral::MAX_CORRALS;
use super::patterns::Patterns;
use super::siege::{Cluster, Siege};
use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::{Bits, FEW_WORDS};
use crate::solver::many::position::layout::Layout;
use crate::solver::table::Memo;

/// The most positions that a corral's first siege may search.
const FIRST_SIEGE: usize = 40;
/// A later siege may search this many positions for each time that the corral has been seen.
const LATER_SIEGE: usize = 16;
/// The most positions in any siege. A longer one would hold up a cancelled search.
const LONGEST_SIEGE: usize = 2048;
/// A corral gets its second siege at this many sightings, and another whenever they double.
const SIGHTINGS: u32 = 4;
/// Cutting a pattern down may search this many times the positions of the longest siege.
const CUTTING: usize = 4;

#[derive(Clone, Copy)]
struct Corral {
    is_lost: bool,
    sightings: u32,
}

#[derive(Default)]
pub struct CorralDeadlocks<const W: usize> {
    known: Memo<(Bits<W>, Option<Square>), Corral>,
    siege: Siege<W>,
    pub patterns: Patterns<W>,
}

impl<const W: usize> CorralDeadlocks<W> {
    /// Whether a learnt pattern or a siege shows the position lost for a player pushing from
    /// `region`.
    pub fn is_lost(&mut self, layout: &Layout<'_, W>, boxes: &Bits<W>, region: &Bits<W>) -> bool {
        if W > FEW_WORDS {
            return false;
        }
        let inside = layout.floor - *region - (layout.around(region) & *boxes);
        let mut parts = layout.regions(inside).take(MAX_CORRALS);
        region
            .first()
            .is_some_and(|player| !inside.is_empty() && self.patterns.has_any(boxes, player))
            || parts.any(|part| self.is_part_lost(layout, boxes, region, part))
    }

    fn is_part_lost(
        &mut self,
        layout: &Layout<'_, W>,
        boxes: &Bits<W>,
        region: &Bits<W>,
        part: Bits<W>,
    ) -> bool {
        let own = Cluster::boxes_near(layout, boxes, &part);
        if (own - layout.course(Way::Push).goals).is_empty() {
            return false;
        }
        let (mut corral, mut cluster) = (part | own, Cluster::new(layout, own, *region));
        let known = self.known.get_or(cluster.key(), || Corral { is_lost: false, sightings: 0 });
        known.sightings = known.sightings.saturating_add(1);
        let is_lost = match known.sightings {
            _ if known.is_lost => return true,
            1 => {
                known.is_lost = self.siege.holds_out(layout, &corral, cluster, FIRST_SIEGE);
                known.is_lost
            }
            count @ SIGHTINGS.. if count.is_power_of_two() => {
                corral = widened(layout, corral, boxes, region);
                cluster = Cluster::new(layout, corral & *boxes, *region);
                let most = (count as usize * LATER_SIEGE).min(LONGEST_SIEGE);
                self.siege.holds_out(layout, &corral, cluster, most)
            }
            _ => false,
        };
        if is_lost && !self.patterns.is_full() {
            self.learn(layout, &corral, cluster);
        }
        is_lost
    }

    /// Stores `lost` as a pattern, after leaving out each box without which the others are still
    /// lost.
    fn learn(&mut self, layout: &Layout<'_, W>, corral: &Bits<W>, mut lost: Cluster<W>) {
        let (most, boxes) = (FIRST_SIEGE.max(2 * self.siege.positions()), lost.boxes);
        let mut left = CUTTING * LONGEST_SIEGE;
        for square in boxes.squares() {
            let fewer = Cluster::new(layout, lost.boxes.toggled(square), lost.region);
            if self.siege.holds_out(layout, corral, fewer, most.min(left)) {
                lost = fewer;
            }
            left = left.saturating_sub(self.siege.positions());
        }
        self.patterns.add(lost);
    }
}

/// `corral` with the boxes and the closed-off floor that touch it, if only at a corner.
fn widened<const W: usize>(
    layout: &Layout<'_, W>,
    corral: Bits<W>,
    boxes: &Bits<W>,
    region: &Bits<W>,
) -> Bits<W> {
    let grown = |squares: Bits<W>, direction: Direction| {
        squares | layout.shift(&squares, direction) | layout.shift(&squares, direction.opposite())
    };
    let touching = grown(grown(corral, Direction::Left), Direction::Up);
    let closed = layout.floor - *region - *boxes;
    let floor = layout.flood(touching & closed, &closed);
    floor | (touching | layout.around(&floor)) & *boxes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{ClassicPuzzle, Position};
    use crate::solver::problem::Problem;

    #[test]
    fn a_lost_corral_is_remembered_by_the_boxes_that_matter() {
        let text = r#"(version: 1, levels: [(rows: [
            "-----####---", "-$$-$------.", "-----####-..", "@---########"])])"#;
        let board = crate::format::read_text(text).unwrap().collection.levels.remove(0).board;
        let problem = Problem::new(ClassicPuzzle::new(&board).unwrap()).unwrap();
        let layout = Layout::<1>::boxed(&problem);
        let in_row = |columns: &[usize]| -> Bits<1> {
            columns.iter().map(|&column| layout.grid.square(Position::new(1, column))).collect()
        };
        let (mut corrals, boxes) = (CorralDeadlocks::default(), in_row(&[4, 5, 8]));
        assert!(corrals.is_lost(&layout, &boxes, &layout.region(&boxes, problem.player)));
        let is_known =
            |columns: &[usize], player: Square| corrals.patterns.has_any(&in_row(columns), player);
        assert!(is_known(&[1, 5, 8], problem.player));
        assert!(!is_known(&[4, 5], problem.player));
        let between = layout.grid.square(Position::new(1, 6));
        assert!(!is_known(&[1, 5, 8], between));
    }
}
