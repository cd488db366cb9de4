//! Adding walls against one shortcut after another, which works on a level of any size.

use super::known::{Answer, Shortcuts};
use crate::level::{Board, Cell, Position};

/// Closes what it can. Also says whether it is proved that the board then has no solution with fewer
/// pushes than those that are known.
pub(super) fn add_walls(start: &Board, shortcuts: &mut Shortcuts<'_>) -> (Board, bool) {
    let (mut board, mut hopeless) = (start.clone(), None);
    let is_proved = loop {
        match shortcuts.shortest_open(&board).filter(|&shortest| Some(shortest) != hopeless) {
            _ if shortcuts.meter.is_spent() => break false,
            Some(shortest) => match closing(shortest, &board, shortcuts) {
                Some(closed) => board = closed,
                // A shorter one may still have a part that can be closed.
                None => hopeless = Some(shortest),
            },
            None => match shortcuts.search(&board, 2) {
                Answer::Yes => {}
                answer => break answer == Answer::No,
            },
        }
    };
    (without_needless_walls(start, board, is_proved, shortcuts), is_proved)
}

fn with(board: &Board, at: Position, cell: Cell) -> Board {
    let mut changed = board.clone();
    changed.set(at, cell);
    changed
}

/// The board with walls that close one shortcut and leave the author's pushes possible. Of the cells
/// that do it alone, it takes the one that closes the most others.
fn closing(shortcut: usize, board: &Board, shortcuts: &Shortcuts<'_>) -> Option<Board> {
    let mut board = board.clone();
    while let Some(cells) = shortcuts.trail_of(shortcut, &board) {
        let walled = cells
            .into_iter()
            .take_while(|_| !shortcuts.meter.is_spent())
            .map(|at| with(&board, at, Cell::Wall));
        let gain = |board: &Board| {
            let is_closed = |other: &usize| shortcuts.trail_of(*other, board).is_none();
            is_closed(&shortcut).then(|| (0..shortcuts.all.len()).filter(is_closed).count())
        };
        board = walled.filter(|it| shortcuts.own_stop(it).is_none()).max_by_key(gain)?;
    }
    Some(board)
}

/// A later wall often does the work of an earlier one too.
fn without_needless_walls(
    start: &Board,
    mut board: Board,
    needs_proof: bool,
    shortcuts: &mut Shortcuts<'_>,
) -> Board {
    let added: Vec<Position> =
        start.positions().filter(|&at| board.is_wall(at) && !start.is_wall(at)).collect();
    for at in added {
        let fewer = with(&board, at, Cell::Floor);
        let [before, now] = [&board, &fewer].map(|it| shortcuts.shortest_on(it).map(<[_]>::len));
        let is_needless = before == now
            && match shortcuts.search(&fewer, 3) {
                Answer::Yes => false,
                Answer::No => true,
                Answer::Undecided => !needs_proof,
            };
        board = if is_needless { fewer } else { board };
    }
    board
}
