//! Which commands make sense in a session just now. The others are greyed out, and ignored.

use super::command::Command;
use super::mode::{Play, Timeline};
use super::session::Session;

pub fn allows(session: &Session, command: &Command) -> bool {
    use Command as C;
    let (document, game) = (session.document(), session.play().map(Play::game));
    let (current, count) = (document.current(), document.entries().len());
    match command {
        C::Undo => game.map_or(document.can_undo(), |game| game.can_undo()),
        C::Redo => game.map_or(document.can_redo(), |game| game.can_redo()),
        C::ExportGif => session.solutions().shown().is_some_and(|it| it.trace.is_solved()),
        &C::ShortenSolution(owner) => {
            session.solutions().get(owner).is_some_and(|it| it.trace.is_solved())
        }
        C::CopyMoves => !session.listed_moves().is_empty(),
        C::PreviousLevel => current > 0,
        C::MoveLevelUp => document.selected().first() > Some(&0),
        C::NextLevel => current + 1 < count,
        C::MoveLevelDown => document.selected().last() < Some(&(count - 1)),
        C::DeleteLevel => count > document.selected_count(),
        C::TidyWalls => game.is_none() && session.board().player().is_some(),
        C::SortByMoves => count > 1 && session.sweeping().is_none(),
        C::SolveAll | C::KeepAllSolutions => session.sweeping().is_none(),
        C::MakeHarder | C::Generate => session.improving().is_none(),
        C::Cut => session.selection().is_some(),
        C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_) => {
            game.is_none() && !session.route().is_empty()
        }
        C::PlayOn => game.is_none() && session.timeline().is_some(),
        C::EditFromHere => session.timeline().is_some_and(Timeline::has_left_start),
        C::Walk(_) | C::ToggleOutlook => game.is_some(),
        C::Restart => game.is_some_and(|game| !game.moves().is_empty()),
        C::KeepGame => game.is_some_and(|game| {
            !game.moves().is_empty() && !session.solutions().has_record(game.moves())
        }),
        C::Ask(_) => game.is_some_and(|game| !game.board().is_solved()),
        C::DragTo(_) | C::Release => session.timeline().is_none() && session.improving().is_none(),
        C::SelectAll | C::MoveCursor { .. } | C::ClickAtCursor | C::Erase => game.is_none(),
        C::Resize(_) | C::Turn(_) | C::Trim => game.is_none(),
        _ => true,
    }
}
