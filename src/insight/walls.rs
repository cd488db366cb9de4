//! The wall round a level: where it leaks, and making it tidy.

use crate::level::{Board, Cell, Direction, Floor, Position, limits};

/// Whether there is a player, and walls keep it from the edge of the board.
pub fn is_closed(board: &Board) -> bool {
    board.player().is_some_and(|player| !board.unfenced_area()[board.index(player)])
}

/// Whether walls keep the player from most of the edge, so that the author is not relying on it.
pub fn is_mostly_closed(board: &Board) -> bool {
    let area = board.player_area();
    let rim = || board.positions().filter(|&at| board.region().is_on_rim(at));
    3 * rim().filter(|&at| area[board.index(at)]).count() <= rim().count()
}

/// The cells through which the player now gets out of a level that was `closed`.
pub fn leaks(closed: &Board, now: &Board) -> Vec<Position> {
    let (area, outside) = (now.player_area(), closed.unfenced_area());
    let is_same_size = closed.region() == now.region();
    let is_leak = |&at: &Position| {
        let is_outside = |side: Direction| {
            closed.contains(at.neighbour(side)) && outside[closed.index(at.neighbour(side))]
        };
        let is_breach = closed.is_wall(at)
            && (now.region().is_on_rim(at) || Direction::ALL.into_iter().any(is_outside));
        area[now.index(at)] && if is_same_size { is_breach } else { now.region().is_on_rim(at) }
    };
    if is_closed(now) { Vec::new() } else { now.positions().filter(is_leak).collect() }
}

/// The board with one wall round all that the player can reach, and no other. Every piece and special floor stays.
pub fn with_tidy_walls(board: &Board) -> Board {
    let margin = |side: usize| usize::from(side + 2 <= limits::SIDE);
    let (down, right) = (margin(board.rows()), margin(board.columns()));
    let area = board.player_area();
    let mut tidy = board.reframed(
        board.rows() + 2 * down,
        board.columns() + 2 * right,
        down as isize,
        right as isize,
    );
    let is_floor = |row: usize, column: usize| {
        let at = Position::new(row.wrapping_sub(down), column.wrapping_sub(right));
        board.contains(at) && area[board.index(at)]
    };
    for at @ Position { row, column } in tidy.positions() {
        if !is_floor(row, column) && (tidy.is_bare(at) || tidy.is_wall(at)) {
            let near = |middle: usize| [middle.wrapping_sub(1), middle, middle + 1];
            let touches = near(row)
                .into_iter()
                .any(|row| near(column).into_iter().any(|column| is_floor(row, column)));
            tidy.set(at, if touches { Cell::Wall } else { Cell::Floor });
        }
    }
    tidy.trimmed()
}

/// For each cell, whether it is in the wall that encloses the player, or outside it. No cell is if
/// the wall is open.
pub(super) fn outline(board: &Board) -> Vec<bool> {
    let outside = board.unfenced_area();
    let is_outside = |at: Position| !board.contains(at) || outside[board.index(at)];
    let is_walled_in = board.player().is_some_and(|player| !is_outside(player));
    let touches_outside = |at: Position| -> bool {
        let row = [at.neighbour(Direction::Left), at, at.neighbour(Direction::Right)];
        let block = row
            .into_iter()
            .flat_map(|at| [at.neighbour(Direction::Up), at, at.neighbour(Direction::Down)]);
        is_outside(at) || board.is_wall(at) && block.into_iter().any(is_outside)
    };
    board.positions().map(|at| is_walled_in && touches_outside(at)).collect()
}

/// If so, every solution of `edited` solves `board` too, so `edited` has no shorter one. That holds
/// because no move of such a solution meets a new wall. On ice one does, as the end of a slide.
pub(super) fn only_adds_walls(board: &Board, edited: &Board) -> bool {
    let mut pairs = board.cells().iter().zip(edited.cells());
    board.region() == edited.region()
        && board.win() == edited.win()
        && board.extras().eq(edited.extras())
        && !board.has_floor(|it| it == Floor::Ice)
        && board.player() == edited.player()
        && pairs.all(|(&old, &new)| old == new || (old, new) == (Cell::Floor, Cell::Wall))
}

/// The board with a wall built round it, as thin as its size allows.
pub fn walled_in(board: &Board) -> Board {
    let mut ringed = board.reframed(board.rows() + 2, board.columns() + 2, 1, 1);
    let whole = ringed.region();
    whole.positions().filter(|&at| whole.is_on_rim(at)).for_each(|at| ringed.set(at, Cell::Wall));
    let tidy = with_tidy_walls(&ringed);
    if tidy.region() == whole { tidy } else { ringed }
}
