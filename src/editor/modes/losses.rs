//! Words for what an edit has taken away without being asked to.

use crate::level::{Board, counted};
use crate::picture::scene::background;

pub const OUTSIDE: &str = "Floor that is walled off from every piece counts as outside.";

/// The pieces that a smaller board no longer has.
pub fn pieces_cut_off(before: &Board, now: &Board) -> Option<String> {
    let lost = |count: fn(&Board) -> usize, noun: &str| {
        count(before).checked_sub(count(now)).filter(|&it| it > 0).map(|it| counted(it, noun))
    };
    let player =
        (before.player().is_some() && now.player().is_none()).then(|| "the player".to_owned());
    let all: Vec<String> =
        [player, lost(Board::box_count, "box"), lost(Board::target_count, "target")]
            .into_iter()
            .flatten()
            .collect();
    (!all.is_empty())
        .then(|| format!("That cut off {}. Undo brings it all back.", all.join(" and ")))
}

/// Whether floor that was in play is now drawn as outside.
pub fn is_floor_cut_off(before: &Board, now: &Board) -> bool {
    let cells = || before.positions().zip(background(before)).zip(background(now));
    before.region() == now.region()
        && before != now
        && cells().any(|((at, was), is)| is && !was && !before.is_wall(at))
}
