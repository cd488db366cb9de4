//! Small random changes, of which one for the worse is kept less and less often.

use rand::RngExt;

use super::Aim;
use super::chain::{Chain, Schedule};
use super::design::Design;

/// The temperature at the start and at the end of a run. A change that loses this share of the
/// moves is accepted about one time in three.
const HEAT_FOR_LENGTH: (f64, f64) = (0.05, 0.01);
/// The temperature at the start and at the end of a run for puzzles, in points of difficulty.
const HEAT_FOR_PUZZLES: (f64, f64) = (0.4, 0.1);

/// Runs until a design is good enough or the time is up, and gives the best, audited.
pub(super) fn anneal(
    chain: &mut Chain<'_>,
    mut current: Option<Design>,
    schedule: &Schedule<'_>,
) -> Option<Design> {
    let mut best = current.clone().filter(|first| chain.beats(first, None));
    // A large design may fail its audit. This is then the one to fall back on.
    let mut best_small = best.clone();
    while !best.as_ref().is_some_and(|best| best.is_enough) {
        let left = chain.time_left(schedule);
        if left.is_zero() || left <= schedule.audit && best.as_ref().is_some_and(|it| it.is_large) {
            break;
        }
        let Some(found) = chain.propose(current.as_ref()) else { continue };
        let merit = current.as_ref().map_or(found.merit, |current| current.merit);
        let (scale, (first, last)) = match chain.request.aim {
            Aim::Length => (merit + 10.0, HEAT_FOR_LENGTH),
            Aim::Puzzle(_) => (1.0, HEAT_FOR_PUZZLES),
        };
        let heat = scale * (last + (first - last) * left.div_duration_f64(schedule.length));
        if chain.changes.random.random::<f64>() < ((found.merit - merit) / heat).exp() {
            let rival = if found.is_large { &best } else { &best_small };
            // Walls change a rating, so rooms are filled before a design is held to be the best.
            let tidy = match found.difficulty {
                _ if !chain.beats(&found, rival.as_ref()) => None,
                Some(_) => chain.judge.without_rooms(found.clone(), &mut chain.searches),
                None => Some(found.clone()),
            };
            for kept in [Some(&mut best), (!found.is_large).then_some(&mut best_small)] {
                if let (Some(kept), Some(tidy)) = (kept, &tidy)
                    && chain.beats(tidy, kept.as_ref())
                {
                    *kept = Some(tidy.clone());
                }
            }
            current = Some(found);
        }
    }
    [best, best_small]
        .into_iter()
        .flatten()
        .find_map(|it| chain.audit(it, schedule).filter(|it| chain.beats(it, None)))
}
