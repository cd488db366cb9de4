//! Applies every pruning rule and bound to given positions, so that tests can check them.

use crate::level::Board;
use crate::solver::Meter;
use crate::solver::grid::{Push, Way};
use crate::solver::many::bounds::matching::Matching;
use crate::solver::many::bounds::pairs::Pairs;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::Pruning;
use crate::solver::many::pruning::deadlock;
use crate::solver::problem::Problem;

/// How often each position is tested, which is enough for its corrals to get longer sieges.
const SIGHTINGS: usize = 8;

/// For each of `positions`, which follow one another by single pushes: a lower bound on its pushes,
/// or `None` if any rule calls it lost.
pub fn assess_positions<const W: usize>(
    problem: &Problem<'_>,
    positions: &[Board],
    meter: &Meter<'_>,
) -> Vec<Option<usize>> {
    let layout: &Layout<'_, W> = &Box::new(Layout::new(problem));
    let boxes_of =
        |board: &Board| board.boxes().filter_map(|at| layout.grid.floor_square(at)).collect();
    let path: Vec<Bits<W>> = [problem.board].into_iter().chain(positions).map(boxes_of).collect();
    let pushes = path.windows(2).filter_map(|pair| Some((pair[0].push_to(pair[1])?, pair[1])));
    let (mut pruning, pairs) = (Pruning::new(layout), Pairs::new(layout, Way::Push, meter));
    for (push, boxes) in pushes.clone() {
        learn_round(layout, &boxes, &layout.region(&boxes, push.from), &mut pruning);
    }
    let bounds = pushes.map(|(push, boxes)| match &pairs {
        _ if is_lost(layout, push, &boxes, &mut pruning) => None,
        Some(pairs) => pairs.bound(&boxes, push.from, &mut Vec::new()).map(|it| it as usize),
        None => {
            let distances = layout.course(Way::Push).distances.as_ref();
            Some(distances.map_or(0, |it| Matching::new(it, boxes.squares()).cost() as usize))
        }
    });
    bounds.collect()
}

/// Tests every position one push away, so that `pruning` learns patterns as it would in a search.
fn learn_round<const W: usize>(
    layout: &Layout<'_, W>,
    boxes: &Bits<W>,
    region: &Bits<W>,
    pruning: &mut Pruning<'_, W>,
) {
    for (push, player) in layout.steps(Way::Push, boxes, region, *boxes) {
        let pushed = boxes.after(push);
        for _ in 0..SIGHTINGS {
            pruning.is_lost(Way::Push, &pushed, &layout.region(&pushed, player));
        }
    }
}

/// Whether any rule rejects `push`, the `boxes` after it, or the pull that takes it back.
fn is_lost<const W: usize>(
    layout: &Layout<'_, W>,
    push: Push,
    boxes: &Bits<W>,
    pruning: &mut Pruning<'_, W>,
) -> bool {
    let (pull, stand) = (Push { from: push.to, to: push.from }, 2 * push.from - push.to);
    let (before, region) = (boxes.after(push), layout.region(boxes, push.from));
    pruning.is_lost_by_step(Way::Push, boxes, push, push.from)
        || pruning.is_lost_by_step(Way::Pull, &before, pull, stand)
        || deadlock::is_hemmed_in_by(layout, pull.to, &before, &layout.region(&before, stand))
        || Way::BOTH.into_iter().any(|way| pruning.is_lost(way, boxes, &region))
}
