//! Varying a large level, by changes that are each a gain.
//!
//! Annealing fails here. A change that seems to make no difference may open a shortcut that the quick
//! searches miss, and after some dozens of them the level is far easier than it seems. So a change is
//! kept only if it gains or, when variations are distrusted, walls off the solution. Every few are
//! audited, and taken back if the gain was not real.
//!
//! A new wall never shortens a solution, so its gain is the safer. Pieces are moved as well only in
//! turns, when walls alone have stopped paying.

use super::Aim;
use super::chain::{Chain, Schedule};
use super::design::Design;
use crate::insight::walls::only_adds_walls;
use crate::level::Solution;

/// The least gain for which a change is kept, and the gain at which an audit is due: in points of
/// difficulty, and as shares of the length. Any change is audited once as much time has gone into
/// changes as an audit takes.
const GAINS_FOR_PUZZLES: (f64, f64) = (0.001, 0.15);
const GAINS_FOR_LENGTH: (f64, f64) = (0.0, 0.12);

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
    let is_no_shorter =
        |it: &Design| it.moves > original.moves || only_adds_walls(&original.board, &it.board);
    let mut best = Some(original.clone()).filter(|it| chain.beats(it, None));
    let (mut audited, mut current) = (original.clone(), original.clone());
    chain.changes.spares_pieces = is_wary;
    let mut left_at_audit = chain.time_left(schedule);
    while !best.as_ref().is_some_and(|best| best.is_enough) {
        let (left, has_changed) = (chain.time_left(schedule), current.board != audited.board);
        let is_over = left <= schedule.audit;
        let is_due = current.merit - audited.merit >= due * scale
            || left_at_audit.saturating_sub(left) >= schedule.audit.max(schedule.polishing);
        if is_over && !has_changed {
            break;
        } else if is_over || is_due {
            let checked = has_changed.then(|| chain.audit(current, schedule)).flatten();
            let checked = checked.filter(|it| {
                it.is_rated_unsolved == original.is_rated_unsolved
                    && (!is_wary || is_no_shorter(it))
            });
            best = checked.clone().filter(|it| chain.beats(it, best.as_ref())).or(best);
            match checked.filter(|it| it.merit > audited.merit) {
                Some(better) => audited = better,
                None => chain.changes.spares_pieces ^= is_wary,
            }
            (current, left_at_audit) = (audited.clone(), chain.time_left(schedule));
        } else if let Some(found) = chain.propose(Some(&current))
            && (found.merit > current.merit + least * scale
                || is_wary && blocks_the_way(&current, &found))
        {
            current = found;
        }
    }
    best
}

/// Whether `found` only adds walls, and they are in the way of the solution. On a long solution the
/// moves that this costs are hidden by those that the search happens to save elsewhere.
fn blocks_the_way(current: &Design, found: &Design) -> bool {
    let is_blocked = |it: &Solution| Solution::replay(&found.board, it.directions()).is_err();
    only_adds_walls(&current.board, &found.board)
        && current.solution.as_ref().is_some_and(is_blocked)
}
