//! Varying a large level, by changes that are each a gain.
//!
//! Annealing fails here. A change that seems to make no difference may open a shortcut that the quick
//! searches miss, and after some dozens of them the level is far easier than it seems. So a change is
//! kept only if it gains, and every few of them are audited, and taken back if the gain was not real.
//!
//! A new wall never shortens a solution, so its gain is the safer. Pieces are moved as well only in
//! turns, when walls alone have stopped paying.

use super::Aim;
use super::chain::{Chain, Schedule};
use super::design::Design;

/// The least gain for which a change is kept, and the gain at which an audit is due: in points of
/// difficulty, and as shares of the length.
const GAINS_FOR_PUZZLES: (f64, f64) = (0.001, 0.15);
const GAINS_FOR_LENGTH: (f64, f64) = (0.0, 0.12);
/// Any gain is audited after this many times as long as an audit takes.
const PATIENCE: u32 = 2;

/// Runs until a design is good enough or the time is up, and gives the best that has passed an audit.
pub(super) fn climb(
    chain: &mut Chain<'_>,
    original: Design,
    schedule: &Schedule<'_>,
) -> Option<Design> {
    let (scale, (least, due)) = match chain.request.aim {
        Aim::Length => (original.merit, GAINS_FOR_LENGTH),
        Aim::Puzzle(_) => (1.0, GAINS_FOR_PUZZLES),
    };
    let is_wary = chain.judge.distrusts_variations();
    let min_moves = if is_wary { original.moves + 1 } else { 0 };
    let mut best = Some(original.clone()).filter(|it| chain.beats(it, None));
    let (mut audited, mut current) = (original.clone(), original);
    chain.changes.spares_pieces = is_wary;
    let mut left_at_audit = chain.time_left(schedule);
    while !best.as_ref().is_some_and(|best| best.is_enough) {
        let left = chain.time_left(schedule);
        let (gain, is_over) = ((current.merit - audited.merit) / scale, left <= schedule.audit);
        let is_overdue =
            left_at_audit.saturating_sub(left) >= PATIENCE * schedule.audit.max(schedule.polishing);
        if gain >= due || is_overdue && !is_over || gain > 0.0 && is_over {
            let checked = (gain > 0.0).then(|| chain.audit(current, schedule)).flatten();
            let checked = checked.filter(|it| {
                it.moves >= min_moves && it.is_rated_unsolved == audited.is_rated_unsolved
            });
            best = checked.clone().filter(|it| chain.beats(it, best.as_ref())).or(best);
            match checked.filter(|it| it.merit > audited.merit) {
                Some(better) => audited = better,
                None => chain.changes.spares_pieces ^= is_wary,
            }
            (current, left_at_audit) = (audited.clone(), chain.time_left(schedule));
        } else if is_over {
            break;
        } else if let Some(found) = chain.propose(Some(&current))
            && found.merit > current.merit + least * scale
        {
            current = found;
        }
    }
    best
}
