//! Which search runs when, and for how long.

use std::time::Duration;

use super::search::{Order, Search};
use super::shorten::Shortener;
use crate::level::{Measure, Puzzle};
use crate::solver::engine::{EngineSlot, Engines};
use crate::solver::{Goal, Limit, Meter};

/// Most small levels are proved within the exact search's first turn, and never pay for the others.
const FIRST_TURN: Duration = Duration::from_millis(2);

pub fn search(engines: Engines, puzzle: Puzzle<'_>, meter: &Meter<'_>) {
    let (progress, goal, measure) = (meter.progress, meter.budget.goal, meter.measure());
    let is_exact = matches!(engines, Engines::All | Engines::Exact | Engines::AStar);
    let is_quick = matches!(engines, Engines::All | Engines::Quick | Engines::Styles(_));
    // If any solution will do, the exact search counts only pushes, which is quicker.
    let exact_measure = if goal == Goal::Any { Measure::Pushes } else { measure };
    let mut exact =
        EngineSlot::new(is_exact, || Search::new(puzzle, exact_measure, Order::Exact, meter));
    let mut greedy =
        EngineSlot::new(is_quick, || Search::new(puzzle, Measure::Pushes, Order::Greedy, meter));
    let mut shortener = EngineSlot::new(is_quick || engines == Engines::Shortener, || {
        Shortener::new(puzzle, meter)
    });
    let mut turn = FIRST_TURN;
    exact.run(turn, meter);
    loop {
        let provers = [&exact, &greedy];
        if provers.iter().any(|it| it.is_out_of_memory) && !provers.iter().any(|it| it.has_engine())
        {
            progress.note_limit(Limit::Memory);
        }
        let best = progress.at_most(measure);
        let is_anyone_left = provers.into_iter().any(EngineSlot::has_engine)
            || shortener.has_engine() && best.is_some();
        if !is_anyone_left || meter.is_over() && !meter.wait_for_more_time() {
            break;
        }
        match best {
            None => {
                // Any solution is worth more than a better lower bound, and so gets the memory too.
                if meter.is_memory_tight() && greedy.has_engine() {
                    exact.is_out_of_memory |= exact.has_engine();
                    exact.drop_engine();
                }
                greedy.run(turn * 3, meter);
                exact.run(turn, meter);
            }
            Some(best) => {
                greedy.drop_engine();
                let is_proof_near = progress.at_least(measure) * 10 >= best * 6;
                shortener.run(if is_proof_near { turn / 2 } else { turn * 2 }, meter);
                exact.run(if is_proof_near { turn * 4 } else { turn * 2 }, meter);
            }
        }
        turn += turn / 4;
    }
    drop((exact, greedy, shortener));
    if goal == Goal::Pushes && engines == Engines::All && progress.pushes_to_beat.is_none() {
        Shortener::new(puzzle, meter).polish();
    }
}
