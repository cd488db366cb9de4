//! Words for what an edit has taken away without being asked to.

use super::edit::EditCommand;
use crate::editor::document::{Document, Gesture};
use crate::editor::runtime::Message;
use crate::level::{Board, Floor, counted};
use crate::picture::scene::background;

/// Makes an `edit`, and tells the user what it has cut off.
pub fn watch_for_losses(
    command: EditCommand,
    document: &mut Document,
    message: &mut Message,
    edit: impl FnOnce(&mut Document),
) {
    let ends_stroke = matches!(command, EditCommand::Release | EditCommand::ClickAtCursor);
    let before = ends_stroke.then(|| document.board_before(Gesture::Stroke).clone());
    let whole = matches!(command, EditCommand::DeleteLine(..)).then(|| document.board().clone());
    edit(document);
    let whole = whole.as_ref().unwrap_or(document.board_before(Gesture::Resize));
    if let Some(words) = pieces_cut_off(whole, document.board()) {
        message.refuse(words);
    } else if before.is_some_and(|before| is_floor_cut_off(&before, document.board())) {
        message.say("Floor that is walled off from every piece counts as outside.");
    }
}

/// The pieces that a smaller board no longer has.
fn pieces_cut_off(before: &Board, now: &Board) -> Option<String> {
    let lost = |count: fn(&Board) -> usize, noun: &str| {
        count(before).checked_sub(count(now)).filter(|&it| it > 0).map(|it| counted(it, noun))
    };
    let player =
        (before.player().is_some() && now.player().is_none()).then(|| "the player".to_owned());
    let floors = |board: &Board| board.extras().filter(|(_, it)| it.floor != Floor::Plain).count();
    // A floor that is painted over is not cut off.
    let floors = lost(floors, "special floor").filter(|_| before.region() != now.region());
    let all: Vec<String> =
        [player, lost(Board::box_count, "box"), lost(Board::target_count, "target"), floors]
            .into_iter()
            .flatten()
            .collect();
    (!all.is_empty())
        .then(|| format!("That cut off {}. Undo brings it all back.", all.join(" and ")))
}

/// Whether floor that was in play is now drawn as outside.
fn is_floor_cut_off(before: &Board, now: &Board) -> bool {
    let cells = || before.positions().zip(background(before)).zip(background(now));
    before.region() == now.region()
        && before != now
        && cells().any(|((at, was), is)| is && !was && !before.is_wall(at))
}
