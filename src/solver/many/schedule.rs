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
/// From this many pushes for each box, the boxes are mostly out of each other's way, as they are in
/// a relaxed level.
const FAR: usize = 4;

/// How many turns each engine gets in a round.
struct Turns {
    exact: f64,
    a_star: f64,
    guided: f64,
    /// The quick search until there is a solution, and then the shortener.
    finder: f64,
}

/// What the turns depend on.
#[derive(Clone, Copy)]
struct Outlook {
    is_large: bool,
    is_far: bool,
    is_doubted: bool,
}

impl Outlook {
    fn before_a_solution(self) -> Turns {
        let exact = if self.is_large { 1.0 / 12.0 } else { 1.0 };
        let (a_star, guided) = match self {
            // A* sees the most dead ends, and the relaxed levels find a few boxes that are stuck.
            Self { is_doubted: true, .. } => (12.0, 1.0),
            Self { is_far: true, .. } => (f64::min(exact, 0.5), 2.0),
            _ => (f64::min(exact, 0.5), exact / 2.0),
        };
        Turns { exact, a_star, guided, finder: 4.0 }
    }

    fn after_a_solution(self, is_proof_near: bool) -> Turns {
        let (a_star, guided) = match self {
            Self { is_large: false, .. } => (0.5, 0.25),
            Self { is_far: false, .. } => (4.0, 1.0),
            _ => (0.5, 8.0),
        };
        let (exact, finder) = match self {
            _ if is_proof_near => (4.0, 1.0),
            Self { is_large: true, .. } => (1.0 / 3.0, 4.0),
            _ => (2.0, 4.0),
        };
        Turns { exact, a_star, guided, finder }
    }
}

pub(super) fn take_turns<const W: usize>(
    engines: Engines,
    problem: &Problem<'_>,
    precedent: Option<&Precedent>,
    meter: &Meter<'_>,
) {
    let layout: &Layout<'_, W> = &Layout::boxed(problem);
    let (progress, goal, measure) = (meter.progress, meter.budget.goal, meter.measure());
    let (is_large, is_doubted) = (problem.boxes.len() >= MANY_BOXES, progress.is_doubted);
    let outlook = Outlook { is_large, is_far: problem.pushes_per_box() >= FAR, is_doubted };
    let uses = |own: Engines| engines == Engines::All || engines == own;
    let bounds_pushes = goal == Goal::Pushes || is_doubted;
    // If any solution will do, the exact search counts only pushes, which is quicker.
    let exact_measure = if goal == Goal::Any { Measure::Pushes } else { measure };
    let mut exact =
        EngineSlot::new(uses(Engines::Exact), || Exact::new(layout, exact_measure, None, meter));
    let [mut a_star, mut guided, mut afresh] = <[EngineSlot<'_>; 3]>::default();
    // With wider sets these have nothing to try, and making them would fill a thread's stack.
    if const { W <= FEW_WORDS } && bounds_pushes {
        a_star = EngineSlot::new(uses(Engines::AStar), || AStar::new(layout, meter));
        guided = EngineSlot::new(uses(Engines::FewestPushes), || FewestPushes::new(layout, meter));
        afresh =
            EngineSlot::new(engines == Engines::All && is_large, || Afresh::new(layout, meter));
    }
    let sharing = if let Engines::Styles(sharing) = engines { sharing } else { Sharing::default() };
    let is_quick = uses(Engines::Quick) || matches!(engines, Engines::Styles(_));
    let mut quick = EngineSlot::new(is_quick, || Quick::new(layout, sharing, precedent, meter));
    let mut shortener = EngineSlot::new(uses(Engines::Quick) || uses(Engines::Shortener), || {
        Shortener::new(layout, meter)
    });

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
                if !is_doubted {
                    a_star.drop_engine();
                    guided.drop_engine();
                }
            }
            let turns = outlook.before_a_solution();
            quick.run(turn.mul_f64(turns.finder), meter);
            if progress.at_most(measure).is_none() {
                exact.run(turn.mul_f64(turns.exact), meter);
                a_star.run(turn.mul_f64(turns.a_star), meter);
                guided.run(turn.mul_f64(turns.guided), meter);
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
        let turns = outlook.after_a_solution(is_proof_near);
        guided.run(turn.mul_f64(turns.guided), meter);
        shortener.run(turn.mul_f64(turns.finder), meter);
        // Within a few per cent of the bound, no other outline could gain much.
        if turn >= AFRESH_FROM && progress.at_least(measure) * 100 < at_most * 95 {
            afresh.run(turn * 14, meter);
        }
        a_star.run(turn.mul_f64(turns.a_star), meter);
        exact.run(turn.mul_f64(turns.exact), meter);
        turn += turn / 4;
    }
    drop((exact, a_star, guided, quick, shortener, afresh));
    if goal == Goal::Pushes && engines == Engines::All && progress.pushes_to_beat.is_none() {
        super::shorten::polish(layout, meter);
    }
}
