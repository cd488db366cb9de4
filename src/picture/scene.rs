//! Which sprites make up each cell. The window and the exported pictures both draw from this.

use super::Sprite;
use crate::level::{Board, Cell, Direction, Position};

/// Edges and shadows would be less than a pixel wide on smaller tiles.
const MIN_DETAILED_TILE: usize = 12;

/// For every cell, whether it is background: floor that is walled off from every piece.
pub fn background(board: &Board) -> Vec<bool> {
    let pieces = board.positions().filter(|&at| board.has_box(at) || board.is_target(at));
    let pieces: Vec<Position> = pieces.chain(board.player()).collect();
    if pieces.is_empty() {
        return vec![false; board.cells().len()];
    }
    let inhabited = board.flood(pieces, |at| !board.is_wall(at));
    inhabited
        .into_iter()
        .zip(board.cells())
        .map(|(inside, &cell)| !inside && cell != Cell::Wall)
        .collect()
}

/// Draws what never moves in a cell that is not background: its wall, or its floor and target.
#[inline]
pub fn ground(board: &Board, at: Position, tile: usize, mut draw: impl FnMut(Sprite)) {
    let is_detailed = tile >= MIN_DETAILED_TILE;
    let wall_towards = |direction: Direction| -> bool {
        let next = at.neighbour(direction);
        board.contains(next) && board.is_wall(next)
    };
    let cell = board.cell(at);
    if cell != Cell::Wall {
        draw(if (at.row + at.column).is_multiple_of(2) { Sprite::Floor } else { Sprite::OddFloor });
        if is_detailed && wall_towards(Direction::Up) {
            draw(Sprite::WallShadow);
        }
        if cell.is_target() {
            draw(Sprite::Target);
        }
    } else if is_detailed {
        draw(if wall_towards(Direction::Down) { Sprite::Wall } else { Sprite::WallWithFace });
        let edges = [Sprite::WallLeftEdge, Sprite::WallTopEdge, Sprite::WallRightEdge];
        for (direction, edge) in Direction::ALL.into_iter().zip(edges) {
            if !wall_towards(direction) {
                draw(edge);
            }
        }
    } else {
        draw(Sprite::Wall);
    }
}

/// The box or player that stands in a cell.
#[inline]
pub fn piece(board: &Board, at: Position, facing: Direction) -> Option<Sprite> {
    match board.cell(at) {
        Cell::Box => Some(Sprite::Box),
        Cell::BoxOnTarget => Some(Sprite::BoxOnTarget),
        Cell::OtherPlayer | Cell::OtherPlayerOnTarget => Some(Sprite::player(facing)),
        _ => (board.player() == Some(at)).then(|| Sprite::player(facing)),
    }
}
