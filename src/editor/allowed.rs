//! Which commands make sense in a tab just now. The others are greyed out, and ignored.

use super::command::Command;
use super::document::has_several;
use super::modes::Play;
use super::tab::Tab;

pub fn allows(tab: &Tab, command: &Command) -> bool {
    use Command as C;
    let (document, game) = (tab.document(), tab.play().map(Play::game));
    let (reverse, is_playing) = (tab.reverse(), tab.is_playing());
    match command {
        C::Undo | C::Restart if let Some(reverse) = reverse => reverse.can_undo(),
        C::Redo if let Some(reverse) = reverse => reverse.can_redo(),
        C::EditFromHere if let Some(reverse) = reverse => !reverse.board().is_solved(),
        C::Undo => game.map_or(document.can_undo(), |game| game.can_undo()),
        C::Redo => game.map_or(document.can_redo(), |game| game.can_redo()),
        C::ExportGif => tab.solutions().shown().is_some_and(|it| it.trace.is_solved()),
        C::CopyMoves => !tab.listed_moves().is_empty(),
        C::TidyWalls => !is_playing && tab.board().player().is_some(),

        C::ToggleSingleBox => !has_several(tab.board()),
        C::Bypass(_) => !is_playing,
        C::Cut => tab.selection().is_some(),
        C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_) => {
            !is_playing && (tab.search().is_some() || !tab.route().is_empty())
        }
        C::PlayOn => !is_playing && tab.timeline().is_some(),
        C::EditFromHere => tab.timeline().is_some_and(|it| it.playhead().has_left_start()),
        C::Walk(_) | C::WalkAway(_) => is_playing,
        C::ToggleOutlook => game.is_some(),
        C::Restart => game.is_some_and(|game| !game.moves().is_empty()),
        C::KeepGame => game.is_some_and(|game| {
            !game.moves().is_empty() && !tab.solutions().has_record(game.moves())
        }),
        C::Ask(_) => game.is_some_and(|game| !game.is_won()),
        C::DragTo(_) | C::Release => tab.playhead().is_none(),
        C::SelectAll | C::MoveCursor { .. } | C::ClickAtCursor | C::Erase => !is_playing,
        C::Resize(_) | C::Turn(_) | C::Trim => !is_playing,
        C::Levels(command) => command.is_allowed(document),
        C::Analysis(command) => tab.analysis.allows(command, document),
        _ => true,
    }
}
