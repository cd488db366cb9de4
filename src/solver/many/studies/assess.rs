//! Applies every pruning rule and bound to given positions, so that tests can check them.

use std::time::Duration;

use crate::level::Board;
use crate::solver::Meter;
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::bounds::conflicts::{Conflicts, Verdict};
use crate::solver::many::bounds::matching::Matching;
use crate::solver::many::bounds::pairs::Pairs;
use crate::solver::many::bounds::penalties::LOST;
use crate::solver::many::bounds::relaxed::Relaxed;
use crate::solver::many::bounds::split::Split;
use crate::solver::many::bounds::waste::Waste;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::Pruning;
use crate::solver::many::pruning::deadlock;
use crate::solver::problem::Problem;

/// How often each position is tested, which is enough for its corrals to get longer sieges.
const SIGHTINGS: usize = 8;
/// The search of conflicts stops at so many positions for one rise of the bound, or so much waste.
const EFFORT: usize = 100;
const MOST_WASTE: u32 = 40;

/// For each of `positions`, which follow one another by single pushes: a lower bound on its pushes,
/// or `None` if any rule calls it lost.
pub fn assess_positions<const W: usize>(
    problem: &Problem<'_>,
    positions: &[Board],
    meter: &Meter<'_>,
) -> Vec<Option<usize>> {
    let layout: &Layout<'_, W> = &Layout::boxed(problem);
    let boxes_of =
        |board: &Board| board.boxes().filter_map(|at| layout.grid.floor_square(at)).collect();
    let path: Vec<Bits<W>> = [problem.board].into_iter().chain(positions).map(boxes_of).collect();
    let pushes = path.windows(2).filter_map(|pair| Some((pair[0].push_to(pair[1])?, pair[1])));
    let (mut pruning, pairs) = (Pruning::new(layout), Pairs::new(layout, Way::Push, meter));
    for (push, boxes) in pushes.clone() {
        learn_round(layout, &boxes, &layout.region(&boxes, push.from), &mut pruning);
    }
    let mut conflicts = Waste::of_pushes(layout).map(|waste| {
        let exits = waste.last_goals(layout);
        Conflicts::new(layout, waste, exits, meter)
    });
    let bounds = pushes.zip(1..).map(|((push, boxes), done)| {
        let distances = layout.course(Way::Push).distances.as_ref();
        let plain = match &pairs {
            _ if is_lost(layout, push, &boxes, &mut pruning) => return None,
            Some(pairs) => pairs.bound(&boxes, push.from, &mut Vec::new())?,
            None => {
                distances.map_or(0, |it| Matching::new(it, boxes.squares()).cost().cast_unsigned())
            }
        };
        let relaxed = conflicts
            .as_mut()
            .map_or(Some(0), |it| by_conflicts(layout, it, (&boxes, push.from), done))?;
        Some(plain.max(relaxed) as usize)
    });
    bounds.collect()
}

/// The pushes that are left after so many are `done`, as far as a short search of conflicts shows.
fn by_conflicts<const W: usize>(
    layout: &Layout<'_, W>,
    conflicts: &mut Conflicts<'_, W>,
    position: (&Bits<W>, Square),
    done: u32,
) -> Option<u32> {
    let mut waste = 0;
    while waste < MOST_WASTE
        && let Verdict::Wastes(more) = conflicts.judge(position, waste, EFFORT, Duration::MAX)
    {
        waste = more;
    }
    let total = conflicts.waste.least(layout, position, done)? + waste;
    (waste < LOST).then_some(total.saturating_sub(done))
}

/// The bound on the level's pushes from each kind of relaxed level by itself, with an equal part of
/// the time. `None` stands for no solution, and the list is empty if the level is too large.
pub fn relaxed_bounds<const W: usize>(
    problem: &Problem<'_>,
    meter: &Meter<'_>,
) -> Vec<(&'static str, Option<u32>)> {
    let layout: &Layout<'_, W> = &Layout::boxed(problem);
    let Some(pushes) = Waste::of_pushes(layout) else { return Vec::new() };
    let pulls = Waste::of_pulls(layout, &pushes);
    let end = || meter.elapsed() + meter.budget.time / 6;
    let bound = |waste: &Waste, exits: Bits<W>| {
        let mut level = Relaxed::new(layout, waste.clone(), exits, meter);
        level.run(end());
        level.bound()
    };
    let mut bounds = vec![
        ("pushing", bound(&pushes, pushes.last_goals(layout))),
        ("pulling", bound(&pulls, pulls.last_goals(layout))),
        ("whole, pushing", bound(&pushes, Bits::EMPTY)),
        ("whole, pulling", bound(&pulls, Bits::EMPTY)),
    ];
    let (mut next, end) = (Some(Split::new(layout, &pushes, meter)), end());
    while let Some(mut split) = next {
        split.run(end);
        bounds.push(("split", split.bound()));
        next = split.wider();
    }
    bounds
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
    let (pull, stand) = (push.reversed(), push.player_before(Way::Push));
    let (before, region) = (boxes.after(push), layout.region(boxes, push.from));
    pruning.is_lost_by_step(Way::Push, boxes, push, push.from)
        || pruning.is_lost_by_step(Way::Pull, &before, pull, stand)
        || deadlock::is_hemmed_in_by(layout, pull.to, &before, &layout.region(&before, stand))
        || Way::BOTH.into_iter().any(|way| pruning.is_lost(way, boxes, &region))
}
