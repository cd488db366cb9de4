//! Which engine runs when, and for how long.

use std::time::Duration;

use super::exact::Exact;
use super::fewest_pushes::{AStar, FewestPushes};
use super::position::bits::FEW_WORDS;
use super::position::layout::Layout;
use super::quick::Quick;
use super::shorten::Shortener;
use super::shorten::afresh::Afresh;
use crate::level::Measure;
use crate::solver::engine::{EngineSlot, Engines, Sharing};
use crate::solver::problem::Problem;
use crate::solver::{Goal, Limit, Meter, Precedent};

/// Most small levels are proved within the exact search's first turn, and never pay for the others.
const FIRST_TURN: Duration = Duration::from_millis(3);
/// The exact search's first turn when the answer is more likely to come from the quick search.
const SHORT_FIRST_TURN: Duration = Duration::from_micros(300);
/// Once there is a solution, turns are at least this long.
const LONG_TURN: Duration = Duration::from_millis(30);
/// A level is solved afresh only once the turns are this long, when the easy gains have been made.
const AFRESH_FROM: Duration = Duration::from_millis(45);
/// With so many boxes the exact search hardly ever ends.
const MANY_BOXES: usize = 10;
const FAR: usize = 4;

pub(super) fn take_turns<const W: usize>(
    engines: Engines,
    problem: &Problem<'_>,
    precedent: Option<&Precedent>,
    meter: &Meter<'_>,
) {
    let layout: &Layout<'_, W> = &Layout::boxed(problem);
    let (progress, goal, measure) = (meter.progress, meter.budget.goal, meter.measure());
    let uses = |own: Engines| engines == Engines::All || engines == own;
    // If any solution will do, the exact search counts only pushes, which is quicker.
    let exact_measure = if goal == Goal::Any { Measure::Pushes } else { measure };
    let mut exact =
        EngineSlot::new(uses(Engines::Exact), || Exact::new(layout, exact_measure, None, meter));
    let mut a_star =
        EngineSlot::new(uses(Engines::AStar) && goal == Goal::Pushes, || AStar::new(layout, meter));
    let (mut guided, mut afresh) = (EngineSlot::default(), EngineSlot::default());
    let is_large = problem.boxes.len() >= MANY_BOXES;
    // With wider sets, making these two would take most of a thread's stack.
    if const { W <= FEW_WORDS } && goal == Goal::Pushes {
        guided = EngineSlot::new(uses(Engines::FewestPushes), || FewestPushes::new(layout, meter));
        afresh =
            EngineSlot::new(engines == Engines::All && is_large, || Afresh::new(layout, meter));
    }
    let (styles, sharing) = match engines {
        Engines::Styles(styles) => (styles, Sharing::default()),
        Engines::Sharing(sharing) => (u32::MAX, sharing),
        _ => (if uses(Engines::Quick) { u32::MAX } else { 0 }, Sharing::default()),
    };
    let mut quick =
        EngineSlot::new(styles != 0, || Quick::new(layout, styles, sharing, precedent, meter));
    let mut shortener = EngineSlot::new(uses(Engines::Quick) || uses(Engines::Shortener), || {
        Shortener::new(layout, meter)
    });

    // Boxes that go far are mostly out of each other's way, as they are in a relaxed level.
    let is_far = problem.pushes_per_box() >= FAR;
    if precedent.is_none() || !is_large {
        exact.run(if goal == Goal::Any || is_large { SHORT_FIRST_TURN } else { FIRST_TURN }, meter);
    }
    let (mut turn, mut had_solution) = (FIRST_TURN, false);
    loop {
        // More time helps only while an engine that could come to the goal is still going.
        let provers = [&exact, &a_star, &guided, &quick];
        if provers.iter().any(|slot| slot.is_out_of_memory)
            && !provers.iter().any(|slot| slot.has_engine())
        {
            progress.note_limit(Limit::Memory);
        }
        let is_anyone_left = provers.into_iter().any(EngineSlot::has_engine)
            || shortener.has_engine() && progress.at_most(measure).is_some();
        if !is_anyone_left || meter.is_over() && !meter.wait_for_more_time() {
            break;
        }
        let Some(at_most) = progress.at_most(measure) else {
            // Any solution is worth more than a better lower bound, and so gets the memory too.
            if meter.is_memory_tight() && quick.has_engine() {
                exact.is_out_of_memory |= exact.has_engine();
                exact.drop_engine();
                a_star.drop_engine();
                guided.drop_engine();
            }
            quick.run(turn * 4, meter);
            if progress.at_most(measure).is_none() {
                let share = if is_large { turn / 12 } else { turn };
                exact.run(share, meter);
                a_star.run(share.min(turn / 2), meter);
                guided.run(if is_far { turn * 2 } else { share / 2 }, meter);
            }
            turn += turn / 4;
            continue;
        };
        quick.drop_engine();
        if !std::mem::replace(&mut had_solution, true) {
            turn = turn.max(LONG_TURN.min(meter.budget.time / 5));
            if !is_large {
                exact.run(turn, meter);
            }
        }
        let is_proof_near = progress.at_least(measure) * 10 >= at_most * 6
            && (!is_large || measure == Measure::Moves);
        let (guided_turn, a_star_turn) = match (is_large, is_far) {
            (false, _) => (turn / 4, turn / 2),
            (true, false) => (turn, turn * 4),
            (true, true) => (turn * 8, turn / 2),
        };
        guided.run(guided_turn, meter);
        shortener.run(if is_proof_near { turn } else { turn * 4 }, meter);
        // Within a few per cent of the bound, no other outline could gain much.
        if turn >= AFRESH_FROM && progress.at_least(measure) * 100 < at_most * 95 {
            afresh.run(turn * 14, meter);
        }
        a_star.run(a_star_turn, meter);
        exact.run(
            if is_proof_near {
                turn * 4
            } else if is_large {
                turn / 3
            } else {
                turn * 2
            },
            meter,
        );
        turn += turn / 4;
    }
    drop((exact, a_star, guided, quick, shortener, afresh));
    if goal == Goal::Pushes && engines == Engines::All && progress.pushes_to_beat.is_none() {
        super::shorten::polish(layout, meter);
    }
}
